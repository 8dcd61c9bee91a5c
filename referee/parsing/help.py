"""Help, from the same table that the parser uses, with examples that name who is at this table."""

from collections.abc import Mapping

from engine.refusal import Refusal
from engine.speech import as_typed, say, sayable, term, translated
from engine.text import listed, quoted, with_suggestion
from engine.world import PARTY, BaseWorld
from referee.commands.all_commands import all_commands
from referee.game import Game
from referee.language.command import Command
from referee.language.vocabulary import keywords
from referee.parsing.parser import Parser
from referee.seat import GM, Seat
from referee.wording.lines import Line
from referee.wording.reading import Reading

_NAMING = (
    "WHO is a name, several with commas, a kind (thug) or a side (party, foes, all); left out, it is the selection."
    " The start of a word is enough, and t2 will do for Thug 2."
)
_OWN_NAMING = sayable(
    "WHO is your character, and can be left out. The start of a word is enough, and Tab completes it."
)
_FIRST_FOR_THE_GM = {
    "{check}": "the ordinary roll",
    "{hero} {attack} {foe}": "who, what, at whom",
    "foes auto": "choose attacks for a whole side",
    "Enter": "on an empty line: the next step",
    "add 2 {kind}": "bring in stock or your own",
    "{foe} hurt 3": "damage by hand; heal takes it back",
    "{foe} is prone": "a condition; not lifts it",
    "end": "finish the fight",
    "pass 8h": "let time go by",
    "undo": "take back the last command",
    "why": "the arithmetic behind the story",
    "invite {hero}": "let a player in by ssh",
}
_IN_OTHER_WORDS = sayable("Or say it in English, Danish or Norwegian: the preview shows the command.")
_FIRST_FOR_A_PLAYER = {
    "{attack} {foe}": sayable("what, at whom"),
    "{check}": sayable("the ordinary roll"),
    "sheet": sayable("your sheet"),
    "say Look out!": sayable("to everyone"),
}
_SECTIONS_FOR_THE_AUDIENCE = ("Looking", "Screens")
_SHORT_USAGE = 12


def example_words(game: Game, world: BaseWorld, seat: Seat = GM) -> dict[str, str]:
    """Returns what fills the slots of the commands' examples at this table."""
    people = [person for person in world.fighters() or world.cast() if not person.down]
    own = [person for person in people if person.id in seat.characters]
    heroes = own or [person for person in people if person.side == PARTY]
    hero = heroes[0] if heroes else game.sheets.stock_kind(game.sheets.usual_hero, world.house)
    assert hero
    kind = next((person.kind for person in people if person.kind), game.sheets.usual_foe)
    return {
        "hero": hero.name,
        "foe": next((person.name for person in people if person.side != PARTY), kind),
        "kind": kind,
        "attack": game.display.attack_names(world.house, hero)[0],
        "encounter": world.encounters[0].name if world.encounters else "",
        "figure": next(label for label, path in game.sheets.labels.items() if path[0] == "attributes"),
        "topic": next(iter(game.topics)),
    }


def _offered(parser: Parser, seat: Seat) -> list[Command]:
    commands = all_commands(parser.grammar)
    if seat.is_gm:
        return commands
    commands = [command for command in commands if command.players]
    if seat.characters:
        return commands
    return [command for command in commands if command.section in _SECTIONS_FOR_THE_AUDIENCE]


def _entry(command: Command, words: dict[str, str]) -> list[Line]:
    """Returns a command's usage, example and summary."""
    example = command.example.format_map(words).strip()
    summary = translated(command.summary)
    if example == command.usage and len(command.usage) < _SHORT_USAGE:
        return [[(command.usage.ljust(_SHORT_USAGE), "accent"), (summary, "")]]
    usage: Line = [(command.usage, "accent")]
    if example != command.usage:
        usage.append(("   " + say("e.g. {example}", example=example), "dim"))
    return [usage, [(f"    {summary}", "")]]


def _as_a_player_types(example: str, words: dict[str, str]) -> str:
    """Returns an example with its keyword and its attack in the reader's language."""
    keyword, space, rest = example.partition(" ")
    return f"{as_typed(keyword)}{space}{rest}".format_map(words | {"attack": term(words["attack"])})


def essentials(parser: Parser, seat: Seat) -> list[Line]:
    """Returns the few commands to begin with."""
    if not (seat.is_gm or seat.characters):
        return []
    examples = _FIRST_FOR_THE_GM if seat.is_gm else _FIRST_FOR_A_PLAYER
    if seat.is_gm and parser.world.fight is None:
        examples = {"start {encounter}": "begin a fight", **examples}
    words = example_words(parser.game, parser.world, seat)
    words["check"] = parser.commands["check"].example.format_map(words)
    lines: list[Line] = [[(say("To begin with"), "strong")]]
    for typed, meaning in examples.items():
        example = typed.format_map(words) if seat.is_gm else _as_a_player_types(typed, words)
        lines.append([(f"{example:28} ", "accent"), (say(meaning), "")])
    return [*lines, [(say(_IN_OTHER_WORDS), "dim")], []]


def _sections(commands: list[Command], fighting: bool) -> dict[str, list[Command]]:
    """Returns the commands by section. Between fights, `start` comes first and what needs a fight comes last."""
    if not fighting:
        commands = sorted(commands, key=lambda command: (command.when != "any", command.verb != "start"))
    sections: dict[str, list[Command]] = {}
    for command in commands:
        can_be_done = fighting or command.when == "any"
        sections.setdefault(command.section if can_be_done else sayable("In a fight"), []).append(command)
    return sections


def commands(parser: Parser, seat: Seat) -> list[Line]:
    """Returns all the commands of that seat."""
    words = example_words(parser.game, parser.world, seat)
    lines: list[Line] = [[(_NAMING if seat.is_gm else say(_OWN_NAMING), "dim")]]
    for title, members in _sections(_offered(parser, seat), fighting=parser.world.fight is not None).items():
        lines += [[], [(translated(title), "strong")]]
        for command in members:
            lines += _entry(command, words)
    return [*lines, [], [(say("Rules in brief: help and one of"), "strong")], [(", ".join(parser.game.topics), "")]]


def _telling_of(typed: str, topics: Mapping[str, str], table: Mapping[str, Command]) -> list[str]:
    """Returns the rules whose text has the words in it, or else the commands that do, in the singular."""
    wanted = typed.lower()
    rules = [name for name, text in topics.items() if wanted in text.lower()]
    singular = wanted.removesuffix("s")
    return rules or [verb for verb, command in table.items() if singular in command.summary.lower().split()]


def about(parser: Parser, seat: Seat, typed: str) -> Reading:
    """Returns the help on one command or rule, or on all whose name starts so or whose text has that in it."""
    topics = parser.game.topics
    table = {command.verb: command for command in _offered(parser, seat)}
    names = dict.fromkeys([*topics, *table])
    stem = typed.split()[0][:4]
    if match := keywords(*names).look_up(typed.split(), whole=True) or keywords(*names).look_up([stem]):
        found = list(match.candidates)
    else:
        found = _telling_of(typed, topics, table)
    if not found:
        raise Refusal(with_suggestion(say("There is no help on {typed}", typed=quoted(typed)), typed, names))
    words = example_words(parser.game, parser.world, seat)
    lines: list[Line] = []
    for name in found:
        lines += _entry(table[name], words) if name in table else [[(name.capitalize(), "strong")]]
        if name in topics:
            lines.append([(translated(topics[name]), "")])
        lines.append([])
    return Reading(say("Help: {topics}", topics=listed(found, most=3)), lines[:-1])
