"""Everything that the games have in common, run over each of them."""

import pytest
from msgspec.structs import replace

from engine.refusal import Refusal
from referee.commands.all_commands import all_commands
from referee.language.reader import Incomplete
from referee.parsing import help
from referee.parsing.parser import Parser
from referee.seat import GM, Sender
from referee.wording.lines import plain
from tests.demos import demo_document, demo_fight, every_game, hero_and_foe

pytestmark = every_game


@pytest.fixture
def game(table, rules):
    return demo_fight(table, rules)


def test_wounds_outlast_the_fight_and_copies_do_not(game, rules):
    hero, _ = hero_and_foe(game)
    game.do(f"{hero} hurt 2")
    hurt = game[hero]
    game.do("end")
    assert list(game.state["people"]) == [character["name"] for character in demo_document(rules)["characters"]]
    assert game[hero] == {**hurt, "conditions": [], "place": None}
    assert "needs one" in game.refuse("next")


def test_a_second_start_does_not_wipe_the_fight(game):
    assert "type end first" in game.refuse("start")


def test_add_with_no_fight_starts_one_and_numbers_copies(table, rules):
    game = table({"rules": rules}, dice="app")
    kind = game.referee.game.sheets.usual_foe
    game.do(f"add {kind}")
    assert (game.state["round"], list(game.state["people"])) == (1, [kind])
    game.do(f"add 2 {kind}s side party")
    game.do(f"{kind} 3 remove")
    game.do(f"add {kind} hidden")
    assert {name: (p["side"], p["hidden"]) for name, p in game.state["people"].items()} == {
        f"{kind} 1": ("foes", False),
        f"{kind} 2": ("party", False),
        f"{kind} 4": ("foes", True),
    }


def test_hidden_copies_are_numbered_last(table, rules):
    kind = table({"rules": rules}).referee.game.sheets.usual_foe
    game = table(
        {"rules": rules, "encounters": [{"name": "trap", "with": [{"name": kind, "hidden": True}, f"2 {kind}"]}]},
        dice="app",
    )
    game.do("start trap")
    assert [name for name, person in game.state["people"].items() if person["hidden"]] == [f"{kind} 3"]


def test_every_stock_kind_can_fight_a_round(table, rules):
    game = table({"rules": rules}, dice="app")
    names = game.referee.game.sheets.stock_names
    game.do(f"add {names[0]} side rebels, {', '.join(names[1:])}")
    game.do("all auto")
    game.do("round")
    assert len(game.state["people"]) == len(names)
    assert any(roll["roll"] == "attack" for roll in game.rolls)


def test_a_new_kind_in_one_line_can_be_added_again(game):
    line = game.referee.game.sheets.one_line_example
    name = line.split()[1]
    game.do(line)
    game.do(f"add {name}")
    assert {f"{name} 1", f"{name} 2"} <= game.state["people"].keys()


def test_a_condition_runs_out_with_its_last_round(game):
    hero, _ = hero_and_foe(game)
    game.do(f"{hero} is muddy for 1")
    game.do(f"{hero} is soaked")
    game.do("round")
    assert "soaked" in game[hero]["conditions"]
    assert "muddy" not in game[hero]["conditions"]


def test_the_gm_has_the_last_word_and_it_is_logged_and_undone(game):
    hero, foe = hero_and_foe(game)
    figure = help.example_words(game.referee.game, game.referee.world)["figure"]
    before = game.referee.world
    lines = [f"{hero} set {figure} 6", f"{hero} set skill Juggling 3", f"{hero} side rebels", f"{hero} dice table"]
    for line in [*lines, f"{foe} rename Old Scar", "note it rains"]:
        assert game.do(line)["log"], line
    person = next(person for person in game.referee.world.cast() if person.name == hero)
    assert (person.sheet.attributes[figure], person.sheet.skills["Juggling"]) == (6, 3)
    assert (person.side, person.dice, "Old Scar" in game.state["people"]) == ("rebels", "table", True)
    assert "already" in game.refuse(f"{hero} rename old scar")
    assert "whole number" in game.refuse(f"{hero} set {figure} lots")
    for _ in range(6):
        game.do("undo")
    assert game.referee.world == before


def test_set_reaches_wounds_and_figures_inside_a_weapon(table, rules):
    game = table(rules)
    lines, name, expected = {
        "fusion": (
            ["Anna set head 8", "Anna set fate good 9", "Anna set pistol bonus 3"],
            "Anna",
            {"fate": {"good": 9, "bad": 2}},
        ),
        "gurps": (["Burdock set max hp 20", "Burdock set hp -30", "Burdock set rip damage 9"], "Burdock", {"hp": -30}),
        "gurps4": (["Ingrid set wounds 5", "Ingrid set slash damage 9"], "Ingrid", {"hp": 7}),
    }[rules]
    for line in lines:
        game.do(line)
    assert game[name].items() >= {**expected, "conditions": []}.items()
    assert game.log[-1].endswith(("1 → 3", "sw+1 → 9", "sw+1 cut → 9"))


def test_a_kind_is_spread_over_a_side(game):
    game.do(f"add 30 {game.referee.game.sheets.usual_foe}")
    game.do("all place 0")
    words = help.example_words(game.referee.game, game.referee.world)
    copy = game.referee.world.fighters()[-1]
    game.do(f"{copy.kind} {game.referee.game.display.attack_names(game.referee.world.house, copy)[0]} party")
    panes, world = game.referee.game.display, game.referee.world
    targets = [
        panes.intent(world, person).acts[0].target
        for person in world.fighters()
        if person.kind == words["kind"] or person.kind == copy.kind
    ]
    assert set(targets) == {person.id for person in world.fighters() if person.side == "party"}


def test_real_dice_and_the_apps_mix_per_combatant(game):
    game.dice = None
    game.restart()
    hero, _ = hero_and_foe(game)
    game.do(f"{hero} dice table")
    game.begin("round")
    asked = set()
    while game.reply["ask"]:
        asked.add(game.reply["ask"]["who"])
        assert "Dice first" in game.refuse(f"{hero} hurt 1")
        game.accept("r")
    assert asked == {hero}
    assert len({roll["who"] for roll in game.rolls}) > 1


def test_undo_cancels_a_question_and_never_hands_out_fresh_dice(game):
    first = game.do("round")
    assert game.do("undo")["log"] == ["Undid: round (the rest of round 1)"]
    game.restart()
    assert game.do("round") == first
    game.do("undo")
    game.dice = "table"
    before = game.restart()
    game.begin("round")
    assert game.do("undo")["state"] == before["state"]


def test_undo_reaches_back_two_hundred_commands_in_bounded_space(table, rules):
    game, worlds = table({"rules": rules, "characters": [{"name": "Ida"}]}), []
    for _ in range(300):
        worlds.append(game.referee.world)
        game.do(f"Ida is muddy for {len(worlds)}")
    game.restart()
    for _ in range(250):
        game.do("undo")
    assert game.referee.world == worlds[50]
    assert "nothing to undo" in game.refuse("undo")
    assert len(game.referee.store.folder.revisions()) <= 251


def test_the_log_agrees_with_undo_and_redo(game):
    game.do("note one")
    game.do("note two")
    game.do("undo")
    assert game.journal()[-2:] == ["Note: one", "Undid: note two"]
    game.do("redo")
    assert game.journal()[-3:] == ["Note: one", "Note: two", "Redid: note two"]


def test_back_reopens_only_the_last_answer_and_gives_the_same_dice_again(table, rules):
    game = demo_fight(table, rules, "table")
    game.begin("round")
    while game.reply["ask"]:
        last = game.reply["ask"]
        game.accept("r")
    finished = game.referee.world
    game.restart()
    assert game.begin("back")["ask"] == last
    game.accept("r")
    assert game.referee.world == finished


def test_back_passes_over_a_question_that_has_no_answer_yet(table, rules):
    game = demo_fight(table, rules, "table")
    game.begin("round")
    while game.reply["ask"]:
        last = game.reply["ask"]
        game.accept("r")
    game.begin("round")
    assert game.begin("back")["ask"] == last


def test_reroll_changes_the_last_roll_alone_and_is_logged_and_undoable(game):
    game.do("roll 30d6")
    first = game.log[-1]
    game.do("reroll")
    assert game.log[0].startswith("GM rerolls the loose dice, which was [")
    assert game.log[1] != first
    assert first not in game.journal()
    game.do("undo")
    assert first in game.journal()
    game.do("note nothing rolled")
    assert "no such roll" in game.refuse("reroll")


def test_snapshots_are_named_restored_and_taken_at_each_end_of_a_fight(game):
    start = game.referee.world
    game.do("snapshot Before ../the raid")
    assert "already" in game.refuse("snapshot before ../the raid")
    game.do("round")
    game.do("end")
    ended = game.referee.world
    game.do("restore before")
    assert game.referee.world == start
    game.do("undo")
    assert game.referee.world == ended
    named = game.referee.store.folder.named()
    assert {each.label for each in named} == {
        f"{start.fight.name} 1 start",
        f"{start.fight.name} 1 end",
        "Before ../the raid",
    }
    assert all(each.path.parent == game.referee.store.folder.snapshots for each in named)


def test_pass_moves_the_clock_and_roll_writes_loose_dice(table, rules):
    game = table({"rules": rules, "clock": "2012-03-04 22:00"})
    for time in ("30s", "10min", "1h30min", "2 days", "1w"):
        game.do(f"pass {time}")
    assert game.state["clock"] == "2012-03-13T23:40:30"
    told, total = game.do("roll 2d6+1")["log"][0].split(" = ")
    assert int(total) == sum(map(int, told[told.index("[") + 1 : told.index("]")].split())) + 1


def test_find_searches_the_whole_log(game):
    game.do("note Søren drops the key")
    for _ in range(3):
        game.do("round")
    game.do("find soeren drops")
    assert [plain(line) for line in game.page.lines] == ["Note: Søren drops the key"]


def test_help_has_every_command_and_topic(game, rules):
    text = "\n".join(map(plain, help.commands(game.parser, GM)))
    assert [command.usage for command in all_commands(game.referee.grammar) if command.usage not in text] == []
    for topic, rule in game.referee.game.topics.items():
        assert rule in map(plain, help.about(game.parser, GM, topic).lines)


def test_every_example_in_the_help_reads_as_its_own_command(game, rules):
    words = help.example_words(game.referee.game, game.referee.world)
    game.do(f"{words['hero']} is prone")
    for command in sorted(all_commands(game.referee.grammar), key=lambda command: command.when == "map"):
        called = []
        if command.when == "map" and not game.state["map"]:
            game.do("map 20x12")

        def parse(call, command=command, called=called):
            called.append(command.verb)
            return command.parse(call)

        parser = Parser(game.referee.world, replace(game.referee.grammar, attack=replace(command, parse=parse)))
        parser.commands = {**parser.commands, command.verb: replace(command, parse=parse)}
        example, reason = command.example.format_map(words), ""
        try:
            parser.parse(example, Sender(GM))
        except Refusal as refusal:  # The moment may be wrong for it, but not its words.
            reason = "" if not isinstance(refusal, Incomplete) and str(refusal)[0] != "'" else str(refusal)
        assert (called[:1], reason) == ([command.verb], ""), example


def test_the_app_can_roll_the_rest_of_a_command(table, rules):
    asked, straight = demo_fight(table, rules, "table"), demo_fight(table, rules)
    asked.begin("round")
    assert asked.accept("r all")["state"] == straight.do("round")["state"]
    assert asked.begin("back")["ask"]


def test_attack_keeps_the_weapon_and_changes_the_target(game):
    hero, _ = hero_and_foe(game)
    game.do("all place 0")
    last, words = game.referee.world.fighters()[-1], help.example_words(game.referee.game, game.referee.world)
    assert f"{words['attack']} → {last.name}" in game.preview(f"{hero} attack {last.name}")


def test_a_misplaced_word_gets_the_corrected_line(game):
    hero, _ = hero_and_foe(game)
    assert game.preview(f"hurt {hero} 3").startswith(f"= {hero} hurt 3 · ")
    assert game.preview(f"{hero} prone").startswith(f"= {hero} is prone · ")
    assert "saved as you go" in game.refuse("save")


def test_a_hidden_copy_does_not_renumber_the_one_in_view(table, rules):
    game = table({"rules": rules}, dice="app")
    kind = game.referee.game.sheets.usual_foe
    game.do(f"add {kind}")
    game.do(f"add {kind} hidden")
    assert list(game.state["people"]) == [kind, f"{kind} 2"]
    game.do(f"add {kind}")
    assert list(game.state["people"]) == [f"{kind} {number}" for number in (1, 2, 3)]


def test_back_and_reroll_still_work_after_undo_redo_and_a_restart(table, rules):
    game = demo_fight(table, rules, "table")
    game.begin("round")
    game.accept("r all")
    for line in ("reroll", "r", "undo", "undo", "redo", "redo"):
        game.accept(line)
    game.restart()
    assert game.begin("back")["ask"]
    game.accept("r")
    assert game.begin("reroll")["ask"]


def test_a_start_that_is_made_again_keeps_one_snapshot(table, rules):
    game = table(demo_document(rules), dice="app")
    for line in ("start", "end", "start", "undo", "start"):
        game.do(line)
    labels = sorted(each.label for each in game.referee.store.folder.named())
    assert labels == ["fight 1 end", "fight 1 start", "fight 2 start"]


def test_a_seed_given_once_holds_through_undo(table, rules):
    game = table({"rules": rules}, seed=5)
    first, game.seed = game.do("roll 20d")["log"], None
    game.restart()
    game.do("undo")
    assert game.do("roll 20d")["log"] == first


def test_a_name_of_many_words_can_answer_questions(table, rules):
    game = demo_fight(table, rules, "table")
    name = " ".join("abcdefghijklmnopqrstuvwxyz")
    game.do(f"{hero_and_foe(game)[0]} rename {name}")
    game.begin(f"{name} check {help.example_words(game.referee.game, game.referee.world)['figure']}")
    assert game.accept("r")["rolls"][0]["who"] == name
