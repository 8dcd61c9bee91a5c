"""Picking the attack with the best expected damage."""

from collections.abc import Callable, Hashable
from fractions import Fraction

from engine.events import total_of
from engine.odds import gathered
from engine.rules import Tactics
from games.fusion.rules.body import DYING_FROM, Level, level_of
from games.fusion.rules.combat import round as rounds
from games.fusion.rules.combat.actions import action_modifiers, declare, is_possible
from games.fusion.rules.combat.shooting import distance_between, shot_modifiers
from games.fusion.rules.odds import hit_odds, outcomes
from games.fusion.rules.pools import attack_pool
from games.fusion.rules.sheet import House, Sheet, Weapon, weapons_of
from games.fusion.rules.state import Character, Declared, FusionFight, FusionScene, FusionWorld

ARMS_REACH = 3


def can_attack(house: House, person: Character) -> bool:
    if person.worst_points < DYING_FROM:
        return True
    return any(is_possible(house, person, Declared("attack", weapon=w.name)) for w in weapons_of(person.sheet, house))


class BestDamage(Tactics[Character, FusionFight, House]):
    """Weighs armor, wounds, cover and distance, but not what the target declares, which nobody knows beforehand."""

    def __init__(self) -> None:
        self._choices: dict[Hashable, tuple[str, int] | None] = {}
        self._damage: dict[Hashable, Fraction] = {}
        self._sheets: dict[int, Sheet] = {}

    def plan(self, scene: FusionScene, who: int, target: int) -> None:
        declare(scene, who, self._declaration(scene.world, scene.people[who], scene.people[target]))

    def advance(self, scene: FusionScene, pick_target: Callable[[Character], int]) -> None:
        if not scene.fight.locked:
            for person in scene.world.fighters():
                if not person.down:
                    target = scene.people[pick_target(person)]
                    scene.change(person.id, actions=self._declaration(scene.world, person, target))
        rounds.advance(scene)

    def _declaration(self, world: FusionWorld, person: Character, target: Character) -> tuple[Declared, ...]:
        # Sheets hold dicts and cannot be hashed; keeping them alive makes their identity a safe key.
        self._sheets[id(person.sheet)], self._sheets[id(target.sheet)] = person.sheet, target.sheet
        levels = [(part, level) for part, w in person.wounds.items() if (level := level_of(w.points)) > Level.BUFFER]
        key = (id(person.sheet), id(target.sheet), frozenset(levels), target.cover, distance_between(person, target))
        if key not in self._choices:
            self._choices[key] = self._best(world, person, target)
        choice = self._choices[key]
        return (Declared("attack", target.id, *choice) if choice else Declared("wait"),)

    def _best(self, world: FusionWorld, person: Character, target: Character) -> tuple[str, int] | None:
        too_far = (distance_between(person, target) or 0) > ARMS_REACH
        fresh = Character(id=person.id, name="", sheet=person.sheet, wounds=person.wounds, distances=person.distances)
        worth: dict[tuple[str, int], tuple[bool, Fraction]] = {}
        for weapon in weapons_of(person.sheet, world.house):
            for shots in range(1, weapon.shots + 1):
                action = Declared("attack", target.id, weapon.name, shots)
                if is_possible(world.house, person, action):
                    modifiers = action_modifiers(world, fresh, action)
                    if weapon.kind != "melee":
                        modifiers += shot_modifiers(world, fresh, action, weapon, 0, 0)
                    damage = self._mean_damage(world, fresh, weapon, target, total_of(modifiers))
                    worth[weapon.name, shots] = not (too_far and weapon.kind == "melee"), shots * damage
        return max(worth, key=worth.__getitem__, default=None)

    def _mean_damage(
        self, world: FusionWorld, person: Character, weapon: Weapon, target: Character, grades: int
    ) -> Fraction:
        key = (id(person.sheet), weapon.name, id(target.sheet), grades)
        if key not in self._damage:
            rolled = outcomes(world, attack_pool(person.sheet, weapon), grades)
            landing = gathered((outcome.net, chance) for outcome, chance in rolled.items() if outcome.net)
            self._damage[key] = hit_odds(world, person, weapon, target, landing).mean_damage
        return self._damage[key]
