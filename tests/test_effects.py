"""Effects (T20), named effects (T21) and the group's own tables (T22), in every game."""

import tomllib

import pytest

from campaigns.sheets.effect_text import Anatomy, effect_text, read_effect
from referee import exporting
from referee.preparing.forms import Form
from referee.preparing.subjects import options_form
from referee.seat import AUDIENCE, GM
from tests.demos import demo_document, every_game

BLESSED = {"name": "Blessed", "does": "+1 defense", "lasts": "1min"}
LOOT = {"name": "loot", "dice": "2d", "rows": {"2-6": "A rusty key", "7": "Nothing", "8+": "Gold"}}
CHECKS = {"fusion": "SMI+athletics", "gurps": "DX", "gurps4": "DX"}


def campaign(rules, **keys):
    document = demo_document(rules)
    sheet = {key: value for key, value in document["characters"][0].items() if key != "wounds"}
    people = [sheet | {"name": "Hero"}, sheet | {"name": "Brute", "side": "foes"}]
    return document | {"characters": people, "encounters": [], "effects": [BLESSED], "tables": [LOOT]} | keys


@pytest.fixture
def game(table, rules):
    return table(campaign(rules), dice="app")


def harm(game, name):
    person = next(person for person in game.referee.world.cast() if person.name == name)
    return sum(game[name]["wounds"].values()) if "wounds" in game[name] else person.wounds


def tags(game, seat, name):
    view = game.referee.view(seat)
    return [tag.text for row in view.rows if row.name == name for tag in view.tags(row)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+2 attack +1 damage", "+2 attack, +1 damage"),
        ("−2 ALL, +1 attack", "-1 attack, -2 defense, -2 check"),
        ("+1 to hit and + 2 armour; -3 move", "+1 attack, +2 armor, -3 move"),
        ("hurts 1d-1 burn left arm every round helpless", "hurts 1d6-1 burn left arm every round, helpless"),
        ("heals 2 every 90 min -1 defence", "-1 defense, heals 2 every 90min"),
        ("hurts 2d + 1 every hour", "hurts 2d6+1 every 1h"),
    ],
)
def test_parts_are_read_as_people_write_them_and_read_back(typed, meant):
    anatomy = Anatomy(lambda words: words.replace(" ", "_"), {"burn"})
    effect = read_effect(typed, anatomy)
    assert effect_text(effect) == meant
    assert read_effect(meant, anatomy) == effect


@every_game
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Hero gets peculiar", "Add what peculiar does"),
        ("Hero gets blesed", "did you mean blessed?"),
        ("Hero gets shielded +2", "Say what +2 counts on"),
        ("Hero gets shielded +2 defnse", "did you mean defense?"),
        ("Hero gets bleeding hurts 2", "how often"),
        ("Hero gets bleeding hurts 2 every fortnight", "is not a time"),
        ("Hero gets bleeding hurts 999d every round", "1 to 200 dice"),
        ("Hero gets mighty +100 damage", "at most 99"),
        ("Hero gets +2 attack", "is not a name for the effect"),
        ("roll lot", "did you mean loot?"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_the_reason(game, line, reason):
    assert reason in game.refuse(line)


@every_game
def test_a_condition_with_a_figure_says_that_it_is_only_a_word(game):
    assert "changes no roll; gets shielded" in game.preview("Hero is shielded +2")


@every_game
def test_an_effect_counts_by_name_until_it_is_replaced_or_lifted(game, rules):
    def chance():
        return game.do(f"odds Hero check {CHECKS[rules]}")["odds"]["success"]

    plain = chance()
    game.do("Hero gets cursed -2 check")
    worse = chance()
    game.do(f"Hero check {CHECKS[rules]}")
    assert "cursed" in "\n".join(game.log)
    game.do("Hero gets cursed -1 all")
    assert worse < chance() < plain
    game.do("Hero not cursed")
    assert chance() == plain


@every_game
@pytest.mark.parametrize("verb", ["gets", "is"])
def test_a_named_effect_needs_only_its_name_and_follows_the_clock(game, verb):
    game.do(f"Hero {verb} BLESSED")
    assert game.story == ["Hero is blessed for 1 min: +1 defense"]
    game.do("pass 45s")
    game.restart()
    assert tags(game, GM, "Hero") == ["blessed 15 s"]
    game.do("pass 15s")
    assert (game["Hero"]["conditions"], game.story[-1]) == ([], "Hero is no longer blessed")
    game.do("undo")
    assert game["Hero"]["conditions"] == ["blessed"]


@every_game
def test_typed_parts_or_a_typed_time_replace_the_campaigns(game):
    assert game.preview("Hero gets blessed +3 attack") == "Hero: blessed for 1 min: +3 attack"
    assert game.preview("Hero gets blessed for 2 hours") == "Hero: blessed for 2 h: +1 defense"
    assert game.preview("Hero gets blessed for 2").startswith("Hero: blessed for 2 rounds")


@every_game
def test_a_tick_comes_once_a_round_and_also_to_someone_who_is_out(game):
    game.do("start")
    game.do("round")
    game.do("Brute is unconscious")
    game.do("Brute gets bleeding hurts 1 every round")
    for _ in range(3):
        game.do("round")
    assert harm(game, "Brute") == 3
    assert any(line.startswith("Bleeding: Brute") for line in game.story)


@every_game
def test_ticks_by_the_clock_stop_with_the_effect(game):
    game.do("Brute gets poisoned hurts 1 every 10min for 30min")
    game.do("pass 19min harsh")
    assert harm(game, "Brute") == 1
    game.do("pass 1h harsh")
    assert (harm(game, "Brute"), game["Brute"]["conditions"]) == (3, [])


@every_game
def test_healing_ticks_are_passed_over_once_nothing_is_left_to_heal(game):
    game.do("Hero hurt 3")
    game.do("Hero gets mending heals 1 every 1s")
    game.do("pass 3w harsh")
    assert harm(game, "Hero") == 0
    assert len(game.story) < 10


@every_game
def test_too_many_ticks_in_one_pass_are_refused(game):
    game.do("Hero gets itching hurts 1d-6 every 1s")
    assert "more than 500 times" in game.refuse("pass 1d")


@every_game
def test_an_effect_for_rounds_says_that_passing_time_does_not_count(game):
    game.do("Hero gets bleeding hurts 1 every round")
    assert "bleeding acts only in a fight's rounds" in game.preview("pass 1min")


@every_game
def test_players_see_the_figures_of_their_own_effects_and_only_the_names_of_a_foes(game):
    game.do("start")
    game.do("all gets hexed -7 attack for 10min")
    assert (tags(game, AUDIENCE, "Hero"), tags(game, AUDIENCE, "Brute")) == (["hexed 10 min"], ["hexed"])
    story = [line.text for line in next(iter(game.referee.log(AUDIENCE))).story]
    assert story == ["Hero is hexed for 10 min: −7 attack", "Brute is hexed"]


@every_game
def test_an_effect_for_rounds_is_parked_with_its_fight(game):
    game.do("start")
    game.do("Hero gets inspired +2 attack for 3")
    game.do("park")
    assert game.referee.world.cast()[0].effects == {}
    game.do("resume")
    assert game.referee.world.cast()[0].effects["inspired"].attack == 2


@every_game
def test_a_table_tells_the_row_of_its_total_to_the_gm_alone(game):
    rows = set()
    for _ in range(30):
        game.do("roll LOOT")
        total, row = game.story[0].removeprefix("Loot ").split(": ")
        rows.add(row)
        assert row == ["A rusty key", "Nothing", "Gold"][(int(total) >= 7) + (int(total) >= 8)]
    assert len(rows) == 3
    assert [line for step in game.referee.log(AUDIENCE) for line in step.story] == []


@pytest.mark.parametrize(
    ("rules", "name", "line", "dice", "least"),
    [
        ("fusion", "fumble", "Hero check SMI+athletics", "0/3", 1),
        ("gurps", "fright", "Hero fear -20", "18", 10),
        ("gurps4", "fright", "Hero fear -20", "18", 10),
        ("gurps4", "critical hit", "Hero slash Brute", "3", 1),
        ("gurps4", "critical miss", "Hero slash Brute", "18", 1),
    ],
)
def test_some_tables_roll_by_themselves_and_change_no_other_roll(table, rules, name, line, dice, least):
    stories = []
    for tables in ([], [{"name": name.title(), "dice": "1d", "rows": {"1-6": "Oops"}}]):
        game = table(campaign(rules, tables=tables), dice=None, seed=5)
        if "slash" in line:
            game.do("start")
        game.do("Hero dice table")
        game.begin(line)
        game.accept(dice)
        while game.reply["ask"]:
            game.accept("r")
        game.accept("roll 9d")
        stories.append(game.story)
    (row,) = [text for text in stories[1] if text not in stories[0]]
    assert [text for text in stories[1] if text != row] == stories[0]
    assert int(row.removeprefix(f"Hero, {name.title()} ").removesuffix(": Oops")) >= least


@every_game
def test_the_options_form_takes_an_effect_and_two_pasted_columns(game):
    form = Form(options_form(game.referee))
    form.add(("effects",), "Slowed")
    form.set(("effects", 1, "does"), "-2 move")
    form.add(("tables",), "weather")
    form.set(("tables", 1, "dice"), "1d")
    form.set(("tables", 1, "rows"), "1d6 Result¶1–2 Rain, all day¶3, 4 | 2 hours of fog¶5-6: Sun")
    form.save()
    exported = tomllib.loads(exporting.export(game.referee, "toml"))
    assert exported["effects"] == [BLESSED | {"name": "blessed"}, {"name": "slowed", "does": "-2 move"}]
    assert exported["tables"][1]["rows"] == {"1-2": "Rain, all day", "3-4": "2 hours of fog", "5-6": "Sun"}
    assert not Form(options_form(game.referee)).problems


@every_game
def test_rows_that_overlap_are_refused_with_their_total(game):
    form = Form(options_form(game.referee))
    form.set(("tables", 0, "rows"), "2-7 Key¶7-12 Gold")
    assert form.first_fault().problem.message == "has two rows for 7"


@every_game
def test_an_effect_that_is_edited_in_the_campaign_file_is_taken_in(game):
    game.file.write_text(game.file.read_text("utf-8").replace("+1 defense", "+4 defense"), "utf-8")
    assert "Took in the effect blessed" in game.restart()["log"]
    assert game.preview("Hero gets blessed").endswith("+4 defense")
