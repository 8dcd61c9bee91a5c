import errno
import os
import random
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from referee.seat import GM
from referee.wording.lines import plain
from tests.demos import every_game
from tests.strength import amounts
from tests.table import SCENARIOS


@every_game
def test_enter_alone_plays_the_demo_and_a_stray_one_does_not_end_it(seat, rules):
    gm = seat("demo", rules)
    assert gm.matches(f"{rules}-opening")
    gm.type("\n" * 9)
    assert gm.matches(f"{rules}-under-way")
    for _ in range(400):
        if gm.session.view(GM).on_enter.command != "end":
            gm.shell.press("enter")
    assert "Enter: end the fight" in gm.text
    gm.type("\n")
    assert (gm.line, bool(gm.world.fight)) == ("end", True)
    gm.type("\n\n\n")
    assert gm.world.fight is None
    assert gm.matches(f"{rules}-between-fights")


@every_game
def test_a_question_is_asked_on_the_line_and_enter_never_answers_it(seat, rules):
    gm = seat("demo", rules, "--dice", "table")
    gm.type("\n")
    save = gm.session.store.save
    gm.type("\n\n99\n")
    assert (gm.session.store.save, gm.line) == (save, "99")
    assert gm.matches(f"{rules}-question")


def test_enter_does_not_spend_the_turn_of_a_player_with_no_plan(seat):
    gm = seat("play", SCENARIOS / "gurps.toml")
    gm.type("start spar\n6\n1\n")
    before = gm.world
    assert "Sorrel decides" in gm.type("\n\n")
    assert gm.world == before


def test_enter_accepts_the_next_standing_foe(seat):
    gm = seat("demo", "fusion")
    assert "Enter: new plan: Bo → Thug 2" in gm.type("t1 hurt 13\n")
    assert "crowbar → Thug 2" in gm.type("\n")


def test_refused_text_stays_selected_to_be_replaced_or_edited(seat):
    gm = seat("demo", "fusion")
    assert "did you mean dodge?" in gm.type("Bo dodgw\n")
    gm.type("<backspace>e")
    assert gm.line == "Bo dodge"
    gm.type("x\nn")
    assert gm.line == "n"


def test_a_paste_stops_at_its_first_refusal_and_counts_the_rest(seat):
    gm = seat("demo", "fusion")
    gm.shell.paste("Bo hurt 1\r\n# why not\r\nBo hrut 1\r\nBo hurt 1\r\n\r\nBo hurt 1")
    assert "2 more lines were not run" in gm.text
    assert (gm.line, gm.person("Bo").points("torso")) == ("Bo hrut 1", 1)


@pytest.mark.parametrize(("first", "strength"), [("# setup", 4), ("Bbo set STY 4", 5)])
def test_pasted_commands_with_figures_are_not_taken_for_a_sheet(seat, first, strength):
    gm = seat("demo", "fusion")
    gm.shell.paste(f"{first}\nBo set STY 4\n")
    assert (gm.shell.page, gm.person("Bo").sheet.attributes["STY"]) == (gm.shell.fight, strength)


def test_the_preview_comes_first_and_its_odds_follow(seat):
    gm = seat("demo", "fusion")
    for key in "an pi vig range 15":
        gm.shell.press(key)
    preview = plain(gm.draw()[-3]).strip()
    assert preview == "Anna: pistol → Viggo, 15 m, cover 50%, 10d −1 cover 50%, −1 range 15 m"
    assert "range 15… · hit 22%" in gm.text


def test_tab_goes_through_the_candidates_in_view(seat):
    gm = seat("demo", "fusion")
    assert gm.type("vi<tab>rev<tab>").endswith("revolver  reveal")
    gm.type("<tab><shift+tab>b<tab>")
    assert gm.line == "Viggo revolver Bo"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("note a\nnote b\nx<ctrl+p><ctrl+p>", "note a"),
        ("note a\nx<ctrl+p><ctrl+n>", "x"),
        ("one two<ctrl+w>three<ctrl+a><delete>", "ne three"),
        ("one two<ctrl+left><ctrl+k><home><right>x<end>y", "oxne y"),
        ("one two<left><ctrl+u>", "o"),
        ("note why?", "note why?"),
        ("oops<ctrl+c>", ""),
    ],
)
def test_history_and_line_editing(seat, keys, line):
    gm = seat("demo", "fusion")
    gm.type(keys)
    assert (gm.line, gm.shell.done) == (line, False)


def test_the_selection_acts_and_follows_the_turn(seat):
    gm = seat("demo", "gurps")
    for _ in range(4):
        gm.type("\n")
        assert gm.highlighted == [gm.session.game.rules.turn(gm.world).name]
    first, second = gm.session.view(GM).rows[:2]
    gm.type(f"{first.name}\n<down>is muddy for 3\n")
    assert gm.person(second.name).conditions["muddy"] == 3
    assert "muddy 3r" in gm.text


@every_game
def test_a_crowd_scrolls_with_the_selection_in_view_and_folds(seat, rules):
    gm = seat("demo", rules)
    kind = gm.session.game.sheets.usual_foe
    gm.type(f"add 30 {kind}\n{kind} auto\nparty\n<ctrl+c>")
    for _ in range(40):
        text = gm.type("<down>")
        assert gm.highlighted == [gm.selected.name]
    assert f"10 of {len(gm.world.fighters())}" in text
    gm.type(f"{kind} 7 hurt 2\n{kind} fold\n")
    assert f"{kind} ×3" in gm.text
    assert gm.matches(f"{rules}-folded")


def test_the_log_scrolls_is_searched_and_zooms(seat):
    gm = seat("demo", "fusion")
    assert "Round 1" not in gm.type("round\nround\n")
    assert "Round 1" in gm.type("<pageup>" * 20)
    assert "Round 3" in gm.type("<pagedown>" * 20)
    assert "Find round 1: 1 entry" in gm.type("find round 1\n")
    titles = ["Dice log", "Damage", "Actions", "Initiative"]
    for title in titles:
        border = gm.type("<f3>").split("\n")[1]
        assert {each for each in titles if each in border} == {
            title,
            "Dice log" if title == "Dice log" else "Initiative",
        }
    gm.type("zoom damage\n")
    assert gm.matches("fusion-zoomed")


@every_game
def test_help_is_for_this_game_and_this_moment(seat, rules):
    gm = seat("demo", rules, "--dice", "table")
    gm.type("?<pagedown>")
    assert gm.matches(f"{rules}-help")
    assert "r lets the app roll" in gm.type("\n\n<f1>")
    topic, rule = next(iter(gm.session.game.topics.items()))
    assert rule[:40] in gm.type(f"help {topic}\n")


def test_the_long_odds_say_which_way_to_spend_fate(seat):
    gm = seat("demo", "fusion")
    assert "← better" in gm.type("odds an pi vig harder 1\n")
    assert gm.matches("fusion-odds")


def test_a_forecast_runs_beside_the_typing_changes_nothing_and_can_be_cancelled(seat):
    gm = seat("demo", "gurps")
    save = gm.session.store.save
    assert "stop and keep" in gm.type("forecast fox\n")
    gm.work_until(lambda: "% to " in gm.text)
    assert "stopped short of" in gm.type("<ctrl+c>") or "sharpen" in gm.text
    gm.type("Stoat remove\nw2 remove\nforecast\nnote")
    gm.work_until(lambda: not gm.shell.fight.forecasting.running)
    assert gm.line == "note"
    assert gm.matches("gurps-forecast")
    assert "sharpen" in gm.type("<ctrl+c>")
    gm.type("<tab>")
    gm.work_until(lambda: not gm.shell.fight.forecasting.running)
    assert "2,400 fights" in gm.text
    gm.type("<ctrl+z><ctrl+z>")
    assert (gm.world, gm.session.store.save.rolled) == (save.world, save.rolled)


def test_the_dying_show_their_minutes_and_a_fatal_pass_is_loud(seat):
    gm = seat("demo", "fusion")
    assert "Bo dies in 15 min" in gm.type("Bo hurt 10 ll\n")
    assert "Bo dies in 5 min" in gm.type("end\npass 10min\n")
    assert "Bo WILL DIE" in gm.type("pass 1h")
    assert "Bo DIES" in gm.type("\n")
    assert "Bo dies in 5 min" in gm.type("<ctrl+z>")


def test_a_failing_disk_shows_until_it_recovers_and_quitting_asks_twice(seat):
    gm = seat("demo", "fusion")

    def full(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "pwrite", full)
        header = gm.type("\n").split("\n")[0]
        assert ("NOT SAVED: read-only file system" in header, "saved" in header) == (True, False)
        gm.type("quit\n")
        assert not gm.shell.done
    gm.work_until(lambda: not gm.host.trouble)
    assert gm.text.split("\n")[0].endswith(" saved")


def test_the_theme_is_remembered(seat):
    gm = seat("demo", "fusion")
    gm.type("theme light\n")
    gm.close()
    assert seat().shell.theme == "light"


def test_odd_names_show_as_typed_and_keep_the_columns_straight(seat):
    gm = seat("demo", "fusion")
    gm.type("Anna rename [b]Bob[/x]\nBo rename 狼の王さま\nCleo rename Søren O'Æ\n\n\n")
    assert all(name in gm.text for name in ("[b]Bob[/x]", "狼の王さま", "Søren O'Æ"))
    assert {cell_len(line) for line in gm.text.split("\n")[1:20]} == {80}


@every_game
@amounts("keys", quick=450, full=1500)
def test_no_key_at_any_size_breaks_any_page(seat, rules, keys):
    gm, chance = seat("demo", rules), random.Random(3)
    named = [
        "enter",
        "enter",
        "up",
        "down",
        "down",
        "tab",
        "pageup",
        "pagedown",
        "f1",
        "f2",
        "f3",
        "f4",
        "ctrl+s",
        "ctrl+z",
        "delete",
        "escape",
    ]
    for _ in range(keys):
        gm.size = chance.choice([(80, 24), (80, 24), (chance.randint(1, 130), chance.randint(1, 45))])
        gm.shell.press(chance.choice([*named, *"rreeonsscdtiu 3狼"]))
        gm.shell.done = False
        rows = gm.draw()
        assert {cell_len(plain(row)) for row in rows} == {gm.size[0]}


def test_the_key_counts_in_the_manual_hold(seat):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    stock, attack, hit = counts = re.findall(r"\| `([^`]+)` \| (\d+) \|", manual)
    assert [(len(typed) + 1, int(keys) <= most) for (typed, keys), most in zip(counts, (30, 10, 8), strict=True)] == [
        (int(keys), True) for _, keys in counts
    ]
    gm = seat()
    gm.type(f"nEmpty<ctrl+s>q{stock[0]}\n")
    assert len(gm.world.fighters()) == 6
    gm = seat("demo", "fusion")
    assert "pistol → Thug 2" in gm.type(f"{attack[0]}\n{hit[0]}\n")
    assert gm.person("Anna").points("head") == 3


def test_enter_stands_up_someone_with_curly_quotes_in_the_name(seat):
    gm = seat("demo", "gurps")
    who = gm.selected.key
    gm.type("is prone\nrename Old “Red” Ear\n\n")
    assert (gm.world.people[who].name, "prone" in gm.world.people[who].conditions) == ("Old “Red” Ear", False)


def test_plans_that_the_first_picture_has_no_time_for_follow_without_a_key(seat):
    gm = seat("demo", "gurps4")
    whole = gm.text
    gm.shell.fight.forget_wording()
    gm.shell.fight.hurry(0)
    first = "\n".join(map(plain, gm.draw()[:-2]))
    assert "→" not in first and "…" in first
    assert gm.text == whole
    assert gm.shell.pause() is None
