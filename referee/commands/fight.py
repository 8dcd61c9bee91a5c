"""Commands that start, move on, set aside and end a fight."""

from campaigns.sheets import values
from campaigns.sheets.encounters import arrivals, entrants_in_words
from engine.events import aside
from engine.fight import exploring, lifecycle, parking, places, progress
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, sayable
from engine.text import fold, listed
from engine.world import BaseWorld, Encounter, Entrant, Person
from referee.action import Action
from referee.commands import tactics
from referee.commands.mix_ups import warn_of_mix_ups
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, section
from referee.language.vocabulary import Vocabulary
from referee.requests import Remark
from referee.wording.people import names_of


def encounters_of(world: BaseWorld) -> Vocabulary[Encounter]:
    return Vocabulary((encounter.name, encounter) for encounter in world.encounters)


class Start(Action, frozen=True):
    encounter: Encounter
    attacking: bool = False

    def run(self, scene: BaseScene, game: Game) -> None:
        coming = arrivals(scene.world, game.sheets, self.encounter.entrants)
        lifecycle.start(scene, game.rules, self.encounter, coming, self.attacking)
        warn_of_mix_ups(scene, self.encounter.entrants)


def _encounter(call: BaseCall, options: tuple[str, ...]) -> Encounter:
    """Reads an encounter's name. With none, the encounter is of every living character."""
    words = call.words
    prepared = encounters_of(call.world)
    is_named = words.look(prepared) is not None
    is_option = not words.quoted and fold(words.word) in options
    if is_named or not (words.done or is_option):
        return words.need(prepared, sayable("an encounter"), name=True)
    living = (person for person in call.world.cast() if not (person.kind or person.dead))
    return Encounter("", tuple(Entrant(person.name) for person in living))


def start_command(options: tuple[str, ...]) -> Command:
    """Returns `start` for a game in which those words may follow it."""

    def parse(call: BaseCall) -> Order:
        encounter = _encounter(call, options)
        who = entrants_in_words(encounter.entrants)
        if encounter.name:
            preview = say("Start {encounter} with {who}", encounter=encounter.name, who=who)
        else:
            preview = say("Start a fight with {who}", who=who)
        return Order(Start(encounter, attacking=bool(call.words.option(*options))), preview)

    summary = "Begin a fight; with no name, everyone takes part"
    return Command("start [ENCOUNTER]", summary, "start", parse, section="The fight")


def _unplayed(world: BaseWorld, game: Game) -> list[str]:
    """Returns the plans that ending the fight would drop, and that would still matter after it."""
    standing = [world.people[who] for who in world.standing()]
    return [f"{person.name}: {plan}" for person in standing for plan in game.display.unplayed(world, person)]


class End(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        dropped = _unplayed(scene.world, game)
        had_a_map = places.has_map(scene.world)
        lifecycle.end(scene, game.rules)
        if had_a_map:
            scene.tell(aside("The map is left. To rest and go on exploring, type undo and then park"))
        for plan in dropped:
            scene.tell(aside("The fight ended before this was done: {plan}", plan=plan))


def _end(call: BaseCall) -> Order:
    if call.words.word.lower() == "turn":
        raise Refusal(say("end would finish the whole fight. Enter alone goes on, and wait lets a turn pass"))
    if dropped := _unplayed(call.world, call.game):
        return Order(End(), say("End the fight, and drop {plans}", plans="; ".join(dropped)))
    if places.has_map(call.world):
        return Order(End(), say("End the fight and leave the map, with its doors and foes; park keeps it all"))
    return Order(End(), say("End the fight: wounds stay, and copies leave unless you spare them"))


class Next(Action, frozen=True):
    def run(self, scene: BaseScene, game: Game) -> None:
        game.rules.advance(scene)


def _next(call: BaseCall) -> Order:
    enter = call.game.display.on_enter(call.world, lambda person: False)
    text = enter.hint if enter.command == "next" else say("one step")
    return Order(Next(), say("Next: {step}", step=text), label=say("next ({step})", step=text))


def _undecided(world: BaseWorld, game: Game, people: tuple[int, ...]) -> list[Person]:
    """Returns those of them whose player the table is waiting for."""
    fighters = [world.people[who] for who in people if who in world.combatants]
    return [person for person in fighters if not world.is_out(person) and game.display.must_decide(world, person)]


class FinishRound(Action, frozen=True):
    careful: bool = False
    """Whether it stops before someone loses a turn: for want of a target, or as one of `seated` with no plan."""
    seated: tuple[int, ...] = ()

    def run(self, scene: BaseScene, game: Game) -> None:
        was_exploring = bool(exploring.explorers(scene.world, game.rules))

        def should_stop() -> bool:
            if not self.careful:
                return False
            targets_matter = not was_exploring or exploring.foes_in_sight(scene.world)
            has_lost_target = targets_matter and game.rules.lost_target(scene.world)
            return bool(has_lost_target or _undecided(scene.world, game, self.seated))

        progress.finish_round(scene, game.rules, should_stop)


def _why_the_round_must_wait(call: BaseCall) -> str:
    lost = [person for person, _ in progress.next_foes(call.world, call.game.rules)]
    if lost and not exploring.explorers(call.world, call.game.rules):
        return say("{who} would lose the turn. Enter takes the new plan; next goes on without", who=names_of(lost))
    if players := _undecided(call.world, call.game, call.sender.seated):
        return say("Waiting for {who} to say what to do; next goes on without", who=names_of(players))
    return ""


def _round(call: BaseCall) -> Order:
    world = call.world
    careful = call.sender.on_screen
    if careful and (reason := _why_the_round_must_wait(call)):
        return Order(Remark(), reason)
    number = world.fight.round if world.fight else 0
    standing = [world.people[who] for who in world.standing()]
    if idle := [person for person in standing if call.game.display.is_idle(world, person)]:
        preview = say(
            "Play the rest of round {round}; with nothing to do, {who} will wait", round=number, who=names_of(idle)
        )
    else:
        preview = say("Play the rest of round {round}", round=number)
    label = say("round (the rest of round {number})", number=number)
    return Order(FinishRound(careful, call.sender.seated), preview, label=label)


class Fold(Action, frozen=True):
    kinds: tuple[str, ...]
    folded: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        folded = [kind for kind in scene.fight.folded if kind not in self.kinds]
        if self.folded:
            folded += self.kinds
        scene.change_fight(folded=tuple(folded))


def _fold(call: BaseCall) -> Order:
    copies = call.those(lambda person: person.kind, sayable("{} is not one of a kind"))
    kinds = tuple(dict.fromkeys(person.kind for person in copies))
    if call.verb == "fold":
        return Order(Fold(kinds, folded=True), say("Show every {kinds} in one row", kinds=listed(kinds)))
    return Order(Fold(kinds, folded=False), say("Show every {kinds} in a row of its own", kinds=listed(kinds)))


class Park(Action, frozen=True):
    name: str

    def run(self, scene: BaseScene, game: Game) -> None:
        parking.park(scene, self.name)


def _park(call: BaseCall) -> Order:
    typed = call.words.rest()
    wanted = values.name_of("A fight's name", typed) if typed else ""
    name = parking.name_to_park_under(call.world, wanted)
    return Order(Park(name), say("Set the fight aside as it stands; resume {name} takes it up", name=name))


class Resume(Action, frozen=True):
    name: str

    def run(self, scene: BaseScene, game: Game) -> None:
        parking.resume(scene, next(fight for fight in scene.world.parked if fight.name == self.name))


def _parked_fight(call: BaseCall) -> str:
    """Reads the name of a parked fight. With none, it is the one that was parked last."""
    world = call.world
    words = call.words
    parked = Vocabulary((fight.name, fight.name) for fight in reversed(world.parked))
    match = words.look(parked)
    if words.done:
        return world.parked[-1].name
    is_the_running_one = world.fight and fold(words.line[words.position :]) == fold(world.fight.name)
    if world.fight and is_the_running_one and not (match and match.exact):
        raise Refusal(say("{name} is the running fight", name=world.fight.name))
    return words.need(parked, sayable("a parked fight"), name=True)


def _resume(call: BaseCall) -> Order:
    if not call.world.parked:
        raise Refusal(say("No fight is parked; park sets the running one aside"))
    name = _parked_fight(call)
    if call.world.fight:
        other = parking.name_to_park_under(call.world)
        preview = say("Take up {name} where it stood, and park this one as {other}", name=name, other=other)
    else:
        preview = say("Take up {name} where it stood", name=name)
    return Order(Resume(name), preview)


COMMANDS = section(
    "The fight",
    Command("next", "One step, with no offer of a new target as Enter makes", "next", _next, when="fight"),
    Command("round", "All that is left of this round", "round", _round, when="fight"),
    Command("end", "Finish the fight", "end", _end, when="fight"),
    *tactics.COMMANDS,
    Command("WHO fold", "Show a kind in one row; their wounds stay separate", "{kind} fold", _fold, when="fight"),
    Command("WHO unfold", "Show a kind in a row each again", "{kind} unfold", _fold, when="fight"),
    Command("park [NAME]", "Set the fight aside as it stands", "park alley", _park, when="fight", since=2),
    Command("resume [NAME]", "Take up a parked fight, and park any other", "resume alley", _resume, since=2),
)
