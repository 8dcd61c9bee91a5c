"""Whom a typed name means: a person, a kind or a side."""

import copy
from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, Self, cast

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.text import fold, listed, quoted
from engine.value import Value
from engine.world import BaseFight, C, Combatant, F, H, P, Person, World
from referee.language.reader import Reader
from referee.language.vocabulary import Match, Vocabulary, later_words

Sort = Literal["person", "kind", "side", "outsider"]


class Group(NamedTuple):
    name: str
    sort: Sort
    ids: tuple[int, ...]


class Names(Generic[P, C, F, H]):
    def __init__(self, world: World[P, C, F, H], reserved: frozenset[str]) -> None:
        """`reserved` are the keywords that only quotes can make a name of."""
        self.world = world
        self.reserved = reserved
        self.named_outsiders: list[Person] = []
        self._outside: dict[int, P] = {}
        self._outsiders: Vocabulary[Group] | None = None
        self._later_words: Vocabulary[Group] | None = None
        people = world.cast()
        groups = {fold(person.name): Group(person.name, "person", (person.id,)) for person in people}
        members: dict[tuple[str, Sort], list[int]] = {}
        for person in world.fighters() if world.fight else people:
            if not person.dead:
                members.setdefault((person.kind, "kind"), []).append(person.id)
                for side in (person.side, "all"):
                    members.setdefault((side, "side"), []).append(person.id)
        for (name, sort), ids in members.items():
            if name:
                groups.setdefault(fold(name), Group(name, sort, tuple(ids)))
        plurals = [(f"{g.name}s", g) for g in groups.values() if g.sort == "kind" and fold(f"{g.name}s") not in groups]
        self._everyone = groups.get("all")
        self.vocabulary = Vocabulary([(group.name, group) for group in groups.values()], plurals)

    def with_outsiders(self, people: Sequence[Person]) -> Self:
        """Also knows those, where nobody else fits as well. The first of a name counts."""
        wider = copy.copy(self)
        groups = {fold(person.name): Group(person.name, "outsider", (person.id,)) for person in reversed(people)}
        wider._outsiders = Vocabulary([], [(group.name, group) for group in groups.values()])
        outsiders = cast("dict[int, P]", {person.id: person for person in people})
        wider.world = replace(self.world, people=self.world.people | {w: p for w, p in outsiders.items() if w < 0})
        wider._outside = outsiders
        return wider

    def with_later_words(self) -> Self:
        """Also knows a character by a surname, or any other word of the name, where nothing else fits."""
        wider = copy.copy(self)
        named = [(name, group) for name, group in self.vocabulary.names if group.sort == "person"]
        wider._later_words = Vocabulary([], [(word, group) for name, group in named for word in later_words(name)])
        return wider

    def noting_outsiders(self) -> Self:
        """For one reading of a line, after which `named_outsiders` tells which of them it named."""
        fresh = copy.copy(self)
        fresh.named_outsiders = []
        return fresh

    def look(self, words: Reader, offer: Sequence[str] = ()) -> Match[Group] | None:
        match = self._look_inside(words, offer)
        outsider = words.look(self._outsiders) if self._outsiders and not (match and match.exact) else None
        match = outsider if outsider and (match is None or outsider.exact) else match
        if match is None and self._later_words and (match := words.look(self._later_words)):
            return match._replace(candidates={group: group.name for group in match.candidates})
        return match

    def _look_inside(self, words: Reader, offer: Sequence[str]) -> Match[Group] | None:
        match = words.look(self.vocabulary, offer)
        if match is None or (match.length == 1 and not words.quoted and fold(words.word) in self.reserved):
            return None
        candidates = match.candidates
        if not match.exact:
            candidates = {g: name for g, name in candidates.items() if g is not self._everyone or g.sort == "person"}
            kinds = [group for group in candidates if group.sort == "kind"]
            people = self.world.people
            if len(kinds) == 1 and all(
                g == kinds[0] or people[g.ids[0]].kind == kinds[0].name for g in candidates if g.sort != "side"
            ):
                candidates = {g: name for g, name in candidates.items() if g.sort != "person"}
        return match._replace(candidates=candidates) if candidates else None

    def group(self, words: Reader, what: str, offer: Sequence[str] = ()) -> Group:
        match = self.look(words, offer)
        if match is None:
            if fold(words.word) in self.reserved and words.look(self.vocabulary):
                raise Refusal(f"{quoted(words.word)} is a keyword; put it in double quotes to mean a name")
            names = [group.name for _, group in self.vocabulary.names if group.sort == "person"]
            raise words.missing(what, offer if offer and words.done else [*offer, *names])
        group = words.accept(match, name=True)
        if group.sort == "outsider":
            self.named_outsiders.append(self._outside[group.ids[0]])
        return group

    def _person(self, who: int) -> P:
        return self.world.people.get(who) or self._outside[who]

    def people(self, words: Reader, what: str) -> tuple[list[P], bool]:
        """A list with commas, and whether a kind or a side was among it."""
        groups = [self.group(words, what)]
        while words.comma():
            groups.append(self.group(words, what))
        ids = dict.fromkeys(who for group in groups for who in group.ids)
        return [self._person(who) for who in ids], any(group.sort in ("kind", "side") for group in groups)

    def one(self, words: Reader, what: str) -> P:
        return self.only(self.group(words, what))

    def only(self, group: Group) -> P:
        if len(group.ids) > 1:
            choices = listed([self.world.people[who].name for who in group.ids], "or")
            raise Refusal(f"{quoted(group.name)} could be {choices}; name one")
        person = self._person(group.ids[0])
        if person.id not in self.world.people:
            raise Refusal(f"{person.name} left with the last fight; {person.name} spare keeps them")
        return person


BaseNames = Names[Person, Combatant, BaseFight, Value]


def names_of(people: Sequence[Person]) -> str:
    return listed([person.name for person in people], most=3)
