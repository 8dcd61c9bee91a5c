"""The rabbits' attacks and skills, as the words of a line can choose them."""

from games.rabbits.rules.state import Creature, RabbitWorld, combatant_of
from referee.language.repertoire import Arm, Repertoire

_MANNERS = {"cuff": ("strike",)}
_ONCE_NAMED = ("strike", "swing", "stab", "cut")


def _arms(world: RabbitWorld, person: Creature) -> list[Arm]:
    plan = combatant_of(world, person.id).plan
    last = plan.attack if plan else ""
    return [Arm(name, _MANNERS.get(name, ()), _ONCE_NAMED, used_last=name == last) for name in person.sheet.all_attacks]


def _traits(world: RabbitWorld) -> list[str]:
    return [name for person in world.people.values() for name in person.sheet.levels]


REPERTOIRE = Repertoire(_arms, _traits)
