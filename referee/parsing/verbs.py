"""The words that can stand as a line's verb: the commands, and the names of the actors' attacks."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.speech import as_typed, term
from engine.text import fold
from referee.language.command import Command
from referee.language.reader import Reader
from referee.language.releases import FIRST_RELEASE, LATEST_RELEASE
from referee.language.vocabulary import Match, Vocabulary, later_words


class Verb(Struct, frozen=True):
    word: str
    is_attack: bool


@lru_cache(maxsize=128)
def _vocabulary(attacks: tuple[str, ...], offered: tuple[str, ...], unoffered: tuple[str, ...]) -> Vocabulary[Verb]:
    own = [(name, Verb(name, is_attack=True)) for name in attacks if name.lower() not in (*offered, *unoffered)]
    commands = [(word, Verb(word, is_attack=False)) for word in offered]
    return Vocabulary([*own, *commands], aliases=[(word, Verb(word, is_attack=False)) for word in unoffered])


class Verbs:
    """The verbs that could come at one position of a line."""

    def __init__(
        self,
        attacks: Sequence[str],
        commands: Sequence[Command],
        names: Collection[str],
        is_gm: bool,
        has_map: bool = False,
    ) -> None:
        """`names` are the folded words that no newer command may take. A player is offered only their own commands."""
        self._attacks = tuple(attacks)
        self._commands = [command for command in commands if not (command.is_newer and command.verb in names)]
        self._is_gm = is_gm
        self._has_map = has_map
        self._by_release: dict[int, Vocabulary[Verb]] = {}
        self._newer = {command.verb: command.since for command in self._commands if command.is_newer}

    def _is_offered(self, command: Command) -> bool:
        return (command.players or self._is_gm) and (self._has_map or command.when != "map")

    def vocabulary(self, release: int = LATEST_RELEASE) -> Vocabulary[Verb]:
        if release not in self._by_release:
            self._by_release[release] = self._vocabulary_of(release)
        return self._by_release[release]

    def _vocabulary_of(self, release: int) -> Vocabulary[Verb]:
        commands = [command for command in self._commands if command.since <= release]
        offered = tuple(command.verb for command in commands if self._is_offered(command))
        unoffered = tuple(command.verb for command in commands if not self._is_offered(command))
        return _vocabulary(self._attacks, offered, unoffered)

    def offered(self) -> list[str]:
        return [word for word, _ in self.vocabulary().names]

    def as_shown(self) -> list[str]:
        """Returns those that are offered, in the reader's language."""
        return [term(word) if verb.is_attack else as_typed(word) for word, verb in self.vocabulary().names]

    def look(self, words: Reader, forced: bool) -> Match[Verb] | None:
        """Returns what the next words could be. Unless `forced`, the start of an older word still means that word."""
        if not words.word.isascii():  # `så` is not the start of `say`, nor `død` of `dodge`.
            return words.look(_vocabulary(self._attacks, (), ()))
        release = words.known.release
        match = words.look(self.vocabulary(release))
        if release > FIRST_RELEASE:
            self._note_any_newer(words)
        if match is None or match.exact or forced:
            return match
        for older in range(FIRST_RELEASE, release):
            if older_match := words.look(self.vocabulary(older)):
                return older_match
        return match

    def _note_any_newer(self, words: Reader) -> None:
        start = fold(words.word)
        for verb, since in self._newer.items():
            if start and verb.startswith(start):
                words.known.has(since)


def attack_by_a_later_word(words: Reader, attacks: Sequence[str]) -> Match[Verb] | None:
    """Returns the attacks that have the next word further on in their names."""
    aliases = [(word, Verb(name, is_attack=True)) for name in attacks for word in later_words(name)]
    match = words.look(Vocabulary([], aliases))
    return match and replace(match, candidates={verb: verb.word for verb in match.candidates})


def attack_as_shown(words: Reader, attacks: Sequence[str]) -> Match[Verb] | None:
    """Returns the attack that the next words name in the reader's language."""
    aliases = [(term(name), Verb(name, is_attack=True)) for name in attacks if term(name) != name]
    match = words.look(Vocabulary([], aliases, starts=False))
    return match and replace(match, candidates={verb: verb.word for verb in match.candidates})
