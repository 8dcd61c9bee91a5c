"""Commands that roll now: checks, opposed rolls and tasks."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine import limits
from engine.dice import Ruling
from engine.odds import Odds
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.text import with_advice
from engine.world import NOBODY
from games.fusion.commands import pieces
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.narration import FusionNarrator
from games.fusion.rules import checks, tasks
from games.fusion.rules.body import Level, level_of, part_word
from games.fusion.rules.checks import Check
from games.fusion.rules.odds.checks import check_odds
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import NO_OPTIONS, FusionScene, FusionWorld, Options, Task
from games.fusion.rules.used_parts import is_physical
from referee.action import Outlook
from referee.language.command import Command, Order, own, section
from referee.language.durations import read_duration
from referee.language.vocabulary import Vocabulary, keywords
from referee.requests import Keep
from referee.wording.people import names_of
from referee.wording.times import duration


def explained(world: FusionWorld, check: Check) -> str:
    """Returns the check's dice and grades, for the preview line."""
    prepared = checks.prepare(world, check)
    narrator = FusionNarrator()
    text = f"{dice_in(prepared.pool, check.options.fate)}d"
    if check.who:
        text = f"{narrator.sum_of(prepared.pool.terms)} = {text}"
    if prepared.modifiers:
        text += f", {narrator.adjustments(prepared.modifiers)}"
    return text


def outlook_of(world: FusionWorld, check: Check, against: Check | None = None) -> Outlook:
    """Returns the odds of a check, as it is and with one more fate point."""

    def with_fate() -> dict[str, Odds]:
        person = world.people[check.who]
        richer = replace(person, fate=replace(person.fate, good=person.fate.good + 1))
        supposed = replace(world, people={**world.people, person.id: richer})
        choices = pieces.fate_choices(check.options).items()
        return {way: check_odds(supposed, replace(check, options=options), against) for way, options in choices}

    return Outlook(check_odds(world, check, against), with_fate)


class RollChecks(FusionAction, frozen=True):
    """Rolls a check for one or more people, perhaps against an opposition."""

    rolls: tuple[Check, ...]
    passed_over: tuple[int, ...] = ()
    against: Check | None = None

    def play(self, scene: FusionScene) -> None:
        checks.attempt_each(scene, self.rolls, self.passed_over, self.against)

    def chances(self, world: FusionWorld, blind: bool) -> Outlook:
        return outlook_of(world, self.rolls[0], self.against)

    def owners(self) -> tuple[int, ...]:
        eased = any(check.options.harder < 0 for check in self.rolls)
        if eased or self.against:
            return ()
        return (*(check.who for check in self.rolls), *self.passed_over)


class _CheckOptions(NamedTuple):
    """What follows the pool of one side of a check."""

    options: Options
    secret: bool
    stop: str | None
    """The keyword that ended them, if the line did not."""


def _read_check_options(call: FusionCall, *stops: str) -> _CheckOptions:
    options, stop = pieces.read_options(call, NO_OPTIONS, *stops, "secret")
    secret = stop == "secret"
    if secret:
        options, stop = pieces.read_options(call, options, *stops)
    return _CheckOptions(options, secret, stop)


def _read_opposition(call: FusionCall) -> tuple[Check, str]:
    """Reads the other side of an opposed roll. Returns its check and its name."""
    words = call.words
    number = words.word.removesuffix("d")
    if number.isdigit() and not (words.quoted or call.names.look(words)):
        words.tokens[words.at] = replace(words.tokens[words.at], text=number)
        return Check(NOBODY, bare=words.number(sayable("the dice of a bare pool"), 1, limits.DICE)), say("a bare pool")
    rival = call.names.one(words, say("who opposes {who}, or a number of dice", who=call.who))
    return Check(rival.id, pieces.read_pool(call)), rival.name


def _offer_of_using(world: FusionWorld, check: Check) -> str:
    """Returns advice for a preview, if a wounded limb might hinder a check that names none."""
    person = world.people[check.who]
    limbs = [part for part in person.wounds if part not in ("head", "torso")]
    worst = max(limbs, key=person.points, default=None)
    if worst is None or check.options.using or not is_physical(check.traits):
        return ""
    if level_of(person.points(worst)) < Level.WOUNDED:
        return ""
    return say("add using {part} if it takes that limb", part=part_word(worst))


def _check(call: FusionCall) -> Order:
    world = call.world
    pool = pieces.read_pool(call)
    options, secret, versus = _read_check_options(call, "vs")
    able, passed_over = call.those_who_can_try(lambda person: checks.prepare(world, Check(person.id, pool, options)))
    rolls = tuple(Check(person.id, pool, options) for person in able)
    preview = f"{names_of(able)}: {explained(world, rolls[0])}"
    against = None
    if versus:
        if not call.sender.seat.is_gm:
            raise Refusal(say("Only the GM can call for an opposed roll"))
        against, name = _read_opposition(call)
        theirs = _read_check_options(call)
        against = replace(against, options=theirs.options)
        secret = secret or theirs.secret
        preview += " " + say("vs {who}: {roll}", who=name, roll=explained(world, against))
    if secret:
        preview += ", " + say("in secret")
    traits = (*pool, *against.traits) if against else pool
    preview = with_advice(preview, pieces.note_on_lacking(call, traits))
    if not call.supposing:
        preview = with_advice(preview, _offer_of_using(world, rolls[0]))
    return Order(RollChecks(rolls, passed_over, against, secret=secret), preview)


class RollTask(FusionAction, frozen=True):
    """Rolls one interval of a task, and opens it if it is new."""

    who: int
    task: Task
    options: Options

    def play(self, scene: FusionScene) -> None:
        tasks.roll_task(scene, self.who, self.task, self.options)

    def chances(self, world: FusionWorld, blind: bool) -> Outlook:
        return outlook_of(world, Check(self.who, self.task.pool, self.options))


class DropTask(FusionAction, frozen=True):
    who: int
    task: Task

    def play(self, scene: FusionScene) -> None:
        tasks.drop_task(scene, self.who, self.task)


def _read_new_task(call: FusionCall) -> tuple[Task, Options]:
    words = call.words
    text = words.text(sayable("what the task is"), until=lambda word: "+" in word)
    pool = pieces.read_pool(call)
    figures: dict[str, int] = {}
    options, stop = pieces.read_options(call, NO_OPTIONS, "needs", "every")
    while stop:
        figures[stop] = (
            read_duration(words) if stop == "every" else words.number(sayable("the sixes needed"), 1, limits.POINTS)
        )
        options, stop = pieces.read_options(call, options, "needs", "every")
    if len(figures) < 2:
        raise words.missing(sayable("needs N and every TIME, like needs 3 every 10min"))
    return Task(text, pool, figures["needs"], figures["every"]), options


def _task(call: FusionCall) -> Order:
    """Reads a new task, or another roll of an open one, or the dropping of it."""
    words = call.words
    person = call.actor
    open_tasks = Vocabulary((task.text, task) for task in person.tasks)
    words.look(open_tasks)
    later = [token.text.lower() for token in words.tokens[words.at :] if not token.quoted]
    if "needs" in later or "every" in later or (not person.tasks and not words.done):
        task, options = _read_new_task(call)
    elif not person.tasks:
        raise Refusal(
            say(
                '{who} has no open task; open one like: task "pick the lock" KOO+science needs 3 every 1min',
                who=person.name,
            )
        )
    else:
        task = words.need(open_tasks, sayable("an open task"), name=True) if words.quoted else person.tasks[-1]
        options, stop = pieces.read_options(call, NO_OPTIONS, "drop")
        if stop:
            return Order(DropTask(person.id, task), say("{who} gives up on {task}", who=person.name, task=task.text))
        if options.harder == 0 and not options.using:
            options = replace(task.options, fate=options.fate)
    progress = say("{got} of {needs}, {time} a roll", got=task.got, needs=task.needs, time=duration(task.every))
    working = explained(call.world, Check(person.id, task.pool, options))
    return Order(RollTask(person.id, task, options), f"{person.name}, {task.text} ({progress}): {working}")


def _keep(call: FusionCall) -> Order:
    typed = call.words.need(keywords(*get_args(Ruling)), sayable("what to keep"))
    ruling = next(each for each in get_args(Ruling) if each == typed)
    return Order(
        Keep(ruling), say("Keep {ruling} of the last roll that was both, and redo what followed", ruling=term(ruling))
    )


COMMANDS = section(
    sayable("Rolls and fate"),
    Command(
        "WHO check POOL [vs WHO POOL] [secret]",
        sayable("Roll now, alone or opposed; either side may be a kind, and vs 5 is a bare pool"),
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
