"""A player's own screen."""

import pytest

from referee.seat import AUDIENCE
from referee.seat import Seat as Sitter
from screens.shell import Shell
from tests.demos import every_game
from tests.screens.seat import Seat


def beside(gm, sitter):
    player = Seat.__new__(Seat)
    player.host, player.shell, player.size = gm.host, Shell(gm.host, sitter), (80, 24)
    gm.session.timeline.seated = sitter.characters
    return player


@pytest.fixture
def both(seat, rules):
    gm = seat("demo", rules)
    hero = next(person for person in gm.world.fighters() if person.side == "party")
    return gm, beside(gm, Sitter(hero.name, (hero.id,))), hero


@every_game
def test_a_players_roll_rings_the_bell_and_enter_rolls_it_once_it_is_shown(both):
    gm, player, hero = both
    player.shell.take_bell()
    gm.type(f"{hero.name} check {next(iter(hero.sheet.attributes))}\n")
    player.shell.press("enter")
    assert gm.session.timeline.waiting
    assert (player.shell.take_bell(), player.shell.take_bell(), "YOUR ROLL" in player.text) == (True, False, True)
    player.type("\n")
    assert not gm.session.timeline.waiting


@every_game
def test_a_player_sees_no_notes_and_cannot_move_the_fight_on(both, rules):
    gm, player, _ = both
    before = gm.world
    assert "Only the GM" in player.type("\n\nround\n")
    assert "Only the GM" in player.type("<ctrl+c><ctrl+z>")
    assert (gm.world, player.matches(f"{rules}-player")) == (before, True)
    player.size = (200, 50)
    assert " ".join(gm.world.fight.notes.split()[:4]) not in player.text


@pytest.mark.parametrize("rules", ["fusion"])
def test_a_player_is_told_when_to_declare(both):
    gm, player, _ = both
    assert "Waiting for the GM" in player.text
    gm.type("Viggo is dead\n")
    assert (player.shell.take_bell(), "YOUR TURN" in player.text) == (True, True)
    assert "YOUR TURN" not in player.type("go 1\n")
    assert "go to 1 m" in gm.text
    player.shell.take_bell()
    gm.type("round\nr all\n")
    assert (player.shell.take_bell(), "YOUR TURN" in player.text) == (True, True)


@every_game
def test_the_audience_can_look_and_do_nothing(both):
    gm, _, hero = both
    audience, before = beside(gm, AUDIENCE), gm.world
    audience.type(f"\n<down><down>?\n{hero.name} wait\n<ctrl+c>say boo\n")
    assert (gm.world, "boo" in gm.text) == (before, False)


@every_game
def test_what_a_player_says_is_no_step_of_the_gms_undo(both):
    gm, player, hero = both
    before = gm.world
    gm.type(f"{hero.name} is muddy\n")
    player.type("say hello\n")
    assert f"{hero.name}: “hello”" in gm.text
    gm.type("<ctrl+z>")
    assert gm.world == before


@every_game
def test_round_does_not_spend_the_turn_of_a_player_who_is_there(both):
    gm, player, hero = both
    gm.type(f"end\nadd {hero.name}, {gm.session.game.sheets.usual_foe}\nr all\n<ctrl+c>")
    assert f"Waiting for {hero.name}" in gm.type("round\nround\n")
    assert (gm.world.fight.round, "YOUR TURN" in player.text) == (1, True)
