"""Campaigns that version 1.0.0 saved, against the replies that it gave when play went on from them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from games.registry import GAMES
from referee.conversation import Conversation
from referee.exporting import export
from referee.host import Host
from referee.seat import GM

FIXTURES = Path(__file__).parent.parent / "saves" / "format-1-with-file"
pytestmark = pytest.mark.parametrize("name", ["fusion", "rabbits"])


class Released:
    def __init__(self, folder, name):
        self.file, self.data, self.referee = folder / "file.toml", folder / "data", None
        shutil.copy(FIXTURES / name / "file.toml", self.file)
        self.saved = shutil.copytree(FIXTURES / name / "saved", self.data / "campaigns" / name)
        (self.saved / "origin").write_text(os.path.realpath(self.file))
        self.replies = json.loads((FIXTURES / name / "replies.json").read_text("utf-8"))

    def open(self):
        if self.referee:
            self.referee.close()
        host = Host(self.data, GAMES)
        assert host.open(host.named(str(self.file))) is None
        self.referee, self.conversation = host.session, Conversation(host.session, GM)
        return self.referee

    def send(self, line):
        return self.conversation.as_json(self.conversation.say(line, as_json=True))


@pytest.fixture
def released(tmp_path, name):
    campaign = Released(tmp_path, name)
    yield campaign
    campaign.referee.close()


def released_keys(ours, theirs):
    """`ours` without the keys that later versions have added."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return {key: released_keys(ours.get(key), value) for key, value in theirs.items()}
    return ours


@pytest.mark.parametrize("script", range(4), ids=["play on", "undo and redo all", "back", "snapshot"])
@pytest.mark.parametrize("restarting", [False, True])
def test_play_goes_on_as_it_did_in_the_release(released, script, restarting):
    assert released.open().notices == []
    for line, expected in released.replies["scripts"][script]:
        reply = released.send(line)
        expected = {key: value for key, value in expected.items() if key != "log"}
        assert released_keys(reply, expected) == expected, line
        assert reply["state"]["people"].keys() == expected["state"]["people"].keys()
        if restarting:
            assert released.open().notices == []


def test_the_old_log_reads_as_before_and_is_never_rewritten(released):
    old, referee = (released.saved / "log.jsonl").read_bytes(), released.open()
    assert export(referee, "markdown") == released.replies["markdown"]
    released.send("r all")
    assert (released.saved / "log.jsonl").read_bytes().startswith(old)


@pytest.mark.parametrize("opened_first", [False, True])
def test_an_edit_to_the_file_replaces_only_the_sheet_that_it_changes(released, name, opened_first):
    if opened_first:
        released.open()
        released.send("r all")
    changed = {"fusion": ("KOO = 3, UDH = 3, INT = 3, IND = 3", "Viggo"), "rabbits": ("DX = 12, IQ = 9", "Burdock")}
    old, who = changed[name]
    text = released.file.read_text("utf-8")
    released.file.write_text("# A comment\n" + text.replace(old, old.replace("3", "4").replace("9", "8")), "utf-8")
    referee = released.open()
    told = "\n".join([*referee.notices, "" if opened_first else "\n".join(released.send("r all")["log"])])
    assert told.count("Replaced") == 1
    assert f"Replaced the sheet and side of {who}" in told
    hero = referee.world.people[1].sheet.attributes
    assert (hero.get("KOO"), hero.get("DX")) in ((5, None), (None, 14))
