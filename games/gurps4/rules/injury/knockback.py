"""Knockback (U23)."""

from engine.fight import places
from engine.modifiers import Modifier
from games.gurps4.rules.events import KnockedBack
from games.gurps4.rules.injury import falls
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.sheet import Sheet
from games.gurps4.rules.state import PRONE, FourthScene
from games.gurps4.rules.weapons import best_of
from games.gurps_common.success import stated, success_roll


def yards_pushed(sheet: Sheet, blow: Blow) -> int:
    """A crushing blow pushes, and so does a cut that DR has stopped."""
    pushes = blow.type == "cr" or (blow.type == "cut" and not blow.injury)
    if not pushes:
        return 0
    return blow.rolled // max(1, sheet.scores["ST"] - 2) * blow.knockback


def knock_back(scene: FourthScene, who: int, yards: int, away_from: int) -> None:
    """Pushes a fighter, who must then roll to stay up."""
    person = scene.people[who]
    start = places.place_of(scene.world, who)
    places.push(scene, who, away_from, yards)
    flown = yards
    if start is not None and places.has_map(scene.world) and places.are_placed(scene.world, who, away_from):
        flown = int(places.distance_from(scene.world, start, who) or 0)  # A wall may have stopped them.
    if flown:
        scene.tell(KnockedBack(who, flown))
    if person.down or PRONE in person.conditions:
        return
    terms = stated(best_of(person.sheet, "DX", "Acrobatics", "Judo"), Modifier("knockback", 1 - yards, str(yards)))
    if not success_roll(scene, who, "knockback", terms).succeeded:
        falls.fall(scene, who)
