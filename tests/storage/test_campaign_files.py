"""Reading the files that people write, and taking in their edits."""

import contextlib
import copy
import re
import unicodedata

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from campaigns.files.campaign_file import document_of, file_table, read_document, read_file, read_text
from campaigns.library import Library
from campaigns.opening import Access, open_campaign, reopen
from campaigns.sheets.schema import put
from engine.refusal import Refusal
from games.registry import GAMES
from tests.demos import demo_document, every_game
from tests.table import SCENARIOS, document_for

CLEAN = (SCENARIOS / "fusion.toml").read_text("utf-8").replace("Cleo", "Åse Kløver")
DANISH = {"melee =": "nærkamp =", "skills": "færdigheder", "torso": "krop", "weapons": "våben", "fate": "skæbne"}


def in_danish(text):
    for ours, danish in DANISH.items():
        key = ours.removesuffix(" =")
        text = text.replace(f"{key} =", f'"{danish.removesuffix(" =")}" =')
    return text


AS_SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "upper-case keys": re.sub(
        r"\w+(?= = )|(?<=\[\[)\w+", lambda m: m[0] if m[0] in ("pistol", "karate") else m[0].upper(), CLEAN
    ).encode(),
    "Danish": in_danish(CLEAN).encode(),
    "Danish letters in bare keys": in_danish(CLEAN)
    .replace('"færdigheder"', "færdigheder")
    .replace('"nærkamp"', "Nærkamp")
    .encode(),
    "no-break spaces": CLEAN.replace(" = ", " =\xa0").encode(),
    "copied from a chat": f"```toml\n{CLEAN}```\n".encode(),
    "British": CLEAN.replace("armor", "armour").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "numbers in quotes": re.sub(r"= (\d+)(?=[ ,\n])", r'= "\1"', CLEAN).encode(),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    (tmp_path / "c.toml").write_bytes(AS_SAVED[form])
    assert read_file(GAMES, tmp_path / "c.toml").world == read_text(GAMES, CLEAN, "", "").world


def problems_of(document):
    with pytest.raises(Refusal) as refusal:
        read_document(GAMES, document, "x")
    return str(refusal.value).split("\n")


def test_all_problems_are_told_at_once_with_their_place_and_the_nearest_word():
    document = document_for(
        "fusion", {"Anna.atributes": {}, "Bo.skills.melee": 7.9, "Cleo.weapons": ["pistl"]}, {"heeling": 1}
    )
    document["encounters"][0]["with"] = ["Ana"]
    assert problems_of(document) == [
        "character Anna: unknown key 'atributes'; did you mean attributes?",
        "character Bo, skills.melee: needs a whole number from 0 to 6, not '7.9'",
        "options: unknown key 'heeling'; did you mean healing?",
        "character Cleo, weapon pistl: 'pistl' is not a stock weapon and has no kind; did you mean pistol?",
        "encounter duel, with Ana: there is no character or kind 'Ana'; did you mean Anna?",
    ]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"Burdock.skills": {"a": "b-1", "b": "a+1"}}, "the defaults go in a circle: a → b → a"),
        ({"Sorrel.ST": 3}, "unknown key 'ST'; it belongs under attributes"),
        ({"Sorrel.name": "burdock"}, "is used twice"),
        ({"Sorrel.name": " "}, "name: cannot be empty"),
        ({"Sorrel.attacks": [{"name": "x", "damage": "lots"}]}, "attack x, damage: 'lots' is not damage"),
        (
            {"Sorrel.attacks": [{"name": "x", "damage": "sw"}], "Sorrel.attributes.ST": 41},
            "must state thrust and swing",
        ),
        ({"Sorrel.pd": True}, "pd: needs a whole number"),
    ],
)
def test_a_gurps_problem_names_its_cause(sheets, message):
    assert message in problems_of(document_for("gurps", sheets, {}))[0]


def test_a_likely_typo_among_the_traits_is_kept_with_a_warning():
    _, warnings, _ = read_document(GAMES, document_for("fusion", {"Bo.skills": {"misile": 1}}, {}), "x")
    assert warnings == ["character Bo, skills.misile: is kept as a trait of its own; did you mean missile?"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'rules = "fusion"\nname = "open', "line 2"),
        (b"", 'must say rules = "fusion", rules = "gurps" or'),
        (b'rules = "gurbs"', "did you mean gurps?"),
        (b'rules = "gurps"\nformat = 99', "upgrade holmgang"),
        (b"a = " + b"[" * 5000, "nested more than 64"),
        (b"a." * 100_000 + b"a = 1", "nested more than 64"),
        (b"a = " + b"9" * 9000, "far too long"),
        (b"#" * 5_000_001, "limit of 5 MB"),
        (b"PK\x03\x04\0\0" + bytes(range(200)), "not a text file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, data, message):
    (tmp_path / "c.toml").write_bytes(data)
    with pytest.raises(Refusal, match=f"c.toml: .*{re.escape(message)}"):
        read_file(GAMES, tmp_path / "c.toml")


def test_control_characters_are_dropped_on_the_way_in():
    world, *_ = read_document(
        GAMES, {"rules": "gurps", "name": "a\x1b[2Jb", "characters": [{"name": "c\x9b\x07d"}]}, "x"
    )
    assert (world.name, world.people[1].name) == ("a[2Jb", "cd")


def test_a_campaign_overrides_stock_and_a_sheet_adjusts_it():
    sheet = {"name": "A", "weapons": ["pistol", {"name": "rifle", "bonus": 3}], "armor": ["vest", "leathers"]}
    document = {
        "rules": "fusion",
        "weapons": [{"name": "Pistol", "damage": 5}],
        "armor": [{"name": "vest", "dice": 4}],
        "characters": [sheet],
    }
    sheet = read_document(GAMES, document, "x").world.people[1].sheet
    assert [(w.damage, w.bonus, w.range) for w in sheet.weapons] == [(5, 1, 10), (4, 3, 50)]
    assert (sheet.armor["torso"].dice, sheet.armor["torso"].easier, sheet.armor["left_leg"].dice) == (5, 1, 1)


@every_game
def test_the_stock_has_no_problems(rules):
    sheets = GAMES.sheets(rules)
    stock = {key: value for key, value in sheets.stock.items() if key in file_table(sheets).fields}
    assert read_document(GAMES, {"rules": rules, **stock}, "x").warnings == []


def paths_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(inner for key, child in children for inner in paths_in(child, (*path, key)))]


@every_game
def test_any_document_gives_a_campaign_that_writes_back_or_a_refusal(rules):
    original, sheets = document_for(rules, {}, {}), GAMES.sheets(rules)
    keys = st.sampled_from([*sheets.character.fields, *file_table(sheets).fields, "kind", "damage"]) | st.text(
        max_size=4
    )
    words = st.sampled_from(["3", "STY/2", "thr", "DX-1", "pistol", "vest", "2 Thug", "[{", '["a", 1]', "head"])
    atoms = (
        words
        | st.integers()
        | st.integers(0, 6)
        | st.floats()
        | st.booleans()
        | st.text(max_size=8)
        | st.dates()
        | st.times()
    )
    values = st.recursive(
        atoms, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=5
    )

    @given(st.lists(st.tuples(st.sampled_from(paths_in(original)[1:]), values), min_size=8, max_size=8))
    def holds(changes):
        for path, value in changes:
            document = copy.deepcopy(original)
            put(document, path, value)
            try:
                world = read_document(GAMES, document, "x").world
            except Refusal as refusal:
                assert "\x1b" not in str(refusal)
            else:
                assert read_text(GAMES, tomli_w.dumps(document_of(sheets, world)), "x", "").world == world

    holds()


@given(st.integers(0, len(CLEAN)), st.binary(max_size=6), st.integers(0, 40))
def test_any_bytes_give_a_campaign_or_a_refusal(tmp_path, place, junk, lost):
    data = CLEAN.encode()
    (tmp_path / "c.toml").write_bytes(data[:place] + junk + data[place + lost :])
    with contextlib.suppress(Refusal):
        assert read_file(GAMES, tmp_path / "c.toml").world.rules == "fusion"


def edit(game, sheets, **more):
    game.file.write_text(tomli_w.dumps({**document_for("fusion", sheets, {}), **more}), "utf-8")
    game.restart()
    return "\n".join(game.referee.notices)


def test_an_edited_file_replaces_what_changed_and_keeps_the_rest(table):
    game = table("fusion")
    game.do("start gang")
    game.do("Anna hurt 2 hd")
    game.do("Anna check STY+SMI fate 1", "Anna check 6d: 0/0")
    game.do("Bo set STY 1")
    before = game.state
    told = edit(game, {"Anna.attributes.KOO": 6, "Thug.attributes.SMI": 5})
    assert ("Anna" in told, "Thug" in told, "Bo" in told, game.state) == (True, True, False, before)
    game.do("Anna check KOO+missile", "Anna check 9d: 0/0")
    game.do("t1 check SMI+melee", "Thug 1 check 7d: 0/0")
    game.do("Bo check STY+SMI", "Bo check 3d: 0/0")
    for _ in range(4):
        game.do("undo")
    game.restart()
    assert game.referee.notices == []
    game.do("Anna check KOO+missile", "Anna check 7d: 0/0")


def test_an_edit_waits_for_an_open_question(table):
    game = table("fusion")
    game.begin("Anna check KOO+missile")
    assert "once the open question is settled" in edit(game, {"Anna.attributes.KOO": 6})
    assert game.reply["ask"]["dice"] == 7
    game.accept("0/0")
    game.do("Anna check KOO+missile", "Anna check 9d: 0/0")


def test_a_broken_edit_leaves_the_saved_campaign_open_by_name(table):
    game = table("fusion")
    game.do("Anna hurt 2")
    with pytest.raises(Refusal, match='holmgang play "Fusion examples"'):
        edit(game, {"Anna.colour": 1})
    game.host.open(game.host.named("fusion examples"))
    assert game.host.session.world.people[1].points("torso") == 2


def test_the_list_opens_a_campaign_whose_file_is_broken_and_tells_only_the_faults(tmp_path):
    library = Library(tmp_path / "data", GAMES)
    path = tmp_path / "c.toml"
    path.write_text(CLEAN, "utf-8")
    store = open_campaign(library, str(path), Access()).store
    store.close()
    path.write_text('rules = "gurbs"', "utf-8")
    opened = reopen(library, store.folder, Access())
    opened.store.close()
    heading, fault = opened.notices
    assert heading == "Its file was not taken in:"
    assert fault.endswith("did you mean gurps?")


@pytest.mark.parametrize("name", ["Same", "../x", "CON", "", "/", "..", "狼" * 60])
def test_files_with_one_name_stay_apart_and_inside_the_data_directory(tmp_path, name):
    library, folders = Library(tmp_path / "data", GAMES), []
    for place in ("a", "b", "a"):
        (tmp_path / place).mkdir(exist_ok=True)
        (tmp_path / place / "c.toml").write_text(tomli_w.dumps({**demo_document("gurps"), "name": name}), "utf-8")
        store = open_campaign(library, str(tmp_path / place / "c.toml"), Access()).store
        store.close()
        folders.append(store.folder.path.resolve())
        assert library.folder_named(store.save.world.name).path == store.folder.path
    assert folders[0] == folders[2] != folders[1]
    assert all(folder.parent == library.campaigns and folder.name != "con" for folder in folders)


def test_a_file_of_nothing_but_errors_is_not_read_to_its_end():
    problems = problems_of(
        {"rules": "fusion", "characters": [{"name": f"n{n}", "weapons": ["zap"]} for n in range(2000)]}
    )
    assert (len(problems), problems[-1]) == (201, "and more; these are the first 200")


def test_an_edit_comes_in_again_after_an_older_snapshot_is_restored(table):
    game = table("fusion")
    game.do("snapshot old")
    edit(game, {"Anna.attributes.KOO": 6}, encounters=[])
    assert "Kept the encounter duel, trio and gang" in "".join(game.referee.notices)
    game.do("restore old")
    game.restart()
    game.do("Anna check KOO+missile", "Anna check 9d: 0/0")
