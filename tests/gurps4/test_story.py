"""What the GM and the players read: the story, the arithmetic, the rows and the body."""

import pytest

from referee.conversation import Conversation
from referee.seat import AUDIENCE, GM
from referee.wording.lines import plain
from tests.gurps4.moves import doing, fight, person, play, seat_of


def told(game, line, *answers):
    game.begin(line)
    for answer in answers:
        game.accept(str(answer))
    assert not game.reply["ask"]
    return game.reply["story"]


@pytest.mark.parametrize(
    ("line", "answers", "story"),
    [
        ("slash Brute", [15], ["Ingrid misses Brute"]),
        ("kick Brute", [15, 15], ["Ingrid misses Brute and falls"]),
        ("slash Brute", [10, 9], ["Brute parries Ingrid's slash"]),
        ("punch Brute", [10, 12, 1], ["Ingrid hits Brute: torso, no harm"]),
        ("slash Brute", [4, 2], ["Ingrid crits Brute: torso 6, wounded"]),
        ("slash Brute at right arm", [10, 12, 6, 12], ["Ingrid hits Brute: right arm 8, crippled, stunned"]),
        ("slash Brute at skull", [7, 12, 6, 14], ["Ingrid hits Brute: skull 24", "Brute is knocked out", "Round 2"]),
        ("grapple Brute", [10, 12], ["Ingrid grapples Brute"]),
        ("feint Brute", [9, 10], ["Ingrid's feint fools Brute: −3 to defend"]),
        ("Brute hit 40 imp", [11, 11, 15], ["Brute is hit: torso 78", "Brute dies"]),
        ("Brute fear", [12], ["Brute is afraid, by 4"]),
    ],
)
def test_an_attack_is_one_line_and_a_fall_one_more(table, line, answers, story):
    assert told(fight(table), line, *answers) == story


def test_a_burst_is_one_line(table):
    game = fight(table, "range")
    assert told(game, "carbine Brute shots 3 at random unaware", 10, 9, 4, 9, 4, 6, 4) == [
        "Oskar hits Brute ×3: torso 6, right leg 3, wounded"
    ]


def test_a_roll_at_a_turns_start_has_a_line_of_its_own(table):
    game = fight(table, "vault", "wait", "wait", "Ingrid set hp 0")
    assert told(game, "smash Ingrid", 16, 16)[:3] == ["Golem misses Ingrid", "Round 2", "Ingrid passes out"]


def test_the_log_names_every_modifier(table):
    game = fight(table, "duel", "kneel", "wait", "Ingrid hurt 1")
    told(game, "slash Brute at left leg allout strong +1", 9, 12, 6, 10)
    log = "\n".join(game.log)
    assert "Broadsword 14 − left leg 2 − shock 1 − kneeling 2 + GM 1 = 10" in log
    assert "11 cut − DR 1, then ×1.5, but at most 8 there" in log


def test_players_read_no_figure_of_a_foe(table):
    game = fight(table, "duel", dice="app", sheets={"Brute.hp": 4321, "Brute.dr": {"torso": 777}})
    audience = Conversation(game.referee, AUDIENCE)
    play(game, "all auto", "round", "round", "round", "Brute hit 900 imp", "Brute tire 2", "Brute heal 87")
    news = audience.news()
    assert "Brute is hit: torso, scratched" in news.story
    assert not [text for text in (*news.log, *news.story) if any(n in text for n in ("4321", "777", "246", "87", "FP"))]


def test_a_row_tells_what_the_maneuver_and_the_wounds_cost(table):
    game = fight(table, "range", "aim Brute")
    game.do("axe Oskar allout determined", "Brute attack 3d: 18")
    play(game, "Brute hurt 3", "Brute is kneeling")
    assert doing(game, "Oskar").costs == ("aimed +4",)
    assert doing(game, "Brute").costs == ("no defense", "shock −3", "kneeling −2")


def test_a_body_is_drawn_by_its_own_table(table):
    game = fight(
        table, "duel", "add Wolf", "Wolf hurt 2 tail", "Ingrid hurt 2 left hand", "Ingrid set crippled left hand"
    )
    shown = game.referee.view(GM)
    wolf, ingrid = (shown.body(person(game, name).id) for name in ("Wolf", "Ingrid"))
    assert (wolf.shape, [(part.slot, part.points) for part in wolf.parts if part.points]) == (
        "quadruped",
        [("tail", 2)],
    )
    assert [(part.slot, part.name) for part in ingrid.parts if part.crippled] == [("left_arm", "left hand")]
    assert [plain(line) for line in ingrid.effects] == ["left hand crippled", "shock −2", "Move 6, Dodge 10"]


def test_players_see_only_the_target_of_auto(table):
    game = fight(table, "duel", "Ingrid auto")
    assert [str(act) for act in doing(game, "Ingrid", seat_of(game, "Ingrid")).acts] == ["best attack → Brute"]


def test_a_hidden_attackers_blow_is_not_told_as_anothers(table):
    game = fight(table, "vault", "Oskar hide", "plan slash Golem", "Oskar carbine Golem unaware")
    audience = Conversation(game.referee, AUDIENCE)
    told(game, "round", 16, 10, 20)
    assert audience.news().story[:2] == ["Ingrid misses Golem", "Golem is hit: torso, scratched"]
