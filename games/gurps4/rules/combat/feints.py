"""The feint (U11)."""

from engine.events import Modifier, trait
from engine.refusal import Refusal
from games.gurps4.rules import figures
from games.gurps4.rules.combat import to_hit
from games.gurps4.rules.events import Feinted
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, FourthScene, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapons_of
from games.gurps_common.contests import Roller, roll_together
from games.gurps_common.success import SUCCESSES, by_the_gm, stated


def feinting_weapon(person: Character, name: str) -> Weapon:
    """The best one, unless one is named."""
    if not name:
        usable = [
            w for w in weapons_of(person.sheet).values() if not w.ranged and figures.can_use(person, w.attack.uses)
        ]
        if not usable:
            raise Refusal(f"{person.name} has no melee attack left to feint with")
        return max(usable, key=lambda weapon: weapon.skill.value)
    weapon = to_hit.weapon_named(person, name)
    to_hit.check_hands(person, weapon)
    if weapon.ranged:
        raise Refusal(f"{weapon.name} is a ranged attack; feint with a melee one, or aim")
    return weapon


def rollers(world: FourthWorld, who: int, target: int, name: str, modifier: int = 0) -> tuple[Roller, Roller]:
    person, fighter, foe = world.people[who], world.combatants[who], world.people[target].sheet
    weapon = feinting_weapon(person, name)
    terms = stated(
        weapon.skill,
        Modifier("shock", figures.shock(person, fighter)),
        figures.melee_posture(person),
        Modifier("evaluate", to_hit.gained(fighter, "evaluate", target)),
        by_the_gm(modifier),
    )
    skills = [trait("DX", foe.scores["DX"]), *(each.skill for each in weapons_of(foe).values() if not each.ranged)]
    if foe.shield and foe.shield.skill is not None:
        skills.append(trait("Shield", foe.level(foe.shield.skill)))
    resisting = max(skills, key=lambda skill: skill.value)
    return Roller(who, tuple(terms), "feint", weapon.name, target), Roller(target, (resisting,), "resist", "feint", who)


def margin_of_success(house: House, total: int, target: int) -> int:
    """0 for a failure. A feint's penalty is what is left of the fighter's after the foe's."""
    return max(0, target - total) if house.judge(total, target) in SUCCESSES else 0


def feint(scene: FourthScene, who: int, target: int, name: str, modifier: int = 0) -> int:
    """Returns the penalty to the foe's defenses."""
    rolls = roll_together(scene, rollers(scene.world, who, target, name, modifier))
    own, foes = (margin_of_success(scene.world.house, roll.dice.total, roll.target) for roll in rolls)
    scene.tell(Feinted(who, target, max(0, own - foes)))
    return max(0, own - foes)
