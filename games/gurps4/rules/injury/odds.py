"""The chances of what hits do to someone: the order of `aftermath`, over every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from engine.modifiers import total_of
from engine.odds import CERTAIN, Distribution, dice_total
from engine.world import UNCONSCIOUS
from games.gurps4.rules.injury import aftermath, doses
from games.gurps4.rules.injury.aftermath import SLIGHT, Band, Gravity, Toll, Trial, Vitals
from games.gurps4.rules.injury.hits import Hit, blows_of, parts_hit
from games.gurps4.rules.sheet import House
from games.gurps4.rules.state import Character, Exposure
from games.gurps_common.chances import roll_odds


class Standing(Struct, frozen=True, cache_hash=True):
    """All about a victim that the rules look at. Victims with one standing differ only in their exact hit points."""

    vitals: Vitals
    band: Band
    fp: int


class Impact(Struct, frozen=True, cache_hash=True):
    """All about a blow's toll that the rules look at, besides the hit points that it takes."""

    fatigue: int
    exhaustion: tuple[Trial, ...]
    wounds: bool
    injures: bool
    """Whether it gets through at all, even if it only tires."""
    gravity: Gravity


Share = tuple[Standing, Distribution[int], Fraction]
"""Some of a victim's hit points, and a chance by which theirs are multiplied."""


class Prospects:
    """How someone may come out of a fight's blows: for each standing, its share of the chances of their hit points.

    Hit points are kept apart because a burst has thousands of them and few standings, and the rules are asked only once
    for each standing.
    """

    def __init__(self, hp_by_standing: dict[Standing, Distribution[int]]) -> None:
        self.hp_by_standing = hp_by_standing

    @staticmethod
    def gathered(shares: Iterable[Share]) -> "Prospects":
        by_standing: defaultdict[Standing, list[tuple[Distribution[int], Fraction]]] = defaultdict(list)
        for standing, hp, chance in shares:
            by_standing[standing].append((hp, chance))
        merged = {standing: Distribution.mixed(parts).rounded() for standing, parts in by_standing.items()}
        return Prospects({standing: hp for standing, hp in merged.items() if hp.ways})

    @staticmethod
    def together(group: "list[Prospects]") -> "Prospects":
        if len(group) == 1:
            return group[0]
        return Prospects.gathered(share for prospects in group for share in prospects.shares(CERTAIN))

    def shares(self, chance: Fraction) -> list[Share]:
        return [(standing, hp, chance) for standing, hp in self.hp_by_standing.items()]

    def knocked_out(self) -> "Prospects":
        return Prospects.gathered(
            (replace(standing, vitals=standing.vitals.after("passes out")), hp, CERTAIN)
            for standing, hp in self.hp_by_standing.items()
        )

    def fallen_and_still_up(self) -> "tuple[Prospects, list[Prospects]]":
        """Splits off those in which they are down, and groups the rest by all that bears on a defense."""
        fallen = {}
        still_up: defaultdict[object, dict[Standing, Distribution[int]]] = defaultdict(dict)
        for standing, hp in self.hp_by_standing.items():
            if standing.vitals.down:
                fallen[standing] = hp
            else:
                still_up[standing.vitals, standing.band.reeling, standing.fp][standing] = hp
        return Prospects(fallen), [Prospects(alike) for alike in still_up.values()]


def hp_in(shares: list[Share]) -> Distribution[int]:
    return Distribution.mixed([(hp, chance) for _, hp, chance in shares])


def standings_in(shares: list[Share]) -> Distribution[Standing]:
    return Distribution.mixed([(hp.all_as(standing), chance) for standing, hp, chance in shares])


class Injuries:
    """What hits do to one victim. It remembers its latest sums, since the options of a turn have most in common."""

    def __init__(self, house: House, victim: Character) -> None:
        self.house = house
        self.victim = victim
        self._band_of = lru_cache(maxsize=4096)(partial(aftermath.band_of, house, victim.sheet))
        self._impacts = lru_cache(maxsize=256)(self._work_out_impacts)
        self._fates = lru_cache(maxsize=4096)(self._work_out_fates)
        self._after_trials = lru_cache(maxsize=4096)(self._work_out_trials)
        self.after_hit = lru_cache(maxsize=64)(self._work_out_hit)
        now = Standing(aftermath.vitals_of(victim), self._band_of(victim.hp), victim.fp)
        self.start = Prospects({now: Distribution.certain(victim.hp)})

    def after_hits(self, prospects: Prospects, hit: Hit, numbers: dict[int, Fraction]) -> list[Share]:
        """Returns what comes of hits of one kind, given the chance of each number of them."""
        shares: list[Share] = []
        for number in range(1, max(numbers) + 1):
            prospects = self.after_hit(prospects, hit)
            if number in numbers:
                shares += prospects.shares(numbers[number])
        return shares

    def after_exposure(self, prospects: Prospects, exposure: Exposure | None) -> Prospects:
        """Returns what comes of the first cycle of a follow-up, or of an affliction."""
        if exposure is None or doses.is_immune(self.house, self.victim, exposure):
            return prospects
        hit = doses.hit_of(self.victim, exposure)
        stricken = self.after_hit(prospects, hit) if hit else prospects
        if exposure.dose.gives == UNCONSCIOUS:
            stricken = stricken.knocked_out()
        terms = doses.resistance_to(self.house, self.victim, exposure)
        if terms is None:
            return stricken
        resists = roll_odds(self.house, total_of(terms)).success
        return Prospects.gathered([*prospects.shares(resists), *stricken.shares(1 - resists)])

    def _work_out_hit(self, prospects: Prospects, hit: Hit) -> Prospects:
        if hit.linked is None and hit.follow_up is None:
            return self._after_blow(prospects, hit)
        shares: list[Share] = []
        for part, chance in parts_hit(self.victim, hit).items():
            first = replace(hit, among=(part,), linked=None, follow_up=None)
            for injured in (False, True):
                after = self._after_blow(prospects, first, injured)
                if linked := hit.linked_hit(part):
                    after = self._after_blow(after, linked)
                shares += self.after_exposure(after, doses.follow_up_of(hit, part, injured)).shares(chance)
        return Prospects.gathered(shares)

    def _after_blow(self, prospects: Prospects, hit: Hit, injured: bool | None = None) -> Prospects:
        """Returns what comes of one blow. With `injured`, only the share in which it does injury, or does none."""
        shares: list[Share] = []
        for standing, hp in prospects.hp_by_standing.items():
            if standing.vitals.dead:
                if not injured:
                    shares.append((standing, hp, CERTAIN))
                continue
            for impact, injury in self._impacts(hit, standing.fp).items():
                if injured not in (None, impact.injures):
                    continue
                for band, hp_left in hp.minus(injury).split(self._band_of).items():
                    shares += [(fate, hp_left, chance) for fate, chance in self._fates(standing, impact, band)]
        return Prospects.gathered(shares)

    def _work_out_impacts(self, hit: Hit, fp: int) -> dict[Impact, Distribution[int]]:
        """Returns each impact that a hit can have, with its share of the chances of the injury."""
        sheet = self.victim.sheet
        tolls = blows_of(self.house, self.victim, hit).map(partial(aftermath.toll_of, self.house, sheet, fp))

        def impact_of(toll: Toll) -> Impact:
            gravity = aftermath.gravity_of(self.house, sheet, toll.wound) if toll.wound else SLIGHT
            wounds = toll.wound is not None
            return Impact(toll.fatigue or 0, toll.exhaustion, wounds, wounds or toll.fatigue is not None, gravity)

        def injury_of(toll: Toll) -> int:
            return toll.wound.injury if toll.wound else 0

        return {impact: alike.map(injury_of) for impact, alike in tolls.split(impact_of).items()}

    def _work_out_fates(self, before: Standing, impact: Impact, band: Band) -> list[tuple[Standing, Fraction]]:
        """Returns the standings that an impact can lead to, when it leaves the hit points in that band."""
        trials = impact.exhaustion
        if impact.wounds:
            trials += aftermath.trials_of_a_wound(self.house, self.victim, before.band, band, impact.gravity)
        fates = self._after_trials(before.vitals, trials)
        return [(Standing(vitals, band, before.fp - impact.fatigue), chance) for vitals, chance in fates.items()]

    def _work_out_trials(self, vitals: Vitals, trials: tuple[Trial, ...]) -> Distribution[Vitals]:
        if not trials:
            return Distribution.certain(vitals)
        return self._after_trial(vitals, trials[0]).then(lambda after: self._after_trials(after, trials[1:]))

    def _after_trial(self, vitals: Vitals, trial: Trial) -> Distribution[Vitals]:
        if not trial.is_due(vitals):
            return Distribution.certain(vitals)
        if not trial.purpose:
            return Distribution.certain(vitals.after(trial.certain_verdict))
        judge = partial(aftermath.verdict_of, self.house, self.victim.sheet, vitals, trial)
        return dice_total(3).map(lambda total: judge(total, total_of(trial.terms))).map(vitals.after)
