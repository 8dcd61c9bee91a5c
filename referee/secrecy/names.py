"""Names that are a secret, and the texts that would give them away.

Whether a text gives a name away is settled when it is written. It is then held back until the players have seen
someone of that name, whatever has become of the one who was hidden.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise, product

from msgspec.structs import replace

from campaigns.lexicon.lexicon import SCANDINAVIAN, meanings
from campaigns.saves.journal import Seen
from engine.rules import BaseRules
from engine.text import fold, mentions
from engine.world import PARTY, BaseWorld, Departure, Person

_Someone = Person | Departure | Seen


def names_of_each(people: Iterable[_Someone]) -> set[str]:
    """Returns their names, and the kinds that they are copies of."""
    return {name for person in people for name in (person.name, person.kind) if name}


def in_view(world: BaseWorld) -> list[Person]:
    """Returns those whom all players know to be there: the party and the running fight, but for the secret."""
    present = (person for person in world.cast() if person.side == PARTY or person.id in world.combatants)
    return [person for person in present if not person.is_secret]


def _out_of_play(world: BaseWorld) -> Iterator[Person | Departure]:
    """Yields those who have been in a fight and are not in the world now: parked, departed or surviving."""
    yield from world.survivors.values()
    for fight in (world.fight, *world.parked):
        if fight:
            yield from fight.copies.values()
            yield from fight.departed.values()


def _unless_seen(names: set[str], seen: Iterable[str]) -> set[str]:
    known = set(map(fold, seen))
    return {name for name in names if fold(name) not in known}


def hidden_names(world: BaseWorld) -> set[str]:
    """Returns the names of those who are hidden in the world now, and of each kind of which none is in view."""
    hidden = names_of_each(person for person in world.people.values() if person.is_secret and not person.template)
    return _unless_seen(hidden, names_of_each(in_view(world))) if hidden else hidden


def _lying_in_wait(world: BaseWorld) -> set[str]:
    """Returns the names that the prepared encounters hide."""
    return {entrant.name for encounter in world.encounters for entrant in encounter.entrants if entrant.hidden}


def secret_names(world: BaseWorld) -> set[str]:
    """Returns the names of all who are hidden, whether they are here, gone, parked, expected or only prepared."""
    out_of_play = list(_out_of_play(world))
    names = hidden_names(world) | _unless_seen(_lying_in_wait(world), world.unveiled)
    names |= names_of_each(person for person in out_of_play if person.is_secret)
    for fight in (world.fight, *world.parked):
        if fight:
            names |= {arrival.person.name for arrival in fight.expected if arrival.hidden}
    if not names:
        return names
    seen = [*in_view(world), *(person for person in out_of_play if not person.is_secret)]
    return _unless_seen(names, names_of_each(seen))


def given_away(text: str, names: Collection[str], language: str) -> set[str]:
    """Returns those of the names that the text mentions, also with the s of a plural or a genitive.

    In the campaign's language, any form of a kind's name counts too: `reven` gives away the Fox.
    """
    kinds = _kinds_in(text, language) if names and language in SCANDINAVIAN else set()
    return {name for name in names if name in kinds or mentions(text, name) or mentions(text, f"{name}s")}


def _kinds_in(text: str, language: str) -> set[str]:
    """Returns the kinds that the text names, and each with the number that follows it."""
    words = re.findall(r"\w+", text)
    kinds = set()
    for word, following in pairwise([*words, ""]):
        for form, category in product((word, word.removesuffix("s")), ("kind", "kinds")):
            for kind in meanings(category, form, (language,)):
                kinds |= {kind, f"{kind} {following}"}
    return kinds


def settled(before: BaseWorld, after: BaseWorld, rules: BaseRules) -> BaseWorld:
    """Returns the world after a change, with what it now holds back from the players and what they have now seen."""
    lying_in_wait = _lying_in_wait(after)
    secret = secret_names(before) | secret_names(after)
    if not (secret or lying_in_wait or after.held_back):
        return after
    revealed = [person for who, person in after.people.items() if _was_revealed(before.people.get(who), person)]
    seen = names_of_each([*in_view(after), *revealed])
    newly_unveiled = lying_in_wait - _unless_seen(lying_in_wait, seen) - set(after.unveiled)
    hidden = hidden_names(before) | hidden_names(after)
    older_texts = _texts_on_people(before, rules)
    held_back = {}
    for text in sorted(_texts_on_people(after, rules)):
        names = given_away(text, hidden if text in older_texts else secret, after.language)
        names.update(after.held_back.get(text, ()))
        if still_secret := _unless_seen(names, seen):
            held_back[text] = tuple(sorted(still_secret))
    return replace(after, held_back=held_back, unveiled=(*after.unveiled, *sorted(newly_unveiled)))


def _was_revealed(before: Person | None, after: Person) -> bool:
    return before is not None and before.hidden and not after.is_secret


def _texts_on_people(world: BaseWorld, rules: BaseRules) -> set[str]:
    """Returns all the free text that players might be shown on someone: conditions, tasks and plans."""
    texts: set[str] = set()

    def note(text: str) -> bool:
        texts.add(text)
        return True

    people = [*world.people.values(), *world.survivors.values()]
    for fight in (world.fight, *world.parked):
        if fight:
            people += fight.copies.values()
            for combatant in fight.combatants.values():
                texts.update(combatant.parked_conditions)
                rules.plans_without_text(combatant, note)
    for person in people:
        texts.update(person.conditions)
        rules.without_text(person, note)
    return texts
