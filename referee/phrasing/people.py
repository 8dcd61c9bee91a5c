"""Whom some words mean: a name as a command takes it, or an inflected or translated one, like `reven` or `orken`."""

from campaigns.lexicon.lexicon import meanings
from engine.text import fold, in_quotes, loose_words
from referee.language.names import BaseNames, Group
from referee.language.reader import Reader
from referee.phrasing.wording import Wording

_LONGEST_NAME = 6
_LONGEST_ENDING = 4
_SHORTEST_STEM = 2

Named = tuple[int, Group]
"""The position after a name, and whom it means."""


def _stems(word: str) -> list[tuple[str, bool]]:
    """Returns what is left of a word without each ending that it may have, and whether that ending is a plural's."""
    cuts = range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word))
    return [(word[:cut], number == "plural") for cut in cuts for number in meanings("ending", word[cut:])]


def _kinds_called(name: str) -> set[str]:
    return {fold(name), *(fold(kind) for kind in meanings("kind", name))}


class People:
    """The people who are named in one line."""

    def __init__(self, wording: Wording, names: BaseNames) -> None:
        self._wording = wording
        self._names = names

    def at(self, at: int) -> list[Named]:
        """Returns whom the words there could mean. `the thug` is each of the thugs, and so is unclear among several."""
        if self._wording.shape(at) == "quoted":
            return [(at + 1, group) for group in self._called(self._wording.words[at].text)]
        if self._wording.shape(at) != "letters":
            return []
        return self._by_rank(at) or max(self._as_typed(at), self._inflected(at), key=_reach)

    def _called(self, name: str) -> list[Group]:
        """Returns those of whom that is the name, or a whole word of it."""
        match = self._names.look(Reader(in_quotes(name)))
        return [group for group in match.candidates if match.exact or _has_words(group, name)] if match else []

    def _as_typed(self, at: int) -> list[Named]:
        wording = self._wording
        words = wording.words[at : at + _LONGEST_NAME]
        match = self._names.look(Reader(" ".join(word.text for word in words)))
        if match is None:
            return []
        typed = " ".join(word.text for word in words[: match.length])
        is_like_t2 = match.length == 2 and words[0].end == words[1].start
        is_like_an = at == 0 and bool(wording.ends_of("a", at))
        may_be_short = is_like_t2 or is_like_an or not wording.is_in_a_lexicon(at)
        groups = [group for group in match.candidates if may_be_short or match.exact or _has_words(group, typed)]
        is_definite = at > 0 and bool(wording.ends_of("the", at - 1))
        found = []
        for group in groups:
            is_one = is_definite and fold(typed) == fold(group.name)
            found += self._one_or_all(group, at + match.length, is_one=is_one, is_english=True)
        return found

    def _inflected(self, at: int) -> list[Named]:
        wording = self._wording
        kinds = [(end, kind, False) for end, kind in wording.in_category("kind", at)]
        kinds += [(end, kind, True) for end, kind in wording.in_category("kinds", at)]
        found = []
        for end, kind, is_plural in kinds:
            for group in self._of_kind(kind):
                found += self._one_or_all(group, end, is_one=not is_plural, is_english=False)
        if not wording.is_in_a_lexicon(at):
            for stem, is_plural in _stems(wording.words[at].text):
                for group in self._called(stem):
                    found += self._one_or_all(group, at + 1, is_one=not is_plural, is_english=False)
        return found

    def _of_kind(self, kind: str) -> list[Group]:
        """Returns those who go by that kind's name, in any language."""
        present = [group for name, group in self._names.vocabulary.names if fold(kind) in _kinds_called(name)]
        return present or [group for group in self._called(kind) if group.sort == "outsider"]

    def _one_or_all(self, group: Group, end: int, is_one: bool, is_english: bool) -> list[Named]:
        """Reads the number that may follow a kind. After an English word, `to` and `fire` are not numbers."""
        if group.sort != "kind":
            return [(end, group)]
        wording = self._wording
        for start in (end, *wording.ends_of("numbered", end)):
            for after, number in wording.numbers(start):
                is_another_word = is_english and start == end and len(wording.senses_at(start)) > 1
                if not is_another_word and (copies := self._called(f"{group.name} {number}")):
                    return [(after, copy) for copy in copies]
        if not is_one:
            return [(end, group)]
        return [(end, Group(self._names.world.people[who].name, "person", (who,))) for who in group.ids]

    def _by_rank(self, at: int) -> list[Named]:
        """Reads `second thug` as Thug 2."""
        found = []
        for start, number in self._wording.in_category("rank", at):
            for end, group in self.at(start):
                person = self._names.world.people.get(group.ids[0])
                if person and person.kind and self._wording.shape(end - 1) == "letters":
                    found += [(end, copy) for copy in self._called(f"{person.kind} {number}")]
        return found


def _reach(found: list[Named]) -> int:
    return max((end for end, _ in found), default=0)


def _has_words(group: Group, typed: str) -> bool:
    """Whether all that is typed are whole words of the name."""
    in_full = {*loose_words(group.name), *map(fold, group.name.split())}
    return in_full.issuperset(loose_words(typed))


def newcomers(wording: Wording, at: int, names: list[str]) -> list[tuple[int, str]]:
    """Returns which of those names the words there could mean: a whole one, or else any that has such a word."""
    if wording.shape(at) == "quoted":
        return [(at + 1, wording.words[at].text)]
    for end, text in reversed(wording.phrases(at)):
        kinds = [*meanings("kind", text), *meanings("kinds", text)] or [stem for stem, _ in _stems(text)]
        for keys in ({fold(text)}, set(map(fold, kinds))):
            whole = [name for name in names if keys & _kinds_called(name)]
            if found := whole or [name for name in names if keys.intersection(map(fold, name.split()))]:
                return [(end, name) for name in found]
    return []
