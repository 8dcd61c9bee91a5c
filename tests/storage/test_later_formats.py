"""Campaigns that version 1.1.0 saved, and the names and defaults on which they rest."""

import json
import shutil

from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM
from tests.demos import every_game
from tests.storage.record import FORMAT_2, stored_fields
from tests.storage.test_format_1 import released_keys


def test_no_stored_type_or_field_has_lost_its_name_or_its_default():
    pinned = set((FORMAT_2 / "fields.txt").read_text("utf-8").splitlines())
    assert "shared Save.revision = 0" in pinned
    assert sorted(pinned - stored_fields()) == []


@every_game
def test_a_saved_campaign_opens_whole_in_the_middle_of_a_question(tmp_path, rules):
    shutil.copytree(FORMAT_2 / rules, tmp_path / "campaigns" / rules)
    shown, host = json.loads((FORMAT_2 / "shown.json").read_text())[rules], Host(tmp_path, GAMES)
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
