"""The slots of a pattern that code fills: those that depend on who is at the table, and figures."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from campaigns.lexicon.lexicon import meanings
from engine.fight import places
from engine.text import fold, in_quotes
from engine.world import Person
from referee.language.command import Grammar
from referee.language.names import BaseNames
from referee.language.repertoire import Arm
from referee.phrasing import headings, weapons
from referee.phrasing.people import Named, People, newcomers
from referee.phrasing.wording import Wording

_HEX = re.compile(r"[A-Za-z]{1,2}[0-9]{1,3}")

Filling = tuple[int, str]
"""The position after the words that fill a slot, and their plain form."""


class Glossary:
    """The words of one world as one seat knows it, gathered once however many keys are typed."""

    def __init__(self, names: BaseNames, grammar: Grammar, verbs: Collection[str], is_the_gms: bool = True) -> None:
        self.is_the_gms = is_the_gms
        self.names = names
        self.grammar = grammar
        self.verbs = verbs
        self._arms: dict[int, tuple[Arm, ...]] = {}

    def arms(self, person: Person) -> tuple[Arm, ...]:
        if person.id not in self._arms:
            self._arms[person.id] = tuple(self.grammar.repertoire.arms(self.names.world, person))
        return self._arms[person.id]

    @cached_property
    def traits(self) -> dict[str, list[str]]:
        """The traits by their folded names, and by those of the lexicons' meanings. Two sheets may name one apart."""
        found: dict[str, list[str]] = {}
        for name in self.grammar.repertoire.traits(self.names.world):
            for key in dict.fromkeys(map(fold, (name, *meanings("trait", name)))):
                found.setdefault(key, []).append(name)
        return {key: list({fold(name): name for name in names}.values()) for key, names in found.items()}

    @cached_property
    def addable(self) -> list[str]:
        people = [person for person in self.names.world.people.values() if not (person.kind or person.retired)]
        return list(dict.fromkeys(person.name for person in people))


class Slots:
    """Fills them from one line. Its actor is whoever is named first, or else the selected one."""

    def __init__(self, wording: Wording, glossary: Glossary, selected: str) -> None:
        self._wording = wording
        self._glossary = glossary
        self._selected = selected
        self._people = People(wording, glossary.names)
        self._named: dict[int, list[Named]] = {}
        self.readers: dict[str, Callable[[int], list[Filling]]] = {
            "name": self._name,
            "newcomer": self._newcomer,
            "weapon": self._weapon,
            "blow": self._blow,
            "spell": self._spell,
            "healing_spell": self._healing_spell,
            "no_healing_spell": lambda at: [] if self._healing_spell(at) else [(at, "")],
            "trait": self._trait,
            "skill": self._skill,
            "condition": self._condition,
            "effect": self._effect,
            "hex": self._hex,
            "offset": self._offset,
            "doorstep": self._doorstep,
            "number": wording.numbers,
            "figure": lambda at: self._shaped("figure", at),
            "dice": lambda at: self._shaped("dice", at),
            "encounter": self._encounter,
            "new_name": self._new_name,
            "quotation": lambda at: self._shaped("quoted", at),
            "by_a_player": lambda at: [] if glossary.is_the_gms else [(at, "")],
            "no_fight": lambda at: [] if glossary.names.world.fight else [(at, "")],
            "rest": self._rest,
        }

    def named_at(self, at: int) -> list[Named]:
        if at not in self._named:
            self._named[at] = self._people.at(at)
        return self._named[at]

    @cached_property
    def actor(self) -> Person | None:
        names = self._glossary.names
        start = max([0, *self._wording.ends_of("odds", 0), *self._wording.ends_of("interjection", 0)])
        groups = [group for at in self._wording.past_fillers(start) for _, group in self.named_at(at)]
        if not groups and (match := names.vocabulary.look_up(self._selected.split(), whole=True)):
            groups = list(match.candidates)
        return names.world.people.get(groups[0].ids[0]) if groups else None

    @cached_property
    def arms(self) -> tuple[Arm, ...]:
        return self._glossary.arms(self.actor) if self.actor else ()

    @cached_property
    def _spells(self) -> tuple[str, ...]:
        return tuple(self._glossary.grammar.repertoire.spells(self.actor)) if self.actor else ()

    def _name(self, at: int) -> list[Filling]:
        return [(end, in_quotes(group.name)) for end, group in self.named_at(at)]

    def _newcomer(self, at: int) -> list[Filling]:
        return [(end, in_quotes(name)) for end, name in newcomers(self._wording, at, self._glossary.addable)]

    def _phrases(self, at: int) -> list[Filling]:
        return self._shaped("quoted", at) or self._wording.phrases(at)

    def _weapon(self, at: int) -> list[Filling]:
        return [(end, text) for end, text in self._phrases(at) if weapons.named(self.arms, text)]

    def _blow(self, at: int) -> list[Filling]:
        """Reads an attack that needs no weapon, since to give someone a knife is not to stab them."""
        return [(end, text) for end, text in self._weapon(at) if weapons.named(self.arms, text)[0].unarmed]

    def _one_of(self, names: Iterable[str], at: int) -> list[Filling]:
        by_spelling = {fold(name): name for name in names}
        found = ((end, by_spelling.get(fold(text))) for end, text in self._phrases(at))
        return [(end, name) for end, name in found if name]

    def _spell(self, at: int) -> list[Filling]:
        return [(end, in_quotes(name)) for end, name in self._one_of(self._spells, at)]

    def _healing_spell(self, at: int) -> list[Filling]:
        """Offers each of the actor's spells that is named for healing. It takes no words."""
        return [(at, in_quotes(name)) for name in self._spells if "heal" in meanings("verb", name.split()[-1])]

    def _trait(self, at: int) -> list[Filling]:
        """Reads a trait. Any word will do after a `+`, since the parser knows what to make of it there."""
        traits = self._glossary.traits
        for end, text in reversed(self._phrases(at)):
            for word in (text, *meanings("trait", text), *meanings("weapon", text)):
                if names := traits.get(fold(word)):
                    return [(end, in_quotes(name)) for name in names]
        follows_a_plus = at > 0 and self._wording.words[at - 1].text == "+"
        return self._shaped("letters", at) if follows_a_plus else []

    def _skill(self, at: int) -> list[Filling]:
        """Reads a trait that cannot be taken for one of the actor's weapons."""
        traits = self._trait(at)
        return [] if traits and self._weapon(at) else traits

    def _condition(self, at: int) -> list[Filling]:
        of_the_rules = self._glossary.grammar.game.rules.conditions
        return [(end, name) for end, name in self._wording.in_category("condition", at) if name in of_the_rules]

    def _effect(self, at: int) -> list[Filling]:
        """Reads the name of an effect that the campaign or the game defines."""
        rules = self._glossary.grammar.game.rules
        world = self._glossary.names.world
        defined = [(end, text) for end, text in self._phrases(at) if rules.effect_named(world, text, by_is=False)]
        return [(end, in_quotes(text)) for end, text in defined]

    def _encounter(self, at: int) -> list[Filling]:
        return self._one_of((each.name for each in self._glossary.names.world.encounters), at)

    def _new_name(self, at: int) -> list[Filling]:
        """Reads the rest of the line, unless that begins with a word such as `to`."""
        return [] if self._wording.in_category("word", at) else self._rest(at)

    def _hex(self, at: int) -> list[Filling]:
        words = self._wording.words
        match = _HEX.match(self._wording.line, words[at].start) if at < len(words) else None
        return [(end, match[0]) for end, word in enumerate(words, 1) if word.end == match.end()] if match else []

    def _doorstep(self, at: int) -> list[Filling]:
        """Reads `door` as the hex before the shut door that is nearest to the actor."""
        ends = self._wording.ends_of("door", at)
        spot = headings.doorstep(self._glossary.names.world, self.actor) if ends and self.actor else None
        return [(end, spot) for end in ends if spot]

    def _lengths(self, at: int) -> list[Filling]:
        """Reads a number, with or without its unit."""
        numbers = self._wording.numbers(at)
        return numbers + [(after, text) for end, text in numbers for after in self._wording.ends_of("meters", end)]

    def _offset(self, at: int) -> list[Filling]:
        """Reads `back 2 m` or `two hexes east` as the spot that it leads the actor to."""
        wording = self._wording
        if self.actor is None:
            return []
        said = [(end, heading, "1") for end, heading in wording.in_category("step", at)]
        for end, heading in wording.in_category("heading", at):
            said += [(after, heading, length) for after, length in self._lengths(end)]
        for end, length in self._lengths(at):
            said += [(after, heading, length) for after, heading in wording.in_category("heading", end)]
        found = []
        for end, heading, length in said:
            spot = headings.spot_at(self._glossary.names.world, self.actor, heading, float(length.replace(",", ".")))
            if spot is not None:
                found.append((end, places.spot_name(spot)))
        return found

    def _shaped(self, shape: str, at: int) -> list[Filling]:
        return [(at + 1, self._wording.words[at].text)] if self._wording.shape(at) == shape else []

    def _rest(self, at: int) -> list[Filling]:
        words = self._wording.words
        return [(len(words), self._wording.line[words[at].start :].lstrip(": "))] if at < len(words) else []
