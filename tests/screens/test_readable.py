"""Names, signs and hints on the screen, as a newcomer reads them."""

import pytest

from referee.seat import GM
from tests.demos import every_game


def renamed(gm, **names):
    for old, new in names.items():
        gm.type(f'{old} set name "{new}"\n')
        assert gm.person(new)
    return gm.type("<esc>")


@pytest.mark.parametrize(
    ("name", "first"), [("Bjørn Østergaard", "Bjørn"), ("Gracious Mother Lunthilde of Dabben-Velben", "Lunthilde")]
)
def test_rows_and_places_use_a_first_name(seat, name, first):
    gm = seat("demo", "fusion")
    gm.type("Viggo revolver Anna\n")
    rows = renamed(gm, Anna=name).split("\n")[2:10]
    assert f"revolver → {first}" in "".join(rows)
    assert (first in rows[0], first in rows[-1], "…" in "".join(rows)) == (True, True, False)


def test_two_who_share_a_first_name_keep_their_whole_names_and_the_verb_stays(seat):
    gm = seat("demo", "fusion")
    gm.type("Viggo revolver Anna\n")
    text = renamed(gm, Anna="Bjørn Østergaard-Kristoffersen", Cleo="Bjørn Vestergaard")
    assert "revolver → Bjørn Øster" in text


@pytest.mark.parametrize(
    ("rules", "explained"),
    [("fusion", "To = torso"), ("gurps", "rnd = damage taken this round"), ("gurps4", "FP = fatigue points left")],
)
@pytest.mark.parametrize("key", ["?", "<f4>"])
def test_help_and_the_arithmetic_explain_the_signs(seat, rules, explained, key):
    gm = seat("demo", rules, size=(160, 200))
    gm.type("round\n")
    assert explained in gm.type(key)


def test_only_an_offered_command_asks_to_be_confirmed(seat):
    gm = seat("demo", "fusion")
    gm.type("round\nnonsense\n")
    assert "again to confirm" not in gm.type("<f4>")
    gm.type("<esc><esc>foes hurt 30 head\n")
    assert "again to confirm" in gm.type("\n")


@every_game
def test_no_command_is_suggested_twice_or_aimed_at_a_leg(seat, rules):
    gm = seat("demo", rules)
    for _ in range(4):
        for person in gm.world.fighters():
            commands = gm.session.suggestion(GM, person.id).commands
            assert len(set(commands)) == len(commands)
            assert not any(command.endswith("at leg") for command in commands)
        gm.type("round\n")


def test_the_marks_on_the_body_are_explained_once_someone_is_hurt(seat):
    gm = seat("demo", "fusion", size=(160, 200))
    assert "x cannot be used" not in gm.type("?")
    assert "x cannot be used" in gm.type("Viggo hurt 10 ra\n?")
