"""Help, from the same table that the parser uses, with examples that name who is at this table."""

from engine.refusal import Refusal
from engine.text import listed, quoted, suggestion
from engine.world import PARTY, BaseWorld
from referee.commands.all_commands import all_commands
from referee.game import Game
from referee.language.command import Command
from referee.language.vocabulary import Vocabulary
from referee.parsing.parser import Parser
from referee.seat import GM, Seat
from referee.wording.lines import Line
from referee.wording.reading import Reading

_NAMING = (
    "WHO is a name, several with commas, a kind (thug) or a side (party, foes, all); left out, it is the selection."
    " The start of a word is enough, and t2 will do for Thug 2."
)
_OWN_NAMING = "WHO is your character, and can be left out. The start of a word is enough, and Tab completes it."


def example_words(game: Game, world: BaseWorld, seat: Seat = GM) -> dict[str, str]:
    people = [person for person in world.fighters() or world.cast() if not person.down]
    heroes = [person for person in people if person.id in seat.characters] or [p for p in people if p.side == PARTY]
    hero = heroes[0] if heroes else game.sheets.stock_kind(game.sheets.usual_hero, world.house)
    foe = next((person for person in people if person.side != PARTY), None)
    kind = next((person.kind for person in people if person.kind), game.sheets.usual_foe)
    assert hero
    return {
        "hero": hero.name,
        "foe": foe.name if foe else kind,
        "kind": kind,
        "attack": game.display.attack_names(world.house, hero)[0],
        "encounter": world.encounters[0].name if world.encounters else "",
        "figure": next(label for label, path in game.sheets.labels.items() if path[0] == "attributes"),
        "topic": next(iter(game.topics)),
    }


def _offered(parser: Parser, seat: Seat) -> list[Command]:
    commands = [command for command in all_commands(parser.grammar) if seat.is_gm or command.players]
    return commands if seat.is_gm or seat.characters else [c for c in commands if c.section in ("Looking", "Screens")]


def _rows(command: Command, words: dict[str, str]) -> list[Line]:
    example = command.example.format_map(words).strip()
    shown: Line = [(f"   e.g. {example}", "dim")] if example != command.usage else []
    if len(command.usage) < 12 and not shown:
        return [[(f"{command.usage:12}", "accent"), (command.summary, "")]]
    return [[(command.usage, "accent"), *shown], [(f"    {command.summary}", "")]]


def essentials(parser: Parser, seat: Seat) -> list[Line]:
    words = example_words(parser.game, parser.world, seat)
    rows = [
        *([] if parser.world.fight else [("start {encounter}", "begin a fight")]),
        ("{hero} {attack} {foe}", "who, what, at whom"),
        ("foes auto", "choose attacks for a whole side"),
        ("add 2 {kind}", "bring in stock or your own"),
        ("{foe} hurt 3", "damage by hand; heal takes it back"),
        ("why", "the arithmetic behind the story"),
        ("invite {hero}", "let a player in by ssh"),
    ]
    if not seat.is_gm:
        rows = [("{attack} {foe}", "what, at whom"), ("sheet", "your sheet"), ("say Look out!", "to everyone")]
    lines: list[Line] = [[(f"{typed.format_map(words):28} ", "accent"), (meaning, "")] for typed, meaning in rows]
    return [[("To begin with", "strong")], *lines, []] if seat.is_gm or seat.characters else []


def commands(parser: Parser, seat: Seat) -> list[Line]:
    """What can be done now comes first."""
    words, fighting = example_words(parser.game, parser.world, seat), parser.world.fight is not None
    sections: dict[str, list[Command]] = {}
    for command in sorted(
        _offered(parser, seat), key=lambda c: (not fighting and c.when == "fight", fighting or c.verb != "start")
    ):
        sections.setdefault(command.section if fighting or command.when == "any" else "In a fight", []).append(command)
    lines: list[Line] = [[(_NAMING if seat.is_gm else _OWN_NAMING, "dim")]]
    for title, members in sections.items():
        lines += [[], [(title, "strong")], *(line for command in members for line in _rows(command, words))]
    return [*lines, [], [("Rules in brief: help and one of", "strong")], [(", ".join(parser.game.topics), "")]]


def about(parser: Parser, seat: Seat, typed: str) -> Reading:
    topics, table = parser.game.topics, {command.verb: command for command in _offered(parser, seat)}
    names = dict.fromkeys([*topics, *table])
    vocabulary = Vocabulary((name, name) for name in names)
    match = vocabulary.look_up(typed.split(), whole=True) or vocabulary.look_up([typed.split()[0][:4]])
    found = (
        list(match.candidates) if match else [name for name, text in topics.items() if typed.lower() in text.lower()]
    )
    if not found:
        raise Refusal(f"There is no help on {quoted(typed)}{suggestion(typed, names)}")
    words, lines = example_words(parser.game, parser.world, seat), []
    for name in found:
        lines += _rows(table[name], words) if name in table else [[(name.capitalize(), "strong")]]
        lines += [[(topics[name], "")], []] if name in topics else [[]]
    return Reading(f"Help: {listed(found, most=3)}", lines[:-1])
