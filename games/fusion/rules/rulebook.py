"""Fusion, as the shared code sees it."""

from msgspec.structs import replace

from engine import conditions
from engine.dice import NOBODY
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.world import DEAD, DYING, UNCONSCIOUS
from games.fusion.rules import healing, wounds
from games.fusion.rules.body import DYING_FROM, Level, level_of
from games.fusion.rules.combat import round as rounds
from games.fusion.rules.combat.actions import has_lost_target, is_possible
from games.fusion.rules.combat.melee import WEAKNESSES
from games.fusion.rules.sheet import House
from games.fusion.rules.state import Character, FusionFight, FusionScene, FusionWorld
from games.fusion.rules.tactics import BestDamage, can_attack


class Fusion(Rules[Character, FusionFight, House]):
    conditions = (*WEAKNESSES, DYING, DEAD)

    def new_fight(self, name: str, attacking: bool) -> FusionFight:
        return FusionFight(name=name)

    def welcome(self, scene: FusionScene, newcomers: list[int], opening: bool) -> None:
        if opening:
            scene.note("round", round=1)

    def release(self, scene: FusionScene, who: int) -> None:
        fainted_in = None if scene.people[who].fainted_in is None else 0
        scene.change(who, actions=(), cover=0, distances={}, aimed_at=NOBODY, fainted_in=fainted_in)
        scene.change(who, hurt_this_round=False, initiative=None, step=0, acted=False)

    def step(self, scene: FusionScene) -> bool:
        rounds.advance(scene)
        return True

    def queue(self, world: FusionWorld) -> list[list[Character]]:
        return rounds.queue(world)

    def move(self, scene: FusionScene, who: int, beside: int, before: bool) -> None:
        rounds.move(scene, who, beside, before)

    def pass_time(self, scene: FusionScene, seconds: int, harsh: bool) -> None:
        healing.pass_time(scene, seconds, harsh)

    def impose(self, scene: FusionScene, who: int, condition: str, rounds: int) -> None:
        if condition == DYING:
            raise Refusal("Dying comes from a part with 10 points or more; use hurt")
        if condition == DEAD:
            wounds.die(scene, who)
        else:
            conditions.impose(scene, who, condition, rounds)

    def lift(self, scene: FusionScene, who: int, condition: str) -> None:
        conditions.lift(scene, who, condition)
        if condition == DYING:
            wounds.end_danger(scene, who)
        elif condition == UNCONSCIOUS:
            wounds.wake(scene, who)

    def conditions_of(self, person: Character) -> dict[str, int]:
        return {DYING: 0, **person.conditions} if person.in_danger else person.conditions

    def can_fight(self, world: FusionWorld, person: Character) -> bool:
        return not person.down and can_attack(world.house, person)

    def lost_target(self, world: FusionWorld) -> list[tuple[Character, int]]:
        """An attack that wounds have made impossible needs a new decision as well."""
        if world.fight is None or world.fight.locked:
            return []
        lost = []
        for person in world.fighters():
            for action in person.actions if self.can_fight(world, person) else ():
                if action.target and (has_lost_target(world, action) or not is_possible(world.house, person, action)):
                    lost.append((person, action.target))
                    break
        return lost

    def retarget(self, scene: FusionScene, who: int, target: int) -> None:
        world, person = scene.world, scene.people[who]
        if any(action.target and not is_possible(world.house, person, action) for action in person.actions):
            self.tactics().plan(scene, who, target)
            return
        actions = [
            replace(action, target=target, moving=0, status="carried") if has_lost_target(world, action) else action
            for action in person.actions
        ]
        scene.change(who, actions=tuple(actions))

    def hurt_share(self, person: Character) -> float:
        return person.worst_points / DYING_FROM

    def harm(self, person: Character) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = {"knocked out"} if person.down else set()
        if level_of(person.worst_points) >= Level.MAIMED:
            harm.add("maimed")
        return harm

    def tactics(self) -> BestDamage:
        return BestDamage()


PART = Fusion()
