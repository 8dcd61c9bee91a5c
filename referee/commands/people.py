"""Commands for conditions, hiding, time, loose dice and writing into the log."""

from typing import Literal

from campaigns.sheets import values
from engine import conditions
from engine.events import ConditionEnded, ConditionSet, Happened, TimePassed, Written
from engine.fight import holds, lifecycle
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import counted, fold, mentions, nearest, quoted
from engine.world import DEAD, NOBODY, SURRENDERED, Person
from referee.action import Action
from referee.game import Game
from referee.language.amounts import Amount, read_dice
from referee.language.command import BaseCall, Command, Order, ids, section
from referee.language.durations import read_duration
from referee.language.names import names_of
from referee.language.reader import Reader
from referee.language.vocabulary import keywords
from referee.secrecy.told import hidden_names
from referee.wording.times import duration

_HELD_BACK = "It names someone hidden, so players get it only after reveal"
_MOST_ROUNDS = 9_999


def _caution(condition: str) -> str:
    """For a condition that is only words, though it reads as if a rule would follow from it."""
    if condition == SURRENDERED:
        return "This is only a word; surrender takes someone out of the fight"
    _, until, name = condition.partition(" until ")
    return f"Nobody in the fight is called {name}, so all those words are one condition" if until else ""


class SetCondition(Action, frozen=True):
    people: tuple[int, ...]
    condition: str
    rounds: int = 0
    until: int = NOBODY

    def run(self, scene: BaseScene, game: Game) -> None:
        if caution := _caution(self.condition):
            scene.tell(Written("aside", caution, audience="gm"))
        for who in self.people:
            scene.tell(ConditionSet(who, self.condition, self.rounds, other=self.until))
            game.rules.impose(scene, who, self.condition, self.rounds)
            if self.until:
                conditions.last_until(scene, who, self.condition, self.until)


def _until_someone(call: BaseCall) -> bool:
    """Whether the line ends in `until` and a fighter. Any other `until` is part of the condition, as it always was."""
    rest = Reader(call.words.line)
    rest.at = call.words.at + 1
    match = call.names.look(rest) if call.words.word.lower() == "until" else None
    return bool(match and call.world.fight and rest.at + match.length == len(rest.tokens))


def _condition(call: BaseCall) -> str:
    words, own = call.words, call.game.rules.conditions
    words.look(keywords(*own))
    insisted = words.quoted
    typed = words.text("a condition, such as prone", until=lambda word: word.lower() == "for" or _until_someone(call))
    if fold(typed) in own:
        return fold(typed)
    starts = [word for word in own if len(typed) > 2 and word.startswith(fold(typed))]
    if not insisted and (near := next(iter(starts), None) or nearest(typed, own, cutoff=0.75)):
        raise Refusal(f'{quoted(typed)}: did you mean {near}? If not, put it in double quotes: "{typed}"')
    return values.name_of("A condition", typed).lower()


def _seen_by_players(call: BaseCall, text: str, people: list[Person]) -> bool:
    return not any(p.hidden for p in people[:1]) and not any(mentions(text, n) for n in hidden_names(call.world))


def _is(call: BaseCall) -> Order:
    condition, rounds, until, lasting = _condition(call), 0, NOBODY, ""
    if condition == "hidden":
        return _set_hidden(call, True)
    people = call.those(lambda person: not person.dead, "{} is dead")
    if (option := call.words.option("for", "until")) == "for":
        rounds = call.words.number("how many rounds", 1, _MOST_ROUNDS)
        call.words.option("rounds")
        lasting = f" for {counted(rounds, 'round')}, this one included"
    elif option:
        other = call.names.one(call.words, "someone in the fight")
        for person in (other, *people):
            call.in_the_fight(person)
        if call.world.is_out(other):
            raise Refusal(f"{other.name} is out of the fight and has no next turn")
        until, lasting = other.id, f" until {other.name}'s next turn"
    if lasting and condition == DEAD:
        raise Refusal("Death has no duration; not dead takes it back")
    seen = " (players see it)" * _seen_by_players(call, condition, people)
    preview = _caution(condition) or f"{names_of(people)}: {condition}{lasting}{seen}"
    return Order(SetCondition(ids(people), condition, rounds, until), preview)


class LiftCondition(Action, frozen=True):
    people: tuple[int, ...]
    condition: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.tell(ConditionEnded(who, self.condition))
            game.rules.lift(scene, who, self.condition)
            if self.condition == SURRENDERED and scene.world.fight:
                lifecycle.take_up_arms(scene, who)
            while self.condition == game.rules.held and (holder := holds.holder_of(scene.world, who)):
                holds.end_hold(scene, holder, who)


def _not(call: BaseCall) -> Order:
    if any(person.hidden for person in call.actors) and call.words.keyword("hidden"):
        return _set_hidden(call, False)
    held = {person.id: call.game.rules.conditions_of(call.world, person) for person in call.actors}
    names = dict.fromkeys(condition for own in held.values() for condition in own)
    if not names:
        raise Refusal(f"{call.who} {'has' if len(call.actors) == 1 else 'have'} no condition to lift")
    condition = call.words.need(keywords(*names), f"a condition of {call.who}", name=True)
    people = [person for person in call.actors if condition in held[person.id]]
    return Order(LiftCondition(ids(people), condition), f"{names_of(people)}: no longer {condition}")


class Hide(Action, frozen=True):
    people: tuple[int, ...]
    hidden: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.change(who, hidden=self.hidden)
            scene.tell(Happened(who, "hidden", audience="gm") if self.hidden else Happened(who, "revealed"))


def _set_hidden(call: BaseCall, hidden: bool) -> Order:
    people = call.those(lambda p: p.hidden != hidden, "{} is " + ("hidden already" if hidden else "not hidden"))
    preview = f"Hide {names_of(people)} from" if hidden else f"Show {names_of(people)} in"
    return Order(Hide(ids(people), hidden), f"{preview} the players' view")


class PassTime(Action, frozen=True):
    seconds: int
    harsh: bool = False

    def run(self, scene: BaseScene, game: Game) -> None:
        told = len(scene.events)
        game.rules.pass_time(scene, self.seconds, self.harsh)
        scene.events.insert(told, TimePassed(self.seconds, self.harsh, scene.world.clock))  # Known last, told first.


def _pass(call: BaseCall) -> Order:
    seconds, harsh = read_duration(call.words), bool(call.words.option("harsh"))
    left = [(person, call.game.rules.seconds_to_live(call.world, person)) for person in call.world.cast()]
    doomed = [person for person, time in left if time is not None and time <= seconds]
    warning = f": {names_of(doomed)} WILL DIE" if doomed else ""
    return Order(PassTime(seconds, harsh), f"Let {duration(seconds)} pass{' under hardship' * harsh}{warning}")


class RollDice(Action, frozen=True):
    dice: Amount
    who: int = NOBODY

    def run(self, scene: BaseScene, game: Game) -> None:
        self.dice.roll(scene, self.who)

    def owners(self) -> tuple[int, ...]:
        return (self.who,)


def _speaker(call: BaseCall) -> int:
    """The GM speaks and rolls as nobody, and a player as the selected one of their characters."""
    own = call.sender.seat.characters
    selected = [who for who in own if who in call.world.people and call.world.people[who].name == call.sender.selected]
    return next(iter(selected or own), NOBODY)


def _roll(call: BaseCall) -> Order:
    dice = read_dice(call.words.rest("dice, like 2d6+1"))
    return Order(RollDice(dice, _speaker(call)), f"Roll {dice} into the log")


class Write(Action, frozen=True):
    """It changes nothing but the log, so it can be done while questions are open."""

    what: Literal["note", "said"]
    text: str
    who: int = NOBODY

    def event(self) -> Written:
        return Written(self.what, self.text, who=self.who, audience="table" if self.what == "said" else "record")

    def run(self, scene: BaseScene, game: Game) -> None:
        scene.tell(self.event())
        if self.what == "said" and not self.who and any(mentions(self.text, n) for n in hidden_names(scene.world)):
            scene.tell(Written("aside", _HELD_BACK, audience="gm"))

    def owners(self) -> tuple[int, ...]:
        return (self.who,) if self.what == "said" else ()


def _note(call: BaseCall) -> Order:
    return Order(Write("note", call.words.rest("the text")), "Write this into the log, for your eyes alone")


def _say(call: BaseCall) -> Order:
    text = call.words.rest("the text")
    held_back = call.sender.seat.is_gm and not _seen_by_players(call, text, [])
    preview = _HELD_BACK if held_back else "Say this to everyone"
    return Order(Write("said", text, _speaker(call)), preview)


COMMANDS = section(
    "Conditions, time and the log",
    Command(
        "WHO is CONDITION [for N] [until WHO]",
        "Set a condition, any word; for 1 ends with this round, and until at the start of that one's next turn",
        "{hero} is prone for 2",
        _is,
    ),
    Command("WHO not CONDITION", "Lift a condition", "{hero} not prone", _not),
    Command("WHO hide", "Hide from the players' view", "{foe} hide", lambda call: _set_hidden(call, True)),
    Command("WHO reveal", "Show in the players' view", "{foe} reveal", lambda call: _set_hidden(call, False)),
    Command("pass TIME [harsh]", "Move the clock: 30s, 10min, 8h, 3d, 2w", "pass 10min", _pass),
    Command("roll DICE", "Roll loose dice into the log", "roll 2d6+1", _roll, players=True),
    Command("note TEXT", "Write into the log, for the GM alone", "note The mayor did it", _note),
    Command("say TEXT", "Write into the log, for everyone", "say The lights go out", _say, yields=True, players=True),
)
