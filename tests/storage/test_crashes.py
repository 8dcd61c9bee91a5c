"""Nothing that was acknowledged is lost, wherever a save is cut short."""

import errno
import itertools
import json
import os
import random
import subprocess
import threading
import time

import pytest

from benchmarks.terminal import HOLMGANG
from campaigns.library import Library
from campaigns.opening import Access, open_campaign
from tests.demos import demo_fight, every_game
from tests.table import SCENARIOS


class Killed(BaseException):
    pass


def fail_from(patch, number, error):
    """From the call with that number on, every write, sync and rename fails; the first write after half its bytes."""
    calls = itertools.count()
    failed = []

    def guard(name, real):
        def call(*args):
            if next(calls) < number:
                return real(*args)
            if name == "pwrite" and not failed:
                real(args[0], args[1][: len(args[1]) // 2], args[2])
            failed.append(name)
            raise error

        return call

    for name in ("pwrite", "fsync", "replace"):
        patch.setattr(os, name, guard(name, getattr(os, name)))
    return failed


@every_game
@pytest.mark.parametrize("line", ["round", "undo", "end"])
def test_killed_at_any_write_sync_or_rename_it_reopens_before_or_after(table, rules, line):
    whole = demo_fight(table, rules)
    before = whole.referee.world, whole.journal()
    whole.do(line)
    after, seen = (whole.referee.world, whole.journal()), set()
    for number in itertools.count():
        game = demo_fight(table, rules)
        with pytest.MonkeyPatch.context() as patch:
            failed = fail_from(patch, number, Killed())
            try:
                game.send(line)
                break
            except Killed:
                seen.update(failed)
        game.restart()
        assert (game.referee.world, game.journal()) in (before, after)
        assert game.referee.notices == []
        journal = game.journal()
        game.do("note on we go")
        game.restart()
        assert game.journal() == [*journal, "Note: on we go"]
    assert seen == {"pwrite", "fsync", "replace"}


@pytest.mark.parametrize("number", range(10))
def test_a_full_disk_is_shown_for_as_long_as_it_lasts_and_then_nothing_is_missing(table, number):
    game = table("fusion")
    with pytest.MonkeyPatch.context() as patch:
        fail_from(patch, number, OSError(errno.ENOSPC, "No space left on device"))
        for line in [*["Bo hurt 1 hd", "undo"] * 10, "Bo hurt 2 hd", "start duel"]:
            assert not game.do(line)["saved"]
        assert "could not be written" in game.refuse("snapshot safe")
        assert game.referee.store.trouble == "no space left on device"
    journal = game.journal()
    game.referee.store.flush()
    assert game.send("state")["saved"]
    game.restart()
    assert (game["Bo"]["wounds"]["head"], game.journal()) == (2, journal)
    for line in ("undo", "undo"):
        game.do(line)
    assert game["Bo"]["wounds"]["head"] == 0
    assert game.do("restore duel")["state"]["round"] == 1


def test_a_campaign_can_start_where_nothing_can_be_written_yet(tmp_path):
    (tmp_path / "blocked").write_text("a file where the folder should be")
    library = Library(tmp_path / "blocked" / "data")
    store = open_campaign(library, str(SCENARIOS / "gurps.toml"), Access()).store
    assert store.trouble
    (tmp_path / "blocked").unlink()
    store.close()
    assert (store.trouble, [summary.name for summary in library.summaries()]) == ("", ["Rabbit examples"])


def test_a_real_process_killed_at_random_moments_loses_nothing_acknowledged(tmp_path):
    chance, library, done = random.Random(5), Library(tmp_path / "data"), 0
    for _ in range(8):
        command = [HOLMGANG, "run", str(SCENARIOS / "fusion.toml"), "--json"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(b"pass 1min\n" * 3000)
            process.stdin.flush()
            replies = [process.stdout.readline()]
            reader = threading.Thread(target=replies.extend, args=(process.stdout,))
            reader.start()
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
            reader.join()
        acknowledged = done + sum(json.loads(reply)["ok"] for reply in replies if reply.endswith(b"\n"))
        store, notices, _ = open_campaign(library, "Fusion examples", Access())
        clock = store.save.world.clock
        done = (clock - clock.replace(day=4, hour=22, minute=0)).total_seconds() // 60
        assert done in (acknowledged, acknowledged + 1)
        assert (len(list(store.log())), notices) == (done, [])
        store.close()
