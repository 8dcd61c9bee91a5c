"""Nothing that was acknowledged is lost, wherever a save is cut short."""

import errno
import fcntl
import itertools
import json
import os
import random
import select
import subprocess
import threading
import time

import pytest
from msgspec.structs import astuple

from benchmarks.terminal import HOLMGANG
from campaigns.library import Library
from campaigns.opening import Access, open_campaign
from campaigns.saves import disk, save_file
from games.registry import GAMES
from tests.demos import demo_fight, every_game
from tests.strength import amounts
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

    for name in ("pwrite", "fsync", "link", "replace"):
        patch.setattr(os, name, guard(name, getattr(os, name)))
    return failed


@pytest.mark.parametrize(("rules", "line"), [("fusion", "round"), ("gurps", "undo"), ("gurps4", "end")])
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
    assert seen >= {"pwrite", "fsync", "replace"}


@pytest.mark.parametrize("number", range(6))
def test_a_full_disk_is_shown_for_as_long_as_it_lasts_and_then_nothing_is_missing(table, number):
    """A command makes six writes, syncs, links and renames, and the disk fills at each of them."""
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
    library = Library(tmp_path / "blocked" / "data", GAMES)
    store = open_campaign(library, str(SCENARIOS / "fusion.toml"), Access()).store
    assert store.trouble
    (tmp_path / "blocked").unlink()
    store.close()
    assert (store.trouble, [summary.name for summary in library.summaries()]) == ("", ["Fusion examples"])


@amounts("kills", quick=3, full=8)
def test_a_real_process_killed_at_random_moments_loses_nothing_acknowledged(tmp_path, kills):
    chance, library, done = random.Random(5), Library(tmp_path / "data", GAMES), 0
    for _ in range(kills):
        command = [HOLMGANG, "run", str(SCENARIOS / "fusion.toml"), "--json"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(b"pass 1min\n" * 3000)
            process.stdin.flush()
            replies = [process.stdout.readline()] if select.select([process.stdout], [], [], 60)[0] else []
            reader = threading.Thread(target=replies.extend, args=(process.stdout,))
            reader.start()
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
            reader.join(60)
        acknowledged = done + sum(json.loads(reply)["ok"] for reply in replies if reply.endswith(b"\n"))
        store, notices, _ = astuple(open_campaign(library, "Fusion examples", Access()))
        clock = store.save.world.clock
        done = (clock - clock.replace(day=4, hour=22, minute=0)).total_seconds() // 60
        assert done in (acknowledged, acknowledged + 1)
        assert (len(list(store.log())), notices) == (done, [])
        store.close()


@every_game
def test_a_command_writes_the_campaign_once_and_syncs_twice(table, rules, monkeypatch):
    game = demo_fight(table, rules)
    game.do("note the first of a sitting")
    syncs, writes, write = [], [], os.pwrite
    monkeypatch.setattr(os, "fsync", syncs.append)
    monkeypatch.setattr(os, "pwrite", lambda *args: writes.append(args[1]) or write(*args))
    for line in ("next", "round", "undo", "redo", "note again"):
        syncs.clear()
        writes.clear()
        game.do(line)
        assert (len(syncs), len(writes), sum(map(save_file.is_save, writes))) == (2, 2, 1), line


def test_a_save_that_a_power_cut_left_without_its_name_is_taken_up(table):
    game = table("fusion")
    game.do("Bo hurt 1 hd")
    current = game.referee.store.folder.current
    older = current.read_bytes()
    game.do("Bo hurt 1 hd")
    game.referee.store.lock.release()
    game.referee.store.lock = None
    current.rename(disk.partial_of(current))
    current.write_bytes(older)
    game.restart()
    assert (game["Bo"]["wounds"]["head"], game.referee.notices) == (2, [])
    game.do("undo")
    assert game["Bo"]["wounds"]["head"] == 1


@pytest.mark.parametrize("refused", [False, True])
def test_on_macos_the_drive_is_told_to_empty_its_cache(tmp_path, monkeypatch, refused):
    calls = []

    def control(handle, command):
        calls.append(command)
        if refused:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append("fsync"))
    disk.replace_file(tmp_path / "file", b"text")
    assert calls == ([51, "fsync"] if refused else [51]) * 2


def test_without_hard_links_undo_still_survives_a_restart(table, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    game = table("fusion")
    game.do("Bo hurt 1 hd")
    game.do("Bo hurt 1 hd")
    game.restart()
    game.do("undo")
    assert game["Bo"]["wounds"]["head"] == 1


def limit_disk(monkeypatch, folder, size):
    write = os.pwrite

    def limited(handle, data, offset):
        files = {path.stat().st_ino: path.stat().st_size for path in folder.rglob("*") if path.is_file()}
        if sum(files.values()) + len(data) > size:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(handle, data, offset)

    monkeypatch.setattr(os, "pwrite", limited)


def test_on_a_small_disk_old_undo_states_give_way_to_the_present(table, monkeypatch):
    game = table("fusion")
    limit_disk(monkeypatch, game.data, game.referee.store.folder.current.stat().st_size * 12)
    for _ in range(40):
        assert game.do("pass 1min")["saved"]
    assert game.do("start duel")["saved"]
    assert game.do("snapshot on a full disk")["saved"]
    game.restart()
    assert (game.state["clock"], game.referee.notices) == ("2012-03-04T22:40:00", [])
    undone = 0
    while game.send("undo")["ok"]:
        undone += 1
        assert game.reply["saved"]
    assert 2 <= undone < 12
    assert game.state["clock"] == f"2012-03-04T22:{41 - undone}:00"


def refuse_links(*_):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize("can_unlink", [True, False])
def test_a_disk_filled_from_outside_is_given_up_on_and_costs_no_undo(table, has_links, can_unlink):
    """The log's last block still has room, and a link needs none: only whole saves are refused."""
    game = table("fusion")
    game.do("start duel")
    game.do("Bo hurt 1 hd")
    attempts, write = itertools.count(1), os.pwrite

    def full(handle, data, offset):
        if not save_file.is_save(data):
            return write(handle, data, offset)
        assert next(attempts) < 20, "it goes on trying"
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "pwrite", full)
        if not has_links:
            patch.setattr(os, "link", refuse_links)
        if not can_unlink:
            patch.setattr(os, "unlink", refuse_links)
        assert not game.do("add Thug")["saved"]
    assert game.send("state")["saved"]
    game.restart()
    assert [game.do("undo")["log"][0].split()[1] for _ in range(3)] == ["add", "Bo", "start"]


def test_a_lock_that_a_killed_programs_child_still_shares_is_waited_for(table, monkeypatch):
    game = table("fusion")
    game.do("Bo hurt 1 hd")
    inherited = [os.dup(handle) for handle in game.referee.store.lock._handles.values()]
    game.close()
    monkeypatch.setattr(time, "sleep", lambda seconds: os.close(inherited.pop()))
    game.restart()
    assert (game["Bo"]["wounds"]["head"], inherited) == (1, [])
