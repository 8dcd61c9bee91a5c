"""GURPS, as the shared code sees it."""

from engine import conditions
from engine.clock import move_clock
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.world import DEAD, UNCONSCIOUS
from games.rabbits.rules import maneuvers, turns
from games.rabbits.rules.attack import hindrance
from games.rabbits.rules.fear import meet_carnivores
from games.rabbits.rules.sheet import House, attack_named
from games.rabbits.rules.state import (
    AFRAID,
    PRONE,
    STUNNED,
    UNAWARE,
    Creature,
    Plan,
    RabbitFight,
    RabbitScene,
    RabbitWorld,
)
from games.rabbits.rules.tactics import BestDamage


class RabbitRules(Rules[Creature, RabbitFight, House]):
    conditions = (PRONE, STUNNED, AFRAID, UNAWARE, UNCONSCIOUS, DEAD)

    def new_fight(self, name: str, attacking: bool) -> RabbitFight:
        return RabbitFight(name=name, attacking=attacking)

    def welcome(self, scene: RabbitScene, newcomers: list[int], opening: bool) -> None:
        if opening:
            turns.roll_for_all(scene)
        else:
            turns.seat_latecomers(scene)
        meet_carnivores(scene, newcomers)
        if opening:
            scene.note("round", round=1)
            turns.begin_round(scene)
        turns.hand_on(scene)

    def release(self, scene: RabbitScene, who: int) -> None:
        turns.release(scene, who)

    def close(self, scene: RabbitScene) -> None:
        for person in scene.world.cast():
            conditions.lift(scene, person.id, AFRAID)
            if person.last_turn_in:
                scene.change(person.id, last_turn_in=0)

    def step(self, scene: RabbitScene) -> bool:
        if not scene.fight.turn:
            scene.note("nobody standing")
            return False
        maneuvers.play_turn(scene)
        return True

    def settle(self, scene: RabbitScene) -> None:
        if scene.world.fight:
            turns.seat_latecomers(scene)
            meet_carnivores(scene, [])
            turns.hand_on(scene)

    def queue(self, world: RabbitWorld) -> list[list[Creature]]:
        return [[person] for person in turns.in_order(world) if not person.down]

    def turn(self, world: RabbitWorld) -> Creature | None:
        return world.fighter(world.fight.turn) if world.fight else None

    def move(self, scene: RabbitScene, who: int, beside: int, before: bool) -> None:
        for person in (scene.people[who], scene.people[beside]):
            if person.down:
                raise Refusal(f"{person.name} is down and has no place in the order")
        turns.move(scene, who, beside, before)

    def pass_time(self, scene: RabbitScene, seconds: int, harsh: bool) -> None:
        move_clock(scene, seconds)
        if any(person.wounds and not person.dead for person in scene.world.cast()):
            scene.note("time heals nobody")

    def lost_target(self, world: RabbitWorld) -> list[tuple[Creature, int]]:
        person = self.turn(world)
        if person is None or person.plan is None or person.maneuver or hindrance(person):
            return []
        return [] if maneuvers.doable_plan(world, person) else [(person, person.plan.target)]

    def retarget(self, scene: RabbitScene, who: int, target: int) -> None:
        person = scene.people[who]
        if person.plan and attack_named(person.sheet, person.plan.attack):
            maneuvers.plan_attack(scene, who, Plan(person.plan.attack, target, person.plan.modifier))
        else:
            self.tactics().plan(scene, who, target)

    def hurt_share(self, person: Creature) -> float:
        return person.wounds / max(1, person.sheet.full_hp)

    def harm(self, person: Creature) -> set[Harm]:
        """GURPS maims nobody; the nearest thing is surviving at 0 hit points or fewer."""
        if person.dead:
            return {"killed"}
        harm: set[Harm] = {"knocked out"} if person.down else set()
        return harm | {"maimed"} if person.hp <= 0 else harm

    def tactics(self) -> BestDamage:
        return BestDamage()


PART = RabbitRules()
