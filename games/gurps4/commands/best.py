"""The `best` command, which ranks a fighter's ways to attack one foe."""

from collections.abc import Callable

from engine.dice import DicePort
from engine.fight import places
from engine.refusal import Refusal
from engine.scene import Scene
from engine.speech import say, sayable
from engine.text import fold, in_quotes
from games.gurps4.commands.attacks import OPTIONS
from games.gurps4.commands.pieces import FourthCall, as_if_fighting, read_distance
from games.gurps4.rules.body import spoken
from games.gurps4.rules.combat import ranking
from games.gurps4.rules.combat.ranking import Option
from games.gurps4.rules.state import Character, FourthWorld, Maneuver
from referee.language.command import Command, Order, own, section
from referee.requests import Show
from referee.wording.lines import Line, percent
from referee.wording.reading import Reading

_KEY = sayable(
    "Out is dead or unconscious when the turn ends. Out and injury count all of the turn's attacks; lands and at are"
    " of the first. An allout leaves no defense."
)


def as_typed(maneuver: Maneuver, foe: str) -> str:
    """Returns the command that makes a maneuver of one attack."""
    strike = maneuver.strikes[0]
    words = [in_quotes(strike.weapon) if fold(strike.weapon) in OPTIONS else strike.weapon, foe]
    if strike.part:
        words.append(f"at {spoken(strike.part)}")
    if strike.deceptive:
        words.append(f"deceptive {strike.deceptive}")
    if strike.rapid:
        words.append("rapid")
    if strike.shots > 1:
        words.append(f"shots {strike.shots}")
    if maneuver.style == "moving":
        words.append("moving")
    elif maneuver.style:
        words.append(f"allout {maneuver.style}")
    return " ".join(words)


def _by_chance_of_out(option: Option) -> tuple[float, float]:
    return float(option.odds.out), float(option.odds.mean_damage)


def _by_injury(option: Option) -> tuple[float, float]:
    return float(option.odds.mean_damage), float(option.odds.success)


def _table(title: str, options: list[Option], foe: str, merit: Callable[[Option], tuple[float, float]]) -> list[Line]:
    """Returns the rows for the best three, and for the best two that leave a defense."""
    ranked = sorted(options, key=merit, reverse=True)
    guarded = [option for option in ranked if option.maneuver.style in ("", "moving")]
    shown = {option.maneuver: option for option in (*ranked[:3], *guarded[:2])}
    # Translators: these head four columns, which are 3, 6, 5 and 3 wide.
    heads = say("out injury lands  at")
    lines: list[Line] = [[(f" {heads}  ", "dim"), (title, "strong")]]
    for option in shown.values():
        odds = option.odds
        figures = f"{percent(odds.out):>4} {float(odds.mean_damage):6.1f} {percent(odds.success):>5}"
        lines.append([(f"{figures} {option.target_number:3}  ", ""), (as_typed(option.maneuver, foe), "accent")])
    return lines


def _reading(world: FourthWorld, person: Character, foe: Character) -> Reading:
    options = ranking.options(world, person.id, foe.id)
    lines: list[Line] = []
    if any(option.odds.out for option in options):
        lines += [*_table(say("Likeliest to put them out"), options, foe.name, _by_chance_of_out), []]
    lines += _table(say("Most injury"), options, foe.name, _by_injury)
    return Reading(say("{who} against {foe}", who=person.name, foe=foe.name), [*lines, [], [(say(_KEY), "dim")]])


def _best(call: FourthCall) -> Order:
    person = call.actor
    foes = [other.name for other in call.world.fighters() if other.side != person.side and not other.down]
    foe = call.names.only(call.names.group(call.words, sayable("someone to attack"), foes))
    names = {"who": person.name, "foe": foe.name}
    if person.down or foe.dead or foe.id == person.id:
        raise Refusal(say("Name someone who can act, and a living foe: {who} cannot attack {foe}", **names))
    world = as_if_fighting(call.world, person.id, foe.id)
    if call.words.option("range"):
        scene = Scene(world, DicePort())
        places.set_distance(scene, person.id, foe.id, read_distance(call, person.id, foe.id))
        world = scene.world
    return Order(Show(lambda: _reading(world, person, foe)), say("Rank {who}'s ways to attack {foe}", **names))


COMMANDS = section(
    "A turn",
    Command(
        "WHO best TARGET [range N]",
        "Rank their ways to attack that foe, by the chance to put it out and by injury",
        "{hero} best {foe}",
        own(_best),
        since=2,
        outsiders="kinds",
    ),
)
