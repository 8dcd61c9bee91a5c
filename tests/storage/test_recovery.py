"""Damaged files, newer formats, the lock, and saves from earlier releases."""

import fcntl
import os
import re
import shutil
import threading
import time
import zlib
from itertools import islice
from pathlib import Path

import pytest

from campaigns.library import Library
from campaigns.opening import READ_ONLY, Access, open_campaign
from campaigns.saves import save_file
from campaigns.saves.journal import Journal, Step
from campaigns.saves.lock import Busy
from engine import limits
from engine.events import Written
from engine.refusal import Refusal
from games.registry import GAMES
from referee.conversation import Conversation
from referee.seat import GM
from referee.session import Session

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
            save_file.loads(data[:length], GAMES)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:900], lambda data: data.replace(b"Anna", b"Anne"), lambda data: b"", None]
)
def test_a_damaged_or_missing_save_is_set_aside_and_nothing_is_lost(game, damage):
    kept = []
    for _ in range(2):
        game.close()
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
    game.close()
    for path in (game.folder.current, game.folder.revision_path(game.folder.revisions()[-1])):
        path.write_text("junk")
    game.restart()
    assert game["Bo"]["wounds"]["head"] == 1
    assert sum("Bo takes" in line for line in game.journal()) == 1


def test_with_no_good_copy_it_says_so_and_keeps_the_wreck(game):
    game.close()
    wrecks = [game.folder.current, *game.folder.history.iterdir()]
    for path in wrecks:
        path.write_text("junk")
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
    game.close()
    game.folder.current.write_bytes(game.folder.current.read_bytes().replace(b"format = 3", b"format = 4"))

    def files():
        return {path: path.read_bytes() for path in game.folder.path.rglob("[!.]*") if path.is_file()}

    before = files()
    with pytest.raises(Refusal, match=r"format 4.*upgrade"):
        game.restart()
    assert files() == before


def test_two_programs_never_write_one_campaign_but_one_can_take_over(game):
    with pytest.raises(Busy):
        open_campaign(game.library, str(game.file), Access())
    assert open_campaign(game.library, str(game.file), READ_ONLY).store.save == game.referee.store.save

    def give_way():
        deadline = time.monotonic() + 30
        while not game.referee.store.is_wanted() and time.monotonic() < deadline:
            time.sleep(0.01)
        game.referee.close()

    threading.Thread(target=give_way, daemon=True).start()
    store = open_campaign(game.library, str(game.file), Access(take_over=True)).store
    assert not store.is_wanted()
    store.close()


def test_a_single_save_of_any_size_starts_a_campaign(game, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    shutil.copy(game.folder.current, tmp_path / "backup.toml")
    store = open_campaign(Library(tmp_path / "elsewhere", GAMES), str(tmp_path / "backup.toml"), Access()).store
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
    referee = Session(open_campaign(Library(tmp_path / "data", GAMES), name, Access()), GAMES, "table")
    conversation = Conversation(referee, GM)

    def send(line):
        return conversation.as_json(conversation.say(line, as_json=True))

    assert (referee.notices, tuple(send("state")["ask"].values())[:3]) == ([], ask)
    assert next(referee.store.log()).events[0].text
    assert check(send(answer)["state"]["people"])
    while referee.store.save.undo:
        assert send("undo")["ok"]
    assert send("state")["state"]["round"] == 0
    assert send("restore opening")["state"]["round"] == 1
    referee.close()


def test_opening_and_showing_a_long_log_reads_only_its_tail(game, monkeypatch):
    steps = [Step(events=(Written("change", f"line {number}"),)) for number in range(50_000)]
    game.referee.store.commit(game.referee.store.save, steps)
    game.close()
    read, sizes = Journal._read, []
    monkeypatch.setattr(Journal, "_read", lambda *args: sizes.append(args[2] - args[1]) or read(*args))
    game.restart()
    newest = [step.events[0].text for step in islice(game.referee.store.log(), 40)]
    assert newest[::39] == ["line 49999", "line 49960"]
    assert sum(sizes) < 40_000


def test_a_whole_save_that_cannot_be_read_is_refused_and_is_not_damage(game):
    game.close()
    head, _, body = re.split(rb'checksum = "(\w+)"\n', game.folder.current.read_bytes())
    body = body.replace(b"[world]", b"[earth]")
    game.folder.current.write_bytes(head + b'checksum = "%08x"\n' % zlib.crc32(body) + body)
    with pytest.raises(Refusal, match="it is whole, but this holmgang cannot read it"):
        game.restart()
    assert (body in game.folder.current.read_bytes(), game.folder.damaged.exists()) == (True, False)


@pytest.mark.parametrize("name", [".", ".lock"], ids=["the folder, as version 1.0 does", "the file, as over NFS"])
def test_either_lock_keeps_the_other_program_out(game, name):
    handle = os.open(game.folder.path / name, os.O_RDONLY)
    with pytest.raises(BlockingIOError):
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    game.close()
    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with pytest.raises(Busy):
        open_campaign(game.library, str(game.file), Access())
    os.close(handle)


def test_a_folder_deleted_under_the_program_is_written_again_and_its_file_still_leads_to_it(game):
    shutil.rmtree(game.folder.path)
    assert "was gone" in " ".join(game.do("Bo hurt 1 hd")["log"])
    game.restart()
    assert (game["Bo"]["wounds"]["head"], game.referee.notices, len(game.host.campaigns())) == (3, [], 1)
    game.do("undo")
    assert game["Bo"]["wounds"]["head"] == 2


@pytest.mark.parametrize("running", [False, True])
def test_a_deleted_log_is_reported_once(game, running):
    if not running:
        game.close()
    game.folder.journal.unlink()
    told = game.send("note after") if running else game.restart()
    assert sum("log.jsonl is gone" in line for line in told["log"]) == 1
    game.do("note later")
    game.restart()
    assert (game.referee.notices, game.journal()[-1], game["Bo"]["wounds"]["head"]) == ([], "Note: later", 2)


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize(("choice", "wounds", "campaigns"), [("carry on", 2, 1), ("new", 0, 2)])
def test_a_moved_file_is_asked_about(game, choice, wounds, campaigns, edited):
    game.close()
    game.file = game.file.rename(game.file.with_name("moved.toml"))
    if edited:
        game.file.write_text(game.file.read_text().replace("Fusion examples", "Second season"))
    obstacle = game.host.open(game.host.named(str(game.file)))
    assert (obstacle.kind, "Fusion examples" in obstacle.reason) == ("moved", True)
    assert game.host.open(obstacle.opener, moved_file=choice) is None
    game.restart()
    assert (game["Bo"]["wounds"]["head"], len(game.host.campaigns())) == (wounds, campaigns)


def test_a_copy_of_a_file_that_is_still_there_starts_its_own_campaign(game):
    game.file = shutil.copy(game.file, game.file.with_name("other group.toml"))
    game.restart()
    assert game["Bo"]["wounds"]["head"] == 0
