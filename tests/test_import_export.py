"""Rosters, one-liners and campaign files in; campaign files, rosters and recaps out."""

import csv
import io
from pathlib import Path

import pytest
from campaigns.files.exporting import export
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.files.importing import Choices, Document
from referee.preparing.imports import import_documents
from tests.demos import demo_fight, every_game, hero_and_foe
from tests.table import document_for

TESTS = Path(__file__).parent
ROSTERS = {rules: (TESTS / "rosters" / f"roster-{rules}.csv").read_text("utf-8-sig") for rules in ("fusion", "gurps")}


def bring(game, data, dry_run=False, **choices):
    data = data.encode() if isinstance(data, str) else data
    report = import_documents(game.referee, [Document("file.txt", data)], Choices(**choices), dry_run)
    game.send("state")
    return report


def roster(game):
    return [replace(person, id=0) for person in game.referee.world.people.values()]


def exported(game, form):
    return export(game.referee.world, game.referee.store, form)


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


def test_every_stat_block_can_fight_a_round(table):
    game = table({"rules": "gurps"}, dice="app")
    blocks = sorted((TESTS / "importers").rglob("0*.txt"))
    for block in blocks:
        assert bring(game, block.read_bytes()).taken == 1
    for line in ("start", "add 5 rat", "party auto", "round"):
        game.do(line)
    assert len(game.state["people"]) == len(blocks) + 5 == 10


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
def test_a_recap_keeps_names_as_text_and_the_hidden_hidden(table, rules):
    game = demo_fight(table, rules)
    hero, foe = hero_and_foe(game)
    for line in (f"{foe} hide", f"{hero} rename *<b>[x](y)", "round", "note regretted", "undo", "party hurt 99", "end"):
        game.do(line)
    recap = exported(game, "markdown")
    assert "### Round 1" in recap
    assert r"- \*\<b\>\[x\](y) is dead" in recap
    assert not any(word in recap for word in (foe, "regretted", "<b>"))


@every_game
def test_any_import_gives_a_report(table, rules):
    game = table({"rules": rules})
    labels = list(game.referee.game.sheets.labels)
    pieces = st.sampled_from(
        [*labels, "name,", "\n", ",", ";", '"', ":", " 3", " 1d-2 ", "[{", "5-7", "=", "x"]
    ) | st.text(max_size=3)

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
