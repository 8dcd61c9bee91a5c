"""How one reader knows the people in a step: by what name, and whether their figures may be shown."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaigns.saves.journal import Seen
from engine.text import listed
from engine.world import NOBODY, PARTY
from referee.wording.lines import Span

_STRANGER = Seen("someone")


class Viewpoint(NamedTuple):
    people: Mapping[int, Seen]
    """For players, without the hidden."""
    for_players: bool = False
    own: tuple[int, ...] = ()

    def __call__(self, who: int) -> str:
        return "the opposition" if who == NOBODY else self.people.get(who, _STRANGER).name

    def sees(self, who: int) -> bool:
        return who in self.people

    def is_party(self, who: int) -> bool:
        return self.people.get(who, _STRANGER).side == PARTY

    def shows(self, who: int) -> bool:
        return not self.for_players or who in self.own or self.is_party(who)

    def span(self, who: int) -> Span:
        return self(who), "party" if self.is_party(who) else "foe"

    def names(self, people: Iterable[int], most: int = 6) -> str:
        return listed([self(who) for who in people if self.sees(who)], most=most)

    def by_kind(self, people: Iterable[int], most: int = 6) -> str:
        """`Viggo and 3 × Thug`."""
        seen = [self.people[who] for who in people if self.sees(who)]
        counts = Counter(each.kind for each in seen if each.kind)
        words = (f"{each.kind} ×{counts[each.kind]}" if counts[each.kind] > 1 else each.name for each in seen)
        return listed(dict.fromkeys(words), most=most)
