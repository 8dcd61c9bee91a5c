"""A few commands to try just now, so that the fight screen teaches itself."""

from collections import Counter
from typing import NamedTuple

from engine.world import PARTY, BaseWorld
from referee.game import Game
from referee.language.names import names_of
from referee.seat import Seat

_CROWD = 8


class Suggestion(NamedTuple):
    lead: str = ""
    commands: tuple[str, ...] = ()


def suggest(game: Game, world: BaseWorld, seat: Seat, selected: int | None) -> Suggestion:
    """`world` is as the seat knows it."""
    if seat.is_gm and (general := _for_the_gm(game, world)):
        return general
    person = world.fighter(selected) if selected else None
    fighters = [other for other in world.fighters() if not world.is_out(other)]
    foe = next((other for other in fighters if person and other.side != person.side), None)
    if not (person and foe) or world.is_out(person):
        return Suggestion()
    return Suggestion(f"{person.name}: try ", tuple(game.display.suggestions(world, person, foe)))


def _for_the_gm(game: Game, world: BaseWorld) -> Suggestion | None:
    stock, fight = f"add 3 {game.sheets.usual_foe.lower()}", world.fight
    if fight is None:
        start = f"start {world.encounters[0].name}" if world.encounters else "start" if world.cast() else "roster"
        spare = [f"{person.name} spare" for person in world.survivors.values()][:1]
        resume = [f"resume {parked.name}" for parked in world.parked][-1:]
        return Suggestion(
            "No fight is running. Try ", (*resume, *spare, start, "recap" if spare else stock, "menu")[:3]
        )
    if len(fight.sides) < 2 and not fight.expected:
        bench = [p.side for p in world.cast() if p.id not in fight.combatants and p.side not in fight.sides]
        heroes = f"add 2 {game.sheets.usual_hero.lower()}"
        return Suggestion(
            "Only one side is here. Try ", (f"add {bench[0]}" if bench else stock if PARTY in fight.sides else heroes,)
        )
    fighters = [person for person in world.fighters() if not world.is_out(person)]
    unplaced = [person for person in fighters if fight.combatants[person.id].place is None]
    if 0 < len(unplaced) < len(fighters):
        side = unplaced[0].side
        whole_side = all(fight.combatants[person.id].place is None for person in fighters if person.side == side)
        command = f"{side if whole_side else unplaced[0].name} place 0"
        return Suggestion(f"{names_of(unplaced)} {'has' if len(unplaced) == 1 else 'have'} no place: try ", (command,))
    idle = [person for person in fighters if person.side != PARTY and game.display.is_idle(world, person)]
    if not idle or all(person.side == idle[0].side for person in fighters):
        return None
    crowds = Counter(person.kind for person in fighters if person.kind and person.kind not in fight.folded)
    folds = [f"{kind} fold" for kind, count in crowds.most_common(1) if count > _CROWD]
    return Suggestion(
        f"{names_of(idle)} {'has' if len(idle) == 1 else 'have'} nothing to do: try ", (f"{idle[0].side} auto", *folds)
    )
