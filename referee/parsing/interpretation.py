"""One reading of a typed line, with the words of one release: who acts, the verb, and then the command's own words."""

from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.fight.places import has_map
from engine.refusal import Refusal
from engine.speech import as_typed, called, say, sayable, term
from engine.text import did_you_mean, fold, in_quotes, listed, nearest, quoted
from engine.world import BaseWorld, Person
from referee.action import Action
from referee.language.command import BaseCall, Call, Command, Grammar, Order, Parsed, ids, not_in_the_fight
from referee.language.names import BaseNames, Group, left_with_the_last_fight
from referee.language.reader import Expectation, Incomplete, Mendable, Reader, could_be
from referee.language.releases import FIRST_RELEASE, KnownWords
from referee.language.vocabulary import Match
from referee.parsing.verbs import Verb, Verbs, attack_as_shown, attack_by_a_later_word
from referee.requests import Select
from referee.seat import NOT_YOURS, Sender
from referee.wording.people import names_of

_USE_THE_WEAPON = sayable("type the weapon's name, or attack")
_POINTERS = {
    "save": sayable("everything is saved as you go, and snapshot NAME keeps this moment"),
    "export": sayable("recap writes a recap, and holmgang export in a shell does the rest"),
    "import": sayable("the roster does that"),
    "exit": sayable("type quit"),
    "shoot": _USE_THE_WEAPON,
    "hit": sayable("type attack, or hurt for plain damage"),
}
_PLAYERS_POINTERS = dict.fromkeys(("shoot", "fire", "hit", "strike"), _USE_THE_WEAPON)


def _verb_as_shown(verb: str) -> str:
    return term(verb) if as_typed(verb) == verb else as_typed(verb)


class Unknown(Mendable):
    """The line does not even start like a command."""


class Setting(Struct, frozen=True):
    """All that a line is read against."""

    world: BaseWorld
    grammar: Grammar
    commands: Mapping[str, Command]
    names: BaseNames
    taken_words: set[str]
    snapshots: Callable[[], list[str]]
    verbs: dict[Hashable, Verbs]
    """Those gathered so far in this world, since every key needs them again."""


class _Start(Struct, frozen=True):
    """Where a command begins: at the line's start, or after `odds`, where it is only supposed."""

    at: int = 0
    supposing: bool = False


class Interpretation:
    """A typed line, to be read with the words of one release."""

    def __init__(self, line: str, sender: Sender, setting: Setting, release: int, forced: bool = False) -> None:
        """With `forced`, the first word is a keyword, whatever name it could be."""
        self.known = KnownWords(release)
        self.expected: list[Expectation] = []
        self.has_verb = False
        """Whether it got as far as a verb, so that its command says best what is wrong with the rest."""
        self.is_a_whole_attack = False
        """Whether it read an attack to the line's end, so that a refusal is the rules' own."""
        self._line = line
        self._sender = sender
        self._setting = setting
        self._world = setting.world
        self._game = setting.grammar.game
        self._forced = forced

    def parse(self) -> Parsed:
        return self._parse_from(_Start())

    def _reader(self, start: _Start) -> Reader:
        words = Reader(self._line, self.expected, self.known)
        words.at = start.at
        return words

    def _parse_from(self, start: _Start) -> Parsed:
        """Decides whether the first word is a name or a verb, and reads on accordingly."""
        words = self._reader(start)
        selected, _ = self._selection()
        verbs = self._verbs(words, selected, after_names=False)
        verb = verbs.look(words, self._forced)
        name = None if self._forced else self._setting.names.look(words)
        if verb and name:
            return self._parse_as_either(start, words, verb, name)
        if verb or name:
            return self._command(self._reader(start), start, names_first=name is not None)
        raise self._unknown(words, verbs)

    def _parse_as_either(self, start: _Start, words: Reader, verb: Match[Verb], name: Match[Group]) -> Parsed:
        """Reads a line whose first word fits both a verb and a name."""
        verb_is_whole = verb.exact and verb.length >= name.length
        if verb_is_whole and not next(iter(verb.candidates)).is_attack:
            return self._keyword_first(start, name)
        if verb.exact != name.exact:
            return self._command(self._reader(start), start, names_first=not verb_is_whole)
        is_one_word = len(words.tokens) == start.at + 1
        if is_one_word and all(group.sort == "outsider" for group in name.candidates):
            return self._command(self._reader(start), start, names_first=False)
        unclear = Incomplete(could_be(quoted(words.word), [*name.candidates.values(), *verb.candidates.values()]))
        return self._whichever_works(start, unclear, is_one_word)

    def _keyword_first(self, start: _Start, name: Match[Group]) -> Parsed:
        words = self._reader(start)
        word = words.word
        try:
            return self._command(words, start, names_first=False)
        except Refusal as refusal:
            if isinstance(refusal, Incomplete) or not name.exact:
                raise
            reason = say(
                '{typed} is a command; type "{word}" in double quotes to mean the name', typed=quoted(word), word=word
            )
            raise Refusal(reason) from None

    def _whichever_works(self, start: _Start, unclear: Refusal, is_one_word: bool) -> Parsed:
        """Tries the first word as a name and as a verb. If neither works, the one that got further says why."""
        results = []
        refusals: dict[int, Refusal] = {}
        for names_first in (True, False):
            words = self._reader(start)
            try:
                results.append(self._command(words, start, names_first))
            except Refusal as refusal:
                refusals[words.at] = refusal
        if is_one_word:
            raise unclear
        if len(results) == 1:
            return results[0]
        raise refusals[max(refusals)] if len(refusals) == 2 else unclear

    def _unknown(self, words: Reader, verbs: Verbs) -> Refusal:
        if words.done:
            return Incomplete(say("Type a command; help lists them"))
        names = [written for written, _ in self._setting.names.vocabulary.names]
        advice = self._pointer(words.word)
        mended = []
        if not advice and (near := nearest(words.word, [*verbs.as_shown(), *map(called, names)])):
            advice = did_you_mean(near)
            mended.append(words.with_next_word(near))
        advice = advice or say("help lists the commands")
        reason = say("{typed} is not a command or a name; {advice}", typed=quoted(words.word), advice=advice)
        return Unknown(reason, mended)

    def _selection(self) -> tuple[list[Person], bool]:
        """Returns who is selected, and whether that is a kind or a side."""
        selected = self._sender.selected
        match = self._setting.names.vocabulary.look_up(selected.split(), whole=True) if selected else None
        if match is None or not match.exact:
            return [], False
        group = next(iter(match.candidates))
        return [self._world.people[who] for who in group.ids], group.sort != "person"

    def _attacks_of(self, actors: list[Person]) -> list[str]:
        one_of_each_sheet = {id(person.sheet): person for person in actors}.values()
        display = self._game.display
        names = (name for person in one_of_each_sheet for name in display.attack_names(self._world.house, person))
        return list(dict.fromkeys(names))

    def _verbs(self, words: Reader, actors: list[Person], after_names: bool) -> Verbs:
        key = (ids(actors), words.quoted, after_names, self._forced, self._sender.seat.is_gm)
        if key not in self._setting.verbs:
            self._setting.verbs[key] = self._gather_verbs(words, actors, after_names)
        return self._setting.verbs[key]

    def _gather_verbs(self, words: Reader, actors: list[Person], after_names: bool) -> Verbs:
        attacks = self._attacks_of(actors)
        commands = [] if words.quoted else list(self._setting.commands.values())
        taken = set(map(fold, attacks))
        if after_names:
            commands = [command for command in commands if command.takes_actors]
        else:
            taken |= self._setting.taken_words
        return Verbs(attacks, commands, () if self._forced else taken, self._sender.seat.is_gm, has_map(self._world))

    def _command(self, words: Reader, start: _Start, names_first: bool) -> Parsed:
        """Reads the actors if they are named, then the verb, and has its command read the rest."""
        names = self._setting.names.noting_outsiders()
        actors, wholesale = names.people(words, say("a name")) if names_first else self._selection()
        verbs = self._verbs(words, actors, names_first)
        match = verbs.look(words, self._forced)
        if match is None and names_first and self.known.release > FIRST_RELEASE:
            attacks = self._attacks_of(actors[:1])
            match = attack_by_a_later_word(words, attacks) or attack_as_shown(words, attacks)
        if match is None and words.done and names_first and len(actors) == 1 and not start.supposing:
            self._check_outsiders(None, names)
            preview = f"{actors[0].name}: {listed(verbs.as_shown(), 'or')}"
            return Parsed(Order(Select(actors[0].id), preview), words.in_full())
        if match is None:
            raise self._no_verb(words, actors, verbs)
        verb = words.accept(match, name=all(verb.is_attack for verb in match.candidates))
        command = self._setting.grammar.attack if verb.is_attack else self._setting.commands[verb.word]
        if not (names_first or command.needs_actors):
            actors = []
        call = Call(
            words=words,
            names=names,
            game=self._game,
            sender=self._sender,
            verb=verb.word,
            actors=actors,
            named=names_first,
            wholesale=wholesale,
            supposing=start.supposing,
            parse_rest=lambda: self._suppose_the_rest(words, start),
            snapshots=self._setting.snapshots,
        )
        self.has_verb = bool(actors) or not command.needs_actors
        try:
            order = self._order(command, call)
        finally:
            self.is_a_whole_attack = verb.is_attack and words.done
        implied = f"{in_quotes(self._sender.selected)} " if actors and not names_first else ""
        return Parsed(order, implied + words.in_full())

    def _no_verb(self, words: Reader, actors: list[Person], verbs: Verbs) -> Refusal:
        wanted = say("something that {who} can do", who=names_of(actors))
        if advice := self._pointer(words.word):
            return Refusal(say("{typed} is not {what}; {advice}", typed=quoted(words.word), what=wanted, advice=advice))
        if words.done or nearest(words.word, verbs.as_shown()):
            return words.missing(wanted, verbs.as_shown())
        if self._has_a_name_next(words):
            return words.missing(wanted, list(map(term, self._attacks_of(actors))))
        advice = say("help lists the commands")
        return Mendable(say("{typed} is not {what}; {advice}", typed=quoted(words.word), what=wanted, advice=advice))

    def _has_a_name_next(self, words: Reader) -> bool:
        """Whether a name follows the next word, which may then be meant as an attack."""
        rest = Reader(self._line)
        rest.at = words.at + 1
        return self._setting.names.look(rest) is not None

    def _order(self, command: Command, call: BaseCall) -> Order:
        if not (command.players or self._sender.seat.is_gm):
            raise Refusal(say(NOT_YOURS))
        self._check_outsiders(command, call.names)
        if command.when != "any" and not call.supposing:
            self._check_in_a_fight(call.verb, call.actors)
        if command.when == "map" and not has_map(self._world):
            raise Refusal(
                say(
                    "This fight has no map, and {verb} needs one; the GM's map 20x12 makes one",
                    verb=as_typed(call.verb),
                )
            )
        if command.needs_actors and not call.actors:
            raise Refusal(say("Say who first: {usage}", usage=command.usage))
        order = command.parse(call)
        call.words.finish(command.usage)
        self._check_outsiders(command, call.names)
        visitors = {person.id: person.name for person in call.names.named_outsiders if person.template}
        if visitors and isinstance(order.what, Action):
            return replace(order, what=replace(order.what, visitors=visitors))
        return order

    def _suppose_the_rest(self, words: Reader, start: _Start) -> Order:
        """Reads the rest of the line as a command that will not be done."""
        if start.supposing:
            raise Refusal(say("odds takes an attack or a check"))
        inner = self._parse_from(_Start(words.at, supposing=True))
        words.rest()
        return inner.order

    def _check_outsiders(self, command: Command | None, names: BaseNames) -> None:
        """Refuses any outsider who has been named and whom the command is not for."""
        allowed = command.outsiders if command else ""
        for person in names.named_outsiders:
            if not person.template and allowed != "survivors":
                raise Refusal(left_with_the_last_fight(person))
            if person.template and allowed != "kinds":
                survivors = [each.name for each in self._world.survivors.values() if each.kind == person.name]
                if survivors and allowed == "survivors":
                    choices = listed(survivors, "or")
                    raise Refusal(
                        say(
                            "{typed} could be {choices}; name them, with commas between",
                            typed=quoted(person.name),
                            choices=choices,
                        )
                    )
                raise Refusal(say("No {kind} is in the fight; add {kind} brings one in", kind=person.name))

    def _check_in_a_fight(self, verb: str, actors: list[Person]) -> None:
        if self._world.fight is None and self._sender.seat.is_gm:
            raise Refusal(say("No fight is running, and {verb} needs one; type start", verb=_verb_as_shown(verb)))
        if self._world.fight is None:
            raise Refusal(say("No fight is running, and {verb} needs one", verb=_verb_as_shown(verb)))
        if outside := [person for person in actors if person.id not in self._world.combatants]:
            raise not_in_the_fight(outside)

    def _pointer(self, word: str) -> str:
        """Returns advice on a word that is no typo but belongs elsewhere, or nothing."""
        key = fold(word)
        if own := dict(self._setting.grammar.pointers).get(key):
            return say(own)
        if not self._sender.seat.is_gm:
            return say(_PLAYERS_POINTERS.get(key, ""))
        if key in self._game.rules.conditions:
            return say("type is {condition}", condition=term(key))
        sheets = self._game.sheets
        stock_gear = (fold(raw["name"]) for table in sheets.gear for raw in sheets.stock[table])
        if len(key) > 2 and key in stock_gear:
            return say("it is not on the sheet, which edit opens")
        return say(_POINTERS.get(key, ""))
