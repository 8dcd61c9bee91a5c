"""Maps in campaign files, and maps that are imported."""

import io
import json
import random
import tracemalloc
from itertools import combinations

import pytest

from campaigns.files.maps.thin_walls import Segment, ThinDoor, fattened
from campaigns.sheets.maps import read_map
from engine.fight.hexes import grid, paths
from engine.fight.hexes.ground import ground_of
from engine.refusal import Refusal
from referee.preparing.imports import Choices, Document, document_at, document_from, import_documents
from tests.map.grounds import CRYPT, on_a_map

DUNGEON = {
    "title": "Two cells",
    "rects": [
        {"x": -1, "y": 0, "w": 1, "h": 1},
        {"x": 0, "y": -1, "w": 2, "h": 2},
        {"x": 2, "y": 0, "w": 1, "h": 1},
        {"x": 3, "y": -1, "w": 2, "h": 2},
    ],
    "doors": [
        {"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3},
        {"x": 2, "y": 0, "dir": {"x": 1, "y": 0}, "type": 6},
    ],
    "notes": [{"text": "A key.", "ref": "1", "pos": {"x": 4, "y": 0}}],
    "columns": [{"x": 1, "y": -1}],
    "water": [{"x": 4, "y": -1}],
}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


LEVEL = {
    "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 3}},
    "line_of_sight": [points((12, 0), (12, 21.2)), points((12, 21.8), (12, 90))],
    "portals": [{"bounds": points((12, 21.2), (12, 21.8)), "closed": True}, {"bounds": points((1, 1), (2, 1))}],
    "image": "",
}


@pytest.fixture
def game(table):
    return table(on_a_map("fusion", Ann="B2", Orc="J3"), dice="app")


def imported(game, name, data):
    text = data if isinstance(data, str) else json.dumps(data)
    return import_documents(game.referee, [Document(name, text.encode())], Choices(), dry_run=False)


def test_a_ragged_map_is_filled_out_with_wall():
    assert read_map("\r\n ..\r\n.\r\n\r\n.’.  \r\n\r\n") == read_map([" ..", ".", "", ".'."]) == "#..\n.##\n###\n.'."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("...\n.x.", r"row 2, column 2 \(B2\) has 'x'"),
        ("..\n\t.", "row 2, column 1"),
        ("." * 201, "row 1, column 201 is past the limit"),
        (".\n" * 201, "row 201 is past the limit"),
        (7, "needs rows of text"),
    ],
)
def test_a_bad_map_is_refused_with_its_row_and_column(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_map(text)


@pytest.mark.parametrize(
    ("ground", "place", "reason"),
    [(CRYPT, "A1", "A1 is a wall"), (CRYPT, "Z9", "off the map"), (CRYPT, 3, "a hex like D3"), ("", "B2", "no map")],
)
def test_a_place_that_the_encounter_does_not_have_is_refused(table, ground, place, reason):
    with pytest.raises(Refusal, match=reason):
        table(on_a_map("fusion", ground, Ann=place))


def test_m10_a_text_becomes_an_encounter_of_the_files_name(game):
    assert imported(game, "maps/Old crypt.txt", CRYPT).taken == 1
    assert game.do("start Old crypt")["state"]["map"] == CRYPT.split()
    assert "row 2, column 3" in imported(game, "bad.txt", "#####\n#.X.#\n#####").failures[0]


def test_m10_a_one_page_dungeon(game):
    report = imported(game, "cells.json", DUNGEON)
    assert "Secret doors" in "\n".join(report.lines)
    game.do("start cells")
    assert game.state["map"] == [
        "##############",
        "###..#.##..~~#",
        "###....##..~~#",
        "#......+.....#",
        "#......#.....#",
        "##############",
    ]
    assert game["Ann"]["hex"] == "B4" and "L4: A key." in game.referee.world.fight.notes


def test_m10_a_universal_vtt_file_is_cropped_and_keeps_its_door(game):
    assert "1 door left out" in "\n".join(imported(game, "level.dd2vtt", LEVEL).lines)
    ground = ground_of(game.referee.world.encounters[-1].map)
    ends = grid.hex_named("A1"), grid.hex_named("H6")
    assert (ground.width, ground.height) == (8, 6)
    assert paths.cheapest_way(ground, *ends) is None and paths.way_through_doors(ground, *ends)
    assert "no walls" in "\n".join(imported(game, "camp.uvtt", {"resolution": LEVEL["resolution"]}).lines)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (DUNGEON | {"rects": [{"x": 0, "y": 0, "w": 500, "h": 1}]}, "the limit is 200 by 200"),
        (DUNGEON | {"rects": [{"x": "far"}]}, "$.rects[0].x"),
        (DUNGEON | {"rects": []}, "0 rects"),
        (LEVEL | {"resolution": {"map_size": {"x": 900, "y": 2}}}, "the limit is 200 by 200"),
        (LEVEL | {"resolution": {"map_size": {"x": 0, "y": 2}}}, "not above 0"),
        (LEVEL | {"portals": [{"bounds": []}]}, "$.portals[0].bounds"),
        (json.dumps(LEVEL)[:-9], "not valid JSON"),
    ],
)
def test_a_broken_map_file_is_refused_with_its_cause(game, document, reason):
    assert reason in imported(game, "broken.json", document).failures[0]


@pytest.mark.parametrize("seed", range(15))
def test_thin_walls_neither_leak_nor_close_a_doorway(seed):
    """Four rooms round a cross at any angle. Each arm has a shut door, an open gap, or neither."""
    chance = random.Random(seed)
    middle = complex(15 + chance.random(), 15 + chance.random())
    turn = complex(chance.uniform(-1, 1), chance.uniform(-1, 1))
    arms = [turn / abs(turn) * 1j**quarter for quarter in range(4)]
    kinds = [chance.choice(["wall", "door", "gap"]) for _ in arms]
    walls, doors = [], []
    for arm, kind in zip(arms, kinds, strict=True):
        opening = Segment(middle + arm * 7, middle + arm * 8.5)
        walls += [Segment(middle, opening.start), Segment(opening.end, middle + arm * 40)]
        walls += [opening] if kind == "wall" else []
        doors += [ThinDoor(opening, is_shut=True)] if kind == "door" else []
    ground = ground_of(fattened(30, 30, walls, doors)[0])
    centers = [middle + arm * (5 + 5j) for arm in arms]
    rooms = [grid.hex_at(int(center.real), int(center.imag)) for center in centers]
    for one, other in combinations(range(4), 2):
        both_ways = (kinds[one + 1 : other + 1], kinds[other + 1 :] + kinds[: one + 1])
        is_open = any(set(way) == {"gap"} for way in both_ways)
        has_doors = any("wall" not in way for way in both_ways)
        assert (paths.cheapest_way(ground, rooms[one], rooms[other]) is not None) == is_open
        assert (paths.way_through_doors(ground, rooms[one], rooms[other]) is not None) == has_doors


@pytest.mark.parametrize("picture_first", [False, True])
def test_a_picture_of_50_mb_is_never_held_in_memory(game, tmp_path, picture_first):
    path = tmp_path / "large.dd2vtt"
    head, tail = json.dumps({"image": ""} | LEVEL if picture_first else LEVEL).split('"image": "')
    with path.open("w") as file:
        file.writelines([head, '"image": "', *["QUJD" * 250_000] * 50, tail])
    tracemalloc.start()
    document = document_at(str(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 25_000_000
    assert import_documents(game.referee, [document], Choices(), dry_run=False).taken == 1


def test_a_large_file_without_a_picture_is_still_refused(game):
    document = document_from("large", io.BytesIO(b"#" * 6_000_000))
    assert "limit of 5 MB" in import_documents(game.referee, [document], Choices(), dry_run=True).failures[0]
