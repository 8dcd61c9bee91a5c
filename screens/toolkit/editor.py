"""One line of typing, with the usual editing keys and Tab."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.text import clean
from referee.reply import Completion
from referee.wording.lines import Line, joined
from screens.toolkit.cells import width_of

_SYNONYMS = {
    "ctrl+a": "home",
    "ctrl+e": "end",
    "ctrl+b": "left",
    "ctrl+f": "right",
    "ctrl+d": "delete",
    "ctrl+h": "backspace",
}


def _without_last_word(text: str) -> str:
    return re.sub(r"\S*\s*$", "", text, count=1)


class _Offers(Struct, frozen=True):
    """The candidates that Tab goes through, and the text on either side of the cursor before it began."""

    candidates: Sequence[Completion]
    current: int
    stem: str
    tail: str


class Editor:
    """A line of text with a cursor."""

    def __init__(self, text: str = "", selected: bool = False, most: int = limits.LINE + 1) -> None:
        self._most = most
        self.set(text, selected)

    def set(self, text: str, selected: bool = False) -> None:
        """Replaces the text. Selected text is replaced by typing, and kept by any editing key."""
        self.text = text
        self.cursor = len(text)
        self.selected = selected and bool(text)
        self._offers: _Offers | None = None

    def _halves(self) -> tuple[str, str]:
        """Returns the text before the cursor, and the text after it."""
        return self.text[: self.cursor], self.text[self.cursor :]

    def insert(self, text: str) -> None:
        before, after = ("", "") if self.selected else self._halves()
        before += clean(text)[: max(0, self._most - len(before) - len(after))]
        self._put(before, after)

    def _put(self, before: str, after: str) -> None:
        """Replaces the text with those two halves, and puts the cursor between them."""
        self.set(before + after)
        self.cursor = len(before)

    def press(self, key: str) -> bool:
        """Takes a character or a key's name. False if it is not an editing key."""
        before, after = self._halves()
        match _SYNONYMS.get(key, key):
            case "backspace":
                self._put(before[:-1], after)
            case "delete" if self.selected:
                self.set("")
            case "delete":
                self._put(before, after[1:])
            case "left":
                self._put(before[:-1], before[-1:] + after)
            case "right":
                self._put(before + after[:1], after[1:])
            case "home":
                self._put("", self.text)
            case "end":
                self._put(self.text, "")
            case "ctrl+left":
                kept = _without_last_word(before)
                self._put(kept, self.text[len(kept) :])
            case "ctrl+right":
                rest = re.sub(r"^\s*\S*", "", after)
                self._put(self.text.removesuffix(rest), rest)
            case "ctrl+w":
                self._put(_without_last_word(before), after)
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
        """Completes the word: at first with the first candidate, and each further time with the next."""
        if offers := self._offers:
            offers = replace(offers, current=(offers.current + step) % len(offers.candidates))
        else:
            stem, tail = self._halves()
            offers = _Offers(find(stem), 0, stem, tail)
        if not offers.candidates:
            return
        chosen = offers.candidates[offers.current]
        self._put(offers.stem[: chosen.start] + chosen.text + gap, offers.tail)
        if len(offers.candidates) > 1:
            self._offers = offers

    def candidates(self, width: int) -> Line:
        """Returns the candidates around the current one, or nothing unless Tab is going through several."""
        if self._offers is None:
            return []
        texts = [candidate.text for candidate in self._offers.candidates]
        first = current = self._offers.current
        while first and sum(width_of(text) + 2 for text in texts[first - 1 : current + 2]) < width:
            first -= 1
        shown = enumerate(texts[first : first + width // 3], first)
        return joined(([(text, "selected" if index == current else "")] for index, text in shown), "  ")

    def with_prompt(self, width: int) -> Line:
        prompt = " > "
        return [(prompt, "accent"), *self.drawn(width - len(prompt))]

    def drawn(self, width: int) -> Line:
        """Returns the part of the text that is around the cursor."""
        start = max(0, self.cursor - width)
        while start < self.cursor and width_of(self.text[start : self.cursor]) > width - 2:
            start += 1
        if self.selected:
            return [(self.text[start:], "selected"), (" ", "")]
        under = self.text[self.cursor : self.cursor + 1]
        after = self.text[self.cursor + 1 : self.cursor + width]
        return [(self.text[start : self.cursor], ""), (under or " ", "selected"), (after, "")]
