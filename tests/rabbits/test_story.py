"""What the GM reads, and what players may read of it."""

import pytest
from msgspec.structs import astuple

from referee.conversation import Conversation
from referee.seat import GM, Seat, Sender
from referee.secrecy.known import viewpoint
from referee.views.rows import Tag
from tests.rabbits.moves import person, play, raid, spar, view

HIT = ["Sorrel attack 3d: 10", "Burdock defense 3d: 12"]


@pytest.mark.parametrize(
    ("line", "rolls", "story"),
    [
        ("bite Burdock", ["Sorrel attack 3d: 13"], ["Sorrel's bite misses Burdock"]),
        ("bite Burdock", ["Sorrel attack 3d: 18"], ["Sorrel's bite misses Burdock, badly"]),
        (
            "kick Burdock",
            ["Sorrel attack 3d: 13", "Sorrel balance 3d: 13"],
            ["Sorrel's kick misses Burdock; Sorrel falls"],
        ),
        ("bite Burdock", [HIT[0], "Burdock defense 3d: 5"], ["Burdock dodges Sorrel's bite"]),
        ("bite Burdock unaware", [HIT[0], "Burdock defense 3d: 4"], ["Burdock shrugs off Sorrel's bite"]),
        ("bite Burdock", [*HIT, "Sorrel damage 1d: 1"], ["Sorrel's bite hits Burdock: no harm"]),
        ("bite Burdock", [*HIT, "Sorrel damage 1d: 5"], ["Sorrel's bite hits Burdock for 4: wounded"]),
        ("bite Burdock at ear", ["Sorrel attack 3d: 3"], ["Sorrel's bite crits Burdock: ear 5, wounded"]),
        ("Burdock hurt 7", ["Burdock knockdown 3d: 13"], ["Burdock is hurt for 7: stunned, falls"]),
        ("Burdock hurt 24", ["Burdock death 3d: 13"], ["Burdock is hurt for 24", "Burdock dies"]),
        (
            "Burdock hurt 24",
            ["Burdock death 3d: 9", "Burdock knockdown 3d: 9"],
            ["Burdock is hurt for 24: survives, stunned"],
        ),
    ],
)
def test_a_blow_is_one_line_and_a_death_one_more(table, line, rolls, story):
    game = spar(table)
    game.do(line, *rolls)
    assert game.story == story


def test_an_attack_whose_rolls_are_open_is_told_as_far_as_it_has_got(table):
    game = spar(table)
    game.begin("bite Burdock")
    for answer, line in (
        ("10", "Sorrel's bite is on target, and Burdock must defend"),
        ("12", "Sorrel's bite hits Burdock"),
    ):
        game.accept(answer)
        session = game.referee
        told = session.game.tell(session.timeline.waiting.reached.events, viewpoint(session.world, GM))
        assert [each.text for each in told] == [line]


def test_the_rolls_at_a_rounds_start_are_a_line_each(table):
    game = spar(table)
    game.do("Sorrel hurt 10", "Sorrel knockdown 3d: 10")
    game.do("Burdock is stunned")
    game.do("round", "Sorrel consciousness 3d: 12", "Burdock recover 3d: 10")
    assert game.story[-3:] == ["Round 2", "Sorrel passes out", "Burdock shakes off the stun"]


def test_every_line_of_a_long_fight_is_told_and_nearly_all_fit_55_columns(table):
    game, lines = table("gurps", dice="app", seed=2, locations="effects"), []
    game.do("add party, 3 Sentry, 3 Weasel, Cat, Fox")
    while view(game).on_enter.command != "end":
        play(game, "all auto", "round")
        hurts = [line.partition(" takes ")[0] for line in game.log if " hit points" in line and " takes " in line]
        assert all(any(f"its {name}" in line for line in game.story) for name in hurts)
        lines += game.story
    assert len(lines) > 40
    assert sum(len(line) <= 55 for line in lines) >= 0.95 * len(lines)


def test_a_row_shows_fear_the_plan_its_target_number_and_the_shock(table):
    game = raid(table, locations="effects")
    game.do("Sorrel fear", "Sorrel fear 3d: 16")
    play(game, "Sorrel hurt 2", "round", "Sorrel bite Weasel at foreleg")
    shown = view(game)
    row = next(row for row in shown.rows if row.name == "Sorrel")
    doing = shown.doing(row)
    assert (str(doing.acts[0]), doing.figure, doing.costs) == ("bite → Weasel, foreleg", "vs 8", ("shock −2",))
    assert (shown.tags(row), astuple(shown.gauges(row)[0])[:2]) == ([Tag("afraid", "warn", "afraid")], ("hp", 8))


@pytest.fixture
def seated(table):
    """Sorrel's player, on Sorrel's turn."""
    game = raid(table, {"Weasel.dodge": 13, "Weasel.dr": 2})
    game.do("wait")
    seat = Seat("player", (person(game, "Sorrel").id,))
    return game, seat, Conversation(game.referee, seat)


def test_a_player_learns_none_of_a_foes_figures(seated):
    game, seat, player = seated
    preview = game.referee.preview(Sender(seat), "Sorrel bite Weasel")
    assert (preview.text, preview.outlook().odds.damage) == ("Sorrel: bite → Weasel at 12, 1d-1", None)
    told = [player.say(line) for line in ("Sorrel bite Weasel", "10")]
    game.accept("16")
    told.append(player.say("6"))
    assert told[-1].story == ["Sorrel's bite hits Weasel: wounded"]
    assert [line for each in told for line in each.log] == [
        "Sorrel bite → Weasel: on target",
        "Weasel defense: fails",
        "Sorrel rolls 5 damage",
        "Weasel is hurt",
    ]
    assert told[-1].rolls == [{"who": "Sorrel", "roll": "damage", "total": 6}]


@pytest.mark.parametrize(
    "line",
    [
        "Sorrel bite Weasel +1",
        "Sorrel bite Weasel unaware",
        "Sorrel flee +1",
        "Sorrel fear attacking",
        "Burdock wait",
        "Sorrel heal 1",
    ],
)
def test_a_player_cannot_do_what_is_the_gms(seated, line):
    game, _, player = seated
    before = game.referee.store.save
    assert player.say(line).reply.error
    assert game.referee.store.save == before


def test_a_plan_for_later_is_kept_while_a_roll_is_open(table):
    game = spar(table)
    game.begin("bite Burdock")
    game.refuse("Sorrel claw Burdock")
    game.accept("Burdock cuff Sorrel")
    game.accept("15")
    game.do("next", "Burdock attack 3d vs 11: 15")
    assert game.story[0] == "Burdock's cuff misses Sorrel"
