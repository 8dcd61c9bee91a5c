"""The feint (U11)."""

from engine.modifiers import Modifier, trait
from engine.refusal import Refusal
from engine.speech import say, term
from games.gurps4.rules import hands, modifiers
from games.gurps4.rules.combat import legality
from games.gurps4.rules.events import Feinted
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character, FourthScene, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapon_named, weapons_of
from games.gurps_common.contests import Roller, roll_together
from games.gurps_common.success import SUCCESSES


def feinting_weapon(world: FourthWorld, person: Character, name: str) -> Weapon:
    """Returns the weapon that is named, or else their best in melee."""
    if not name:
        usable = [weapon for weapon in hands.kit_of(world, person).weapons if not weapon.ranged]
        if not usable:
            raise Refusal(say("{who} has no melee attack left to feint with", who=person.name))
        return max(usable, key=lambda weapon: weapon.skill.value)
    weapon = weapon_named(person, name)
    legality.check_hands(world, person, weapon)
    if weapon.ranged:
        raise Refusal(say("{weapon} is a ranged attack; feint with a melee one, or aim", weapon=term(weapon.name)))
    return weapon


def _resistance(sheet: Sheet) -> Modifier:
    """Returns the best of DX, the melee skills and the shield's."""
    skills = [trait("DX", sheet.scores["DX"])]
    skills += [weapon.skill for weapon in weapons_of(sheet).values() if not weapon.ranged]
    if sheet.shield and sheet.shield.skill is not None:
        skills.append(trait("Shield", sheet.level(sheet.shield.skill)))
    return max(skills, key=lambda skill: skill.value)


def rollers(world: FourthWorld, who: int, target: int, name: str, modifier: int = 0) -> tuple[Roller, Roller]:
    """Returns the fighter's side of the contest, and the foe's."""
    weapon = feinting_weapon(world, world.people[who], name)
    terms = modifiers.feint_terms(world, who, weapon, target, modifier)
    return (
        Roller(who, tuple(terms), "feint", weapon.name, target),
        Roller(target, (_resistance(world.people[target].sheet),), "resist", "feint", who),
    )


def margin_of_success(house: House, total: int, target: int) -> int:
    """Returns by how much a roll succeeds, or 0 for a failure."""
    if house.judge(total, target) in SUCCESSES:
        return max(0, target - total)
    return 0


def penalty_of(own_margin: int, foes_margin: int) -> int:
    return max(0, own_margin - foes_margin)


def feint(scene: FourthScene, who: int, target: int, name: str, modifier: int = 0) -> int:
    """Plays a feint, and returns the penalty to the foe's defenses."""
    with scene.deed("feint", who, target):
        rolls = roll_together(scene, rollers(scene.world, who, target, name, modifier))
        margins = [margin_of_success(scene.world.house, roll.dice.total, roll.target) for roll in rolls]
        penalty = penalty_of(*margins)
        scene.tell(Feinted(who, target, penalty))
    return penalty
