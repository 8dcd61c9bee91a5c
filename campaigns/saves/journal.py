"""The log: a JSON line for each step, only ever appended, and read from the end.

Undo does not erase. It appends a line that says from which earlier byte the story resumes, and readers jump there.
"""

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace

from campaigns.saves import disk
from campaigns.saves.save import Stored
from engine.events import Audience, Event, OldLine

_BLOCK_BYTES = 16_384
_MARKED_BYTES = 200

E = TypeVar("E", bound=Event)


class Seen(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """Someone as they were at a step, who may be renamed or gone when it is read."""

    name: str
    side: str = ""
    kind: str = ""
    hidden: bool = False
    public_name: str = ""
    """What players called them, where that differs."""


class Step(msgspec.Struct, Generic[E], frozen=True, omit_defaults=True):
    """An action, who sent it, and what came of it."""

    action: Stored = {}
    by: str = ""
    events: tuple[E, ...] = ()
    people: dict[int, Seen] = {}
    continues: bool = False
    """It is more of the step before, which a question had stopped."""
    at: int = 0
    """The real time, in seconds since 1970."""
    format: int = 2
    """The save format that it was written in."""

    @property
    def has_causes(self) -> bool:
        """Whether its events name their causes and their secret names, as they do from format 3."""
        return self.format >= 3


class _Entry(Step[E], frozen=True):
    """Whatever a line of the file may be: a step, a jump, or a line of words from format 1."""

    resume: int | None = None
    text: str = ""
    tone: str = ""
    public: str = ""
    about: tuple[int, ...] = ()
    hidden: tuple[int, ...] = ()
    secret: bool = False


def _step_of(line: _Entry[Event]) -> Step[Event]:
    if not line.text:
        return Step(line.action, line.by, line.events, line.people, line.continues, line.at, line.format)
    audience: Audience = "gm" if line.secret or line.hidden else "table"
    old = OldLine(line.text, line.tone, line.public, line.about, audience=audience)
    return Step(events=(old,), people={who: Seen("", hidden=who in line.hidden) for who in line.about})


class Journal:
    """The log's file, with the lines that are still waiting for the disk."""

    def __init__(self, path: Path, end: int, events: Sequence[type[Event]]) -> None:
        """If the file stops short of `end`, the gap stays a gap, so that older saves still point at the right lines."""
        self.path = path
        self._events = events
        self._unwritten = b""
        self._written = max(disk.size_of(path), end)

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[_Entry[Event]]:
        return msgspec.json.Decoder(_Entry[reduce(or_, self._events)])  # type: ignore[misc]

    @property
    def size(self) -> int:
        return self._written + len(self._unwritten)

    def pass_over_others(self) -> None:
        """Moves past lines that someone else has added, so that they are never written over."""
        if not self._unwritten:
            self._written = max(self._written, disk.size_of(self.path))

    def mark(self, end: int) -> int:
        """Returns a checksum of the last bytes before `end`."""
        return zlib.crc32(self._read(max(0, end - _MARKED_BYTES), end))

    def append(self, steps: Sequence[Step[Event]], after: int) -> int:
        """Continues the story from byte `after`, and returns where it now ends. `flush` puts it on disk."""
        if not steps:
            return after
        if after != self.size:
            # The line break closes any line that a crash has torn.
            self._unwritten += b'\n{"resume":%d}\n' % min(after, self.size)
        self._unwritten += b"".join(msgspec.json.encode(step) + b"\n" for step in steps)
        return self.size

    def flush(self) -> None:
        if self._unwritten:
            disk.write_at(self.path, self._written, self._unwritten)
            self._written = self.size
            self._unwritten = b""

    def newest_first(self, end: int) -> Iterator[Step[Event]]:
        """Yields each step whole, however many questions it stopped for."""
        later: Step[Event] | None = None
        for line in self._story_before(end):
            step = _step_of(line)
            if later:
                step = replace(step, events=step.events + later.events, people=step.people | later.people, at=later.at)
            later = step if step.continues else None
            if not later:
                yield step
        if later:
            yield later

    def events_of_no_action(self, start: int, end: int) -> list[Event]:
        """Returns the events between those bytes that were written beside the actions, the oldest first."""
        entries = [entry for entry in self._story_before(end, since=start) if not entry.action]
        return [event for entry in reversed(entries) for event in entry.events]

    def _story_before(self, end: int, since: int = 0) -> Iterator[_Entry[Event]]:
        """Yields the entries backward from `end` to `since`, following the jumps that undo has written."""
        offset = min(end, self.size)
        while offset:
            lines = self._lines_before(offset)
            offset = 0
            for start, data in lines:
                if start < since:
                    return
                try:
                    line = self._decoder.decode(data.rpartition(b"\0")[2])
                except (msgspec.DecodeError, ValueError, RecursionError):
                    continue  # Torn or damaged: the other lines still stand.
                if line.resume is None:
                    yield line
                elif 0 <= line.resume <= start:
                    offset = line.resume
                    break

    def _lines_before(self, end: int) -> Iterator[tuple[int, bytes]]:
        """Yields each line with the offset of its start, backward from `end`."""
        rest = b""
        while end:
            start = max(0, end - max(_BLOCK_BYTES, len(rest)))
            block = self._read(start, end) + rest
            rest, *lines = block.split(b"\n")
            offset = start + len(block) + 1
            for line in reversed(lines):
                offset -= len(line) + 1
                if line:
                    yield offset, line
            end = start
        yield 0, rest

    def _read(self, start: int, end: int) -> bytes:
        """Returns those bytes of the log. Any that the file lacks are zeros."""
        wanted = max(0, min(end, self._written) - start)
        data = b""
        if wanted:
            try:
                with self.path.open("rb") as file:
                    file.seek(start)
                    data = file.read(wanted)
            except OSError:
                pass
        waiting = self._unwritten[max(0, start - self._written) : max(0, end - self._written)]
        return data.ljust(wanted, b"\0") + waiting
