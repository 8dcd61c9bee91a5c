"""Fitting the phrasings to a line, which gives every plain command that accounts for all its words."""

from collections import defaultdict
from typing import NamedTuple

from engine.text import in_quotes
from referee.phrasing import weapons
from referee.phrasing.phrasings import Element, Phrasebook, Phrasing
from referee.phrasing.slots import Filling, Slots
from referee.phrasing.wording import Wording

_MOST_WAYS = 40
"""How many ways to read a part of a line are followed. A line that has more is unclear anyway."""
_FREE_TEXT = ("rest", "new_name")
"""The slots in which a filler is a word like any other."""


class _Way(NamedTuple):
    """One way to fit the start of a pattern: how far it gets, and what is in each slot."""

    at: int
    filled: tuple[tuple[str, str], ...] = ()


class Matcher:
    """Fits phrasings to one line."""

    def __init__(self, wording: Wording, book: Phrasebook, slots: Slots) -> None:
        self.furthest = 0
        """The position of the first word that no phrasing got past."""
        self.lacks_a_weapon = False
        """Whether an attack was understood for which the actor has nothing."""
        self._wording = wording
        self._book = book
        self._slots = slots
        self._fillings: dict[tuple[str, int], list[Filling]] = {}

    def plain_commands(self) -> list[str]:
        wording = self._wording
        whole = [plain for end, plain in self._fill("line", 0) if len(wording.words) in wording.past_fillers(end)]
        return list(dict.fromkeys(whole))

    def _fill(self, slot: str, at: int) -> list[Filling]:
        if (slot, at) not in self._fillings:
            self._fillings[slot, at] = list(dict.fromkeys(self._read(slot, at)))[:_MOST_WAYS]
        return self._fillings[slot, at]

    def _read(self, slot: str, at: int) -> list[Filling]:
        if slot in self._book:
            present = self._wording.meanings
            possible = [each for each in self._book[slot] if not any(map(present.isdisjoint, each.needs))]
            return [filling for phrasing in possible for filling in self._fit(phrasing, at)]
        starts = [at] if slot in _FREE_TEXT else self._wording.past_fillers(at)
        if reader := self._slots.readers.get(slot):
            return [filling for start in starts for filling in reader(start)]
        return [filling for start in starts for filling in self._wording.in_category(slot, start)]

    def _fit(self, phrasing: Phrasing, at: int) -> list[Filling]:
        ways = [_Way(at)]
        for element in phrasing.elements:
            ways = self._past(element, ways)
            if not ways:
                return []
        return [(way.at, plain) for way in ways for plain in self._plain_forms(phrasing, way)]

    def _past(self, element: Element, ways: list[_Way]) -> list[_Way]:
        """Returns the ways to go on past an element."""
        further = [*ways] if element.is_optional else []
        while ways and len(further) < _MOST_WAYS:
            ways = [longer for way in ways for longer in self._past_one(element, way)]
            further += ways
            if not element.repeats:
                break
        return further

    def _past_one(self, element: Element, way: _Way) -> list[_Way]:
        wording = self._wording
        if element.slot:
            fillings = self._fill(element.slot.rstrip("23"), way.at)
            ways = [_Way(end, (*way.filled, (element.slot, plain))) for end, plain in fillings]
        else:
            found = (each for start in wording.past_fillers(way.at) for each in wording.senses_at(start))
            ends = {end for end, sense in found if sense.meaning in element.meanings}
            ways = [_Way(end, way.filled) for end in sorted(ends)]
        for each in ways:
            self.furthest = max(self.furthest, each.at)
        return ways

    def _plain_forms(self, phrasing: Phrasing, way: _Way) -> list[str]:
        """Fills in a plain form: once, or for an attack once for each that could be meant."""
        filled: defaultdict[str, str] = defaultdict(str)
        for slot, plain in way.filled:
            filled[slot] = f"{filled[slot]} {plain}".strip()
        weapon = filled["weapon"] or filled["blow"]
        attacks = self._attacks(filled["manner"], weapon) if "{attack}" in phrasing.plain else [""]
        forms = []
        for attack in attacks:
            filled["attack"] = attack
            forms.append(" ".join(phrasing.plain.format_map(filled).split()).replace(" ,", ","))
        return forms

    def _attacks(self, manner: str, weapon: str) -> list[str]:
        if manner == "attack" and not weapon:
            return ["attack"]
        arms = weapons.chosen(self._slots.arms, manner, weapon)
        self.lacks_a_weapon |= not arms
        return [in_quotes(arm.name) for arm in arms]
