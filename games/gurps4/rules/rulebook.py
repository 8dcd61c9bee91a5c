"""The fourth edition's answers to what the shared code asks of a game."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import conditions
from engine.events import Happened, RoundBegan
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.world import DEAD, DYING, NOBODY, UNCONSCIOUS, Health
from games.gurps4.rules import figures, recovery
from games.gurps4.rules.combat import plans, turns
from games.gurps4.rules.injury import suffering
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import (
    AFRAID,
    GRAPPLED,
    KNEELING,
    PRONE,
    STUNNED,
    Character,
    Fighter,
    FourthFight,
    FourthScene,
    FourthWorld,
    Maneuver,
)
from games.gurps4.rules.weapons import once_a_sheet


@once_a_sheet
def _looks(sheet: Sheet) -> Sheet:
    """Size and shape are plain to see."""
    return Sheet(sm=sheet.sm, body=sheet.body)


class FourthRules(Rules[Character, Fighter, FourthFight, House]):
    conditions = (PRONE, KNEELING, STUNNED, GRAPPLED, AFRAID, UNCONSCIOUS, DYING, DEAD)
    held = GRAPPLED

    def new_fight(self, attacking: bool) -> FourthFight:
        return FourthFight()

    def welcome(self, scene: FourthScene, newcomers: list[int], opening: bool) -> None:
        turns.seat(scene, newcomers)
        if opening:
            scene.tell(RoundBegan(1))
        turns.hand_on(scene)

    def release(self, scene: FourthScene, who: int) -> None:
        turns.release(scene, who)

    def step(self, scene: FourthScene) -> bool:
        if not scene.fight.turn:
            scene.tell(Happened(NOBODY, "nobody standing", audience="gm"))
            return False
        plans.take_turn(scene)
        return True

    def settle(self, scene: FourthScene) -> None:
        turns.lay_down_the_fallen(scene)
        turns.hand_on(scene)

    def queue(self, world: FourthWorld) -> list[list[Character]]:
        people = [world.people[who] for who in world.fight.order] if world.fight else []
        return [[person] for person in people if not world.is_out(person)]

    def turn(self, world: FourthWorld) -> Character | None:
        return world.fighter(world.fight.turn) if world.fight else None

    def reorder(self, scene: FourthScene, who: int, beside: int, before: bool) -> None:
        turns.move(scene, who, beside, before)

    def pass_time(self, scene: FourthScene, seconds: int, harsh: bool) -> None:
        recovery.pass_time(scene, seconds, harsh)

    def impose(self, scene: FourthScene, who: int, condition: str, rounds: int) -> None:
        if condition == UNCONSCIOUS:
            suffering.black_out(scene, who, rounds)
        elif condition == STUNNED:
            suffering.stun(scene, who, rounds)
        else:
            if condition in (PRONE, KNEELING):
                self.lift(scene, who, KNEELING if condition == PRONE else PRONE)
            conditions.impose(scene, who, condition, rounds)

    def lift(self, scene: FourthScene, who: int, condition: str) -> None:
        person = scene.people[who]
        if condition == PRONE and who in scene.combatants and (person.down or figures.cannot_rise(person)):
            cause = UNCONSCIOUS if person.down else "crippled"
            raise Refusal(f"{person.name} stays prone while {cause}; not {cause} lifts that")
        conditions.lift(scene, who, condition)

    def lost_target(self, world: FourthWorld) -> list[tuple[Character, int]]:
        person = self.turn(world)
        lost = plans.lost_target(world, person.id) if person and STUNNED not in person.conditions else NOBODY
        return [(person, lost)] if person and lost else []

    def retarget(self, scene: FourthScene, who: int, target: int) -> None:
        plans.retarget(scene, who, target)

    def plan_best(self, scene: FourthScene, who: int, target: int) -> None:
        plans.follow(scene, who, target)

    def step_by_itself(self, scene: FourthScene, pick_target: Callable[[Character], int]) -> None:
        if not (turn := scene.fight.turn):
            turns.hand_on(scene)
            return
        # At first everyone is given a foe, since only those who have one retreat.
        for who in (turn,) if scene.combatants[turn].follows else list(scene.combatants):
            person, fighter = scene.people[who], scene.combatants[who]
            if not scene.world.is_out(person) and (
                (target := pick_target(person)) != fighter.follows or fighter.next_only
            ):
                plans.follow(scene, who, target)
        plans.take_turn(scene)

    def hurt_share(self, person: Character) -> float:
        return person.wounds / person.sheet.full_hp

    def health(self, person: Character) -> Health:
        return figures.health_of(person)

    def harm(self, person: Character) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = {"knocked out"} if person.down else set()
        return harm | {"maimed"} if person.crippled or DYING in person.conditions else harm

    def disguise(self, person: Character) -> Character:
        return Character(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=_looks(person.sheet))

    def plans_without_text(self, combatant: Fighter, may_show: Callable[[str], bool]) -> Fighter:
        """What `auto` chooses follows from the foe's sheet, so players are told only its target."""
        return replace(combatant, last_attack=Maneuver("attack", combatant.follows)) if combatant.follows else combatant

    def as_onlookers_know(self, fight: FourthFight) -> FourthFight:
        order, acting = (tuple(who for who in each if who in fight.combatants) for each in (fight.order, fight.acting))
        return replace(fight, order=order, acting=acting, turn=fight.turn if fight.turn in fight.combatants else NOBODY)
