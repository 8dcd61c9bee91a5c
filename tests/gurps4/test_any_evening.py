"""Random evenings: whatever is typed, the fight stays whole and can be shown to every seat."""

import random

import pytest

from games.gurps4.rules.combat import maneuvers, tactics
from referee.conversation import Conversation
from referee.seat import AUDIENCE, GM, Sender
from tests.gurps4.moves import seat_of

LINES = """
{t} attack {b} | {t} attack {b} at {place} | {t} attack {b} {option} | {t} attack {b} {option} {option} | {a} kick {b}
{t} attack {b} allout double and punch {a} | {t} grapple {b} +5 | {t} grapple {b} unaware | {t} break | {t} takedown
{a} takedown | {t} feint {b} | {a} aim {b} | {t} aim {b} range 7 | {t} evaluate {b} | {a} defend double | {t} reload
{t} close {b} | {a} close {b} | {a} go 6 | {t} stand | {a} kneel | {t} lie | {t} hold | {t} hold | {a} act | {a} flee
{a} release | next | next | next | round | round | all auto | all auto | {a} auto | retarget | {a} prefers best drop
{a} hurt 7 {place} | {a} hit 3d cr {place} | {a} hit 9 fat | {a} tire 6 | {a} heal 2d | {a} treat {b} | pass 2d
{a} place 3 | {a} is stunned until {b} | {a} is prone | {a} is grappled | {a} is unconscious for 1 | {a} not dead
{a} not unconscious | {a} not crippled | {a} surrender | {a} not surrendered | {a} remove | add {a} | add Wolf place 2
add Trooper hidden | add Archer side party place -9 | {a} hide | {a} reveal | {a} move before {b} | park | resume
start vault | start range | start | undo | {a} check DX vs {b} IQ | party fear | odds {a} attack {b} {option} | why
{a} sheet | {a} spare | {a} set body tail, brain | {a} set attacks knife 12 | {a} set max hp 4 | state
"""
WORDS = {
    "place": ["skull", "arm", "left leg", "hand", "eye", "random", "neck"],
    "option": ["rapid", "moving", "allout feint", "allout strong", "deceptive 1", "shots 3", "range 12", "+4"],
}


def look_at_everything(game, seat):
    shown = game.referee.view(seat)
    for row in shown.rows:
        shown.doing(row), shown.odds(row), shown.gauges(row), shown.tags(row), shown.must_decide(row.ids[0])
        if shown.name_of(row.ids[0]):
            assert shown.body(row.ids[0]).parts and shown.sheet(row.ids[0])
    return shown.on_enter


def check_the_fight_is_whole(world):
    fight = world.fight
    for each in world.people.values():
        assert {*each.wounds_by_part, *each.crippled} <= set(each.sheet.parts)
        assert each.fp >= -each.sheet.full_fp
        assert not {"prone", "kneeling"} <= set(each.conditions)
    if fight:
        standing = [each.id for each in world.fighters() if not world.is_out(each)]
        for foe in set(standing) - {fight.turn}:
            assert not maneuvers.is_blocked(world, fight.turn, tactics.best_maneuver(world, fight.turn, foe))
        assert sorted(fight.order) == sorted(fight.combatants)
        assert fight.turn in standing if standing else not fight.turn
        assert all(hold.holder in standing and hold.held in fight.combatants for hold in fight.holds)


def play_an_evening(game, seed, commands):
    pick = random.Random(seed).choice
    lines = [line.strip() for line in LINES.strip().replace("\n", "|").split("|")]
    seats = AUDIENCE, seat_of(game, "Oskar")
    listeners = [Conversation(game.referee, seat) for seat in seats]
    taken = game.send("start vault")["ok"]
    for count in range(commands):
        names = list(game.state["people"])
        words = {"a": pick(names), "b": pick(names), "t": game.state["turn"] or pick(names)}
        line = pick(lines).format(**words, **{key: pick(choices) for key, choices in WORDS.items()})
        line = "end" if count % 60 == 59 else line
        for sender in (Sender(GM), Sender(seats[1])):
            if outlook := game.referee.preview(sender, line).outlook:
                outlook()
        taken += game.send(line)["ok"]
        while game.reply["ask"]:
            look_at_everything(game, GM)
            game.send(pick(["r", "r", "r", "dodge retreat", "none", "+1"]))
        check_the_fight_is_whole(game.referee.world)
        if (step := look_at_everything(game, GM)).command and count % 3 == 0:
            assert game.referee.preview(Sender(GM), step.command).tone == "", step
        for listener in listeners:
            look_at_everything(game, listener.seat)
            listener.news()
    before = game.state
    assert game.restart()["state"] == before
    return taken


@pytest.mark.parametrize("seed", range(2))
def test_any_evening(table, seed):
    game = table("gurps4", dice=None, seed=seed, locations="random", extras="drop" if seed % 2 else "roll")
    assert play_an_evening(game, seed, 130) > 30
