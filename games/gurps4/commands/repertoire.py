"""The fourth edition's attacks and skills, as the words of a line can choose them."""

from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps4.rules.weapons import Weapon, weapons_with_spell
from referee.language.repertoire import Arm, Repertoire


def _manners(weapon: Weapon) -> list[str]:
    if weapon.ranged:
        return ["throw" if weapon.attack.thrown or weapon.spell else "shoot"]
    if weapon.attack.unarmed:
        return ["strike"] if weapon.name.lower() == "punch" else []
    manners = ["swing" if weapon.swung or weapon.damage.type == "cut" else "stab"]
    if weapon.damage.type == "cut":
        manners.append("cut")
    if weapon.damage.type == "cr":
        manners.append("strike")
    return manners


def _arms(world: FourthWorld, person: Character) -> list[Arm]:
    last = world.combatants.get(person.id, BYSTANDER).usual_weapon
    return [
        Arm(
            name,
            tuple(_manners(weapon)),
            also=() if weapon.ranged else ("strike",),
            item=weapon.item,
            unarmed=weapon.attack.unarmed,
            used_last=name == last,
        )
        for name, weapon in weapons_with_spell(person).items()
        if not weapon.grapples
    ]


def _traits(world: FourthWorld) -> list[str]:
    return [name for person in world.people.values() for name in person.sheet.levels]


REPERTOIRE = Repertoire(_arms, _traits, lambda person: person.sheet.spells_by_name)
