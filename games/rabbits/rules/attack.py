"""An attack's three rolls (G10 to G14)."""

from engine.dice import Request
from engine.events import Modifier
from engine.refusal import Refusal
from games.gurps_common.damage import penetrate
from games.rabbits.rules.events import DamageRolled, Outcome
from games.rabbits.rules.injury import fall, injure
from games.rabbits.rules.rolls import stated, success_roll
from games.rabbits.rules.sheet import Attack, Sheet, attack_named, basis, damage_of, level
from games.rabbits.rules.state import PRONE, STUNNED, UNAWARE, Creature, Plan, RabbitScene, RabbitWorld

STUN_PENALTY = 4


def attack_terms(person: Creature, attack: Attack, modifier: int) -> list[Modifier]:
    skill = Modifier(attack.skill if isinstance(attack.skill, str) else "skill", level(person.sheet, attack.skill))
    return stated(skill, Modifier("shock", -person.shock), Modifier("GM", modifier))


def defense_terms(person: Creature, unaware: bool) -> list[Modifier]:
    """Empty when there is nothing to roll."""
    passive = [Modifier("PD", person.sheet.pd)] if person.sheet.pd else []
    if unaware or person.down or UNAWARE in person.conditions:
        return passive
    dodge = Modifier("halved Dodge" if person.reeling else "Dodge", person.dodge)
    stun = min(STUN_PENALTY, person.dodge) if STUNNED in person.conditions else 0
    return [*stated(dodge, Modifier("stun", -stun)), *passive]


def balance_term(sheet: Sheet, attack: Attack) -> Modifier:
    skill = basis(sheet, attack.skill)[0] if isinstance(attack.skill, str) else attack.skill
    own = Modifier(skill if isinstance(skill, str) else "skill", level(sheet, skill))
    return max(Modifier("DX", sheet.attribute("DX")), own, key=lambda term: term.value)


def does_the_most(outcome: Outcome, total: int) -> bool:
    return outcome == "critical success" and total == 3


def checked_attack(world: RabbitWorld, person: Creature, plan: Plan) -> Attack:
    """The attack that a plan names, if it makes sense as a plan."""
    attack, target = attack_named(person.sheet, plan.attack), world.people.get(plan.target)
    if attack is None:
        raise Refusal(f"{person.name} no longer has the attack {plan.attack}")
    if target is None or target.dead:
        raise Refusal(f"{target.name if target else 'The target'} is dead or gone; pick another")
    if target.id == person.id:
        raise Refusal(f"{person.name} cannot be their own target; hurt deals damage directly")
    try:
        damage_of(person.sheet, attack.damage)
    except Refusal as refusal:
        raise Refusal(f"{person.name} cannot {attack.name}: {refusal}") from None
    return attack


def hindrance(person: Creature) -> str:
    """What keeps someone from attacking, if anything."""
    return next((condition for condition in (STUNNED, PRONE) if condition in person.conditions), "")


def strike(scene: RabbitScene, who: int, attack: Attack, plan: Plan) -> None:
    person, target = scene.people[who], scene.people[plan.target]
    roll = success_roll(scene, who, "attack", attack_terms(person, attack, plan.modifier), attack.name, target.id)
    if not roll.succeeded:
        if attack.kick and not success_roll(scene, who, "balance", [balance_term(person.sheet, attack)]).succeeded:
            fall(scene, who)
        return
    if roll.outcome == "critical success":
        scene.note("no defense: critical", target.id, who)
    elif not (terms := defense_terms(target, plan.unaware)):
        scene.note("no defense: helpless", target.id, who)
    elif success_roll(scene, target.id, "defense", terms, attack.name, who).succeeded:
        return
    damage, dice = damage_of(person.sheet, attack.damage), None
    if damage.dice and not does_the_most(roll.outcome, roll.dice.total):
        dice = scene.dice.roll(Request(who, "damage", damage.dice, "total", f"{attack.name}, {damage}", target.id))
    result = penetrate(damage, dice.total if dice else 6 * damage.dice, target.sheet.dr)
    scene.events.append(DamageRolled(who, target.id, attack.damage, damage, dice, result))
    injure(scene, target.id, result.injury, plan.place)
