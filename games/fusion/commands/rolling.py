"""Commands that roll now: checks, opposed rolls and tasks."""

from typing import get_args

from msgspec.structs import replace

from engine import limits
from engine.dice import Ruling
from engine.odds import Odds
from engine.refusal import Refusal
from engine.world import NOBODY
from games.fusion.commands import pieces
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.narration import FusionNarrator
from games.fusion.rules import checks
from games.fusion.rules.checks import Check
from games.fusion.rules.odds import check_odds
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import NO_OPTIONS, FusionScene, FusionWorld, Options, Task
from referee.action import Outlook
from referee.language.command import Command, Order, own, section
from referee.language.durations import read_duration
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary, keywords
from referee.requests import Keep
from referee.wording.times import duration


def explained(world: FusionWorld, check: Check) -> str:
    (pool, modifiers, _), narrator = checks.prepare(world, check), FusionNarrator()
    dice = f"{dice_in(pool, check.options.fate)}d"
    text = f"{narrator.sum_of(pool.terms)} = {dice}" if check.who else dice
    return f"{text}, {narrator.adjustments(modifiers)}" if modifiers else text


def outlook_of(world: FusionWorld, check: Check, against: Check | None = None) -> Outlook:
    def with_fate() -> dict[str, Odds]:
        person = world.people[check.who]
        richer = replace(person, fate=replace(person.fate, good=person.fate.good + 1))
        supposed = replace(world, people={**world.people, person.id: richer})
        choices = pieces.fate_choices(check.options).items()
        return {way: check_odds(supposed, replace(check, options=options), against) for way, options in choices}

    return Outlook(check_odds(world, check, against), with_fate)


class RollChecks(FusionAction, frozen=True):
    rolls: tuple[Check, ...]
    passed_over: tuple[int, ...] = ()
    against: Check | None = None

    def play(self, scene: FusionScene) -> None:
        checks.attempt_each(scene, self.rolls, self.passed_over, self.against)

    def chances(self, world: FusionWorld, blind: bool) -> Outlook:
        return outlook_of(world, self.rolls[0], self.against)

    def owners(self) -> tuple[int, ...]:
        eased = any(check.options.harder < 0 for check in self.rolls)
        return () if eased or self.against else (*(check.who for check in self.rolls), *self.passed_over)


def _options(call: FusionCall, *stops: str) -> tuple[Options, bool, str | None]:
    """With whether `secret` was among them, and the stop that ended them."""
    options, stop = pieces.read_options(call, NO_OPTIONS, *stops, "secret")
    if stop != "secret":
        return options, False, stop
    options, stop = pieces.read_options(call, options, *stops)
    return options, True, stop


def _opposition(call: FusionCall) -> tuple[Check, str]:
    """With its name."""
    words = call.words
    if words.word.removesuffix("d").isdigit() and not (words.quoted or call.names.look(words)):
        words.tokens[words.at] = words.tokens[words.at]._replace(text=words.word.removesuffix("d"))
        return Check(NOBODY, bare=words.number("the dice of a bare pool", 1, limits.DICE)), "a bare pool"
    rival = call.names.one(words, f"who opposes {call.who}, or a number of dice")
    return Check(rival.id, pieces.read_pool(call)), rival.name


def _check(call: FusionCall) -> Order:
    world, pool = call.world, pieces.read_pool(call)
    options, secret, versus = _options(call, "vs")
    able, passed_over = call.those_who_can_try(lambda person: checks.prepare(world, Check(person.id, pool, options)))
    rolls = tuple(Check(person.id, pool, options) for person in able)
    preview = f"{names_of(able)}: {explained(world, rolls[0])}"
    if not versus:
        return Order(RollChecks(rolls, passed_over, secret=secret), preview + ", in secret" * secret)
    if not call.sender.seat.is_gm:
        raise Refusal("Only the GM can call for an opposed roll")
    second, name = _opposition(call)
    options, secret_too, _ = _options(call)
    second, secret = replace(second, options=options), secret or secret_too
    preview += f" vs {name}: {explained(world, second)}" + ", in secret" * secret
    return Order(RollChecks(rolls, passed_over, second, secret=secret), preview)


class RollTask(FusionAction, frozen=True):
    who: int
    task: Task
    options: Options

    def play(self, scene: FusionScene) -> None:
        checks.roll_task(scene, self.who, self.task, self.options)

    def chances(self, world: FusionWorld, blind: bool) -> Outlook:
        return outlook_of(world, Check(self.who, self.task.pool, self.options))


class DropTask(FusionAction, frozen=True):
    who: int
    task: Task

    def play(self, scene: FusionScene) -> None:
        checks.drop_task(scene, self.who, self.task)


def _new_task(call: FusionCall) -> tuple[Task, Options]:
    words = call.words
    text, pool = words.text("what the task is", until=lambda word: "+" in word), pieces.read_pool(call)
    figures: dict[str, int] = {}
    options, stop = pieces.read_options(call, NO_OPTIONS, "needs", "every")
    while stop:
        figures[stop] = read_duration(words) if stop == "every" else words.number("the sixes needed", 1, limits.POINTS)
        options, stop = pieces.read_options(call, options, "needs", "every")
    if len(figures) < 2:
        raise words.missing("needs N and every TIME, like needs 3 every 10min")
    return Task(text, pool, figures["needs"], figures["every"]), options


def _task(call: FusionCall) -> Order:
    words, person = call.words, call.actor
    open_tasks = Vocabulary((task.text, task) for task in person.tasks)
    words.look(open_tasks)
    later = [token.text.lower() for token in words.tokens[words.at :] if not token.quoted]
    if "needs" in later or "every" in later or (not person.tasks and not words.done):
        task, options = _new_task(call)
    elif not person.tasks:
        raise Refusal(
            f'{person.name} has no open task; open one like: task "pick the lock" KOO+science needs 3 every 1min'
        )
    else:
        task = words.need(open_tasks, "an open task", name=True) if words.quoted else person.tasks[-1]
        options, stop = pieces.read_options(call, NO_OPTIONS, "drop")
        if stop:
            return Order(DropTask(person.id, task), f"{person.name} gives up on {task.text}")
        if options.harder == 0 and not options.using:
            options = replace(task.options, fate=options.fate)
    progress = f"{task.got} of {task.needs}, {duration(task.every)} a roll"
    working = explained(call.world, Check(person.id, task.pool, options))
    return Order(RollTask(person.id, task, options), f"{person.name}, {task.text} ({progress}): {working}")


def _keep(call: FusionCall) -> Order:
    typed = call.words.need(keywords(*get_args(Ruling)), "what to keep")
    ruling = next(each for each in get_args(Ruling) if each == typed)
    return Order(Keep(ruling), f"Keep {ruling} of the last roll that was both, and redo what followed")


COMMANDS = section(
    "Rolls and fate",
    Command(
        "WHO check POOL [vs WHO POOL] [secret]",
        "Roll now, alone or opposed; either side may be a kind, and vs 5 is a bare pool",
        "{hero} check SMI+athletics",
        own(_check),
        players=True,
        outsiders="kinds",
    ),
    Command(
        'WHO task "TEXT" POOL needs N every TIME',
        "Open an extended roll; task alone rolls it again, and task drop gives it up",
        '{hero} task "crack the safe" INT+science needs 9 every 10min',
        own(_task),
    ),
    Command("keep success|fumble|both", "Overrule the last roll that was both", "keep success", own(_keep)),
)
