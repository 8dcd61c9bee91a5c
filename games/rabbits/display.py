"""GURPS's part of the four panes."""

from collections.abc import Callable
from contextlib import suppress

from campaigns.sheets.schema import Path
from engine.events import total_of
from engine.odds import Odds
from engine.refusal import Refusal
from engine.text import fold
from games.rabbits.rules.attack import attack_terms, defense_terms, hindrance
from games.rabbits.rules.injury import POINTS_BETWEEN_DEATH_ROLLS, next_threshold, stun_limit
from games.rabbits.rules.maneuvers import doable_plan, has_lost_target
from games.rabbits.rules.odds import attack_odds
from games.rabbits.rules.sheet import ATTRIBUTES, House, attack_named, attacks_of, damage_of, level
from games.rabbits.rules.state import PRONE, Creature, RabbitFight, RabbitWorld
from games.rabbits.rules.turns import in_order
from referee.game import Display, Intent, Place, Step
from referee.language.reader import in_quotes
from referee.wording.lines import Line, joined, signed


def _minus(number: int) -> str:
    return str(number).replace("-", "−")


def _tone(person: Creature) -> str:
    return "bad" if person.hp <= 0 else "warn" if person.reeling else "good"


def _track(person: Creature, width: int) -> list[Line]:
    """From full hit points on the left to past the first death rolls on the right, with the marks underneath."""
    full = person.sheet.full_hp
    lowest = min(-full - POINTS_BETWEEN_DEATH_ROLLS, next_threshold(person))
    points = full - lowest + 1
    cells = min(points, width)

    def cell(hp: int) -> int:
        return (full - hp) * cells // points

    marks = {cell(hp): "†" for hp in range(-full, lowest - 1, -POINTS_BETWEEN_DEATH_ROLLS)[: cells * 5]} | {
        cell(0): "0"
    }
    here = cell(max(person.hp, lowest))
    line: Line = [("▒" * here, "bad"), ("█", "strong")]
    line += [(marks.get(index, "·"), "warn" if index in marks else "dim") for index in range(here + 1, cells)]
    scale = [" "] * (cells + 8)
    for hp in (full, *([3] if full > 3 else []), 0, *range(-full, lowest - 1, -POINTS_BETWEEN_DEATH_ROLLS)[:20]):
        start, label = cell(hp), _minus(hp)
        start -= hp < 0
        if start + len(label) <= width and not "".join(scale[max(0, start - 1) : start + len(label)]).strip():
            scale[start : start + len(label)] = label
    return [line, [("".join(scale).rstrip(), "dim")]]


class RabbitDisplay(Display[Creature, RabbitFight, House]):
    def phase(self, world: RabbitWorld) -> str:
        holder = world.fight and world.fighter(world.fight.turn)
        return f"{holder.name}'s turn" if holder else "between turns"

    def places(self, world: RabbitWorld) -> list[Place]:
        fight, places = world.fight, []
        ordered = in_order(world)
        placed = {person.id for person in ordered}
        for person in (*ordered, *(person for person in world.fighters() if person.id not in placed)):
            done = fight and person.last_turn_in >= fight.round
            status = (
                "now" if fight and fight.turn == person.id else "holding" if person.holding else "done" if done else ""
            )
            label = f"{person.sheet.basic_speed:g}+{person.initiative_die or '?'}"
            places.append(Place(person, "") if person.down else Place(person, label, status))
        return sorted(places, key=lambda place: place.person.down)

    def next_step(self, world: RabbitWorld, rolls_own: Callable[[Creature], bool]) -> Step:
        person = world.fight and world.fighter(world.fight.turn)
        if not person:
            return Step("end", "end the fight: nobody left standing", True)
        if person.maneuver:
            return Step("next", f"{person.name} will {person.maneuver}")
        if plan := doable_plan(world, person):
            return Step("next", f"{person.name} {plan.attack} → {world.people[plan.target].name}")
        state = hindrance(person)
        if rolls_own(person):
            choice = (
                "stand or wait"
                if PRONE in person.conditions
                else "wait"
                if state
                else "an attack and its target, or wait"
            )
            return Step("", f"{person.name}{f' is {state}' if state else ' decides'}: type {choice}")
        if PRONE in person.conditions:
            return Step(f"{in_quotes(person.name)} stand", f"{person.name} stands up")
        return Step("next", f"{person.name} waits ({state or 'no plan'})")

    def is_idle(self, world: RabbitWorld, person: Creature) -> bool:
        return not (person.plan or person.maneuver or (world.fight and person.last_turn_in >= world.fight.round))

    def suggestions(self, world: RabbitWorld, person: Creature, foe: Creature) -> list[str]:
        if person.holding or hindrance(person):
            return ["act"] if person.holding else ["stand", "wait"] if PRONE in person.conditions else ["wait", "flee"]
        attack = f"{attacks_of(person.sheet)[0].name} {foe.name}"
        return [attack, "wait", "hold", f"odds {attack}"]

    def intent(self, world: RabbitWorld, person: Creature) -> Intent:
        plan, state = person.plan, hindrance(person)
        attack = plan and attack_named(person.sheet, plan.attack)
        if person.maneuver:
            return Intent(person.maneuver)
        if not (plan and attack):
            return Intent("no plan", state, "dim")
        target = world.people.get(plan.target)
        extras = [
            signed(plan.modifier) if plan.modifier else "",
            "unaware" * plan.unaware,
            plan.place and f"at {plan.place}",
        ]
        text = " ".join(filter(None, [f"{attack.name} → {target.name if target else '?'}", *extras]))
        if state or has_lost_target(world, plan):
            return Intent(text, state or "target down", "warn", (plan.target,))
        return Intent(text, f"vs {_minus(total_of(attack_terms(person, attack, plan.modifier)))}", "", (plan.target,))

    def odds(self, world: RabbitWorld, person: Creature) -> Odds | None:
        plan = None if person.maneuver else doable_plan(world, person)
        return attack_odds(world, person, plan) if plan else None

    def at_rest(self, world: RabbitWorld, person: Creature) -> Line:
        return [
            (" ".join(f"{name} {person.sheet.attribute(name)}" for name in ATTRIBUTES), ""),
            (f" · Dodge {person.dodge}", "dim"),
        ]

    def _bar_width(self, width: int) -> int:
        return max(0, min(20, width - 18))

    def damage_heading(self, width: int) -> str:
        return f"{'hp':>7} {'':{self._bar_width(width)}} round shk"

    def damage_cells(self, person: Creature, width: int) -> Line:
        full, cells = person.sheet.full_hp, self._bar_width(width)
        filled = min(cells, -(-abs(person.hp) * cells // max(1, full)))
        over = person.round_damage > stun_limit(person.sheet)
        return [
            (f"{f'{_minus(person.hp)}/{full}':>7} ", "" if person.hp > 3 else _tone(person)),
            (("■" if person.hp > 0 else "▒") * filled, _tone(person)),
            ("·" * (cells - filled), "dim"),
            (
                f" {f'{person.round_damage}/{stun_limit(person.sheet)}' if person.round_damage else '·':>5}",
                "bad" if over else "dim",
            ),
            (f" {signed(-person.shock) if person.shock else '·':>3}", "warn" if person.shock else "dim"),
        ]

    def detail(self, world: RabbitWorld, person: Creature, width: int, height: int) -> list[Line]:
        sheet, damage = person.sheet, person.round_damage
        lines = _track(person, width)
        if world.fight:
            this_round = f"{damage} this round, stun over {stun_limit(sheet)}"
            lines.append(
                joined(
                    [[(this_round, "warn" if damage else "")], [(f"next {signed(-damage)}", "warn")] if damage else []]
                )
            )
        if person.places:
            lines.append([(", ".join(f"{place} {points}" for place, points in person.places.items()), "warn")])
        figures = f"Move {person.move} · defense {total_of(defense_terms(person, unaware=False))}"
        lines.append([(figures, "warn" if person.reeling else ""), (f" · DR {sheet.dr}" if sheet.dr else "", "")])
        lines.append([(f"may pass out from 0; † next at {_minus(next_threshold(person))}", "dim")])
        lines.append([(" ".join(f"{name} {sheet.attribute(name)}" for name in ATTRIBUTES), "")])
        figured = self.derived(person, world.house)
        return lines + [
            [(f"{a.name} ", ""), (figured.get(("attacks", fold(a.name)), ""), "dim")] for a in attacks_of(sheet)
        ]

    def wounds_in_words(self, person: Creature) -> str:
        shock = f", shock {person.shock}" if person.shock else ""
        return f"{person.hp} of {person.sheet.full_hp} hit points{shock}"

    def health(self, person: Creature) -> tuple[str, str]:
        if person.down:
            return "dead" if person.dead else "down", "bad"
        if person.hp <= 0 or person.reeling:
            return ("near death", "bad") if person.hp <= 0 else ("badly hurt", "bad")
        if not person.wounds:
            return "unhurt", "dim"
        return ("wounded", "warn") if person.wounds * 3 >= person.sheet.full_hp else ("scratched", "")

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
                figures["skills", skill] = f"= {level(sheet, skill)}" if isinstance(written, str) else ""
        for attack in attacks_of(sheet):
            with suppress(Refusal):
                figures["attacks", fold(attack.name)] = (
                    f"at {level(sheet, attack.skill)}, {damage_of(sheet, attack.damage)}"
                )
                figures["attacks", fold(attack.name), "skill"] = str(attack.skill)
                figures["attacks", fold(attack.name), "damage"] = attack.damage
                figures["attacks", fold(attack.name), "kick"] = "yes" if attack.kick else "no"
        return figures
