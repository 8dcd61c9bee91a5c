"""An attack's three rolls (G10 to G14), and seizing, which has the first two (T16)."""

from typing import Literal

from engine.dice import Question
from engine.fight import facing, holds
from engine.refusal import Refusal
from engine.speech import say, term
from engine.world import Hold
from games.gurps_common.success import SUCCESSES, Outcome, roll_total, success_roll
from games.rabbits.rules import modifiers
from games.rabbits.rules.damage import most_on_the_dice, penetrate, with_bonus
from games.rabbits.rules.events import ATTACK, DamageRolled, Noted
from games.rabbits.rules.injury import fall, injure
from games.rabbits.rules.sheet import ReadyAttack, damage_of
from games.rabbits.rules.state import Creature, Plan, RabbitScene, RabbitWorld

Blow = Literal["miss", "defensible", "critical", "greatest"]
"""What an attack roll comes to. The last two allow no defense, and the greatest does the most damage unrolled."""


def blow_of(outcome: Outcome, total: int) -> Blow:
    if outcome not in SUCCESSES:
        return "miss"
    if outcome == "success":
        return "defensible"
    return "greatest" if total == 3 else "critical"


def checked_attack(world: RabbitWorld, person: Creature, plan: Plan) -> ReadyAttack:
    """Returns the attack that a plan names, or refuses if the plan makes no sense."""
    sheet = person.sheet
    target = world.people.get(plan.target)
    if plan.attack not in sheet.all_attacks:
        raise Refusal(say("{who} no longer has the attack {attack}", who=person.name, attack=term(plan.attack)))
    if target is None:
        raise Refusal(say("The target is dead or gone; pick another"))
    if target.dead:
        raise Refusal(say("{who} is dead or gone; pick another", who=target.name))
    if target.id == person.id:
        raise Refusal(say("{who} cannot be their own target; hurt deals damage directly", who=person.name))
    if plan.attack not in sheet.ready_attacks:
        try:
            damage_of(sheet, sheet.all_attacks[plan.attack].damage)
        except Refusal as refusal:
            text = say("{who} cannot {attack}: {reason}", who=person.name, attack=term(plan.attack), reason=refusal)
            raise Refusal(text) from None
    return sheet.ready_attacks[plan.attack]


def has_seized_already(world: RabbitWorld, who: int, plan: Plan) -> bool:
    return plan.seizing and world.fight is not None and Hold(who, plan.target) in world.fight.holds


def strike(scene: RabbitScene, who: int, plan: Plan) -> None:
    """Makes the attack of a plan that has been checked."""
    person = scene.people[who]
    ready = person.sheet.ready_attacks[plan.attack]
    facing.face_target(scene, who, plan.target)
    with scene.deed(ATTACK, who, plan.target):
        terms = modifiers.attack_terms(scene.world, person, ready, plan)
        roll = success_roll(scene, who, "attack", terms, plan.label, plan.target)
        blow = blow_of(roll.outcome, roll.dice.total)
        if blow == "miss":
            if ready.attack.kick and not plan.seizing:
                _keep_balance(scene, person, ready)
        elif not _is_defended(scene, who, plan, blow):
            if plan.seizing:
                holds.take_hold(scene, who, plan.target)
            else:
                _deal_damage(scene, person, ready, plan, blow)


def _keep_balance(scene: RabbitScene, person: Creature, kick: ReadyAttack) -> None:
    if not success_roll(scene, person.id, "balance", modifiers.balance_terms(person, kick.attack)).succeeded:
        fall(scene, person.id)


def _is_defended(scene: RabbitScene, attacker: int, plan: Plan, blow: Blow) -> bool:
    """Lets the target defend, if they may, and returns whether they succeed."""
    if blow != "defensible":
        scene.tell(Noted(plan.target, "no defense: critical", other=attacker))
        return False
    arc = facing.arc_of(scene.world, attacker, plan.target)
    terms = modifiers.defense_terms(scene.world, scene.people[plan.target], plan.unaware, arc)
    if not terms and arc == "behind":
        scene.tell(Noted(plan.target, "no defense: behind", other=attacker))
        return False
    if not terms:
        scene.tell(Noted(plan.target, "no defense: helpless", other=attacker))
        return False
    return success_roll(scene, plan.target, "defense", terms, plan.label, attacker).succeeded


def _deal_damage(scene: RabbitScene, person: Creature, ready: ReadyAttack, plan: Plan, blow: Blow) -> None:
    target = scene.people[plan.target]
    damage = with_bonus(ready.damage, modifiers.damage_bonus(person))
    dice = None
    total = most_on_the_dice(damage)
    if damage.dice and blow != "greatest":
        label = f"{plan.label}, {ready.notation}"
        dice = roll_total(scene, Question(person.id, "damage", damage.dice, "total", label, target.id))
        total = dice.total
    result = penetrate(damage, total, modifiers.dr_of(target))
    if scene.is_kept:
        bonuses = tuple(modifiers.damage_modifiers(person))
        armor = tuple(modifiers.armor_modifiers(target))
        scene.tell(DamageRolled(person.id, target.id, ready.own_damage, result, dice, bonuses, armor))
    injure(scene, target.id, result.injury, plan.part, by=person.id)
