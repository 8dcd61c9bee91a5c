"""What a maneuver would do, in a line."""

from engine.fight import doors, places
from engine.speech import say, say_count, sayable, term
from engine.text import listed
from engine.world import PARTY
from games.gurps4.narration import part_in_words
from games.gurps4.power_words import extras_in_words
from games.gurps4.rules import figures, hands, modifiers
from games.gurps4.rules.combat import areas, attack, defense, maneuvers
from games.gurps4.rules.combat.odds.maneuver_odds import contest_of
from games.gurps4.rules.combat.to_hit import LinedUp
from games.gurps4.rules.injury import falls
from games.gurps4.rules.powers import blasts, effort, readying
from games.gurps4.rules.state import PRONE, RANDOM, FourthWorld, Maneuver
from games.gurps4.rules.weapons import as_plain_dice, weapon_named
from games.gurps_common.turns import arc_in_words, walk_preview
from games.gurps_common.wording import minus
from referee.seat import Seat
from referee.sketch import Sketch

_PLAIN = {
    "stand": sayable("stand up"),
    "kneel": sayable("kneel: −2 to attack in melee and to defend"),
    "lie": sayable("lie down: −4 to attack in melee, −3 to defend"),
    "run": sayable("Move; close and go cover ground"),
    "concentrate": sayable("Concentrate"),
    "hold": sayable("Wait: act takes one maneuver later, before the next turn"),
    "flee": sayable("leave the fight"),
}
_CONTESTS = {
    "feint": sayable("feint → {foe} at {target}"),
    "break": sayable("break free of {foe} at {target}"),
    "takedown": sayable("take down {foe} at {target}"),
}
_CONTESTS_FOR_THE_GM = {
    "feint": sayable("feint → {foe} at {target} against {theirs}"),
    "break": sayable("break free of {foe} at {target} against {theirs}"),
    "takedown": sayable("take down {foe} at {target} against {theirs}"),
}


def preview_of(world: FourthWorld, who: int, maneuver: Maneuver, seat: Seat) -> str:
    person = world.people[who]
    if maneuver.cast:
        from games.gurps4.magic_words.previews import cast_preview  # Magic is loaded when it is first used.

        return cast_preview(world, who, maneuver.cast, seat)
    if contest := contest_of(world, who, maneuver):
        own, foes = contest
        wording = _CONTESTS_FOR_THE_GM if seat.is_gm else _CONTESTS
        foe = world.people[foes.who].name
        return say(wording[maneuver.kind], foe=foe, target=minus(own.target), theirs=minus(foes.target))
    match maneuver.kind:
        case "attack":
            return _attack(world, who, maneuver, seat)
        case "aim" | "evaluate":
            return _focus(world, who, maneuver)
        case "defend" if maneuver.stance == "double":
            return say("All-Out Defense: a second defense when one fails")
        case "defend":
            return say("All-Out Defense: +2 to {defense}", defense=term(maneuver.stance))
        case "ready":
            return _ready(world, who, maneuver)
        case "draw":
            skill = readying.checked_draw(world, who, maneuver.weapon).value
            return say(
                "draw {weapon} at {target}; a failure takes the turn", weapon=term(maneuver.weapon), target=skill
            )
        case "close" | "go":
            return walk_preview(world, who, maneuver.target, maneuver.goal, modifiers.move_of(world, person))
        case "open" | "shut":
            return doors.in_words(maneuver.kind, maneuver.goal)
        case "stand" if PRONE in person.conditions:
            return say("get up as far as kneeling")
        case kind if kind in _PLAIN:
            return say(_PLAIN[kind])
    if figures.stun_of(person):
        return say("roll {score} to recover from the stun", score=term(falls.recovery_terms(person)[0].detail))
    return say("Do Nothing")


def _focus(world: FourthWorld, who: int, maneuver: Maneuver) -> str:
    foe = world.people[maneuver.target].name
    turns = maneuvers.turns_in_a_row(world.combatants[who], maneuver)
    if maneuver.kind == "evaluate":
        return say("evaluate → {foe}: +{bonus} next turn", foe=foe, bonus=turns)
    if turns > 1:
        return say("aim → {foe}: Acc+{bonus} next turn", foe=foe, bonus=turns - 1)
    return say("aim → {foe}: Acc next turn", foe=foe)


def _ready(world: FourthWorld, who: int, maneuver: Maneuver) -> str:
    item, turns = readying.reloaded_by(world, who, maneuver.weapon)
    if held := readying.held_after(world, who, maneuver.weapon or item):
        weapon = term(maneuver.weapon or item)
        away = [term(each) for each in hands.kit_of(world, world.people[who]).held or () if each not in held]
        if away:
            return say("take {weapon} in hand, and put away {others}", weapon=weapon, others=listed(away))
        return say("take {weapon} in hand", weapon=weapon)
    if not item:
        return say("Ready; nothing needs loading")
    if skill := readying.speeds_loading(world, who, item):
        return say("reload {weapon}: Fast-Draw at {target} saves a turn", weapon=term(item), target=skill.value)
    if turns == 1:
        return say("reload {weapon}: full again", weapon=term(item))
    return say_count(
        "reload {weapon}: {count} more turn after this",
        "reload {weapon}: {count} more turns after this",
        turns - 1,
        weapon=term(item),
    )


def _aim_of(first: LinedUp, foe: str) -> str:
    slots = {"weapon": term(first.weapon.name), "foe": foe, "target": first.target_number}
    if first.strike.part in ("", RANDOM):
        return say("{weapon} → {foe} at {target}", **slots)
    return say("{weapon} → {foe}'s {part} at {target}", part=part_in_words(first.strike.part), **slots)


def _attack(world: FourthWorld, who: int, maneuver: Maneuver, seat: Seat) -> str:
    first = attack.checked(world, who, maneuver)
    foe = world.people.get(maneuver.target)
    in_position = attack.in_position(world, who, maneuver)
    clauses = [_aim_of(first, foe.name if foe else places.spot_name(first.strike.spot or 0))]
    if not (first.weapon.grapples or first.weapon.attack.affliction):
        damage = as_plain_dice(first.damage)
        clauses.append(say("{damage} halved", damage=damage) if first.halved else damage)
    if first.weapon.spreads:
        caught = [world.people[each].name for each in areas.caught_on_a_hit(in_position, first)]
        catches = say("catches {people}", people=listed(caught, most=12)) if caught else say("catches nobody")
        clauses.insert(1, catches)  # It matters more than the damage, where the line is cut short.
    elif foe and (seat.is_gm or foe.side == PARTY):
        clauses += arc_in_words(first.threat.arc)
        offered = defense.offered(defense.defender_in(in_position, foe.id), first.threat)
        clauses.append(f"{term(offered.name)} {minus(offered.target)}" if offered else say("undefended"))
    strikes = attack.strikes_of(world.people[who], maneuver)
    if cost := sum(effort.cost_of(weapon_named(world.people[who], each.weapon), each) for each in strikes):
        clauses.append(say("{points} FP", points=cost))
    clauses += extras_in_words(first.weapon)
    rolls = len(strikes)
    if rolls > 1:
        clauses.append(say_count("{count} attack", "{count} attacks", rolls))
    if maneuver.style:
        clauses.append(say("then no parry") if maneuver.style == "moving" else say("then no defense"))
    preview = "; ".join(filter(None, [", ".join(clauses), first.weapon.attack.notes]))
    if foe and first.weapon.ranged and places.lacks_distance(in_position, who, foe.id):
        return say("{attack}; NO DISTANCE, so {yards} yd: add range N", attack=preview, yards=modifiers.USUAL_DISTANCE)
    return preview


def sketch_of(world: FourthWorld, who: int, maneuver: Maneuver) -> Sketch:
    """Returns what a maneuver would do on the map."""
    person = world.people[who]
    if maneuver.kind in ("close", "go"):
        move = modifiers.move_of(world, person)
        return Sketch(who, places.planned_walk(world, who, maneuver.target, maneuver.goal, move))
    if maneuver.kind in doors.VERBS:
        return Sketch(aim=maneuver.goal)
    if cast := maneuver.cast:
        aim = places.place_of(world, cast.subject) if cast.spot is None else cast.spot
        is_an_area = person.sheet.spells_by_name[cast.spell].sort == "area"
        return Sketch(who, aim=aim, radius=cast.radius if is_an_area else 0)
    if not maneuver.strikes:
        return Sketch(who, aim=places.place_of(world, maneuver.target))
    first = attack.checked(world, who, maneuver)
    stated = first.weapon.attack
    return Sketch(
        who,
        attack.approach_of(world, who, maneuver),
        areas.aimed_at(world, first),
        radius=blasts.radius_of(first.damage) if first.damage.explosive else stated.area,
        cone=(stated.max_range, stated.cone) if stated.cone else None,
    )
