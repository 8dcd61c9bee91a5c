"""What the GM is asked before a campaign, or its door, can be opened."""

from collections.abc import Callable
from typing import Literal

from referee.host import NotOpened
from referee.wording.reading import paragraphs
from screens.toolkit.choice import ChoicePage, Keys
from screens.toolkit.page import BaseShell


def in_use(
    shell: BaseShell, obstacle: NotOpened, watch: Callable[[], None], take_over: Callable[[], None]
) -> ChoicePage:
    """Returns the question about a campaign that another program has open."""

    def confirm() -> None:
        question = paragraphs(
            "Take over?",
            "The other holmgang stops, and its players lose their link to it.",
            "Everything that it has saved is here.",
        )
        shell.push(ChoicePage(shell, question, {"y": ("yes, stop the other one", take_over)}))

    question = paragraphs(
        "In use",
        f"{obstacle.reason}.\n",
        "You can watch it as the players see it, which disturbs nobody.",
        "If that is a login of yours that you have lost, take over.",
    )
    return ChoicePage(shell, question, {"enter": ("watch", watch), "w": ("", watch), "t": ("take over", confirm)})


def moved_file(
    shell: BaseShell, obstacle: NotOpened, choose: Callable[[Literal["carry on", "new"]], None]
) -> ChoicePage:
    """Returns the question about a campaign file that may belong to a saved campaign."""
    question = paragraphs(
        "Has this file moved?",
        f"{obstacle.reason}.\n",
        "Carry on, and this file belongs to that campaign from now on, with all that has been played.",
        "Or start a new campaign from it, and the other stays as it is.",
    )
    keys: Keys = {
        "enter": ("carry on", lambda: choose("carry on")),
        "n": ("start a new campaign", lambda: choose("new")),
    }
    return ChoicePage(shell, question, keys)


def where_to_listen(shell: BaseShell, line: str) -> ChoicePage:
    """Returns the question about the door's address. The invitation `line` is sent again once the GM has chosen."""

    def choose(network: bool) -> None:
        shell.session.own_door().choose_address(network)
        shell.command(line)

    question = paragraphs(
        "Where may players connect from?",
        "n  The network: anyone who can reach this machine and has a line that you have sent.\n",
        "m  This machine only: players who log in here, or who come through a tunnel (ssh -R).\n",
        "To choose the address and the port yourself, start holmgang with --listen HOST:PORT.",
    )
    keys: Keys = {
        "n": ("the network", lambda: choose(network=True)),
        "m": ("this machine only", lambda: choose(network=False)),
    }
    return ChoicePage(shell, question, keys)
