"""Commands that roll now or change wounds: checks, tasks, treatment, damage and fate."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import limits
from engine.odds import Odds
from engine.refusal import Refusal
from engine.text import counted
from engine.world import PARTY
from games.fusion.commands import pieces
from games.fusion.rules import checks, fate, wounds
from games.fusion.rules.body import part_name
from games.fusion.rules.checks import Check
from games.fusion.rules.odds import check_odds
from games.fusion.rules.rolls import dice_in
from games.fusion.rules.state import NO_OPTIONS, FusionScene, FusionWorld, Task
from referee.language.command import Call, Command, Control, Deed, Outlook, for_each, section
from referee.language.durations import duration, read_duration
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.narrator import adjustments, sum_of


def _explained(world: FusionWorld, check: Check) -> str:
    pool, modifiers, _ = checks.prepare(world, check)
    text = f"{sum_of(pool.terms)} = {dice_in(pool, check.options.fate)}d"
    return f"{text}, {adjustments(modifiers)}" if modifiers else text


def _outlook(world: FusionWorld, check: Check, against: Check | None = None) -> Callable[[], Outlook]:
    def with_fate() -> dict[str, Odds]:
        person = world.people[check.who]
        richer = replace(person, fate=replace(person.fate, good=person.fate.good + 1))
        supposed = replace(world, people={**world.people, person.id: richer})
        choices = pieces.fate_choices(check.options).items()
        return {way: check_odds(supposed, check._replace(options=options), against) for way, options in choices}

    return lambda: Outlook(check_odds(world, check, against), with_fate)


def _check(call: Call) -> Deed:
    world, actors, pool = call.world, call.standing(), pieces.read_pool(call)
    options, versus = pieces.read_options(call.words, NO_OPTIONS, "vs")
    first = Check(actors[0].id, pool, options)
    preview = f"{names_of(actors)}: {_explained(world, first)}"
    if not versus:
        for actor in actors:
            checks.prepare(world, first._replace(who=actor.id))
        run = for_each(actors, lambda scene, who: checks.attempt(scene, first._replace(who=who)))
        return Deed(preview, run, _outlook(world, first))
    rival = call.cast.one(call.words, f"who opposes {call.actor.name}")
    second = Check(rival.id, pieces.read_pool(call), pieces.read_options(call.words, NO_OPTIONS)[0])
    preview += f" vs {rival.name}: {_explained(world, second)}"
    return Deed(preview, lambda scene: checks.oppose(scene, first, second), _outlook(world, first, second))


def _task(call: Call) -> Deed:
    words, person = call.words, call.actor
    open_tasks = Vocabulary((task.text, task) for task in person.tasks)
    words.look(open_tasks)
    later = [token.text.lower() for token in words.tokens[words.at :] if not token.quoted]
    if "needs" in later or "every" in later or (not person.tasks and not words.done):
        text = words.text("what the task is", until=lambda word: "+" in word)
        pool = pieces.read_pool(call)
        figures: dict[str, int] = {}
        options, stop = pieces.read_options(words, NO_OPTIONS, "needs", "every")
        while stop:
            figures[stop] = (
                read_duration(words) if stop == "every" else words.number("the sixes needed", 1, limits.POINTS)
            )
            options, stop = pieces.read_options(words, options, "needs", "every")
        if len(figures) < 2:
            raise words.missing("needs N and every TIME, like needs 3 every 10min")
        task = Task(text, pool, figures["needs"], figures["every"])
    elif not person.tasks:
        raise Refusal(
            f'{person.name} has no open task; open one like: task "pick the lock" KOO+science needs 3 every 1min'
        )
    else:
        task = words.need(open_tasks, "an open task", name=True) if words.quoted else person.tasks[-1]
        options, stop = pieces.read_options(words, NO_OPTIONS, "drop")
        if stop:
            return Deed(
                f"{person.name} gives up on {task.text}", lambda scene: checks.drop_task(scene, person.id, task)
            )
        if options.harder == 0 and not options.using:
            options = replace(task.options, fate=options.fate)
    check = Check(person.id, task.pool, options)
    progress = f"{task.got} of {task.needs}, {duration(task.every)} a roll"
    return Deed(
        f"{person.name}, {task.text} ({progress}): {_explained(call.world, check)}",
        lambda scene: checks.roll_task(scene, person.id, task, options),
        _outlook(call.world, check),
    )


def _treat(call: Call) -> Deed:
    patient = call.cast.one(call.words, "the patient")
    part = pieces.read_part(call.words, sorted(patient.wounds, key=patient.points, reverse=True))
    check = checks.treatment(
        call.world, call.actor.id, patient.id, part, pieces.read_options(call.words, NO_OPTIONS)[0]
    )
    risk = ", failure kills" if patient.wounds[part].fatal_at else ""
    return Deed(
        f"{call.actor.name} treats {patient.name}'s {part_name(part)}{risk}: {_explained(call.world, check)}",
        lambda scene: checks.treat(scene, check, patient.id, part),
        _outlook(call.world, check),
    )


def _hurt(call: Call) -> Deed:
    points, part = pieces.read_points_and_part(call.words)
    people = call.those(lambda person: not person.dead, "{} is dead")
    injuries = [wounds.Injury(person.id, part, points) for person in people]
    preview = f"{names_of(people)}: {counted(points, 'point')} to the {part_name(part)}, with no soak"
    return Deed(preview, lambda scene: wounds.suffer(scene, injuries))


def _heal(call: Call) -> Deed:
    points, part = pieces.read_points_and_part(call.words)
    call.those(lambda person: not person.dead, "{} is dead; undo, or not dead, brings them back")
    people = [person for person in call.actors if person.points(part)]
    if not people:
        raise Refusal(f"The {part_name(part)} of {call.names} is not hurt; name the part: rl ll ra la hd to")
    preview = f"{names_of(people)}: {counted(points, 'point')} off the {part_name(part)}"
    return Deed(preview, for_each(people, lambda scene, who: wounds.heal(scene, who, part, points)))


def _keep(call: Call) -> Control:
    ruling = call.words.need(keywords("success", "fumble", "both"), "what to keep")
    return Control("keep", f"Keep {ruling} of the last roll that was both, and redo what followed", ruling)


_FATE = Vocabulary([("good", "good"), ("bad", "bad")], [("god", "good"), ("dårlig", "bad")])


def _award(call: Call) -> Deed:
    kind, dice = call.words.need(_FATE, "which fate"), call.words.number("how many dice", 1, limits.DICE)
    preview = f"{call.names}: {counted(dice, 'die', 'dice')} of {kind} fate; each six is a point"
    return Deed(preview, for_each(call.actors, lambda scene, who: fate.award(scene, who, kind, dice)))


def _trait(call: Call) -> Deed:
    kind = "" if call.words.keyword("none") else call.words.need(_FATE, "which fate, or none")
    text, person = call.words.rest("the trait") if kind else "", call.actor
    preview = f"{person.name} gets the {kind} trait {text}" if kind else f"{person.name} gets no new trait"
    return Deed(preview, lambda scene: fate.settle_trait(scene, person.id, kind, text))


def _luck(call: Call) -> Deed:
    return Deed(f"{call.names}: good fate against bad", for_each(call.actors, fate.try_luck))


def _luckiest(call: Call) -> Deed:
    people = call.actors or [person for person in call.world.cast() if person.side == PARTY and not person.dead]
    kind = "good" if call.verb == "luckiest" else "bad"

    def run(scene: FusionScene) -> None:
        fate.choose_by_fate(scene, [person.id for person in people], kind)

    return Deed(f"{names_of(people)} roll their {kind} fate", run)


COMMANDS = (
    *section(
        "Wounds",
        Command("WHO hurt N [PART]", "Damage with no soak; the parts are rl ll ra la hd to", "{foe} hurt 3 hd", _hurt),
        Command("WHO heal N [PART]", "Take points off a part; the torso unless named", "{foe} heal 1 hd", _heal),
        Command("WHO treat WHO PART", "Roll treatment, with medicine or first aid", "{hero} treat {foe} hd", _treat),
    ),
    *section(
        "Rolls and fate",
        Command("WHO check POOL [vs WHO POOL]", "Roll now, alone or opposed", "{hero} check SMI+athletics", _check),
        Command(
            'WHO task "TEXT" POOL needs N every TIME',
            "Open an extended roll; task alone rolls it again, and task drop gives it up",
            '{hero} task "crack the safe" INT+science needs 9 every 10min',
            _task,
        ),
        Command("keep success|fumble|both", "Overrule the last roll that was both", "keep success", _keep),
        Command("WHO award good|bad N", "Award fate dice", "{hero} award good 3", _award),
        Command("WHO trait good|bad|none [TEXT]", "Settle a new fate trait", "{hero} trait good Loyal", _trait),
        Command("WHO luck", "Lucky or not", "{hero} luck", _luck),
        Command("[WHO] luckiest", "Who is luckiest, among the party unless named", "luckiest", _luckiest),
        Command("[WHO] unluckiest", "Who is unluckiest", "unluckiest", _luckiest),
    ),
)
