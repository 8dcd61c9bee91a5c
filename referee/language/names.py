"""Whom a typed name means: a person, a kind or a side."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.refusal import Refusal
from engine.text import fold, listed, quoted
from engine.world import AnyWorld, Person
from referee.language.reader import Reader
from referee.language.vocabulary import Match, Vocabulary


class Group(NamedTuple):
    name: str
    sort: str
    """person, kind or side."""
    ids: tuple[int, ...]


class Names:
    def __init__(self, world: AnyWorld, reserved: frozenset[str]) -> None:
        """`reserved` are the keywords that only quotes can make a name of."""
        self.world, self.reserved = world, reserved
        people = world.cast()
        groups = {fold(person.name): Group(person.name, "person", (person.id,)) for person in people}
        present = world.fighters() if world.fight else people
        members: dict[tuple[str, str], list[int]] = {}
        for person in present:
            if not person.dead:
                for key in ((person.kind, "kind"), (person.side, "side"), ("all", "side")):
                    members.setdefault(key, []).append(person.id)
        for (name, sort), ids in members.items():
            if name:
                groups.setdefault(fold(name), Group(name, sort, tuple(ids)))
        plurals = [(f"{g.name}s", g) for g in groups.values() if g.sort == "kind" and fold(f"{g.name}s") not in groups]
        self._everyone = groups.get("all")
        self.vocabulary = Vocabulary([(group.name, group) for group in groups.values()], plurals)

    def look(self, words: Reader, offer: Sequence[str] = ()) -> Match[Group] | None:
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
            raise words.missing(what, (offer or names) if words.done else names)
        return words.accept(match, name=True)

    def people(self, words: Reader, what: str) -> tuple[list[Any], bool]:
        """A list with commas, and whether a kind or a side was among it."""
        groups = [self.group(words, what)]
        while words.comma():
            groups.append(self.group(words, what))
        ids = dict.fromkeys(who for group in groups for who in group.ids)
        return [self.world.people[who] for who in ids], any(group.sort != "person" for group in groups)

    def one(self, words: Reader, what: str) -> Any:
        return self.only(self.group(words, what))

    def only(self, group: Group) -> Any:
        if len(group.ids) > 1:
            choices = listed([self.world.people[who].name for who in group.ids], "or")
            raise Refusal(f"{quoted(group.name)} could be {choices}; name one")
        return self.world.people[group.ids[0]]


def names_of(people: Sequence[Person]) -> str:
    return listed([person.name for person in people], most=3)
