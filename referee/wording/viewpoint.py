"""How one reader knows the people in a step: by what name, and whether their figures may be shown."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from campaigns.saves.journal import Seen
from engine.speech import called, say
from engine.text import listed
from engine.world import NOBODY, PARTY
from referee.wording.lines import Span


class Viewpoint(Struct, frozen=True):
    """One reader's knowledge of some people. Called with an id, it gives that one's name."""

    people: Mapping[int, Seen]
    """For players, without the hidden."""
    for_players: bool = False
    own: tuple[int, ...] = ()
    """The reader's own characters."""

    def __call__(self, who: int) -> str:
        return called(self.stored_name(who))

    def stored_name(self, who: int) -> str:
        """Returns the name by which scripts know that one, whatever the language."""
        if who == NOBODY:
            return say("the opposition")
        return self.people[who].name if who in self.people else self.stranger

    @property
    def stranger(self) -> str:
        """What the reader calls someone whom they cannot see."""
        return say("someone")

    def sees(self, who: int) -> bool:
        return who in self.people

    def is_party(self, who: int) -> bool:
        return who in self.people and self.people[who].side == PARTY

    def shows(self, who: int) -> bool:
        """Whether the reader may know that one's figures."""
        return not self.for_players or who in self.own or self.is_party(who)

    def span(self, who: int) -> Span:
        """Returns the name in the tone of its side."""
        return self(who), "party" if self.is_party(who) else "foe"

    def names(self, people: Iterable[int], most: int = 6) -> str:
        """Lists those of the people whom the reader sees."""
        return listed([self(who) for who in people if self.sees(who)], most=most)

    def by_kind(self, people: Iterable[int], most: int = 6) -> str:
        """Lists them with the copies of a kind counted, as in `Viggo and Thug ×3`."""
        seen = [self.people[who] for who in people if self.sees(who)]
        counts = Counter(each.kind for each in seen if each.kind)
        words = (f"{each.kind} ×{counts[each.kind]}" if counts[each.kind] > 1 else each.name for each in seen)
        return listed(map(called, dict.fromkeys(words)), most=most)
