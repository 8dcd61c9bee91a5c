"""The attack command with its options."""

from typing import get_args

from msgspec.structs import replace

from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from games.gurps4.commands.pieces import FourthCall, is_part, read_distance, read_part
from games.gurps4.commands.turns import order_for
from games.gurps4.rules.state import BYSTANDER, Character, Maneuver, Strike, Style
from games.gurps4.rules.weapons import GRAPPLE, weapon_named, weapons_of
from games.gurps_common.checks import read_modifier
from referee.language.command import Command, Order, own, section
from referee.language.vocabulary import Vocabulary, keywords

OPTIONS = ("at", "and", "allout", "moving", "deceptive", "rapid", "range", "shots", "unaware")
_ALL_OUT: dict[str, Style] = {style: style for style in get_args(Style) if style not in ("", "moving")}
_ALL_OUT_SPELLINGS = Vocabulary([], [("all out", "allout"), ("all-out", "allout")])


def _read_option(call: FourthCall, foe: Character) -> str | None:
    """Reads one of OPTIONS, if one comes next. A part that is spelled in full stands for `at`."""
    words = call.words
    match = words.look(_ALL_OUT_SPELLINGS)
    if match and match.exact:
        return words.take(_ALL_OUT_SPELLINGS)
    if option := words.option(*OPTIONS):
        return option
    return "at" if is_part(call, foe) else None


def _with_option(call: FourthCall, strike: Strike, option: str, foe: Character) -> Strike:
    """Reads what an option takes, and returns the strike with it."""
    words = call.words
    match option:
        case "at":
            return replace(strike, part=read_part(call, foe))
        case "deceptive":
            levels = words.number(say("how many levels, each −2 for the foe's −1"), 1, limits.MODIFIER)
            return replace(strike, deceptive=levels)
        case "shots":
            return replace(strike, shots=words.number(say("how many shots"), 1, 999))
        case "range":
            return replace(strike, distance=read_distance(call, call.actors[0].id, foe.id))
        case "rapid":
            return replace(strike, rapid=True)
    if not call.sender.seat.is_gm:
        raise Refusal(say("Only the GM says that a target is unaware; leave it out"))
    return replace(strike, unaware=True)


def _read_style(call: FourthCall, option: str, so_far: Style) -> Style:
    style: Style = "moving"
    if option == "allout":
        style = _ALL_OUT[call.words.need(keywords(*_ALL_OUT), say("a kind of All-Out Attack"))]
    if so_far not in ("", style):
        raise Refusal(say("A turn is one maneuver: moving, or one kind of allout"))
    return style


def _read_strike(call: FourthCall, weapon: str, foe: Character, style: Style) -> tuple[Strike, Style, bool]:
    """Reads an attack's options. Returns it, the turn's style as it then is, and whether another attack follows."""
    strike = Strike(weapon, foe.id)
    while True:
        modifier = read_modifier(call)
        if modifier is not None:
            strike = replace(strike, modifier=strike.modifier + modifier)
            continue
        option = _read_option(call, foe)
        if option is None or option == "and":
            return strike, style, option == "and"
        if option in ("moving", "allout"):
            style = _read_style(call, option, style)
        else:
            strike = _with_option(call, strike, option, foe)


def read_attack_name(call: FourthCall) -> str:
    names = dict.fromkeys(name for actor in call.actors for name in weapons_of(actor.sheet))
    return call.words.need(keywords(*names), say("an attack of {who}", who=call.who), name=True)


def _usual_weapon(call: FourthCall, person: Character) -> str:
    last = call.world.combatants.get(person.id, BYSTANDER).usual_weapon
    weapons = weapons_of(person.sheet)
    return last if last in weapons else next(iter(weapons))


def _attack(call: FourthCall, weapon: str, only_plan: bool = False) -> Order:
    """Reads a turn's attacks. With no weapon named, each actor uses their usual one."""
    actors = call.standing()
    more = True
    style: Style = ""
    strikes: dict[int, list[Strike]] = {actor.id: [] for actor in actors}
    while more:
        targets = call.targets(actors)
        strike, style, more = _read_strike(call, weapon, targets[0], style)
        for actor, target in zip(actors, targets, strict=True):
            named = weapon_named(actor, weapon or _usual_weapon(call, actor))
            strikes[actor.id].append(replace(strike, weapon=named.name, target=target.id))
        weapon = read_attack_name(call) if more else ""
    plans = {who: Maneuver("attack", each[0].target, tuple(each), style) for who, each in strikes.items()}
    return order_for(call, plans, only_plan)


def _named_attack(call: FourthCall) -> Order:
    return _attack(call, call.verb)


def _usual_attack(call: FourthCall) -> Order:
    return _attack(call, weapon="")


def _grapple(call: FourthCall) -> Order:
    return _attack(call, GRAPPLE)


def _plan(call: FourthCall) -> Order:
    return _attack(call, read_attack_name(call), only_plan=True)


ATTACK, *COMMANDS = section(
    "A turn",
    Command(
        "WHO ATTACK TARGET [at PLACE] [+N|-N] [OPTIONS]",
        "On their turn, attack now; otherwise plan it. help options lists the rest",
        "{hero} {attack} {foe}",
        own(_named_attack),
        when="fight",
        players=True,
    ),
    Command(
        "WHO plan ATTACK TARGET",
        "Only plan it, even on their turn",
        "{hero} plan {attack} {foe}",
        own(_plan),
        when="fight",
        players=True,
    ),
    Command(
        "WHO attack TARGET",
        "Use their last attack, or else their first",
        "{hero} attack {foe}",
        own(_usual_attack),
        when="fight",
        players=True,
    ),
    Command(
        "WHO grapple TARGET",
        "Take hold: a melee attack that does no damage",
        "{hero} grapple {foe}",
        own(_grapple),
        when="fight",
        since=2,
        players=True,
    ),
)
