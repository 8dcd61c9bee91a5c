"""From a terminal's bytes to keys and pastes, for the local screen and for a seat. An unknown sequence does nothing."""

import codecs
import re
from typing import NamedTuple


class Key(NamedTuple):
    name: str
    """A character, or a name like `enter` or `ctrl+z`."""


class Paste(NamedTuple):
    text: str
    length: int
    """That of the whole paste, of which `text` is only the start if it was too long."""


class Unknown(NamedTuple):
    """Some other key, or a report from the terminal."""

    sequence: str


Input = Key | Paste | Unknown

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# Some terminals send Alt as a second Esc in front of a key's own sequence.
_SEQUENCE = re.compile(
    r"""\x1b{1,2}(?:
        \[ (?: M[^\x1b]{3} | \[[A-E] | \d+\$(?!y) | [0-?]*[ -/]*(?!(?<=\[)[M\[])[@-~] )
        | O [\d;]*[ -/@-~]
        | [\]P_^X] [^\x00-\x1f]* (?:\x07|\x1b\\)
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b{1,2}(?:\[(?:M[^\x1b]{0,2}|\[|[0-?]*[ -/]*)|O[\d;]*|[\]P_^X][^\x00-\x1f]*\x1b?)?")
_LONGEST_SEQUENCE = 1_000
_PARTS = re.compile(r"(\x1b?)\x1b[\[O](\[?\d*)(?:;(\d+))?(.)")
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape"}
_NAMES = {
    **dict(zip("ABCDHFPQRS", ("up", "down", "right", "left", "home", "end", "f1", "f2", "f3", "f4"), strict=True)),
    **dict(zip(("1~", "3~", "4~", "5~", "6~"), ("home", "delete", "end", "pageup", "pagedown"), strict=True)),
    **{f"{code}~": f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
    **{f"[{letter}": f"f{n}" for n, letter in enumerate("ABCDE", 1)},
} | {"7~": "home", "8~": "end", "Z": "shift+tab", "M": "enter", "c": "ctrl+right", "d": "ctrl+left"}


def _named(sequence: str) -> Input:
    if parts := _PARTS.fullmatch(sequence):
        alt, code, modifiers, last = parts.groups()
        name = _NAMES.get(code + last) or (_NAMES.get(last) if code == "1" else None)
        if name and not (alt or modifiers not in (None, "1")):
            return Key(name)
        if name in ("left", "right"):
            return Key(name if modifiers == "2" else f"ctrl+{name}")
    return Unknown(sequence)


def _single(char: str) -> Input:
    if char in _CONTROLS:
        return Key(_CONTROLS[char])
    if "\x01" <= char <= "\x1a":
        return Key(f"ctrl+{chr(ord(char) + 96)}")
    return Key(char) if char.isprintable() else Unknown(char)


class KeyReader:
    def __init__(self, longest_paste: int) -> None:
        self._longest_paste = longest_paste
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._rest = ""
        self._paste: Paste | None = None

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for the rest of what has begun, before `give_up`. None if nothing has."""
        if self._paste is not None:
            return 5.0
        if not self._rest:
            return None
        return 1.0 if self._rest.lstrip("\x1b").startswith("[") else 0.1

    def feed(self, data: bytes) -> list[Input]:
        return self._read(self._rest + self._decode(data), more_may_come=True)

    def give_up(self) -> list[Input]:
        if self._paste is not None:
            return self._read(_PASTE_END, more_may_come=False)
        return self._read(self._rest, more_may_come=False)

    def _read(self, text: str, more_may_come: bool) -> list[Input]:
        found: list[Input] = []
        place, self._rest = 0, ""
        while place < len(text):
            if self._paste is not None:
                place = self._read_paste(self._paste, text, place, found)
            elif text[place] != "\x1b":
                found.append(_single(text[place]))
                place += 1
            elif match := _SEQUENCE.match(text, place, place + _LONGEST_SEQUENCE):
                place = match.end()
                if match[0].endswith(_PASTE_START):
                    self._paste = Paste("", 0)
                else:
                    found.append(_named(match[0]))
            elif more_may_come and len(text) - place < _LONGEST_SEQUENCE and _UNFINISHED.fullmatch(text, place):
                self._rest = text[place:]
                break
            else:
                place = _read_escape(text, place, found)
        return found

    def _read_paste(self, paste: Paste, text: str, place: int, found: list[Input]) -> int:
        ended = (end := text.find(_PASTE_END, place)) >= 0
        if not ended:
            begun = next((n for n in range(5, 0, -1) if text.endswith(_PASTE_END[:n], place)), 0)
            end = len(text) - begun
            self._rest = text[end:]
        room = self._longest_paste - len(paste.text)
        self._paste = Paste(paste.text + text[place : min(end, place + room)], paste.length + end - place)
        if not ended:
            return len(text)
        found.append(self._paste)
        self._paste = None
        return end + len(_PASTE_END)


def _read_escape(text: str, place: int, found: list[Input]) -> int:
    """An Esc that begins no whole sequence. Returns where to read on."""
    following = text[place + 1 : place + 2]
    if following in ("", "\x1b"):
        found.append(Key("escape"))
    elif following == "\x7f":
        found.append(Key("ctrl+w"))
        return place + 2
    elif following == "[" and (broken := _UNFINISHED.match(text, place)):
        found.append(Unknown(broken[0]))
        return broken.end()
    # Before a letter it may be Alt, or an Esc that a lagging link has joined to the next key. The letter is kept.
    return place + 1


def paste_refusal(paste: Paste) -> str:
    """Empty if all of it was kept."""
    if paste.length > len(paste.text):
        return f"A paste is at most {len(paste.text):,} characters, and that was {paste.length:,}"
    return ""
