"""The forecast against what symmetry and arithmetic say."""

import random
import time
from collections import Counter
from math import comb, sqrt

import pytest

from engine.dice import Question
from engine.fight.playout import ROUND_LIMIT, TARGETING, Ending
from engine.scene import Scene
from referee.forecast.balance import ROW_PRECISION
from referee.forecast.dice import OwnDice
from referee.forecast.forecast import FORECAST_PRECISION
from referee.forecast.precision import Share, interval, mean_and_margin
from referee.forecast.starting import job_for, start_forecast
from referee.forecast.tally import DRAW, Tally
from referee.forecast.worker import opening_position, play
from referee.requests import StartForecast
from tests.demos import demo_fight, every_game

FIGHTERS = {
    "fusion": {
        "attributes": {"STY": 4, "SMI": 3, "KOO": 3, "UDH": 2},
        "skills": {"melee": 3, "missile": 2},
        "weapons": ["sword", "rifle"],
    },
    "gurps": {"attributes": {"ST": 14, "DX": 13, "HT": 8}},
    "gurps4": {"attributes": {"ST": 14, "HT": 9}, "attacks": [{"name": "axe", "skill": 15, "damage": "sw+2 cut"}]},
}


def campaign(rules, party, foes):
    characters = [
        {"name": f"{side.title()}{'abc'[index]}", "side": side, **sheet}
        for side, sheets in (("party", party), ("foes", foes))
        for index, sheet in enumerate(sheets)
    ]
    encounter = {"name": "all", "with": [character["name"] for character in characters]}
    return {"rules": rules, "characters": characters, "encounters": [encounter]}


def played(game, numbers, seed=1, targeting="random"):
    world = game.referee.world
    job = job_for(
        game.referee.game, world, StartForecast(None if world.fight else world.encounters[0], targeting), seed
    )
    return list(play(job, opening_position(job), numbers))


def endings(game, numbers, **keys):
    return [fight.ending for fight in played(game, numbers, **keys)]


def wins(game, fights, **keys):
    return Counter(ending.winner for ending in endings(game, range(fights), **keys))


def within(share, count, total):
    """Six standard deviations, which other dice would miss twice in a billion times."""
    return abs(count - share * total) <= 6 * sqrt(total * share * (1 - share))


def assert_comes_out_as(shares, game):
    tally = Tally()
    for fight in played(game, range(6000)):
        tally.count(*fight)
    for side, share in shares.items():
        assert within(share, tally.wins[side], 6000)
        chance = tally.chances_to_win(side)[side]
        assert chance.fights > 6000
        assert within(share, chance.value * chance.fights, chance.fights)


@pytest.mark.parametrize(("count", "total", "bounds"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))])
def test_the_interval_is_wilsons(count, total, bounds):
    assert interval(count, total) == pytest.approx(bounds, abs=1e-4)


def resampled(precision, chance, generator):
    """Returns the share of wins when coin tosses stand for the fights, and stop as those would."""
    won = tossed = 0
    while (needed := precision.next_stage([Share.of(won, tossed)], tossed)) > tossed:
        won += sum(generator.random() < chance for _ in range(needed - tossed))
        tossed = needed
    return Share.of(won, tossed)


def covers(share, chance):
    low, high = share.interval
    return low <= chance <= high


@pytest.mark.parametrize("precision", [FORECAST_PRECISION, ROW_PRECISION])
@pytest.mark.parametrize("chance", [0.02, 0.05, 0.1, 0.25, 0.5, 0.93])
def test_intervals_cover_the_truth_though_the_fights_stop_when_it_looks_sharp(precision, chance):
    generator = random.Random(1)
    shares = [resampled(precision, chance, generator) for _ in range(1000)]
    assert sum(covers(share, chance) for share in shares) >= 925
    assert max(high - low for low, high in (share.interval for share in shares)) <= 2 * precision.half_width


def race(generator, target):
    """Plays a toy fight: the party rolls against the target and the foes against 10, and two hits win."""
    dice = OwnDice(generator, one_side={1})
    hits = {1: 0, 2: 0}
    while True:
        for who, side, needed in ((1, "party", target), (2, "foes", 10)):
            hits[who] += dice.roll(Question(who, "attack", 3, "total", target=needed)).total <= needed
            dice.roll(Question(who, "location", 3, "total"))
            if hits[who] == 2:
                return Ending(side, 1, {}), dice.luck


def chance_in_a_race(hit):
    def second_hit_at(turn, chance):
        return (turn - 1) * chance**2 * (1 - chance) ** (turn - 2)

    def not_yet_two(turns):
        return (1 + turns) / 2**turns

    return sum(second_hit_at(turn, hit) * not_yet_two(turn - 1) for turn in range(2, 100))


@pytest.mark.slow
@pytest.mark.parametrize("precision", [FORECAST_PRECISION, ROW_PRECISION])
@pytest.mark.parametrize(("target", "throws"), [(7, 35), (9, 81), (13, 181)])
def test_intervals_cover_the_truth_when_luck_is_taken_out(table, precision, target, throws):
    generator = random.Random(1)
    world = table(campaign("gurps", [{}], [{}])).referee.world
    truth = chance_in_a_race(throws / 216)
    chances = []
    fights = 0
    for _ in range(300):
        tally = Tally()
        while (needed := precision.next_stage(tally.chances_to_win("party").values(), tally.played)) > tally.played:
            for _ in range(needed - tally.played):
                ending, luck = race(generator, target)
                tally.count(ending, world, luck)
        chances.append(tally.chances_to_win("party")["party"])
        fights += tally.played
    assert sum(covers(chance, truth) for chance in chances) >= 274
    has_too_few_losses = precision is ROW_PRECISION and target == 13
    assert (sum(chance.fights for chance in chances) > fights) is not has_too_few_losses


def test_rolls_that_only_the_losing_side_makes_do_not_tilt_its_chance(table):
    generator = random.Random(1)
    world = table(campaign("gurps", [{}], [{}])).referee.world
    tilts = []
    for _ in range(100):
        tally = Tally()
        for number in range(200):
            is_lost = number < 40
            luck = {f"roll {each}": generator.randint(-99, 99) for each in range(10 * is_lost)}
            tally.count(Ending("foes" if is_lost else "party", 1, {}), world, luck)
        tilts.append(tally.chances_to_win("foes")["foes"].value - 0.2)
    assert abs(sum(tilts) / len(tilts)) < 0.006


def test_the_chances_add_up_to_one_and_a_rare_end_keeps_its_plain_share(table):
    generator = random.Random(1)
    world = table(campaign("gurps", [{}], [{}])).referee.world
    tally = Tally()
    for _ in range(199):
        ending, luck = race(generator, 9)
        tally.count(ending, world, luck)
    tally.count(Ending(None, 50, {}), world, {"death": 500})
    chances = Tally.from_line(tally.as_line().encode()).chances_to_win("party", "foes", DRAW)
    assert chances[DRAW] == Share.of(1, 200)
    assert chances["party"].value != tally.wins["party"] / 200
    assert sum(chance.value for chance in chances.values()) == pytest.approx(1)


def test_the_interval_of_copies_covers_though_they_all_fall_together():
    generator = random.Random(1)
    wiped_out = [sum(generator.random() < 0.3 for _ in range(400)) for _ in range(1000)]
    assert 925 <= sum(covers(Share.among_copies([count] * 6, [400] * 6), 0.3) for count in wiped_out) <= 975


def test_the_interval_of_the_mean_rounds_covers():
    generator = random.Random(1)
    lengths = [1, 2, 2, 3, 3, 3, 4, 5, 7, 10]
    means = [mean_and_margin(Counter(generator.choices(lengths, k=100))) for _ in range(1000)]
    assert 925 <= sum(abs(mean - 4) <= margin for mean, margin in means) <= 975


def finished(estimate):
    while estimate.running:
        time.sleep(0.01)
        estimate.poll()
    return estimate.as_json()


@pytest.mark.slow
def test_a_forecast_stops_when_sharp_with_the_first_fights_whatever_the_workers(table, monkeypatch):
    def gunman(dice):
        return {"attributes": {"KOO": dice}, "weapons": [{"name": "cannon", "kind": "firearm", "damage": 30}]}

    game = table(campaign("fusion", [gunman(6)], [gunman(1)])).referee
    request = StartForecast(game.world.encounters[0], "random")

    def started(workers, fights=None):
        monkeypatch.setattr("referee.forecast.pool.worker_count", lambda: workers)
        return start_forecast(game.game, game.world, request, 1, fights)

    forecast = started(workers=3)
    answer = finished(forecast)
    assert 400 < answer["fights"] < 2400
    assert answer == finished(started(workers=1)) == finished(started(workers=2, fights=answer["fights"]))
    forecast.sharpen()
    assert finished(forecast) == finished(started(workers=1, fights=2400))


@pytest.mark.parametrize("rules", FIGHTERS)
@pytest.mark.parametrize("targeting", TARGETING)
def test_mirrored_sides_win_equally_often(table, rules, targeting):
    side = [FIGHTERS[rules]] * 2
    won = wins(table(campaign(rules, side, side)), 300, targeting=targeting)
    assert won[None] < 120
    assert within(0.5, won["party"], won["party"] + won["foes"])


def test_joining_first_is_no_advantage_where_the_first_blow_decides(table):
    side = [{"dodge": 0, "hp": 1, "attributes": {"HT": 3}, "attacks": [{"name": "slay", "skill": 16, "damage": "60"}]}]
    assert within(0.5, wins(table(campaign("gurps", side, side)), 1500)["party"], 1500)


def test_a_fusion_duel_in_which_any_hit_kills_comes_out_as_solved(table):
    def gunman(dice):
        return {"attributes": {"KOO": dice}, "weapons": [{"name": "cannon", "kind": "firearm", "damage": 30}]}

    def sixes(dice):
        return [comb(dice, count) * 5 ** (dice - count) / 6**dice for count in range(dice + 1)]

    # More sixes shoots first; a tie kills both, unless it is at none and the round is played again.
    rounds = Counter()
    for ours, p in enumerate(sixes(5)):
        for theirs, q in enumerate(sixes(3)):
            if ours or theirs:
                rounds["party" if ours > theirs else "foes" if theirs > ours else DRAW] += p * q
    shares = {side: share / rounds.total() for side, share in rounds.items()}
    assert_comes_out_as(shares, table(campaign("fusion", [gunman(5)], [gunman(3)])))


def test_a_gurps_duel_in_which_any_hit_kills_comes_out_as_solved(table):
    def rabbit(speed, skill, dodge):
        attacks = [{"name": "slay", "skill": skill, "damage": "60"}]
        return {"speed": speed, "dodge": dodge, "attributes": {"HT": 3}, "attacks": attacks}

    # Of 216 throws, 4 are critical; 20 are at most 6, 56 at most 8, 81 at most 9 and 160 at most 12.
    first = (4 + (81 - 4) * (1 - 56 / 216)) / 216
    second = (4 + (160 - 4) * (1 - 20 / 216)) / 216
    game = table(campaign("gurps", [rabbit(20, 9, 6)], [rabbit(1, 12, 8)]))
    assert_comes_out_as({"party": first / (1 - (1 - first) * (1 - second))}, game)


@pytest.mark.parametrize("rules", FIGHTERS)
def test_the_same_seed_gives_the_same_fights_however_they_are_shared_out(table, rules):
    side = [FIGHTERS[rules]] * 2
    game = table(campaign(rules, side, side))
    whole = endings(game, range(20), seed=7)
    assert whole == endings(table(campaign(rules, side, side)), range(20), seed=7)
    assert whole[1::2] == endings(game, range(1, 20, 2), seed=7)
    assert whole != endings(game, range(20), seed=8)


@pytest.mark.parametrize("rules", FIGHTERS)
def test_a_running_fight_is_forecast_from_where_it_stands_and_left_as_it_was(table, rules):
    side = [FIGHTERS[rules]] * 3
    game = table(campaign(rules, side, side), dice="app")
    for line in ("start all", "next", "Foesa,Foesb is dead"):
        game.do(line)
    before = game.referee.world
    assert wins(game, 40)["party"] > 24
    assert game.referee.world == before


def test_a_fight_that_nobody_can_win_is_a_draw_at_the_round_limit(table):
    side = [{"dr": 50}]
    (ending,) = endings(table(campaign("gurps", side, side)), range(1))
    assert (ending.winner, ending.rounds) == (None, ROUND_LIMIT)


@pytest.mark.parametrize("rules", FIGHTERS)
def test_the_maimed_are_those_who_survive_it(table, rules):
    side = [FIGHTERS[rules]] * 2
    harms = [
        harm for ending in endings(table(campaign(rules, side, side)), range(150)) for harm in ending.harm.values()
    ]
    assert {"maimed", "killed", "knocked out"} == set().union(*harms)
    assert not any({"maimed", "killed"} <= harm for harm in harms)


@every_game
def test_the_work_that_a_forecast_leaves_out_changes_no_ending(table, rules, monkeypatch):
    games = [demo_fight(table, rules), table(campaign(rules, [FIGHTERS[rules]] * 3, [FIGHTERS[rules]] * 3))]
    hurried = [endings(game, range(15)) for game in games]
    monkeypatch.setattr("referee.forecast.worker.Scene", lambda world, dice, is_kept=True: Scene(world, dice))
    assert [endings(game, range(15)) for game in games] == hurried
