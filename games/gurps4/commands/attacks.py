"""The attack command with its options."""

from typing import get_args

from msgspec.structs import replace

from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from engine.world import NOBODY, Spot
from games.gurps4.commands.pieces import FourthCall, is_part, read_also, read_distance, read_kind, read_part
from games.gurps4.commands.turns import order_for
from games.gurps4.rules import hands
from games.gurps4.rules.state import BYSTANDER, Character, Maneuver, Strike, Style
from games.gurps4.rules.weapons import GRAPPLE, SHOVE, SLAM, weapon_named, weapons_of, weapons_with_spell
from games.gurps_common.checks import read_modifier
from games.gurps_common.turn_commands import plan_command
from referee.language.amounts import read_spot_or_person
from referee.language.command import Command, Order, own, section
from referee.language.reader import Mendable
from referee.language.vocabulary import Vocabulary, keywords

OPTIONS = ("at", "and", "allout", "moving", "deceptive", "rapid", "range", "shots", "unaware")
_NEWER_OPTIONS = ("mighty", "flurry", "quick", "also", "as")
_ALL_OUT: dict[str, Style] = {style: style for style in get_args(Style) if style not in ("", "moving")}
_ALL_OUT_SPELLINGS = Vocabulary([], [("all out", "allout"), ("all-out", "allout")])


def _read_option(call: FourthCall, foe: Character | None) -> str | None:
    """Reads one of OPTIONS, if one comes next. A part that is spelled in full stands for `at`."""
    words = call.words
    match = words.look(_ALL_OUT_SPELLINGS)
    if match and match.exact:
        return words.take(_ALL_OUT_SPELLINGS)
    if option := words.option(*OPTIONS):
        return option
    if foe and is_part(call, foe):
        return "at"
    return words.option(*_NEWER_OPTIONS, since=3)


def _read_second_foe(call: FourthCall, foe: Character) -> int:
    """Reads whom the second blow of a rapid strike is for, if a name comes next that is no option or part."""
    words = call.words
    if words.done or not call.names.look(words) or is_part(call, foe):
        return NOBODY
    is_an_option = not words.quoted and words.word.lower() in (*OPTIONS, *_NEWER_OPTIONS, "all")
    if is_an_option or not words.known.has(3):
        return NOBODY
    second = call.names.one(words, say("someone to attack"))
    call.in_the_fight(second)
    return second.id


def _with_option(call: FourthCall, strike: Strike, option: str, foe: Character | None) -> Strike:
    """Reads what an option takes, and returns the strike with it."""
    words = call.words
    match option:
        case "mighty":
            return replace(strike, mighty=True)
        case "quick":
            return replace(strike, quick=True)
        case "as":
            return replace(strike, counts_as=(*strike.counts_as, read_kind(call)))
        case "also":
            return replace(strike, also=(*strike.also, *read_also(call)))
        case "shots":
            return replace(strike, shots=words.number(say("how many shots"), 1, 999))
        case "unaware" if call.sender.seat.is_gm:
            return replace(strike, unaware=True)
        case "unaware":
            raise Refusal(say("Only the GM says that a target is unaware; leave it out"))
    if foe is None:
        raise Refusal(say("{option} needs a target, not a spot", option=option))
    return _with_option_against(call, strike, option, foe)


def _with_option_against(call: FourthCall, strike: Strike, option: str, foe: Character) -> Strike:
    """Like `_with_option`, for those that need a target."""
    words = call.words
    match option:
        case "at":
            return replace(strike, part=read_part(call, foe))
        case "deceptive":
            levels = words.number(say("how many levels, each −2 for the foe's −1"), 1, limits.MODIFIER)
            return replace(strike, deceptive=levels)
        case "range":
            return replace(strike, distance=read_distance(call, call.actors[0].id, foe.id))
    flurry = strike.flurry or option == "flurry"
    return replace(strike, rapid=True, flurry=flurry, second=_read_second_foe(call, foe) or strike.second)


def _read_style(call: FourthCall, option: str, so_far: Style) -> Style:
    style: Style = "moving"
    if option == "allout":
        style = _ALL_OUT[call.words.need(keywords(*_ALL_OUT), say("a kind of All-Out Attack"))]
    if so_far not in ("", style):
        raise Refusal(say("A turn is one maneuver: moving, or one kind of allout"))
    return style


def _read_strike(call: FourthCall, strike: Strike, style: Style) -> tuple[Strike, Style, bool]:
    """Reads an attack's options. Returns it, the turn's style as it then is, and whether another attack follows."""
    foe = call.world.people.get(strike.target)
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
    names = dict.fromkeys(name for actor in call.actors for name in weapons_with_spell(actor))
    if call.words.word.lower() in (SLAM, SHOVE) and call.words.word.lower() not in names:
        return call.words.advance().lower()
    return call.words.need(keywords(*names), say("an attack of {who}", who=call.who), name=True)


def _usual_weapon(call: FourthCall, person: Character) -> str:
    last = call.world.combatants.get(person.id, BYSTANDER).usual_weapon
    weapons = weapons_of(person.sheet)
    if held := person.magic.held:
        return held.spell
    if last in weapons:
        return last
    in_hand = hands.kit_of(call.world, person).weapons if call.world.house.hands else []
    return in_hand[0].name if in_hand else next(iter(weapons))


def _read_aim(call: FourthCall, actors: list[Character]) -> tuple[list[int], Spot | None]:
    """Reads a target for each actor, or after `on` a spot for them all."""
    if not call.words.keyword("on", since=3):
        return [target.id for target in call.targets(actors)], None
    aim = read_spot_or_person(call.words, call.names)
    if not isinstance(aim, Character):
        return [NOBODY for _ in actors], aim
    call.in_the_fight(aim)
    return [aim.id for _ in actors], None


def _attack(call: FourthCall, weapon: str, only_plan: bool = False) -> Order:
    """Reads a turn's attacks. With no weapon named, each actor uses their usual one."""
    actors = call.standing()
    more = True
    style: Style = ""
    strikes: dict[int, list[Strike]] = {actor.id: [] for actor in actors}
    while more:
        targets, spot = _read_aim(call, actors)
        strike, style, more = _read_strike(call, Strike(weapon, targets[0], spot=spot), style)
        for actor, target in zip(actors, targets, strict=True):
            named = weapon_named(actor, weapon or _usual_weapon(call, actor))
            strikes[actor.id].append(replace(strike, weapon=named.name, target=target))
        weapon = read_attack_name(call) if more else ""
    plans = {who: Maneuver("attack", each[0].target, tuple(each), style) for who, each in strikes.items()}
    return order_for(call, plans, only_plan)


def _named_attack(call: FourthCall) -> Order:
    for actor in call.actors:
        if call.verb in actor.sheet.spells_by_name and call.verb not in weapons_with_spell(actor):
            reason = say("{who} holds no {spell} yet; type cast {spell}", who=actor.name, spell=call.verb)
            raise Mendable(reason, [f"{actor.name} cast {call.verb}"])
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
        "WHO ATTACK TARGET [at PART] [+N|-N] [OPTIONS]",
        "On their turn, attack now; otherwise plan it. help options lists the rest",
        "{hero} {attack} {foe}",
        own(_named_attack),
        when="fight",
        players=True,
    ),
    plan_command(_plan),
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
    Command(
        "WHO slam TARGET",
        "Run into a foe, from up to Move away: both take damage, and either may fall",
        "{hero} slam {foe}",
        own(_named_attack),
        when="fight",
        since=3,
        players=True,
    ),
    Command(
        "WHO shove TARGET",
        "Push a foe back, with no injury",
        "{hero} shove {foe}",
        own(_named_attack),
        when="fight",
        since=3,
        players=True,
    ),
)
