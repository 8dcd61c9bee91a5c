"""What the GM must be able to read off the fight screen."""

from itertools import pairwise

import pytest

from campaigns.translations.catalogs import catalog_of, languages
from engine.speech import called, say, speaking
from referee.display import Body, BodyPart
from referee.seat import GM
from referee.wording.lines import plain
from screens.fight.body_figure import body_lines
from screens.toolkit.glyphs import in_ascii
from tests.demos import every_game

TITLES = (" Initiative ", " Actions ", " Damage ", " Dice log ")


def fight_of(gm, fighters):
    sheets = gm.session.game.sheets
    gm.type(f"end\nadd {fighters // 2} {sheets.usual_hero} side party, {fighters // 2} {sheets.usual_foe}\nall auto\n")
    assert len(gm.world.fighters()) == fighters
    return gm


@pytest.mark.parametrize("language", languages())
@every_game
def test_ten_fighters_have_a_row_each_and_nine_steps_in_ten_are_in_sight(seat, rules, language):
    gm, in_sight = seat("demo", rules), []
    gm.type(f"language {language}\n")
    with speaking(catalog_of(language)):
        titles = [f" {say(title.strip())} " for title in TITLES]
        more_to_see = say("{key} for the rest", key="PgUp")
    while len(in_sight) < 120:
        fight_of(gm, 10)
        while len(in_sight) < 120 and gm.session.view(GM).on_enter.command != "end":
            gm.shell.press("enter")
            rows = [plain(row) for row in gm.draw()]
            assert [title for title in titles if title not in "".join(rows)] == []
            names = [row.split("│ ")[0].split("│")[-1] + row[:24] for row in rows[2:12]]
            with speaking(gm.shell.language):
                fighters = [called(person.name) for person in gm.world.fighters()]
            assert [each for each in fighters if not any(each in name for name in names)] == []
            in_sight.append(more_to_see not in "".join(rows))
    assert sum(in_sight) >= 0.9 * len(in_sight)


@every_game
@pytest.mark.parametrize("size", [(120, 35), (200, 50)])
def test_a_large_screen_has_the_arithmetic_the_sheet_and_the_notes(seat, rules, size):
    gm = seat("demo", rules, size=size)
    text = gm.type("round\n")
    assert [title for title in (*TITLES, " Arithmetic ", " Sheet ", " Notes ") if title not in text] == []
    assert gm.world.fight.notes.split()[0] in text


@every_game
def test_in_a_crowd_the_hurt_come_before_the_rest(seat, rules):
    gm = fight_of(seat("demo", rules), 60)
    last = gm.session.view(GM).rows[-1].name
    gm.type(f"{last} hurt 1\nnote so that it is no longer the latest\n")
    assert f"{last} " in "".join(gm.text.split("\n")[2:12])


def test_a_name_that_is_cut_keeps_its_number(seat):
    gm = seat("demo", "fusion")
    text = gm.type("add 2 Smuggler of the northern docks STY 3 knife\nAnna pistol Smuggler of the northern docks 2\n")
    assert text.split("\n")[2].count("…2") == 1
    assert sum("Smuggler of t…" in row for row in text.split("\n")[3:10]) == 2


def test_the_last_step_stands_out_and_one_key_opens_its_arithmetic(seat):
    gm = seat("demo", "fusion")
    gm.type("\n\n")
    (told,) = [row for row in gm.text.split("\n") if "▎" in row and "──" not in row.split("│")[1]]
    assert ("Bo beats Thug 1" in told, "SMI 4 + melee 4" in gm.text) == (True, False)
    assert "SMI 4 + melee 4 + club 2" in gm.type("<f4>")
    assert "Dice log" in gm.type("<f4>")
    assert "higher of" not in gm.text
    assert "Thug 1 takes" in gm.type("log full\n")


def test_the_body_is_that_of_whoever_was_just_hit_until_the_selection_moves(seat):
    gm = seat("demo", "fusion")
    assert ("┬ Viggo ─" in gm.type("Viggo hurt 5 ra\n"), "right arm: −1 revolver" in gm.text) == (True, True)
    assert "┬ Bo ─" in gm.type("<down>")


@pytest.mark.parametrize("shape", ["person", "quadruped", "bird", "other"])
def test_a_body_reads_without_color_and_in_ascii(shape):
    parts = (BodyPart("head", "head", 7, 3), BodyPart("torso", "torso", 2, 1), BodyPart("", "fin", 4, 2, True))
    text = in_ascii("\n".join(map(plain, body_lines(Body(shape, parts, [[("−2 all", "bad")]]), [], 25, 9))))
    assert ("?" in text, "-2 all" in text, "fin 4 crippled" in text) == (False, True, True)
    assert ("head 7" if shape == "other" else "7!") in text


def test_an_unhurt_figure_gives_its_room_to_effects_and_ammunition(seat):
    gm = seat("demo", "fusion")
    text = gm.type("Anna gets steady +1 attack for 10min\n")
    assert ("steady 10 min:" in text, "pistol: 12 shots left" in text, "( · )" in text) == (True, True, False)


def test_conditions_drop_their_time_before_one_is_dropped_from_the_row(seat):
    gm = seat("demo", "fusion")
    text = gm.type("Bo gets blessed +1 attack for 10min\nBo is muddy for 12\n")
    row = next(row for row in text.split("\n") if "crowbar →" in row)
    assert ("blessed" in row, "muddy" in row) == (True, True)


def test_all_open_rolls_are_listed_with_their_traits_and_any_can_be_answered(seat):
    gm = seat("demo", "fusion", "--dice", "table")
    text = gm.type("\n")
    assert ("KOO 4 + missile 3 + pistol 2" in text, "SMI 4 + melee 4 + club 2" in text) == (True, True)
    text = gm.type("bo 2/1\nnote it rains\n")
    assert ("KOO 4 + missile 3" in text, "SMI 4 + melee 4" in text, "Note: it rains" in text) == (True, False, True)


def test_round_stops_to_offer_a_new_target(seat):
    gm = seat("demo", "fusion")
    before = gm.type("t1 is dead\n") and gm.world
    assert "Bo would lose the turn" in gm.type("round\n")
    assert gm.world == before


@pytest.mark.parametrize(("line", "figure"), [("t1 remove", "target gone"), ("t1 surrender", "target gave up")])
def test_a_target_that_is_not_down_is_not_called_so(seat, line, figure):
    assert figure in seat("demo", "fusion").type(f"{line}\n")


def test_a_long_refusal_leaves_the_panes_their_border(seat):
    gm = seat("demo", "fusion")
    rows = gm.type("Anna task\n").split("\n")
    assert (rows[-5][0], "pick the lock" in rows[-4], rows[-2]) == ("╰", True, " > Anna task")


def test_a_long_dying_name_does_not_clip_the_header(seat):
    gm = seat("demo", "fusion")
    header = gm.type(f"Bo rename {'Bartholomew ' * 5}\nBarth hurt 10 ll\n").split("\n")[0]
    assert ("dies in 15 min" in header, "round 1" in header, header.endswith("saved")) == (True, True, True)


def test_ctrl_c_on_an_empty_line_asks_for_a_second(seat):
    gm = seat("demo", "fusion")
    assert "again to quit" in gm.type("<ctrl+c>")
    gm.type("<down><ctrl+c>")
    assert not gm.shell.done
    gm.shell.press("ctrl+c")
    assert gm.shell.done


def test_a_second_program_offers_to_watch_and_enter_takes_nothing_over(seat):
    gm = seat("demo", "fusion")
    second = seat()
    assert "In use" in second.text
    assert "Players' view" in second.type("\n\n")
    assert "Take over?" in seat().type("t\n\n")
    assert "round 2" in gm.type("round\n")


def test_a_moved_file_is_offered_its_campaign(seat, tmp_path):
    (tmp_path / "a.toml").write_text('name = "Ours"\nrules = "fusion"\n[[characters]]\nname = "Ida"\n')
    gm = seat("play", tmp_path / "a.toml")
    gm.type("Ida hurt 2\n")
    gm.close()
    gm = seat("play", (tmp_path / "a.toml").rename(tmp_path / "b.toml"))
    assert "Has this file moved?" in gm.text
    gm.type("\n")
    assert (gm.person("Ida").points("torso"), gm.shell.page) == (2, gm.shell.fight)


def test_the_strip_shows_who_stands_where_and_a_shot_with_no_distance_is_warned_of(seat):
    gm = seat("demo", "fusion")
    border, strip = next(pair for pair in pairwise(gm.text.split("\n")) if "Places" in pair[0])
    assert border.index("9 m") == strip.index("Viggo")
    assert "Gunman has no place: try Gunman place 0" in gm.type("add gunman\n")
    assert "NO DISTANCE" in gm.type("Anna pistol Gunman")


def test_a_prepared_gunfight_opens_in_under_thirty_keys(seat):
    gm = seat("demo", "fusion")
    entries = ["party place 0 cover 50", "3 gunman place 15 cover 50"]
    gm.type("end\nencounters\nncrates\n" + "<down>" * 3 + "".join(f"{entry}\n" for entry in entries) + "<ctrl+s>q")
    gm.type(keys := "start cr\nall auto\n\n")
    assert (len(keys), gm.world.fight.locked, gm.world.combatants[gm.person("Gunman 1").id].cover) == (19, True, 50)
    assert "→ Gunman 1, 15 m" in gm.text


@every_game
def test_one_key_puts_a_count_from_the_balance_chart_into_the_encounter(seat, rules):
    gm = seat("demo", rules)
    kind = gm.session.game.sheets.usual_foe
    gm.type(f"encounters\nb{kind}\n")
    gm.work_until(lambda: "   2× " in gm.text or not gm.shell.page.chart.running)
    assert "the party wins" in gm.type("s")
    gm.type("<home>\n")
    assert [each.count for each in gm.world.encounters[0].entrants if each.name == kind] == [1]
    assert "Encounters" in gm.text


def test_a_forecast_from_the_list_of_encounters_leads_back_to_it(seat):
    gm = seat("demo", "fusion")
    gm.type("encounters\nf")
    gm.work_until(lambda: "% to " in gm.text)
    assert ("Forecast: gunfight" in gm.type("s"), "Encounters" in gm.type("q")) == (True, True)


def test_a_blow_that_will_not_reach_says_so_and_whoever_leaves_cover_is_pointed_out(seat):
    gm = seat("demo", "fusion")
    assert "won't reach" in gm.type("Bo close Viggo and crowbar Viggo\nViggo go 29\n")
    assert "type Viggo cover 0" in gm.type("\n")


def test_a_change_to_a_sheet_leaves_the_story_once_that_has_moved_on(seat):
    gm = seat("demo", "fusion")
    assert "GM sets Anna's STY" in gm.type("Anna set STY 5\nBo set STY 2\n")
    assert "GM sets" not in gm.type("Bo is prone\n")


def test_the_shots_that_are_left_are_told_once(seat):
    screen = seat("demo", "fusion", size=(160, 50)).type("Anna set STY 5\n")
    assert "shots left" in screen
    assert "loaded" not in screen
