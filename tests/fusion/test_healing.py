"""F32 and F33."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.clock import DAY, HOUR
from engine.dice import DicePort
from engine.scene import Scene
from engine.world import World
from games.fusion.rules.body import PARTS, Wound
from games.fusion.rules.healing import pass_time
from games.fusion.rules.sheet import House, Sheet
from games.fusion.rules.state import Character
from tests.fusion.moves import fight, play, wounds


def torso_after(game, *lines):
    """The points on Anna's torso after each line."""
    return [game.do(line)["state"]["people"]["Anna"]["wounds"]["torso"] for line in lines]


@pytest.mark.parametrize(
    ("healer", "sheets", "dice"),
    [
        ("Cleo", {}, 9),
        ("Anna", {}, 4),
        ("Anna", {"Anna.specialties.Medicin": 1}, 6),
        ("Cleo", {"Cleo.specialties.medicine": 0}, 3),
    ],
)
def test_f32_the_medicine_specialty_picks_the_pool_and_a_success_is_one_point(table, healer, sheets, dice):
    game = table("fusion", sheets)
    game.do("Bo hurt 5 ll")
    game.do(f"{healer} treat Bo ll", f"{healer} treatment {dice}d: 3/0")
    assert wounds(game, "Bo") == {"left_leg": 4}


def test_f32_a_part_gets_one_attempt_until_it_is_hurt_again(table):
    game = table("fusion", {"Bo.wounds.head": 2})
    game.refuse("Cleo treat Bo head")
    game.refuse("Cleo treat Bo ll")
    game.do("Bo hurt 1 head")
    game.do("Cleo treat Bo head harder 1", "Cleo treatment 9d: 1/0")
    assert (wounds(game, "Bo"), game["Bo"]["conditions"]) == ({"head": 3}, [])
    game.refuse("Anna treat Bo head")
    game.do("Bo hurt 1 head")
    game.do("Anna treat Bo head", "Anna treatment 4d: 1/0")
    assert wounds(game, "Bo") == {"head": 3}


def test_f32_a_success_wakes_the_fainted(table):
    game = table("fusion")
    game.do("Bo hurt 8 ll", "Bo consciousness 4d: 0/0")
    game.do("Cleo treat Bo ll", "Cleo treatment 9d: 1/0")
    assert game["Bo"]["conditions"] == []


def test_f32_a_success_ends_the_rolls_before_each_action(table):
    game = table("fusion")
    game.do("Bo hurt 12 ll", "Bo consciousness 4d: 2/0")
    game.do("Cleo treat Bo ll", "Cleo treatment 9d: 1/0")
    assert play(game, "Bo check STY+melee") == [("Bo", "check", 8)]


@pytest.mark.parametrize(("second", "conditions"), [("1/0", []), ("0/0", ["dead"])])
def test_f32_each_part_in_danger_needs_its_own_success(table, second, conditions):
    game = table("fusion")
    game.do("Bo hurt 10 ll", "Bo consciousness 4d: 0/0")
    game.do("Bo hurt 10 la")
    game.do("Bo hurt 2 head")
    game.do("Cleo treat Bo head", "Cleo treatment 9d: 0/0")
    game.do("Cleo treat Bo ll", "Cleo treatment 9d: 1/0")
    assert game["Bo"]["conditions"] == ["dying", "unconscious"]
    game.do("Cleo treat Bo la", f"Cleo treatment 9d: {second}")
    assert game["Bo"]["conditions"] == conditions


def test_f32_a_part_that_the_failure_itself_put_in_danger_can_still_be_saved(table):
    game = table("fusion")
    game.do("Anna hurt 9 head", "Anna consciousness 3d: 1/0")
    game.do("Anna treat Anna head", "Anna treatment 4d: 0/0", "Anna consciousness 3d: 2/0")
    assert game["Anna"]["conditions"] == ["dying"]
    game.do("Cleo treat Anna head", "Cleo treatment 9d: 1/0")
    assert (game["Anna"]["conditions"], wounds(game, "Anna")) == ([], {"head": 9})


@pytest.mark.parametrize(
    ("points", "seconds"),
    [(1, 8 * HOUR), (3, 8 * HOUR), (4, DAY), (6, DAY), (7, 7 * DAY), (9, 7 * DAY), (10, 30 * DAY), (11, 30 * DAY)],
)
def test_f33_the_top_point_heals_at_its_own_rate_to_the_second(table, points, seconds):
    game = table("fusion", {"Anna.wounds.torso": points})
    assert torso_after(game, f"pass {seconds - 1}s", "pass 1s") == [points, points - 1]


def test_f33_time_is_counted_from_the_parts_own_last_change(table):
    game = table("fusion", {"Anna.wounds": {"torso": 1, "head": 1}})
    assert torso_after(game, "pass 7h", "Anna hurt 1", "pass 7h") == [1, 2, 2]
    assert game["Anna"]["wounds"]["head"] == 0
    game.do("Cleo treat Anna torso", "Cleo treatment 9d: 1/0")
    assert torso_after(game, "pass 7h", "pass 1h") == [1, 0]


def test_f33_harsh_time_neither_counts_toward_a_buffer_point_nor_undoes_rest(table):
    game = table("fusion", {"Anna.wounds.torso": 2})
    assert torso_after(game, "pass 5h", "pass 1w harsh", "pass 2h", "pass 1h") == [2, 2, 2, 1]


def test_f33_a_fights_rounds_count_toward_a_wounded_point_but_not_a_buffer_point(table):
    game = fight(table, "stretch 1d", "round", sheets={"Anna.wounds": {"torso": 4, "head": 3}})
    assert wounds(game, "Anna") == {"torso": 3, "head": 3}


def test_f33_the_dead_do_not_heal(table):
    game = table("fusion", {"Anna.wounds.torso": 4})
    assert torso_after(game, "Anna is dead", "pass 2w") == [4, 4]


@pytest.mark.parametrize(
    ("points", "hours", "again"), [(6, 8, 24), (9, 8, 7 * 24), (11, 27 * 24 + 8, 30 * 24), (3, 8, 8), (4, 8, 8)]
)
def test_f33_by_the_calendar_points_heal_at_six_daily_on_mondays_and_on_the_first(table, points, hours, again):
    game = table("fusion", {"Anna.wounds.torso": points}, healing="calendar")
    lines = f"pass {hours * HOUR - 1}s", "pass 1s", f"pass {again * HOUR - 1}s", "pass 1s"
    assert torso_after(game, *lines) == [points, points - 1, points - 1, points - 2]


@pytest.mark.parametrize("healing", ["elapsed", "calendar"])
@pytest.mark.parametrize("harsh", [False, True])
@given(
    points=st.dictionaries(st.sampled_from(PARTS), st.integers(1, 11), min_size=1),
    start=st.integers(0, 60 * 24),
    pieces=st.lists(st.integers(1, DAY) | st.integers(1, 600).map(lambda n: n * 2 * HOUR), min_size=2, max_size=8),
)
def test_f33_time_passed_in_pieces_heals_exactly_as_at_once(healing, harsh, points, start, pieces):
    person = Character(id=1, name="Anna", sheet=Sheet(), wounds={part: Wound(n) for part, n in points.items()})
    clock = datetime(2012, 1 + start // 24 // 28, 1 + start // 24 % 28, start % 24)
    world = World(name="", rules="fusion", clock=clock, house=House(healing=healing), people={1: person})
    at_once, in_pieces = Scene(world, DicePort()), Scene(world, DicePort())
    pass_time(at_once, sum(pieces), harsh)
    for seconds in pieces:
        pass_time(in_pieces, seconds, harsh)
    assert in_pieces.world == at_once.world
