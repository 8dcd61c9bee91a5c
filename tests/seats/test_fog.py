"""On a map, nothing that the party has not seen reaches a seat (M9)."""

import random
import re

from engine.fight.hexes import grid, sight
from engine.fight.hexes.ground import ground_of
from referee.seat import Seat
from tests.demos import every_game
from tests.map.grounds import give_the_turn, on_a_map, play, started
from tests.strength import seeds

HALLS = """
####################
#....#......#......#
#....+...o..#......#
#....#......#......#
###'####+####......#
#...........#......#
####################
"""
VAULT = [f"{column}{row}" for column in "NOPQRS" for row in range(2, 7)]
"""The hexes of the room that has no door."""
OUTSIDE = [f"{column}{row}" for column in "BCDEGHIKL" for row in (2, 3, 4, 6)]
DOORS = ["F3", "D5", "I5"]


def in_sight_now(world):
    """Each hex that a conscious member of the party has sight of, by the rule and not by the field of view."""
    ground = ground_of(world.fight.map)
    party = [person for person in world.fighters() if person.side == "party" and not person.down]
    eyes = [grid.hex_named(world.combatants[person.id].place) for person in party]
    return {at for at in ground.hexes() if any(sight.has_sight(ground, eye, at) for eye in eyes)}


def gm_line(chance, world):
    if not world.fight:
        return "resume" if world.parked else "start here"
    someone, other = chance.sample(["Ann", "Bob", "Orc", "Imp"], 2)
    return chance.choice(
        [
            *[f"{someone} place {chance.choice(OUTSIDE)}", f"{someone} go {chance.choice(OUTSIDE)}"] * 2,
            *[f"{someone} close {other}", f"{someone} open", f"{someone} shut", f"{someone} auto", "all auto"],
            *[
                f"paint {chance.choice(['door', 'floor'])} {chance.choice(DOORS)}",
                f"paint rough {chance.choice(VAULT)}",
            ],
            *[f"Lurkerzq go {chance.choice(VAULT)}", "Lurkerzq hurt 1", "say Lurkerzq waits", "Ann close Lurkerzq"],
            *[f'{someone} is "smelling Lurkerzq"', "Ann is unconscious", "Ann not unconscious"],
            *["next", "round", "round", "undo", "undo", "redo", "park", chance.choice(["end", "next", "next"])],
        ]
    )


@every_game
@seeds(quick=2, in_all=10)
def test_a_seat_has_what_the_party_has_seen_and_no_more(house, table, rules, seed):
    chance = random.Random(seed)
    game = started(table, rules, HALLS, Ann="B2", Bob="C3", Orc="K2", Imp="K6", Lurkerzq="P4")
    home = house(game)
    player = home.seat("Ann")
    screen = home.seat("Bob", size=(120, 35))
    for _ in range(60):
        game.send(gm_line(chance, game.referee.world))
        game.send("r all")
        probe = chance.choice(
            ["look", "measure Ann P4", "go P4", "close Lur", "find lurker", "measure Ann Orc", "state"]
        )
        reply = player.send(probe)
        assert not (reply["ok"] and "P4" in probe)
        screen.type(chance.choice(["\x15close \t\t\t", "\x15go\x1b[C\x1b[C", "\x15measure Ann \t\t", "\x15\x1b[5~"]))
        world = game.referee.world
        if world.fight is None:
            assert reply["state"]["map"] is None
            continue
        known = ground_of("\n".join(reply["state"]["map"]))
        real = ground_of(world.fight.map)
        visible = in_sight_now(world)
        assert all(known.cells[at] == real.cells[at] for at in visible)
        assert {known.cells[grid.hex_named(name)] for name in VAULT} == {"?"}
        foes = {each.name: world.combatants[each.id].place for each in world.fighters() if each.side != "party"}
        seen = {name for name, place in foes.items() if grid.hex_named(place) in visible}
        assert reply["state"]["people"].keys() - {"Ann", "Bob"} == seen
    game.send("recap all")
    screen.type("\x1b\x1b[I\x15quit\r\x11")
    screen.last_words()
    sent = (player.output + screen.output).decode() + "\n".join(game.reply["log"])
    assert [sent[max(0, leak.start() - 80) : leak.end() + 30] for leak in re.finditer("(?i)zq", sent)][:3] == []


@every_game
def test_what_a_seat_is_told_does_not_depend_on_what_it_has_not_seen(house, table, rules):
    told = []
    for ground, place in ((HALLS, "K2"), (HALLS.replace("...o..#.", "~~.#..+o"), "H4")):
        game = table(on_a_map(rules, ground, Ann="B2", Orc=place), dice="app")
        game.do("start here")
        player = house(game).seat("Ann")
        game.do("Orc hurt 1")
        game.do("paint low K3" if told else "Orc place G2")
        lines = ["look", "go K2", "go J3", "close Orc", "measure Ann @H4", "measure B2 E4", "cover", "find Orc", "open"]
        told.append([player.send(line) for line in lines])
    assert told[0] == told[1]


@every_game
def test_fog_takes_back_nothing_and_tells_nothing_meanwhile(house, table, rules):
    game = started(table, rules, HALLS.replace("+...o", "'...o"), Ann="E3", Orc="H3")
    player = house(game).seat("Ann")
    game.do("Orc is muddy")
    game.do("paint door F3")
    game.do("Orc is sleepy")
    game.do("paint wall I2")
    play(game, "Orc", "go K4")
    reply = player.send("find Orc")
    log = "\n".join(reply["log"])
    assert "Orc is muddy" in log and "Orc is lost from sight" in log and "sleepy" not in log and "K4" not in log
    assert "Orc" not in reply["state"]["people"] and reply["state"]["map"][1][8] == "."
    game.do("paint floor F3")
    assert player.send("state")["state"]["map"][1][8] == "#"
    game.do("undo")
    assert player.send("state")["state"]["map"][1][8] == "."


def test_the_party_sees_along_its_way(house, table):
    game = started(table, "fusion", "#.###\n#.###\n.....", Ann="A3")
    play(game, "Ann", "go E3")
    assert house(game).seat("Ann").send("state")["state"]["map"][1][1] == "."


@every_game
def test_without_fog_a_seat_sees_all(house, table, rules):
    game = started(table, rules, HALLS, fog=False, Ann="B2", Orc="P4")
    state = house(game).seat("Ann").send("state")["state"]
    assert (state["map"], state["people"]["Orc"]["hex"]) == (HALLS.split(), "P4")


def test_unseen_copies_leave_no_gap_in_the_numbers(house, table):
    game = started(table, "fusion", HALLS, Ann="B2")
    game.do("add 2 Thug place P4")
    game.do("add Thug place D3")
    assert list(house(game).seat("Ann").send("state")["state"]["people"]) == ["Ann", "Thug"]


@every_game
def test_a_player_who_sees_no_foe_is_still_called_on_to_explore(table, rules):
    game = started(table, rules, HALLS, Ann="B2", Orc="P4")
    give_the_turn(game, "Ann")
    assert game.referee.view(Seat("Ann", (1,))).must_decide(1)


def test_the_end_of_a_fight_does_not_give_away_someone_who_was_never_seen(house, table):
    game = started(table, "fusion", HALLS, Ann="B2", Lurkerzq="P4")
    player = house(game).seat("Ann")
    for line in ('Ann is "smelling Lurkerzq"', "say Lurkerzq waits", "Lurkerzq is unconscious", "end"):
        game.do(line)
    assert player.send("find lurker")["ok"] and b"zq" not in player.output
