"""The odds, against every way that the dice can fall through the rules as they are played."""

from collections import defaultdict
from fractions import Fraction

import pytest

from engine.dice import showing
from engine.events import Happened
from games.gurps4.rules import events
from games.gurps4.rules.combat import attack
from games.gurps4.rules.combat.odds.attack_odds import attack_odds
from games.gurps_common.success import GurpsHouse, SuccessRolled
from referee.seat import GM, Sender
from tests.fusion.branching import all_throws, chances, summed
from tests.gurps4.moves import fight, page, play, seat_of

SPRAY = {"name": "spray", "skill": 12, "damage": "5 pi", "range": "9/99", "rof": 3, "rcl": 3}
DRAIN = {"name": "drain", "skill": 12, "damage": "1d+8 fat"}
JAB = {"name": "jab", "skill": 12, "damage": "6 imp"}


def throws_for(question):
    """One throw for each group of totals that the rules cannot tell apart, which keeps the search small."""
    if question.purpose == "side":
        return [(showing(face), Fraction(1, 2)) for face in "12"]
    if question.target is None:
        return all_throws(question.count, "total")
    groups = defaultdict(list)
    for dice, chance in all_throws(3, "total"):
        margin, outcome = question.target - dice.total, GurpsHouse().judge(dice.total, question.target)
        matters = {
            "attack": (outcome, dice.total == 3, margin == -1, max(0, margin) // 3 * (question.label == "spray")),
            "defense": (outcome, max(-1, min(margin, 2))),
            "knockdown": (outcome, margin <= -5),
            "death": (outcome.endswith("success"), max(-3, min(margin, 2))),
            "feint": max(0, margin),
            "resist": max(0, margin),
        }
        groups[matters.get(question.purpose)].append((dice, chance))
    return [(group[0][0], sum(chance for _, chance in group)) for group in groups.values()]


def both_ways(game, line):
    """The odds as they are worked out, and as they are found by playing the whole turn."""
    world = game.referee.world
    ((who, maneuver),) = game.referee.parser(GM).parse(line, Sender(GM)).order.what.plans.items()
    before = world.people[maneuver.target]

    def played(scene):
        attack.make_attacks(scene, who, maneuver)
        begun = [index for index, event in enumerate(scene.events) if isinstance(event, events.AttackBegun)]
        first = scene.events[begun[0] : (begun[1:] or [None])[0]]
        roll, after = next(e for e in first if isinstance(e, SuccessRolled)), scene.people[before.id]
        lost = before.fp - after.fp if "drain" in line else before.hp - after.hp
        landed = any(isinstance(event, events.DamageRolled | Happened) for event in first)
        return landed, roll.outcome == "critical failure", lost, after.down

    return attack_odds(world, who, maneuver, whole_turn=True), summed(chances(world, played, throws_for))


@pytest.mark.parametrize(
    ("opening", "line", "sheets"),
    [
        ([], "Ingrid stab Brute at vitals", {}),
        (["Brute set hp -9"], "Ingrid jab Brute at skull +3", {"Brute.traits": ["Hard to Kill 2"]}),
        ([], "Ingrid jab Brute at random", {"Brute.traits": ["Injury Tolerance (Unliving)"]}),
        (["Brute prefers best drop"], "Ingrid spray Brute shots 3 range 3", {}),
        (["Brute set hp 1"], "Ingrid spray Brute shots 2 range 9 +4 unaware", {}),
        (["defend double", "Ingrid prefers parry retreat"], "Brute jab Ingrid at arm", {}),
        ([], "Ingrid jab Brute allout feint at leg", {"Brute.hp": 40}),
        ([], "Ingrid jab Brute allout double", {"Brute.hp": 13}),
        ([], "Ingrid grapple Brute at neck +3", {}),
        (["Brute set fp -2"], "Ingrid drain Brute", {}),
    ],
)
def test_the_odds_are_those_of_play(table, opening, line, sheets):
    stab = {"name": "stab", "skill": 14, "damage": "1d+1 imp", "parry": "0"}
    arms = {"Ingrid.attacks": [stab, SPRAY, DRAIN, JAB], "Brute.attacks": [{**JAB, "parry": "0"}]}
    worked_out, (landed, fumbled, damage, out) = both_ways(fight(table, "duel", *opening, sheets=arms | sheets), line)
    assert (worked_out.success, worked_out.fumble) == (landed, fumbled)
    assert {n: float(c) for n, c in worked_out.damage.items()} == pytest.approx(
        {n: float(c) for n, c in damage.items()}
    )
    assert float(worked_out.out) == pytest.approx(float(out))


def test_odds_need_no_fight_and_change_nothing(table):
    game = table("gurps4", {"Oskar.side": "foes"})
    before = game.referee.world
    # Of 216: 4 are critical, and 192 more hit; a parry of 10 then fails half the time.
    assert game.accept("odds Ingrid slash Oskar")["odds"]["success"] == pytest.approx((4 + 192 / 2) / 216)
    assert game.accept("odds Oskar bow Ingrid range 20")["odds"]["fumble"] == pytest.approx(4 / 216)
    assert game.referee.world == before


def test_the_odds_of_contests(table):
    game = fight(table, "range")
    throws = [(dice.total, chance) for dice, chance in all_throws(3, "total")]
    fooled = sum(p * q for own, p in throws for foes, q in throws if 14 - own > max(0, 12 - foes))
    assert game.accept("odds feint Brute")["odds"]["success"] == pytest.approx(float(fooled))
    assert game.accept("odds Brute fear")["odds"]["success"] == pytest.approx(56 / 216)


def test_best_ranks_commands_that_can_be_typed(table):
    game = fight(table, "duel", sheets={"Ingrid.skills.Broadsword": 18, "Brute.dr": {"torso": 12}})
    play(game, "best Brute")
    rows = [line.split(maxsplit=4) for line in page(game) if "%" in line]
    by_injury = [float(row[1]) for row in rows[len(rows) // 2 :]]
    assert by_injury == sorted(by_injury, reverse=True)
    assert all(" at " in row[4] for row in rows)
    assert any("allout" not in row[4] for row in rows)
    for _, injury, _, number, command in rows:
        assert f" at {number}," in game.preview(command)
        if "double" not in command and "rapid" not in command:
            assert game.accept(f"odds {command}")["odds"]["damage"] == pytest.approx(float(injury), abs=0.05)


def test_a_players_preview_and_odds_tell_nothing_of_the_foe(table):
    seen = []
    for sheets in ({}, {"Brute.dodge": 14, "Brute.dr": 9, "Brute.skills.Axe": 20, "Brute.hp": 50}):
        game = fight(table, "duel", sheets=sheets)
        sender = Sender(seat_of(game, "Ingrid"), "Ingrid")
        previews = [game.referee.preview(sender, line) for line in ("slash Brute at neck", "feint Brute")]
        seen.append([(preview.text, preview.outlook().odds) for preview in previews])
        assert game.referee.submit(sender, "best Brute").error
        assert game.referee.submit(sender, "slash Brute unaware").error
    assert seen[0] == seen[1]


def test_the_preview_of_a_long_burst_at_a_great_beast_leaves_the_injury_to_odds(table):
    game = fight(table, "range", sheets={"Brute.hp": 100})
    quick = game.referee.preview(Sender(GM, "Oskar"), "carbine Brute shots 10").outlook().odds
    full = game.accept("odds carbine Brute shots 10")["odds"]
    assert (quick.damage, float(quick.success), full["damage"] > 10) == (None, pytest.approx(full["success"]), True)
