"""Commands that declare what someone does this round."""

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.fight import places
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.text import fold
from engine.world import NOBODY
from games.fusion.commands import pieces
from games.fusion.commands.pieces import FusionAction, FusionCall
from games.fusion.commands.plans import Clause, Declare, supposed
from games.fusion.intents import explained
from games.fusion.rules import pools
from games.fusion.rules.combat.actions import armed_for
from games.fusion.rules.combat.ammunition import shots_left
from games.fusion.rules.combat.modifiers import MOST_MOVING
from games.fusion.rules.events import Stretched
from games.fusion.rules.sheet import weapons_of
from games.fusion.rules.state import BYSTANDER, ActionKind, Character, Declared, FusionScene, FusionWorld
from referee.language.amounts import read_length
from referee.language.command import Command, Order, ids, own, section
from referee.language.durations import read_duration
from referee.language.goals import map_moves, read_door, read_goal
from referee.language.vocabulary import Vocabulary, keywords
from referee.wording.people import names_of
from referee.wording.times import duration

_FIRST_KINDS: dict[str, ActionKind] = {
    "dodge": "dodge",
    "parry": "parry",
    "aim": "aim",
    "wait": "wait",
    "do": "do",
    "work": "work",
}
"""The keywords of the first release, each with the kind of action that it declares."""
_LATER_KINDS: dict[str, ActionKind] = {
    "close": "move",
    "go": "move",
    "grab": "attack",
    "break": "break",
    "flee": "flee",
    "reload": "reload",
    "treat": "treat",
}
"""The later keywords, which give way to the name of a weapon."""
_MAP_KINDS: dict[str, ActionKind] = {"behind": "move", "cover": "move", "open": "open", "shut": "shut"}
_KINDS = _FIRST_KINDS | _LATER_KINDS | _MAP_KINDS
_OWN_OPTIONS = {
    "": ("range", "cover", "moving", "shots"),
    "aim": ("range", "cover"),
    "dodge": ("late",),
    "parry": ("late",),
}
"""By keyword, which is empty for a weapon: the options that it takes besides those of any roll."""


class DeclaredVerb(Struct, frozen=True):
    """The word that begins an action: a keyword, or else a weapon."""

    word: str = ""
    weapon: str = ""
    is_usual: bool = False
    """Whether the weapon was not named, so that an actor who lacks it takes their own usual one."""


def _usual_weapon(world: FusionWorld, person: Character) -> str:
    """Returns the weapon that they last declared, or else their first."""
    actions = world.combatants.get(person.id, BYSTANDER).actions
    last = next((action.weapon for action in actions if action.weapon), "")
    return last or weapons_of(person.sheet, world.house)[0].name


def _weapon_name(world: FusionWorld, person: Character, name: str, is_usual: bool) -> str:
    """Returns the weapon's name as that one's sheet spells it."""
    for weapon in weapons_of(person.sheet, world.house):
        if fold(weapon.name) == fold(name):
            return weapon.name
    if is_usual:
        return _usual_weapon(world, person)
    raise Refusal(say("{who} has no {weapon}", who=person.name, weapon=term(name)))


def _gun_to_reload(call: FusionCall, person: Character) -> str:
    """Returns the weapon that is named, or else the likeliest."""
    words = call.words
    if not call.world.house.ammunition:
        raise Refusal(say("Shots are not counted here; turn on ammunition under options"))
    left = shots_left(call.world, person)
    if not left:
        raise Refusal(say("{who} has no weapon with a magazine", who=person.name))
    guns = Vocabulary((name, name) for name in left)
    if words.look(guns) or not (words.done or words.look(keywords("and"))):
        return words.need(guns, sayable("a weapon with a magazine"), name=True)
    combatant = call.world.combatants.get(person.id, BYSTANDER)
    declared = [action.weapon for action in combatant.actions]
    fired = [name for name in left if name in combatant.fired] or list(left)
    in_use = [name for name in fired if name in declared] or fired
    return min(in_use, key=left.__getitem__)


def _read_objects(call: FusionCall, actors: list[Character], verb: DeclaredVerb) -> tuple[Declared, list[Character]]:
    """Reads what stands between a verb and its options. Returns the action, and each actor's target if it has any."""
    action = Declared(_KINDS.get(verb.word, "attack"), weapon=verb.weapon)
    match verb.word:
        case "" | "aim" | "grab":
            return action, call.targets(actors)
        case "close":
            return action, call.targets(actors, sayable("someone to close in on"))
        case "go" | "behind" | "cover":
            action = replace(action, place=read_goal(call, verb.word))
        case "open" | "shut":
            action = replace(action, place=read_door(call, verb.word))
        case "break":
            action = replace(action, pool=pools.STRUGGLE)
        case "reload":
            action = replace(action, weapon=_gun_to_reload(call, actors[0]))
        case "treat":
            action = _read_treatment(call)
        case "do":
            action = _read_deed(call)
        case "work":
            action = _work_on_last_task(call.actor)
    return action, []


def _read_treatment(call: FusionCall) -> Declared:
    if call.world.house.treatment != "action":
        raise Refusal(say("Treatment is rolled at once here, so it is a command of its own"))
    patient, part = pieces.read_patient(call)
    return Declared("treat", pool=pools.treatment_traits(call.actor.sheet), patient=patient.id, part=part)


def _read_deed(call: FusionCall) -> Declared:
    """Reads the words of `do`, and its pool if it has one."""
    words = call.words
    stops = sorted(("and", *pieces.ROLL_OPTIONS))
    text = words.text(sayable('what is done, like "dive for cover"'), lambda word: word.lower() in stops or "+" in word)
    has_pool = not words.done and (words.quoted or not words.look(keywords(*stops)))
    return Declared("do", text=text, pool=pieces.read_pool(call) if has_pool else ())


def _work_on_last_task(person: Character) -> Declared:
    if not person.tasks:
        raise Refusal(say("{who} has no open task; task opens one", who=person.name))
    task = person.tasks[-1]
    return Declared("work", text=task.text, pool=task.pool, options=task.options)


def _read_clause(call: FusionCall, verb: DeclaredVerb, action: Declared) -> tuple[Clause, bool]:
    """Reads an action's options. Returns the whole clause, and whether `and` follows it."""
    words = call.words
    own_options = _OWN_OPTIONS.get(verb.word, ())
    meters = cover = None
    while True:
        options, stop = pieces.read_options(call, action.options, *own_options, "and")
        action = replace(action, options=options)
        is_at_meters = words.word[:1].isdigit() and words.word.endswith("m")
        if stop is None and "range" in own_options and is_at_meters:
            stop = "range"
        match stop:
            case "range" if not call.sender.seat.is_gm:
                raise Refusal(say("Only the GM can set the range"))
            case "cover" if not call.sender.seat.is_gm:
                raise Refusal(say("Only the GM can set the cover"))
            case "range":
                meters = read_length(words, sayable("a distance in meters"))
            case "cover":
                cover = words.number(sayable("the percent in cover"), 0, 100)
            case "moving":
                action = replace(action, moving=words.number(sayable("the grades for movement"), 0, MOST_MOVING))
            case "shots":
                action = replace(action, shots=words.number(sayable("how many shots"), 1, limits.MODIFIER))
            case "late":
                action = replace(action, late=True)
            case _:
                return Clause(action, meters, cover), stop == "and"


def _read_verb(call: FusionCall, person: Character) -> DeclaredVerb:
    """Reads the verb after `and`."""
    verbs = _verbs_to_read(call, person)
    match = call.words.look(verbs)
    is_weapon = match is not None and all(verb.weapon for verb in match.candidates)
    return call.words.need(verbs, sayable("an action"), name=is_weapon)


def _verbs_to_read(call: FusionCall, person: Character) -> Vocabulary[DeclaredVerb]:
    """Returns the weapons and the first keywords, unless the next word fits a later keyword better."""
    words = call.words
    weapons = [(weapon.name, DeclaredVerb(weapon=weapon.name)) for weapon in weapons_of(person.sheet, call.world.house)]
    if words.quoted:
        return Vocabulary(weapons)
    unreserved = [(name, verb) for name, verb in weapons if name not in _FIRST_KINDS]
    first_verbs = Vocabulary([*unreserved, *((word, DeclaredVerb(word)) for word in _FIRST_KINDS)])
    later_kinds = _LATER_KINDS | _MAP_KINDS if places.has_map(call.world) else _LATER_KINDS
    later_verbs = Vocabulary((word, DeclaredVerb(word)) for word in later_kinds)
    first = words.look(first_verbs)
    later = words.look(later_verbs)
    if later and (first is None or (later.exact and not first.exact)):
        return later_verbs
    return first_verbs


def declaration(call: FusionCall, verb: DeclaredVerb) -> Order:
    """Reads a whole declaration, whose first verb has been read already."""
    actors = call.standing()
    plans: dict[int, tuple[Clause, ...]] = dict.fromkeys(ids(actors), ())
    for _ in range(limits.ACTIONS + 1):  # One too many, for the rules to refuse.
        action, targets = _read_objects(call, actors, verb)
        clause, goes_on = _read_clause(call, verb, action)
        for position, actor in enumerate(actors):
            weapon = _weapon_name(call.world, actor, action.weapon, verb.is_usual) if action.weapon else ""
            target = targets[position].id if targets else NOBODY
            own_action = replace(clause.action, weapon=weapon, target=target)
            plans[actor.id] += (replace(clause, action=own_action),)
        if not goes_on:
            break
        verb = _read_verb(call, actors[0])
    return Order(Declare(plans), _preview(call.world, actors, plans))


def _preview(world: FusionWorld, actors: list[Character], plans: dict[int, tuple[Clause, ...]]) -> str:
    """Returns the plan of the first of the actors, which stands for them all."""
    person = actors[0]
    planned = supposed(world, person.id, plans[person.id])
    text = f"{names_of(actors)}: {explained(planned, person)}"
    first_targets = {clauses[0].action.target for clauses in plans.values()}
    if len(first_targets) > 1:
        text = say("{plan} (and spread)", plan=text)
    if any(_has_no_distance(planned, person, clause.action) for clause in plans[person.id]):
        text = say("NO DISTANCE (add range, or place them): {plan}", plan=text)
    return text


def _has_no_distance(world: FusionWorld, person: Character, action: Declared) -> bool:
    armed = armed_for(world.house, person, action)
    return armed is not None and not armed.melee and places.lacks_distance(world, person.id, action.target)


def _usual_attack(call: FusionCall) -> Order:
    return declaration(call, DeclaredVerb(weapon=_usual_weapon(call.world, call.actors[0]), is_usual=True))


def _named_attack(call: FusionCall) -> Order:
    return declaration(call, DeclaredVerb(weapon=call.verb))


def _keyword_action(call: FusionCall) -> Order:
    return declaration(call, DeclaredVerb(call.verb))


class TakeCover(FusionAction, frozen=True):
    people: tuple[int, ...]
    percent: int

    def play(self, scene: FusionScene) -> None:
        for who in self.people:
            scene.change_combatant(who, cover=self.percent)


def _cover(call: FusionCall) -> Order:
    if places.has_map(call.world) and not call.words.word[:1].isdigit():
        return _keyword_action(call)
    percent = call.words.number(sayable("the percent in cover"), 0, 100)
    return Order(TakeCover(ids(call.actors), percent), say("{who}: {percent}% in cover", who=call.who, percent=percent))


class Stretch(FusionAction, frozen=True):
    """Makes this round last longer."""

    seconds: int

    def play(self, scene: FusionScene) -> None:
        scene.change_fight(seconds=self.seconds)
        scene.tell(Stretched(self.seconds))


def _stretch(call: FusionCall) -> Order:
    seconds = read_duration(call.words)
    return Order(Stretch(seconds), say("This round lasts {time}", time=duration(seconds)))


def _declared(usage: str, summary: str, example: str) -> Command:
    """Returns the command for a keyword that declares an action."""
    command = Command(usage, summary, example, own(_keyword_action), when="fight", players=True)
    return replace(command, since=2) if command.verb in _LATER_KINDS else command


ATTACK, *COMMANDS = section(
    sayable("Declaring"),
    Command(
        "WHO WEAPON TARGET [range M] [cover P] [moving N] [shots N]",
        sayable(
            "Declare an attack; join actions with and. "
            "Any roll takes harder N, easier N, fate N, fatedice N, using PART"
        ),
        "{hero} {attack} {foe}",
        own(_named_attack),
        when="fight",
        players=True,
    ),
    Command(
        "WHO attack TARGET",
        sayable("The same, with their last weapon or else their first"),
        "{hero} attack {foe}",
        own(_usual_attack),
        when="fight",
        players=True,
    ),
    _declared("WHO dodge [late]", sayable("Declare a dodge; late ties it to initiative"), "{hero} dodge"),
    _declared("WHO parry [late]", sayable("Declare a parry"), "{hero} parry"),
    _declared("WHO aim TARGET", sayable("Spend the round aiming"), "{hero} aim {foe}"),
    _declared("WHO wait", sayable("Do nothing"), "{hero} wait"),
    _declared("WHO close TARGET", sayable("Go up to 20 m toward someone, and stop 1 m short"), "{hero} close {foe}"),
    _declared("WHO go N", sayable("Go up to 20 m toward a place on the line"), "{hero} go 10"),
    _declared("WHO reload [WEAPON]", sayable("Fill a magazine"), "{hero} reload"),
    _declared("WHO grab TARGET", sayable("Take hold of someone, and do no damage"), "{hero} grab {foe}"),
    _declared("WHO break", sayable("Try to break free of a hold"), "{hero} break"),
    _declared("WHO flee", sayable("Run, and be gone at the round's end"), "{foe} flee"),
    _declared('WHO do "TEXT" [POOL]', sayable("Declare anything else"), '{hero} do "dive" SMI+athletics'),
    _declared("WHO work", sayable("Go on with an open task; it is rolled whenever its interval is up"), "{hero} work"),
    Command(
        "WHO cover PERCENT",
        sayable("Take or leave cover; on a map, cover alone goes to the nearest"),
        "{foe} cover 50",
        own(_cover),
        when="fight",
        players=True,
    ),
    Command("stretch TIME", "Make this round last longer", "stretch 1min", own(_stretch), when="fight"),
)
COMMANDS += [command for command in map_moves(_keyword_action, _keyword_action) if command.verb != "cover"]
