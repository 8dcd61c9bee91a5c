"""Someone at the keyboard: keys in, the screen's text out."""

import os
import re
import time
from pathlib import Path

from games.registry import GAMES
from referee.host import Host
from referee.wording.lines import plain
from screens.toolkit.cells import fitted
from tui.arguments import parse_arguments
from tui.terminal.full_screen import open_shell

SNAPSHOTS = Path(__file__).parent / "snapshots"


class Seat:
    def __init__(self, data, *argv, size=(80, 24)):
        args = parse_arguments(["--seed", "7", *map(str, argv)])
        self.host = Host(data, GAMES, args.dice, args.seed)
        self.shell, self.size = open_shell(self.host, args), size

    def close(self):
        self.shell.close()
        self.host.close()

    def type(self, keys):
        """`<enter>` and the like are keys, and so is a line break."""
        for name, char in re.findall(r"<([a-z][a-z0-9+]+)>|(.|\n)", keys):
            self.shell.press(name or ("enter" if char == "\n" else char))
            self.draw()
        return self.text

    def draw(self):
        width, height = self.size
        rows = [[] for _ in range(height)]
        for panel in sorted(self.shell.draw(width, height)):
            for y, row in enumerate(panel.rows, panel.y):
                rows[y] += fitted(row, panel.width)
        return rows

    @property
    def text(self):
        self.draw()
        for _ in range(3 if self.shell.pause() is not None else 0):
            self.shell.work()
            self.draw()
        while (
            self.shell.fight
            and self.shell.page is self.shell.fight
            and self.shell.fight.panes.fighters.actions.lacking_odds
        ):
            self.shell.work()
        return "\n".join(plain(row).rstrip() for row in self.draw())

    @property
    def line(self):
        return self.text.split("\n")[-2].removeprefix(" >").strip()

    @property
    def world(self):
        return self.shell.session.world

    @property
    def session(self):
        return self.shell.session

    @property
    def selected(self):
        return self.shell.fight.selection.row

    @property
    def highlighted(self):
        """The names that stand selected in the panes."""
        return [text for row in self.draw()[:-2] for text, tone in row if tone == "selected"]

    def work_until(self, done):
        deadline = time.monotonic() + 120
        while not done():
            assert time.monotonic() < deadline, self.text
            time.sleep(0.02)
            self.shell.work()

    def person(self, name):
        return next(person for person in self.world.people.values() if person.name == name)

    def matches(self, name):
        """Compares with snapshots/NAME.txt at both sizes; UPDATE_SCREENS=1 rewrites that."""
        size, texts = self.size, []
        for self.size in ((80, 24), (120, 40)):
            texts.append(
                re.sub(r"20\d\d-\d\d-\d\d \d\d:\d\d$|20[2-9]\d-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", self.text)
            )
        self.size, text, path = (
            size,
            "\n\n".join(texts) + "\n",
            SNAPSHOTS / f"{re.sub('^(fusion|gurps4?)-', lambda m: m[1] + '/', name)}.txt",
        )
        if os.environ.get("UPDATE_SCREENS"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8")
        assert text == path.read_text("utf-8")
        return True
