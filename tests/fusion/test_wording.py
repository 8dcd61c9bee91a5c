"""Fusion's rows, dice and recap, as a newcomer reads them."""

import pytest

from referee.seat import AUDIENCE, GM, Seat, Sender
from referee.views.recap import recap
from tests.fusion.moves import fight, play


def retold(game):
    told = recap(game.referee.game, game.referee.world, game.referee.store.log(), everything=True)
    return [line for _, lines in told.chapters[:-1] for line in lines]


def last_story(game, seat=GM):
    return next(iter(game.referee.log(seat))).story


def doing(game, name):
    return game.view.doing(next(row for row in game.view.rows if row.name == name))


def test_the_recap_tells_what_happened_between_the_fights(table):
    game = table("fusion")
    play(game, "Anna check INT+science", Anna_check="2/0")
    play(game, "Cleo check INT")
    play(game, "Anna hurt 10 torso", Anna_consciousness="2/0")
    play(game, "Cleo treat Anna torso", Cleo_treatment="3/0")
    play(game, "Anna award good 3", Anna_award="2/0")
    for line in ("Anna trait good Loyal", "pass 1 day", "pass 2 days"):
        play(game, line)
    assert retold(game) == [
        "Anna succeeded at “INT+science”.",
        "Cleo failed at “INT”.",
        "Anna was hurt in the torso (near death).",
        "Cleo saved Anna's life.",
        "Anna gained 2 points of good fate.",
        "Anna got the fate trait “Loyal”.",
        "3 days passed.",
    ]


def test_the_recap_has_no_roll_that_the_table_did_not_see(table):
    game = table("fusion", {"Bo.side": "foes"}, dice="app")
    for line in ("Bo check INT", "Bo award good 20", "Anna check INT secret", "pass 5 min"):
        game.do(line)
    assert retold(game) == []


def test_a_long_evening_loses_nothing_from_the_recap(table):
    game = table("fusion", dice="app")
    for _ in range(15):
        game.do("Anna check INT")
        game.do("pass 1 day")
    assert (len(retold(game)), retold(game).count("1 day passed.")) == (30, 15)


@pytest.mark.parametrize(
    ("options", "rolled", "dice", "in_brief"),
    [
        ("harder 2", "4/0", "4 sixes −2 = 2", "net 2"),
        ("easier 2", "0/0", "no six +2 = 2", "net 2"),
        ("", "1/5", "1 six, 5 ones", "net 1"),
    ],
)
def test_the_dice_beside_an_attack_are_in_words(table, options, rolled, dice, in_brief):
    game = fight(table, f"Anna pistol Bo range 5 {options}")
    play(game, Anna_attack=rolled)
    line = next(line for line in last_story(game) if line.text.startswith("Anna hits"))
    assert (line.dice, line.dice_in_brief) == (dice, in_brief)


def test_a_wound_that_no_blow_made_is_not_called_a_hit(table):
    game = fight(table, sheets={"Bo.side": "foes"})
    heard = []
    for line in ("Bo hurt 2 head", "Bo hurt 1 head"):
        game.do(line)
        heard += [each.text for each in last_story(game, AUDIENCE)]
    assert heard == ["Bo is hurt in the head", "The wound in Bo's head gets worse"]


@pytest.mark.parametrize("option", ["easier 4", "harder 1"])
def test_the_gms_grades_show_in_the_row_for_as_long_as_they_count(table, option):
    game = fight(table, f"Anna pistol Bo range 5 {option}")
    play(game)
    assert option in doing(game, "Anna").costs
    game.do("Anna pistol Bo")
    assert option not in doing(game, "Anna").costs


def test_a_row_has_the_distance_that_its_chance_is_worked_out_for(table):
    game = fight(table, "Anna place 0", "Bo place 6", "Anna pistol Bo")
    assert doing(game, "Anna").acts[0].details == ("6 m",)
    game.do("Bo close Anna")
    assert doing(game, "Anna").acts[0].details == ("1 m by then",)


def test_a_player_names_a_trait_that_is_due_to_their_own_character_and_no_other(table):
    game = table("fusion")
    anna = next(person for person in game.referee.world.cast() if person.name == "Anna")

    def is_taken(line):
        return not game.referee.submit(Sender(Seat("Anna", (anna.id,))), line).error

    assert not is_taken("Anna trait good Brave")
    play(game, "Anna, Cleo award good 3", Anna_award="1/0", Cleo_award="1/0")
    assert not any(map(is_taken, ["Cleo trait good Brave", "Anna trait bad Rash", "Anna trait none"]))
    assert is_taken("Anna trait good Brave")
    assert not is_taken("Anna trait good Wise")
    assert game.referee.world.people[anna.id].fate.good_traits[-1] == "Brave"


def test_an_empty_gun_is_not_suggested_for_an_attack(table):
    sheets = {"Anna.weapons": [{"name": "pistol", "magazine": 1}]}
    game = fight(table, "Anna pistol Bo range 5", "Bo dodge", sheets=sheets, ammunition=True)
    play(game)
    anna = next(person for person in game.referee.world.cast() if person.name == "Anna")
    commands = game.referee.suggestion(GM, anna.id).commands
    assert (commands.count("reload"), "pistol Bo" in commands) == (1, False)


def test_the_sixes_of_an_award_are_told_once(table):
    game = table("fusion")
    play(game, "Anna award good 3", Anna_award="2/0")
    line = last_story(game)[0]
    assert (line.text, line.dice) == ("Anna good fate: 2 sixes", "")
