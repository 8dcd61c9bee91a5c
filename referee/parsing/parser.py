"""A typed line into something to do: `[WHO] VERB [TARGET] [OPTIONS]`.

A line is read twice if need be: first with the words of the first release alone, and then with the newer commands and
with kinds that are not in the fight. So a newer word never changes what a line meant. `/` before one forces it.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.refusal import Refusal
from engine.text import fold, listed, mentions, nearest, quoted
from engine.world import BaseWorld, Person
from referee.action import Action
from referee.commands.all_commands import commands_of
from referee.language.command import Call, Command, Grammar, Order, Sender
from referee.language.names import BaseNames, Group, Names, names_of
from referee.language.reader import Expectation, Incomplete, Reader, in_quotes
from referee.language.vocabulary import Match, Vocabulary, later_words
from referee.requests import Select
from referee.seat import NOT_YOURS

_POINTERS = {
    "save": "everything is saved as you go, and snapshot NAME keeps this moment",
    "export": "recap writes a recap, and holmgang export in a shell does the rest",
    "import": "the roster does that",
    "exit": "type quit",
    "shoot": "type the weapon's name, or attack",
    "hit": "type attack, or hurt for plain damage",
}


class Parsed(NamedTuple):
    order: Order
    line: str
    """Spelled in full, with the selection written in."""


class Unknown(Refusal):
    """The line does not even start like a command."""


class Verb(NamedTuple):
    word: str
    is_attack: bool


@lru_cache(maxsize=128)
def _verbs(attacks: tuple[str, ...], offered: tuple[str, ...], unoffered: tuple[str, ...]) -> Vocabulary[Verb]:
    own = [(name, Verb(name, True)) for name in attacks if name.lower() not in (*offered, *unoffered)]
    return Vocabulary([*own, *((w, Verb(w, False)) for w in offered)], [(w, Verb(w, False)) for w in unoffered])


def check_length(line: str, length: int = 0) -> None:
    """`length` is that of the whole line, where only its start has been kept."""
    if max(len(line), length) > limits.LINE:
        raise Refusal(f"A line is at most {limits.LINE:,} characters, and that was {max(len(line), length):,}")


class Parser:
    """For one world. The names are indexed once, however many keys are typed."""

    def __init__(self, world: BaseWorld, grammar: Grammar, snapshots: Callable[[], list[str]] = list) -> None:
        self.world, self.grammar, self.snapshots = world, grammar, snapshots
        self.game, self.commands = grammar.game, commands_of(grammar)

    @cached_property
    def names(self) -> BaseNames:
        return Names(self.world, self.grammar.reserved)

    @cached_property
    def names_by_any_word(self) -> BaseNames:
        return self.names.with_later_words()

    @cached_property
    def all_names(self) -> BaseNames:
        kinds = {fold(kind.name): kind for kind in self.game.sheets.stock_kinds(self.world.house)}
        kinds |= {fold(person.name): person for person in self.world.people.values() if person.template}
        visitors = [replace(kind, id=-number) for number, kind in enumerate(kinds.values(), 1)]
        return self.names_by_any_word.with_outsiders([*self.world.survivors.values(), *visitors])

    @cached_property
    def taken_words(self) -> set[str]:
        return {fold(name) for person in self.world.people.values() for name in (person.name, person.kind)}

    @cached_property
    def _kinds_of_the_spared(self) -> set[str]:
        stems = {p.name.rstrip("0123456789").rstrip() for p in self.world.cast() if not p.kind and p.name[-1].isdigit()}
        kinds = [*self.game.sheets.stock_names, *(p.name for p in self.world.people.values() if p.template)]
        return stems.intersection(kinds)

    def parse(self, line: str, sender: Sender, expected: list[Expectation] | None = None) -> Parsed:
        """`expected` collects what Tab could offer."""
        check_length(line)
        if line.startswith("/") and not any(word.startswith("/") for word in self.taken_words):
            return _Pass(self, sender, newer=True, forced=True).parse(" " + line[1:], expected or [], 0, False)
        older = None
        if expected is None and any(mentions(line, kind) for kind in self._kinds_of_the_spared):
            with suppress(Refusal):  # `Thug` is the kind's whole name, and only the start of Thug 2's.
                return _Pass(self, sender, newer=True).parse(line, [], 0, False)
        try:
            older = None if expected is not None else _Pass(self, sender, newer=False).parse(line, [], 0, False)
            if older and not isinstance(older.order.what, Select):
                return older
        except Refusal:
            pass
        try:
            return _Pass(self, sender, newer=True).parse(line, [] if expected is None else expected, 0, False)
        except Refusal as refusal:
            if older:
                return older
            if not isinstance(refusal, Incomplete | Unknown) and (reordered := self._name_first(line, sender)):
                raise Refusal(f"The name comes first: {reordered}") from None
            if sender.seat.is_gm and (advice := self._what_is_meant(line, refusal)):
                raise Refusal(advice) from None
            raise

    def _what_is_meant(self, line: str, refusal: Refusal) -> str:
        """For a refused line that starts with someone who has left, or with a name that is also a newer command."""
        words, departed = Reader(line), self.world.fight.departed.values() if self.world.fight else ()
        gone = words.look(Vocabulary((each.name, each) for each in departed if fold(each.name) not in self.taken_words))
        if gone and gone.exact:
            person = next(iter(gone.candidates))
            return f"{person.name} has {'fled' if person.fled else 'left the fight'}; undo goes back"
        command = self.commands.get(word := fold(words.word))
        if command and command.yields and word in self.taken_words and not isinstance(refusal, Incomplete):
            return f"{refusal}. If you mean the command, type /{line.strip()}"
        return ""

    def _name_first(self, line: str, sender: Sender) -> str:
        """`hurt Bo 3` as `Bo hurt 3`, if that is a command."""
        words = Reader(line)
        verb = words.advance()
        start, name = words.position, self.all_names.look(words)
        if name is None:
            return ""
        words.at += name.length
        reordered = f"{line[start : words.position].strip()} {verb} {line[words.position :]}".strip()
        try:
            _Pass(self, sender._replace(selected=""), newer=True).parse(reordered, [], 0, False)
        except Refusal:
            return ""
        return reordered


class _Pass:
    """One reading of a line."""

    def __init__(self, parser: Parser, sender: Sender, newer: bool, forced: bool = False) -> None:
        self.parser, self.sender, self.newer, self.forced = parser, sender, newer, forced
        self.game, self.world = parser.game, parser.world
        self.names = parser.names if not newer else parser.all_names if sender.seat.is_gm else parser.names_by_any_word

    def parse(self, line: str, expected: list[Expectation], at: int, supposing: bool) -> Parsed:
        def reader() -> Reader:
            words = Reader(line, expected)
            words.at = at
            return words

        words, actors = reader(), self._selection()[0]
        verb, name = self._verb(words, actors, after_names=False), None if self.forced else self.names.look(words)
        if verb and name and verb.exact and name.length <= verb.length and not next(iter(verb.candidates)).is_attack:
            return self._keyword_first(reader(), supposing, name)
        if verb and name and verb.exact != name.exact:
            verb, name = (verb, None) if verb.exact and name.length <= verb.length else (None, name)
        if verb and name and all(group.sort == "outsider" for group in name.candidates) and len(words.tokens) == at + 1:
            name = None
        if not (verb or name):
            if words.done:
                raise Incomplete("Type a command; help lists them")
            known = [
                written
                for each in (self._vocabulary(words, actors, False), self.names.vocabulary)
                for written, _ in each.names
            ]
            near = nearest(words.word, known)
            advice = self._pointer(words.word) or (f"did you mean {near}?" if near else "help lists the commands")
            raise Unknown(f"{quoted(words.word)} is not a command or a name; {advice}")
        if not (verb and name):
            return self._command(reader(), supposing, names_first=bool(name))
        return self._either(reader(), reader(), supposing, [*name.candidates.values(), *verb.candidates.values()])

    def _keyword_first(self, words: Reader, supposing: bool, name: Match[Group]) -> Parsed:
        word = words.word
        try:
            return self._command(words, supposing, names_first=False)
        except Refusal as refusal:
            if name.exact and not isinstance(refusal, Incomplete):
                raise Refusal(f'{quoted(word)} is a command; type "{word}" in double quotes to mean the name') from None
            raise

    def _either(self, as_name: Reader, as_verb: Reader, supposing: bool, choices: list[str]) -> Parsed:
        """The first word starts both a name and a verb: it is whichever makes a whole command."""
        word, start = as_name.word, as_name.at
        results, refusals = [], []
        for words, names_first in ((as_name, True), (as_verb, False)):
            try:
                results.append(self._command(words, supposing, names_first))
            except Refusal as refusal:
                refusals.append((words.at, refusal))
        if len(results) == 1 and len(as_name.tokens) > start + 1:
            return results[0]
        if len(refusals) == 2 and refusals[0][0] != refusals[1][0] and len(as_name.tokens) > start + 1:
            raise max(refusals, key=lambda failed: failed[0])[1]
        raise Incomplete(f"{quoted(word)} could be {listed(choices, 'or')}; type more of it")

    def _selection(self) -> tuple[list[Person], bool]:
        selected = self.sender.selected
        match = self.names.vocabulary.look_up(selected.split(), whole=True) if selected else None
        if match is None or not match.exact:
            return [], False
        group = next(iter(match.candidates))
        return [self.world.people[who] for who in group.ids], group.sort != "person"

    def _vocabulary(
        self, words: Reader, actors: list[Person], after_names: bool, newer: bool = True
    ) -> Vocabulary[Verb]:
        by_sheet = {id(person.sheet): person for person in actors}.values()
        attacks = dict.fromkeys(
            n for person in by_sheet for n in self.game.display.attack_names(self.world.house, person)
        )
        commands = (
            [] if words.quoted else [c for c in self.parser.commands.values() if c.takes_actors or not after_names]
        )
        if not (self.newer and newer):
            commands = [command for command in commands if not command.yields]
        elif not self.forced:
            taken = {*map(fold, attacks), *(() if after_names else self.parser.taken_words)}
            commands = [command for command in commands if not (command.yields and command.verb in taken)]
        offered = [command.verb for command in commands if command.players or self.sender.seat.is_gm]
        return _verbs(tuple(attacks), tuple(offered), tuple(c.verb for c in commands if c.verb not in offered))

    def _verb(self, words: Reader, actors: list[Person], after_names: bool) -> Match[Verb] | None:
        """The start of an older word still means that word."""
        match = words.look(self._vocabulary(words, actors, after_names))
        if match and self.newer and not (match.exact or self.forced):
            return words.look(self._vocabulary(words, actors, after_names, newer=False)) or match
        if match is None and self.newer and after_names:
            attacks = dict.fromkeys(self.game.display.attack_names(self.world.house, actors[0]))
            match = words.look(Vocabulary([], [(w, Verb(name, True)) for name in attacks for w in later_words(name)]))
            return match and match._replace(candidates={verb: verb.word for verb in match.candidates})
        return match

    def _command(self, words: Reader, supposing: bool, names_first: bool) -> Parsed:
        names = self.names.noting_outsiders()
        actors, wholesale = names.people(words, "a name") if names_first else self._selection()
        match = self._verb(words, actors, names_first)
        if match is None:
            verbs = [word for word, _ in self._vocabulary(words, actors, names_first).names]
            if words.done and names_first and len(actors) == 1 and not supposing:
                self._check_outsiders(None, names)
                return Parsed(Order(Select(actors[0].id), f"{actors[0].name}: {listed(verbs, 'or')}"), words.in_full())
            if pointer := self._pointer(words.word):
                raise Refusal(f"{quoted(words.word)} is not something that {names_of(actors)} can do; {pointer}")
            raise words.missing(f"something that {names_of(actors)} can do", verbs)
        verb = words.accept(match, name=all(verb.is_attack for verb in match.candidates))
        command = self.parser.grammar.attack if verb.is_attack else self.parser.commands[verb.word]
        if not (command.players or self.sender.seat.is_gm):
            raise Refusal(NOT_YOURS)
        if not (names_first or command.needs_actors):
            actors = []
        self._check_outsiders(command, names)
        if not supposing:
            self._check_moment(command, verb.word, actors)
        if command.needs_actors and not actors:
            raise Refusal(f"Say who first: {command.usage}")

        def parse_rest() -> Order:
            if supposing:
                raise Refusal("odds takes an attack or a check")
            inner = self.parse(words.line, words.expected, words.at, supposing=True)
            words.rest()
            return inner.order

        sender, snapshots = self.sender, self.parser.snapshots
        call = Call(
            words, names, self.game, sender, verb.word, actors, names_first, wholesale, supposing, parse_rest, snapshots
        )
        order = command.parse(call)
        words.finish(command.usage)
        self._check_outsiders(command, names)
        if isinstance(order.what, Action) and (visitors := {p.id: p.name for p in names.named_outsiders if p.template}):
            order = order._replace(what=replace(order.what, visitors=visitors))
        implied = f"{in_quotes(sender.selected)} " if actors and not names_first else ""
        return Parsed(order, implied + words.in_full())

    def _check_outsiders(self, command: Command | None, names: BaseNames) -> None:
        for person in names.named_outsiders:
            if (command and command.outsiders) == ("kinds" if person.template else "survivors"):
                continue
            survivors = [each.name for each in self.world.survivors.values() if each.kind == person.name]
            if person.template and survivors and command and command.outsiders == "survivors":
                raise Refusal(
                    f"{quoted(person.name)} could be {listed(survivors, 'or')}; name them, with commas between"
                )
            if person.template:
                raise Refusal(f"No {person.name} is in the fight; add {person.name} brings one in")
            raise Refusal(f"{person.name} left with the last fight; {person.name} spare keeps them")

    def _pointer(self, word: str) -> str:
        """For a word that is no typo, but belongs elsewhere."""
        key, sheets = fold(word), self.game.sheets
        if (own := dict(self.parser.grammar.pointers).get(key, "")) or not self.sender.seat.is_gm:
            return own or _POINTERS["shoot"] * (key in ("shoot", "fire", "hit", "strike"))
        if key in self.game.rules.conditions:
            return f"type is {key}"
        if len(key) > 2 and any(fold(raw["name"]) == key for table in sheets.gear for raw in sheets.stock[table]):
            return "it is not on the sheet, which edit opens"
        return _POINTERS.get(key, "")

    def _check_moment(self, command: Command, verb: str, actors: list[Person]) -> None:
        if command.when == "fight":
            if self.world.fight is None:
                advice = "; type start" if self.sender.seat.is_gm else ""
                raise Refusal(f"No fight is running, and {verb} needs one{advice}")
            if outside := [person for person in actors if person.id not in self.world.combatants]:
                raise Refusal(f"{names_of(outside)} is not in the fight; add {outside[0].name} brings them in")
