"""The chances of what hits do to someone: the injury, and whether they are still up after its rolls."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from engine.events import total_of
from engine.world import DYING
from games.gurps4.rules.body import Place, places_rolled
from games.gurps4.rules.injury import wounding
from games.gurps4.rules.injury.wounding import Blow
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character
from games.gurps_common.chances import totals
from games.gurps_common.damage import Damage

State = Literal["up", "stunned", "unconscious", "dying", "dead"]
Victim = tuple[int, int, State]
"""Hit points, fatigue points and state. It is a plain tuple because a burst makes many thousands."""
Spread = dict[Victim, float]

NEGLIGIBLE = 1e-13
"""What is less likely than this in the middle of a burst is not followed further."""
OUT = ("unconscious", "dying", "dead")
_STATE_AFTER: dict[str, State] = {
    "stunned": "stunned",
    "passes out": "unconscious",
    "mortal wound": "dying",
    "dies": "dead",
}


class Hit(NamedTuple):
    among: tuple[Place, ...]
    """The places that are drawn among. With none, the place is rolled."""
    damage: Damage
    halved: bool = False
    greatest: bool = False


@cache
def _chances_of(dice: int) -> list[tuple[int, float]]:
    return [(total, float(chance)) for total, chance in totals(dice).items()]


def blows(sheet: Sheet, hit: Hit) -> list[tuple[Blow, float]]:
    places: defaultdict[Place, float] = defaultdict(float)
    for total, chance in [(0, 1.0)] if hit.among else _chances_of(3):
        for place in (drawn := hit.among or places_rolled(tuple(sheet.places.values()), total)):
            places[place] += chance / len(drawn)
    damage = hit.damage
    return [
        (
            wounding.blow_through_armor(sheet, place, wounding.rolled_damage(damage, total, hit.halved), damage),
            chance * share,
        )
        for total, chance in ([(6 * damage.dice, 1.0)] if hit.greatest else _chances_of(damage.dice))
        for place, share in places.items()
    ]


class Injuries:
    """What hits do to one foe. It remembers its sums, since the options of a turn have most of them in common."""

    def __init__(self, house: House, foe: Character) -> None:
        self.house, self.sheet, self._drops = house, foe.sheet, wounding.drops_at_zero(house, foe)
        self._dying, self._death = DYING in foe.conditions, total_of(wounding.death_terms(foe.sheet))
        self.start: Victim = (foe.hp, foe.fp, "unconscious" if foe.down else "up")
        self._chains: dict[Hit, Chain] = {}
        self.after_rolls = cache(self._after_rolls)

    def chain(self, hit: Hit) -> "Chain":
        if hit not in self._chains:
            self._chains[hit] = Chain(self, hit)
        return self._chains[hit]

    def knockdown_target(self, blow: Blow) -> int | None:
        terms = wounding.knockdown_terms(self.sheet, blow)
        return total_of(terms) if terms else None

    def add_injury(
        self, found: defaultdict[Victim, float], victim: Victim, injury: int, knockdown: int | None, chance: float
    ) -> None:
        before, fp, state = victim
        hp, rolls = before - injury, 0
        if hp <= 0 < injury:
            multiples = wounding.multiples_below_zero(self.sheet, hp)
            if multiples >= wounding.FATAL_MULTIPLE or self._drops:
                found[hp, fp, "dead" if multiples >= wounding.FATAL_MULTIPLE else "unconscious"] += chance
                return
            rolls = multiples - wounding.multiples_below_zero(self.sheet, before)
        for after, share in self.after_rolls(rolls, knockdown, state).items():
            found[hp, fp, after] += chance * share

    def _after_rolls(self, death_rolls: int, knockdown: int | None, state: State) -> dict[State, float]:
        found: defaultdict[State, float] = defaultdict(float)
        if death_rolls and state != "dead":
            dying, hard_to_kill = self._dying or state == "dying", self.sheet.has.hard_to_kill
            for total, chance in _chances_of(3):
                verdict = wounding.death_verdict(self.house, hard_to_kill, total, self._death, dying)
                after = state if state == "dying" and verdict != "dies" else _STATE_AFTER.get(verdict, state)
                for each, share in self.after_rolls(death_rolls - 1, knockdown, after).items():
                    found[each] += chance * share
        elif knockdown is not None and state not in OUT:
            for total, chance in _chances_of(3):
                found[_STATE_AFTER.get(wounding.knockdown_verdict(self.house, total, knockdown), state)] += chance
        return found or {state: 1.0}


class Chain:
    """Hits of one kind, one after another."""

    def __init__(self, injuries: Injuries, hit: Hit) -> None:
        self._injuries, self._tiring = injuries, hit.damage.type == "fat"
        self._blows: defaultdict[tuple[int, int | None], float] = defaultdict(float)
        for blow, chance in blows(injuries.sheet, hit):
            self._blows[blow.injury, None if self._tiring else injuries.knockdown_target(blow)] += chance
        self.after = cache(self._after)

    def _after(self, victim: Victim, hits: int) -> Spread:
        if not hits or victim[2] == "dead":
            return {victim: 1.0}
        found: defaultdict[Victim, float] = defaultdict(float)
        if hits > 1:
            for before, chance in self.after(victim, hits - 1).items():
                for after, share in self.after(before, 1).items() if chance > NEGLIGIBLE else ():
                    found[after] += chance * share
            return found
        for (injury, knockdown), chance in self._blows.items():
            struck = self._tired(victim, injury) if self._tiring else (victim, injury, knockdown)
            self._injuries.add_injury(found, *struck, chance)
        return found

    def _tired(self, victim: Victim, points: int) -> tuple[Victim, int, int | None]:
        sheet, (hp, fp, state) = self._injuries.sheet, victim
        lost, injury = wounding.fatigue_lost(sheet, fp, points)
        state = "unconscious" if points and wounding.is_spent(sheet, fp - lost) and state not in OUT else state
        return (
            (hp, fp - lost, state),
            injury,
            self._injuries.knockdown_target(wounding.plain_blow(sheet, sheet.torso, injury)),
        )
