"""What the fourth edition shows of a fighter."""

from collections.abc import Callable

from campaigns.sheets.schema import Path
from engine.fight import holds, places
from engine.odds import Odds
from engine.text import fold, listed
from engine.world import NOBODY
from games.gurps4 import intents
from games.gurps4.body_view import body_of, severity
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat import maneuvers, plans
from games.gurps4.rules.combat.maneuver_odds import maneuver_odds
from games.gurps4.rules.sheet import ATTRIBUTES, House, Sheet
from games.gurps4.rules.state import BYSTANDER, STUNNED, Character, Fighter, FourthFight, FourthWorld
from games.gurps4.rules.traits import counted_trait
from games.gurps4.rules.weapons import BARE_HANDS, Weapon, as_plain_dice, magazines_of, parries_of, weapons_of
from games.gurps4.sheets.attacks import range_text
from games.gurps_common.turns import TurnDisplay, TurnState
from games.gurps_common.wording import minus
from referee.display import Act, Body, Gauge, Intent, NextStep
from referee.language.reader import in_quotes
from referee.wording.lines import Line, joined
from referee.wording.narrator import Record


def _way_out(world: FourthWorld, person: Character) -> str:
    """The command that someone who cannot carry out their plan will most likely want."""
    plan = plans.plan_of(world, person.id)
    if STUNNED in person.conditions:
        return "wait"
    if holds.holder_of(world, person.id):
        return "break"
    if plan and plan.strikes and not maneuvers.lost_target(world, plan):
        hindrance = intents.hindrance(world, person, plan) if maneuvers.is_blocked(world, person.id, plan) else ""
        if hindrance == "empty" or hindrance.endswith(" left"):
            return "reload"
        if hindrance == "too far" and places.are_placed(world, person.id, plan.target):
            return f"close {in_quotes(world.people[plan.target].name)}"
    can_rise = figures.posture(person) and not (figures.cannot_rise(person) or figures.is_grappled(world, person))
    return "stand" if can_rise else ""


def _weapon_line(sheet: Sheet, fighter: Fighter, weapon: Weapon) -> Line:
    attack, left = weapon.attack, figures.shots_left(sheet, fighter, weapon.item)
    more = [
        f"Acc {attack.acc}, {range_text(attack)} yd" * weapon.ranged,
        (f"RoF {attack.rof}" + f"x{attack.pellets}" * (attack.pellets > 1)) * (attack.rof * attack.pellets > 1),
        f"{left} of {attack.shots} shots" * bool(attack.shots),
    ]
    damage = "" if weapon.grapples else f", {weapon.plain_damage}"
    return [
        (weapon.name, "strong"),
        (f" {weapon.skill.value}{damage}", ""),
        *[(f", {each}", "dim") for each in more if each],
    ]


def _defenses(person: Character) -> str:
    sheet = person.sheet
    parries = [parry for parry in parries_of(sheet) if figures.can_use(person, parry.uses)]
    armed = [parry for parry in parries if parry.item != BARE_HANDS] or parries
    parry = f", Parry {max(each.score for each in armed) - figures.lost_db(person)}" if armed else ""
    block = f", Block {sheet.full_block}" * (sheet.full_block is not None and figures.can_use_shield(person))
    return f"Dodge {figures.dodge(person)}{parry}{block}"


def _armor(sheet: Sheet) -> str:
    """The torso's DR, and that of the places that differ from it."""
    usual, others = sheet.dr_at(sheet.torso), dict[int, dict[str, None]]()
    for place in sheet.parts.values():
        if (dr := sheet.dr_at(place)) != usual and place.kind != "eye":
            whole_group = all(sheet.dr_at(other) == dr for other in sheet.parts.values() if other.group == place.group)
            others.setdefault(dr, {})[place.group if place.group and whole_group else spoken(place.name)] = None
    by_type = dict.fromkeys(
        kind for table in sheet.dr.values() for kind in table if sheet.dr_at(sheet.torso, kind) != usual
    )
    torso = f"DR {usual}" + "".join(f" ({kind} {sheet.dr_at(sheet.torso, kind)})" for kind in by_type)
    return "; ".join([torso, *(f"{dr} {', '.join(names)}" for dr, names in sorted(others.items(), reverse=True))])


class FourthDisplay(TurnDisplay[Character, Fighter, FourthFight, House]):
    def turn_order(self, world: FourthWorld) -> FourthFight | None:
        return world.fight

    def turn_state(self, person: Character, combatant: Fighter) -> TurnState:
        return TurnState(f"{person.sheet.basic_speed:g}", combatant.ended_in, combatant.holding)

    def next_step(self, world: FourthWorld, rolls_own: Callable[[Character], bool]) -> NextStep:
        person = self.whose_turn(world)
        if not person:
            return NextStep("end", "end the fight: nobody left standing", True)
        name, way_out = person.name, _way_out(world, person)
        if plan := plans.doable_plan(world, person.id):
            act = intents.acts_of(world, person.id, plan)[0]
            return NextStep(
                "next", f"{name} {act.verb}" + (f" → {world.people[act.target].name}" if act.target else "")
            )
        if STUNNED in person.conditions:
            if rolls_own(person):
                return NextStep("", f"{name} is stunned: type wait, which rolls to recover")
            return NextStep("next", f"{name} is stunned, and rolls to recover")
        spoken_way = way_out.replace('"', "")
        if rolls_own(person):
            return NextStep(
                "",
                f"{name} decides: type {listed(filter(None, [spoken_way, 'an attack and its target', 'wait']), 'or')}",
            )
        if way_out:
            return NextStep(f"{in_quotes(name)} {way_out}", f"{name} {spoken_way}")
        plan = plans.plan_of(world, person.id)
        return NextStep("next", f"{name} waits ({intents.hindrance(world, person, plan) if plan else 'no plan'})")

    def is_idle(self, world: FourthWorld, person: Character) -> bool:
        fighter = world.combatants.get(person.id, BYSTANDER)
        has_had_turn = world.fight and fighter.ended_in >= world.fight.round
        return not (
            fighter.last_attack or fighter.next_only or fighter.follows or has_had_turn or STUNNED in person.conditions
        )

    def suggestions(self, world: FourthWorld, person: Character, foe: Character) -> list[str]:
        if world.combatants[person.id].holding:
            return ["act"]
        way_out, held = _way_out(world, person).replace('"', ""), holds.held_by(world, person.id)
        if STUNNED in person.conditions:
            return [way_out]
        plan = plans.doable_plan(world, person.id)
        foe = world.people[
            holds.holder_of(world, person.id) or next(iter(held), plan.target if plan else NOBODY) or foe.id
        ]
        tries = [
            f"{weapon.name} {foe.name}"
            for weapon in weapons_of(person.sheet).values()
            if not maneuvers.is_blocked(world, person.id, maneuvers.plain_attack(weapon.name, foe.id))
        ]
        fighter = world.combatants[person.id]
        loading = "reload" * any(figures.shots_left(person.sheet, fighter, item) == 0 for item in fighter.fired)
        if not tries:
            closing = f"close {foe.name}" * places.is_out_of_reach(world, person.id, foe.id)
            return list(filter(None, [loading, way_out or closing, "defend dodge"]))
        taking_down = "takedown" * bool(held and not figures.posture(foe))
        placed = [f"{tries[0]} at {name}" for name in ("leg", "arm") if name in foe.sheet.parts_by_name]
        return list(filter(None, [way_out, taking_down, tries[0], loading, *placed[:1], "defend dodge"]))

    def attack_names(self, house: House, person: Character) -> list[str]:
        return [name for name, weapon in weapons_of(person.sheet).items() if not weapon.grapples]

    def intent(self, world: FourthWorld, person: Character) -> Intent:
        return intents.intent_of(world, person) if person.id in world.combatants else Intent((Act("no plan"),))

    def odds(self, world: FourthWorld, person: Character, blind: bool) -> Odds | None:
        plan = plans.doable_plan(world, person.id) if person.id in world.combatants else None
        return maneuver_odds(world, person.id, plan, blind, quick=True) if plan else None

    def at_rest(self, world: FourthWorld, person: Character) -> Line:
        return [
            (" ".join(f"{name} {person.sheet.scores[name]}" for name in ATTRIBUTES), ""),
            (f" · {_defenses(person)}", "dim"),
        ]

    def gauges(self, world: FourthWorld, person: Character) -> tuple[Gauge, ...]:
        weariness = 0 if not person.fatigue else 4 if person.fp <= 0 else 3 if figures.is_tired(person) else 1
        return Gauge("HP", person.hp, severity(person), person.sheet.full_hp), Gauge(
            "FP", person.fp, weariness, person.sheet.full_fp
        )

    def body(self, world: FourthWorld, person: Character) -> Body:
        return body_of(world, person)

    def sheet(self, world: FourthWorld, person: Character) -> list[Line]:
        sheet, fighter, prefers = person.sheet, world.combatants.get(person.id, BYSTANDER), person.prefers
        slowed = "warn" * (figures.is_reeling(person) or figures.is_tired(person))
        size = f", SM {minus(sheet.sm)}" * bool(sheet.sm)
        traits = sorted(sheet.traits, key=lambda trait: not counted_trait(trait)[0])
        lines: list[Line] = [
            [(" ".join(f"{name} {score}" for name, score in sheet.scores.items()), "")],
            [(f"{_defenses(person)}, Move {modifiers.move_of(person)}, Speed {sheet.basic_speed:g}{size}", slowed)],
            [(_armor(sheet), "")],
            *(_weapon_line(sheet, fighter, weapon) for weapon in weapons_of(sheet).values()),
            [(f"prefers {prefers.defense} {prefers.footwork}".strip(), "dim")] if prefers else [],
            joined(([(trait, "" if counted_trait(trait)[0] else "dim")] for trait in traits), ", "),
            joined(([(f"{skill} {sheet.level(skill)}", "")] for skill in sheet.skills), ", "),
        ]
        return [line for line in lines if line]

    def wounds_in_words(self, world: FourthWorld, person: Character) -> str:
        sheet, crippled = person.sheet, "".join(f", {spoken(name)} crippled" for name in person.crippled)
        return (
            f"{minus(person.hp)} of {sheet.full_hp} HP"
            + f", {minus(person.fp)} of {sheet.full_fp} FP" * bool(person.fatigue)
            + crippled
        )

    def record(self, world: FourthWorld, person: Character) -> Record:
        fighter = world.combatants.get(person.id, BYSTANDER)
        return {
            "hp": person.hp,
            "fp": person.fp,
            "move": modifiers.move_of(person),
            "dodge": figures.dodge(person),
            "wounds": dict(person.wounds_by_part),
            "crippled": list(person.crippled),
            "ammo": {item: figures.shots_left(person.sheet, fighter, item) for item in magazines_of(person.sheet)},
        }

    def derived(self, person: Character, house: House) -> dict[Path, str]:
        sheet = person.sheet
        thrust, swing = (as_plain_dice(sheet.damage(base)._replace(type="")) for base in ("thr", "sw"))
        plain = {"hp": sheet.full_hp, "fp": sheet.full_fp, "will": sheet.scores["Will"], "per": sheet.scores["Per"]}
        plain |= {"move": sheet.full_move, "dodge": sheet.full_dodge}
        shown: dict[Path, str] = {(key,): str(value) for key, value in plain.items()}
        shown |= {
            ("speed",): f"{sheet.basic_speed:g}",
            ("block",): str(sheet.full_block or "none"),
            ("thrust",): thrust,
            ("swing",): swing,
            ("attributes", "ST"): f"HP {sheet.full_hp}, thr {thrust}, sw {swing}",
            ("attributes", "DX"): f"Speed {sheet.basic_speed:g}, Move {sheet.full_move}, Dodge {sheet.full_dodge}",
            ("attributes", "IQ"): f"Will {sheet.scores['Will']}, Per {sheet.scores['Per']}",
            ("attributes", "HT"): f"FP {sheet.full_fp}",
        }
        shown |= {
            ("skills", name): f"= {sheet.level(name)}" for name, level in sheet.skills.items() if isinstance(level, str)
        }
        for name, weapon in weapons_of(sheet).items():
            parry = next((f", Parry {each.score}" for each in parries_of(sheet) if each.item == weapon.item), "")
            shown["attacks", fold(name)] = f"at {weapon.skill.value}, {weapon.plain_damage}{parry}"
        return shown
