"""The commands for every maneuver but the attack, and for the standing choice of defense."""

from collections.abc import Callable
from typing import TypeVar, get_args

from msgspec.structs import replace

from engine.fight import holds
from engine.refusal import Refusal
from engine.speech import say, sayable, term
from engine.text import listed
from games.gurps4.commands.attacks import read_attack_name
from games.gurps4.commands.pieces import FourthAction, FourthCall, read_distance
from games.gurps4.commands.turns import order_for
from games.gurps4.rules import hands
from games.gurps4.rules.combat import turns
from games.gurps4.rules.events import Preferred
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import (
    Character,
    DefenseChoice,
    Fighter,
    Footwork,
    FourthFight,
    FourthScene,
    Maneuver,
    ManeuverKind,
    Preference,
    Stance,
)
from games.gurps4.rules.weapons import magazines_of, weapons_of
from games.gurps_common.checks import read_modifiers
from games.gurps_common.turn_commands import HeldTurn, act_command
from referee.language.command import Command, Order, ids, own, section
from referee.language.goals import map_moves, read_door, read_goal
from referee.language.vocabulary import Vocabulary

Word = TypeVar("Word", bound=str)
_STANCES: tuple[Stance, ...] = ("dodge", "parry", "block", "double")
_DEFENSES: tuple[DefenseChoice, ...] = get_args(DefenseChoice)
_FOOTWORK: tuple[Footwork, ...] = ("retreat", "drop")
_CHOICES = {
    "best": sayable("the best defense"),
    "dodge": sayable("a dodge"),
    "parry": sayable("a parry"),
    "block": sayable("a block"),
    "none": sayable("no defense"),
    "retreat": sayable("a retreat"),
    "drop": sayable("a drop"),
}
_KINDS: dict[str, ManeuverKind] = {kind: kind for kind in get_args(ManeuverKind)}


def _words(choices: tuple[Word, ...]) -> Vocabulary[Word]:
    return Vocabulary((word, word) for word in choices)


def _for_all(call: FourthCall, maneuver: Maneuver) -> Order:
    return order_for(call, dict.fromkeys(ids(call.standing()), maneuver))


def _plain(call: FourthCall) -> Order:
    return _for_all(call, Maneuver(_KINDS[call.verb]))


def _at_targets(call: FourthCall, actors: list[Character], targets: list[Character], maneuver: Maneuver) -> Order:
    pairs = zip(actors, targets, strict=True)
    return order_for(call, {actor.id: replace(maneuver, target=target.id) for actor, target in pairs})


def _feint(call: FourthCall) -> Order:
    actors = call.standing()
    targets = call.targets(actors, say("someone to feint"))
    before, _ = read_modifiers(call)
    weapon = read_attack_name(call) if call.words.option("with") else ""
    after, _ = read_modifiers(call)
    return _at_targets(call, actors, targets, Maneuver("feint", weapon=weapon, modifier=before + after))


def _evaluate(call: FourthCall) -> Order:
    actors = call.standing()
    return _at_targets(call, actors, call.targets(actors, say("someone to evaluate")), Maneuver("evaluate"))


def _aim(call: FourthCall) -> Order:
    actors = call.standing()
    targets = call.targets(actors, say("someone to aim at"))
    distance = read_distance(call, actors[0].id, targets[0].id) if call.words.option("range") else None
    return _at_targets(call, actors, targets, Maneuver("aim", distance=distance))


def _close(call: FourthCall) -> Order:
    actors = call.standing()
    return _at_targets(call, actors, call.targets(actors, say("someone to go toward")), Maneuver("close"))


def _defend(call: FourthCall) -> Order:
    return _for_all(call, Maneuver("defend", stance=call.words.need(_words(_STANCES), say("the defense"))))


def _go(call: FourthCall) -> Order:
    return _for_all(call, Maneuver("go", goal=read_goal(call, call.verb)))


def _use_door(call: FourthCall) -> Order:
    return _for_all(call, Maneuver(_KINDS[call.verb], goal=read_door(call, call.verb)))


def _ready(call: FourthCall) -> Order:
    return _for_all(call, Maneuver("ready", weapon=_read_item(call)))


def _draw(call: FourthCall) -> Order:
    item = _read_item(call)
    if not item:
        raise call.words.missing(say("a weapon of {who}", who=call.who), list(hands.holdable(call.actors[0].sheet)))
    return _for_all(call, Maneuver("draw", weapon=item))


def _read_item(call: FourthCall) -> str:
    """Reads a weapon or a shield, if one is named."""
    weapons = [weapon for actor in call.actors for weapon in weapons_of(actor.sheet).values() if weapon.on_the_sheet]
    with_shots = [item for actor in call.actors for item in magazines_of(actor.sheet)]
    names = [weapon.item for weapon in weapons]
    if call.world.house.hands:
        names += [item for actor in call.actors for item in hands.holdable(actor.sheet)]
    items = Vocabulary([(name, name) for name in dict.fromkeys(names)], [(w.name, w.item) for w in weapons])
    call.words.look(items, with_shots)
    return "" if call.words.done else call.words.need(items, say("a weapon of {who}", who=call.who), name=True)


def _takedown(call: FourthCall) -> Order:
    person = call.actor
    held = holds.held_by(call.world, person.id)
    if not held:
        raise Refusal(say("{who} holds nobody; grapple comes first", who=person.name))
    if not call.words.done:
        target = call.targets([person])[0].id
    elif len(held) == 1:
        target = held[0]
    else:
        raise call.words.missing(say("whom to take down"), [call.world.people[who].name for who in held])
    return _for_all(call, Maneuver("takedown", target))


class TakeHeldManeuver(HeldTurn[Character, Fighter, FourthFight, House], frozen=True):
    def play(self, scene: FourthScene) -> None:
        turns.act(scene, self.who)


def _act(call: FourthCall) -> Order:
    call.standing()
    preview = say("{who} takes the held maneuver now; then the turn goes back", who=call.actor.name)
    return Order(TakeHeldManeuver(call.actor.id), preview)


class Prefer(FourthAction, frozen=True):
    """Sets a standing choice of defense."""

    people: tuple[int, ...]
    preference: Preference

    def play(self, scene: FourthScene) -> None:
        for who in self.people:
            scene.change(who, prefers=self.preference)
            scene.tell(Preferred(who, self.preference))

    def owners(self) -> tuple[int, ...]:
        return self.people


def _prefers(call: FourthCall) -> Order:
    words = call.words
    is_footwork_alone = words.word.lower() in _FOOTWORK
    defense = "best" if is_footwork_alone else words.need(_words(_DEFENSES), say("the defense"))
    footwork: Footwork = words.take(_words(_FOOTWORK)) or ""
    if footwork and defense == "none":
        raise Refusal(
            say("With no defense there is no {move}; try prefers dodge {word}", move=term(footwork), word=footwork)
        )
    choice = listed(say(_CHOICES[word]) for word in (defense, footwork) if word)
    preview = say("{who}: from now on {choice}, where it can be had", who=call.who, choice=choice)
    return Order(Prefer(ids(call.actors), Preference(defense, footwork)), preview)


def _turn(usage: str, summary: str, example: str, parse: Callable[[FourthCall], Order] = _plain) -> Command:
    """Returns the command for a maneuver. Those that the rabbits have too came with the first release."""
    shared = usage.split()[1] in ("stand", "wait", "hold", "flee")
    return Command(usage, summary, example, own(parse), when="fight", since=1 if shared else 2, players=True)


COMMANDS = section(
    "A turn",
    _turn(
        "WHO feint TARGET [with ATTACK]",
        "Lower a foe's defenses against next turn's attacks",
        "{hero} feint {foe}",
        _feint,
    ),
    _turn("WHO evaluate TARGET", "+1 in melee next turn, up to +3", "{hero} evaluate {foe}", _evaluate),
    _turn("WHO aim TARGET [range N]", "Add Acc to next turn's shot, and up to 2 more", "{hero} aim {foe}", _aim),
    _turn(
        "WHO defend dodge|parry|block|double",
        "All-Out Defense: +2 to one, or two tries",
        "{hero} defend dodge",
        _defend,
    ),
    _turn("WHO stand", "Get up: from prone to kneeling, or from kneeling to standing", "{hero} stand"),
    _turn("WHO kneel", "Kneel", "{hero} kneel"),
    _turn("WHO lie", "Lie prone", "{hero} lie"),
    _turn(
        "WHO reload [WEAPON]",
        "Spend the turn on loading the weapon fired last, or the one named",
        "{hero} reload",
        _ready,
    ),
    _turn("WHO ready [WEAPON]", "The Ready maneuver: take in hand, or reload", "{hero} ready", _ready),
    replace(_turn("WHO draw WEAPON", "Roll Fast-Draw to ready it at no cost", "{hero} draw {attack}", _draw), since=3),
    _turn("WHO close TARGET", "Go toward someone, up to Move", "{hero} close {foe}", _close),
    _turn("WHO go N", "Go toward a place, up to Move", "{hero} go 10", _go),
    _turn("WHO run", "The Move maneuver, where nobody is placed", "{hero} run"),
    _turn("WHO concentrate", "The Concentrate maneuver", "{hero} concentrate"),
    _turn("WHO wait", "Do Nothing; the stunned then roll to recover", "{hero} wait"),
    _turn("WHO hold", "The Wait maneuver: act later, before the next turn", "{hero} hold"),
    act_command("Take the held maneuver now", _act),
    _turn("WHO break", "Try to break free of a grapple", "{hero} break"),
    _turn("WHO takedown [TARGET]", "Try to bring down a foe that they hold", "{hero} takedown", _takedown),
    _turn("WHO flee", "Leave the fight", "{foe} flee"),
    Command(
        "WHO prefers best|dodge|parry|block|none [retreat|drop]",
        "The defense that they use unless told otherwise; it costs no turn",
        "{hero} prefers dodge retreat",
        own(_prefers),
        since=2,
        players=True,
    ),
)
COMMANDS += map_moves(_go, _use_door)
