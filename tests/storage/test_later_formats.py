"""Real saves of each format since the first, which has tests of its own."""

import json
import shutil

import pytest

from campaigns.saves.save_file import FORMAT
from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM
from tests.demos import every_game
from tests.storage.record import SAVES, stored_fields
from tests.storage.test_format_1 import released_keys

every_format = pytest.mark.parametrize(
    "saves", [SAVES / f"format-{number}" for number in range(2, FORMAT + 1)], ids=lambda path: path.name
)


@every_format
def test_no_stored_type_or_field_has_lost_its_name_or_its_default(saves):
    pinned = set((saves / "fields.txt").read_text("utf-8").splitlines())
    assert "shared Save.revision = 0" in pinned
    assert sorted(pinned - stored_fields()) == []


@every_format
@every_game
def test_a_saved_campaign_opens_whole_in_the_middle_of_a_question(tmp_path, saves, rules):
    shutil.copytree(saves / rules, tmp_path / "campaigns" / rules)
    shown, host = json.loads((saves / "shown.json").read_text())[rules], Host(tmp_path, GAMES)
    assert host.open(host.saved(rules)) is None
    session, conversation = host.session, Conversation(host.session, GM)

    def send(line):
        return conversation.as_json(conversation.say(line, as_json=True))

    reply = send("state")
    assert (session.notices, [reply["ask"][key] for key in ("who", "roll", "dice")]) == ([], shown["ask"])
    assert released_keys(reply["state"], shown["state"]) == shown["state"]
    lines = [json.loads(line) for line in session.store.folder.journal.read_bytes().splitlines() if line]
    assert sum(len(step.events) for step in session.store.log()) == sum(len(line.get("events", ())) for line in lines)
    assert send("r")["ask"] is None
    assert send("resume first")["ok"]
    while session.store.save.undo:
        assert "lost" not in send("undo")["log"][0]
    assert send("restore opening")["state"]["round"] == 1
    host.close()


def test_a_specialty_that_was_saved_in_danish_adds_its_dice(tmp_path):
    shutil.copytree(SAVES / "format-2-in-danish", tmp_path / "campaigns" / "naever")
    host = Host(tmp_path, GAMES)
    assert host.open(host.saved("naever")) is None
    sheet = host.session.world.cast()[0].sheet
    assert sheet.specialties == {"fist": 2}
    host.close()
