"""`holmgang run`: the same commands, line by line, for scripts, bots and screen readers."""

import json
import sys
import time
from collections.abc import Iterator

from engine import limits
from engine.refusal import Refusal
from referee.language.command import Control
from referee.questions.answers import how_to_answer
from referee.reply import Reading, Reply
from referee.session import Session
from referee.views.readings import entry_lines, snapshots
from referee.views.records import reply_record
from referee.wording.lines import plain

_LONGEST = limits.LINE * 8


def _lines() -> Iterator[str]:
    while data := sys.stdin.buffer.readline(_LONGEST):
        rest = data
        while len(rest) == _LONGEST and not rest.endswith(b"\n"):  # Too long to keep; what is kept gets refused.
            rest = sys.stdin.buffer.readline(_LONGEST)
        try:
            line = data.decode()
        except UnicodeDecodeError:
            line = data.decode("cp1252", errors="replace")
        if (line := line.lstrip("\ufeff").strip()) and not line.startswith("#"):
            yield line


def _page_for(referee: Session, control: Control, seed: int | None) -> Reading:
    # These are imported when first asked for, since scripts wait for our start.
    world = referee.world
    match control.name:
        case "state":
            from referee.views.fight_view import FightView

            return FightView(world).summary()
        case "help":
            from referee.parsing import help

            return (
                help.about(world, control.argument) if control.argument else Reading("Commands", help.commands(world))
            )
        case "snapshots":
            return snapshots(referee.store.folder.named())
        case "forecast":
            from referee.forecast.forecast import Forecast

            encounter, targeting = control.argument
            forecast = Forecast(referee.store.save.world, encounter, targeting, seed)
            while forecast.running:
                time.sleep(0.02)
                forecast.poll()
            return forecast.page()
        case "select":
            raise Refusal(f"Add what to do. {control.preview}")
    raise Refusal(f"{control.name} needs the full screen; holmgang play opens it")


def page_text(page: Reading) -> list[str]:
    return [page.title, *(plain(line).rstrip() for line in page.lines)]


def _told(reply: Reply) -> list[str]:
    lines = [plain(line) for entry in reply.entries for line in entry_lines(entry)]
    lines += [reply.said] if reply.said and reply.said not in lines else []
    return lines + (page_text(reply.page) if reply.page else [])


def _ask(referee: Session) -> list[str]:
    return (
        [f"? {referee.question()} ({how_to_answer(referee.request)}; r lets the app roll)"] if referee.request else []
    )


def run(referee: Session, as_json: bool, seed: int | None) -> int:
    notices, refused = referee.notices, False
    if not as_json and (opening := [*notices, *_ask(referee)]):
        print(*opening, sep="\n", flush=True)
    for line in _lines():
        if referee.store.trouble:
            referee.store.flush()
        reply = referee.submit(line)
        leaving = reply.control is not None and reply.control.name == "quit"
        if reply.control and not leaving and not (as_json and reply.control.name == "state"):
            try:
                reply = Reply(page=_page_for(referee, reply.control, seed))
            except Refusal as refusal:
                reply = Reply(error=str(refusal))
        refused |= bool(reply.error)
        unsaved = [f"NOT SAVED: {referee.store.trouble}"] if referee.store.trouble else []
        if as_json:
            log, notices = [*notices, *_told(reply), *unsaved], []
            print(json.dumps(reply_record(referee, reply, log)), flush=True)
        else:
            if problems := [*([f"Refused: {reply.error}"] if reply.error else []), *unsaved]:
                print(*problems, sep="\n", file=sys.stderr, flush=True)
            if lines := [*_told(reply), *_ask(referee)]:
                print(*lines, sep="\n", flush=True)
        if leaving:
            break
    return int(refused)
