"""Fusion's rules, as the shared code sees them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import conditions
from engine.dice import Question
from engine.events import RoundBegan
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.speech import say
from engine.world import DEAD, DYING, UNCONSCIOUS, Health
from games.fusion.rules import healing, wounds
from games.fusion.rules.body import DYING_FROM, Level, level_of
from games.fusion.rules.combat import initiative, movement, rounds
from games.fusion.rules.combat.modifiers import WEAKNESSES
from games.fusion.rules.events import UNKNOWN_WEAPON
from games.fusion.rules.healing import FLESH
from games.fusion.rules.planning import replanning
from games.fusion.rules.planning.tactics import best_declaration, can_attack
from games.fusion.rules.sheet import House, Sheet
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, FusionScene, FusionWorld

_UNKNOWN_SHEET = Sheet()


class FusionRules(Rules[Character, FusionCombatant, FusionFight, House]):
    """The moments at which the shared code calls on Fusion. `Rules` says what each is for."""

    flesh = FLESH
    conditions = (*WEAKNESSES, DYING, DEAD)

    def new_fight(self, attacking: bool) -> FusionFight:
        return FusionFight()

    def welcome(self, scene: FusionScene, newcomers: list[int], opening: bool) -> None:
        if opening:
            scene.tell(RoundBegan(1))

    def advance(self, scene: FusionScene) -> bool:
        rounds.advance(scene)
        if not scene.fight.locked:
            replanning.go_on_following(scene)
        return True

    def stop_attacking(self, scene: FusionScene, who: int) -> None:
        if not scene.fight.locked:  # Once the dice are rolled, declarations stand (F9).
            replanning.call_off_attacks_on(scene, who)

    def settle(self, scene: FusionScene) -> None:
        rounds.tidy(scene)

    def queue(self, world: FusionWorld) -> list[list[Character]]:
        return initiative.queue(world)

    def takes_plans(self, world: FusionWorld) -> bool:
        return not initiative.is_locked(world)

    def reorder(self, scene: FusionScene, who: int, beside: int, before: bool) -> None:
        initiative.reorder(scene, who, beside, before)

    def pass_time(self, scene: FusionScene, seconds: int, harsh: bool) -> None:
        healing.pass_time(scene, seconds, harsh)

    def impose(self, scene: FusionScene, who: int, condition: str, rounds: int) -> None:
        if condition == DYING:
            raise Refusal(say("Dying comes from a part with 10 points or more; use hurt"))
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

    def conditions_of(self, world: FusionWorld, person: Character) -> dict[str, int]:
        if person.dead:  # Whatever else an older save holds.
            return {DEAD: 0}
        own = super().conditions_of(world, person)
        return {DYING: 0, **own} if person.in_danger else own

    def can_fight(self, world: FusionWorld, person: Character) -> bool:
        return not world.is_out(person) and can_attack(world.house, person)

    def lost_target(self, world: FusionWorld) -> list[tuple[Character, int]]:
        if initiative.is_locked(world):
            return []
        lost = []
        for person in world.fighters():
            target = replanning.target_lost_by(world, person)
            if target and self.can_fight(world, person):
                lost.append((person, target))
        return lost

    def has_errand(self, world: FusionWorld, person: Character) -> bool:
        return movement.has_errand(world, person)

    def retarget(self, scene: FusionScene, who: int, target: int) -> None:
        replanning.retarget(scene, who, target)

    def plan_best(self, scene: FusionScene, who: int, target: int) -> None:
        replanning.plan_best(scene, who, target)

    def play_by_itself(self, scene: FusionScene, pick_target: Callable[[Character], int]) -> None:
        if not scene.fight.locked:
            world = scene.world
            people = scene.people
            combatants = scene.combatants
            for who in world.standing():
                target = pick_target(people[who])
                actions = best_declaration(world, people[who], people[target]) if target else ()
                combatants[who] = replace(combatants[who], actions=actions)
        rounds.advance(scene)
        while not scene.events:  # Whatever could end the fight is told even here, and so is the round's end.
            rounds.advance(scene)

    def hurt_share(self, person: Character) -> float:
        return person.worst_points / DYING_FROM

    def health(self, person: Character) -> Health:
        return wounds.health_of(person)

    def harm(self, person: Character) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = set()
        if person.down:
            harm.add("knocked out")
        if level_of(person.worst_points) >= Level.MAIMED:
            harm.add("maimed")
        return harm

    def seconds_to_live(self, world: FusionWorld, person: Character) -> int | None:
        if person.dead or not person.wounds:
            return None
        return healing.seconds_to_live(person, world.clock)

    def disguise(self, person: Character) -> Character:
        return Character(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=_UNKNOWN_SHEET)

    def without_text(self, person: Character, may_show: Callable[[str], bool]) -> Character:
        fate = replace(
            person.fate,
            good_traits=tuple(filter(may_show, person.fate.good_traits)),
            bad_traits=tuple(filter(may_show, person.fate.bad_traits)),
        )
        tasks = tuple(task for task in person.tasks if may_show(task.text))
        return replace(person, tasks=tasks, fate=fate)

    def plans_without_text(self, combatant: FusionCombatant, may_show: Callable[[str], bool]) -> FusionCombatant:
        actions = [action if may_show(action.text) else replace(action, text="…") for action in combatant.actions]
        return replace(combatant, actions=tuple(actions))

    def as_players_know(self, question: Question, other_is_seen: bool) -> Question:
        # A pool has only the roller's own figures, and only a soak names another's weapon.
        if question.purpose == "soak" and not other_is_seen:
            return replace(question, label=UNKNOWN_WEAPON)
        return question
