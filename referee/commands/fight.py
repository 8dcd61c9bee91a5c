"""Commands that start, move on, set aside and end a fight."""

from itertools import cycle

from campaigns.sheets import values
from campaigns.sheets.encounters import arrivals, entrant_text
from engine.dice import DicePort
from engine.fight import lifecycle, parking, progress
from engine.refusal import Refusal
from engine.scene import BaseScene, Scene
from engine.text import fold, listed
from engine.world import NOBODY, BaseWorld, Encounter, Entrant, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, section
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary
from referee.requests import Remark


def encounters_of(world: BaseWorld) -> Vocabulary[Encounter]:
    return Vocabulary((encounter.name, encounter) for encounter in world.encounters)


class Start(Action, frozen=True):
    encounter: Encounter
    attacking: bool = False

    def run(self, scene: BaseScene, game: Game) -> None:
        coming = arrivals(scene.world, game.sheets, self.encounter.entrants)
        lifecycle.start(scene, game.rules, self.encounter, coming, self.attacking)


def start_command(options: tuple[str, ...]) -> Command:
    def parse(call: BaseCall) -> Order:
        words, world = call.words, call.world
        everyone = tuple(Entrant(person.name) for person in world.cast() if not (person.kind or person.dead))
        encounter = Encounter("", everyone)
        if words.done:
            words.look(encounters_of(world))
        elif words.quoted or fold(words.word) not in options or words.look(encounters_of(world)):
            encounter = words.need(encounters_of(world), "an encounter", name=True)
        preview = f"Start {encounter.name or 'a fight'} with {listed(map(entrant_text, encounter.entrants))}"
        return Order(Start(encounter, bool(words.option(*options))), preview)

    return Command(
        "start [ENCOUNTER]", "Begin a fight; with no name, everyone takes part", "start", parse, section="The fight"
    )


class End(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        lifecycle.end(scene, game.rules)


def _end(call: BaseCall) -> Order:
    return Order(End(), "End the fight: wounds stay, and copies leave unless you spare them")


class Next(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        game.rules.step(scene)


def _next(call: BaseCall) -> Order:
    hint = call.game.display.next_step(call.world, lambda person: False)
    text = hint.hint if hint.command == "next" else "one step"
    return Order(Next(), f"Next: {text}", f"next ({text})")


def _undecided(world: BaseWorld, game: Game, people: tuple[int, ...]) -> list[Person]:
    standing = [person for who in people if (person := world.fighter(who)) and not world.is_out(person)]
    return [person for person in standing if game.display.must_decide(world, person)]


class FinishRound(Action, frozen=True):
    careful: bool = False
    """It stops where someone would lose their turn: for want of a target, or as one of `seated` with no plan."""
    seated: tuple[int, ...] = ()

    def run(self, scene: BaseScene, game: Game) -> None:
        def should_stop() -> object:
            return game.rules.lost_target(scene.world) or _undecided(scene.world, game, self.seated)

        progress.finish_round(scene, game.rules, lambda: self.careful and should_stop())


def _round(call: BaseCall) -> Order:
    world, careful, seated = call.world, call.sender.on_screen, call.sender.seated
    if careful and (lost := [person for person, _ in progress.next_foes(world, call.game.rules)]):
        return Order(Remark(), f"{names_of(lost)} would lose the turn. Enter takes the new plan; next goes on without")
    if careful and (players := _undecided(world, call.game, seated)):
        return Order(Remark(), f"Waiting for {names_of(players)} to say what to do; next goes on without")
    text = f"the rest of round {world.fight and world.fight.round}"
    idle = [p for p in world.fighters() if not world.is_out(p) and call.game.display.is_idle(world, p)]
    warning = f"; with nothing to do, {names_of(idle)} will wait" if idle else ""
    return Order(FinishRound(careful, seated), f"Play {text}{warning}", f"round ({text})")


class Retarget(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        if not (pairs := progress.next_foes(scene.world, game.rules)):
            raise Refusal("Nobody who is about to act has lost their target while a foe still stands")
        for person, foe in pairs:
            game.rules.retarget(scene, person.id, foe.id)


def _proposal(texts: list[str], count: int) -> str:
    return ", ".join(texts) + (f" and {count - len(texts)} more" if count > len(texts) else "")


def new_plans(world: BaseWorld, game: Game, pairs: list[tuple[Person, Person]]) -> str:
    """What `retarget` would do, for the first two."""
    scene, texts = Scene(world, DicePort()), []
    for person, foe in pairs[:2]:
        game.rules.retarget(scene, person.id, foe.id)
        before, after = (game.display.intent(each, each.people[person.id]) for each in (world, scene.world))
        act = next((new for new in after.acts if new not in before.acts), after.acts[0])
        verb = "" if any(old.verb == act.verb for old in before.acts) and act.target else f" {act.verb}"
        texts.append(f"{person.name}{verb}" + (f" → {world.people[act.target].name}" if act.target != NOBODY else ""))
    return _proposal(texts, len(pairs))


def _retarget(call: BaseCall) -> Order:
    proposal = new_plans(call.world, call.game, progress.next_foes(call.world, call.game.rules))
    return Order(Retarget(), f"New plan: {proposal}", f"retarget ({proposal})")


class PlanBest(Action, frozen=True):
    targets: dict[int, int]

    def run(self, scene: BaseScene, game: Game) -> None:
        for who, target in self.targets.items():
            if who in scene.combatants and target in scene.combatants:
                game.rules.plan_best(scene, who, target)

    def for_later(self, world: BaseWorld) -> "PlanBest":
        return self


def _auto(call: BaseCall) -> Order:
    rules, actors = call.game.rules, call.standing()
    standing = [person for person in call.world.fighters() if rules.can_fight(call.world, person)]
    lines = {}
    for side in {actor.side for actor in actors}:
        foes = [person for person in standing if person.side != side]
        if not foes:
            raise Refusal(f"Nobody on another side than {side} is standing")
        lines[side] = cycle([foe for foe in foes if not foe.hidden] or foes)
    pairs = [(actor, next(lines[actor.side])) for actor in actors]
    proposal = _proposal([f"{person.name} → {foe.name}" for person, foe in pairs[:2]], len(pairs))
    return Order(PlanBest({person.id: foe.id for person, foe in pairs}), f"Best attack for {proposal}", quick=False)


class Fold(Action, frozen=True):
    kinds: tuple[str, ...]
    folded: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        others = [kind for kind in scene.fight.folded if kind not in self.kinds]
        scene.change_fight(folded=(*others, *(self.kinds if self.folded else ())))


def _fold(call: BaseCall) -> Order:
    kinds = dict.fromkeys(person.kind for person in call.those(lambda person: person.kind, "{} is not one of a kind"))
    how = "in one row" if call.verb == "fold" else "in a row of its own"
    return Order(Fold(tuple(kinds), call.verb == "fold"), f"Show every {listed(kinds)} {how}")


class Park(Action, frozen=True):
    name: str

    def run(self, scene: BaseScene, game: Game) -> None:
        parking.park(scene, self.name)


def _park(call: BaseCall) -> Order:
    typed = call.words.rest()
    name = parking.name_to_park_under(call.world, typed and values.name_of("A fight's name", typed))
    return Order(Park(name), f"Set the fight aside as it stands; resume {name} takes it up")


class Resume(Action, frozen=True):
    name: str

    def run(self, scene: BaseScene, game: Game) -> None:
        parking.resume(scene, next(fight for fight in scene.world.parked if fight.name == self.name))


def _resume(call: BaseCall) -> Order:
    world, words = call.world, call.words
    if not world.parked:
        raise Refusal("No fight is parked; park sets the running one aside")
    names = Vocabulary((fight.name, fight.name) for fight in reversed(world.parked))
    match = words.look(names)
    if (
        world.fight
        and not (words.done or (match and match.exact))
        and fold(words.line[words.position :]) == fold(world.fight.name)
    ):
        raise Refusal(f"{world.fight.name} is the running fight")
    name = world.parked[-1].name if words.done else words.need(names, "a parked fight", name=True)
    other = f", and park this one as {parking.name_to_park_under(world)}" if world.fight else ""
    return Order(Resume(name), f"Take up {name} where it stood{other}")


COMMANDS = section(
    "The fight",
    Command("next", "One step, with no offer of a new target as Enter makes", "next", _next, "fight"),
    Command("round", "All that is left of this round", "round", _round, "fight"),
    Command("end", "Finish the fight", "end", _end, "fight"),
    Command(
        "WHO auto", "Choose the attack with the best expected damage, spread over the foes", "foes auto", _auto, "fight"
    ),
    Command("retarget", "Give the next standing foe to those whose target has fallen", "retarget", _retarget, "fight"),
    Command("WHO fold", "Show a kind in one row; their wounds stay separate", "{kind} fold", _fold, "fight"),
    Command("WHO unfold", "Show a kind in a row each again", "{kind} unfold", _fold, "fight"),
    Command("park [NAME]", "Set the fight aside as it stands", "park alley", _park, "fight", yields=True),
    Command("resume [NAME]", "Take up a parked fight, and park any other", "resume alley", _resume, yields=True),
)
