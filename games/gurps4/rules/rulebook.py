"""The fourth edition's answers to what the shared code asks of a game."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import conditions
from engine.dice import Choice, Dice, Question
from engine.effects import NamedEffect
from engine.events import Happened, RoundBegan
from engine.modifiers import total_of
from engine.refusal import Refusal
from engine.rules import Harm, Rules
from engine.speech import say, term
from engine.world import DEAD, DYING, NOBODY, UNCONSCIOUS, Health
from games.gurps4.rules import concentration, figures, modifiers, recovery
from games.gurps4.rules.combat import defending, plans, turns
from games.gurps4.rules.events import UNSEEN_WEAPON
from games.gurps4.rules.injury import falls
from games.gurps4.rules.powers import afflictions, effort, named_effects, worth
from games.gurps4.rules.powers.flesh import FLESH
from games.gurps4.rules.sheet import House, Sheet, once_a_sheet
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
from games.gurps_common.success import RESISTED_MANEUVERS


@once_a_sheet
def _looks(sheet: Sheet) -> Sheet:
    """Returns what is plain to see of a sheet: its shape, but no figure for its size."""
    return Sheet(body=sheet.body)


def _shifted(choice: Choice, by: int) -> Choice:
    if choice.target is None:
        return choice
    return defending.choice_at(House(), choice.name, choice.target + by)


class FourthRules(Rules[Character, Fighter, FourthFight, House]):
    flesh = FLESH
    conditions = (PRONE, KNEELING, STUNNED, GRAPPLED, AFRAID, UNCONSCIOUS, DYING, DEAD)
    held = GRAPPLED
    own_effects = tuple(named_effects.EFFECTS)

    def new_fight(self, attacking: bool) -> FourthFight:
        return FourthFight()

    def welcome(self, scene: FourthScene, newcomers: list[int], opening: bool) -> None:
        turns.seat(scene, newcomers)
        if opening:
            scene.tell(RoundBegan(1))
        turns.hand_on(scene)

    def release(self, scene: FourthScene, who: int) -> None:
        turns.release(scene, who)

    def advance(self, scene: FourthScene) -> bool:
        if not scene.fight.turn:
            scene.tell(Happened(NOBODY, "nobody standing", audience="gm"))
            return False
        plans.take_turn(scene)
        return True

    def settle(self, scene: FourthScene) -> None:
        concentration.roll_for_the_distracted(scene)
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
        if any(person.magic.running for person in scene.people.values()):
            from games.gurps4.rules.magic import running  # Magic is loaded when it is first used.

            running.pass_time(scene, seconds, lambda stretch: self._wait(scene, stretch, harsh))
        else:
            self._wait(scene, seconds, harsh)

    def _wait(self, scene: FourthScene, seconds: int, harsh: bool) -> None:
        """Stops wherever a follow-up comes again. The app makes all the rolls that this calls for."""
        while True:
            wait = afflictions.seconds_to_next_cycle(scene.world)
            stretch = seconds if wait is None else max(0, min(seconds, wait))
            recovery.pass_time(scene, stretch, harsh)
            with scene.unasked():
                afflictions.catch_up(scene)
            seconds -= stretch
            if not seconds:
                return

    def effect_named(self, world: FourthWorld, name: str, by_is: bool = False) -> NamedEffect | None:
        return named_effects.effect_named(world, name, with_the_rules=world.house.is_full or not by_is)

    def roll_with_luck(self, scene: FourthScene, question: Question, first: Dice) -> Dice:
        return effort.roll_with_luck(scene, question, first)

    def left_out(self, world: FourthWorld, person: Character) -> list[str]:
        return worth.left_out(world, person)

    def impose(self, scene: FourthScene, who: int, condition: str, rounds: int) -> None:
        if condition == UNCONSCIOUS:
            falls.black_out(scene, who, rounds)
        elif condition == STUNNED:
            falls.stun(scene, who, rounds)
        else:
            if condition in (PRONE, KNEELING):
                self.lift(scene, who, KNEELING if condition == PRONE else PRONE)
            conditions.impose(scene, who, condition, rounds)

    def lift(self, scene: FourthScene, who: int, condition: str) -> None:
        person = scene.people[who]
        if condition == PRONE and who in scene.combatants and (person.down or figures.cannot_rise(person)):
            cause = UNCONSCIOUS if person.down else "crippled"
            raise Refusal(
                say(
                    "{who} stays prone while {state}; not {cause} lifts that",
                    who=person.name,
                    state=term(cause),
                    cause=cause,
                )
            )
        conditions.lift(scene, who, condition)

    def lost_target(self, world: FourthWorld) -> list[tuple[Character, int]]:
        person = self.turn(world)
        if person is None or figures.stun_of(person):
            return []
        lost = plans.lost_target(world, person.id)
        return [(person, lost)] if lost else []

    def has_errand(self, world: FourthWorld, person: Character) -> bool:
        return plans.has_errand(world, person)

    def retarget(self, scene: FourthScene, who: int, target: int) -> None:
        plans.retarget(scene, who, target)

    def plan_best(self, scene: FourthScene, who: int, target: int) -> None:
        concentration.drop_planned(scene, who)
        plans.follow(scene, who, target)

    def play_by_itself(self, scene: FourthScene, pick_target: Callable[[Character], int]) -> None:
        turn = scene.fight.turn
        if not turn:
            turns.hand_on(scene)
            return
        # At first everyone is given a foe, since only those who have one retreat.
        choosing = [turn] if scene.combatants[turn].follows else list(scene.combatants)
        for who in choosing:
            person = scene.people[who]
            if scene.world.is_out(person):
                continue
            fighter = scene.combatants[who]
            target = pick_target(person)
            if target != fighter.follows or fighter.next_only:
                plans.follow(scene, who, target)
        plans.take_turn(scene)

    def hurt_share(self, person: Character) -> float:
        return person.wounds / person.sheet.full_hp

    def health(self, person: Character) -> Health:
        return figures.health_of(person)

    def harm(self, person: Character) -> set[Harm]:
        if person.dead:
            return {"killed"}
        harm: set[Harm] = set()
        if person.down:
            harm.add("knocked out")
        if person.crippled or DYING in person.conditions:
            harm.add("maimed")
        return harm

    def disguise(self, person: Character) -> Character:
        return Character(id=person.id, name=person.name, side=person.side, kind=person.kind, sheet=_looks(person.sheet))

    def plans_without_text(self, combatant: Fighter, may_show: Callable[[str], bool]) -> Fighter:
        """What `auto` chooses follows from the foe's sheet, so players are told only its target."""
        if combatant.follows:
            return replace(combatant, last_attack=Maneuver("attack", combatant.follows))
        return combatant

    def as_players_know(self, question: Question, other_is_seen: bool) -> Question:
        if question.purpose == "defense" and not other_is_seen:
            question = replace(question, part=UNSEEN_WEAPON)
        if question.purpose == "resist" and not (other_is_seen or question.label in RESISTED_MANEUVERS):
            question = replace(question, label=UNSEEN_WEAPON)
        if question.purpose == "cast":
            from games.gurps4.rules.magic.figures import against_anyone

            terms = against_anyone(question.terms)
            return replace(question, terms=tuple(terms), target=total_of(terms))
        secret = [term for term in question.terms if term.source in modifiers.FOES_FIGURES]
        if not secret:
            return question
        terms = modifiers.without_foes_figures(question.terms)
        choices = tuple(_shifted(choice, -total_of(secret)) for choice in question.choices)
        return replace(question, terms=tuple(terms), target=total_of(terms), choices=choices)

    def as_onlookers_know(self, fight: FourthFight) -> FourthFight:
        return replace(
            fight,
            order=tuple(who for who in fight.order if who in fight.combatants),
            acting=tuple(who for who in fight.acting if who in fight.combatants),
            distracted=(),
            turn=fight.turn if fight.turn in fight.combatants else NOBODY,
        )
