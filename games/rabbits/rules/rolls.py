"""The roll against HT, which most of the rules on injury call for."""

from engine.events import Modifier, trait
from games.gurps_common.success import success_roll
from games.rabbits.rules.state import Creature, RabbitScene


def attribute(person: Creature, name: str) -> Modifier:
    return trait(name, person.sheet.attribute(name))


def health_roll(scene: RabbitScene, who: int, purpose: str, label: str = "") -> bool:
    return success_roll(scene, who, purpose, (attribute(scene.people[who], "HT"),), label).succeeded
