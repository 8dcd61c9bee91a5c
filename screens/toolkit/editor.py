"""One line of typing, with the usual editing keys and Tab."""

import re
from collections.abc import Callable, Sequence

from engine import limits
from engine.text import clean
from referee.parsing.completion import Completion
from referee.wording.lines import Line, joined
from screens.toolkit.cells import width_of

_MOVES = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+d": "delete",
    "ctrl+h": "backspace",
}


class Editor:
    def __init__(self, text: str = "", selected: bool = False, most: int = limits.LINE + 1) -> None:
        self._most = most
        self.set(text, selected)

    def set(self, text: str, selected: bool = False) -> None:
        """Selected text is replaced by typing, and kept by any editing key."""
        self.text, self.cursor, self.selected = text, len(text), selected and bool(text)
        self._offers: Sequence[Completion] = ()
        self._offer, self._stem, self._tail = 0, "", ""

    def insert(self, text: str) -> None:
        before, after = ("", "") if self.selected else (self.text[: self.cursor], self.text[self.cursor :])
        before += clean(text)[: max(0, self._most - len(before) - len(after))]
        self._put(before, after)

    def _put(self, before: str, after: str) -> None:
        self.set(before + after)
        self.cursor = len(before)

    def press(self, key: str) -> bool:
        """`key` is a character or a key's name. False if it is not an editing key."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        word_before, word_after = re.sub(r"\S*\s*$", "", before, count=1), re.sub(r"^\s*\S*", "", after)
        match _MOVES.get(key, key):
            case "backspace":
                self._put(before[:-1], after)
            case "delete":
                self._put(*(("", "") if self.selected else (before, after[1:])))
            case "left":
                self._put(before[:-1], before[-1:] + after)
            case "right":
                self._put(before + after[:1], after[1:])
            case "home":
                self._put("", self.text)
            case "end":
                self._put(self.text, "")
            case "ctrl+left":
                self._put(word_before, self.text[len(word_before) :])
            case "ctrl+right":
                self._put(self.text[: len(self.text) - len(word_after)], word_after)
            case "ctrl+w":
                self._put(word_before, after)
            case "ctrl+u":
                self._put("", after)
            case "ctrl+k":
                self._put(before, "")
            case _ if len(key) == 1:
                self.insert(key)
            case _:
                return False
        return True

    def complete(self, find: Callable[[str], Sequence[Completion]], step: int = 1, gap: str = " ") -> None:
        """The first Tab takes the first candidate, and each further one the next."""
        if self._offers:
            offers, index, stem, tail = self._offers, (self._offer + step) % len(self._offers), self._stem, self._tail
        else:
            stem, tail = self.text[: self.cursor], self.text[self.cursor :]
            offers, index = find(stem), 0
        if offers:
            self._put(stem[: offers[index].start] + offers[index].text + gap, tail)
            if len(offers) > 1:
                self._offers, self._offer, self._stem, self._tail = offers, index, stem, tail

    def candidates(self, width: int) -> Line:
        """Empty unless Tab is going through several."""
        first = self._offer
        while first and sum(width_of(offer.text) + 2 for offer in self._offers[first - 1 : self._offer + 2]) < width:
            first -= 1
        shown = enumerate(self._offers[first : first + width // 3], first)
        return joined(([(offer.text, "selected" if index == self._offer else "")] for index, offer in shown), "  ")

    def drawn(self, width: int) -> Line:
        start = max(0, self.cursor - width)
        while start < self.cursor and width_of(self.text[start : self.cursor]) > width - 2:
            start += 1
        if self.selected:
            return [(self.text[start:], "selected"), (" ", "")]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 : self.cursor + width]
        return [(self.text[start : self.cursor], ""), (under or " ", "selected"), (after, "")]
