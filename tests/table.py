"""A campaign played in-process, with the replies of `run --json`."""

import copy
import re
import tomllib
from pathlib import Path

import tomli_w

from campaigns.library import Library
from campaigns.opening import Access, open_campaign
from referee.session import Session
from referee.views.records import reply_record

SCENARIOS = Path(__file__).parent / "scenarios"
QUESTION = re.compile(r"(.+) (\S+) (\d+)d(?: vs (-?\d+))?: (.+)")


def document_for(campaign, sheets, options):
    """`campaign` is a document, or the name of a file in scenarios/."""
    if isinstance(campaign, str):
        campaign = tomllib.loads((SCENARIOS / f"{campaign}.toml").read_text("utf-8"))
    document = copy.deepcopy(campaign)
    document.setdefault("options", {}).update(options)
    for path, value in sheets.items():
        name, *parents, key = path.split(".")
        sheet = next(character for character in document["characters"] if character["name"] == name)
        for parent in parents:
            sheet = sheet.setdefault(parent, {})
        sheet[key] = value
    return document


class Table:
    def __init__(self, folder, campaign, sheets, options, dice, seed):
        folder.mkdir(parents=True)
        self.file, self.library = folder / "campaign.toml", Library(folder / "data")
        self.file.write_text(tomli_w.dumps(document_for(campaign, sheets, options)), "utf-8")
        self.dice, self.seed, self.referee = dice, seed, None
        self.rolls, self.log = [], []
        self.restart()

    def restart(self):
        if self.referee:
            self.referee.close()
        self.referee = Session(open_campaign(self.library, str(self.file), Access()), self.dice, self.seed)
        return self.send("state")

    def send(self, line):
        reply = self.referee.submit(line)
        self.reply = reply_record(self.referee, reply, [entry.text for entry in reply.entries])
        self.page = reply.page
        return self.reply

    def accept(self, line):
        assert self.send(line)["ok"], f"{line!r} was refused: {self.reply['error']}"
        self.rolls += self.reply["rolls"]
        self.log += self.reply["log"]
        return self.reply

    def begin(self, line):
        """A command whose question may stay open."""
        self.rolls, self.log = [], []
        return self.accept(line)

    def do(self, line, *questions):
        """A command and exactly the questions that it must ask, each like `Anna attack 9d: 2/0`, in any order."""
        expected = [QUESTION.fullmatch(question).groups() for question in questions]
        self.begin(line)
        while ask := self.reply["ask"]:
            match = next((each for each in expected if each[:2] == (ask["who"], ask["roll"])), None)
            assert match, f"unexpected question {ask}"
            expected.remove(match)
            assert ask["dice"] == int(match[2]), ask
            assert match[3] is None or ask["target"] == int(match[3]), ask
            self.accept(match[4])
        assert not expected, f"never asked: {expected}"
        return self.reply

    def refuse(self, line):
        """Returns the reason."""
        before = self.referee.store.save
        assert not self.send(line)["ok"], f"{line!r} was accepted"
        assert self.referee.store.save == before
        return self.reply["error"]

    @property
    def state(self):
        return self.reply["state"]

    def __getitem__(self, name):
        return self.state["people"][name]

    def rolled(self, who, roll, field):
        """That field of each such roll since the last command."""
        return [each.get(field) for each in self.rolls if (each["who"], each["roll"]) == (who, roll)]

    def journal(self):
        return [entry.text for entry in self.referee.store.log()][::-1]
