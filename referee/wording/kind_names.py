"""What a reader of another language calls the copies of stock kinds. Their stored names stay English."""

import re
from functools import cached_property

from campaigns.sheets.sheet_format import BaseFormat
from campaigns.translations.catalogs import catalog_of
from engine.speech import NAMES
from engine.text import fold
from engine.world import BaseWorld, Person

KIND = "kind"
"""The context of the stock kinds' names in a catalog."""
_QUOTATION = r"(?<!\w)'[^']*'|\"[^\"]*\"|“[^”]*”|«[^»]*»"


def _without_number(name: str) -> str:
    return name.rstrip("0123456789").rstrip()


class CampaignCatalog:
    """A language's catalog that also knows which names in one campaign are the stock's."""

    def __init__(self, language: str, sheets: BaseFormat, world: BaseWorld, known: BaseWorld) -> None:
        """`known` is the world as the reader may know it."""
        self._catalog = catalog_of(language)
        self._sheets = sheets
        self._world = world
        self._known = known

    def gettext(self, message: str, /) -> str:
        return self._catalog.gettext(message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return self._catalog.ngettext(singular, plural, count)

    def pgettext(self, context: str, message: str, /) -> str:
        if context != NAMES:
            return self._catalog.pgettext(context, message)
        if not self._words:
            return message
        return self._pattern.sub(lambda match: self._words.get(match[KIND], match[0]), message)

    @cached_property
    def _words(self) -> dict[str, str]:
        """The reader's word for each stock kind, unless the campaign has its own use for the name or for the word."""
        own_kinds = {fold(person.name) for person in self._world.people.values() if person.template}
        taken = {fold(_without_number(person.name)) for person in self._known.people.values()}
        words = {kind: self._catalog.pgettext(KIND, kind) for kind in self._sheets.stock_names}
        free = {kind: word for kind, word in words.items() if word != kind and fold(word) not in taken}
        return {kind: word for kind, word in free.items() if fold(kind) not in own_kinds}

    def _has_a_stock_name(self, person: Person) -> bool:
        """Whether the program named them. Someone who was spared is no copy any more, but has the kind's sheet."""
        stem = _without_number(person.name)
        if person.kind or stem not in self._words:
            return stem == person.kind
        kind = self._sheets.stock_kind(stem, self._world.house)
        return kind is not None and kind.sheet == person.sheet

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Finds the kinds, and passes over quotations and the given names that have a kind in them."""
        world = self._world
        people = [*world.people.values(), *world.survivors.values()]
        given = [person.name for person in people if not self._has_a_stock_name(person)]
        given += [encounter.name for encounter in world.encounters]
        given += [table.name for table in world.tables]
        given += [fight.name for fight in (world.fight, *world.parked) if fight]
        like_a_kind = [name for name in given if any(kind in name for kind in self._words)]
        kept = [rf"{re.escape(name)}(?!\w)" for name in sorted(like_a_kind, key=len, reverse=True)]
        kinds = "|".join(map(re.escape, self._words))
        return re.compile("|".join([_QUOTATION, *kept, rf"\b(?P<{KIND}>{kinds})\b"]))
