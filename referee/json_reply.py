"""The parts of a line of `run --json` that say how things stand. Their keys are a promise to scripts."""

from engine.odds import Odds
from engine.text import plain_number
from engine.world import Combatant, Person
from referee.seat import Seat
from referee.session import Session
from referee.views.asks import Ask
from referee.views.fight_view import FightView
from referee.wording.narrator import JsonTable


def state_json(session: Session, seat: Seat, view: FightView) -> JsonTable:
    known = session.known(seat)
    people = [person for person in known.people.values() if not person.template]
    groups = [
        [known.people[person.id].name for person in group if person.id in known.people]
        for group in session.game.rules.queue(session.world)
    ]
    turn = _turn(session, seat, view)
    return {
        "round": view.round,
        "turn": known.people[turn].name if turn else None,
        "queue": [group for group in groups if group],
        "clock": known.clock.isoformat(),
        "people": {person.name: _person_json(session, seat, view, person) for person in people},
        "parked": view.parked,
        "map": known.fight.map.split("\n") if known.fight and known.fight.map else None,
    }


def _turn(session: Session, seat: Seat, view: FightView) -> int | None:
    """Returns who has the turn, as far as the seat can tell."""
    holder = session.game.rules.turn(session.world)
    if holder is None:
        return None
    if seat.is_gm:
        return holder.id
    return next((turn.who for turn in view.turns if turn.status == "now"), None)


def _person_json(session: Session, seat: Seat, view: FightView, person: Person) -> JsonTable:
    if seat.knows_figures_of(person):
        figures = session.game.display.as_json(session.known(seat), person)
    else:
        figures = {"health": view.health(person.id)}
    place = view.places.get(person.id)
    combatant = session.known(seat).combatants.get(person.id, Combatant())
    is_on_a_hex = isinstance(combatant.place, str)
    return {
        "conditions": sorted(view.conditions(person.id)),
        **figures,
        "side": person.side,
        "hidden": person.hidden,
        "place": None if place is None else plain_number(place),
        "hex": combatant.place if is_on_a_hex else None,
        "facing": combatant.facing if is_on_a_hex and combatant.facing else None,
    }


def ask_json(ask: Ask) -> JsonTable:
    table: JsonTable = {"who": ask.stored_name, "roll": ask.purpose, "dice": ask.dice}
    if ask.target is not None:
        table["target"] = ask.target
    table |= {"text": ask.text, "traits": ask.working}
    if ask.choices:
        table["choices"] = [{"name": each.name, "target": each.target, "chance": each.chance} for each in ask.choices]
    return table


def odds_json(odds: Odds) -> JsonTable:
    table: JsonTable = {"success": float(odds.success), "fumble": float(odds.fumble)}
    if odds.damage is not None:
        table |= {"damage": float(odds.mean_damage), "out": float(odds.out)}
    return table
