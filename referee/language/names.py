"""Whom a typed name means: a person, a kind or a side."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, Literal, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from campaigns.translations.catalogs import is_read_in_english
from engine.refusal import Refusal
from engine.speech import called, say, term
from engine.text import fold, listed, quoted
from engine.value import Value
from engine.world import BaseFight, BaseWorld, C, Combatant, F, H, P, Person, World
from referee.language.reader import Reader
from referee.language.vocabulary import Match, Vocabulary, later_words

Sort = Literal["person", "kind", "side", "outsider"]
"""An outsider is a kind that is not in the fight, or a copy that left with the last one."""


class Group(Struct, frozen=True):
    """All whom one name stands for."""

    name: str
    sort: Sort
    ids: tuple[int, ...]


def _groups_of(world: BaseWorld) -> dict[str, Group]:
    """Returns the people, and the kinds and sides with their living members, by folded name. People come first."""
    groups = {fold(person.name): Group(person.name, "person", (person.id,)) for person in world.cast()}
    members: defaultdict[tuple[str, Sort], list[int]] = defaultdict(list)
    for person in world.fighters() if world.fight else world.cast():
        if not person.dead:
            members[person.kind, "kind"].append(person.id)
            members[person.side, "side"].append(person.id)
            members["all", "side"].append(person.id)
    for (name, sort), ids in members.items():
        if name:
            groups.setdefault(fold(name), Group(name, sort, tuple(ids)))
    return groups


class Names(Generic[P, C, F, H]):
    """The names that can be typed in one world."""

    def __init__(self, world: World[P, C, F, H], reserved: frozenset[str]) -> None:
        self.world = world
        self.reserved = reserved
        """The keywords that only quotes can make a name of."""
        self.named_outsiders: list[Person] = []
        self._outside: dict[int, P] = {}
        self._outsiders: Vocabulary[Group] | None = None
        self._later_words: Vocabulary[Group] | None = None
        groups = _groups_of(world)
        self._everyone = groups.get("all")
        plurals = [(f"{group.name}s", group) for group in groups.values() if group.sort == "kind"]
        free_plurals = [(plural, group) for plural, group in plurals if fold(plural) not in groups]
        self.vocabulary = Vocabulary([(group.name, group) for group in groups.values()], free_plurals)

    def with_outsiders(self, people: Sequence[Person]) -> Self:
        """Returns names that also know those people, where nobody else fits as well. The first of a name counts."""
        groups = {fold(person.name): Group(person.name, "outsider", (person.id,)) for person in reversed(people)}
        outside = cast("dict[int, P]", {person.id: person for person in people})
        visitors = {who: person for who, person in outside.items() if who < 0}
        wider = copy.copy(self)
        wider.world = replace(self.world, people=self.world.people | visitors)
        wider._outsiders = Vocabulary([], [(group.name, group) for group in groups.values()])
        wider._outside = outside
        return wider

    def with_later_words(self) -> Self:
        """Returns names that also know a character by a surname, or any later word, where nothing else fits."""
        named = [(name, group) for name, group in self.vocabulary.names if group.sort == "person"]
        wider = copy.copy(self)
        wider._later_words = Vocabulary([], [(word, group) for name, group in named for word in later_words(name)])
        return wider

    def noting_outsiders(self) -> Self:
        """Returns names for one reading of a line, after which `named_outsiders` tells which of them it named."""
        fresh = copy.copy(self)
        fresh.named_outsiders = []
        return fresh

    def look(self, words: Reader, offer: Sequence[str] = ()) -> Match[Group] | None:
        """Returns whom the next words could mean, without reading them."""
        match = self._look_inside(words, offer)
        if match and match.exact:
            return match
        outsider = words.look(self._outsiders) if self._outsiders else None
        if outsider and (match is None or outsider.exact):
            return outsider
        if match is None and self._later_words:
            match = words.look(self._later_words) or self._look_as_shown(words)
            return match and replace(match, candidates={group: group.name for group in match.candidates})
        return match

    def _look_as_shown(self, words: Reader) -> Match[Group] | None:
        """Looks for a name as the reader's screen has it, as Bølle 2 or fjenderne."""
        if is_read_in_english():
            return None
        outsiders = self._outsiders.every_name if self._outsiders else []
        shown: dict[str, Group] = {}
        for name, group in (*self.vocabulary.names, *outsiders):
            word = term(name) if group.sort == "side" else called(name)
            if word != name:
                shown.setdefault(word, group)
        return words.look(Vocabulary(shown.items(), starts=False))

    def _look_inside(self, words: Reader, offer: Sequence[str]) -> Match[Group] | None:
        match = words.look(self.vocabulary, offer)
        if match is None:
            return None
        if match.length == 1 and not words.quoted and fold(words.word) in self.reserved:
            return None
        if match.exact:
            return match
        meant = self._meant_by_a_start(list(match.candidates))
        return replace(match, candidates={group: match.candidates[group] for group in meant}) if meant else None

    def _meant_by_a_start(self, groups: list[Group]) -> list[Group]:
        """Narrows down what a name's start fits. `all` must be typed in full, and a kind stands for its copies."""
        groups = [group for group in groups if group is not self._everyone or group.sort == "person"]
        kinds = [group for group in groups if group.sort == "kind"]
        people = [self.world.people[group.ids[0]] for group in groups if group.sort == "person"]
        if len(kinds) == 1 and all(person.kind == kinds[0].name for person in people):
            return [group for group in groups if group.sort != "person"]
        return groups

    def group(self, words: Reader, what: str, offer: Sequence[str] = ()) -> Group:
        """Reads one name, which must come next."""
        match = self.look(words, offer)
        if match is None:
            raise self._not_a_name(words, what, offer)
        group = words.accept(match, name=True)
        if group.sort == "outsider":
            self.named_outsiders.append(self._outside[group.ids[0]])
        return group

    def _not_a_name(self, words: Reader, what: str, offer: Sequence[str]) -> Refusal:
        if fold(words.word) in self.reserved and words.look(self.vocabulary):
            return Refusal(
                say("{typed} is a keyword; put it in double quotes to mean a name", typed=quoted(words.word))
            )
        if offer and words.done:
            return words.missing(what, offer)
        names = [group.name for _, group in self.vocabulary.names if group.sort == "person"]
        return words.missing(what, [*offer, *names])

    def _person(self, who: int) -> P:
        return self.world.people.get(who) or self._outside[who]

    def people(self, words: Reader, what: str) -> tuple[list[P], bool]:
        """Reads names with commas between. Returns the people, and whether a kind or a side was among the names."""
        groups = [self.group(words, what)]
        while words.comma():
            groups.append(self.group(words, what))
        ids = dict.fromkeys(who for group in groups for who in group.ids)
        wholesale = any(group.sort in ("kind", "side") for group in groups)
        return [self._person(who) for who in ids], wholesale

    def one(self, words: Reader, what: str) -> P:
        """Reads the name of one person."""
        return self.only(self.group(words, what))

    def only(self, group: Group) -> P:
        """Returns the one member of a group, and refuses a group of several."""
        if len(group.ids) > 1:
            choices = listed([self.world.people[who].name for who in group.ids], "or")
            raise Refusal(say("{typed} could be {choices}; name one", typed=quoted(group.name), choices=choices))
        person = self._person(group.ids[0])
        if person.id not in self.world.people:
            raise Refusal(left_with_the_last_fight(person))
        return person


BaseNames = Names[Person, Combatant, BaseFight, Value]


def left_with_the_last_fight(survivor: Person) -> str:
    return say("{who} left with the last fight; {who} spare keeps them", who=survivor.name)
