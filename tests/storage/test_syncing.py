"""A data directory that is copied between two machines loses no play."""

import copy
import os
import re
import shutil

import pytest


def in_place(source, target):
    """As `cp -r` does."""
    shutil.copytree(source, target, dirs_exist_ok=True)


def by_renaming(source, target):
    """As rsync and most sync programs do."""

    def swap(old, new):
        os.replace(shutil.copy2(old, f"{new}.tmp"), new)

    shutil.copytree(source, target, dirs_exist_ok=True, copy_function=swap)


def the_save_alone(source, target):
    (save,) = source.glob("campaigns/*/campaign.toml")
    shutil.copy(save, target / save.relative_to(source))


def whole(source, target):
    shutil.rmtree(target)
    shutil.copytree(source, target)


@pytest.fixture
def machines(table, tmp_path):
    """A, which is open, and B, which has been played further from a copy of it and is closed."""
    a = table("fusion")
    a.do("Bo hurt 1 hd")
    b = copy.copy(a)
    b.host, b.data = None, shutil.copytree(a.data, tmp_path / "b")
    b.restart()
    b.do("Bo hurt 1 rl")
    b.do("note on B")
    b.close()
    return a, b


def wounds(game):
    return {part: points for part, points in game["Bo"]["wounds"].items() if points}


def wounds_in_the_log(game):
    found = [re.match(r"Bo takes 1: ([a-z ]+) 1", line) for line in game.journal()]
    return {match[1].replace(" ", "_"): 1 for match in found if match}


def go_to_the_other_line(game, told):
    game.do(re.search(r"restore other line [\d .-]+\d", told)[0])


@pytest.mark.parametrize("sync", [in_place, by_renaming, the_save_alone, whole])
@pytest.mark.parametrize("both_played", [False, True])
def test_an_open_program_does_not_write_over_a_save_from_elsewhere(machines, sync, both_played):
    a, b = machines
    if both_played:
        a.do("Bo hurt 1 la")
    ours = wounds(a)
    sync(b.data, a.data)
    told = a.send("Bo hurt 1 ra")["error"]
    assert told.startswith("Not run. The save was replaced from outside")
    assert wounds(a) == wounds(b) == {"head": 1, "right_leg": 1}
    assert wounds_in_the_log(a).items() <= wounds(a).items()
    a.do("note on A again")
    a.restart()
    assert (a.referee.notices, wounds(a), a.journal()[-1]) == ([], wounds(b), "Note: on A again")
    go_to_the_other_line(a, told)
    assert wounds(a) == ours
    assert wounds_in_the_log(a).items() <= ours.items()


@pytest.mark.parametrize("sync", [in_place, by_renaming, the_save_alone])
def test_when_both_have_played_and_the_program_was_closed_both_lines_are_kept(machines, sync):
    a, b = machines
    a.do("Bo hurt 1 la")
    a.do("Bo hurt 1 ll")
    a.close()
    sync(b.data, a.data)
    a.restart()
    told = a.referee.notices[0]
    assert "played in two places" in told
    assert wounds(a) == wounds(b)
    assert wounds_in_the_log(a).items() <= wounds(a).items()
    a.do("note on we go")
    a.restart()
    assert a.referee.notices == []
    go_to_the_other_line(a, told)
    assert wounds(a) == {"head": 1, "left_arm": 1, "left_leg": 1}
    assert wounds_in_the_log(a).items() <= wounds(a).items()


@pytest.mark.parametrize("sync", [in_place, by_renaming, whole])
def test_taking_turns_on_two_machines_raises_no_alarm(machines, sync):
    there, here = machines
    there.close()
    for number in range(4):
        there, here = here, there
        sync(there.data, here.data)
        here.restart()
        assert here.referee.notices == []
        for line in ("note one", "note two", "undo", f"note {number}"):
            here.do(line)
        here.close()
    assert wounds(here) == wounds_in_the_log(here) == {"head": 1, "right_leg": 1}


def test_a_save_that_is_only_touched_raises_no_alarm(machines):
    a, _ = machines
    by_renaming(shutil.copytree(a.data, a.data.with_name("backup")), a.data)
    assert a.do("note still here")["log"] == ["Note: still here"]
    assert a.referee.store.folder.named() == []


def test_leaving_does_not_write_over_a_save_from_elsewhere(machines):
    a, b = machines
    a.do("Bo hurt 1 la")
    in_place(b.data, a.data)
    a.restart()
    assert wounds(a) == wounds(b)
    go_to_the_other_line(a, a.referee.notices[0])
    assert wounds(a) == {"head": 1, "left_arm": 1}


def test_a_save_that_arrives_while_a_command_runs_is_kept_as_a_snapshot(machines, monkeypatch):
    a, b = machines
    commit = a.referee.store.commit

    def arriving_first(*arguments):
        the_save_alone(b.data, a.data)
        commit(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(a.referee.store, "commit", arriving_first)
        assert a.do("Bo hurt 1 la")["saved"]
    a.restart()
    assert wounds(a) == {"head": 1, "left_arm": 1}
    (kept,) = a.referee.store.folder.named()
    a.do(f"restore {kept.label}")
    assert wounds(a) == {"head": 1, "right_leg": 1}
