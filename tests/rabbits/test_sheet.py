"""G7 and G8, and damage as people write it."""

from fractions import Fraction

import pytest

from engine.refusal import Refusal
from games.gurps_common.damage import Damage, parse_damage
from games.rabbits.rules.sheet import Sheet, damage_of
from games.rabbits.sheet_view import damage_in_words
from tests.rabbits.moves import spar

THRUST = """0 0 0 0 0 1d-5 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1
    2d 2d 2d+1 2d+1 2d+2 2d+2 3d-1 3d-1 3d 3d 3d+1 3d+1 3d+2 3d+2 4d-1 4d-1 4d 4d 4d+1 4d+1"""
SWING = """0 0 0 0 0 1d-5 1d-4 1d-3 1d-2 1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2
    4d-1 4d 4d+1 4d+2 5d-1 5d 5d+1 5d+1 5d+2 5d+2 6d-1 6d-1 6d 6d 6d+1 6d+1 6d+2 6d+2 7d-1 7d-1"""


@pytest.mark.parametrize(
    ("figures", "hp", "move", "dodge"),
    [
        ({"attributes": {}}, 10, 5, 5),
        ({"attributes": {"DX": 14, "HT": 13}}, 13, 6, 6),
        ({"combat_reflexes": True}, 10, 5, 6),
        ({"speed": 8.75, "hp": 4}, 4, 8, 8),
        ({"move": 2, "combat_reflexes": True}, 10, 2, 3),
        ({"dodge": 9, "combat_reflexes": True}, 10, 5, 9),
        ({"move": 0}, 10, 0, 0),
    ],
)
def test_g7_figures_are_derived_unless_stated(table, figures, hp, move, dodge):
    sorrel = table("gurps", {f"Sorrel.{key}": value for key, value in figures.items()})["Sorrel"]
    assert (sorrel["hp"], sorrel["move"], sorrel["dodge"]) == (hp, move, dodge)


@pytest.mark.parametrize(("base", "column"), [("thr", THRUST), ("sw", SWING)], ids=["thr", "sw"])
def test_g8_thrust_and_swing_for_every_strength(base, column):
    assert [str(damage_of(Sheet({"ST": strength}), base)) for strength in range(41)] == column.split()


def test_g8_above_the_table_the_sheet_must_state_what_an_attack_needs(table):
    game = spar(table, {"Sorrel.attributes.ST": 41, "Sorrel.thrust": "5d"})
    assert "swing" in game.refuse("bite Burdock")
    game.do("claw Burdock", "Sorrel attack 3d: 4", "Sorrel damage 5d: 6")
    assert game["Burdock"]["hp"] == 8


def test_g8_a_stated_swing_is_final():
    assert str(damage_of(Sheet({"ST": 10}, swing="2d+1"), "sw-3 cut")) == "2d-2 cut"


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("1d-2", Damage(dice=1, adds=-2)),
        ("1D6 + 1", Damage(dice=1, adds=1)),
        ("2d", Damage(dice=2)),
        ("thr-1 cut", Damage("thr", adds=-1, type="cut")),
        ("sw+2", Damage("sw", adds=2)),
        ("3dx2", Damage(dice=3, times=2)),
        ("1d+2(2) pi+", Damage(dice=1, adds=2, divisor=Fraction(2), type="pi+")),
        ("3", Damage(adds=3)),
        ("2d6×3 (0.5) Impaling", Damage(dice=2, times=3, divisor=Fraction(1, 2), type="imp")),
        ("d6−1", Damage(dice=1, adds=-1)),
    ],
)
def test_damage_is_read_as_people_write_it(text, damage):
    assert parse_damage(text) == damage == parse_damage(str(damage))


@pytest.mark.parametrize("text", ["", "1d8", "1d20", "thr+sw", "2d-1d", "1dx0", "1d(0)", "1d cutt", "1d+", "999d"])
def test_what_is_not_damage_is_refused(text):
    with pytest.raises(Refusal):
        parse_damage(text)


@pytest.mark.parametrize(
    ("written", "read"),
    [("0-2", "no damage"), ("1d-6", "no damage"), ("1d-5", "1d-5"), ("0-2 cut", "1 cut"), ("3", "3")],
)
def test_damage_reads_as_it_works_out(written, read):
    assert damage_in_words(parse_damage(written)) == read


def test_a_weak_rabbit_is_told_why_its_claw_does_nothing(table):
    rabbits = [{"name": "Pip", "attributes": {"ST": 3, "DX": 13}}, {"name": "Sorrel"}]
    evening = table({"name": "Warren", "rules": "gurps", "characters": rabbits})
    weak = "\n".join(evening.send("sheet Pip")["log"])
    assert "claw 13, no damage" in weak
    assert "ST 10 is the average rabbit" in weak
    assert "average" not in "\n".join(evening.send("sheet Sorrel")["log"])
