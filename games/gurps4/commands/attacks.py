"""The attack command with its options, and `best`, which ranks them."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace

from engine import limits
from engine.dice import DicePort
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import Scene
from engine.text import fold
from games.gurps4.commands.pieces import FourthCall, as_if_fighting, is_part, read_distance, read_part
from games.gurps4.commands.turns import order_for
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat import ranking
from games.gurps4.rules.combat.ranking import Option
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld, Maneuver, Strike, Style
from games.gurps4.rules.weapons import GRAPPLE, weapon_named, weapons_of
from games.gurps_common.checks import read_modifier
from referee.language.command import Command, Order, own, section
from referee.language.reader import in_quotes
from referee.language.vocabulary import Vocabulary, keywords
from referee.requests import Show
from referee.wording.lines import Line, percent
from referee.wording.reading import Reading

OPTIONS = ("at", "and", "allout", "moving", "deceptive", "rapid", "range", "shots", "unaware")
_ALL_OUT: dict[str, Style] = {style: style for style in get_args(Style) if style not in ("", "moving")}
_ALL_OUT_SPELLINGS = Vocabulary([], [("all out", "allout"), ("all-out", "allout")])
_KEY = (
    "Out is dead or unconscious when the turn ends. Out and injury count all of the turn's attacks; lands and at are"
    " of the first. An allout leaves no defense."
)


def _read_strike(call: FourthCall, weapon: str, foe: Character, style: Style) -> tuple[Strike, Style, bool]:
    """With the turn's style as it then is, and whether another attack follows."""
    words, strike = call.words, Strike(weapon, foe.id)
    while True:
        if (modifier := read_modifier(call)) is not None:
            strike = replace(strike, modifier=strike.modifier + modifier)
            continue
        spelled_apart = (match := words.look(_ALL_OUT_SPELLINGS)) and match.exact
        option = words.take(_ALL_OUT_SPELLINGS) if spelled_apart else words.option(*OPTIONS)
        option = option or ("at" if is_part(call, foe) else None)
        if option in (None, "and"):
            return strike, style, bool(option)
        if option == "at":
            strike = replace(strike, part=read_part(call, foe))
        elif option == "deceptive":
            strike = replace(
                strike, deceptive=words.number("how many levels, each −2 for the foe's −1", 1, limits.MODIFIER)
            )
        elif option == "shots":
            strike = replace(strike, shots=words.number("how many shots", 1, 999))
        elif option == "range":
            strike = replace(strike, distance=read_distance(call, call.actors[0].id, foe.id))
        elif option == "rapid":
            strike = replace(strike, rapid=True)
        elif option == "unaware":
            if not call.sender.seat.is_gm:
                raise Refusal("Only the GM says that a target is unaware; leave it out")
            strike = replace(strike, unaware=True)
        else:
            new = (
                "moving"
                if option == "moving"
                else _ALL_OUT[words.need(keywords(*_ALL_OUT), "a kind of All-Out Attack")]
            )
            if style not in ("", new):
                raise Refusal("A turn is one maneuver: moving, or one kind of allout")
            style = new


def read_attack_name(call: FourthCall) -> str:
    names = dict.fromkeys(name for actor in call.actors for name in weapons_of(actor.sheet))
    return call.words.need(keywords(*names), f"an attack of {call.who}", name=True)


def _usual_weapon(call: FourthCall, person: Character) -> str:
    last, weapons = call.world.combatants.get(person.id, BYSTANDER).usual_weapon, weapons_of(person.sheet)
    return last if last in weapons else next(iter(weapons))


def _attack(call: FourthCall, weapon: str, only_plan: bool = False) -> Order:
    """With no weapon named, each uses their usual one."""
    actors, more = call.standing(), True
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
    return _attack(call, "")


def _grapple(call: FourthCall) -> Order:
    return _attack(call, GRAPPLE)


def _plan(call: FourthCall) -> Order:
    return _attack(call, read_attack_name(call), only_plan=True)


def as_typed(maneuver: Maneuver, foe: str) -> str:
    strike = maneuver.strikes[0]
    words = [
        in_quotes(strike.weapon) if fold(strike.weapon) in OPTIONS else strike.weapon,
        foe,
        strike.part and f"at {spoken(strike.part)}",
        f"deceptive {strike.deceptive}" * bool(strike.deceptive),
        "rapid" * strike.rapid,
        f"shots {strike.shots}" * (strike.shots > 1),
        maneuver.style if maneuver.style in ("", "moving") else f"allout {maneuver.style}",
    ]
    return " ".join(filter(None, words))


def _ranked(title: str, options: list[Option], foe: str, key: Callable[[Option], tuple[float, ...]]) -> list[Line]:
    """The best few, and among them the best that leaves a defense."""
    ranked = sorted(options, key=key, reverse=True)
    guarded = [option for option in ranked if option.maneuver.style in ("", "moving")]
    shown = sorted({id(each): each for each in (*ranked[:3], *guarded[:2])}.values(), key=key, reverse=True)
    lines: list[Line] = [[(f"{'out':>4} {'injury':>6} {'lands':>5} {'at':>3}  ", "dim"), (title, "strong")]]
    for option in shown:
        odds = option.odds
        figures = f"{percent(odds.out):>4} {float(odds.mean_damage):6.1f} {percent(odds.success):>5}"
        lines.append([(f"{figures} {option.target_number:3}  ", ""), (as_typed(option.maneuver, foe), "accent")])
    return lines


def _best_reading(world: FourthWorld, person: Character, foe: Character) -> Reading:
    options = ranking.options(world, person.id, foe.id)
    lines: list[Line] = []
    if any(option.odds.out for option in options):
        by_out = _ranked(
            "Likeliest to put them out", options, foe.name, lambda o: (float(o.odds.out), float(o.odds.mean_damage))
        )
        lines += [*by_out, []]
    lines += _ranked("Most injury", options, foe.name, lambda o: (float(o.odds.mean_damage), float(o.odds.success)))
    return Reading(f"{person.name} against {foe.name}", [*lines, [], [(_KEY, "dim")]])


def _best(call: FourthCall) -> Order:
    person, foes = call.actor, [p.name for p in call.world.fighters() if p.side != call.actor.side and not p.down]
    foe = call.names.only(call.names.group(call.words, "someone to attack", foes))
    if person.down or foe.dead or foe.id == person.id:
        raise Refusal(f"Name someone who can act, and a living foe: {person.name} cannot attack {foe.name}")
    world = as_if_fighting(call.world, person.id, foe.id)
    if call.words.option("range"):
        scene = Scene(world, DicePort())
        places.set_distance(scene, person.id, foe.id, read_distance(call, person.id, foe.id))
        world = scene.world
    return Order(Show(lambda: _best_reading(world, person, foe)), f"Rank {person.name}'s ways to attack {foe.name}")


ATTACK, *COMMANDS = section(
    "A turn",
    Command(
        "WHO ATTACK TARGET [at PLACE] [+N|-N] [OPTIONS]",
        "On their turn, attack now; otherwise plan it. help options lists the rest",
        "{hero} {attack} {foe}",
        own(_named_attack),
        "fight",
        players=True,
    ),
    Command(
        "WHO plan ATTACK TARGET",
        "Only plan it, even on their turn",
        "{hero} plan {attack} {foe}",
        own(_plan),
        "fight",
        players=True,
    ),
    Command(
        "WHO attack TARGET",
        "Use their last attack, or else their first",
        "{hero} attack {foe}",
        own(_usual_attack),
        "fight",
        players=True,
    ),
    Command(
        "WHO grapple TARGET",
        "Take hold: a melee attack that does no damage",
        "{hero} grapple {foe}",
        own(_grapple),
        "fight",
        yields=True,
        players=True,
    ),
    Command(
        "WHO best TARGET [range N]",
        "Rank their ways to attack that foe, by the chance to put it out and by injury",
        "{hero} best {foe}",
        own(_best),
        yields=True,
        outsiders="kinds",
    ),
)
