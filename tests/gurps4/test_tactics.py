"""What `auto` and the forecast choose."""

from campaigns.sheets.encounters import arrivals
from engine.fight.playout import ROUND_LIMIT
from engine.world import Entrant
from games.gurps4.rules.sheet import Sheet
from referee.forecast.worker import Job, opening_position
from referee.forecast.worker import play as play_fights
from tests.gurps4.moves import acts, fight, play

BOW = {"name": "bow", "skill": 15, "damage": "2d imp", "acc": 3, "range": "100/150", "shots": 1, "reload": 2}
KNIFE = {"name": "knife", "skill": 13, "damage": "1d+1 imp"}


def test_auto_closes_in_but_not_past_a_foe_in_reach(table):
    game = fight(table, "duel", "Ingrid place 0", "Brute place 9", "Ingrid auto")
    assert acts(game, "Ingrid") == ["close → Brute, 9 yd"]
    play(game, "add Bandit place 1")
    assert acts(game, "Ingrid")[0].startswith("slash → Bandit")


def test_auto_gets_up_and_recovers_before_it_fights(table):
    game = fight(table, "duel", "Ingrid auto", "Ingrid is prone", "Ingrid is stunned")
    game.do("next", "Ingrid recover 3d: 10")
    play(game, "wait", "next", "wait", "next", "wait")
    assert (game["Ingrid"]["conditions"], acts(game, "Ingrid")[0][:5]) == ([], "slash")


def test_an_archer_aims_shoots_reloads_and_draws_a_knife_at_close_quarters(table):
    game = fight(
        table, "range", "Oskar place 0", "Brute place 30", "Oskar auto", sheets={"Oskar.attacks": [BOW, KNIFE]}
    )
    verbs = []
    for _ in range(6):
        verbs.append(acts(game, "Oskar")[0].split()[0])
        game.do("next", *["Oskar attack 3d: 16"] * (verbs[-1] == "bow"))
        play(game, "wait")
        if verbs[-1] == "reload":
            break
    assert (verbs[0], verbs[-2:]) == ("aim", ["bow", "reload"])
    play(game, "Brute place 1")
    assert acts(game, "Oskar")[0].startswith("knife")


def test_auto_goes_for_a_gap_in_armor_and_uses_what_is_left_to_it(table):
    game = fight(table, "duel", "Ingrid auto", sheets={"Brute.dr": {"all": 20, "legs": 0}})
    assert "leg" in acts(game, "Ingrid")[0]
    play(game, "Ingrid set crippled right arm")
    assert acts(game, "Ingrid")[0].split()[0] in ("punch", "kick")


def test_auto_retreats_unless_there_is_a_standing_choice(table):
    game = fight(table, "duel", "Brute auto")
    assert game.preview("slash Brute").endswith("dodge retreat 11")
    play(game, "Brute prefers best")
    assert game.preview("slash Brute").endswith("parry 9")


def test_a_fallen_target_gives_way_to_the_next(table):
    game = fight(table, "duel", "add Wolf", "plan stab Brute at left arm", "Brute is dead", "retarget")
    assert "→ Wolf" in acts(game, "Ingrid")[0]
    assert not game.preview("next").startswith("Next: Ingrid waits")


def test_fights_between_the_stock_kinds_end(table):
    session = table("gurps4", locations="random").referee
    sheets, names = session.game.sheets, session.game.sheets.stock_names
    entrants = [Entrant(name, 1, "party" if n % 2 else "foes", place=20.0 * (n % 2)) for n, name in enumerate(names)]
    job = Job(session.game.rules, session.world, arrivals(session.world, sheets, entrants), "random", 1)
    endings = [fight.ending for fight in play_fights(job, opening_position(job), range(12))]
    assert all(ending.winner and ending.rounds < ROUND_LIMIT for ending in endings)


def test_nobody_aims_with_a_foe_in_reach(table):
    game = fight(table, "range", "Oskar place 0", "Brute place 30", "Oskar auto", sheets={"Oskar.attacks": [BOW]})
    assert acts(game, "Oskar")[0].startswith("aim")
    play(game, "add Bandit place 1")
    assert acts(game, "Oskar")[0].startswith("bow")


def test_what_a_sheet_remembers_is_bounded():
    remembered = Sheet().worked_out
    for number in range(10_000):
        remembered[number] = number
        assert remembered[number] == number
    assert len(remembered) <= 2_000
