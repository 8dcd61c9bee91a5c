"""The odds of a roll that is made on the spot."""

from engine.modifiers import total_of
from engine.odds import Distribution, Odds
from games.fusion.rules.checks import Check, prepare
from games.fusion.rules.odds.throws import Result, goes_on, odds_of_beating, only_if, plain_odds, results, terms_for
from games.fusion.rules.state import FusionWorld


def check_odds(world: FusionWorld, check: Check, against: Check | None = None) -> Odds:
    """Returns the odds of the check. With `against`, success is winning the opposed roll."""
    own = _results(world, check)
    return odds_of_beating(own, _results(world, against)) if against else plain_odds(own)


def _results(world: FusionWorld, check: Check) -> Distribution[Result]:
    prepared = prepare(world, check)
    rolled = results(terms_for(world.house, prepared.pool, total_of(prepared.modifiers), check.options.fate))
    if not check.who:
        return rolled
    return only_if(goes_on(world.house, world.people[check.who]), rolled)
