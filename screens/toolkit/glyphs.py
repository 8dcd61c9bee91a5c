"""The screen in ASCII, cell for cell."""

import unicodedata
from functools import lru_cache

from engine.text import without_accents

_STAND_INS = {
    "-": "─−–—",
    "|": "│",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼†",
    ">": "→▸›",
    "<": "←",
    "^": "↑",
    "v": "↓",
    ".": "·□",
    "~": "…",
    "#": "■█▉▊▋▌",
    "=": "▒═",
    "\\": "╲↘",
    ",": "↙",
    "`": "↖",
    "*": "●•",
    " ": "\xa0",
    ":": "▏▎▍░",
    "x": "×✓",
    "/": "÷╱↗",
    "'": "’‘",
    '"': "“”",
    "o": "ø○",
    "O": "Ø",
    "a": "æ",
    "A": "Æ",
    "s": "ß",
}
_ASCII = {glyph: plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


@lru_cache(maxsize=1024)
def _stand_in(char: str) -> str:
    """Returns ASCII that takes as many cells as the character."""
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    if unicodedata.east_asian_width(char) in "WF":
        return "??"
    bare = _ASCII.get(char) or without_accents(char)
    return bare if len(bare) == 1 and bare.isascii() else "?"


def in_ascii(text: str) -> str:
    if text.isascii():
        return text
    return "".join([char if char.isascii() else _stand_in(char) for char in text])
