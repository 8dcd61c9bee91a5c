"""Help, from the same table that the parser uses, with examples that name who is at this table."""

from engine.refusal import Refusal
from engine.text import listed, quoted, suggestion
from engine.world import PARTY, AnyWorld
from referee.commands.all_commands import all_commands
from referee.game import game_of
from referee.language.command import Command
from referee.language.vocabulary import Vocabulary
from referee.reply import Reading
from referee.wording.lines import Line

_NAMING = (
    "WHO is a name, several with commas, a kind (thug) or a side (party, foes, all); left out, it is the selection."
    " The start of a word is enough, and t2 will do for Thug 2."
)


def example_words(world: AnyWorld) -> dict[str, str]:
    game = game_of(world.rules)
    people = [person for person in world.fighters() or world.cast() if not person.down]
    hero = next((person for person in people if person.side == PARTY), None)
    foe = next((person for person in people if person.side != PARTY), None)
    kind = next((person.kind for person in people if person.kind), game.sheets.usual_foe)
    return {
        "hero": hero.name if hero else "Anna",
        "foe": foe.name if foe else kind,
        "kind": kind,
        "attack": game.attack_names(world.house, hero.sheet if hero else game.sheets.sheet_type())[0],
        "encounter": world.encounters[0].name if world.encounters else "",
        "figure": next(label for label, path in game.sheets.labels.items() if path[0] == "attributes"),
        "topic": next(iter(game.topics)),
    }


def _rows(command: Command, words: dict[str, str]) -> list[Line]:
    example = command.example.format_map(words).strip()
    shown: Line = [(f"   e.g. {example}", "dim")] if example != command.usage else []
    if len(command.usage) < 12 and not shown:
        return [[(f"{command.usage:12}", "accent"), (command.summary, "")]]
    return [[(command.usage, "accent"), *shown], [(f"    {command.summary}", "")]]


def essentials(world: AnyWorld) -> list[Line]:
    words = example_words(world)
    rows = [
        *([] if world.fight else [("start {encounter}", "begin a fight")]),
        ("{hero} {attack} {foe}", "who, what, at whom"),
        ("foes auto", "choose attacks for a whole side"),
        ("add 2 {kind}", "bring in stock or your own"),
        ("{foe} hurt 3", "damage by hand; heal takes it back"),
    ]
    lines: list[Line] = [[(f"{typed.format_map(words):28} ", "accent"), (meaning, "")] for typed, meaning in rows]
    return [[("To begin with", "strong")], *lines, []]


def commands(world: AnyWorld) -> list[Line]:
    """What can be done now comes first."""
    words, moment = example_words(world), "fight" if world.fight else "peace"
    sections: dict[str, list[Command]] = {}
    later = "In a fight" if moment == "peace" else "Between fights"
    for command in sorted(all_commands(world.rules), key=lambda c: (c.when not in ("any", moment), c.when != "peace")):
        sections.setdefault(command.section if command.when in ("any", moment) else later, []).append(command)
    lines: list[Line] = [[(_NAMING, "dim")]]
    for title, members in sections.items():
        lines += [[], [(title, "strong")], *(line for command in members for line in _rows(command, words))]
    topics = ", ".join(game_of(world.rules).topics)
    return [*lines, [], [("Rules in brief: help and one of", "strong")], [(topics, "")]]


def about(world: AnyWorld, typed: str) -> Reading:
    topics, table = game_of(world.rules).topics, {command.verb: command for command in all_commands(world.rules)}
    names = dict.fromkeys([*topics, *table])
    vocabulary = Vocabulary((name, name) for name in names)
    match = vocabulary.look_up(typed.split(), whole=True) or vocabulary.look_up([typed.split()[0][:4]])
    found = (
        list(match.candidates) if match else [name for name, text in topics.items() if typed.lower() in text.lower()]
    )
    if not found:
        raise Refusal(f"There is no help on {quoted(typed)}{suggestion(typed, names)}")
    lines: list[Line] = []
    for name in found:
        lines += _rows(table[name], example_words(world)) if name in table else [[(name.capitalize(), "strong")]]
        lines += [[(topics[name], "")], []] if name in topics else [[]]
    return Reading(f"Help: {listed(found, most=3)}", lines[:-1])
