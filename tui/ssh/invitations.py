"""Who is invited to a campaign, and by which code. It is kept apart from the campaign, for the owner's eyes only."""

import tomllib
from collections.abc import Collection
from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace

from campaigns.saves import disk
from engine.refusal import Refusal
from engine.world import BaseWorld

# Without the characters that look alike. Thirteen of these are 64 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 13


class Invitation(msgspec.Struct, frozen=True):
    """One seat's code, and whom it plays."""

    code: str
    characters: dict[int, str] = {}
    """Their names by their ids; none for the audience. After an undo, an id alone may come to mean someone else."""

    def playable(self, world: BaseWorld) -> tuple[int, ...]:
        """Returns those of its characters who are in the world under the same name."""
        return tuple(
            who for who, name in self.characters.items() if who in world.people and world.people[who].name == name
        )


class _Contents(msgspec.Struct, frozen=True):
    port: int = 0
    seats: tuple[Invitation, ...] = ()


def new_code() -> str:
    import secrets  # Slow to import, and most evenings have no seats.

    return "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))


def write_private(path: Path, data: bytes) -> None:
    """Writes a file that only its owner can read."""
    try:
        disk.make_folder(path.parent.parent)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        disk.replace_file(path, data, mode=0o600)
    except OSError as error:
        raise Refusal(f"{path.parent.name}/{path.name} could not be written: {disk.reason(error)}") from None


class Invitations:
    """The invitations in one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        contents = _Contents()
        self.fault = ""
        """Why the earlier codes could not be read."""
        try:
            contents = msgspec.convert(tomllib.loads(path.read_text("utf-8")), _Contents, str_keys=True)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
            self.fault = (
                f"The earlier codes in {path.parent.name}/{path.name} cannot be read; invite the players again."
            )
        self.seats = tuple(seat for seat in contents.seats if len(seat.code) >= CODE_LENGTH)
        self.port = contents.port if 0 <= contents.port < 65_536 else 0
        """The last that was used, which is in the lines that have been sent."""

    def save(self, seats: tuple[Invitation, ...], port: int) -> None:
        if (seats, port) != (self.seats, self.port):
            document = msgspec.to_builtins(_Contents(port, seats), str_keys=True)
            write_private(self._path, tomli_w.dumps(document).encode())
            self.seats = seats
            self.port = port
            self.fault = ""

    def with_code(self, code: str) -> Invitation | None:
        """Returns the invitation with that code, in the same time whichever characters of it are right."""
        from hmac import compare_digest

        typed = code.strip().lower().encode(errors="replace")
        matches = [seat for seat in self.seats if compare_digest(seat.code.encode(), typed)]
        return matches[0] if matches else None

    def follow_renames(self, world: BaseWorld, known: Collection[int]) -> None:
        """Takes in new names of the `known` characters, who were playable just before and so are the same people."""
        names = {who: world.people[who].name for who in known if who in world.people}
        seats = tuple(
            replace(seat, characters={who: names.get(who, name) for who, name in seat.characters.items()})
            for seat in self.seats
        )
        try:
            self.save(seats, self.port)
        except Refusal:
            self.seats = seats
