"""The rabbits' rules, as the shared code sees them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.dice import Question
from engine.events import Happened
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.speech import say, term
from engine.world import DEAD, NOBODY, UNCONSCIOUS, Health
from games.gurps_common.success import UNSEEN_ATTACK
from games.rabbits.rules import care, maneuvers, plans, turns
from games.rabbits.rules.attack import has_seized_already
from games.rabbits.rules.care import FLESH
from games.rabbits.rules.fear import meet_carnivores
from games.rabbits.rules.injury import health_of
from games.rabbits.rules.modifiers import FASTER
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

_STAND = Maneuver("stand")
_WAIT = Maneuver("wait")


class RabbitRules(Rules[Creature, RabbitCombatant, RabbitFight, House]):
    flesh = FLESH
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

    def advance(self, scene: RabbitScene) -> bool:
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
                state = term("down") if person.down else term("out")
                raise Refusal(say("{who} is {state} and has no place in the order", who=person.name, state=state))
        turns.reorder(scene, who, beside, before)

    def pass_time(self, scene: RabbitScene, seconds: int, harsh: bool) -> None:
        care.pass_time(scene, seconds, harsh)

    def lost_target(self, world: RabbitWorld) -> list[tuple[Creature, int]]:
        person = self.turn(world)
        if person is None or hindrance(person):
            return []
        plan = world.combatants[person.id].plan
        if plan is None or has_seized_already(world, person.id, plan) or plans.next_deed(world, person):
            return []
        return [(person, plan.target)]

    def has_errand(self, world: RabbitWorld, person: Creature) -> bool:
        return plans.has_errand(world, person)

    def retarget(self, scene: RabbitScene, who: int, target: int) -> None:
        old = scene.combatants[who].plan
        if old and old.attack in scene.people[who].sheet.ready_attacks and not old.seizing:
            part = old.part if target == old.target else ""
            plans.plan_attack(scene, who, Plan(old.attack, target, old.modifier, part=part, closes_in=True))
        else:
            self.plan_best(scene, who, target)

    def plan_best(self, scene: RabbitScene, who: int, target: int) -> None:
        plans.plan_attack(scene, who, best_plan(scene.world, scene.people[who], scene.people[target]))

    def play_by_itself(self, scene: RabbitScene, pick_target: Callable[[Creature], int]) -> None:
        """Plays one turn. The fallen stand up first, and nobody flees, seizes or holds a turn."""
        if not scene.fight.turn:
            self.advance(scene)
            return
        person = scene.people[scene.fight.turn]
        target = NOBODY if hindrance(person) else pick_target(person)
        if target:
            plan = best_plan(scene.world, person, scene.people[target])
            maneuvers.play_turn(scene, plans.toward(scene.world, person.id, plan))
        elif PRONE in person.conditions:
            maneuvers.play_turn(scene, _STAND)
        else:
            maneuvers.play_turn(scene, _WAIT)

    def hurt_share(self, person: Creature) -> float:
        return person.wounds / max(1, person.sheet.full_hp)

    def health(self, person: Creature) -> Health:
        return health_of(person)

    def harm(self, person: Creature) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = set()
        if person.down:
            harm.add("knocked out")
        if person.hp <= 0 or person.crippled:
            harm.add("maimed")
        return harm

    def disguise(self, person: Creature) -> Creature:
        sheet = Sheet(shape=person.sheet.shape)
        return Creature(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=sheet)

    def as_players_know(self, question: Question, other_is_seen: bool) -> Question:
        if question.purpose == "defense" and not other_is_seen:
            question = replace(question, label=UNSEEN_ATTACK)
        terms = tuple(term for term in question.terms if term.source != FASTER)  # It would tell the foe's Move.
        if terms == question.terms:
            return question
        return replace(question, terms=terms, target=total_of(terms))

    def without_text(self, person: Creature, may_show: Callable[[str], bool]) -> Creature:
        return replace(person, parts={part: points for part, points in person.parts.items() if may_show(part)})

    def plans_without_text(self, combatant: RabbitCombatant, may_show: Callable[[str], bool]) -> RabbitCombatant:
        plan = combatant.plan
        if plan and not may_show(plan.part):
            return replace(combatant, plan=replace(plan, part=""))
        return combatant

    def as_onlookers_know(self, fight: RabbitFight) -> RabbitFight:
        order = tuple(who for who in fight.order if who in fight.combatants)
        turn = fight.turn if fight.turn in fight.combatants else NOBODY
        return replace(fight, order=order, turn=turn, carnivores_met=(), last_turns_of_departed={})
