"""Commands for conditions, hiding, time and loose dice."""

import re

from campaigns.sheets import values
from engine import limits
from engine.dice import NOBODY, Request
from engine.refusal import Refusal
from engine.scene import AnyScene
from engine.text import counted, fold, nearest, quoted
from engine.world import DEAD
from referee.language.command import Call, Command, Deed, for_each, section
from referee.language.durations import duration, read_duration
from referee.language.names import names_of
from referee.language.vocabulary import keywords
from referee.wording.lines import signed

_MOST_ROUNDS = 9_999


def _condition(call: Call) -> str:
    words, own = call.words, call.game.rules.conditions
    words.look(keywords(*own))
    insisted = words.quoted
    typed = words.text("a condition, such as prone", until=lambda word: word.lower() == "for")
    if fold(typed) in own:
        return fold(typed)
    starts = [word for word in own if len(typed) > 2 and word.startswith(fold(typed))]
    if not insisted and (near := next(iter(starts), None) or nearest(typed, own, cutoff=0.75)):
        raise Refusal(f'{quoted(typed)}: did you mean {near}? If not, put it in double quotes: "{typed}"')
    return values.name_of("A condition", typed).lower()


def _is(call: Call) -> Deed:
    condition = _condition(call)
    if condition == "hidden":
        return _set_hidden(call, True)
    rounds = call.words.number("how many rounds", 1, _MOST_ROUNDS) if call.words.option("for") else 0
    if rounds:
        call.words.option("rounds")
    if rounds and condition == DEAD:
        raise Refusal("Death has no duration; not dead takes it back")
    people, span = call.those(lambda person: not person.dead, "{} is dead"), counted(rounds, "round")

    def impose(scene: AnyScene, who: int) -> None:
        scene.note("timed condition" if rounds else "condition", who, condition=condition, rounds=span)
        call.game.rules.impose(scene, who, condition, rounds)

    lasting = f" for {span}, this one included" if rounds else ""
    return Deed(
        f"{names_of(people)}: {condition}{lasting}" + ("" if people[0].hidden else " (players see it)"),
        for_each(people, impose),
    )


def _not(call: Call) -> Deed:
    if any(person.hidden for person in call.actors) and call.words.keyword("hidden"):
        return _set_hidden(call, False)
    held = call.game.rules.conditions_of
    conditions = dict.fromkeys(condition for person in call.actors for condition in held(person))
    if not conditions:
        raise Refusal(f"{call.names} has no condition to lift")
    condition = call.words.need(keywords(*conditions), f"a condition of {call.names}", name=True)
    people = [person for person in call.actors if condition in held(person)]

    def lift(scene: AnyScene, who: int) -> None:
        scene.note("condition ends", who, condition=condition)
        call.game.rules.lift(scene, who, condition)

    return Deed(f"{names_of(people)}: no longer {condition}", for_each(people, lift))


def _set_hidden(call: Call, hidden: bool) -> Deed:
    people = call.those(
        lambda person: person.hidden != hidden, "{} is " + ("hidden already" if hidden else "not hidden")
    )

    def change(scene: AnyScene, who: int) -> None:
        scene.change(who, hidden=hidden)
        scene.note("hidden" if hidden else "revealed", who)

    preview = f"Hide {names_of(people)} from" if hidden else f"Show {names_of(people)} in"
    return Deed(f"{preview} the players' view", for_each(people, change))


def _pass(call: Call) -> Deed:
    seconds, harsh = read_duration(call.words), bool(call.words.option("harsh"))
    hardship = " under hardship" if harsh else ""
    left = [(person, call.game.panes.seconds_to_live(call.world, person)) for person in call.world.cast()]
    doomed = [person for person, time in left if time is not None and time <= seconds]

    def run(scene: AnyScene) -> None:
        told = len(scene.events)
        call.game.rules.pass_time(scene, seconds, harsh)
        scene.note("time passes", seconds=seconds, hardship=hardship, clock=scene.world.clock)
        scene.events.insert(told, scene.events.pop())  # Known last, but told first.

    return Deed(f"Let {duration(seconds)} pass{hardship}" + (f": {names_of(doomed)} WILL DIE" if doomed else ""), run)


def _roll(call: Call) -> Deed:
    typed = call.words.rest("dice, like 2d6+1")
    match = re.fullmatch(r"(\d{0,9})d6?([+-]\d{1,5})?", "".join(typed.lower().replace("−", "-").split()), re.ASCII)
    if not match:
        raise Refusal(f"{quoted(typed)} is not six-sided dice; write them like 3d or 2d6+1")
    count, adds = int(match[1] or 1), int(match[2] or 0)
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll is 1 to {limits.DICE} dice, not {count:,}")
    extra = signed(adds) if adds else ""

    def run(scene: AnyScene) -> None:
        dice = scene.dice.roll(Request(NOBODY, "loose", count, "total"))
        faces, total = " ".join(dice.faces), dice.total + adds
        scene.note("loose dice", dice=f"{count}d6{extra}", faces=faces, adds=f" {extra}".rstrip(), total=total)

    return Deed(f"Roll {count}d6{extra} into the log", run)


COMMANDS = section(
    "Conditions and time",
    Command(
        "WHO is CONDITION [for N]",
        "Set a condition, any word; for 1 ends with this round",
        "{hero} is prone for 2",
        _is,
    ),
    Command("WHO not CONDITION", "Lift a condition", "{hero} not prone", _not),
    Command("WHO hide", "Hide from the players' view", "{foe} hide", lambda call: _set_hidden(call, True)),
    Command("WHO reveal", "Show in the players' view", "{foe} reveal", lambda call: _set_hidden(call, False)),
    Command("pass TIME [harsh]", "Move the clock: 30s, 10min, 8h, 3d, 2w", "pass 10min", _pass),
    Command("roll DICE", "Roll loose dice into the log", "roll 2d6+1", _roll),
)
