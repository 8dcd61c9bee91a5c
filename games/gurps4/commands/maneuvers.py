"""The commands for every maneuver but the attack, and for the standing choice of defense."""

from collections.abc import Callable
from typing import Literal, TypeVar, get_args

from engine.fight import holds
from engine.refusal import Refusal
from engine.text import listed
from games.gurps4.commands.attacks import read_attack_name
from games.gurps4.commands.pieces import FourthAction, FourthCall, read_distance
from games.gurps4.commands.turns import order_for
from games.gurps4.rules.combat import turns
from games.gurps4.rules.events import Preferred
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import (
    Character,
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
from games.gurps_common.turns import HeldTurn, act_command
from referee.language.amounts import read_place
from referee.language.command import Command, Order, ids, own, section
from referee.language.vocabulary import Vocabulary

Word = TypeVar("Word", bound=str)
_STANCES: tuple[Stance, ...] = ("dodge", "parry", "block", "double")
_DEFENSES: tuple[Literal["best", "dodge", "parry", "block", "none"], ...] = ("best", "dodge", "parry", "block", "none")
_STEPS: tuple[Footwork, ...] = ("retreat", "drop")
_KINDS: dict[str, ManeuverKind] = {kind: kind for kind in get_args(ManeuverKind)}


def _words(choices: tuple[Word, ...]) -> Vocabulary[Word]:
    return Vocabulary((word, word) for word in choices)


def _for_all(call: FourthCall, maneuver: Maneuver) -> Order:
    return order_for(call, dict.fromkeys(ids(call.standing()), maneuver))


def _plain(call: FourthCall) -> Order:
    return _for_all(call, Maneuver(_KINDS[call.verb]))


def _at_someone(call: FourthCall) -> Order:
    actors, kind = call.standing(), _KINDS[call.verb]
    targets = call.targets(
        actors, "someone to go toward" if kind == "close" else f"someone to {kind}" + " at" * (kind == "aim")
    )
    weapon, modifier, distance = "", 0, None
    if kind == "feint":
        modifier = read_modifiers(call)[0]
        weapon = read_attack_name(call) if call.words.option("with") else ""
        modifier += read_modifiers(call)[0]
    elif kind == "aim" and call.words.option("range"):
        distance = read_distance(call, actors[0].id, targets[0].id)
    pairs = zip(actors, targets, strict=True)
    return order_for(
        call, {a.id: Maneuver(kind, t.id, weapon=weapon, modifier=modifier, distance=distance) for a, t in pairs}
    )


def _defend(call: FourthCall) -> Order:
    return _for_all(call, Maneuver("defend", stance=call.words.need(_words(_STANCES), "the defense")))


def _go(call: FourthCall) -> Order:
    return _for_all(call, Maneuver("go", goal=read_place(call.words)))


def _ready(call: FourthCall) -> Order:
    weapons = [weapon for actor in call.actors for weapon in weapons_of(actor.sheet).values() if weapon.on_the_sheet]
    counted = [item for actor in call.actors for item in magazines_of(actor.sheet)]
    items = Vocabulary({weapon.item: weapon.item for weapon in weapons}.items(), [(w.name, w.item) for w in weapons])
    call.words.look(items, counted)
    item = "" if call.words.done else call.words.need(items, f"a weapon of {call.who}", name=True)
    return _for_all(call, Maneuver("ready", weapon=item))


def _takedown(call: FourthCall) -> Order:
    person, world = call.actor, call.world
    held = holds.held_by(world, person.id)
    if not held:
        raise Refusal(f"{person.name} holds nobody; grapple comes first")
    if call.words.done and len(held) > 1:
        raise call.words.missing("whom to take down", [world.people[who].name for who in held])
    return _for_all(call, Maneuver("takedown", held[0] if call.words.done else call.targets([person])[0].id))


class TakeHeldManeuver(HeldTurn[Character, Fighter, FourthFight, House], frozen=True):
    def play(self, scene: FourthScene) -> None:
        turns.act(scene, self.who)


def _act(call: FourthCall) -> Order:
    call.standing()
    return Order(
        TakeHeldManeuver(call.actor.id), f"{call.actor.name} takes the held maneuver now; then the turn goes back"
    )


class Prefer(FourthAction, frozen=True):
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
    step_alone = words.word.lower() in _STEPS
    defense = "best" if step_alone else words.need(_words(_DEFENSES), "the defense")
    step: Footwork = words.take(_words(_STEPS)) or ""
    if step and defense == "none":
        raise Refusal(f"With no defense there is no {step}; try prefers dodge {step}")
    chosen = "no defense" if defense == "none" else "the best defense" if defense == "best" else f"a {defense}"
    how = listed([chosen, *[f"a {step}"] * bool(step)])
    return Order(
        Prefer(ids(call.actors), Preference(defense, step)), f"{call.who}: from now on {how}, where it can be had"
    )


def _turn(usage: str, summary: str, example: str, parse: Callable[[FourthCall], Order] = _plain) -> Command:
    """A name or an attack that is spelled like one of the fourth edition's own verbs comes before it."""
    shared = usage.split()[1] in ("stand", "wait", "hold", "flee")
    return Command(usage, summary, example, own(parse), "fight", yields=not shared, players=True)


COMMANDS = section(
    "A turn",
    _turn(
        "WHO feint TARGET [with ATTACK]",
        "Lower a foe's defenses against next turn's attacks",
        "{hero} feint {foe}",
        _at_someone,
    ),
    _turn("WHO evaluate TARGET", "+1 in melee next turn, up to +3", "{hero} evaluate {foe}", _at_someone),
    _turn("WHO aim TARGET [range N]", "Add Acc to next turn's shot, and up to 2 more", "{hero} aim {foe}", _at_someone),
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
    _turn("WHO ready [WEAPON]", "The Ready maneuver, which also reloads", "{hero} ready", _ready),
    _turn("WHO close TARGET", "Go toward someone, up to Move", "{hero} close {foe}", _at_someone),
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
        yields=True,
        players=True,
    ),
)
