"""A campaign played in-process, with the replies of `run --json`."""

import copy
import re
import tomllib
from pathlib import Path

import tomli_w

from games.registry import GAMES
from referee.conversation import Conversation
from referee.host import Host
from referee.seat import GM, Sender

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
        self.file, self.data = folder / "campaign.toml", folder / "data"
        self.file.write_text(tomli_w.dumps(document_for(campaign, sheets, options)), "utf-8")
        self.dice, self.seed, self.host = dice, seed, None
        self.rolls, self.log, self.story = [], [], []
        self.restart()

    def restart(self):
        self.close()
        self.host = Host(self.data, GAMES, self.dice, self.seed)
        assert self.host.open(self.host.named(str(self.file))) is None
        self.library, self.referee = self.host.library, self.host.session
        self.conversation = Conversation(self.referee, GM, self.seed)
        return self.send("state")

    def close(self):
        if self.host:
            self.host.close()

    def send(self, line):
        exchange = self.conversation.say(line, as_json=True)
        self.reply = self.conversation.as_json(exchange)
        self.page = exchange.reply.reading
        return self.reply

    def preview(self, line):
        return self.referee.preview(Sender(GM), line).text

    def accept(self, line):
        assert self.send(line)["ok"], f"{line!r} was refused: {self.reply['error']}"
        self.rolls += self.reply["rolls"]
        self.log += self.reply["log"]
        self.story += self.reply["story"]
        return self.reply

    def begin(self, line):
        """A command whose question may stay open."""
        self.rolls, self.log, self.story = [], [], []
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

    @property
    def view(self):
        return self.referee.view(GM)

    @property
    def parser(self):
        return self.referee.parser(GM)

    def __getitem__(self, name):
        return self.state["people"][name]

    def rolled(self, who, roll, field):
        """That field of each such roll since the last command."""
        return [each.get(field) for each in self.rolls if (each["who"], each["roll"]) == (who, roll)]

    def journal(self):
        return [phrase.text for step in reversed(list(self.referee.log(GM))) for phrase in step.phrases]
