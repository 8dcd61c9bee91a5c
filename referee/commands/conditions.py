"""Commands that set and lift conditions, and that hide people from the players."""

from typing import NamedTuple

from campaigns.sheets import values
from engine import conditions
from engine.events import ConditionEnded, ConditionSet, Happened, aside
from engine.fight import holds, lifecycle
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.text import counted, fold, nearest, quoted
from engine.world import DEAD, NOBODY, SURRENDERED, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, ids
from referee.language.names import names_of
from referee.language.reader import Reader
from referee.language.vocabulary import keywords
from referee.secrecy.names import given_away, secret_names

_MOST_ROUNDS = 9_999


def _caution(condition: str) -> str:
    """Returns a warning for a condition that is only words, though it reads as if a rule would follow from it."""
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
            scene.tell(aside(caution))
        for who in self.people:
            scene.tell(ConditionSet(who, self.condition, self.rounds, other=self.until))
            game.rules.impose(scene, who, self.condition, self.rounds)
            if self.until:
                conditions.last_until(scene, who, self.condition, self.until)


def _is_until_someone(call: BaseCall) -> bool:
    """Whether the rest of the line is `until` and a fighter. Any other `until` is part of the condition."""
    if call.words.word.lower() != "until" or call.world.fight is None:
        return False
    rest = Reader(call.words.line)
    rest.at = call.words.at + 1
    match = call.names.look(rest)
    return match is not None and rest.at + match.length == len(rest.tokens)


def _condition(call: BaseCall) -> str:
    """Reads a condition. A near miss of one of the rules' own is refused, unless it is in quotes."""
    words = call.words
    of_the_rules = call.game.rules.conditions
    words.look(keywords(*of_the_rules))
    is_insisted_on = words.quoted
    typed = words.text(
        "a condition, such as prone", until=lambda word: word.lower() == "for" or _is_until_someone(call)
    )
    if fold(typed) in of_the_rules:
        return fold(typed)
    if not is_insisted_on and (near := _near_miss(typed, of_the_rules)):
        raise Refusal(f'{quoted(typed)}: did you mean {near}? If not, put it in double quotes: "{typed}"')
    return values.name_of("A condition", typed).lower()


def _near_miss(typed: str, words: tuple[str, ...]) -> str | None:
    begun = [word for word in words if len(typed) > 2 and word.startswith(fold(typed))]
    return begun[0] if begun else nearest(typed, words, cutoff=0.75)


class _Lasting(NamedTuple):
    """How long a condition lasts."""

    rounds: int = 0
    until: int = NOBODY
    words: str = ""


def _lasting(call: BaseCall, people: list[Person]) -> _Lasting:
    """Reads `for N` or `until WHO`, if one comes next."""
    match call.words.option("for", "until"):
        case "for":
            rounds = call.words.number("how many rounds", 1, _MOST_ROUNDS)
            call.words.option("rounds")
            return _Lasting(rounds=rounds, words=f" for {counted(rounds, 'round')}, this one included")
        case "until":
            other = call.names.one(call.words, "someone in the fight")
            for person in (other, *people):
                call.in_the_fight(person)
            if call.world.is_out(other):
                raise Refusal(f"{other.name} is out of the fight and has no next turn")
            return _Lasting(until=other.id, words=f" until {other.name}'s next turn")
    return _Lasting()


def _is(call: BaseCall) -> Order:
    condition = _condition(call)
    if condition == "hidden":
        return _hide(call)
    people = call.those(lambda person: not person.dead, "{} is dead")
    lasting = _lasting(call, people)
    if lasting.words and condition == DEAD:
        raise Refusal("Death has no duration; not dead takes it back")
    preview = f"{names_of(people)}: {condition}{lasting.words}"
    if not (people[0].hidden or given_away(condition, secret_names(call.world))):
        preview += " (players see it)"
    return Order(SetCondition(ids(people), condition, lasting.rounds, lasting.until), _caution(condition) or preview)


class LiftCondition(Action, frozen=True):
    people: tuple[int, ...]
    condition: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.tell(ConditionEnded(who, self.condition))
            game.rules.lift(scene, who, self.condition)
            if self.condition == SURRENDERED and scene.world.fight:
                lifecycle.take_up_arms(scene, who)
            if self.condition == game.rules.held:
                while holder := holds.holder_of(scene.world, who):
                    holds.end_hold(scene, holder, who)


def _not(call: BaseCall) -> Order:
    if any(person.hidden for person in call.actors) and call.words.keyword("hidden"):
        return _reveal(call)
    theirs = {person.id: call.game.rules.conditions_of(call.world, person) for person in call.actors}
    names = dict.fromkeys(condition for own in theirs.values() for condition in own)
    if not names:
        verb = "has" if len(call.actors) == 1 else "have"
        raise Refusal(f"{call.who} {verb} no condition to lift")
    condition = call.words.need(keywords(*names), f"a condition of {call.who}", name=True)
    people = [person for person in call.actors if condition in theirs[person.id]]
    return Order(LiftCondition(ids(people), condition), f"{names_of(people)}: no longer {condition}")


class Hide(Action, frozen=True):
    """Hides people from the players, or reveals them."""

    people: tuple[int, ...]
    hidden: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.change(who, hidden=self.hidden)
            scene.tell(Happened(who, "hidden", audience="gm") if self.hidden else Happened(who, "revealed"))


def _hide(call: BaseCall) -> Order:
    people = call.those(lambda person: not person.hidden, "{} is hidden already")
    return Order(Hide(ids(people), hidden=True), f"Hide {names_of(people)} from the players' view")


def _reveal(call: BaseCall) -> Order:
    people = call.those(lambda person: person.hidden, "{} is not hidden")
    return Order(Hide(ids(people), hidden=False), f"Show {names_of(people)} in the players' view")


COMMANDS = (
    Command(
        "WHO is CONDITION [for N] [until WHO]",
        "Set a condition, any word; for 1 ends with this round, and until at the start of that one's next turn",
        "{hero} is prone for 2",
        _is,
    ),
    Command("WHO not CONDITION", "Lift a condition", "{hero} not prone", _not),
    Command("WHO hide", "Hide from the players' view", "{foe} hide", _hide),
    Command("WHO reveal", "Show in the players' view", "{foe} reveal", _reveal),
)
