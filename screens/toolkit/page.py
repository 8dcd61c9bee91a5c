"""What every page of the program is: something that takes keys in order and draws itself."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from referee.wording.lines import Line, joined
from screens.toolkit.cells import cropped, spread, wrapped
from screens.toolkit.frames import Box, Content, Panel, framed

if TYPE_CHECKING:
    from screens.shell import Shell

LEAVE_KEYS = ("escape", "ctrl+c")
FOOT = 4


def hints(*pairs: tuple[str, str]) -> Line:
    return joined([(key, "key"), (f" {meaning}", "dim")] for key, meaning in pairs)


class Page(ABC):
    is_saved = True
    """False for a page whose contents are on disk only once the GM says so."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @abstractmethod
    def press(self, key: str) -> None:
        """`key` is a character, or a key's name such as `enter` or `ctrl+z`."""

    def paste(self, text: str) -> None:
        self.shell.say("There is nowhere to paste here", "warn")

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Panel]: ...

    def pause(self) -> float | None:
        """How long to wait before `work`; None if there is nothing to do until a key comes."""
        return None

    def work(self) -> bool:
        """A small piece of whatever must not delay a key. True if the page may look different for it."""
        return False

    def heading(self) -> Line:
        fight = self.shell.fight
        return [(fight.referee.world.name if fight else "holmgang", "title")]

    def may_quit(self) -> bool:
        return True

    def compose(
        self,
        size: tuple[int, int],
        heading: Line,
        contents: dict[Box, Content],
        message: list[Line],
        entry: Line,
        keys: Line,
    ) -> list[Panel]:
        """The frame that all pages share: a header, boxes, and below them a message, a line to type on and the keys."""
        width, height = size
        panels, floor = framed(contents)
        told = [row for line in message for row in wrapped([(" ", ""), *line], width, hang=0)]
        if len(told) > 2:
            told = [cropped([(" ", ""), *line], width) for line in message] if len(message) == 2 else told[:2]
        foot = [*(told if len(told) == 2 else [floor, *(told or [[]])]), entry, [(" ", ""), *keys]]
        if height <= FOOT:
            rows = (foot[1:] if height > 2 else foot[1:3])[-height:] if height else []
            return [Panel(0, 0, width, rows + [[]] * (height - len(rows)))]
        header = spread([(" ", ""), *heading], [(" ", ""), *self.shell.status(), (" ", "")], width)
        blank: list[Line] = [] if panels else [[]] * (height - FOOT - 1)
        return [Panel(0, 0, width, [header, *blank]), *panels, Panel(0, height - FOOT, width, foot)]


def whole_box(width: int, height: int) -> Box | None:
    """All the room between the header and the foot, if there is any."""
    return Box(0, 1, width - 1, height - FOOT) if width > 4 and height > FOOT + 2 else None
