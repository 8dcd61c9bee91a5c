"""Damaged files, newer formats, the lock, and saves from earlier releases."""

import shutil
import threading
import time
from itertools import islice
from pathlib import Path

import pytest

from campaigns.library import Library
from campaigns.opening import READ_ONLY, Access, open_campaign
from campaigns.saves import save_file
from campaigns.saves.journal import Entry, Journal
from campaigns.saves.lock import Busy
from engine.refusal import Refusal
from referee.session import Session
from referee.views.records import reply_record

SAVES = Path(__file__).parent.parent / "saves"


@pytest.fixture
def game(table):
    game = table("fusion")
    game.do("Bo hurt 1 hd")
    game.do("Bo hurt 1 hd")
    game.folder = game.referee.store.folder
    return game


def test_a_save_that_is_cut_off_anywhere_shows_it(game):
    data = game.folder.current.read_bytes()
    for length in range(0, len(data), 7):
        with pytest.raises(save_file.Damaged):
            save_file.loads(data[:length])


@pytest.mark.parametrize(
    "damage", [lambda data: data[:900], lambda data: data.replace(b"Anna", b"Anne"), lambda data: b"", None]
)
def test_a_damaged_or_missing_save_is_set_aside_and_nothing_is_lost(game, damage):
    kept = []
    for _ in range(2):
        if damage:
            kept.append(damage(game.folder.current.read_bytes()))
            game.folder.current.write_bytes(kept[-1])
        else:
            game.folder.current.unlink()
        game.restart()
        assert "Opened the newest good copy" in game.referee.notices[0]
    assert game["Bo"]["wounds"]["head"] == 2
    assert sorted(path.read_bytes() for path in game.folder.damaged.glob("*")) == sorted(kept)
    game.do("undo")
    assert game["Bo"]["wounds"]["head"] == 1


def test_with_the_newest_copy_damaged_too_the_one_before_opens_with_its_log(game):
    for path in (game.folder.current, game.folder.revision_path(game.folder.revisions()[-1])):
        path.write_text("junk")
    game.restart()
    assert game["Bo"]["wounds"]["head"] == 1
    assert sum("Bo takes" in line for line in game.journal()) == 1


def test_with_no_good_copy_it_says_so_and_keeps_the_wreck(game):
    wrecks = [game.folder.current, *game.folder.history.iterdir()]
    for path in wrecks:
        path.write_text("junk")
    game.referee.close()
    with pytest.raises(Refusal, match="No good copy"):
        open_campaign(game.library, "Fusion examples", Access())
    game.restart()
    assert "Starting again from campaign.toml" in game.referee.notices[0]
    assert len(list(game.folder.damaged.iterdir())) == len(wrecks)


def test_undo_passes_over_a_damaged_step_and_says_so(game):
    game.folder.revision_path(game.referee.store.save.undo[-1]).write_text("junk")
    game.restart()
    assert "1 more whose saves were lost or damaged" in game.do("undo")["log"][0]
    assert game["Bo"]["wounds"]["head"] == 0


@pytest.mark.parametrize(
    ("damage", "lines"),
    [(lambda d: d + b'{"text": "to', 2), (lambda d: d[:-9], 1), (lambda d: b"\xff\0" + d, 1), (lambda d: b"", 0)],
)
def test_a_torn_journal_does_no_harm(game, damage, lines):
    game.folder.journal.write_bytes(damage(game.folder.journal.read_bytes()))
    game.restart()
    game.do("note after")
    game.restart()
    assert game.journal()[-1] == "Note: after"
    assert sum("Bo takes" in line for line in game.journal()) == lines
    game.do("undo")
    assert "Note: after" not in game.journal()
    assert game["Bo"]["wounds"]["head"] == 2


def test_a_newer_format_is_refused_untouched(game):
    game.folder.current.write_bytes(game.folder.current.read_bytes().replace(b"format = 1", b"format = 2"))

    def files():
        return {path: path.read_bytes() for path in game.folder.path.rglob("[!.]*") if path.is_file()}

    before = files()
    with pytest.raises(Refusal, match=r"format 2.*upgrade"):
        game.restart()
    assert files() == before


def test_two_programs_never_write_one_campaign_but_one_can_take_over(game):
    with pytest.raises(Busy):
        open_campaign(game.library, str(game.file), Access())
    assert open_campaign(game.library, str(game.file), READ_ONLY).store.save == game.referee.store.save

    def give_way():
        while not game.referee.store.is_wanted():
            time.sleep(0.01)
        game.referee.close()

    threading.Thread(target=give_way, daemon=True).start()
    store = open_campaign(game.library, str(game.file), Access(take_over=True)).store
    assert not store.is_wanted()
    store.close()


def test_a_single_save_starts_a_campaign(game, tmp_path):
    shutil.copy(game.folder.current, tmp_path / "backup.toml")
    store = open_campaign(Library(tmp_path / "elsewhere"), str(tmp_path / "backup.toml"), Access()).store
    assert store.save.world == game.referee.world
    store.close()


@pytest.mark.parametrize(
    ("name", "ask", "answer", "check"),
    [
        ("Fusion examples", ("Bo", "soak", 4), "1/0", lambda people: people["Bo"]["wounds"]["head"] == 3),
        ("Rabbit examples", ("Weasel", "damage", 1), "5", lambda people: people["Sorrel"]["hp"] == 5),
    ],
)
def test_a_format_1_campaign_opens_whole_in_the_middle_of_a_question(tmp_path, name, ask, answer, check):
    shutil.copytree(SAVES / "format-1", tmp_path / "data" / "campaigns")
    referee = Session(open_campaign(Library(tmp_path / "data"), name, Access()), "table")

    def send(line):
        return reply_record(referee, referee.submit(line), [])

    assert (referee.notices, tuple(send("state")["ask"].values())[:3]) == ([], ask)
    assert next(referee.store.log()).text
    assert check(send(answer)["state"]["people"])
    while referee.store.save.undo:
        assert send("undo")["ok"]
    assert send("state")["state"]["round"] == 0
    assert send("restore opening")["state"]["round"] == 1
    referee.close()


def test_opening_and_showing_a_long_log_reads_only_its_tail(game, monkeypatch):
    game.referee.store.commit(game.referee.store.save, [Entry(f"line {number}") for number in range(50_000)])
    read, sizes = Journal._read, []
    monkeypatch.setattr(Journal, "_read", lambda *args: sizes.append(args[2] - args[1]) or read(*args))
    game.restart()
    assert [entry.text for entry in islice(game.referee.store.log(), 40)][::39] == ["line 49999", "line 49960"]
    assert sizes == [16_384]
