"""Kills the program at random moments, and checks that no acknowledged command is lost.

    python -m benchmarks.kills [--kills 1000] [--seed 1]

Every command writes a numbered line into the log, and each of the GM's `pass` moves the clock, so both the save and the
journal can be checked against what was acknowledged.
"""

import argparse
import itertools
import json
import random
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks.terminal import HOLMGANG
from benchmarks.visitors import has_ssh, ssh_argv
from engine.events import Written
from engine.world import PARTY
from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM

RELEASED = Path(__file__).parent.parent / "tests" / "saves" / "format-1"
_KILLS_A_CAMPAIGN = 10
_SAID = re.compile(r"word (\w+) (\d+)$")


class State(NamedTuple):
    """A campaign as it reopens: its clock, the numbers that each has said, and anything amiss."""

    clock: datetime
    said: dict[str, list[int]]
    faults: list[str]


class Typist:
    """Sends a process lines one at a time, and keeps those that it acknowledges."""

    def __init__(self, argv: list[str], stack: ExitStack) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(argv, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        stack.enter_context(self.process)
        stack.callback(self.process.kill)
        self.acknowledged: list[str] = []
        self.unanswered = ""

    def ask(self, line: str) -> bytes:
        """Returns the reply, or nothing if the process has stopped."""
        assert self.process.stdin and self.process.stdout
        self.unanswered = line
        with suppress(BrokenPipeError):
            self.process.stdin.write(f"{line}\n".encode())
        reply: bytes = self.process.stdout.readline()
        if not reply.endswith(b"\n"):
            return b""
        self.unanswered = ""
        if not (json.loads(reply)["ok"] and json.loads(reply)["saved"]):
            raise RuntimeError(f"{line}: {reply!r}")
        return reply

    def keep_sending(self, lines: Iterator[str]) -> threading.Thread:
        def send() -> None:
            for line in lines:
                if not self.ask(line):
                    return
                self.acknowledged.append(line)

        thread = threading.Thread(target=send)
        thread.start()
        return thread


def _state(data: Path, name: str) -> State:
    """Opens it for writing, as the GM would after a crash, and reads the latest undo states."""
    with closing(Host(data, GAMES)) as host:
        if obstacle := host.open(host.named(name)):
            raise RuntimeError(f"The campaign would not reopen: {obstacle.reason}")
        session = host.session
        assert session
        said: dict[str, list[int]] = {}
        for step in reversed(list(session.store.log())):
            texts = [event.text for event in step.events if isinstance(event, Written)]
            for match in filter(None, map(_SAID.match, texts)):
                said.setdefault(match[1], []).append(int(match[2]))
        faults = [*session.notices, *(f"{path} was set aside" for path in session.store.folder.damaged.glob("*"))]
        lost = [revision for revision in session.store.save.undo[-3:] if session.store.earlier(revision) is None]
        return State(session.world.clock, said, faults + [f"undo state {revision} is lost" for revision in lost])


def _words(who: str, before: State) -> Iterator[str]:
    return (f"say word {who} {number}" for number in itertools.count(len(before.said.get(who, ()))))


def _faults(before: State, after: State, typists: dict[str, Typist]) -> list[str]:
    """Returns every way in which the campaign differs from what was acknowledged."""
    faults = list(after.faults)
    for who, typist in typists.items():
        count = len(before.said.get(who, ())) + sum(line.startswith("say") for line in typist.acknowledged)
        allowed = (list(range(count)), list(range(count + typist.unanswered.startswith("say"))))
        if after.said.get(who, []) not in allowed:
            faults.append(f"{who} was told of {count} lines, and the log has {after.said.get(who)}")
    gm = typists["gm"]
    passed = (after.clock - before.clock).total_seconds()
    acknowledged = gm.acknowledged.count("pass 1s")
    if passed not in (acknowledged, acknowledged + (gm.unanswered == "pass 1s")):
        faults.append(f"{acknowledged} seconds were acknowledged, and the clock has moved {passed}")
    return faults


def _kill(
    data: Path, name: str, before: State, kind: str, after_seconds: float, players: list[str]
) -> dict[str, Typist]:
    """Starts the program, sends it commands from everyone, and kills it after that time."""
    argv = [HOLMGANG, "run", name, "--json", "--data-dir", str(data), "--listen", "127.0.0.1:0"]
    lines = _words("gm", before)
    with ExitStack() as stack:
        gm = Typist(argv, stack)
        typists = {"gm": gm}
        if kind == "migration":  # The question that format 1 left open is settled by the first new save.
            lines = itertools.chain(["r all"], lines)
        else:
            lines = itertools.chain.from_iterable(zip(lines, itertools.repeat("pass 1s")))
        gm.ask("state")
        for player in players if kind == "seats" else ():
            seat = json.loads(gm.ask(f"invite {player}"))["result"]
            typists[player] = Typist([*ssh_argv(seat["port"], seat["code"], data, "-T"), "json"], stack)
            typists[player].ask("state")
        threads = [gm.keep_sending(lines)]
        threads += [typist.keep_sending(_words(who, before)) for who, typist in typists.items() if typist is not gm]
        time.sleep(after_seconds)
        gm.process.kill()
        for thread in threads:
            thread.join()
    return typists


def _campaign(data: Path, game: str) -> tuple[str, list[str]]:
    """Makes a demo's cast between fights, and returns the campaign's name and two of the party."""
    with closing(Host(data, GAMES)) as host:
        host.open(host.demo(game))
        assert host.session
        Conversation(host.session, GM).say("end")
        world = host.session.world
        return world.name, [person.name for person in world.cast() if person.side == PARTY][:2]


class _Kill(NamedTuple):
    typists: dict[str, Typist]
    faults: list[str]
    left_in_format_1: bool = False


def _kill_in_migration(data: Path, source: Path, after_seconds: float) -> _Kill:
    shutil.rmtree(data, ignore_errors=True)
    saved = shutil.copytree(source, data / "campaigns" / source.name)
    before = _state(data, source.name)
    typists = _kill(data, source.name, before, "migration", after_seconds, players=[])
    is_old = b"\nformat = 1\n" in (saved / "campaign.toml").read_bytes()[:200]
    after = _state(data, source.name)
    faults = _faults(before, after._replace(clock=before.clock), typists)  # The round's end moves the clock.
    if not (saved / "log.jsonl").read_bytes().startswith((source / "log.jsonl").read_bytes()):
        faults.append("the old log was rewritten")
    return _Kill(typists, faults, left_in_format_1=is_old)


def _kind_of_kill(number: int) -> str:
    """Of every five kills, one has two seats connected, and one comes during a first save from format 1."""
    if number % 5 == 3 and has_ssh():
        return "seats"
    return "migration" if number % 5 == 4 else "alone"


def run(kills: int, seed: int, folder: Path) -> tuple[Counter[str], list[str]]:
    """Returns what was done, in numbers, and the faults that were found."""
    chance = random.Random(seed)
    counts: Counter[str] = Counter()
    faults = []
    games = itertools.cycle(GAMES.titles)
    old_campaigns = itertools.cycle(sorted(RELEASED.iterdir()))
    played = folder / "played"
    migration_seconds = 0.05
    for number in range(kills):
        if number % _KILLS_A_CAMPAIGN == 0:
            shutil.rmtree(played, ignore_errors=True)
            name, players = _campaign(played, next(games))
            state = _state(played, name)
        kind = _kind_of_kill(number)
        if kind == "migration":
            kill = _kill_in_migration(folder / "old", next(old_campaigns), chance.uniform(0, migration_seconds))
            # So that about half come before the first save, on any machine.
            migration_seconds *= 1.1 if kill.left_in_format_1 else 0.9
        else:
            before = state
            typists = _kill(played, name, before, kind, chance.uniform(0, 0.15), players)
            state = _state(played, name)
            kill = _Kill(typists, _faults(before, state, typists))
        counts[kind] += 1
        counts["left in format 1"] += kill.left_in_format_1
        counts["commands"] += sum(len(typist.acknowledged) for typist in kill.typists.values())
        counts["from seats"] += sum(len(typist.acknowledged) for who, typist in kill.typists.items() if who != "gm")
        faults += [f"Kill {number + 1} ({kind}): {fault}" for fault in kill.faults]
    return counts, faults


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.kills", description="Kill the program at random moments."
    )
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts, faults = run(args.kills, args.seed, Path(folder))
    print(
        f"{args.kills:,} kills: {counts['alone']} with the GM alone, {counts['seats']} with two seats, and"
        f" {counts['migration']} in a migration ({counts['left in format 1']} before its first save)."
    )
    print(f"{counts['commands']:,} commands were acknowledged, {counts['from seats']:,} of them to seats.")
    print(*faults or ["None was lost, no file was damaged, and no reopening had anything to report."], sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    raise SystemExit(main())
