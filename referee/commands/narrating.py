"""Commands with which the GM tells the story: letting time pass, loose dice, and writing into the log."""

from typing import Literal

from engine.amounts import Amount, dice_in
from engine.events import TimePassed, Written, aside
from engine.scene import BaseScene
from engine.speech import say, sayable
from engine.table import lasting, loose_dice, roll_tables
from engine.text import listed, with_advice
from engine.world import NOBODY, Person, RollTable
from referee.action import Action
from referee.commands import conditions
from referee.game import Game
from referee.language.amounts import is_amount, read_dice
from referee.language.command import BaseCall, Command, Order, section
from referee.language.durations import read_duration, read_time_of_day
from referee.language.vocabulary import Vocabulary
from referee.secrecy.names import given_away, secret_names
from referee.wording.people import names_of
from referee.wording.times import duration

_HELD_BACK = sayable("It names someone hidden, so players get it only after reveal")


class PassTime(Action, frozen=True):
    seconds: int
    harsh: bool = False

    def run(self, scene: BaseScene, game: Game) -> None:
        start = len(scene.events)
        rules = game.rules
        lasting.pass_time(scene, self.seconds, rules.flesh, lambda seconds: rules.pass_time(scene, seconds, self.harsh))
        scene.events.insert(start, TimePassed(self.seconds, self.harsh, scene.world.clock))  # Known last, told first.


def _dies_within(call: BaseCall, person: Person, seconds: int) -> bool:
    left = call.game.rules.seconds_to_live(call.world, person)
    return left is not None and left <= seconds


def _pass(call: BaseCall) -> Order:
    if call.words.keyword("until", since=3):
        seconds = read_time_of_day(call.words, call.world.clock)
    else:
        seconds = read_duration(call.words)
    harsh = bool(call.words.option("harsh"))
    if harsh:
        preview = say("Let {time} pass under hardship", time=duration(seconds))
    else:
        preview = say("Let {time} pass", time=duration(seconds))
    if doomed := [person for person in call.world.cast() if _dies_within(call, person, seconds)]:
        preview += ": " + say("{who} WILL DIE", who=names_of(doomed))
    if idle := [name for person in call.world.cast() for name in lasting.waiting_for_rounds(person)]:
        caution = say("{effects} acts only in a fight's rounds", effects=listed(dict.fromkeys(idle)))
        preview = with_advice(preview, caution)
    return Order(PassTime(seconds, harsh), preview)


class RollDice(Action, frozen=True):
    dice: Amount
    who: int = NOBODY

    def run(self, scene: BaseScene, game: Game) -> None:
        loose_dice.roll(scene, self.dice, self.who)

    def owners(self) -> tuple[int, ...]:
        return (self.who,)


def _speaker(call: BaseCall) -> int:
    """Returns as whom the sender speaks and rolls: a player as their selected character, and the GM as nobody."""
    own = call.sender.seat.characters
    for who in own:
        if who in call.world.people and call.world.people[who].name == call.sender.selected:
            return who
    return own[0] if own else NOBODY


class RollOnTable(Action, frozen=True):
    table: RollTable

    def run(self, scene: BaseScene, game: Game) -> None:
        roll_tables.roll_on(scene, self.table)


def _table(call: BaseCall) -> RollTable | None:
    """Reads the name of one of the campaign's tables, unless dice come next."""
    words = call.words
    tables = Vocabulary((table.name, table) for table in call.world.tables)
    if not words.look(tables) or dice_in(words.line[words.position :]):
        return None
    return words.need(tables, sayable("a table"), name=True)


def _roll(call: BaseCall) -> Order:
    if table := _table(call):
        return Order(
            RollOnTable(table), say("Roll {dice} on {table}, for your eyes alone", dice=table.dice, table=table.name)
        )
    if call.world.tables and not is_amount(call.words) and not dice_in(call.words.word):
        raise call.words.missing(sayable("dice or a table"), [table.name for table in call.world.tables])
    dice = read_dice(call.words.rest(say("dice, like 2d6+1")))
    return Order(RollDice(dice, _speaker(call)), say("Roll {dice} into the log", dice=dice))


class Write(Action, frozen=True):
    """Writes into the log. It changes nothing else, so it can be done while questions are open."""

    what: Literal["note", "said"]
    text: str
    who: int = NOBODY

    def event(self) -> Written:
        return Written(self.what, self.text, who=self.who, audience="table" if self.what == "said" else "record")

    def run(self, scene: BaseScene, game: Game) -> None:
        written = self.event()
        scene.tell(written)
        if self.what == "said" and given_away(written.free_text(), secret_names(scene.world), scene.world.language):
            scene.tell(aside(_HELD_BACK))

    def owners(self) -> tuple[int, ...]:
        return (self.who,) if self.what == "said" else ()


def _note(call: BaseCall) -> Order:
    return Order(
        Write("note", call.words.rest(sayable("the text"))), say("Write this into the log, for your eyes alone")
    )


def _say(call: BaseCall) -> Order:
    text = call.words.rest(say("the text"))
    is_held_back = call.sender.seat.is_gm and given_away(text, secret_names(call.world), call.world.language)
    return Order(Write("said", text, _speaker(call)), say(_HELD_BACK) if is_held_back else say("Say this to everyone"))


COMMANDS = section(
    sayable("Conditions, time and the log"),
    *conditions.COMMANDS,
    Command("pass TIME [harsh]", "Move the clock: 30s, 10min, 8h, 3d, 2w, until morning", "pass 10min", _pass),
    Command(
        "roll DICE|TABLE",
        sayable("Roll loose dice into the log, or on one of your tables"),
        "roll 2d6+1",
        _roll,
        players=True,
    ),
    Command("note TEXT", "Write into the log, for the GM alone", "note The mayor did it", _note),
    Command(
        "say TEXT", sayable("Write into the log, for everyone"), "say The lights go out", _say, since=2, players=True
    ),
)
