"""Fusion's rules, as the shared code sees them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import conditions
from engine.events import RoundBegan
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.world import DEAD, DYING, NOBODY, UNCONSCIOUS, Health
from games.fusion.rules import healing, wounds
from games.fusion.rules.body import DYING_FROM, Level, level_of
from games.fusion.rules.combat import declaring
from games.fusion.rules.combat import round as rounds
from games.fusion.rules.combat.actions import has_lost_target, is_possible
from games.fusion.rules.combat.melee import WEAKNESSES
from games.fusion.rules.combat.shooting import shots_to_be_had
from games.fusion.rules.sheet import House, Sheet
from games.fusion.rules.state import Character, FusionCombatant, FusionFight, FusionScene, FusionWorld
from games.fusion.rules.tactics import best_declaration, can_attack

_UNKNOWN = Sheet()


def _is_stuck(world: FusionWorld, person: Character) -> int:
    """The target of an action that wounds, an empty gun or the distance have ruled out; NOBODY if there is none."""
    actions = world.combatants[person.id].actions
    for action, shots in zip(actions, shots_to_be_had(world, person, actions), strict=True):
        if action.target and not (shots and is_possible(world, person, action)):
            return action.target
        if action.target in world.combatants and rounds.is_stranded(world, person, action):
            return action.target
    return NOBODY


class FusionRules(Rules[Character, FusionCombatant, FusionFight, House]):
    conditions = (*WEAKNESSES, DYING, DEAD)

    def new_fight(self, attacking: bool) -> FusionFight:
        return FusionFight()

    def welcome(self, scene: FusionScene, newcomers: list[int], opening: bool) -> None:
        if opening:
            scene.tell(RoundBegan(1))

    def step(self, scene: FusionScene) -> bool:
        rounds.advance(scene)
        if not scene.fight.locked:
            for who, combatant in scene.combatants.items():
                foe = scene.world.fighter(combatant.follows)
                if foe and not (scene.world.is_out(foe) or scene.world.is_out(scene.people[who])):
                    self.plan_best(scene, who, foe.id)
        return True

    def stop_attacking(self, scene: FusionScene, who: int) -> None:
        """Not once the dice are rolled (F9)."""
        for other, combatant in () if scene.fight.locked else scene.combatants.items():
            actions = [replace(each, status="carried") if each.target == who else each for each in combatant.actions]
            scene.change_combatant(other, actions=tuple(actions))

    def settle(self, scene: FusionScene) -> None:
        rounds.tidy(scene)

    def queue(self, world: FusionWorld) -> list[list[Character]]:
        return rounds.queue(world)

    def takes_plans(self, world: FusionWorld) -> bool:
        return not (world.fight and world.fight.locked)

    def reorder(self, scene: FusionScene, who: int, beside: int, before: bool) -> None:
        rounds.reorder(scene, who, beside, before)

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

    def conditions_of(self, world: FusionWorld, person: Character) -> dict[str, int]:
        if person.dead:  # Whatever else an older save holds.
            return {DEAD: 0}
        own = super().conditions_of(world, person)
        return {DYING: 0, **own} if person.in_danger else own

    def can_fight(self, world: FusionWorld, person: Character) -> bool:
        return not world.is_out(person) and can_attack(world.house, person)

    def lost_target(self, world: FusionWorld) -> list[tuple[Character, int]]:
        if world.fight is None or world.fight.locked:
            return []
        lost = []
        for who, combatant in world.fight.combatants.items():
            person = world.people[who]
            if (combatant.actions or combatant.follows) and self.can_fight(world, person):
                fallen = next((action.target for action in combatant.actions if has_lost_target(world, action)), NOBODY)
                if target := fallen or _is_stuck(world, person) or (NOBODY if combatant.actions else combatant.follows):
                    lost.append((person, target))
        return lost

    def retarget(self, scene: FusionScene, who: int, target: int) -> None:
        actions = [
            replace(action, target=target, moving=0, status="carried")
            if has_lost_target(scene.world, action)
            else action
            for action in scene.combatants[who].actions
        ]
        followed = scene.combatants[who].follows
        scene.change_combatant(who, actions=tuple(actions))
        if followed or _is_stuck(scene.world, scene.people[who]):
            self.plan_best(scene, who, target)

    def plan_best(self, scene: FusionScene, who: int, target: int) -> None:
        declaring.check_open(scene)
        actions = best_declaration(scene.world, scene.people[who], scene.people[target])
        on_the_way = actions[0].kind in ("move", "reload", "break")
        scene.change_combatant(who, actions=actions, follows=target if on_the_way else NOBODY)

    def step_by_itself(self, scene: FusionScene, pick_target: Callable[[Character], int]) -> None:
        if not scene.fight.locked:
            world, people, combatants = scene.world, scene.people, scene.combatants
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
        harm: set[Harm] = {"knocked out"} if person.down else set()
        if level_of(person.worst_points) >= Level.MAIMED:
            harm.add("maimed")
        return harm

    def seconds_to_live(self, world: FusionWorld, person: Character) -> int | None:
        return healing.seconds_to_live(person, world.clock) if person.wounds and not person.dead else None

    def disguise(self, person: Character) -> Character:
        return Character(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=_UNKNOWN)

    def without_text(self, person: Character, may_show: Callable[[str], bool]) -> Character:
        fate = person.fate
        good, bad = (tuple(filter(may_show, traits)) for traits in (fate.good_traits, fate.bad_traits))
        tasks = tuple(task for task in person.tasks if may_show(task.text))
        return replace(person, tasks=tasks, fate=replace(fate, good_traits=good, bad_traits=bad))

    def plans_without_text(self, combatant: FusionCombatant, may_show: Callable[[str], bool]) -> FusionCombatant:
        return replace(
            combatant, actions=tuple(a if may_show(a.text) else replace(a, text="…") for a in combatant.actions)
        )
