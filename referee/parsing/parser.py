"""A typed line into something to do: `[WHO] VERB [TARGET] [OPTIONS]`.

A line is read with each release's words in turn, as `language/releases.py` explains. `/` before a keyword forces it.
Only a line that they all refuse gets the second reading of `phrasing/`.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import as_typed, say
from engine.text import fold, mentions
from engine.world import BaseWorld
from referee.action import Action
from referee.commands.all_commands import commands_of
from referee.language.command import Grammar, Parsed
from referee.language.line_length import check_length
from referee.language.names import BaseNames, Names
from referee.language.reader import Expectation, Incomplete, Mendable, Reader
from referee.language.releases import FIRST_RELEASE, LATEST_RELEASE
from referee.language.vocabulary import Vocabulary
from referee.parsing.interpretation import Interpretation, Setting, Unknown
from referee.parsing.verbs import Verbs
from referee.requests import Select
from referee.seat import Sender

if TYPE_CHECKING:
    from referee.phrasing.slots import Glossary

_FEWEST_WORDS_TO_REPHRASE = 3
"""A shorter line that is right as far as it goes is only half typed."""
_EVERYDAY_STARTS = ("i", "si", "hel")
"""Whole words in some language that are also the start of a command with free text: is, side and help."""
_RELEASE_OF_OUTSIDERS = 2
"""The release from which a line can name a surname, or a kind that is not in the fight."""


class Parser:
    """Reads lines in one world. The names are indexed once, however many keys are typed."""

    def __init__(self, world: BaseWorld, grammar: Grammar, snapshots: Callable[[], list[str]] = list) -> None:
        self.world = world
        self.grammar = grammar
        self.snapshots = snapshots
        self.game = grammar.game
        self.commands = commands_of(grammar)
        self._verbs: dict[Hashable, Verbs] = {}
        self._glossaries: dict[bool, Glossary] = {}

    @cached_property
    def names(self) -> BaseNames:
        return Names(self.world, self.grammar.reserved)

    @cached_property
    def names_by_any_word(self) -> BaseNames:
        return self.names.with_later_words()

    @cached_property
    def all_names(self) -> BaseNames:
        """The names with every outsider. A kind that is not in the fight goes by an id below 0."""
        kinds = {fold(kind.name): kind for kind in self.game.sheets.stock_kinds(self.world.house)}
        kinds |= {fold(person.name): person for person in self.world.people.values() if person.template}
        visitors = [replace(kind, id=-number) for number, kind in enumerate(kinds.values(), 1)]
        return self.names_by_any_word.with_outsiders([*self.world.survivors.values(), *visitors])

    @cached_property
    def taken_words(self) -> set[str]:
        """The folded names of all people and kinds, which no newer keyword takes."""
        return {fold(name) for person in self.world.people.values() for name in (person.name, person.kind)}

    @cached_property
    def _kinds_of_the_spared(self) -> set[str]:
        """The kinds after which a character is named, as Thug 2 is."""
        numbered = [person.name for person in self.world.cast() if not person.kind and person.name[-1].isdigit()]
        stems = {name.rstrip("0123456789").rstrip() for name in numbered}
        templates = [person.name for person in self.world.people.values() if person.template]
        return stems.intersection([*self.game.sheets.stock_names, *templates])

    def _interpretation(self, line: str, sender: Sender, release: int, forced: bool = False) -> Interpretation:
        if release < _RELEASE_OF_OUTSIDERS:
            names = self.names
        elif sender.seat.is_gm:
            names = self.all_names
        else:
            names = self.names_by_any_word
        setting = Setting(self.world, self.grammar, self.commands, names, self.taken_words, self.snapshots, self._verbs)
        return Interpretation(line, sender, setting, release, forced)

    def _newest(self, line: str, sender: Sender) -> Interpretation:
        """Returns the line as the latest release reads it."""
        if self._is_forced(line):
            return self._interpretation(f" {line[1:]}", sender, LATEST_RELEASE, forced=True)
        return self._interpretation(line, sender, LATEST_RELEASE)

    def _is_forced(self, line: str) -> bool:
        return line.startswith("/") and not any(word.startswith("/") for word in self.taken_words)

    def expectations(self, line: str, sender: Sender) -> list[Expectation]:
        """Returns what is looked for in reading the line, which is what Tab can offer."""
        interpretation = self._newest(line, sender)
        with suppress(Refusal):
            check_length(line)
            interpretation.parse()
        return interpretation.expected

    def parse(self, line: str, sender: Sender) -> Parsed:
        check_length(line)
        if self._is_forced(line):
            return self._newest(line, sender).parse()
        if spoken := self._as_everyday_speech(line, sender):
            return spoken
        tried: list[Interpretation] = []
        try:
            return self._parse_plain(line, sender, tried)
        except Refusal as refusal:
            first = tried[-1]
            if isinstance(refusal, Incomplete):
                if len(line.split()) < _FEWEST_WORDS_TO_REPHRASE:
                    raise
            elif first.is_a_whole_attack:
                raise
            stuck_at = max((expectation.start for expectation in first.expected), default=0)
            return self._parse_again(line, sender, refusal, understood=len(line) if first.has_verb else stuck_at)

    def _as_everyday_speech(self, line: str, sender: Sender) -> Parsed | None:
        """Reads `I attack Bo` as it is meant, although `i` is the start of `is`, which would take any words."""
        words = line.lower().split()
        if len(words) < _FEWEST_WORDS_TO_REPHRASE or words[0] not in _EVERYDAY_STARTS or words[0] in self.taken_words:
            return None
        with suppress(Refusal):
            return self._parse_again(line, sender, Unknown(""), understood=0)
        return None

    def _parse_again(self, line: str, sender: Sender, refusal: Refusal, understood: int) -> Parsed:
        """Gives a refused line its second reading. The first got through `understood` of its characters."""
        from referee.phrasing.second_reading import SecondReading  # A plain command never pays for loading it.

        second = SecondReading(line, self._glossary(sender), sender.selected)
        if second.begins_with_a_filler:  # `the` is no start of `theme` here.
            understood = 0
        try:
            if parsed := second.parsed(lambda plain: self._parse_plain(plain, sender, [])):
                return parsed
        except Refusal as second_refusal:
            if second.is_unclear or second.got_past(understood):
                raise second_refusal from None
        if not isinstance(refusal, Incomplete | Unknown) and (reordered := self._name_first(line, sender)):
            return reordered
        if sender.seat.is_gm and (advice := self._who_has_left(line) or self._command_behind_a_name(line, refusal)):
            raise Refusal(advice) from None
        reason = second.better_reason(understood)
        if reworded := self._with_english_verb(line, sender):
            try:
                return self._parse_plain(reworded, sender, [])._replace(is_rephrased=True)
            except Refusal as of_the_command:
                refusal = of_the_command
        raise reason or refusal from None

    def _with_english_verb(self, line: str, sender: Sender) -> str:
        """Returns the line with its verb in English, if it has one as the reader's hints show it."""
        verbs = Vocabulary(((as_typed(verb), verb) for verb in self.commands if as_typed(verb) != verb), starts=False)
        words = Reader(line)
        names = self.all_names if sender.seat.is_gm else self.names_by_any_word
        if not words.look(verbs) and (name := names.look(words)):
            words.at += name.length
        match = words.look(verbs)
        if match is None:
            return ""
        start = words.position
        words.at += match.length
        return f"{line[:start]}{next(iter(match.candidates))} {line[words.position :]}"

    def _glossary(self, sender: Sender) -> "Glossary":
        from referee.phrasing.slots import Glossary

        is_gm = sender.seat.is_gm
        if is_gm not in self._glossaries:
            names = self.all_names if is_gm else self.names_by_any_word
            self._glossaries[is_gm] = Glossary(names, self.grammar, self.commands, is_the_gms=is_gm)
        return self._glossaries[is_gm]

    def _parse_plain(self, line: str, sender: Sender, tried: list[Interpretation]) -> Parsed:
        """Reads a plain command, and adds to `tried` the readings that it takes."""
        if any(mentions(line, kind) for kind in self._kinds_of_the_spared):
            with suppress(Refusal):  # `Thug` is the kind's whole name, and only the start of Thug 2's.
                return self._interpretation(line, sender, _RELEASE_OF_OUTSIDERS).parse()
        return self._parse_as_released(line, sender, tried)

    def _parse_as_released(self, line: str, sender: Sender, tried: list[Interpretation]) -> Parsed:
        """Returns the line as the earliest release that takes it would read it. A bare name gives way to a command."""
        selection: Parsed | None = None
        for release in range(FIRST_RELEASE, LATEST_RELEASE + 1):
            interpretation = self._interpretation(line, sender, release)
            tried.append(interpretation)
            try:
                parsed = interpretation.parse()
                if not isinstance(parsed.order.what, Select):
                    return parsed
                selection = parsed
            except Refusal as refusal:
                reason = refusal
            if release >= _RELEASE_OF_OUTSIDERS and not interpretation.known.met_a_newer_word:
                break
        if selection:
            return selection
        raise reason

    def _who_has_left(self, line: str) -> str:
        """Returns the reason if the line starts with someone who has left the fight."""
        departed = self.world.fight.departed.values() if self.world.fight else ()
        gone = Vocabulary((each.name, each) for each in departed if fold(each.name) not in self.taken_words)
        match = Reader(line).look(gone)
        if not (match and match.exact):
            return ""
        person = next(iter(match.candidates))
        if person.fled:
            return say("{who} has fled; undo goes back", who=person.name)
        return say("{who} has left the fight; undo goes back", who=person.name)

    def _command_behind_a_name(self, line: str, refusal: Refusal) -> str:
        """Returns the reason if the line starts with a name that is also a newer command."""
        word = fold(Reader(line).word)
        command = self.commands.get(word)
        if command and command.is_newer and word in self.taken_words and not isinstance(refusal, Incomplete):
            return say("{reason}. If you mean the command, type /{line}", reason=refusal, line=line.strip())
        return ""

    def _name_first(self, line: str, sender: Sender) -> Parsed | None:
        """Reads `side Bo party` as `Bo side party`. It only suggests a deed so, since `dodge Bo` may not be Bo's."""
        words = Reader(line)
        verb = words.advance()
        start = words.position
        name = self.all_names.look(words)
        if name is None or fold(verb) == "is":  # `is Bo dead` is a question.
            return None
        words.at += name.length
        reordered = f"{line[start : words.position].strip()} {verb} {line[words.position :]}".strip()
        try:
            parsed = self._interpretation(reordered, replace(sender, selected=""), LATEST_RELEASE).parse()
        except Refusal:
            return None
        command = self.commands.get(fold(verb))
        if command is None or (command.players and isinstance(parsed.order.what, Action)):
            raise Mendable(say("The name comes first: {line}", line=reordered), [reordered]) from None
        return parsed._replace(is_rephrased=True)
