"""What every page is, something that takes keys in order and draws itself, and what it may ask of the shell."""

from abc import ABC, abstractmethod

from engine.refusal import Refusal
from engine.text import clean, without_host_paths
from referee.host import Host, Opener
from referee.requests import PageName
from referee.seat import Seat
from referee.session import Session
from referee.wording.lines import Line, joined
from screens.toolkit.cells import line_width, spread, wrapped
from screens.toolkit.frames import Box, Content, Panel, framed

LEAVE_KEYS = ("escape", "ctrl+c")
FOOT = 4
_MOST_MESSAGE_ROWS = 4

Hint = tuple[str, str]
"""A key or something to type, and what it does."""


def hints(*pairs: Hint) -> Line:
    return joined([(key, "key"), (f" {meaning}", "dim")] for key, meaning in pairs)


class BaseShell(ABC):
    """One seat's stack of pages, of which the last is shown."""

    def __init__(self, host: Host, seat: Seat) -> None:
        self.host = host
        self.seat = seat
        self.pages: list[Page] = []
        self.message: Line = []
        self.done = False

    @property
    def session(self) -> Session:
        if self.host.session is None:
            raise Refusal("No campaign is open")
        return self.host.session

    def notify(self, text: str, tone: str = "") -> None:
        """Shows a message until the next key."""
        if self.seat.is_remote:
            text = without_host_paths(text, str(self.host.library.root))
        self.message = [(clean(text), tone)] if text else []

    def push(self, page: "Page") -> None:
        self.pages.append(page)

    def leave(self, page: "Page") -> None:
        if self.pages == [page]:
            self.quit()
        elif page in self.pages:
            self.pages.remove(page)
            page.close()

    @abstractmethod
    def open(self, opener: Opener) -> None: ...

    @abstractmethod
    def open_page(self, name: PageName) -> None: ...

    @abstractmethod
    def command(self, line: str, stay: bool = False) -> None:
        """Runs a command from another page. Unless it is refused, or `stay`, the fight screen shows its result."""

    @abstractmethod
    def quit(self) -> None: ...

    @abstractmethod
    def status(self, brief: bool = False) -> Line:
        """Returns the right end of the header. If `brief`, it does not say that all is saved."""


class Page(ABC):
    """A whole screen."""

    is_saved = True
    """False for a page whose contents are on disk only once the GM says so."""
    needs_campaign = True
    purpose = ""
    """What the page is for, as its help says."""

    def __init__(self, shell: BaseShell) -> None:
        self.shell = shell

    @abstractmethod
    def press(self, key: str) -> None:
        """Takes a character, or a key's name such as `enter` or `ctrl+z`."""

    def is_typing(self) -> bool:
        """Whether a `?` is text just now, and does not ask for help."""
        return False

    def help_keys(self) -> list[Hint]:
        """Returns the keys for the page of help. With none, the page sees to `?` and F1 itself."""
        return []

    def paste(self, text: str) -> None:
        self.shell.notify("There is nowhere to paste here", "warn")

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Panel]: ...

    def pause(self) -> float | None:
        """Returns how long to wait before `work`, or None if there is nothing to do until a key comes."""
        return None

    def work(self) -> bool:
        """Does a small piece of whatever must not delay a key. True if the page may look different for it."""
        return False

    def close(self) -> None:  # noqa: B027
        """Stops whatever it has running."""

    def heading(self) -> Line:
        session = self.shell.host.session
        return [(session.campaign_name if session else "holmgang", "title")]

    def may_quit(self) -> bool:
        return True

    def compose(
        self,
        size: tuple[int, int],
        heading: Line,
        contents: dict[Box, Content],
        told: list[Line],
        entry: Line,
        keys: Line,
    ) -> list[Panel]:
        """Lays out a page: a header, boxes, and below them the rows `told`, a line to type on and the hints."""
        width, height = size
        panels, floor = framed(contents)
        foot = [floor, *told, entry, [(" ", ""), *keys]]
        if height <= len(foot):
            most_needed = foot[1:] if height > 2 else [told[0], entry]
            rows = most_needed[-height:] if height else []
            return [Panel(0, 0, width, rows + [[]] * (height - len(rows)))]
        status = self.shell.status()
        if line_width(heading) + line_width(status) + 3 > width:
            status = self.shell.status(brief=True)
        header = spread([(" ", ""), *heading], [(" ", ""), *status, (" ", "")], width)
        blank: list[Line] = [] if panels else [[]] * (height - len(foot) - 1)
        return [Panel(0, 0, width, [header, *blank]), *panels, Panel(0, height - len(foot), width, foot)]


def message_rows(width: int, *messages: Line) -> list[Line]:
    """Wraps the messages into at least one row, and no more than the foot can spare."""
    rows = [row for line in messages if line for row in wrapped([(" ", ""), *line], width, hang=0)]
    return rows[:_MOST_MESSAGE_ROWS] or [[]]


def whole_box(width: int, height: int, told: int = 1) -> Box | None:
    """Returns all the room between the header and a foot with that many rows of message, if there is any."""
    bottom = height - FOOT - told + 1
    return Box(0, 1, width - 1, bottom) if width > 4 and bottom > 2 else None
