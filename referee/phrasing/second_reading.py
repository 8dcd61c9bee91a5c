"""The second reading of a refused line. Every word must be accounted for, and the parser must take just one result."""

from collections.abc import Callable

from engine.refusal import Refusal
from engine.speech import say
from engine.text import did_you_mean, listed, nearest, quoted, with_advice, without_quotes
from referee.language.command import Parsed
from referee.language.reader import Incomplete, Mendable
from referee.phrasing.matching import Matcher
from referee.phrasing.phrasings import phrasebook
from referee.phrasing.slots import Glossary, Slots
from referee.phrasing.wording import Wording

_MOST_WORDS = 30
_LONGEST_LINE = 200


class SecondReading:
    """One line, with the plain commands that it could mean."""

    def __init__(self, line: str, glossary: Glossary, selected: str) -> None:
        self.is_unclear = False
        """Whether the parser took several of them."""
        self._glossary = glossary
        self._wording = Wording(line if len(line) <= _LONGEST_LINE else "")
        self._slots = Slots(self._wording, glossary, selected)
        if reordered := self._with_the_subject_first():
            self._wording = Wording(reordered)
            self._slots = Slots(self._wording, glossary, selected)
        book = phrasebook(glossary.grammar.game.sheets.data, glossary.verbs)
        self._matcher = Matcher(self._wording, book, self._slots)
        self._commands = self._matcher.plain_commands() if len(self._wording.words) <= _MOST_WORDS else []

    def _with_the_subject_first(self) -> str:
        """Returns `så skyder anna viggo` as `anna skyder viggo`, or nothing if the line is not of that kind."""
        wording = self._wording
        verb_at = max(wording.ends_of("opener", 0), default=0)
        if not verb_at or self._slots.named_at(verb_at):
            return ""
        for end, _ in self._slots.named_at(verb_at + 1):
            verb = wording.words[verb_at]
            name_ends = wording.words[end - 1].end
            return f"{wording.line[verb.end : name_ends]} {verb.text}{wording.line[name_ends:]}".strip()
        return ""

    def parsed(self, parse: Callable[[str], Parsed]) -> Parsed | None:
        """Returns the one command that the line means, or None if it is like none. Otherwise it is refused."""
        taken: list[Parsed] = []
        refusals: list[Refusal] = []
        for command in self._commands:
            try:
                parsed = parse(command)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            if all(parsed.order.what != other.order.what for other in taken):
                taken.append(parsed._replace(is_rephrased=True))
        if len(taken) > 1:
            self.is_unclear = True
            lines = [without_quotes(parsed.line) for parsed in taken]
            raise Mendable(say("That could be {commands}; Tab chooses", commands=listed(lines, "or", most=3)), lines)
        if refusals and not taken:
            raise min(refusals, key=lambda refusal: isinstance(refusal, Mendable))  # The rules' reason says most.
        return taken[0] if taken else None

    @property
    def begins_with_a_filler(self) -> bool:
        return bool(self._wording.words) and bool(self._wording.ends_of("filler", 0))

    def got_past(self, understood: int) -> bool:
        """Whether this reading took a word that lies beyond the line's first `understood` characters."""
        at = self._matcher.furthest
        return at > 0 and self._wording.words[at - 1].start >= understood

    def better_reason(self, understood: int) -> Refusal | None:
        """Returns why the line is like no command, if this reading got past the first `understood` characters."""
        wording = self._wording
        actor = self._slots.actor if self._matcher.lacks_a_weapon else None
        if actor and wording.shape(self._matcher.furthest) == "":
            attacks = listed([arm.name for arm in self._slots.arms], "or")
            return Refusal(say("{who} cannot attack that way; try {attacks}", who=actor.name, attacks=attacks))
        if not self.got_past(understood):
            return None
        at = wording.past_fillers(self._matcher.furthest)[-1]
        if at == len(wording.words):
            return Incomplete(say("Go on: that is not yet a whole command"))
        word = wording.words[at]
        names = [part for name, _ in self._glossary.names.vocabulary.names for part in name.split()]
        is_unknown = word.shape == "letters" and not (wording.senses_at(at) or self._slots.named_at(at))
        near = nearest(word.text, names) if is_unknown else None
        reason = say("{typed} does not fit here", typed=quoted(word.text))
        if near is None:
            return Refusal(reason)
        mended = f"{wording.line[: word.start]}{near}{wording.line[word.end :]}"
        return Mendable(with_advice(reason, did_you_mean(near)), [mended])
