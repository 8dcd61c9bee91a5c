"""A typed line into something to do: `[WHO] VERB [TARGET] [OPTIONS]`."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from engine import limits
from engine.refusal import Refusal
from engine.text import fold, listed, nearest, quoted
from engine.world import AnyWorld
from referee.commands.all_commands import commands_of
from referee.game import game_of
from referee.language.command import Call, Command, Control, Deed
from referee.language.names import Names, names_of
from referee.language.reader import Expectation, Incomplete, Reader, in_quotes
from referee.language.vocabulary import Match, Vocabulary

_POINTERS = {
    "save": "everything is saved as you go, and snapshot NAME keeps this moment",
    "export": "recap writes a recap, and holmgang export in a shell does the rest",
    "import": "the roster does that",
    "exit": "type quit",
    "shoot": "type the weapon's name, or attack",
    "hit": "type attack, or hurt for plain damage",
    "treat": "help treatment tells how",
}


class Parsed(NamedTuple):
    order: Deed | Control
    line: str
    """Spelled in full, with the selection written in."""


class Unknown(Refusal):
    """The line does not even start like a command."""


class Verb(NamedTuple):
    word: str
    is_attack: bool


@lru_cache(maxsize=64)
def _verbs(game: str, after_names: bool, attacks: tuple[str, ...], keywords: bool) -> Vocabulary[Verb]:
    words = [c.verb for c in commands_of(game).values() if keywords and (c.takes_actors or not after_names)]
    own = [(name, Verb(name, True)) for name in attacks if name.lower() not in words]
    return Vocabulary([*own, *((word, Verb(word, False)) for word in words)])


class Parser:
    """For one world. The names are indexed once, however many keys are typed."""

    def __init__(self, world: AnyWorld, snapshots: Callable[[], list[str]] = list) -> None:
        self.world, self._snapshots = world, snapshots
        self.game = game_of(world.rules)

    @cached_property
    def cast(self) -> Names:
        return Names(self.world, self.game.reserved)

    def parse(self, line: str, selected: str = "", expected: list[Expectation] | None = None) -> Parsed:
        """`selected` names whoever acts when the line does not. `expected` collects what Tab could offer."""
        if len(line) > limits.LINE:
            raise Refusal(f"A line is at most {limits.LINE:,} characters, and that was {len(line):,}")
        try:
            return self._parse(line, selected, [] if expected is None else expected, 0, supposing=False)
        except (Incomplete, Unknown):
            raise
        except Refusal:
            if reordered := self._name_first(line):
                raise Refusal(f"The name comes first: {reordered}") from None
            raise

    def _name_first(self, line: str) -> str:
        """`hurt Bo 3` as `Bo hurt 3`, if that is a command."""
        words = Reader(line)
        verb = words.advance()
        start, name = words.position, self.cast.look(words)
        if name is None:
            return ""
        words.at += name.length
        reordered = f"{line[start : words.position].strip()} {verb} {line[words.position :]}".strip()
        try:
            self._parse(reordered, "", [], 0, supposing=False)
        except Refusal:
            return ""
        return reordered

    def _parse(self, line: str, selected: str, expected: list[Expectation], at: int, supposing: bool) -> Parsed:
        def reader() -> Reader:
            words = Reader(line, expected)
            words.at = at
            return words

        words, selection = reader(), self._selection(selected)
        vocabulary = self._vocabulary(words, selection[0], after_names=False)
        verb, name = words.look(vocabulary), self.cast.look(words)
        if verb and name and verb.exact and name.length <= verb.length and not next(iter(verb.candidates)).is_attack:
            return self._keyword_first(reader(), selected, supposing, name)
        if verb and name and verb.exact != name.exact:
            verb, name = (verb, None) if verb.exact and name.length <= verb.length else (None, name)
        if not (verb or name):
            known = [written for each in (vocabulary, self.cast.vocabulary) for written, _ in each.names]
            if words.done:
                raise Incomplete("Type a command; help lists them")
            near = nearest(words.word, known)
            advice = self._pointer(words.word) or (f"did you mean {near}?" if near else "help lists the commands")
            raise Unknown(f"{quoted(words.word)} is not a command or a name; {advice}")
        if not (verb and name):
            return self._command(reader(), selected, supposing, names_first=bool(name))
        return self._either(
            reader(), reader(), selected, supposing, [*name.candidates.values(), *verb.candidates.values()]
        )

    def _keyword_first(self, words: Reader, selected: str, supposing: bool, name: Match[Any]) -> Parsed:
        word = words.word
        try:
            return self._command(words, selected, supposing, names_first=False)
        except Refusal as refusal:
            if name.exact and not isinstance(refusal, Incomplete):
                raise Refusal(f'{quoted(word)} is a command; type "{word}" in double quotes to mean the name') from None
            raise

    def _either(self, as_name: Reader, as_verb: Reader, selected: str, supposing: bool, choices: list[str]) -> Parsed:
        """The first word starts both a name and a verb: it is whichever makes a whole command."""
        word, start = as_name.word, as_name.at
        results, refusals = [], []
        for words, names_first in ((as_name, True), (as_verb, False)):
            try:
                results.append(self._command(words, selected, supposing, names_first))
            except Refusal as refusal:
                refusals.append((words.at, refusal))
        if len(results) == 1 and len(as_name.tokens) > start + 1:
            return results[0]
        if len(refusals) == 2 and refusals[0][0] != refusals[1][0] and len(as_name.tokens) > start + 1:
            raise max(refusals, key=lambda failed: failed[0])[1]
        raise Incomplete(f"{quoted(word)} could be {listed(choices, 'or')}; type more of it")

    def _selection(self, selected: str) -> tuple[list[Any], bool]:
        match = self.cast.vocabulary.look_up(selected.split(), whole=True) if selected else None
        if match is None or not match.exact:
            return [], False
        group = next(iter(match.candidates))
        return [self.world.people[who] for who in group.ids], group.sort != "person"

    def _vocabulary(self, words: Reader, actors: list[Any], after_names: bool) -> Vocabulary[Verb]:
        sheets = {id(person.sheet): person.sheet for person in actors}.values()
        attacks = dict.fromkeys(name for sheet in sheets for name in self.game.attack_names(self.world.house, sheet))
        return _verbs(self.world.rules, after_names, tuple(attacks), not words.quoted)

    def _command(self, words: Reader, selected: str, supposing: bool, names_first: bool) -> Parsed:
        actors, wholesale = self.cast.people(words, "a name") if names_first else self._selection(selected)
        vocabulary = self._vocabulary(words, actors, names_first)
        if names_first and words.done and len(actors) == 1 and not supposing:
            words.look(vocabulary)
            choices = listed([word for word, _ in vocabulary.names], "or")
            return Parsed(Control("select", f"{actors[0].name}: {choices}", actors[0].id), words.in_full())
        match = words.look(vocabulary)
        if match is None and (pointer := self._pointer(words.word)):
            raise Refusal(f"{quoted(words.word)} is not something that {names_of(actors)} can do; {pointer}")
        if match is None:
            raise words.missing(f"something that {names_of(actors)} can do", [word for word, _ in vocabulary.names])
        verb = words.accept(match, name=all(verb.is_attack for verb in match.candidates))
        command = self.game.attack if verb.is_attack else commands_of(self.world.rules)[verb.word]
        if not (names_first or command.needs_actors):
            actors = []
        if not supposing:
            self._check_moment(command, verb.word, actors)
        if command.needs_actors and not actors:
            raise Refusal(f"Say who first: {command.usage}")

        def parse_rest() -> Deed | Control:
            if supposing:
                raise Refusal("odds takes an attack or a check")
            inner = self._parse(words.line, selected, words.expected, words.at, supposing=True)
            words.rest()
            return inner.order

        call = Call(
            words,
            self.cast,
            self.game,
            verb.word,
            actors,
            names_first,
            wholesale,
            supposing,
            parse_rest,
            self._snapshots,
        )
        order = command.parse(call)
        words.finish(command.usage)
        implied = f"{in_quotes(selected)} " if actors and not names_first else ""
        return Parsed(order, implied + words.in_full())

    def _pointer(self, word: str) -> str:
        """For a word that is no typo, but belongs elsewhere."""
        key, sheets = fold(word), self.game.sheets
        if key in self.game.rules.conditions:
            return f"type is {key}"
        if len(key) > 2 and any(fold(raw["name"]) == key for table in sheets.gear for raw in sheets.stock[table]):
            return "it is not on the sheet, which edit opens"
        return _POINTERS.get(key, "")

    def _check_moment(self, command: Command, verb: str, actors: list[Any]) -> None:
        if command.when == "fight":
            if self.world.fight is None:
                raise Refusal(f"No fight is running, and {verb} needs one; type start")
            if outside := [person for person in actors if not person.joined]:
                raise Refusal(f"{names_of(outside)} is not in the fight; add {outside[0].name} brings them in")
