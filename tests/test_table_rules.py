"""The rules that every game shares (T1 to T10), and what is told of a fight."""

import random
import time

import pytest

from engine.text import fold
from referee.exporting import export
from referee.seat import AUDIENCE
from referee.views import recap
from tests.demos import demo_document, demo_fight, every_game, hero_and_foe, random_command

pytestmark = every_game


@pytest.fixture
def game(table, rules):
    return demo_fight(table, rules)


def trait_of(game, name):
    return next(iter(next(p for p in game.referee.world.cast() if p.name == name).sheet.attributes))


def with_encounter(table, rules, *entries, **keys):
    document = {**demo_document(rules), "encounters": [{"name": "trap", "with": list(entries), **keys}]}
    game = table(document, dice="app")
    game.do("start trap")
    return game


def first_character(rules):
    return demo_document(rules)["characters"][0]["name"]


def foe_kind(table, rules):
    return table({"rules": rules}).referee.game.sheets.usual_foe


def test_t1_t2_melee_across_a_gap_is_refused_with_the_way_and_auto_closes_in(table, rules):
    hero, kind = first_character(rules), foe_kind(table, rules)
    game = with_encounter(table, rules, {"name": hero, "place": 0}, {"name": kind, "place": 60})
    assert "close" in game.refuse(f"{hero} kick {kind}")
    for line in (f"{kind} auto", "round", "round"):
        game.do(line)
    assert game[kind]["place"] < 60


def test_t3_an_entry_joins_by_itself_in_its_round_where_it_was_put(table, rules):
    kind = foe_kind(table, rules)
    game = with_encounter(table, rules, first_character(rules), {"name": kind, "round": 2, "place": 7, "hidden": True})
    assert kind not in game.state["people"]
    game.do("round")
    assert (game[kind]["place"], game[kind]["hidden"]) == (7, True)


def test_t4_a_kind_is_rolled_against_and_a_witness_is_met_with_no_fight(game):
    hero, _ = hero_and_foe(game)
    trait, sheets = trait_of(game, hero), game.referee.game.sheets
    game.do("end")
    before = game.referee.world
    assert "winner" in game.do(f"{hero} check {trait} vs {sheets.usual_foe} {trait}")["result"]
    assert game.referee.world == before
    game.do(f"meet Witness {trait} 4")
    assert (game.state["round"], "Witness" in game.state["people"]) == (0, True)


def test_t4_a_check_by_several_ends_in_one_line_and_names_those_who_cannot_try(game, rules):
    hero, *others = [name for name, person in game.state["people"].items() if person["side"] == "party"]
    game.do(f"{', '.join(others)} set skill Juggling 6")
    game.do(f"{hero} is {'unconscious' if rules == 'fusion' else 'unskilled'}")  # In Fusion, anyone awake can try.
    last = game.do("party check Juggling")["story"][-1]
    assert (last.startswith("Made it: "), last.endswith(f"cannot try: {hero}")) == (True, True)


def test_t5_a_secret_roll_is_the_apps_and_reaches_no_player(table, rules):
    game = demo_fight(table, rules, "table")
    hero, _ = hero_and_foe(game)
    before = [step.told.events for step in game.referee.log(AUDIENCE)]
    assert game.do(f"{hero} check {trait_of(game, hero)} secret")["rolls"]
    assert [step.told.events for step in game.referee.log(AUDIENCE)] == before


def test_t7_a_condition_lasts_until_that_ones_next_turn_or_fall(game):
    hero, foe = hero_and_foe(game)
    game.do(f"{hero} is muddy until {foe}")
    assert "muddy" in game[hero]["conditions"]
    game.do(f"{foe} is dead")
    assert "muddy" not in game[hero]["conditions"]
    game.do(f"{foe} not dead")
    for line in (f"{hero} is wet until {hero}", "round", "round"):
        game.do(line)
    assert "wet" not in game[hero]["conditions"]


def test_t8_whoever_surrenders_leaves_the_order_and_is_no_target(game):
    _, foe = hero_and_foe(game)
    for line in (f"{foe} surrender", "party auto", "next"):
        game.do(line)
    assert game[foe]["conditions"] == ["surrendered"]
    assert not any(foe in group for group in game.state["queue"])
    assert not any(act.target == foe for row in game.view.rows for act in game.view.doing(row).acts)


def test_t9_a_copy_is_spared_with_its_wounds_until_the_next_start(game):
    kind = game.referee.game.sheets.usual_foe
    game.do(f"add 2 {kind}")
    one, other = list(game.state["people"])[-2:]
    game.do(f"{one} hurt 1")
    hurt = game.referee.game.display.wounds_in_words(game.referee.world, game.referee.world.fighters()[-2])
    game.do("end")
    game.do(f"{one} spare")
    assert f"{one}: {hurt}" in "\n".join(game.view.summary().as_text())
    game.do("start")
    game.refuse(f"{other} spare")


def test_t10_a_parked_fight_comes_back_as_it_stood_after_another_and_a_restart(game):
    game.do("round")
    fight, hero = game.referee.world.fight, hero_and_foe(game)[0]
    for line in ("park alley", f"add 2 {game.referee.game.sheets.usual_foe}, {hero}", f"{hero} is muddy", "round"):
        game.do(line)
    assert game.restart()["state"]["parked"] == ["alley"]
    game.do("resume alley")
    assert (game.referee.world.fight.combatants, game.state["parked"]) == (fight.combatants, ["fight"])
    assert "muddy" in game[hero]["conditions"]


@pytest.mark.parametrize("word", ["park", "Sheet", "say", "place", "why", "close"])
def test_a_newer_keyword_never_takes_a_name(game, word):
    hero, _ = hero_and_foe(game)
    game.do(f"{hero} rename {word}")
    game.do(f"{word} is muddy")
    assert "muddy" in game[word]["conditions"]


@pytest.mark.parametrize(
    ("typed", "low", "high"), [("4dx2", 8, 48), ("2d+1×3", 9, 39), ("1d–2", -1, 4), ("1d + 20", 21, 26)]
)
def test_dice_are_read_as_sheets_write_them(game, typed, low, high):
    told, total = game.do(f"roll {typed}")["log"][0].split(" = ")
    faces = [int(face) for face in told[told.index("[") + 1 : told.index("]")].split()]
    assert int(total) == low + (sum(faces) - len(faces)) * (high - low) // (5 * len(faces))


def test_prepared_notes_show_at_start_and_again_and_a_sheet_opens_no_form(table, rules):
    hero = first_character(rules)
    game = with_encounter(table, rules, hero, foe_kind(table, rules), notes="Mind the well")
    assert "Notes: Mind the well" in game.story
    assert "trap: Mind the well" in game.do("notes")["log"]
    assert trait_of(game, hero) in game.do(f"{hero} sheet")["log"][1]


def test_end_sums_the_fight_up_by_side(game):
    _, foe = hero_and_foe(game)
    game.do(f"{foe} is dead")
    heading, party, foes = game.do("end")["story"]
    assert (heading, party[:6], foes.startswith(f"Foes: {foe} dead")) == ("The fight ends in round 1", "Party:", True)


def test_the_recap_has_what_was_said_and_none_of_the_gms_own(table, rules):
    hero, kind = first_character(rules), foe_kind(table, rules)
    game = with_encounter(table, rules, hero, kind, notes="Mind the well")
    game.do(f"add Lurker {trait_of(game, hero)} 3 hidden")
    for line in (
        "note the mayor did it",
        "say *Run*, you fools",
        "say a Lurker waits",
        "round",
        f"{kind} hurt 3",
        "end",
        "recap",
    ):
        game.do(line)
    text = (game.referee.store.folder.path / "recap.md").read_text("utf-8")
    assert [word for word in ("mayor", "trap", "Mind", "Lurker") if word in text] == []
    assert (f"{hero} met {kind}" in text, r"\*Run\*, you fools" in text) == (True, True)
    assert text == export(game.referee, "recap")
    assert "mayor" in export(game.referee, "markdown")


def test_a_recap_covers_what_came_after_the_last_or_after_a_long_break(game, monkeypatch):
    for line in ("say first", "recap", "say second"):
        game.do(line)
    assert [word in " ".join(game.do("recap")["log"]) for word in ("first", "second")] == [False, True]
    game.do("say third")
    later = time.time() + recap.LONG_BREAK + 60
    monkeypatch.setattr(time, "time", lambda: later)
    game.do("say fourth")
    assert [word in " ".join(game.do("recap")["log"]) for word in ("third", "fourth")] == [False, True]
    assert all(word in " ".join(game.do("recap all")["log"]) for word in ("first", "third", "fourth"))


def test_a_whole_fight_takes_about_ten_lines_of_the_recap(game):
    for _ in range(600):
        if game.state["round"]:
            game.accept(game.view.on_enter.command)
    (_, lines), *_ = recap.recap(game.referee.game, game.referee.world, game.referee.store.log(), True).chapters[-2:]
    assert 3 <= len(lines) <= 14


def test_open_rolls_are_answered_in_any_order_and_outlast_a_restart(table, rules):
    game = demo_fight(table, rules, "table")
    asks = game.begin(f"party check {trait_of(game, hero_and_foe(game)[0])}")["asks"]
    first, *_, last = [ask["who"] for ask in asks]
    game.accept(f"{last} {' '.join('2' * asks[-1]['dice'])}")
    game.accept("note meanwhile")
    assert game.restart()["asks"] == asks[:-1]
    assert game.reply["ask"]["who"] == first
    game.accept("r all")
    assert ([roll["who"] for roll in game.reply["rolls"]][-1], "Note: meanwhile" in game.journal()) == (last, True)


@pytest.mark.parametrize("seed", range(3))
def test_every_step_can_be_told_and_a_hidden_name_is_in_no_recap(game, seed):
    chance, (hero, _) = random.Random(seed), hero_and_foe(game)
    game.do(f"add Lurker {trait_of(game, hero)} 6 hidden")
    for _ in range(60):
        if "reveal" not in (line := random_command(chance, game.referee)):
            assert all(game.send(line)["story"])
    assert "lurker" not in fold(export(game.referee, "recap", everything=True))


def test_a_slash_forces_a_keyword_that_a_name_has_taken(game):
    game.do(f"{hero_and_foe(game)[0]} rename Park")
    assert "type /park alley" in game.refuse("park alley")
    assert game.do("/park alley")["state"]["parked"] == ["alley"]


def test_t10_the_running_fights_name_resumes_no_other(game):
    name = game.referee.world.fight.name
    for line in ("park", f"start {name}", "park", f"resume {name}"):
        game.do(line)
    assert "is the running fight" in game.refuse(f"resume {name}")


def test_t4_a_kind_is_still_the_kind_when_one_of_it_has_been_spared(game):
    hero, kind = hero_and_foe(game)[0], game.referee.game.sheets.usual_foe
    for line in ("end", f"add 2 {kind}, {hero}", "end"):
        game.do(line)
    assert f"{kind} 1 or {kind} 2" in game.refuse(f"{kind} spare")
    game.do(f"{kind} 2 spare")
    trait = trait_of(game, hero)
    story = game.do(f"party check {trait} vs {kind} {trait} secret")["story"]
    assert (kind in [roll["who"] for roll in game.rolls], story[-1][:8], story[-1][-8:]) == (
        True,
        "Made it:",
        "(secret)",
    )


@pytest.mark.parametrize(("words", "caution"), [("surrendered", "only a word"), ("wet until nobody", "one condition")])
def test_a_condition_that_only_reads_like_a_rule_says_so(game, words, caution):
    assert caution in game.do(f"{hero_and_foe(game)[0]} is {words}")["log"][0]


def test_the_gm_is_told_when_what_was_said_is_held_back(game):
    _, foe = hero_and_foe(game)
    game.do(f"{foe} hide")
    assert "only after reveal" in game.do(f"say {foe} could be anywhere")["log"][-1]
