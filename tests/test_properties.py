"""What holds of any fight, in every game."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.json import decode, encode
from msgspec.structs import replace

from campaigns.saves import save_file
from engine.text import clean
from games.registry import GAMES
from referee.parsing.completion import completions
from referee.questions.attempt import APP
from referee.seat import GM, Seat, Sender
from tests.demos import demo_fight, every_game, random_command
from tests.strength import amounts, seeds

some_seeds = seeds(quick=2, in_all=6)


@every_game
@some_seeds
def test_a_fight_played_through_questions_equals_the_same_dice_played_straight(table, rules, seed):
    straight, asked = demo_fight(table, rules, "app", seed), demo_fight(table, rules, "table", seed)
    chance, questions = random.Random(seed), 0
    for _ in range(50):
        line = random_command(chance, straight.referee).removesuffix(" secret")  # The app rolls those in both.
        before = straight.referee.store.save
        accepted = straight.send(line)["ok"]
        assert asked.send(line)["ok"] == accepted, line
        rolls = list(asked.reply["rolls"])
        while waiting := asked.referee.timeline.waiting:
            faces = straight.referee.store.save.run.answers[waiting.open_key + APP]
            rolls += asked.accept(" ".join(faces))["rolls"]
            questions += 1
        assert asked.referee.world == straight.referee.world, line
        assert [(r["who"], r["roll"]) for r in rolls] == [(r["who"], r["roll"]) for r in straight.reply["rolls"]]
        assert accepted or straight.referee.store.save is before
    assert questions


@every_game
@some_seeds
def test_save_then_load_and_undo_then_redo_change_nothing(table, rules, seed):
    game, chance = demo_fight(table, rules, "table", seed), random.Random(seed)
    for _ in range(90):
        before = game.referee.world
        if not game.send("r" if game.view.asks else random_command(chance, game.referee))["ok"]:
            continue
        save, world, request = game.referee.store.save, game.referee.world, game.view.asks
        read = save_file.loads(save_file.Writer().dumps(save), GAMES)
        assert (read.world, decode(encode(replace(read, world=0)))) == (
            save.world,
            decode(encode(replace(save, world=0))),
        )
        if chance.random() < 0.2:
            game.restart()
        game.accept("undo")
        if save.run is None:
            assert game.referee.world == before
        game.accept("redo")
        assert (game.referee.world, game.view.asks) == (world, request)


@every_game
@some_seeds
def test_every_state_can_be_shown_and_enter_is_never_refused(table, rules, seed):
    game, chance = demo_fight(table, rules, "table", seed), random.Random(seed + 100)
    for _ in range(150):
        referee = game.referee
        step = game.view.on_enter
        if step.command and not step.offered and chance.random() < 0.3:
            game.accept(step.command)
        else:
            game.send(
                chance.choice(["r", "r", "r", "r", "back", "reroll"])
                if game.view.asks
                else random_command(chance, referee)
            )
        for seat in (GM, Seat("A player", (1,))):
            view = referee.view(seat)
            assert len(view.summary().lines) <= len(referee.world.people)
            for row in view.rows:
                assert view.gauges(row) or view.in_words(row)
                assert not view.name_of(row.ids[0]) or (view.body(row.ids[0]).parts and view.sheet(row.ids[0]))
                odds = view.odds(row) if referee.world.fight and view.doing(row) else None
                assert odds is None or 0 <= odds.success <= 1


@every_game
@seeds(quick=4, in_all=12)
def test_enter_alone_plays_the_demo_to_its_end(table, rules, seed):
    game = demo_fight(table, rules, "app", seed)
    for _ in range(600):
        if not (step := game.view.on_enter).command:
            break
        game.accept(step.command)
    assert game.state["round"] == 0


@every_game
@amounts("examples", quick=25, full=60)
def test_any_line_gives_a_result_or_a_refusal(table, rules, examples):
    game = demo_fight(table, rules, "table")
    names = [name for name, _ in game.parser.names.vocabulary.names]
    attacks = game.referee.game.display.attack_names(game.referee.world.house, game.referee.world.cast()[0])
    odd = [
        '"',
        '""',
        ",",
        "+",
        "-3",
        "+2",
        "0",
        "3",
        "99999999999",
        "2/1",
        "²",
        "٣",
        "1d",
        "10min",
        "STY",
        "DX",
        "hd",
        "{0}",
        "for",
    ]
    word = st.sampled_from([*names, *attacks, *game.parser.commands, *game.referee.grammar.reserved, *odd]) | st.text(
        max_size=6
    )
    verb = st.sampled_from([*attacks, *game.parser.commands])
    sentence = st.tuples(st.sampled_from(["", *names]), verb, st.lists(word, max_size=5).map(" ".join)).map(" ".join)

    @settings(max_examples=examples)
    @given(st.lists(sentence | st.lists(word, max_size=6).map(" ".join) | st.text(), min_size=15, max_size=15))
    def holds(lines):
        for line in lines:
            before = game.referee.store.save
            game.referee.preview(Sender(GM, names[0]), clean(line))
            completions(game.parser, clean(line), Sender(GM, names[0]))
            reply = game.send(line)
            assert reply["ok"] or (reply["error"] and game.referee.store.save is before)
            assert "\x1b" not in "".join([reply["error"] or "", *reply["log"]])
            if game.view.asks and len(line) % 2:
                game.accept("r")

    holds()
