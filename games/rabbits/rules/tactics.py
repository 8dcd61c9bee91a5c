"""Picking the attack with the best expected damage."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from engine.events import total_of
from engine.refusal import Refusal
from engine.rules import Tactics
from games.rabbits.rules import maneuvers
from games.rabbits.rules.attack import defense_terms
from games.rabbits.rules.odds import attack_odds
from games.rabbits.rules.sheet import House, Sheet, attacks_of
from games.rabbits.rules.state import PRONE, Creature, Plan, RabbitFight, RabbitScene, RabbitWorld


class BestDamage(Tactics[Creature, RabbitFight, House]):
    """The fallen stand up first. Nobody flees or holds."""

    def __init__(self) -> None:
        self._choices: dict[Hashable, str] = {}
        self._sheets: dict[int, Sheet] = {}

    def plan(self, scene: RabbitScene, who: int, target: int) -> None:
        maneuvers.plan_attack(scene, who, self._plan(scene.world, scene.people[who], scene.people[target]))

    def advance(self, scene: RabbitScene, pick_target: Callable[[Creature], int]) -> None:
        person = scene.people[scene.fight.turn]
        plan = self._plan(scene.world, person, scene.people[pick_target(person)])
        scene.change(person.id, plan=plan, maneuver="stand" if PRONE in person.conditions else None)
        maneuvers.play_turn(scene)

    def _plan(self, world: RabbitWorld, person: Creature, target: Creature) -> Plan:
        # Sheets hold dicts and cannot be hashed; keeping them alive makes their identity a safe key.
        self._sheets[id(person.sheet)], self._sheets[id(target.sheet)] = person.sheet, target.sheet
        key = (id(person.sheet), id(target.sheet), person.shock, total_of(defense_terms(target, unaware=False)))
        if key not in self._choices:
            worth = {}
            for attack in attacks_of(person.sheet):
                with suppress(Refusal):  # Too strong for the table of thrust and swing.
                    worth[attack.name] = attack_odds(world, person, Plan(attack.name, target.id)).mean_damage
            self._choices[key] = max(worth, key=worth.__getitem__)
        return Plan(self._choices[key], target.id)
