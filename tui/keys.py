"""From a terminal's bytes to keys and pastes, for the local screen and for a seat. An unknown sequence does nothing."""

import codecs
import re
import unicodedata

from msgspec import Struct

from engine.speech import say


class Key(Struct, frozen=True):
    name: str
    """A character, or a name like `enter` or `ctrl+z`."""


class Paste(Struct, frozen=True):
    text: str
    length: int
    """That of the whole paste, of which `text` is only the start if it was too long."""


class UnknownKey(Struct, frozen=True):
    """Some other key, or a report from the terminal."""

    sequence: str


Input = Key | Paste | UnknownKey

_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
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
_ALT_KEYS = {"b": "ctrl+left", "f": "ctrl+right", "\x7f": "ctrl+w"}
"""What a shell does with them. macOS sends the first two for Option and an arrow."""
_FUNCTION_KEY_CODES = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_NAMES = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "1~": "home",
    "3~": "delete",
    "4~": "end",
    "5~": "pageup",
    "6~": "pagedown",
    "7~": "home",
    "8~": "end",
    "Z": "shift+tab",
    "M": "enter",
    "c": "ctrl+right",
    "d": "ctrl+left",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    "[A": "f1",
    "[B": "f2",
    "[C": "f3",
    "[D": "f4",
    "[E": "f5",
    **{f"{code}~": f"f{number}" for number, code in enumerate(_FUNCTION_KEY_CODES, 1)},
}
"""By the end of the key's sequence."""
_NO_MODIFIER = (None, "1")
_SHIFT = "2"

# How many seconds to wait for the rest of something.
_PASTE_PATIENCE = 5.0
_SEQUENCE_PATIENCE = 1.0
_CHARACTER_PATIENCE = 0.3
_ESCAPE_PATIENCE = 0.1


def _as_latin(error: UnicodeError) -> tuple[str, int]:
    """Reads bytes that are not UTF-8 as Latin-1, since an older terminal sends `ø` as one byte."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("as_latin", _as_latin)


def _key_of_sequence(sequence: str) -> Input:
    parts = _PARTS.fullmatch(sequence)
    if parts is None:
        return UnknownKey(sequence)
    alt, code, modifiers, last = parts.groups()
    name = _NAMES.get(code + last)
    if name is None and code == "1":
        name = _NAMES.get(last)
    if name and not alt and modifiers in _NO_MODIFIER:
        return Key(name)
    if name in ("left", "right"):
        return Key(name if modifiers == _SHIFT else f"ctrl+{name}")
    return UnknownKey(sequence)


def _key_of_character(char: str) -> Input:
    if char in _CONTROLS:
        return Key(_CONTROLS[char])
    if "\x01" <= char <= "\x1a":
        return Key(f"ctrl+{chr(ord(char) + 96)}")
    if char.isprintable():
        return Key(char)
    if unicodedata.category(char) == "Zs":  # Such as the no-break space of Option and the space bar.
        return Key(" ")
    return UnknownKey(char)


class KeyReader:
    """Cuts a terminal's bytes into keys and pastes, however they are split into packets."""

    def __init__(self, longest_paste: int) -> None:
        self._longest_paste = longest_paste
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="as_latin")
        self._rest = ""
        self._paste: Paste | None = None
        self._follows_return = False

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for the rest of what has begun, before `give_up`. None if nothing has."""
        if self._paste is not None:
            return _PASTE_PATIENCE
        if self._rest.lstrip("\x1b").startswith("["):
            return _SEQUENCE_PATIENCE
        if self._rest:
            return _ESCAPE_PATIENCE
        undecoded, _ = self._decoder.getstate()
        return _CHARACTER_PATIENCE if undecoded else None

    def feed(self, data: bytes) -> list[Input]:
        return self._read(self._rest + self._decoder.decode(data), more_may_come=True)

    def give_up(self) -> list[Input]:
        """Stops waiting, and returns what has begun as it stands."""
        last_characters = self._decoder.decode(b"", final=True)
        if self._paste is not None:
            return self._read(last_characters + _PASTE_END, more_may_come=False)
        return self._read(self._rest + last_characters, more_may_come=False)

    def _read(self, text: str, more_may_come: bool) -> list[Input]:
        found: list[Input] = []
        position = 0
        self._rest = ""
        while position < len(text):
            char = text[position]
            is_second_half_of_enter = self._follows_return and char == "\n"
            self._follows_return = char == "\r" and self._paste is None
            if self._paste is not None:
                position = self._read_paste(self._paste, text, position, found)
            elif is_second_half_of_enter:
                position += 1
            elif char != "\x1b":
                found.append(_key_of_character(char))
                position += 1
            elif match := _SEQUENCE.match(text, position, position + _LONGEST_SEQUENCE):
                position = match.end()
                if match[0].endswith(_PASTE_START):
                    self._paste = Paste("", 0)
                else:
                    found.append(_key_of_sequence(match[0]))
            elif more_may_come and _is_unfinished(text, position):
                self._rest = text[position:]
                break
            else:
                position = _read_escape(text, position, found)
        return found

    def _read_paste(self, paste: Paste, text: str, position: int, found: list[Input]) -> int:
        """Takes in as much of a paste as has come. Returns where to read on."""
        end = text.find(_PASTE_END, position)
        ended = end >= 0
        if not ended:
            last_escape = text.rfind("\x1b", position)
            may_be_ending = last_escape >= 0 and _PASTE_END.startswith(text[last_escape:])
            end = last_escape if may_be_ending else len(text)
            self._rest = text[end:]
        room = self._longest_paste - len(paste.text)
        self._paste = Paste(paste.text + text[position : min(end, position + room)], paste.length + end - position)
        if not ended:
            return len(text)
        found.append(self._paste)
        self._paste = None
        return end + len(_PASTE_END)


def _is_unfinished(text: str, position: int) -> bool:
    """Whether the rest of the text is the start of a sequence."""
    return len(text) - position < _LONGEST_SEQUENCE and _UNFINISHED.fullmatch(text, position) is not None


def _read_escape(text: str, position: int, found: list[Input]) -> int:
    """Takes in an Esc that begins no whole sequence. Returns where to read on."""
    following = text[position + 1 : position + 2]
    if following in ("", "\x1b"):
        found.append(Key("escape"))
    elif following in _ALT_KEYS:
        found.append(Key(_ALT_KEYS[following]))
        return position + 2
    elif following == "[" and (broken := _UNFINISHED.match(text, position)):
        found.append(UnknownKey(broken[0]))
        return broken.end()
    # Before another letter it may be Alt, or an Esc that a lagging link has joined to the next key. The letter is kept.
    return position + 1


def paste_refusal(paste: Paste) -> str:
    """Returns why the paste is refused, or nothing if all of it was kept."""
    if paste.length > len(paste.text):
        return say(
            "A paste is at most {most:,} characters, and that was {length:,}",
            most=len(paste.text),
            length=paste.length,
        )
    return ""
