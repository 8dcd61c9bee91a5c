"""A few commands to try just now, so that the fight screen teaches itself."""

from collections import Counter

from msgspec import Struct

from engine.fight import exploring, places
from engine.speech import as_typed, say, say_count, term
from engine.world import PARTY, BaseFight, BaseWorld, Person
from referee.game import Game
from referee.seat import Seat
from referee.wording.people import names_of

_CROWD = 8
_MOST_COMMANDS = 3


class Suggestion(Struct, frozen=True):
    """Commands to try, after some words that lead up to them."""

    lead: str = ""
    commands: tuple[str, ...] = ()


def suggest(game: Game, world: BaseWorld, seat: Seat, selected: int | None, after_a_fight: bool) -> Suggestion:
    """Returns what that seat could type now. `world` is as the seat knows it."""
    standing = [world.people[who] for who in world.standing()]
    if seat.is_gm and world.fight is None:
        return _between_fights(game, world, after_a_fight)
    if seat.is_gm and world.fight and (general := _for_the_gm(game, world, world.fight, standing)):
        return general
    if world.fight is None and selected in seat.characters and selected in world.people:
        return Suggestion(commands=tuple(game.display.suggestions_at_rest(world, world.people[selected])))
    person = next((person for person in standing if person.id == selected), None)
    foe = next((other for other in standing if person and other.side != person.side), None)
    if person and places.has_map(world) and (not foe or (person.side == PARTY and _is_exploring(world))):
        return Suggestion(say("{who}: try ", who=person.name), tuple(map(as_typed, ("go", "open", "look", "wait"))))
    if person and foe and (commands := game.display.suggestions(world, person, foe)):
        return Suggestion(say("{who}: try ", who=person.name), tuple(commands))
    return Suggestion()


def _is_exploring(world: BaseWorld) -> bool:
    """Whether the party is on a map with no foe in sight, past the first round, in which the GM sets things up."""
    is_under_way = world.fight is not None and world.fight.round > 1
    return is_under_way and places.has_map(world) and not exploring.foes_in_sight(world)


def _for_the_gm(game: Game, world: BaseWorld, fight: BaseFight, standing: list[Person]) -> Suggestion | None:
    if _is_exploring(world):
        return _for_the_unplaced(world, standing)
    if len(fight.sides) < 2 and not fight.expected:
        return _for_one_side_alone(game, world, fight)
    return _for_the_unplaced(world, standing) or _for_idle_foes(game, world, fight, standing)


def _add_copies(count: int, kind: str) -> str:
    command = f"add {count} {kind.lower()}"  # A catalog has it whole, for the sake of the plural.
    return as_typed(command)


def _add_foes(game: Game) -> str:
    return _add_copies(3, game.sheets.usual_foe)


def _between_fights(game: Game, world: BaseWorld, after_a_fight: bool) -> Suggestion:
    commands = []
    if world.parked:
        commands.append(as_typed("resume {fight}", fight=world.parked[-1].name))
    if world.survivors and after_a_fight:
        commands.append(as_typed("{who} spare", who=next(iter(world.survivors.values())).name))
    if world.encounters:
        commands.append(f"start {world.encounters[0].name}")
    else:
        commands.append("start" if world.cast() else as_typed("roster"))
    commands += [as_typed("recap") if world.survivors else _add_foes(game), as_typed("menu")]
    return Suggestion(say("No fight is running. Try "), tuple(commands[:_MOST_COMMANDS]))


def _for_one_side_alone(game: Game, world: BaseWorld, fight: BaseFight) -> Suggestion:
    bench = [person for person in world.cast() if person.id not in fight.combatants and person.side not in fight.sides]
    if bench:
        command = as_typed("add {side}", side=term(bench[0].side))
    elif PARTY in fight.sides:
        command = _add_foes(game)
    else:
        command = _add_copies(2, game.sheets.usual_hero)
    return Suggestion(say("Only one side is here. Try "), (command,))


def _for_the_unplaced(world: BaseWorld, standing: list[Person]) -> Suggestion | None:
    unplaced = [person for person in standing if places.place_of(world, person.id) is None]
    needs_no_places = len(unplaced) == len(standing) and not places.has_map(world)
    if not unplaced or needs_no_places:
        return None
    first = unplaced[0]
    is_the_whole_side = all(person in unplaced for person in standing if person.side == first.side)
    lead = say_count("{who} has no place: try ", "{who} have no place: try ", len(unplaced), who=names_of(unplaced))
    command = as_typed("{who} place", who=term(first.side) if is_the_whole_side else first.name)
    return Suggestion(lead, (command if places.has_map(world) else f"{command} 0",))


def _for_idle_foes(game: Game, world: BaseWorld, fight: BaseFight, standing: list[Person]) -> Suggestion | None:
    idle = [person for person in standing if person.side != PARTY and game.display.is_idle(world, person)]
    if not idle or all(person.side == idle[0].side for person in standing):
        return None
    unfolded = Counter(person.kind for person in standing if person.kind and person.kind not in fight.folded)
    folds = [as_typed("{who} fold", who=kind) for kind, count in unfolded.most_common(1) if count > _CROWD]
    lead = say_count("{who} has nothing to do: try ", "{who} have nothing to do: try ", len(idle), who=names_of(idle))
    return Suggestion(lead, (as_typed("{who} auto", who=term(idle[0].side)), *folds))
