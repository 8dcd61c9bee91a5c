"""The campaigns screen, the roster, the forms and the snapshots, by keys alone."""

import pytest

from campaigns.files.campaign_file import document_of, file_table
from campaigns.sheets.schema import Items, Leaf, Named, Table
from games.registry import GAMES
from referee.preparing.subjects import _typed_entrant
from screens.toolkit.form import FormPage
from tests.demos import every_game


def go_to(gm, *path, role=None):
    for _ in range(200):
        if gm.shell.page.field.path == path and role in (None, gm.shell.page.field.role):
            return
        gm.shell.press("down")
    raise AssertionError(f"the form has no field {path}")


def fill(gm, text, *path, role=None):
    go_to(gm, *path, role=role)
    return gm.type(text)


@every_game
def test_from_an_empty_data_directory_to_a_fight(seat, rules):
    gm, sheets = seat(), GAMES.sheets(rules)
    assert gm.matches("chooser")
    gm.type(f"nOur game\n{rules}\n\n")
    for name in ("Ida", "Ulf"):
        gm.type(f"n{name}\n\nt\n\n4\n5\n6")
        assert name != "Ida" or gm.matches(f"{rules}-sheet")
        gm.type("<ctrl+s>")
    assert gm.matches(f"{rules}-roster")
    gm.type("enambush")
    fill(gm, f"3 {sheets.usual_foe[:3]}<tab>\n", "with", role="adder")
    assert gm.matches(f"{rules}-encounter")
    gm.type("<ctrl+s>")
    assert gm.matches(f"{rules}-encounters")
    gm.type("s")
    for line in ["all auto", "round"]:
        while gm.session.timeline.waiting:
            gm.type("r\n")
        gm.type(f"{line}\n")
    assert [(p.name, p.dice) for p in gm.world.fighters()[1:3]] == [("Ulf", "table"), (f"{sheets.usual_foe} 1", "app")]
    gm.close()
    assert seat().world.name == "Our game"


def test_figures_and_errors_show_beside_the_field_as_one_types(seat):
    gm = seat("demo", "gurps")
    gm.type("roster\n\n")
    assert "thr 1d+1, sw 2d+2" in fill(gm, "16", "attributes", "ST")
    assert "at 13, 1d+2" in gm.text
    assert "! needs a whole number" in gm.type("x")
    assert "Not saved. ST: needs a whole number" in gm.type("<down><down><ctrl+s>")
    assert gm.shell.page.field.path == ("attributes", "ST")


def test_a_sheet_edited_in_a_fight_is_one_undo_and_keeps_the_fight(seat):
    gm = seat("demo", "fusion")
    gm.type("Anna hurt 2\n\n")
    before = gm.world
    gm.type("Anna edit\n")
    fill(gm, "6", "attributes", "KOO")
    fill(gm, "shotgun\n", "weapons", role="adder")
    gm.type("<ctrl+s>")
    anna = gm.person("Anna")
    assert (anna.sheet.attributes["KOO"], anna.sheet.weapons[-1].range) == (6, 10)
    assert (anna.wounds, gm.world.fight) == (before.people[anna.id].wounds, before.fight)
    gm.type("<ctrl+z>")
    assert gm.world == before


@pytest.mark.parametrize("leave", ["<ctrl+c>", "<escape>", "<ctrl+q>"])
def test_leaving_a_form_never_silently_throws_typing_away(seat, leave):
    gm = seat("demo", "fusion")
    assert "not saved" in gm.type(f"roster\nnIda{leave}")
    assert "Ida" in gm.type("x")
    gm.type(f"{leave}s")
    assert gm.person("Ida")
    gm.type("\n")
    fill(gm, "juggling 2", "skills", role="adder")
    assert "not saved" in gm.type(leave)
    gm.type("d")
    assert (gm.person("Ida").sheet.skills, gm.shell.done) == ({}, False)


def test_copy_template_stock_retire_and_delete(seat):
    gm = seat("demo", "fusion")
    gm.type("end\n<f2>")
    assert gm.matches("menu")
    gm.type("rc<ctrl+s>t")
    assert (gm.person("Anna copy").template, gm.person("Anna copy").sheet) == (True, gm.person("Anna").sheet)
    gm.type("<home>r")
    assert gm.person("Anna").retired
    gm.type("s<down>")
    assert gm.matches("stock")
    gm.type("\nKarl<ctrl+s>")
    assert gm.person("Karl").sheet.weapons[0].name == "pistol"
    assert "Karl" not in gm.type("d").split("Deleted")[0]
    assert "Karl" in gm.type("<ctrl+z>").split("Undid")[0]
    assert "is in the encounter" in gm.type("<home>d")


def test_a_paste_or_a_file_is_shown_before_it_is_imported(seat, tmp_path):
    gm = seat("demo", "gurps")
    gm.type("roster\n")
    gm.shell.paste("Mink\nST 5-7 DX 14 IQ 5 HT 12/8\n")
    assert gm.matches("import")
    assert "Mink" not in [person.name for person in gm.world.people.values()]
    gm.type("ft\n")
    assert (gm.person("Mink").side, gm.person("Mink").template) == ("foes", True)
    (tmp_path / "friends.csv").write_text("name,ST\nFern,9\n")
    gm.type(f"i{tmp_path}/fri<tab>\n\n")
    assert gm.person("Fern").sheet.attributes == {"ST": 9}


def test_several_paths_are_imported_at_once(seat, tmp_path):
    gm = seat("demo", "gurps")
    (tmp_path / "a.csv").write_text("name,ST\nFern,9\n")
    (tmp_path / "b c.csv").write_text("name,ST\nMoss,8\n")
    gm.type(f"roster\ni{tmp_path}/a.csv '{tmp_path}/b c.csv'\n\n")
    assert [gm.person(name).sheet.attributes["ST"] for name in ("Fern", "Moss")] == [9, 8]


def test_what_an_import_did_not_understand_is_corrected_in_place(seat):
    gm = seat("demo", "gurps")
    gm.type("roster\n")
    gm.shell.paste("Mink\nST 6 DX 14 IQ 5 HT 12\nNip (13): d cut")
    assert "NOT UNDERSTOOD" in gm.type("e")
    shown = gm.type("<end><left><left><left><left><left>1")
    assert "NOT UNDERSTOOD" not in shown
    assert "Nip, skill 13, 1d cut" in shown
    gm.type("<tab>\n")
    assert gm.person("Mink").sheet.attacks[0].damage == "1d cut"


@every_game
def test_options_and_snapshots(seat, rules):
    gm = seat("demo", rules)
    gm.type("options\n2013-01-02 03:04\n ")
    assert gm.matches(f"{rules}-options")
    before = gm.world
    gm.type("<ctrl+s>")
    assert (str(gm.world.clock), gm.world.house != before.house) == ("2013-01-02 03:04:00", True)
    gm.type("snapshots\nnchanged\n<down>")
    assert gm.matches(f"{rules}-snapshots")
    gm.type("\n")
    assert (gm.world.clock, gm.world.house) == (before.clock, before.house)


def test_campaigns_are_renamed_copied_deleted_and_taken_back(seat):
    gm = seat("demo", "gurps")
    gm.type("\ncampaigns\nrWarren\ncSpare\n")
    assert gm.matches("campaigns")
    assert "already" in gm.type("rwarren\n")
    gm.type("<ctrl+c><down>d")
    assert ([each.name for each in gm.host.library.summaries()], gm.shell.fight) == (["Spare"], None)
    gm.type("u\n<ctrl+z>")
    assert (gm.world.name, "Undid: next" in gm.text) == ("Warren", True)


def test_the_demo_resumes_unless_it_is_finished_or_fresh(seat):
    def round_on_opening(keys, *flags):
        gm = seat("demo", "fusion", *flags)
        number = gm.world.fight.round
        gm.type(keys)
        gm.close()
        return number

    assert [round_on_opening("round\n"), round_on_opening("end\n"), round_on_opening("round\n")] == [1, 2, 1]
    assert round_on_opening("", "--fresh") == 1


REQUIRED_OF_ENTRIES = {"effects": {"does": "helpless"}, "tables": {"dice": "1d", "rows": "1-6 Rain"}}
FIRST_ENTRIES = {"weapons": "rapier", "attacks": "claw", "armor": "leathers", "body": "torso", "spells": "Glow"}
TYPED = {
    "map": "#q",
    "does": "+1 attack",
    "rows": "1-6 Sun",
    "bonus": "4",
    "hits": "low",
    "uses": "head",
    "covers": "head",
    "wears": "vest",
    ("gurps", "crippled"): "left foreleg",
    ("gurps4", "crippled"): "left leg",
    ("gurps4", "kind"): "limb",
    "damage": "2",
    "resist": "HT-2",
    "in_hand": "shield",
    "roll": "9-10",
    "thrust": "2d",
    "swing": "3d",
    "clock": "2020-02-02 02:02",
}
NEEDED_FIRST = {
    **{("gurps4", key): "range" for key in ("acc", "rof", "rcl", "bulk", "shots", "reload", "thrown", "blockable")},
    ("gurps4", "cone"): "range",
    ("gurps4", "shield"): "skill",
    ("gurps4", "crippled"): "wounds",
    ("gurps", "crippled"): "wounds",
}
"""Keys that mean nothing without another."""
IN_A_FOLLOW_UP = {
    "resist": {"damage": "2"},
    "lasts": {"gives": "blind"},
    "cycles": {"damage": "2", "every": "1h", "cycles": "3"},
    "every": {"damage": "2", "every": "1h", "cycles": "3"},
}
FILLED_FIRST = {
    ("attacks", 0, "lasts"): {"resist": "HT"},
    ("attacks", 0, "ignores_dr"): {"resist": "HT"},
    **{("attacks", 0, "follow_up", key): others for key, others in IN_A_FOLLOW_UP.items()},
}
"""What must stand beside a key of an attack for the attack to make sense."""


def leaves(node, path=()):
    if isinstance(node, Leaf):
        yield path, node
    elif isinstance(node, Table):
        for key, child in node.fields.items():
            yield from leaves(child, (*path, key))
    elif isinstance(node, Named):
        yield from leaves(node.item, (*path, node.known[0] if node.known else "own"))
    elif isinstance(node, Items):
        yield from leaves(node.item, (*path, 0))


def open_form_at(gm, path):
    """Goes to the field for a key of a campaign file, first adding the entry that it lies in."""
    page = {"characters": "roster\nnSomeone", "encounters": "encounters\nnSomewhere"}.get(path[0])
    inner = path[2:] if page else path
    gm.type(page or "options\n")
    if len(inner) >= 3:
        fill(gm, f"{FIRST_ENTRIES.get(inner[0], gm.session.game.sheets.usual_foe)}\n", inner[0], role="adder")
        if gm.shell.page.form.opened is None:
            fill(gm, "\n", *inner[:2])
        for key, text in REQUIRED_OF_ENTRIES.get(inner[0], {}).items():
            fill(gm, text, *inner[:2], key)
        if inner[0] == "spells" and page:
            fill(gm, "1", *inner[:2], "level")
    elif inner[-1] == "own":
        fill(gm, "own 1\n", inner[0], role="adder")
    elif inner[-1] == "in_hand":
        fill(gm, "12", "shield", "skill")
    for key, text in FILLED_FIRST.get(inner, {}).items():
        fill(gm, text, *inner[:-1], key)
    go_to(gm, *inner, role="value")
    return inner


@every_game
def test_every_key_of_a_campaign_file_can_be_set_from_a_form(seat, rules):
    gm, sheets = seat(), GAMES.sheets(rules)
    gm.size = (40, 8)  # There are hundreds of keys to draw after.
    gm.type(f"nKeys\n{rules}<ctrl+s>q")
    assert (gm.world.name, gm.world.rules) == ("Keys", rules)
    empty, other_names = gm.world, {"weapons": "rifle", "armor": "helmet", "with": sheets.usual_hero}
    for path, leaf in leaves(file_table(sheets)):
        if path in (("name",), ("rules",), ("format",)):  # Two were just set, and the last has one value.
            continue
        documents = []
        for typing in (False, True):
            inner = open_form_at(gm, path)
            now = gm.shell.page.field.text or leaf.default
            usual = next(choice for choice in leaf.choices[::-1] if choice != now) if leaf.choices else "2"
            text = usual if leaf.choices else TYPED.get((rules, inner[-1]), TYPED.get(inner[-1], usual))
            text = other_names.get(inner[0], "Named") if inner[-1] == "name" else text
            # An entry that only repeats stock is not written out.
            if inner[-1] == "name" and inner[0] in sheets.gear and inner == path:
                fill(gm, "5", *inner[:2], "dice" if inner[0] == "armor" else "damage")
                go_to(gm, *inner, role="value")
            needed = NEEDED_FIRST.get((rules, "shield" if inner[0] == "shield" else inner[-1]), inner[-1])
            if needed != inner[-1]:
                fill(gm, "12", *inner[:-1], needed)
                go_to(gm, *inner, role="value")
            gm.type(text * typing + "<ctrl+s>")
            assert not isinstance(gm.shell.page, FormPage), gm.text
            documents.append(document_of(sheets, gm.world))
            gm.type("<ctrl+z>" * (gm.world != empty) + "q" * (inner != path))
        assert documents[0] != documents[1], path


def test_a_sheet_pasted_on_the_fight_screen_goes_to_the_import(seat):
    gm = seat("demo", "fusion")
    gm.shell.paste("Dørmand: STY 5, SMI 2, Nærkamp 3")
    gm.type("\nadd dor\n")
    assert gm.person("Dørmand").id in gm.world.combatants


def test_an_encounter_takes_what_add_takes(seat):
    gm = seat("demo", "fusion")
    gm.type("encounters\nntrap")
    fill(gm, "2 bikers\nhitm hidden\n<ctrl+s>", "with", role="adder")
    assert [(e.name, e.count, e.hidden) for e in gm.world.encounters[-1].entrants[-2:]] == [
        ("Biker", 2, False),
        ("Hitman", 1, True),
    ]


@pytest.mark.parametrize("page", ["menu", "roster", "encounters", "options", "campaigns", "Anna edit"])
def test_a_question_mark_gives_help_on_every_screen(seat, page):
    gm = seat("demo")
    before = gm.type(f"{page}\n")
    assert gm.shell.page.purpose[:40] in gm.type("?")
    assert gm.type("?") == before


def test_a_form_takes_a_weapon_by_its_danish_name(seat):
    gm = seat("demo")
    gm.type("Anna edit\n")
    gm.shell.page.form.add(("weapons",), "haglgevær")
    gm.type("<ctrl+s>")
    assert gm.world.people[1].sheet.weapons[-1] == gm.session.game.sheets.stock_weapons["shotgun"]


def test_an_entrants_place_can_be_typed_as_its_row_shows_it():
    assert _typed_entrant("3 thug at 15 hidden", {}, ["Thug"], ["place"]) == {
        "name": "Thug",
        "count": 3,
        "place": "15",
        "hidden": True,
    }
