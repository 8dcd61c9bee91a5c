"""What each roll is against, and all that adds to it or takes from it. Play, odds and tactics get their sums here."""

from engine import effects
from engine.fight import facing, holds
from engine.fight.geometry import Arc
from engine.modifiers import Modifier, total_of, trait
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import fold
from engine.world import PARTY
from games.gurps_common.skills import FIRST_AID_NAMES, basis, level_of, trait_named
from games.gurps_common.success import by_the_gm, stated
from games.rabbits.rules import body
from games.rabbits.rules.sheet import Attack, ReadyAttack
from games.rabbits.rules.state import STUNNED, UNAWARE, Creature, Plan, RabbitWorld, combatant_of

STUN_PENALTY = 4
REFLEXES_BONUS = 2
ATTACKERS_BONUS = 5
FIRST_AID_DEFAULT = -5

DODGE = "dodge"
HALVED_DODGE = "halved dodge"
FASTER = "faster"


def attribute(person: Creature, name: str) -> Modifier:
    return trait(name, person.sheet.attribute(name))


def _skill_term(skill: int | str, level: int) -> Modifier:
    """Returns an attack's level, under the name of its skill if the sheet gives one."""
    return trait(skill, level) if isinstance(skill, str) else Modifier("skill", level)


# Attack and defense


def attackers_modifiers(world: RabbitWorld, person: Creature) -> list[Modifier]:
    """Returns what counts on every attack that someone makes just now."""
    modifiers = effects.modifiers(person.effects, "attack")
    if shock := combatant_of(world, person.id).shock:
        return [Modifier("shock", -shock), *modifiers]
    return modifiers


def attack_terms(world: RabbitWorld, person: Creature, ready: ReadyAttack, plan: Plan) -> list[Modifier]:
    terms = [_skill_term(ready.attack.skill, ready.level), *attackers_modifiers(world, person)]
    part = plan.part and body.part_that_matters(world.house, plan.part)
    if part:
        terms.append(Modifier("place", body.PENALTIES[part], part))
    if plan.modifier:
        terms.append(by_the_gm(plan.modifier))
    return terms


def _can_dodge(world: RabbitWorld, person: Creature) -> bool:
    if person.conditions and (person.down or UNAWARE in person.conditions):
        return False
    if person.effects and effects.is_helpless(person.effects):
        return False
    return not holds.holder_of(world, person.id)


def defense_terms(world: RabbitWorld, person: Creature, unaware: bool = False, arc: Arc = "front") -> list[Modifier]:
    """Returns the terms of a defense roll, or none when there is nothing to roll."""
    terms = []
    if not unaware and arc != "behind" and _can_dodge(world, person):
        dodge = person.dodge
        terms.append(Modifier(HALVED_DODGE if dodge < person.sheet.full_dodge else DODGE, dodge))
        if STUNNED in person.conditions and dodge:
            terms.append(Modifier("stun", -min(STUN_PENALTY, dodge)))
        if arc == "side":
            terms.append(Modifier("side", facing.SIDE_PENALTY))
    if person.sheet.pd:
        terms.append(Modifier("pd", person.sheet.pd))
    if terms and person.effects:
        terms += effects.modifiers(person.effects, "defense")
    return terms


def defense_target(world: RabbitWorld, person: Creature, unaware: bool = False, arc: Arc = "front") -> int | None:
    """Returns what a defense is rolled against, or None when there is nothing to roll."""
    terms = defense_terms(world, person, unaware, arc)
    return total_of(terms) if terms else None


# Damage and armor. What changes Move is in `Creature.move`.


def damage_modifiers(attacker: Creature) -> list[Modifier]:
    return effects.modifiers(attacker.effects, "damage")


def damage_bonus(attacker: Creature) -> int:
    return total_of(damage_modifiers(attacker)) if attacker.effects else 0


def armor_modifiers(person: Creature) -> list[Modifier]:
    return effects.modifiers(person.effects, "armor")


def dr_of(person: Creature) -> int:
    if not person.effects:
        return person.sheet.dr
    return max(0, person.sheet.dr + total_of(armor_modifiers(person)))


# Rolls to stay up, awake or alive, on which no effect counts


def health_terms(person: Creature) -> list[Modifier]:
    return [attribute(person, "HT")]


def balance_terms(person: Creature, kick: Attack) -> list[Modifier]:
    """Returns the better of DX and the skill that a kick is based on."""
    levels = person.sheet.levels
    skill = kick.skill
    if isinstance(skill, str):
        skill, _ = basis(levels, skill)
    dexterity = attribute(person, "DX")
    own = _skill_term(skill, level_of(levels, skill))
    return [own if own.value > dexterity.value else dexterity]


# Checks


def _check(person: Creature, *terms: Modifier, given: int) -> list[Modifier]:
    """Returns a check's own terms with what counts on every check. `given` is the GM's modifier."""
    return stated(*terms, *effects.modifiers(person.effects, "check"), by_the_gm(given))


def skill_terms(person: Creature, skill: str, given: int) -> list[Modifier]:
    levels = person.sheet.levels
    if trait_named(levels, skill) is None:
        raise Refusal(say("{who} has no {skill}; check its default, like IQ -5", who=person.name, skill=term(skill)))
    return _check(person, trait(skill, level_of(levels, skill)), given=given)


def _began_the_attack(world: RabbitWorld, person: Creature) -> bool:
    fight = world.fight
    return fight is not None and fight.attacking and person.id in fight.combatants and person.side == PARTY


def fear_terms(world: RabbitWorld, person: Creature, given: int = 0, attacking: bool = False) -> list[Modifier]:
    terms = [attribute(person, "IQ"), Modifier("composure", person.sheet.composure)]
    if person.sheet.combat_reflexes:
        terms.append(Modifier("reflexes", REFLEXES_BONUS))
    if attacking or _began_the_attack(world, person):
        terms.append(Modifier("attacking", ATTACKERS_BONUS))
    return _check(person, *terms, given=given)


def will_terms(person: Creature, given: int) -> list[Modifier]:
    return _check(person, attribute(person, "IQ"), Modifier("will", person.sheet.will), given=given)


def first_aid_terms(medic: Creature, given: int) -> list[Modifier]:
    for skill in medic.sheet.skills:
        if fold(skill).startswith(tuple(map(fold, FIRST_AID_NAMES))):  # An imported sheet may call it First Aid/TL3.
            return _check(medic, trait(skill, level_of(medic.sheet.levels, skill)), given=given)
    return _check(medic, attribute(medic, "IQ"), Modifier("untrained", FIRST_AID_DEFAULT), given=given)


def struggle_terms(person: Creature, given: int = 0) -> list[Modifier]:
    return _check(person, attribute(person, "ST"), given=given)


def chase_terms(person: Creature, rival: Creature, given: int = 0) -> list[Modifier]:
    lead = max(0, person.move - rival.move)
    return _check(person, attribute(person, "DX"), Modifier(FASTER, lead), given=given)
