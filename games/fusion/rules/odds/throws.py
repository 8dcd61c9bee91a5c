"""All the ways that one pool can fall."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from msgspec import Struct

from engine.dice import Purchase, Ruling
from engine.odds import Distribution, Odds
from games.fusion.rules.pools import Pool, endurance_pool
from games.fusion.rules.rolls import dice_in, fumble_limit, house_ruling, judge_by_ruling
from games.fusion.rules.sheet import House
from games.fusion.rules.state import NO_PURCHASE, Character, Declared

_OTHER_FACES = 4


class Terms(Struct, frozen=True):
    """All that a roll's chances depend on."""

    dice: int
    grades: int
    fumble_above: int | None = None
    ruling: Ruling = "both"


class Result(Struct, frozen=True):
    """How a roll comes out."""

    sixes: int
    net: int
    fumble: bool


NO_ROLL = Result(0, 0, fumble=False)


def terms_for(house: House, pool: Pool, grades: int, fate: Purchase = NO_PURCHASE) -> Terms:
    return Terms(dice_in(pool, fate), grades + fate.grades, fumble_limit(pool), house_ruling(house))


def _result(terms: Terms, sixes: int, ones: int) -> Result:
    return Result(sixes, *judge_by_ruling(sixes, ones, terms.grades, terms.fumble_above, terms.ruling))


def _ways(terms: Terms) -> Iterator[tuple[Result, int]]:
    for sixes in range(terms.dice + 1):
        rest = terms.dice - sixes
        for ones in range(rest + 1):
            ways = comb(terms.dice, sixes) * comb(rest, ones) * _OTHER_FACES ** (rest - ones)
            yield _result(terms, sixes, ones), ways


@lru_cache(maxsize=1024)
def results(terms: Terms) -> Distribution[Result]:
    return Distribution.weighted(_ways(terms))


@lru_cache(maxsize=256)
def nets(terms: Terms) -> Distribution[int]:
    return results(terms).map(lambda result: result.net)


def results_of(house: House, action: Declared, pool: Pool, grades: int) -> Distribution[Result]:
    """Returns how a declared action can come out. Dice that are on the table already are taken as they lie."""
    if thrown := action.throw:
        terms = terms_for(house, pool, grades + thrown.grades)
        return Distribution.certain(_result(terms, thrown.dice.sixes, thrown.dice.ones))
    return results(terms_for(house, pool, grades, action.options.fate))


def stays_awake(house: House, person: Character, grades: int = 0) -> Distribution[bool]:
    return nets(terms_for(house, endurance_pool(person.sheet), grades)).map(bool)


def goes_on(house: House, person: Character, rolls: int = 1) -> Distribution[bool]:
    """Returns whether they get through that many actions, before each of which the dying roll to stay conscious."""
    awake = Distribution.certain(result=True)
    if person.in_danger:
        for _ in range(rolls):
            awake = awake.combine(stays_awake(house, person), lambda so_far, now: so_far and now)
    return awake


def only_if(happens: Distribution[bool], rolled: Distribution[Result]) -> Distribution[Result]:
    """Returns the results of a roll that may never be made."""
    return happens.combine(rolled, lambda is_made, result: result if is_made else NO_ROLL)


def plain_odds(own: Distribution[Result]) -> Odds:
    return Odds(own.chance(lambda result: result.net), own.chance(lambda result: result.fumble))


def odds_of_beating(own: Distribution[Result], theirs: Distribution[Result]) -> Odds:
    """Returns the odds of an opposed roll, in which a tie is no success."""
    wins = own.combine(theirs, lambda mine, other: mine.net > other.net)
    return plain_odds(own)._replace(success=wins.chance(bool))
