"""The map on the fight screen, and in the encounter form."""

import pytest

from referee.seat import AUDIENCE
from referee.wording.lines import plain
from tests.screens.test_player import beside
from tests.screens.test_preparing import go_to


@pytest.fixture
def gm(seat):
    gm = seat("demo", "fusion")
    gm.type("end\nstart shipment\n")
    return gm


def toned(gm, tone):
    return "".join(text for row in gm.draw() for text, own in row if own == tone).split()


def test_the_way_and_the_shot_show_before_enter(gm):
    gm.type("Anna go I5 and pistol Thug 2")
    assert gm.matches("fusion-map")
    assert toned(gm, "way") == ["•"] * 6 and toned(gm, "loud") == ["2"]
    gm.type("<ctrl+u>")
    assert toned(gm, "way") == []


def test_the_arrow_keys_choose_a_hex_where_one_is_wanted(gm):
    gm.type("Cleo go<right><right><up>")
    assert gm.line == "Cleo go D5"
    gm.type("<ctrl+u>paint wall C2 <right><right>")
    assert gm.line == "paint wall C2 E2"
    gm.type("<ctrl+u>say hello<left>x")
    assert gm.line == "say hellxo"
    gm.type("<ctrl+e><ctrl+u>Cleo go D5<left>1")
    assert gm.line == "Cleo go D15"
    gm.type("<ctrl+e><ctrl+u><right><right>")
    assert gm.line == "go D4"


def test_the_map_follows_whoever_is_selected_and_marks_the_others(gm):
    gm.type("map 90x60\nBo place BX50\n")
    assert "↘B" in gm.text
    assert "↖A" in gm.type("<down>") and " 50 " in gm.text
    assert "Initiative" not in gm.type("zoom map\n")
    assert "Initiative" in gm.type("end\n")


def test_a_far_hex_is_shown_when_the_typing_pauses_and_the_cursor_at_once(gm):
    def at_once(*keys):
        for key in keys:
            gm.shell.press(key)
            rows = gm.draw()
        return "\n".join(map(plain, rows))

    gm.type("map 90x60\n")
    assert " 49 " not in at_once(*"Bo place BX50")
    assert " 49 " in gm.text
    assert " 49 " in at_once("ctrl+u")
    assert " 49 " not in gm.text
    assert " 41 " in at_once(*"Cleo go", *["down"] * 36)
    assert " 41 " in gm.text and gm.shell.pause() is None


def test_a_large_map_stays_put_on_a_players_screen_when_foes_come_into_sight(gm):
    gm.type("map 90x60\n")
    player = beside(gm, AUDIENCE)
    player.size = (120, 35)

    def rows_over_the_map():
        return player.text.partition(" Map ")[0].count("\n")

    before = rows_over_the_map()
    for name in ("Uno", "Dos", "Tres", "Cuatro", "Cinco"):
        gm.type("add Thug place T15\n")
        gm.type(f"{gm.world.fighters()[-1].name} rename {name}\n")
    assert "Cinco" in player.text and rows_over_the_map() == before


@pytest.mark.parametrize("size", [(20, 6), (40, 12), (60, 9), (80, 24), (116, 29), (120, 35), (200, 50), (200, 30)])
def test_sixty_fighters_fit_any_screen(gm, size):
    gm.type("map 40x30\nadd 55 Thug place T15\nAnna go T12")
    gm.size = size
    assert {len(row) for row in ("".join(text for text, _ in row) for row in gm.draw())} == {size[0]}


def test_an_encounter_is_painted_and_peopled_in_its_form(seat):
    gm = seat("demo", "gurps")
    gm.type("encounters\nnden")
    go_to(gm, "map", role="value")
    gm.type("  <right><right><right><down><down>r<up>+<left><left>\n<ctrl+z>o<left>\nq")
    assert "20×12" in gm.text and "Map" in gm.text
    gm.type("<ctrl+s>")
    den = gm.world.encounters[-1]
    assert [row[:5] for row in den.map.split()[:4]] == ["####.", "#.o#.", "####.", "....."]
    assert [entrant.place for entrant in den.entrants] == ["C2", "C2", None]
