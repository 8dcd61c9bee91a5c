"""The log: JSON lines that are only ever appended, and read from the end.

Undo does not erase. It appends a line that says from which earlier byte the story resumes, and readers jump there.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from campaigns.saves import disk
from engine.world import Person

_BLOCK = 16_384


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str = ""
    """A headline, and after line breaks the working behind it."""
    tone: str = ""
    public: str = ""
    """What the players' view shows in its place; nothing, if empty."""
    about: tuple[int, ...] = ()
    hidden: tuple[int, ...] = ()
    """Those of `about` who were hidden at the time."""
    secret: bool = False
    """For the GM alone: left out of recaps too."""
    resume: int | None = None


def without_secrets(newest_first: Iterable[Entry], people: Iterable[Person]) -> Iterator[Entry]:
    """Also without all that concerns someone who is hidden now, or was when they left the story."""
    hidden = {person.id: person.hidden for person in people}
    for entry in newest_first:
        concealed = [hidden.setdefault(who, who in entry.hidden) for who in entry.about]
        if not (entry.secret or entry.hidden or any(concealed)):
            yield entry


_DECODER = msgspec.json.Decoder(Entry)


class Journal:
    def __init__(self, path: Path, end: int) -> None:
        """If the file stops short of `end`, the gap stays a gap, so that older saves still point at the right lines."""
        self.path = path
        self._unwritten = b""
        try:
            size = path.stat().st_size
        except OSError:
            size = 0
        self._written, self.is_cut_short = max(size, end), size < end

    @property
    def size(self) -> int:
        return self._written + len(self._unwritten)

    def append(self, entries: Sequence[Entry], after: int) -> int:
        """Continue the story from byte `after`, and return where it now ends. `flush` puts it on disk."""
        if not entries:
            return after
        if after != self.size:
            # The line break closes any line that a crash has torn.
            self._unwritten += b"\n" + msgspec.json.encode(Entry(resume=min(after, self.size))) + b"\n"
        self._unwritten += b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries)
        return self.size

    def flush(self) -> None:
        if self._unwritten:
            disk.write_at(self.path, self._written, self._unwritten)
            self._written, self._unwritten = self.size, b""

    def newest_first(self, end: int) -> Iterator[Entry]:
        place: int | None = min(end, self.size)
        while place:
            lines, place = self._lines_before(place), None
            for start, line in lines:
                try:
                    entry = _DECODER.decode(line.rpartition(b"\0")[2])
                except (msgspec.DecodeError, ValueError, RecursionError):
                    continue  # Torn or damaged: the other lines still stand.
                if entry.resume is None:
                    yield entry
                elif 0 <= entry.resume <= start:
                    place = entry.resume
                    break

    def _lines_before(self, end: int) -> Iterator[tuple[int, bytes]]:
        rest = b""
        while end:
            start = max(0, end - max(_BLOCK, len(rest)))
            block = self._read(start, end) + rest
            rest, *lines = block.split(b"\n")
            place = start + len(block) + 1
            for line in reversed(lines):
                place -= len(line) + 1
                if line:
                    yield place, line
            end = start
        yield 0, rest

    def _read(self, start: int, end: int) -> bytes:
        wanted, data = max(0, min(end, self._written) - start), b""
        if wanted:
            try:
                with self.path.open("rb") as file:
                    file.seek(start)
                    data = file.read(wanted)
            except OSError:
                pass
        waiting = self._unwritten[max(0, start - self._written) : max(0, end - self._written)]
        return data.ljust(wanted, b"\n") + waiting
