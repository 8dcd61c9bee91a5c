"""What people are called where room is short."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import pairwise

from engine.text import fold
from engine.world import PARTY, Person

_TITLES = frozenset(
    {"sir", "dame", "lady", "lord", "king", "queen", "prince", "princess", "captain", "sergeant", "inspector"}
    | {"mother", "father", "brother", "sister", "master", "doctor", "dr", "mr", "mrs", "ms", "the", "old", "young"}
    | {"hr", "herr", "fru", "frk", "kaptajn", "kaptein", "doktor", "betjent", "den", "gamle", "lille"}
)
_LONGEST_WHOLE = 12
"""Outside the party, a name of two words may be a sort of creature, as Giant Spider is. Only a long one is cut."""
_LONGEST_IN_A_SENTENCE = 20


def _first_name(name: str) -> str:
    """Returns the word after the last title that has one after it, or else the first word."""
    words = name.replace(",", " ").split() or [name]
    first = words[0]
    for word, following in pairwise(words):
        if word.islower() and word != words[0]:  # What follows `of` or `the` is no first name.
            break
        if word.casefold().rstrip(".") in _TITLES:
            first = following
    return first


def _may_be_cut(person: Person) -> bool:
    if person.kind or person.name[-1:].isdigit():
        return False
    return person.side == PARTY or len(person.name) > _LONGEST_WHOLE


def first_names(people: Collection[Person]) -> dict[int, str]:
    """Returns the first names of those who can go by one, since nobody else has it."""
    names = {person.id: _first_name(person.name) for person in people if _may_be_cut(person)}
    others = {person.kind or person.name for person in people if person.id not in names}
    bearers = Counter(map(fold, [*names.values(), *map(_first_name, others)]))
    return {who: name for who, name in names.items() if bearers[fold(name)] == 1}


def short_names(people: Collection[Person]) -> dict[str, str]:
    """Returns what sentences call those whose names are very long, by the whole name.

    Outside the party it takes a title to tell a first name from the start of Giant Venomous Spider.
    """
    long_named = [person for person in people if len(person.name) > _LONGEST_IN_A_SENTENCE]
    firsts = first_names(people) if long_named else {}
    return {
        person.name: firsts[person.id]
        for person in long_named
        if person.id in firsts and (person.side == PARTY or not person.name.startswith(firsts[person.id]))
    }


def with_short_names(text: str, names: Mapping[str, str]) -> str:
    """Returns a finished sentence with those of `short_names` in it."""
    for whole in sorted(names, key=len, reverse=True):
        text = text.replace(whole, names[whole])
    return text
