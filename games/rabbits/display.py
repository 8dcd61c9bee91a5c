"""What the rabbits' game shows of a fighter."""

from collections.abc import Callable
from contextlib import suppress

from campaigns.sheets.schema import Path
from engine.events import total_of
from engine.fight import holds, places
from engine.odds import Odds
from engine.refusal import Refusal
from engine.text import fold, listed
from games.gurps_common.skills import level_of
from games.gurps_common.turns import TurnDisplay, TurnState
from games.gurps_common.wording import minus
from games.rabbits.body_view import body_of, severity
from games.rabbits.rules import body, escape
from games.rabbits.rules.attack import attack_terms, has_seized_already
from games.rabbits.rules.injury import stun_limit
from games.rabbits.rules.maneuvers import has_lost_target, next_deed, obstacle
from games.rabbits.rules.odds import attack_odds, maneuver_odds
from games.rabbits.rules.sheet import ATTRIBUTES, House, damage_of
from games.rabbits.rules.state import (
    AFRAID,
    PRONE,
    Creature,
    Maneuver,
    Plan,
    RabbitCombatant,
    RabbitFight,
    RabbitWorld,
    combatant_of,
    hindrance,
)
from referee.display import Act, Body, Gauge, Intent, NextStep
from referee.language.reader import in_quotes
from referee.wording.lines import Line, joined, signed
from referee.wording.narrator import Record


def _distance(world: RabbitWorld, who: int, target: int) -> tuple[str, ...]:
    return (f"{places.distance(world, who, target):g} yd",) if places.is_out_of_reach(world, who, target) else ()


def _maneuver_intent(world: RabbitWorld, person: Creature, maneuver: Maneuver) -> Intent:
    if maneuver.kind == "go":
        act = Act(f"go to {minus(maneuver.place)}")
    else:
        act = Act(maneuver.kind, maneuver.target, _distance(world, person.id, maneuver.target))
    if state := obstacle(world, person, maneuver):
        return Intent((act,), state, "warn", lost_target=state == "nowhere to go")
    contest = escape.contest_for(world, person, maneuver)
    return Intent((act,), f"vs {minus(contest[0].target)}" if contest else "")


def _attack_intent(world: RabbitWorld, person: Creature, plan: Plan) -> Intent:
    target = world.people.get(plan.target)
    place = body.called(target.sheet.shape, plan.place) if target and world.house.locations == "effects" else plan.place
    extras = (place, signed(plan.modifier) * bool(plan.modifier), "unaware" * plan.unaware)
    details = (*_distance(world, person.id, plan.target), *filter(None, extras))
    acts = (Act("seize" if plan.seizing else plan.attack, plan.target, details),)
    if has_lost_target(world, plan):
        return Intent(acts, "target down", "warn", lost_target=True)
    if state := hindrance(person) or "too far" * places.is_out_of_reach(world, person.id, plan.target):
        return Intent(acts, state, "warn")
    if has_seized_already(world, person.id, plan):
        return Intent((Act("keep hold", plan.target),))
    ready = person.sheet.ready_attacks[plan.attack]
    return Intent(acts, f"vs {minus(total_of(attack_terms(world, person, ready, plan)))}")


def _way_out(world: RabbitWorld, person: Creature) -> str:
    """The maneuver that someone prone or held will most likely want."""
    return "stand" if PRONE in person.conditions else "break" * bool(holds.holder_of(world, person.id))


class RabbitDisplay(TurnDisplay[Creature, RabbitCombatant, RabbitFight, House]):
    def turn_order(self, world: RabbitWorld) -> RabbitFight | None:
        return world.fight

    def turn_state(self, person: Creature, combatant: RabbitCombatant) -> TurnState:
        die = combatant.initiative_die
        initiative = f"{person.sheet.basic_speed + die:g}" if die else "?"
        return TurnState(initiative, combatant.last_turn_in, combatant.holding)

    def next_step(self, world: RabbitWorld, rolls_own: Callable[[Creature], bool]) -> NextStep:
        person = self.whose_turn(world)
        if not person:
            if world.fight and world.fight.expected:
                return NextStep("next", "the next round: more are on their way")
            return NextStep("end", "end the fight: nobody left standing", True)
        name, deed, plan = person.name, next_deed(world, person), world.combatants[person.id].plan
        if isinstance(deed, Plan):
            return NextStep(
                "next", f"{name} {'seize' if deed.seizing else deed.attack} → {world.people[deed.target].name}"
            )
        if deed:
            goal = f" on {world.people[deed.target].name}" if deed.target in world.people else ""
            return NextStep(
                "next", f"{name} will {deed.kind}{f' to {minus(deed.place)}' if deed.kind == 'go' else goal}"
            )
        state, way_out = hindrance(person) or "held" * bool(holds.holder_of(world, person.id)), _way_out(world, person)
        if rolls_own(person):
            choices = ", ".join(filter(None, [way_out, "an attack and its target" * (not hindrance(person))]))
            advice = f"{choices}{',' * (not hindrance(person))} or wait" if choices else "wait"
            return NextStep("", f"{name}{f' is {state}' if state else ' decides'}: type {advice}")
        if way_out:
            hint = f"{name} {'stands up' if way_out == 'stand' else 'tries to break free'}"
            return NextStep(f"{in_quotes(name)} {way_out}", hint)
        if plan and has_seized_already(world, person.id, plan):
            return NextStep("next", f"{name} keeps hold of {world.people[plan.target].name}")
        return NextStep("next", f"{name} waits ({state or 'no plan'})")

    def is_idle(self, world: RabbitWorld, person: Creature) -> bool:
        combatant = combatant_of(world, person.id)
        return not (
            combatant.plan or combatant.maneuver or (world.fight and combatant.last_turn_in >= world.fight.round)
        )

    def suggestions(self, world: RabbitWorld, person: Creature, foe: Creature) -> list[str]:
        if combatant_of(world, person.id).holding:
            return ["act"]
        way_out, held = _way_out(world, person), holds.held_by(world, person.id)
        if hindrance(person):
            fleeing = [] if obstacle(world, person, Maneuver("flee")) else ["flee"]
            return list(filter(None, [way_out, "wait", *fleeing]))
        plan = combatant_of(world, person.id).plan
        aimed_at = plan.target if plan and not has_lost_target(world, plan) else foe.id
        foe = world.people[holds.holder_of(world, person.id) or next(iter(held), aimed_at)]
        if not way_out and places.is_out_of_reach(world, person.id, foe.id):
            return [f"close {foe.name}", "wait", "flee"]
        attack = f"{next(iter(person.sheet.all_attacks))} {foe.name}"
        if way_out or held:
            return [way_out, attack] if way_out else [attack, "release"]
        in_trouble = AFRAID in person.conditions or person.halvings
        other = f"seize {foe.name}" if person.sheet.carnivore else "flee" if in_trouble else "hold"
        return [attack, "wait", other, f"odds {attack}"]

    def attack_names(self, house: House, person: Creature) -> list[str]:
        return list(person.sheet.all_attacks)

    def intent(self, world: RabbitWorld, person: Creature) -> Intent:
        combatant = combatant_of(world, person.id)
        deed, plan = next_deed(world, person) if person.id in world.combatants else None, combatant.plan
        if isinstance(deed, Maneuver):
            intent = _maneuver_intent(world, person, deed)
        elif plan and plan.attack in person.sheet.ready_attacks:
            intent = _attack_intent(world, person, plan)
        else:
            intent = Intent((Act("no plan"),), hindrance(person), "dim")
        costs = f"shock −{combatant.shock}" * bool(combatant.shock), "crippled" * bool(person.crippled)
        return intent._replace(costs=tuple(filter(None, costs)))

    def odds(self, world: RabbitWorld, person: Creature, blind: bool) -> Odds | None:
        deed = next_deed(world, person) if person.id in world.combatants else None
        if isinstance(deed, Plan):
            return attack_odds(world, person, deed, blind)
        return maneuver_odds(world, person, deed, blind) if deed and not obstacle(world, person, deed) else None

    def at_rest(self, world: RabbitWorld, person: Creature) -> Line:
        attributes = " ".join(f"{name} {person.sheet.attribute(name)}" for name in ATTRIBUTES)
        return [(attributes, ""), (f" · Dodge {person.dodge}", "dim")]

    def gauges(self, world: RabbitWorld, person: Creature) -> tuple[Gauge, ...]:
        damage = combatant_of(world, person.id).round_damage
        this_round = Gauge("rnd", damage, 3 if damage > stun_limit(person.sheet) else 2 if damage else 0)
        return Gauge("hp", person.hp, severity(person), person.sheet.full_hp), this_round

    def body(self, world: RabbitWorld, person: Creature) -> Body:
        return body_of(world, person)

    def sheet(self, world: RabbitWorld, person: Creature) -> list[Line]:
        sheet = person.sheet
        armor = "".join(f", {name} {value}" for name, value in (("PD", sheet.pd), ("DR", sheet.dr)) if value)
        traits = [
            "Combat Reflexes" * sheet.combat_reflexes,
            f"composure {signed(sheet.composure)}" * bool(sheet.composure),
            f"will {signed(sheet.will)}" * bool(sheet.will),
            "carnivore" * sheet.carnivore,
            f"handles {listed(sheet.handles)}" * bool(sheet.handles),
        ]
        lines: list[Line] = [
            [(" ".join(f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES), "")],
            [
                (
                    f"Speed {sheet.basic_speed:g}, Move {person.move}, Dodge {person.dodge}{armor}",
                    "warn" * bool(person.halvings),
                )
            ],
            *(
                [(name, "strong"), (f" {ready.level}, {ready.damage}", "")]
                for name, ready in sheet.ready_attacks.items()
            ),
            joined(([(f"{skill} {level_of(sheet.levels, skill)}", "")] for skill in sheet.skills), ", "),
            joined(([(trait, "dim")] for trait in traits if trait), ", "),
        ]
        return [line for line in lines if line]

    def wounds_in_words(self, world: RabbitWorld, person: Creature) -> str:
        shock = combatant_of(world, person.id).shock
        legs = "".join(f", {body.called(person.sheet.shape, leg)} crippled" for leg in person.crippled)
        return f"{person.hp} of {person.sheet.full_hp} hit points{legs}" + f", shock {shock}" * bool(shock)

    def record(self, world: RabbitWorld, person: Creature) -> Record:
        return {"hp": person.hp, "move": person.move, "dodge": person.dodge, "crippled": list(person.crippled)}

    def derived(self, person: Creature, house: House) -> dict[Path, str]:
        sheet = person.sheet
        figures: dict[Path, str] = {
            ("hp",): str(sheet.full_hp),
            ("speed",): f"{sheet.basic_speed:g}",
            ("move",): str(sheet.full_move),
            ("dodge",): str(sheet.full_dodge),
            ("attributes", "DX"): f"Speed {sheet.basic_speed:g}, Move {sheet.full_move}, Dodge {sheet.full_dodge}",
            ("attributes", "HT"): f"{sheet.full_hp} hit points, stunned over {stun_limit(sheet)}",
        }
        with suppress(Refusal):
            thrust, swing = damage_of(sheet, "thr"), damage_of(sheet, "sw")
            figures |= {
                ("thrust",): str(thrust),
                ("swing",): str(swing),
                ("attributes", "ST"): f"thr {thrust}, sw {swing}",
            }
        for skill, written in sheet.skills.items():
            with suppress(Refusal):
                figures["skills", skill] = f"= {level_of(sheet.levels, skill)}" if isinstance(written, str) else ""
        for name, (attack, level, damage, _) in sheet.ready_attacks.items():
            figures["attacks", fold(name)] = f"at {level}, {damage}"
            figures["attacks", fold(name), "skill"] = str(attack.skill)
            figures["attacks", fold(name), "damage"] = attack.damage
            figures["attacks", fold(name), "kick"] = "yes" if attack.kick else "no"
        return figures
