"""What a session knows of the way in for players."""

from typing import Protocol

from referee import requests
from referee.reply import Reply
from referee.seat import Sender
from referee.wording.lines import Line
from referee.wording.reading import Reading


class Door(Protocol):
    """The way in for players, which the session's host provides."""

    def invite(self, request: requests.Invite, sender: Sender, line: str) -> Reply: ...

    def choose_address(self, network: bool) -> None:
        """Takes the GM's answer to `AskWhereToListen`."""

    def seats(self) -> Reading: ...

    def status(self) -> Line: ...

    def present(self) -> dict[int, bool]:
        """Returns, for each character that has a seat, whether its player is here."""
