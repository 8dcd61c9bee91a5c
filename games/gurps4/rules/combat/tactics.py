"""What `auto` and the forecast do with a turn: the most injury for each turn that it takes to deal it."""

import math
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from engine import effects
from engine.fight import holds, places, quarry
from engine.world import NOBODY
from games.gurps4.rules import figures, footing, hands, modifiers
from games.gurps4.rules.checks import LEAST_TARGET
from games.gurps4.rules.combat import areas, maneuvers, matchups, ranking, to_hit
from games.gurps4.rules.combat.marks import Scales, best_mark, changing_figures, mean_hits, spots_worth_trying
from games.gurps4.rules.combat.odds.attack_odds import chance_of_being_made
from games.gurps4.rules.combat.to_hit import LinedUp
from games.gurps4.rules.powers import blasts, readying, worth
from games.gurps4.rules.sheet import House, Memory, Sheet, once_a_sheet
from games.gurps4.rules.state import MOST_TURNS_OF_FOCUS, Character, FourthWorld, Maneuver, Strike
from games.gurps4.rules.weapons import Weapon, can_shoot, held_spell, weapons_of

_USUAL_DEFENSE = 9
_ONCE_READIED = 0.7
"""What a weapon is worth that must first be taken in hand, beside one that is there."""
_STAND = Maneuver("stand")
_BREAK = Maneuver("break")
_DODGE = Maneuver("defend", stance="dodge")


class Course(Struct, frozen=True):
    """What to do first with a weapon, and its mean injury for each turn, counting those spent on getting ready."""

    worth: float
    maneuver: Maneuver


_NO_COURSE = Course(0.0, maneuvers.WAIT)
_Armed = tuple[Maneuver, Weapon] | tuple[None, None]
"""What to do and with which weapon, if any is of use."""


def _shortlist(world: FourthWorld, person: Character, foe: Character) -> list[Weapon]:
    """Returns the best plain melee attack, and all the others. What changes each turn bears on the plain ones alike."""
    remembered = person.sheet.worked_out
    house = world.house
    held = hands.kit_of(world, person).held if house.hands else None
    key = (id(foe.sheet), house.locations, house.book, held, person.crippled, changing_figures(person, foe))
    if key not in remembered:
        # The foe's sheet is kept, so that its id is not given to another.
        remembered[key] = _make_shortlist(house, person, foe, held), foe.sheet
    weapons, _ = cast("tuple[list[Weapon], object]", remembered[key])
    return weapons


def _make_shortlist(house: House, person: Character, foe: Character, held: tuple[str, ...] | None) -> list[Weapon]:
    def usual_worth(weapon: Weapon) -> float:
        spots = spots_worth_trying(house, person, foe, weapon, halved=False)
        skill = max(LEAST_TARGET, weapon.skill.value)
        mark = best_mark(house, spots, skill, _USUAL_DEFENSE, shots=1, recoil=1, melee=True)
        return mark.worth * (_ONCE_READIED if hands.handicap_of(house, person, held, weapon) else 1)

    def is_to_be_had(weapon: Weapon) -> bool:
        handicap = hands.handicap_of(house, person, held, weapon)
        return not handicap or (handicap != "crippled" and not weapon.is_natural)

    usable = [weapon for weapon in weapons_of(person.sheet).values() if is_to_be_had(weapon) and not weapon.grapples]
    plain = [weapon for weapon in usable if not (weapon.ranged or weapon.attack.cost or _is_special(weapon))]
    others = [weapon for weapon in usable if weapon not in plain]
    return [max(plain, key=usual_worth), *others] if plain else others


def _is_special(weapon: Weapon) -> bool:
    return weapon.spreads or weapon.attack.affliction is not None


def best_maneuver(world: FourthWorld, who: int, target: int) -> Maneuver:
    """Returns what `auto` does against that foe. Nobody runs past a foe in reach to get at another."""
    if can_shoot(world.people[who].sheet):
        target = quarry.clearest_shot(world, who, target)
    maneuver = _against(world, who, target)
    if maneuver.kind == "close" and (nearest := _foe_in_reach(world, who)):
        return _against(world, who, nearest)
    if maneuver.kind == "close" and (other := quarry.instead_of(world, who, target)) != target:
        return _against(world, who, other)
    return maneuver


def _foe_in_reach(world: FourthWorld, who: int) -> int:
    for foe in quarry.open_foes(world, who):
        if places.is_near(world, who, foe.id):
            return foe.id
    return NOBODY


def _against(world: FourthWorld, who: int, target: int) -> Maneuver:
    person = world.people[who]
    if figures.stun_of(person) or figures.idled_by(person):
        return maneuvers.WAIT
    holder = holds.holder_of(world, who)
    grappled = figures.is_grappled(world, person)
    if holder and not world.is_out(world.people[holder]):
        target = holder
    best, weapon = _best_with_a_weapon(world, who, target, grappled)
    if person.sheet.spells and not grappled and (by_magic := _with_magic(world, who, target, weapon)):
        return by_magic
    will_shoot = weapon is not None and weapon.ranged
    if figures.posture(person) and not (will_shoot or grappled or figures.cannot_rise(person)):
        return _STAND
    if best:
        return best
    if holder:
        return _BREAK
    if grappled:
        return maneuvers.WAIT
    if places.is_out_of_reach(world, who, target) and modifiers.move_of(world, person):
        return Maneuver("close", target)
    return _DODGE


def _is_too_far(world: FourthWorld, who: int, target: int, weapon: Weapon) -> bool:
    return footing.is_beyond_a_step(world, who, target, weapon.attack.greatest_reach)


def _with_magic(world: FourthWorld, who: int, target: int, weapon: Weapon | None) -> Maneuver | None:
    """Returns the use of the spell that is held, or a casting that is better than that weapon."""
    from games.gurps4.rules.magic.choosing import best_cast  # Magic is loaded when it is first used.

    is_pressed = bool(_foe_in_reach(world, who))

    def with_what_is_held(holding: FourthWorld) -> Course:
        spell = held_spell(holding.people[who])
        return _course_with(holding, who, target, spell, is_pressed) if spell else _NO_COURSE

    if world.people[who].magic.held:
        course = with_what_is_held(world)
        return course.maneuver if course.worth else None
    gain, cast = best_cast(world, who, target, lambda holding: with_what_is_held(holding).worth)
    if cast is None or (weapon and _course_with(world, who, target, weapon, is_pressed).worth >= gain):
        return None
    return Maneuver("cast", cast=cast)


def _best_with_a_weapon(world: FourthWorld, who: int, target: int, grappled: bool) -> _Armed:
    maneuver, weapon = best = _recall_weapons(world, who, target, grappled, is_pressed=False)
    # Being pressed only speaks against aiming, and in a crowd it is slow to find out.
    if maneuver and weapon and weapon.ranged and maneuver.kind != "attack" and _foe_in_reach(world, who):
        return _recall_weapons(world, who, target, grappled, is_pressed=True)
    return best


@once_a_sheet
def _remembered_choices(sheet: Sheet) -> Memory[tuple[_Armed, Sheet]]:
    return Memory()


def _recall_weapons(world: FourthWorld, who: int, target: int, grappled: bool, is_pressed: bool) -> _Armed:
    """Returns what `_weigh_weapons` does, from memory if the matchup has come up before."""
    matchup = matchups.matchup_of(world, who, target, grappled)
    if matchup is None:
        return _weigh_weapons(world, who, target, grappled, is_pressed)
    foes_sheet = world.people[target].sheet
    remembered = _remembered_choices(world.people[who].sheet)
    key = (id(foes_sheet), is_pressed, matchup)
    found = remembered.get(key)
    if found is None:
        # The foe's sheet is kept, so that its id is not given to another.
        found = remembered[key] = _weigh_weapons(world, who, target, grappled, is_pressed), foes_sheet
    maneuver, weapon = found[0]
    if maneuver is None or weapon is None or maneuver.target in (target, NOBODY):
        return found[0]
    # It was worked out for another copy of the same kind.
    strikes = tuple([replace(strike, target=target) for strike in maneuver.strikes])
    return replace(maneuver, target=target, strikes=strikes), weapon


def _weigh_weapons(world: FourthWorld, who: int, target: int, grappled: bool, is_pressed: bool) -> _Armed:
    if not places.has_sight(world, who, target) and footing.is_beyond_a_step(world, who, target, reach=1):
        return None, None  # Which weapon is best will be seen round the corner.
    weapons = _shortlist(world, world.people[who], world.people[target])
    if grappled:
        weapons = [weapon for weapon in weapons if not weapon.ranged]
    elif len(weapons) == 1 and not weapons[0].ranged and _is_too_far(world, who, target, weapons[0]):
        return None, None  # There is nothing to weigh against closing in.
    best: _Armed = None, None
    highest = 0.0
    for weapon in weapons:
        course = _course_with(world, who, target, weapon, is_pressed)
        if course.worth > highest and not (grappled and course.maneuver.kind == "close"):
            best = course.maneuver, weapon
            highest = course.worth
    return best


def _course_with(world: FourthWorld, who: int, target: int, weapon: Weapon, is_pressed: bool) -> Course:
    """`is_pressed` is whether any foe is within reach."""
    person = world.people[who]
    if weapon.attack.cost and not worth.can_afford(person, weapon):
        return _NO_COURSE
    if weapon.ranged and not places.has_sight(world, who, target):
        return _NO_COURSE
    if _is_special(weapon):
        course = _with_a_power(world, who, target, weapon)
    elif weapon.ranged:
        course = _at_range(world, who, target, weapon, is_pressed)
    else:
        course = _in_melee(world, who, target, weapon)
    if not (world.house.hands and hands.handicap_now(world, person, weapon)):
        return course
    can_draw = readying.is_stowed(world, person, weapon.item) and readying.drawing_skill(person.sheet, weapon.item)
    return Course(course.worth * _ONCE_READIED, Maneuver("draw" if can_draw else "ready", weapon=weapon.item))


def _with_a_power(world: FourthWorld, who: int, target: int, weapon: Weapon) -> Course:
    """Weighs an affliction or an area. An area must catch more foes than friends, and never the attacker."""
    if weapon.ranged and modifiers.distance_between(world, who, target) > weapon.attack.max_range:
        return _NO_COURSE
    if not weapon.ranged and _is_too_far(world, who, target, weapon):
        return _NO_COURSE
    strike = Strike(weapon.name, target)
    attack = to_hit.line_up(world, who, strike)
    caught = areas.caught_on_a_hit(world, attack) if weapon.spreads else {target: 0}
    side = world.people[who].side
    standing = [world.people[each] for each in caught if not world.is_out(world.people[each])]
    friends = sum(each.side == side for each in standing)
    is_possible = attack.target_number >= LEAST_TARGET and len(caught) <= blasts.MOST_CAUGHT
    if not is_possible or who in caught or 2 * friends >= len(standing):
        return _NO_COURSE
    gain = 0.0
    for victim in standing:
        harm = _harm_of_a_power(world, attack, victim, caught[victim.id])
        gain += -harm if victim.side == side else harm
    gain *= mean_hits(world.house, attack.target_number, _USUAL_DEFENSE, shots=1, recoil=1)
    if ranking.most_shots(world, who, weapon):
        return Course(gain, Maneuver("attack", target, (strike,)))
    return Course(gain / (weapon.attack.reload + 1), Maneuver("ready", weapon=weapon.item))


def _harm_of_a_power(world: FourthWorld, attack: LinedUp, victim: Character, yards: float) -> float:
    if not worth.would_tell(world, victim, attack.weapon):
        return 0.0
    exposures = attack.afflictions_on(victim.sheet)
    hit = None if exposures else blasts.hit_at(victim, attack.hit(), yards)
    remembered = victim.sheet.worked_out
    key = (world.house, hit, *exposures, effects.total(victim.effects, "armor"))
    if key not in remembered:
        harm = worth.of_hit(world.house, victim, hit) if hit else 0.0
        remembered[key] = harm + sum(worth.of_exposure(world.house, victim, each) for each in exposures)
    return cast("float", remembered[key])


def _in_melee(world: FourthWorld, who: int, target: int, weapon: Weapon) -> Course:
    mark = Scales(world, to_hit.line_up(world, who, Strike(weapon.name, target))).mark()
    if not _is_too_far(world, who, target, weapon):
        strike = Strike(weapon.name, target, mark.part, deceptive=mark.deceptive)
        return Course(mark.worth, Maneuver("attack", target, (strike,)))
    move = modifiers.move_of(world, world.people[who])
    if not move:
        return _NO_COURSE
    turns_on_the_way = math.ceil(places.gap_to_reach(world, who, target) / move)
    return Course(mark.worth / (1 + turns_on_the_way), Maneuver("close", target))


def _at_range(world: FourthWorld, who: int, target: int, weapon: Weapon, is_pressed: bool) -> Course:
    attack = weapon.attack
    if modifiers.distance_between(world, who, target) > attack.max_range:
        return _NO_COURSE
    loaded = ranking.most_shots(world, who, weapon)
    scales = Scales(world, to_hit.line_up(world, who, Strike(weapon.name, target, shots=loaded or 1)))
    if not loaded and world.house.is_full and not readying.why_no_quick_shot(world, who, weapon):
        quick = Strike(weapon.name, target, quick=True)
        hasty = to_hit.line_up(world, who, quick)
        mark = Scales(world, hasty).mark()
        mean = mark.worth * float(chance_of_being_made(world, hasty))
        if mean > scales.mark().worth / attack.reload:
            return Course(mean, Maneuver("attack", target, (replace(quick, part=mark.part),)))
    if not loaded:
        _, turns = readying.reloaded_by(world, who, weapon.item)
        aimed_shot = scales.mark(min(attack.rof, attack.shots or 1), bonus=attack.acc)
        return Course(aimed_shot.worth / (turns + 2), Maneuver("ready", weapon=weapon.item))
    mark = scales.mark(loaded)
    aimed = world.combatants[who].gained("aim", target)
    if aimed < MOST_TURNS_OF_FOCUS:
        # Each shot of a slow weapon costs its reloading too, which makes a turn of aim cheap.
        turns = 1 + aimed + (attack.reload if attack.shots == 1 else 0)
        sheet = world.people[who].sheet
        now, then = (modifiers.aim_bonus(world.house, sheet, weapon, spent) for spent in (aimed, aimed + 1))
        gain = then - now
        with_aim = scales.mark(loaded, bonus=gain).worth * turns / (turns + 1)
        # A foe in reach would spoil the aim each turn, so it is tried only where there is no shot without it.
        if with_aim > mark.worth and not (mark.worth and is_pressed):
            return Course(with_aim, Maneuver("aim", target))
    return Course(mark.worth, Maneuver("attack", target, (Strike(weapon.name, target, mark.part, shots=loaded),)))
