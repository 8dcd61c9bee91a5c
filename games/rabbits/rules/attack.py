"""An attack's three rolls (G10 to G14), and seizing, which has the first two (T16)."""

from engine.dice import Question
from engine.events import Modifier, trait
from engine.fight import holds
from engine.refusal import Refusal
from engine.world import Hold
from games.gurps_common.skills import basis, level_of
from games.gurps_common.success import Outcome, by_the_gm, roll_total, success_roll
from games.rabbits.rules import body
from games.rabbits.rules.damage import penetrate
from games.rabbits.rules.events import DamageRolled, Noted
from games.rabbits.rules.injury import fall, injure
from games.rabbits.rules.sheet import Attack, ReadyAttack, Sheet, damage_of
from games.rabbits.rules.state import STUNNED, UNAWARE, Creature, Plan, RabbitScene, RabbitWorld, combatant_of

STUN_PENALTY = 4


def _skill_term(skill: int | str, level: int) -> Modifier:
    return trait(skill, level) if isinstance(skill, str) else Modifier("skill", level)


def attack_terms(world: RabbitWorld, person: Creature, ready: ReadyAttack, plan: Plan) -> list[Modifier]:
    terms = [_skill_term(ready.attack.skill, ready.level)]
    if shock := combatant_of(world, person.id).shock:
        terms.append(Modifier("shock", -shock))
    if plan.place and (place := body.place_that_matters(world.house, plan.place)):
        terms.append(Modifier("place", body.PENALTIES[place], place))
    if plan.modifier:
        terms.append(by_the_gm(plan.modifier))
    return terms


def defense_terms(world: RabbitWorld, person: Creature, unaware: bool = False) -> list[Modifier]:
    """Empty when there is nothing to roll."""
    terms, conditions = [], person.conditions
    if not (unaware or (conditions and (person.down or UNAWARE in conditions)) or holds.holder_of(world, person.id)):
        dodge = person.dodge
        terms.append(Modifier("halved dodge" if dodge < person.sheet.full_dodge else "dodge", dodge))
        if STUNNED in conditions and dodge:
            terms.append(Modifier("stun", -min(STUN_PENALTY, dodge)))
    if person.sheet.pd:
        terms.append(Modifier("pd", person.sheet.pd))
    return terms


def balance_term(sheet: Sheet, attack: Attack) -> Modifier:
    skill = basis(sheet.levels, attack.skill)[0] if isinstance(attack.skill, str) else attack.skill
    own = _skill_term(skill, level_of(sheet.levels, skill))
    return max(trait("DX", sheet.attribute("DX")), own, key=lambda term: term.value)


def does_the_most(outcome: Outcome, total: int) -> bool:
    return outcome == "critical success" and total == 3


def checked_attack(world: RabbitWorld, person: Creature, plan: Plan) -> ReadyAttack:
    """The attack that a plan names, if it makes sense as a plan."""
    sheet, target = person.sheet, world.people.get(plan.target)
    if plan.attack not in sheet.all_attacks:
        raise Refusal(f"{person.name} no longer has the attack {plan.attack}")
    if target is None or target.dead:
        raise Refusal(f"{target.name if target else 'The target'} is dead or gone; pick another")
    if target.id == person.id:
        raise Refusal(f"{person.name} cannot be their own target; hurt deals damage directly")
    if plan.attack not in sheet.ready_attacks:
        try:
            damage_of(sheet, sheet.all_attacks[plan.attack].damage)
        except Refusal as refusal:
            raise Refusal(f"{person.name} cannot {plan.attack}: {refusal}") from None
    return sheet.ready_attacks[plan.attack]


def has_seized_already(world: RabbitWorld, who: int, plan: Plan) -> bool:
    return plan.seizing and world.fight is not None and Hold(who, plan.target) in world.fight.holds


def strike(scene: RabbitScene, who: int, plan: Plan) -> None:
    """For a plan that has been checked."""
    person, target = scene.people[who], scene.people[plan.target]
    attack, _, damage, notation = ready = person.sheet.ready_attacks[plan.attack]
    name = "seize" if plan.seizing else attack.name
    roll = success_roll(scene, who, "attack", attack_terms(scene.world, person, ready, plan), name, target.id)
    if not roll.succeeded:
        if (
            attack.kick
            and not plan.seizing
            and not success_roll(scene, who, "balance", [balance_term(person.sheet, attack)]).succeeded
        ):
            fall(scene, who)
        return
    if roll.outcome == "critical success":
        scene.tell(Noted(target.id, "no defense: critical", other=who))
    elif not (terms := defense_terms(scene.world, target, plan.unaware)):
        scene.tell(Noted(target.id, "no defense: helpless", other=who))
    elif success_roll(scene, target.id, "defense", terms, name, who).succeeded:
        return
    if plan.seizing:
        holds.take_hold(scene, who, target.id)
        return
    dice = None
    if damage.dice and not does_the_most(roll.outcome, roll.dice.total):
        dice = roll_total(scene, Question(who, "damage", damage.dice, "total", f"{name}, {notation}", target.id))
    result = penetrate(damage, dice.total if dice else 6 * damage.dice, target.sheet.dr)
    scene.tell(DamageRolled(who, target.id, ready.own_damage, result, dice))
    injure(scene, target.id, result.injury, plan.place, by=who)
