"""Fear checks, and when meeting a carnivore calls for one (G5)."""

from typing import NamedTuple

from engine import conditions
from engine.fight import places
from engine.text import fold
from games.gurps_common.contests import Roller
from games.rabbits.rules.events import FEAR, Frightened
from games.rabbits.rules.modifiers import fear_terms
from games.rabbits.rules.state import AFRAID, Creature, RabbitScene


def check_fear(scene: RabbitScene, roller: Roller) -> bool:
    """Rolls, and returns whether they keep their nerve."""
    with scene.deed(FEAR, roller.who, roller.other):
        roll = roller.roll(scene)
        if roll.succeeded:
            conditions.end(scene, roller.who, AFRAID)
        else:
            conditions.impose(scene, roller.who, AFRAID)
            scene.tell(Frightened(roller.who, roll.decided_by, other=roller.other))
    return roll.succeeded


def _kind_of(person: Creature) -> str:
    return fold(person.kind or person.name)


class _Menace(NamedTuple):
    """How frightening a carnivore is. The log names the greatest, and players are told nothing of a hidden one."""

    in_view: bool
    standing: bool
    strength: int
    hit_points: int


def _menace(person: Creature) -> _Menace:
    return _Menace(not person.hidden, not person.down, person.sheet.attribute("ST"), person.sheet.full_hp)


def _greatest_of_each_kind(hunters: list[Creature]) -> list[Creature]:
    """Returns one for each kind on each side, the greatest first."""
    greatest: dict[tuple[str, str], Creature] = {}
    for hunter in sorted(hunters, key=_menace, reverse=True):
        greatest.setdefault((_kind_of(hunter), hunter.side), hunter)
    return list(greatest.values())


def _threat_to(person: Creature, hunters: list[Creature], already_met: tuple[str, ...]) -> Creature | None:
    """Returns the first of the hunters that someone must roll for, if any."""
    if person.down or person.sheet.carnivore:
        return None
    familiar = {*map(fold, person.sheet.handles), *already_met}
    return next((foe for foe in hunters if foe.side != person.side and _kind_of(foe) not in familiar), None)


def meet_carnivores(scene: RabbitScene, newcomers: list[int]) -> None:
    """Has newcomers face every carnivore in the fight, and the others only new kinds. The unseen are not met yet."""
    fighters = scene.world.fighters()
    met = scene.fight.carnivores_met
    hunters = [person for person in fighters if person.sheet.carnivore and not person.dead]
    hunters = [person for person in hunters if _kind_of(person) in met or places.is_in_view(scene.world, person.id)]
    if not newcomers and all(_kind_of(person) in met for person in hunters):
        return
    hunters = _greatest_of_each_kind(hunters)
    scene.change_fight(carnivores_met=tuple(dict.fromkeys((*met, *map(_kind_of, hunters)))))
    arriving = set(newcomers)
    rollers = []
    for person in fighters:
        already_met = () if person.id in arriving else met
        if threat := _threat_to(person, hunters, already_met):
            rollers.append(Roller(person.id, tuple(fear_terms(scene.world, person)), "fear", other=threat.id))
    scene.together(rollers, lambda roller: check_fear(scene, roller))
