"""How a body takes the ticks of an effect (T20)."""

from engine.effects import Tick
from engine.table.lasting import Flesh
from engine.world import NOBODY
from games.gurps4.rules import recovery
from games.gurps4.rules.injury import hits, suffering, wounding
from games.gurps4.rules.state import Character, FourthScene
from games.gurps_common.damage import parse_damage


def _hurt(scene: FourthScene, who: int, points: int, tick: Tick) -> None:
    """Deals plain injury, or with a type of damage a blow that meets DR. A part that they lack is the torso."""
    person = scene.people[who]
    with scene.deed("blow", other=who):
        parts = person.sheet.parts_by_name.get(tick.part) or (person.sheet.torso,)
        part = hits.choose_part(scene, NOBODY, who, parts)
        if tick.damage:
            blow = hits.Hit((part,), parse_damage(f"{points} {tick.damage}")).blow(
                scene.world.house, person, part, total=0
            )
        else:
            blow = wounding.plain_blow(person.sheet, part, points)
        suffering.suffer(scene, who, blow)


def _heal(scene: FourthScene, who: int, points: int, tick: Tick) -> None:
    recovery.heal(scene, who, points)


def _has_wound(person: Character, part: str) -> bool:
    return person.wounds > 0


FLESH = Flesh(_hurt, _heal, _has_wound)
