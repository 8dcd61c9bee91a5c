"""Rosters, one-liners and campaign files in; campaign files, rosters and recaps out."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.files.importing import Choices, Document
from games.gurps4.commands.grammar import GRAMMAR as FOURTH
from games.rabbits.commands.grammar import GRAMMAR as RABBITS
from referee.commands.all_commands import commands_of
from referee.exporting import export
from referee.preparing.imports import import_documents
from tests.demos import demo_fight, every_game, hero_and_foe
from tests.table import document_for

TESTS = Path(__file__).parents[1]
ROSTERS = {path.stem.removeprefix("roster-"): path.read_text("utf-8-sig") for path in (TESTS / "rosters").glob("*.csv")}
both_gurps_games = pytest.mark.parametrize("rules", ["gurps", "gurps4"])


def bring(game, data, dry_run=False, **choices):
    data = data.encode() if isinstance(data, str) else data
    report = import_documents(game.referee, [Document("file.txt", data)], Choices(**choices), dry_run)
    game.send("state")
    return report


def roster(game):
    return [replace(person, id=0) for person in game.referee.world.people.values()]


def exported(game, form, **options):
    return export(game.referee, form, **options)


def test_a_roster_gives_its_figures(table):
    game = table({"rules": "gurps"})
    assert bring(game, ROSTERS["gurps"]).summary == "3 taken in, 0 skipped"
    stoat = roster(game)[2]
    assert (stoat.name, stoat.side, stoat.sheet.attributes["DX"], stoat.sheet.speed, stoat.hp) == (
        "Røyskatt",
        "foes",
        14,
        7.25,
        8,
    )


AS_SAVED = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "quoted decimal commas": lambda text: text.replace("5.75", '"5,75"'),
    "tabs": lambda text: text.replace(",", "\t"),
    "a Markdown table": lambda text: "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in text.replace("\n", "\n---,:-:\n", 1).splitlines()
    ),
    "colored in a terminal": lambda text: text.replace(",party", "\x1b[0m,\x1b[1;32mparty"),
    "a title": lambda text: "Our heroes,,\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "empty columns": lambda text: "".join(f",{line},\n" for line in text.splitlines()),
    "upper-case headers": lambda text: text.partition("\n")[0].upper() + "\n" + text.partition("\n")[2],
    "Danish headers": lambda text: (
        text.replace("name", "Navn").replace("melee", "Nærkamp").replace("athletics", "Idræt")
    ),
    "a total": lambda text: text + "Total,,12,9\n",
    "exponents": lambda text: text.replace(",5,", ",5E+00,"),
    "copied from a chat": lambda text: f"```csv\n{text}```\n",
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@every_game
@pytest.mark.parametrize("form", AS_SAVED)
def test_a_roster_as_people_save_it_reads_like_a_clean_one(table, rules, form):
    clean, saved = table({"rules": rules}), table({"rules": rules})
    bring(clean, ROSTERS[rules])
    assert bring(saved, AS_SAVED[form](ROSTERS[rules])).failures == []
    assert roster(saved) == roster(clean)


def test_nothing_in_a_roster_is_dropped_or_guessed_silently(table):
    game = table({"rules": "fusion"})
    report = bring(game, "name,STY,pistol,age,hair\nEva,2-4,1,43,red\nOle,9,,,\n")
    assert report.lines[2:6] == [
        "    STY 2-4 is a range; took its middle, 3",
        "    column 'pistol' is kept under specialties",
        "    column 'age' is not a key of a sheet; kept in the notes",
        "    column 'hair' is not a key of a sheet; kept in the notes",
    ]
    assert report.failures == ["file.txt: row 3, Ole: attributes.STY: needs a whole number from 0 to 6, not '9'"]
    assert [(p.name, p.notes) for p in roster(game)] == [("Eva", "age: 43\nhair: red")]


def test_fusion_one_liners(table):
    game = table({"rules": "fusion"})
    bring(game, "Dørmand: STY 5, SMI 2, Nærkamp 3\nOld Ib KOO 2-4 first aid 2 pistol 1 vest\n")
    doorman, ib = (person.sheet for person in roster(game))
    assert (doorman.attributes, doorman.skills) == ({"STY": 5, "SMI": 2}, {"melee": 3})
    assert (ib.attributes, ib.specialties, ib.weapons[0].name, list(ib.armor)) == (
        {"KOO": 3},
        {"first aid": 2, "pistol": 1},
        "pistol",
        ["torso"],
    )
    assert "did you mean melee?" in bring(game, "Eva: STY 2, mele 3").failures[0]


@both_gurps_games
def test_every_stat_block_can_fight_three_rounds(table, rules):
    game = table({"rules": rules}, dice="app")
    files = [path for path in sorted((TESTS / "importers").rglob("*")) if path.suffix in (".txt", ".md", ".csv")]
    for index, path in enumerate(files):
        assert bring(game, path.read_bytes(), side=("party", "foes")[index % 2]).taken == 1
    for line in ("start", "all auto", "round", "round", "round"):
        game.do(line)
    assert (len(game.state["people"]), game.state["round"]) == (42, 4)


@pytest.mark.parametrize(("rules", "grammar"), [("gurps", RABBITS), ("gurps4", FOURTH)])
def test_an_attack_called_like_a_command_can_still_be_typed(table, rules, grammar):
    game = table({"rules": rules}, dice="app")
    lines = "".join(f"{verb} (12): 1d cr\n" for verb in commands_of(grammar))
    bring(game, f"Ib\nST 9 DX 9 IQ 9 HT 9\n{lines}\nBo\nST 9 DX 9 IQ 9 HT 9")
    game.do("start")
    attacks = roster(game)[0].sheet.attacks
    assert len(attacks) > 70
    assert [a.name for a in attacks if not game.send(f"odds Ib {a.name} Bo").get("odds", {}).get("damage")] == []


def test_the_preview_has_each_characters_text_beside_what_was_read(table):
    text = "Mink\nST 9 DX 14 IQ 5 HT 12/8\nBite (13): 1d-1 cut\n\nVole\nST 2-4 DX 9 IQ 3 HT 9\n"
    mink, vole = bring(table({"rules": "gurps"}), text, dry_run=True).readings
    assert (mink.title, mink.source) == ("added Mink", text.partition("\n\n")[0])
    assert dict(mink.figures) == {
        "attributes": "ST 9, DX 14, IQ 5, HT 12",
        "hp": "8",
        "attack": "Bite, skill 13, 1d-1 cut",
    }
    assert vole.notices == ["ST 2-4 is a range; its middle, 3, is taken"]


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_stray_quotation_mark_is_text_and_swallows_no_rows(table, separator):
    game = table({"rules": "gurps"})
    rows = [
        ["name", "ST", "notes"],
        ['"Big" Jim', "12", '"never closed'],
        ["Ann", "9", "tall"],
        ["Bo", "8", 'says "no" a lot'],
    ]
    assert bring(game, "\n".join(map(separator.join, rows))).summary == "3 taken in, 0 skipped"
    assert [[person.name, person.notes] for person in roster(game)] == [row[::2] for row in rows[1:]]


def test_quotation_marks_between_tabs_are_an_escape_only_where_one_was_needed(table):
    game = table({"rules": "gurps"})
    bring(game, 'name\tST\tnotes\nAnn\t9\t"open\nBo\t8\tis 5\'6"\n"""Big"" Jim"\t7\t"two\nlines"\nDag\t6\t"Hello"\n')
    assert [(person.name, person.notes) for person in roster(game)] == [
        ("Ann", '"open'),
        ("Bo", "is 5'6\""),
        ('"Big" Jim', "two\nlines"),
        ("Dag", '"Hello"'),
    ]


def test_a_quoted_cell_that_holds_what_look_like_rows_is_named(table):
    report = bring(table({"rules": "gurps"}), 'name,ST,notes\nAnn,9,"open\nBo,8,closed"\n')
    assert "column 'notes' runs over lines that look like rows" in report.lines[2]


@both_gurps_games
def test_a_rosters_columns_may_be_those_of_a_stat_block(table, rules):
    game = table({"rules": rules})
    text = "Monster;ST;DX;IQ;HT;Will;Per;Move/Dodge;DR;Attacks;Skills;Traits;Climbing\n"
    text += "Lynx;8;14;5;12/9;11;;7/10;3 (skull), 1 (torso);"
    text += '"Bite-14 1d-1 cut; Claw 1d-2 cut";Brawling-13;Combat Reflexes;12'
    assert bring(game, text).summary == "1 taken in, 0 skipped"
    (lynx,) = roster(game)
    assert (lynx.name, game["Lynx"]["hp"], game["Lynx"]["move"]) == ("Lynx", 9, 7)
    assert lynx.sheet.skills == {"Brawling": 13, "Climbing": 12}
    assert [(attack.name, attack.skill) for attack in lynx.sheet.attacks] == [("Bite", 14), ("Claw", 13)]
    assert lynx.sheet.will == {"gurps": 6, "gurps4": 11}[rules]
    assert "row 2, Bo: attributes.ST" in bring(game, "name,ST,Per,PD\nBo,strong,12,1").failures[0]


@pytest.mark.parametrize(
    ("columns", "cells", "will", "dodge"),
    [
        ("will,dodge", "2,6", 2, 6),
        ("Will,Dodge", "12,9", 2, 6),
        ("will,dodge,SM", "12,9,", 2, 6),
        ("will,dodge,FP", "10,9,11", 0, 6),
    ],
)
def test_will_and_dodge_are_converted_only_from_fourth_edition_columns(table, columns, cells, will, dodge):
    game = table({"rules": "gurps"})
    bring(game, f"name,IQ,{columns}\nAnn,10,{cells}\n")
    assert (roster(game)[0].sheet.will, game["Ann"]["dodge"]) == (will, dodge)


@pytest.mark.parametrize("two", ["2.0", '"2,0"', "2E+00", "２"])
def test_stat_block_columns_take_numbers_as_spreadsheets_write_them(table, two):
    game = table({"rules": "gurps"})
    bring(game, f"name,ST,HP,Per,DR\nAnn,{two},5,12,{two}\n")
    assert (roster(game)[0].sheet.attributes, roster(game)[0].sheet.dr) == ({"ST": 2}, 2)


@both_gurps_games
def test_an_attack_may_be_spread_over_columns(table, rules):
    game = table({"rules": rules})
    bring(game, "Name,ST,Weapon,Skill,Damage,Type,Attacks\nAnn,9,Spear,13,1d+1,imp,punch\n")
    spear, punch = roster(game)[0].sheet.attacks
    assert (spear.name, spear.skill, spear.damage, punch.name) == ("Spear", 13, "1d+1 imp", "punch")


@both_gurps_games
def test_a_table_of_weapons_in_a_stat_block_is_no_roster(table, rules):
    game = table({"rules": rules})
    bring(
        game,
        "Reeve\nST 12; DX 11; IQ 10; HT 13\n\n| Name | Skill | Damage | ST |\n|-|-|-|-|\n| Axe | 12 | 2d cut | 11 |",
    )
    assert [(person.name, person.sheet.attacks[0].skill) for person in roster(game)] == [("Reeve", 12)]


@every_game
def test_no_piece_of_an_exported_roster_is_a_formula_at_any_separator(table, rules):
    notes = ["tame;=1+1;x", "a,@b|+c", "a\n-b", 'x;"=1', "x; '=1"]
    source = table({"rules": rules, "characters": [{"name": f"N;={n}", "notes": note} for n, note in enumerate(notes)]})
    text = exported(source, "csv")
    for separator in ",;\t|":
        pieces = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [piece for piece in pieces if piece.strip(' "').startswith(tuple("=+-@"))] == []
    target = table({"rules": rules})
    bring(target, text)
    assert roster(target) == roster(source)


@every_game
def test_a_roster_for_excel_is_marked_as_utf_8_and_imports_again(table, rules):
    source, target = table({"rules": rules}), table({"rules": rules})
    bring(source, ROSTERS[rules])
    data = exported(source, "csv", excel=True).encode()
    assert data.startswith(b"\xef\xbb\xbfname,")
    bring(target, data)
    assert roster(target) == roster(source)


@every_game
@pytest.mark.parametrize("form", ["toml", "csv"])
def test_an_export_keeps_the_dead_dead_and_what_else_lasts(table, rules, form):
    source = table({"rules": rules, "characters": [{"name": name} for name in ("Ann", "Bo", "Cy")]}, dice="app")
    for line in ("start", "Ann is dead", "Bo is cursed", "Bo is wet for 2", "Cy is unconscious"):
        source.do(line)
    target = table({"rules": rules})
    bring(target, exported(source, form))
    assert [target[name]["conditions"] for name in ("Ann", "Bo", "Cy")] == [["dead"], ["cursed"], ["unconscious"]]


def test_an_import_is_one_undo_and_overwrites_only_when_asked(table):
    game = table("gurps")
    game.do("Sorrel hurt 2")
    before, text = game.referee.world, "name,HT\nSorrel,14\nFern,9\n"
    assert bring(game, text, dry_run=True).summary == "1 taken in, 1 skipped"
    assert bring(game, b"\0\1\2").failures
    assert game.referee.world == before
    bring(game, text)
    assert (game["Sorrel"]["hp"], game["Fern"]["hp"]) == (8, 9)
    game.do("undo")
    assert game.referee.world == before
    bring(game, text, replace=True)
    assert (game["Sorrel"]["hp"], roster(game)[0].dice) == (12, "table")


@every_game
@pytest.mark.parametrize("form", ["toml", "csv"])
def test_an_export_reads_back_to_the_same_sheets(table, rules, form):
    document = document_for(rules, {}, {})
    document["characters"] += [
        {"name": name, "notes": '-2, "or"\n@so'} for name in ("=1+1", "'=x", "007", "-", "a;b,c")
    ]
    source, target = table(document), table({"rules": rules})
    source.do(f"{document['characters'][0]['name']} set {'wounds head' if rules == 'fusion' else 'wounds'} 2")
    text = exported(source, form)
    assert bring(target, text).failures == []
    assert [target.referee.game.sheets.character_raw(p, target.referee.world.house) for p in roster(target)] == [
        source.referee.game.sheets.character_raw(p, source.referee.world.house) for p in roster(source)
    ]
    assert [p.sheet for p in roster(target)] == [p.sheet for p in roster(source)]
    if form == "toml":
        assert target.referee.world.encounters == source.referee.world.encounters
    else:
        assert [row[0] for row in csv.reader(io.StringIO(text))][-5:-3] == ["'=1+1", "''=x"]


@every_game
def test_a_recap_keeps_names_as_text_and_leaves_out_what_was_undone(table, rules):
    game = demo_fight(table, rules)
    hero, _ = hero_and_foe(game)
    for line in (f"{hero} rename *<b>[x](y)", "round", "note regretted", "undo", "party hurt 99", "end"):
        game.do(line)
    recap = exported(game, "recap", everything=True)
    assert r"\*\<b\>\[x\](y)" in recap
    assert not any(word in recap for word in ("regretted", "<b>"))


@every_game
def test_any_import_gives_a_report(table, rules):
    game = table({"rules": rules})
    labels = list(game.referee.game.sheets.labels)
    pieces = st.sampled_from(
        [*labels, "name,", "\n", ",", ";", '"', ":", " 3", " 1d-2 ", "[{", "5-7", "=", "x"]
    ) | st.text(max_size=3)

    @settings(max_examples=15)
    @given(st.lists(st.lists(pieces, max_size=14).map("".join), min_size=8, max_size=8), st.integers(0, 99))
    def holds(texts, place):
        for text in texts:
            for data in (text, ROSTERS[rules][:place] + text + ROSTERS[rules][place:], f"Ib: {text} 2"):
                report = bring(game, data.encode(errors="replace"), dry_run=True)
                assert report.lines
                assert "\x1b" not in "".join(report.lines + report.failures)

    holds()


def test_a_roster_carries_the_campaigns_own_gear(table):
    gear = [{"name": "zapper", "kind": "firearm", "damage": 5}, {"name": "pistol", "damage": 9}]
    source = table(
        {
            "rules": "fusion",
            "weapons": gear,
            "characters": [{"name": "A", "side": "na", "weapons": ["zapper", "pistol"]}],
        }
    )
    target = table({"rules": "fusion"})
    bring(target, exported(source, "csv"))
    assert roster(target) == roster(source)


def test_an_encounter_that_does_not_fit_the_roster_is_skipped(table):
    text = 'rules = "fusion"\ncharacters = [{name = "Anna", template = true}]\n'
    text += 'encounters = [{name = "many", with = ["3 Anna"]}]'
    assert "skipped the encounter many: there is only one Anna" in bring(table("fusion"), text).lines[-1]
