"""The second stage of an attack: the defenses that are open against it, and the one that is rolled (U15)."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine.dice import Adjustment, Choice
from engine.events import Modifier, total_of, trait
from games.gurps4.rules import figures
from games.gurps4.rules.combat.to_hit import Hits, Try
from games.gurps4.rules.events import Befell, Undefended
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import (
    KNEELING,
    PRONE,
    STUNNED,
    Character,
    DefenseKind,
    FourthScene,
    FourthWorld,
    Guard,
    Preference,
    Step,
)
from games.gurps4.rules.weapons import parries_of
from games.gurps_common.chances import roll_odds
from games.gurps_common.success import SUCCESSES, by_the_gm, question_for, roll_for

KINDS: tuple[DefenseKind, ...] = get_args(DefenseKind)
NONE = "none"
_BEST = Preference()
_BEST_WITH_RETREAT = Preference(step="retreat")


class Defender(NamedTuple):
    person: Character
    guard: Guard
    grappled: bool
    prefers: Preference


class Defense(NamedTuple):
    kind: DefenseKind
    step: Step
    target: int
    terms: list[Modifier]
    item: str = ""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.step}".strip()


def defender_in(world: FourthWorld, who: int) -> Defender:
    """One who fights on `auto` retreats, unless they have a standing choice."""
    person, fighter = world.people[who], world.combatants[who]
    prefers = person.prefers or (_BEST_WITH_RETREAT if fighter.follows else _BEST)
    return Defender(person, fighter.guard, figures.is_grappled(world, person), prefers)


def why_not(defender: Defender, attack: Try, kind: DefenseKind) -> str:
    """Empty if that defense can be had."""
    person, guard, weapon = defender.person, defender.guard, attack.weapon
    if kind == "parry":
        if weapon.ranged and not weapon.attack.thrown:
            return "Only melee and thrown weapons can be parried"
        if guard.stance == "moving":
            return "There is no parry after a Move and Attack"
        if person.crippled and not any(figures.can_use(person, parry.uses) for parry in parries_of(person.sheet)):
            return f"{person.name} has no arm left to parry with"
    elif kind == "block":
        if person.sheet.full_block is None:
            return f"{person.name} has no shield to block with"
        if not _can_be_blocked(attack):
            return "Bullets and beams cannot be blocked"
        if guard.blocked or not figures.can_use_shield(person):
            return (
                f"{person.name} has blocked once already"
                if guard.blocked
                else f"{person.name}'s shield arm is crippled"
            )
    return ""


def why_no_step(defender: Defender, attack: Try, kind: DefenseKind, step: Step) -> str:
    person, guard = defender.person, defender.guard
    if step == "drop":
        if not attack.weapon.ranged or kind != "dodge":
            return "A drop only helps to dodge a ranged attack"
        return f"{person.name} is prone already" if PRONE in person.conditions else ""
    if step == "retreat":
        if attack.weapon.ranged:
            return "A retreat only helps in melee"
        if guard.retreated_from:
            return "" if guard.retreated_from == attack.who else f"{person.name} has retreated from another foe"
        if guard.stance == "moving":
            return "There is no retreat after a Move and Attack"
        if defender.grappled or guard.just_recovered or STUNNED in person.conditions or KNEELING in person.conditions:
            return "Nobody can retreat while kneeling, stunned or grappled"
    return ""


def _can_be_blocked(attack: Try) -> bool:
    return not attack.weapon.ranged or attack.weapon.attack.thrown or attack.weapon.attack.blockable


def defense_of(defender: Defender, attack: Try, kind: DefenseKind, step: Step) -> Defense | None:
    """Without the step, if that cannot be had. None if the defense itself cannot."""
    if why_not(defender, attack, kind):
        return None
    person, guard, ranged = defender.person, defender.guard, attack.weapon.ranged
    step = "" if step and why_no_step(defender, attack, kind, step) else step
    retreating = not ranged and (step == "retreat" or guard.retreated_from == attack.who)
    item, lost_db = "", figures.lost_db(person)
    if kind == "dodge":
        dropping = ranged and (step == "drop" or guard.dropped_for == attack.who)
        unshielded = 0 if _can_be_blocked(attack) else lost_db - person.sheet.db
        base = trait("Dodge", figures.dodge(person))
        parts = [("no shield", unshielded, ""), ("retreat", 3 * retreating, ""), ("drop", 3 * dropping, "")]
    elif kind == "block":
        base, parts = trait("Block", person.sheet.full_block or 0), [("retreat", int(retreating), "")]
    elif best := _best_parry(defender, attack, retreating):
        item, score, parts = best
        base = Modifier("parry", score - lost_db, item)
    else:
        return None
    posture = figures.posture(person)
    parts += [
        ("all-out defense", 2 * (guard.stance == kind), ""),
        ("stunned", -4 * (guard.just_recovered or STUNNED in person.conditions), ""),
        ("posture", -3 if posture == PRONE else -2 if posture else 0, posture),
        ("grappled", defender.grappled * (-1 if kind == "dodge" else -2), ""),
        ("feint", -attack.feint, ""),
        ("deceptive", -attack.strike.deceptive, ""),
    ]
    terms = [base, *[Modifier(*part) for part in parts if part[1]]]
    return Defense(kind, step, total_of(terms), terms, item)


def _best_parry(
    defender: Defender, attack: Try, retreating: bool
) -> tuple[str, int, list[tuple[str, int, str]]] | None:
    person, guard = defender.person, defender.guard
    best, highest = None, 0
    for parry in parries_of(person.sheet):
        if (parry.unbalanced and parry.item in guard.attacked_with) or not figures.can_use(person, parry.uses):
            continue
        again = guard.parried_with.count(parry.item) * (-2 if parry.fencing else -4)
        swing, retreat = -3 * (parry.fears_swings and attack.weapon.swung), retreating * (3 if parry.nimble else 1)
        if best is None or parry.score + again + swing + retreat > highest:
            highest = parry.score + again + swing + retreat
            parts = [("parried before", again, ""), ("swing", swing, ""), ("retreat", retreat, "")]
            best = parry.item, parry.score, [*parts, ("thrown", -attack.weapon.ranged, "")]
    return best


def offered(defender: Defender, attack: Try, tried: str = "") -> Defense | None:
    """By the standing choice, or else the one with the highest target. `tried` is a kind that has just failed."""
    wanted, step = defender.prefers.defense, defender.prefers.step
    if wanted == "none" or attack.strike.unaware or defender.person.down or defender.guard.stance == "all-out":
        return None
    if wanted != "best" and wanted != tried and (defense := defense_of(defender, attack, wanted, step)):
        return defense
    best = None
    for kind in KINDS:
        defense = None if kind == tried else defense_of(defender, attack, kind, step)
        if defense and (best is None or defense.target > best.target):
            best = defense
    return best


def after_defending(defender: Defender, attack: Try, defense: Defense) -> Guard:
    guard = defender.guard
    if defense.kind == "parry":
        guard = replace(guard, parried_with=(*guard.parried_with, defense.item))
    elif defense.kind == "block":
        guard = replace(guard, blocked=True)
    if defense.step:
        return (
            replace(guard, retreated_from=attack.who)
            if defense.step == "retreat"
            else replace(guard, dropped_for=attack.who)
        )
    return guard


def hits_left(house: House, kind: DefenseKind, hits: int, total: int, target: int) -> int:
    outcome = house.judge(total, target)
    if outcome not in SUCCESSES:
        return hits
    return max(0, hits - 1 - (target - total)) if kind == "dodge" and outcome == "success" else 0


def defend(scene: FourthScene, attack: Try, hits: Hits) -> int:
    """Returns the hits that get past."""
    who, tried = attack.strike.target, ""
    if hits.critical:
        scene.tell(Undefended(who, attack.who, "critical"))
        return hits.number
    while True:
        defender = defender_in(scene.world, who)
        defense = offered(defender, attack, tried)
        if defense and scene.dice.may_ask:
            defense = _as_chosen(scene, defender, attack, defense, tried)
        if defense is None:
            if not tried:
                scene.tell(_undefended(defender, attack))
            return hits.number
        question = question_for(
            who, "defense", defense.terms, defense.name, attack.who, attack.weapon.name, bool(tried)
        )
        if scene.dice.may_ask:
            question = replace(question, choices=_choices(scene.world.house, defender, attack, tried, defense.terms))
        roll = roll_for(scene, question)
        scene.change_combatant(who, guard=after_defending(defender, attack, defense))
        suffering.lose_aim(scene, who)
        if defense.step == "drop":
            suffering.lay_down(scene, who)
            scene.tell(Befell(who, "drops"))
        if roll.succeeded or tried or defender.guard.stance != "double":
            return hits_left(scene.world.house, defense.kind, hits.number, roll.dice.total, roll.target)
        tried = defense.kind


def _undefended(defender: Defender, attack: Try) -> Undefended:
    who = defender.person.id
    if defender.person.down or attack.strike.unaware:
        return Undefended(who, attack.who, "unconscious" if defender.person.down else "unaware")
    return Undefended(who, attack.who, "all-out" if defender.guard.stance == "all-out" else "declined")


def _as_chosen(scene: FourthScene, defender: Defender, attack: Try, first: Defense, tried: str) -> Defense | None:
    """After whatever was answered in place of the dice. The GM's changes (T6) hold for every choice."""
    defense, changes = first, list[Modifier]()
    while True:
        terms = [*defense.terms, *changes]
        choices = _choices(scene.world.house, defender, attack, tried, terms)
        question = question_for(
            defender.person.id, "defense", terms, defense.name, attack.who, attack.weapon.name, bool(tried), choices
        )
        answer = scene.dice.amendment(question)
        if isinstance(answer, Adjustment):
            changes.append(by_the_gm(answer.by))
        elif not isinstance(answer, Choice):
            return defense._replace(terms=terms, target=total_of(terms))
        elif answer.name == NONE:
            return None
        else:
            defense = _open_defenses(defender, attack, tried)[answer.name]


def _open_defenses(defender: Defender, attack: Try, tried: str) -> dict[str, Defense]:
    found = (defense_of(defender, attack, kind, step) for kind in KINDS if kind != tried for step in get_args(Step))
    return {defense.name: defense for defense in found if defense}


def _choices(house: House, defender: Defender, attack: Try, tried: str, terms: list[Modifier]) -> tuple[Choice, ...]:
    """Those that cannot be had are there too, each with the reason."""
    changed, possible = total_of(term for term in terms if term.source == "gm"), _open_defenses(defender, attack, tried)
    best = max(possible.values(), key=lambda defense: defense.target).name
    choices = []
    for kind in KINDS:
        for step in get_args(Step):
            name = f"{kind} {step}".strip()
            if defense := possible.get(name):
                target = defense.target + changed
                choices.append(Choice(name, target, float(roll_odds(house, target).success)))
                continue
            reason = f"The {kind} has just failed" * (kind == tried) or why_not(defender, attack, kind)
            reason = reason or why_no_step(defender, attack, kind, step) or "No weapon is ready to parry"
            choices.append(Choice(name, refusal=f"{reason}; try {kind if kind in possible else best}"))
    steps = [Choice(step, refusal=f"Name the defense too, like dodge {step}") for step in ("retreat", "drop")]
    return (*choices, Choice(NONE), *steps)
