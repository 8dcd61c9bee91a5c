"""The `check` command, for one or several, alone or as a contest (T4, T5, T15), and the reading of modifiers."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from engine import effects, limits
from engine.events import CheckedTogether
from engine.modifiers import Modifier
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.text import fold
from engine.world import NOBODY, BaseFight, C, Combatant, F, H, Person
from games.gurps_common.chances import roll_odds
from games.gurps_common.contests import CONTEST, Roller, compare, contest_odds, roll_together
from games.gurps_common.success import GurpsHouse, GurpsScene, GurpsWorld, by_the_gm, stated
from referee.action import GameAction, Outlook
from referee.language.command import BaseCall, Call, Order
from referee.language.reader import Reader
from referee.language.vocabulary import Vocabulary
from referee.wording.people import names_of

MOST_LEVEL = 99
_GMS_TO_GIVE = sayable("Only the GM gives a roll a bonus or a penalty; leave it out")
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
            with scene.deed(CONTEST):
                made = self._contest(scene, self.against)
        tell_who_made_it(scene, made, self.passed_over)

    def _contest(self, scene: GurpsScene, against: Roller) -> dict[int, bool]:
        """Returns whether each of the rollers won."""
        *rolls, opposing = roll_together(scene, (*self.rollers, against))
        won = {}
        for roll in rolls:
            result = compare(roll, opposing)
            scene.tell(result)
            won[roll.who] = result.who == roll.who and not result.tie
        return won

    def chances(self, world: GurpsWorld, blind: bool) -> Outlook:
        target = self.rollers[0].target
        if self.against and not blind:
            return Outlook(contest_odds(world.house, target, self.against.target))
        return Outlook(roll_odds(world.house, target))

    def owners(self) -> tuple[int, ...]:
        """Returns those who roll, or nobody if a figure in it is the GM's to give."""
        rollers = (*self.rollers, self.against) if self.against else self.rollers
        sources = {modifier.source for roller in rollers for modifier in roller.terms}
        if sources & {"gm", "level"}:
            return ()
        return tuple(roller.who for roller in rollers)


def tell_who_made_it(scene: GurpsScene, made: dict[int, bool], passed_over: tuple[int, ...]) -> None:
    """Sums up a check, if it was for several."""
    if len(made) + len(passed_over) > 1:
        succeeded = tuple(who for who in made if made[who])
        failed = tuple(who for who in made if not made[who])
        scene.tell(CheckedTogether(succeeded, failed, passed_over))


def read_modifier(call: BaseCall) -> int | None:
    """Reads a `+N` or `-N`, which only the GM may give."""
    modifier = call.words.signed(limits.MODIFIER)
    if modifier is not None and not call.sender.seat.is_gm:
        raise Refusal(say(_GMS_TO_GIVE))
    return modifier


def read_modifiers(call: BaseCall, *flags: str) -> tuple[int, set[str]]:
    """Reads any modifiers and flags, in any order. Returns the sum, and the flags that were found."""
    total = 0
    found: set[str] = set()
    while True:
        modifier = read_modifier(call)
        if modifier is not None:
            total += modifier
            continue
        flag = call.words.option(*(flag for flag in flags if flag not in found))
        if not flag:
            return total, found
        found.add(flag)


class Skills(Struct, Generic[Sheeted], frozen=True):
    """What `check` needs to know of a game."""

    names: Callable[[Sheeted], Iterable[str]]
    """Someone's attributes and skills."""
    terms: Callable[[Sheeted, str, int], list[Modifier]]
    """The target for a skill with the GM's modifier. It refuses if they cannot try."""


def _read_skill(words: Reader, names: Iterable[str], whose: str) -> str | int:
    """Reads a skill or an attribute, or a number, which is a bare level."""
    spellings = {fold(name): name for name in names}
    vocabulary = Vocabulary((name, name) for name in spellings.values())
    match = words.look(vocabulary)
    if not (match and match.exact):
        words.split_on(_TRAILING_MODIFIER)
    if _is_level(words) and not words.look(vocabulary):
        return _read_level(words)
    return words.need(vocabulary, say("an attribute or a skill of {who}", who=whose), name=True)


def _is_level(words: Reader) -> bool:
    return words.word.isascii() and words.word.isdigit() and not words.quoted


def _read_level(words: Reader) -> int:
    return words.number(say("a level"), 1, MOST_LEVEL)


def _check_alive(person: Person) -> None:
    if person.dead:
        raise Refusal(say("{who} is dead", who=person.name))


def _at_level(who: int, level: int, *modifiers: Modifier) -> Roller:
    return Roller(who, tuple(stated(Modifier("level", level), *modifiers)), label="check")


def _roller(skills: Skills[Sheeted], person: Sheeted, skill: str | int, modifier: int) -> Roller:
    _check_alive(person)
    if isinstance(skill, int):
        return _at_level(person.id, skill, *effects.modifiers(person.effects, "check"), by_the_gm(modifier))
    return Roller(person.id, tuple(skills.terms(person, skill, modifier)), label=skill)


def _is_bare_level(call: BaseCall) -> bool:
    """Says whether the next word is a number, and not someone who is called by one."""
    if not _is_level(call.words):
        return False
    match = call.names.look(call.words)
    return not (match and match.exact)


def _read_opposition(call: Call[Sheeted, C, F, H], skills: Skills[Sheeted]) -> tuple[Roller, set[str]]:
    """Reads what follows `vs`. Returns the other side, and any flags after it."""
    words = call.words
    if _is_bare_level(call):
        level = _read_level(words)
        modifier, flags = read_modifiers(call, "secret")
        return _at_level(NOBODY, level, by_the_gm(modifier)), flags
    foe = call.names.one(words, say("someone to roll against, or a level"))
    if not (call.sender.seat.is_gm or foe.id in call.sender.seat.characters):
        raise Refusal(say("Only the GM calls for a contest; roll your own side of it without vs"))
    skill = _read_skill(words, skills.names(foe), foe.name)
    modifier, flags = read_modifiers(call, "secret")
    return _roller(skills, foe, skill, modifier), flags


def read_check(call: Call[Sheeted, C, F, H], skills: Skills[Sheeted]) -> Order:
    """Reads `SKILL [+N] [vs WHO SKILL [+N] | vs LEVEL] [secret]`."""
    known = (name for actor in call.actors for name in skills.names(actor))
    skill = _read_skill(call.words, known, call.who)
    modifier, flags = read_modifiers(call, "secret")
    against = None
    if call.words.option("vs"):
        against, more_flags = _read_opposition(call, skills)
        flags |= more_flags

    def roller(person: Sheeted) -> Roller:
        if against and person.id == against.who:
            raise Refusal(say("A contest needs two different people"))
        return _roller(skills, person, skill, modifier)

    able, passed_over = call.those_who_can_try(roller)
    check = Check(tuple(map(roller, able)), passed_over, against, secret="secret" in flags)
    return Order(check, _preview(call, able, check))


def read_own_check(
    call: Call[Sheeted, C, F, H], purpose: str, terms: Callable[[Sheeted, int, set[str]], list[Modifier]], *flags: str
) -> tuple[Check, str]:
    """Reads `[+N] [FLAG] [secret]`, for a roll like Fear or Will. Returns the check and its preview."""
    modifier, found = read_modifiers(call, *flags, "secret")
    if found - {"secret"} and not call.sender.seat.is_gm:
        raise Refusal(say(_GMS_TO_GIVE))

    def roller(person: Sheeted) -> Roller:
        _check_alive(person)
        return Roller(person.id, tuple(terms(person, modifier, found)), purpose)

    able, passed_over = call.those_who_can_try(roller)
    check = Check(tuple(map(roller, able)), passed_over, secret="secret" in found)
    return check, _preview(call, able, check)


def _preview(call: BaseCall, people: Sequence[Person], check: Check) -> str:
    """Says who rolls, and what the first of them rolls against."""
    first = check.rollers[0]
    slots = {
        "who": names_of(people),
        "roll": term(call.verb),
        "target": first.target,
        "sum": call.game.narrator.sum_of(first.terms),
    }
    if against := check.against:
        other = call.world.people[against.who].name if against.who else say("the opposition")
        preview = say(
            "{who}: {roll} at {target} ({sum}) against {other} at {level}", other=other, level=against.target, **slots
        )
    else:
        preview = say("{who}: {roll} at {target} ({sum})", **slots)
    return say("{check}, in secret", check=preview) if check.secret else preview
