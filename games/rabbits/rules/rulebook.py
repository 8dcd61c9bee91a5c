"""The rabbits' rules, as the shared code sees them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Happened
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.rabbits.rules import care, maneuvers, turns
from games.rabbits.rules.attack import has_seized_already
from games.rabbits.rules.fear import meet_carnivores
from games.rabbits.rules.injury import health_of
from games.rabbits.rules.sheet import House, Sheet
from games.rabbits.rules.state import (
    AFRAID,
    PRONE,
    STUNNED,
    UNAWARE,
    Creature,
    Maneuver,
    Plan,
    RabbitCombatant,
    RabbitFight,
    RabbitScene,
    RabbitWorld,
    hindrance,
)
from games.rabbits.rules.tactics import best_plan

_STAND, _WAIT = Maneuver("stand"), Maneuver("wait")


class RabbitRules(Rules[Creature, RabbitCombatant, RabbitFight, House]):
    conditions = (PRONE, STUNNED, AFRAID, UNAWARE, UNCONSCIOUS, DEAD)

    def new_fight(self, attacking: bool) -> RabbitFight:
        return RabbitFight(attacking=attacking)

    def welcome(self, scene: RabbitScene, newcomers: list[int], opening: bool) -> None:
        if opening:
            turns.first_round(scene, newcomers)
        else:
            turns.take_back(scene, newcomers)
            turns.seat_latecomers(scene)
            meet_carnivores(scene, newcomers)
        turns.hand_on(scene)

    def release(self, scene: RabbitScene, who: int) -> None:
        turns.release(scene, who)

    def step(self, scene: RabbitScene) -> bool:
        if scene.fight.turn:
            maneuvers.play_turn(scene)
        elif scene.fight.expected:
            turns.next_round(scene)
            turns.hand_on(scene)
        else:
            scene.tell(Happened(NOBODY, "nobody standing"))
            return False
        return True

    def settle(self, scene: RabbitScene) -> None:
        turns.seat_latecomers(scene)
        meet_carnivores(scene, [])
        turns.hand_on(scene)

    def queue(self, world: RabbitWorld) -> list[list[Creature]]:
        return [[person] for person in turns.in_order(world) if not world.is_out(person)]

    def turn(self, world: RabbitWorld) -> Creature | None:
        return world.fighter(world.fight.turn) if world.fight else None

    def reorder(self, scene: RabbitScene, who: int, beside: int, before: bool) -> None:
        for person in (scene.people[who], scene.people[beside]):
            if scene.world.is_out(person):
                raise Refusal(f"{person.name} is {'down' if person.down else 'out'} and has no place in the order")
        turns.reorder(scene, who, beside, before)

    def pass_time(self, scene: RabbitScene, seconds: int, harsh: bool) -> None:
        care.pass_time(scene, seconds, harsh)

    def lost_target(self, world: RabbitWorld) -> list[tuple[Creature, int]]:
        person = self.turn(world)
        plan = world.combatants[person.id].plan if person else None
        if person is None or plan is None or hindrance(person) or has_seized_already(world, person.id, plan):
            return []
        return [] if maneuvers.next_deed(world, person) else [(person, plan.target)]

    def retarget(self, scene: RabbitScene, who: int, target: int) -> None:
        old = scene.combatants[who].plan
        if old and old.attack in scene.people[who].sheet.ready_attacks and not old.seizing:
            plan = Plan(old.attack, target, old.modifier, place=old.place if target == old.target else "")
            maneuvers.plan_attack(scene, who, replace(plan, closes_in=True))
        else:
            self.plan_best(scene, who, target)

    def plan_best(self, scene: RabbitScene, who: int, target: int) -> None:
        maneuvers.plan_attack(scene, who, best_plan(scene.world, scene.people[who], scene.people[target]))

    def step_by_itself(self, scene: RabbitScene, pick_target: Callable[[Creature], int]) -> None:
        """The fallen stand up first. Nobody flees, seizes or holds a turn."""
        if not (who := scene.fight.turn):
            self.step(scene)
            return
        person, world = scene.people[who], scene.world
        target = NOBODY if hindrance(person) else pick_target(person)
        plan = best_plan(world, person, scene.people[target]) if target else None
        deed = maneuvers.toward(world, who, plan) if plan else _STAND if PRONE in person.conditions else _WAIT
        maneuvers.play_turn(scene, deed)

    def hurt_share(self, person: Creature) -> float:
        return person.wounds / max(1, person.sheet.full_hp)

    def health(self, person: Creature) -> Health:
        return health_of(person)

    def harm(self, person: Creature) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = {"knocked out"} if person.down else set()
        return harm | {"maimed"} if person.hp <= 0 or person.crippled else harm

    def disguise(self, person: Creature) -> Creature:
        sheet = Sheet(shape=person.sheet.shape)
        return Creature(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=sheet)

    def without_text(self, person: Creature, may_show: Callable[[str], bool]) -> Creature:
        return replace(person, places={place: points for place, points in person.places.items() if may_show(place)})

    def plans_without_text(self, combatant: RabbitCombatant, may_show: Callable[[str], bool]) -> RabbitCombatant:
        plan = combatant.plan
        return replace(combatant, plan=replace(plan, place="")) if plan and not may_show(plan.place) else combatant

    def as_onlookers_know(self, fight: RabbitFight) -> RabbitFight:
        order = tuple(who for who in fight.order if who in fight.combatants)
        turn = fight.turn if fight.turn in fight.combatants else NOBODY
        return replace(fight, order=order, turn=turn, carnivores_met=(), last_turns_of_departed={})
