"""Commands that declare what someone does this round."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from engine import limits
from engine.dice import PlainDice
from engine.odds import Odds
from engine.refusal import Refusal
from engine.scene import Scene
from engine.text import fold
from games.fusion.commands import pieces
from games.fusion.intents import explained
from games.fusion.rules.combat.actions import check_declaration, declare
from games.fusion.rules.combat.shooting import MOST_MOVING, set_distance
from games.fusion.rules.odds import action_odds
from games.fusion.rules.sheet import Weapon, weapons_of
from games.fusion.rules.state import ActionKind, Character, Declared, FusionFight, FusionScene, FusionWorld
from referee.language.command import Call, Command, Deed, Outlook, for_each, section
from referee.language.durations import duration, read_duration
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary, keywords

_KINDS: dict[str, ActionKind] = {
    "dodge": "dodge",
    "parry": "parry",
    "aim": "aim",
    "wait": "wait",
    "do": "do",
    "work": "work",
}
_OWN_OPTIONS = {
    "attack": ("range", "cover", "moving", "shots"),
    "aim": ("range", "cover"),
    "dodge": ("late",),
    "parry": ("late",),
}


@dataclass
class Clause:
    """One action of a declaration, for all who make it."""

    action: Declared
    targets: list[Character] = field(default_factory=list)
    meters: float | None = None
    cover: int | None = None


def _weapon(world: FusionWorld, person: Character, name: str) -> Weapon:
    for weapon in weapons_of(person.sheet, world.house):
        if fold(weapon.name) == fold(name):
            return weapon
    raise Refusal(f"{person.name} has no {name}")


def _clause(call: Call, actors: list[Character], kind: ActionKind, weapon: str) -> tuple[Clause, bool]:
    """The clause, and whether `and` follows it."""
    words, clause = call.words, Clause(Declared(kind, weapon=weapon))
    if kind in ("attack", "aim"):
        clause.targets = call.targets(actors)
    elif kind == "do":
        stops = {"and", *pieces.ROLL_OPTIONS}
        text = words.text(
            'what is done, like "dive for cover"', until=lambda word: word.lower() in stops or "+" in word
        )
        rolled = not words.done and (words.quoted or not words.look(keywords(*sorted(stops))))
        clause.action = replace(clause.action, text=text, pool=pieces.read_pool(call) if rolled else ())
    elif kind == "work":
        tasks = call.actor.tasks
        if not tasks:
            raise Refusal(f"{call.actor.name} has no open task; task opens one")
        clause.action = replace(clause.action, text=tasks[-1].text, pool=tasks[-1].pool, options=tasks[-1].options)
    while True:
        options, stop = pieces.read_options(words, clause.action.options, *_OWN_OPTIONS.get(kind, ()), "and")
        clause.action = action = replace(clause.action, options=options)
        if stop is None and clause.targets and words.word[:1].isdigit() and words.word.endswith("m"):
            stop = "range"
        match stop:
            case "range":
                clause.meters = pieces.read_meters(words)
            case "cover":
                clause.cover = words.number("the percent in cover", 0, 100)
            case "moving":
                clause.action = replace(action, moving=words.number("the grades for movement", 0, MOST_MOVING))
            case "shots":
                clause.action = replace(action, shots=words.number("how many shots", 1, limits.MODIFIER))
            case "late":
                clause.action = replace(action, late=True)
            case _:
                return clause, stop == "and"


def _clauses(call: Call, actors: list[Character], first: ActionKind, weapon: str) -> list[Clause]:
    clause, more = _clause(call, actors, first, weapon)
    clauses = [clause]
    weapons = [weapon.name for weapon in weapons_of(actors[0].sheet, call.world.house)]
    while more and len(clauses) <= limits.ACTIONS:
        verbs: list[tuple[str, tuple[ActionKind, str]]] = [(name, ("attack", name)) for name in weapons]
        if not call.words.quoted:
            verbs = [verb for verb in verbs if verb[0] not in _KINDS] + [
                (word, (kind, "")) for word, kind in _KINDS.items()
            ]
        match = call.words.look(Vocabulary(verbs))
        is_weapon = bool(match and all(weapon for _, weapon in match.candidates))
        clause, more = _clause(call, actors, *call.words.need(Vocabulary(verbs), "an action", name=is_weapon))
        clauses.append(clause)
    return clauses


def _arrange(scene: FusionScene, person: Character, place: int, clauses: list[Clause]) -> tuple[Declared, ...]:
    """One actor's actions, with the cover and distance that came with them put on record."""
    actions = []
    for clause in clauses:
        action = clause.action
        if action.weapon:
            action = replace(action, weapon=_weapon(scene.world, person, action.weapon).name)
        if clause.targets:
            action = replace(action, target=clause.targets[place].id)
            if clause.cover is not None:
                scene.change(action.target, cover=clause.cover)
            if clause.meters is not None:
                set_distance(scene, person.id, action.target, clause.meters)
        actions.append(action)
    return tuple(actions)


def _supposed(world: FusionWorld, person: Character, clauses: list[Clause]) -> FusionWorld:
    """The world as it would be with this declaration, whether or not one can be made now."""
    scene = Scene(world, PlainDice())
    scene.change_world(fight=world.fight or FusionFight())
    for other in (person, *(clause.targets[0] for clause in clauses if clause.targets)):
        scene.change(other.id, joined=other.joined or 1)
    actions = _arrange(scene, person, 0, clauses)
    check_declaration(scene.world, person, actions)
    scene.change(person.id, actions=actions, initiative=person.initiative or (0 if scene.fight.locked else None))
    return scene.world


def _outlook(world: FusionWorld, person: Character) -> Outlook | None:
    index = next((index for index, action in enumerate(person.actions) if action.kind == "attack"), 0)
    action = person.actions[index]

    def with_fate() -> dict[str, Odds]:
        ways = {}
        for way, options in pieces.fate_choices(action.options).items():
            actions = (*person.actions[:index], replace(action, options=options), *person.actions[index + 1 :])
            spender = replace(person, actions=actions)
            if odds := action_odds(replace(world, people={**world.people, person.id: spender}), spender, index):
                ways[way] = odds
        return ways

    odds = action_odds(world, person, index)
    return odds and Outlook(odds, with_fate)


def _declare(call: Call, first: ActionKind, weapon: str = "") -> Deed:
    actors = call.standing()
    clauses = _clauses(call, actors, first, weapon)
    supposed = _supposed(call.world, actors[0], clauses)
    person = supposed.people[actors[0].id]

    def run(scene: FusionScene) -> None:
        for place, actor in enumerate(actors):
            declare(scene, actor.id, _arrange(scene, actor, place, clauses))

    spread = " (and spread)" if len({target.id for target in clauses[0].targets}) > 1 else ""
    return Deed(f"{names_of(actors)}: {explained(supposed, person)}{spread}", run, lambda: _outlook(supposed, person))


def _usual_attack(call: Call) -> Deed:
    person = call.actors[0]
    weapons = [action.weapon for action in person.actions if action.weapon]
    return _declare(call, "attack", weapons[0] if weapons else weapons_of(person.sheet, call.world.house)[0].name)


def _other(call: Call) -> Deed:
    return _declare(call, _KINDS[call.verb])


def _cover(call: Call) -> Deed:
    percent = call.words.number("the percent in cover", 0, 100)
    return Deed(
        f"{call.names}: {percent}% in cover", for_each(call.actors, lambda scene, who: scene.change(who, cover=percent))
    )


def _stretch(call: Call) -> Deed:
    seconds = read_duration(call.words)

    def run(scene: FusionScene) -> None:
        scene.change_fight(seconds=seconds)
        scene.note("stretched", seconds=seconds)

    return Deed(f"This round lasts {duration(seconds)}", run)


ATTACK, *_REST = section(
    "Declaring",
    Command(
        "WHO WEAPON TARGET [range M] [cover P] [moving N] [shots N]",
        "Declare an attack; join actions with and. Any roll takes harder N, easier N, fate N, fatedice N, using PART",
        "{hero} {attack} {foe}",
        lambda call: _declare(call, "attack", call.verb),
        "fight",
    ),
    Command(
        "WHO attack TARGET",
        "The same, with their last weapon or else their first",
        "{hero} attack {foe}",
        _usual_attack,
        "fight",
    ),
    Command("WHO dodge [late]", "Declare a dodge; late ties it to initiative", "{hero} dodge", _other, "fight"),
    Command("WHO parry [late]", "Declare a parry", "{hero} parry", _other, "fight"),
    Command("WHO aim TARGET", "Spend the round aiming", "{hero} aim {foe}", _other, "fight"),
    Command("WHO wait", "Do nothing", "{hero} wait", _other, "fight"),
    Command('WHO do "TEXT" [POOL]', "Declare anything else", '{hero} do "dive" SMI+athletics', _other, "fight"),
    Command(
        "WHO work", "Go on with an open task; it is rolled whenever its interval is up", "{hero} work", _other, "fight"
    ),
    Command("WHO cover PERCENT", "Take or leave cover", "{foe} cover 50", _cover, "fight"),
    Command("stretch TIME", "Make this round last longer", "stretch 1min", _stretch, "fight"),
)
COMMANDS = tuple(_REST)
