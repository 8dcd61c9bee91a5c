"""Random evenings with every option on: whatever is typed, the fight stays whole and can be shown to every seat."""

import random

import pytest

from referee.conversation import Conversation
from referee.seat import AUDIENCE, Seat, Sender
from tests.rabbits.moves import view

CAMPAIGN = {
    "rules": "gurps",
    "options": {"escape": "chase", "locations": "effects", "recovery": "daily"},
    "characters": [{"name": "Ash", "dice": "table"}, {"name": "Birch", "pd": 1}, {"name": "Yew", "side": "foes"}],
    "encounters": [
        {"name": "open", "with": ["Ash", "Birch", "Yew", "Weasel"]},
        {
            "name": "lane",
            "with": [
                {"name": "Ash", "place": 0},
                {"name": "Birch", "place": 1},
                {"name": "Stoat", "place": 2, "hidden": True},
                {"name": "Hawk", "place": 14, "round": 2},
            ],
        },
    ],
}
LINES = [
    "{t} bite {b}",
    "{t} kick {b} at {place}",
    "{t} seize {b} +4",
    "{t} seize {b} +4",
    "{a} claw {b} unaware",
    "{t} break",
    "{t} break",
    "{a} break",
    "{t} flee",
    "{a} flee",
    "{t} close {b}",
    "{a} go 6",
    "{t} stand",
    "{t} hold",
    "{a} act",
    "{a} release",
    "next",
    "next",
    "next",
    "round",
    "all auto",
    "retarget",
    "{a} hurt 6 {place}",
    "{a} hurt 1d {place}",
    "{a} heal 1d",
    "{a} treat {b}",
    "pass 2d",
    "{a} place 3",
    "{a} is stunned until {b}",
    "{a} is prone",
    "{a} not unconscious",
    "{a} surrender",
    "{a} not surrendered",
    "{a} remove",
    "add {a}",
    "add Rat place 2",
    "{a} hide",
    "{a} reveal",
    "{a} move before {b}",
    "park",
    "resume",
    "start open",
    "start lane",
    "start lane",
    "undo",
    "{a} check DX vs {b} IQ",
    "party fear",
    "odds {t} flee",
    "{a} sheet",
    "why",
    "{a} spare",
]


def look_at_everything(game, seat):
    shown = view(game, seat)
    for row in shown.rows:
        shown.doing(row), shown.odds(row), shown.gauges(row), shown.tags(row)
        if shown.name_of(row.ids[0]):
            body = shown.body(row.ids[0])
            assert len({part.slot for part in body.parts}) == len(body.parts)
    return shown.on_enter


def check_the_fight_is_whole(world):
    fight = world.fight
    for each in world.people.values():
        assert sum(each.parts.values()) <= each.wounds
        assert each.wounds or not each.crippled
    if fight:
        standing = [each.id for each in world.fighters() if not world.is_out(each)]
        assert len(set(fight.order)) == len(fight.order)
        assert set(standing) <= set(fight.order) <= set(fight.combatants)
        assert fight.turn in standing if standing else not fight.turn
        for hold in fight.holds:
            assert hold.holder in standing
            assert hold.held in fight.combatants
            assert "stunned" not in world.people[hold.holder].conditions


@pytest.mark.parametrize("seed", range(2))
def test_any_evening(table, seed):
    game, pick = table(CAMPAIGN, seed=seed), random.Random(seed).choice
    seats = AUDIENCE, Seat("player", (game.referee.world.cast()[1].id,))
    listeners = [Conversation(game.referee, seat) for seat in seats]
    taken = 0
    for count in range(150):
        names = list(game.state["people"])
        words = {"a": pick(names), "b": pick(names), "t": game.state["turn"] or pick(names)}
        line = "end" if count % 50 == 49 else pick(LINES).format(**words, place=pick(["head", "ear", "leg", "foreleg"]))
        game.preview(line)
        game.referee.preview(Sender(seats[1]), line)
        taken += game.send(line)["ok"]
        while game.reply["ask"]:
            look_at_everything(game, game.conversation.seat)
            game.accept("r")
        world = game.referee.world
        check_the_fight_is_whole(world)
        if (step := look_at_everything(game, game.conversation.seat)).command and count % 3 == 0:
            assert game.referee.preview(Sender(game.conversation.seat), step.command).tone == "", step
        hidden = {each.kind for each in world.cast()} - {each.kind for each in world.cast() if not each.hidden} - {""}
        for listener in listeners:
            look_at_everything(game, listener.seat)
            news = listener.news()
            assert not [text for name in hidden for text in (*news.log, *news.story) if name in text], line
    assert taken > 30
    before = game.state
    assert game.restart()["state"] == before
