"""The `check` command, for one or several, alone or as a contest (T4, T5, T15), and the reading of modifiers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine import limits
from engine.events import CheckedTogether, Modifier
from engine.refusal import Refusal
from engine.text import fold
from engine.world import NOBODY, BaseFight, C, Combatant, F, H, Person
from games.gurps_common.chances import roll_odds
from games.gurps_common.contests import Roller, compare, contest_odds, roll_together
from games.gurps_common.success import GurpsHouse, GurpsScene, GurpsWorld, by_the_gm, stated
from referee.action import GameAction, Outlook
from referee.language.command import BaseCall, Call, Order
from referee.language.names import names_of
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary

MOST_LEVEL = 99
_GMS_TO_GIVE = "Only the GM gives a roll a bonus or a penalty; leave it out"
_TRAILING_MODIFIER = r"[+−–—-]\d*$"

Sheeted = TypeVar("Sheeted", bound=Person)


class Check(GameAction[Person, Combatant, BaseFight, GurpsHouse], frozen=True):
    """Rolls from which nothing follows but the log."""

    rollers: tuple[Roller, ...]
    passed_over: tuple[int, ...] = ()
    against: Roller | None = None
    """Rolls once, against each of the others."""

    def play(self, scene: GurpsScene) -> None:
        if self.against is None:
            made = {roll.who: roll.succeeded for roll in roll_together(scene, self.rollers)}
        else:
            *rolls, opposing = roll_together(scene, (*self.rollers, self.against))
            made = {}
            for roll in rolls:
                scene.tell(result := compare(roll, opposing))
                made[roll.who] = result.who == roll.who and not result.tie
        tell_who_made_it(scene, made, self.passed_over)

    def chances(self, world: GurpsWorld, blind: bool) -> Outlook:
        target = self.rollers[0].target
        if self.against and not blind:
            return Outlook(contest_odds(world.house, target, self.against.target))
        return Outlook(roll_odds(world.house, target))

    def owners(self) -> tuple[int, ...]:
        return owners_of([*self.rollers, self.against] if self.against else self.rollers)


def owners_of(rollers: Sequence[Roller]) -> tuple[int, ...]:
    """Nobody, if a figure in it is the GM's to give."""
    given = any(term.source in ("gm", "level") for roller in rollers for term in roller.terms)
    return () if given else tuple(roller.who for roller in rollers)


def tell_who_made_it(scene: GurpsScene, made: dict[int, bool], passed_over: tuple[int, ...]) -> None:
    if len(made) + len(passed_over) > 1:
        failed = tuple(who for who in made if not made[who])
        scene.tell(CheckedTogether(tuple(who for who in made if made[who]), failed, passed_over))


def read_modifier(call: BaseCall) -> int | None:
    modifier = call.words.signed(limits.MODIFIER)
    if modifier is not None and not call.sender.seat.is_gm:
        raise Refusal(_GMS_TO_GIVE)
    return modifier


def read_modifiers(call: BaseCall, *flags: str) -> tuple[int, set[str]]:
    """The sum of any modifiers, and the flags among or after them."""
    total, found = 0, set[str]()
    while True:
        if (modifier := read_modifier(call)) is not None:
            total += modifier
        elif flag := call.words.option(*(flag for flag in flags if flag not in found)):
            found.add(flag)
        else:
            return total, found


class Skills(NamedTuple, Generic[Sheeted]):
    """What `check` needs to know of a game."""

    names: Callable[[Sheeted], Iterable[str]]
    """Someone's attributes and skills."""
    terms: Callable[[Sheeted, str, int], list[Modifier]]
    """The target for a skill with the GM's modifier. It refuses if they cannot try."""


def _read_skill(words: Reader, names: Iterable[str], whose: str) -> str | int:
    """A number is a bare level."""
    vocabulary = Vocabulary((name, name) for name in {fold(name): name for name in names}.values())
    if not ((match := words.look(vocabulary)) and match.exact):
        words.split_on(_TRAILING_MODIFIER)
    if _is_level(words) and not words.look(vocabulary):
        return words.number("a level", 1, MOST_LEVEL)
    return words.need(vocabulary, f"an attribute or a skill of {whose}", name=True)


def _is_level(words: Reader) -> bool:
    return words.word.isascii() and words.word.isdigit() and not words.quoted


def _at_level(who: int, level: int, modifier: int) -> Roller:
    return Roller(who, tuple(stated(Modifier("level", level), by_the_gm(modifier))), label="check")


def _roller(skills: Skills[Sheeted], person: Sheeted, skill: str | int, modifier: int) -> Roller:
    if person.dead:
        raise Refusal(f"{person.name} is dead")
    if isinstance(skill, int):
        return _at_level(person.id, skill, modifier)
    return Roller(person.id, tuple(skills.terms(person, skill, modifier)), label=skill)


def _read_opposition(call: Call[Sheeted, C, F, H], skills: Skills[Sheeted]) -> tuple[Roller, set[str]]:
    words = call.words
    if _is_level(words) and not ((match := call.names.look(words)) and match.exact):
        level = words.number("a level", 1, MOST_LEVEL)
        modifier, flags = read_modifiers(call, "secret")
        return _at_level(NOBODY, level, modifier), flags
    foe = call.names.one(words, "someone to roll against, or a level")
    if not (call.sender.seat.is_gm or foe.id in call.sender.seat.characters):
        raise Refusal("Only the GM calls for a contest; roll your own side of it without vs")
    skill = _read_skill(words, skills.names(foe), foe.name)
    modifier, flags = read_modifiers(call, "secret")
    return _roller(skills, foe, skill, modifier), flags


def read_check(call: Call[Sheeted, C, F, H], skills: Skills[Sheeted]) -> Order:
    """`SKILL [+N] [vs WHO SKILL [+N] | vs LEVEL] [secret]`."""
    skill = _read_skill(call.words, (name for actor in call.actors for name in skills.names(actor)), call.who)
    modifier, flags = read_modifiers(call, "secret")
    against = None
    if call.words.option("vs"):
        against, more = _read_opposition(call, skills)
        flags |= more

    def roller(person: Sheeted) -> Roller:
        if against and person.id == against.who:
            raise Refusal("A contest needs two different people")
        return _roller(skills, person, skill, modifier)

    able, passed_over = call.those_who_can_try(roller)
    check = Check(tuple(map(roller, able)), passed_over, against, secret="secret" in flags)
    preview = preview_of(call, able, check.rollers[0])
    if against:
        name = call.world.people[against.who].name if against.who else "the opposition"
        preview += f" against {name} at {against.target}"
    return Order(check, preview + ", in secret" * check.secret)


def preview_of(call: BaseCall, people: Sequence[Person], first: Roller) -> str:
    return f"{names_of(people)}: {call.verb} at {first.target} ({call.game.narrator.sum_of(first.terms)})"


def read_own_check(
    call: Call[Sheeted, C, F, H], purpose: str, terms: Callable[[Sheeted, int, set[str]], list[Modifier]], *flags: str
) -> tuple[Check, str]:
    """`[+N] [FLAG] [secret]`, for a roll like Fear or Will whose target `terms` gives. With its preview."""
    modifier, found = read_modifiers(call, *flags, "secret")
    if found - {"secret"} and not call.sender.seat.is_gm:
        raise Refusal(_GMS_TO_GIVE)

    def roller(person: Sheeted) -> Roller:
        if person.dead:
            raise Refusal(f"{person.name} is dead")
        return Roller(person.id, tuple(terms(person, modifier, found)), purpose)

    able, passed_over = call.those_who_can_try(roller)
    check = Check(tuple(map(roller, able)), passed_over, secret="secret" in found)
    return check, preview_of(call, able, check.rollers[0]) + ", in secret" * check.secret
