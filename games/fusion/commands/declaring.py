"""Commands that declare what someone does this round."""

from typing import NamedTuple

from msgspec.structs import replace

from engine import limits
from engine.fight import places
from engine.refusal import Refusal
from engine.text import fold
from games.fusion.commands import pieces
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.commands.plans import Clause, Declare, supposed
from games.fusion.intents import explained
from games.fusion.rules import pools
from games.fusion.rules.combat.actions import armed_for
from games.fusion.rules.combat.shooting import MOST_MOVING, shots_left
from games.fusion.rules.events import Stretched
from games.fusion.rules.sheet import weapons_of
from games.fusion.rules.state import BYSTANDER, ActionKind, Character, Declared, FusionScene, FusionWorld
from referee.language.amounts import read_length, read_place
from referee.language.command import Command, Order, ids, own, section
from referee.language.durations import read_duration
from referee.language.names import names_of
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.times import duration

_FIRST_KINDS: dict[str, ActionKind] = {
    "dodge": "dodge",
    "parry": "parry",
    "aim": "aim",
    "wait": "wait",
    "do": "do",
    "work": "work",
}
_YIELDING_KINDS: dict[str, ActionKind] = {
    "close": "move",
    "go": "move",
    "grab": "attack",
    "break": "break",
    "flee": "flee",
    "reload": "reload",
    "treat": "treat",
}
_KINDS = _FIRST_KINDS | _YIELDING_KINDS
_OWN_OPTIONS = {
    "": ("range", "cover", "moving", "shots"),
    "aim": ("range", "cover"),
    "dodge": ("late",),
    "parry": ("late",),
}


class Verb(NamedTuple):
    """A keyword, or else a weapon."""

    word: str = ""
    weapon: str = ""


def _weapon_name(world: FusionWorld, person: Character, name: str) -> str:
    for weapon in weapons_of(person.sheet, world.house):
        if fold(weapon.name) == fold(name):
            return weapon.name
    raise Refusal(f"{person.name} has no {name}")


def _gun_to_reload(call: FusionCall, person: Character) -> str:
    """The one named, or else the one in use, or else the emptiest."""
    left, words = shots_left(call.world, person), call.words
    if not call.world.house.ammunition:
        raise Refusal("Shots are not counted here; turn on ammunition under options")
    if not left:
        raise Refusal(f"{person.name} has no weapon with a magazine")
    guns = Vocabulary((name, name) for name in left)
    if words.look(guns) or not (words.done or words.look(keywords("and"))):
        return words.need(guns, "a weapon with a magazine", name=True)
    combatant = call.world.combatants.get(person.id, BYSTANDER)
    in_use = [action.weapon for action in combatant.actions]
    return min(left, key=lambda name: (name not in combatant.fired, name not in in_use, left[name]))


def _objects(call: FusionCall, actors: list[Character], verb: Verb) -> tuple[Declared, list[Character]]:
    """The action with what stands between its verb and its options, and a target for each actor if it has any."""
    words, action = call.words, Declared(_KINDS.get(verb.word, "attack"), weapon=verb.weapon)
    match verb.word:
        case "" | "aim" | "grab":
            return action, call.targets(actors)
        case "close":
            return action, call.targets(actors, "someone to close in on")
        case "go":
            return replace(action, place=read_place(words)), []
        case "break":
            return replace(action, pool=pools.STRUGGLE), []
        case "reload":
            return replace(action, weapon=_gun_to_reload(call, actors[0])), []
        case "treat":
            if call.world.house.treatment != "action":
                raise Refusal("Treatment is rolled at once here, so it is a command of its own")
            patient, part = pieces.read_patient(call)
            return replace(action, pool=pools.treatment_traits(call.actor.sheet), patient=patient.id, part=part), []
        case "do":
            stops = {"and", *pieces.ROLL_OPTIONS}
            text = words.text('what is done, like "dive for cover"', lambda word: word.lower() in stops or "+" in word)
            rolled = not words.done and (words.quoted or not words.look(keywords(*sorted(stops))))
            return replace(action, text=text, pool=pieces.read_pool(call) if rolled else ()), []
        case "work":
            if not (tasks := call.actor.tasks):
                raise Refusal(f"{call.actor.name} has no open task; task opens one")
            return replace(action, text=tasks[-1].text, pool=tasks[-1].pool, options=tasks[-1].options), []
    return action, []


def _with_options(call: FusionCall, verb: Verb, action: Declared) -> tuple[Clause, bool]:
    """The clause, and whether `and` follows it."""
    words, meters, cover = call.words, None, None
    while True:
        options, stop = pieces.read_options(call, action.options, *_OWN_OPTIONS.get(verb.word, ()), "and")
        action = replace(action, options=options)
        if stop is None and verb.word in ("", "aim") and words.word[:1].isdigit() and words.word.endswith("m"):
            stop = "range"
        if stop in ("range", "cover") and not call.sender.seat.is_gm:
            raise Refusal(f"Only the GM can set the {stop}")
        match stop:
            case "range":
                meters = read_length(words, "a distance in meters")
            case "cover":
                cover = words.number("the percent in cover", 0, 100)
            case "moving":
                action = replace(action, moving=words.number("the grades for movement", 0, MOST_MOVING))
            case "shots":
                action = replace(action, shots=words.number("how many shots", 1, limits.MODIFIER))
            case "late":
                action = replace(action, late=True)
            case _:
                return Clause(action, meters, cover), stop == "and"


def _next_verb(call: FusionCall, person: Character) -> Verb:
    words = call.words
    weapons = [(weapon.name, Verb(weapon=weapon.name)) for weapon in weapons_of(person.sheet, call.world.house)]
    verbs = Vocabulary(weapons)
    if not words.quoted:
        verbs = Vocabulary(
            [*(each for each in weapons if each[0] not in _FIRST_KINDS), *((w, Verb(w)) for w in _FIRST_KINDS)]
        )
        yielding = Vocabulary((word, Verb(word)) for word in _YIELDING_KINDS)
        first, later = words.look(verbs), words.look(yielding)
        if later and (first is None or (later.exact and not first.exact)):
            verbs = yielding
    match = words.look(verbs)
    return words.need(verbs, "an action", name=bool(match and all(verb.weapon for verb in match.candidates)))


def declaration(call: FusionCall, verb: Verb) -> Order:
    world, actors = call.world, call.standing()
    plans: dict[int, tuple[Clause, ...]] = dict.fromkeys(ids(actors), ())
    for _ in range(limits.ACTIONS + 1):
        action, targets = _objects(call, actors, verb)
        clause, more = _with_options(call, verb, action)
        for place, actor in enumerate(actors):
            weapon = action.weapon and _weapon_name(world, actor, action.weapon)
            own_action = replace(clause.action, weapon=weapon, target=targets[place].id if targets else 0)
            plans[actor.id] += (replace(clause, action=own_action),)
        if not more:
            break
        verb = _next_verb(call, actors[0])
    person, clauses = actors[0], plans[actors[0].id]
    planned = supposed(world, person.id, clauses)
    spread = " (and spread)" * (len({each[0].action.target for each in plans.values()}) > 1)
    warning = "NO DISTANCE (add range, or place them): " * any(
        _has_no_distance(planned, person, c.action) for c in clauses
    )
    return Order(Declare(plans), f"{warning}{names_of(actors)}: {explained(planned, person)}{spread}")


def _has_no_distance(world: FusionWorld, person: Character, action: Declared) -> bool:
    armed = armed_for(world.house, person, action)
    return bool(armed and not armed.melee and places.lacks_distance(world, person.id, action.target))


def _usual_attack(call: FusionCall) -> Order:
    person = call.actors[0]
    weapons = [action.weapon for action in call.world.combatants.get(person.id, BYSTANDER).actions if action.weapon]
    return declaration(call, Verb(weapon=weapons[0] if weapons else weapons_of(person.sheet, call.world.house)[0].name))


def _named_attack(call: FusionCall) -> Order:
    return declaration(call, Verb(weapon=call.verb))


def _other(call: FusionCall) -> Order:
    return declaration(call, Verb(call.verb))


class TakeCover(FusionAction, frozen=True):
    people: tuple[int, ...]
    percent: int

    def play(self, scene: FusionScene) -> None:
        for who in self.people:
            scene.change_combatant(who, cover=self.percent)


def _cover(call: FusionCall) -> Order:
    percent = call.words.number("the percent in cover", 0, 100)
    return Order(TakeCover(ids(call.actors), percent), f"{call.who}: {percent}% in cover")


class Stretch(FusionAction, frozen=True):
    seconds: int

    def play(self, scene: FusionScene) -> None:
        scene.change_fight(seconds=self.seconds)
        scene.tell(Stretched(self.seconds))


def _stretch(call: FusionCall) -> Order:
    seconds = read_duration(call.words)
    return Order(Stretch(seconds), f"This round lasts {duration(seconds)}")


def _declared(usage: str, summary: str, example: str) -> Command:
    command = Command(usage, summary, example, own(_other), "fight", players=True)
    return command._replace(yields=command.verb in _YIELDING_KINDS)


ATTACK, *COMMANDS = section(
    "Declaring",
    Command(
        "WHO WEAPON TARGET [range M] [cover P] [moving N] [shots N]",
        "Declare an attack; join actions with and. Any roll takes harder N, easier N, fate N, fatedice N, using PART",
        "{hero} {attack} {foe}",
        own(_named_attack),
        "fight",
        players=True,
    ),
    Command(
        "WHO attack TARGET",
        "The same, with their last weapon or else their first",
        "{hero} attack {foe}",
        own(_usual_attack),
        "fight",
        players=True,
    ),
    _declared("WHO dodge [late]", "Declare a dodge; late ties it to initiative", "{hero} dodge"),
    _declared("WHO parry [late]", "Declare a parry", "{hero} parry"),
    _declared("WHO aim TARGET", "Spend the round aiming", "{hero} aim {foe}"),
    _declared("WHO wait", "Do nothing", "{hero} wait"),
    _declared("WHO close TARGET", "Go up to 20 m toward someone, and stop 1 m short", "{hero} close {foe}"),
    _declared("WHO go N", "Go up to 20 m toward a place on the line", "{hero} go 10"),
    _declared("WHO reload [WEAPON]", "Fill a magazine", "{hero} reload"),
    _declared("WHO grab TARGET", "Take hold of someone, and do no damage", "{hero} grab {foe}"),
    _declared("WHO break", "Try to break free of a hold", "{hero} break"),
    _declared("WHO flee", "Run, and be gone at the round's end", "{foe} flee"),
    _declared('WHO do "TEXT" [POOL]', "Declare anything else", '{hero} do "dive" SMI+athletics'),
    _declared("WHO work", "Go on with an open task; it is rolled whenever its interval is up", "{hero} work"),
    Command("WHO cover PERCENT", "Take or leave cover", "{foe} cover 50", own(_cover), "fight"),
    Command("stretch TIME", "Make this round last longer", "stretch 1min", own(_stretch), "fight"),
)
