"""Rolls made on the spot: plain, by several at once, and opposed (F6)."""

from collections.abc import Sequence

from msgspec import Struct

from engine.events import CheckedTogether, Contested
from engine.modifiers import Modifier, total_of
from engine.refusal import Refusal
from engine.speech import say
from engine.value import Value
from engine.world import NOBODY
from games.fusion.rules import modifiers, rolls
from games.fusion.rules.body import Part, part_word
from games.fusion.rules.events import Purpose
from games.fusion.rules.pools import Pool, plain_pool, trait_pool
from games.fusion.rules.rolls import Roll
from games.fusion.rules.state import NO_OPTIONS, Character, FusionScene, FusionWorld, Options
from games.fusion.rules.used_parts import is_physical, parts_used, useless_part
from games.fusion.rules.wounds import can_go_on, faint, reopen, suffer


class Check(Value, frozen=True):
    """A roll of some traits, as it was called for."""

    who: int
    """NOBODY for a bare pool (T4)."""
    traits: tuple[str, ...] = ()
    options: Options = NO_OPTIONS
    bare: int = 0
    """The dice of a bare pool."""


class Prepared(Struct, frozen=True):
    """What a check takes, just now."""

    pool: Pool
    modifiers: list[Modifier]
    parts: frozenset[Part] = frozenset()


def prepare(world: FusionWorld, check: Check) -> Prepared:
    """Works out the check, or refuses if it cannot be made."""
    options = check.options
    if check.who == NOBODY:
        if options.fate.points:
            raise Refusal(say("A bare pool has no fate to spend"))
        return Prepared(plain_pool("bare", check.bare), modifiers.from_the_gm(options))
    person = world.people[check.who]
    parts = parts_used(world.house, options.using, physical=is_physical(check.traits))
    _check_able(person, parts)
    pool = trait_pool(person.sheet, check.traits)
    rolls.check_fate_left(person, options.fate.points)
    rolls.check_size(pool, options.fate)
    return Prepared(pool, modifiers.for_check(world, person, parts, options), parts)


def _check_able(person: Character, parts: frozenset[Part]) -> None:
    if person.dead:
        raise Refusal(say("{who} is dead and cannot roll", who=person.name))
    if person.down:
        raise Refusal(say("{who} is unconscious and cannot roll", who=person.name))
    if part := useless_part(person, parts):
        reason = say(
            "{who} cannot roll that: it needs the {part}, useless at {points} points",
            who=person.name,
            part=part_word(part),
            points=person.points(part),
        )
        raise Refusal(reason)


def attempt(
    scene: FusionScene, check: Check, purpose: Purpose = "check", label: str = "", other: int = NOBODY, part: str = ""
) -> int | None:
    """Makes the check. Returns its net sixes, or None if the roller is dying and passes out first."""
    prepared = prepare(scene.world, check)
    if check.who and not can_go_on(scene, check.who):
        faint(scene, check.who, until_treated=True)
        return None
    roll = Roll(check.who, purpose, prepared.pool, label, other, part, grades=total_of(prepared.modifiers))
    result = rolls.make(scene, roll, prepared.modifiers, check.options.fate)
    if result.fumble:
        suffer(scene, reopen(scene, check.who, prepared.parts))
    return result.net


def attempt_each(
    scene: FusionScene, checks: Sequence[Check], passed_over: tuple[int, ...] = (), against: Check | None = None
) -> None:
    """Makes the checks together. `against` is rolled once, and opposes each of them."""
    everyone = list(checks)
    if against:
        if against.who > 0 and any(check.who == against.who for check in checks):
            raise Refusal(say("An opposed roll needs two different people"))
        prepare(scene.world, against)  # Refused before anyone rolls.
        everyone.append(against)
    nets = scene.together(everyone, lambda check: attempt(scene, check) or 0)
    to_beat = 0
    if against:
        to_beat = nets.pop()
        for check, net in zip(checks, nets, strict=True):
            winner, loser = (check, against) if net >= to_beat else (against, check)
            scene.tell(Contested(winner.who, loser.who, margin=abs(net - to_beat), tie=net == to_beat))
    if len(checks) + len(passed_over) > 1:
        made = tuple(check.who for check, net in zip(checks, nets, strict=True) if net > to_beat)
        failed = tuple(check.who for check in checks if check.who not in made)
        scene.tell(CheckedTogether(made, failed, passed_over))
