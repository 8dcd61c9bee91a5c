"""Small GCA5 files, built to show one thing each."""

import pytest

from engine.refusal import Refusal
from tests.importers.checks import FOURTH, RABBITS, attacks, read, sheet_of, told

SCORES = {"ST": 11, "DX": 12, "IQ": 9, "HT": 13, "Hit Points": 14, "Basic Speed": 6.25, "Basic Move": 6, "Dodge": 9}


def tags(**values):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())


def row(name, *modes, key=1, **values):
    listed = "".join(tags(attackmode=each) for each in modes)
    return f'<trait idkey="{key}">{tags(name=name, attackmodes=listed, **values)}</trait>'


def mode(name, level, damage, kind="cr", **values):
    return tags(name=name, charskillscore=level, chardamage=damage, chardamtype=kind, **values)


def body(**dr):
    return "".join(tags(bodyitem=tags(name=name, dr=text)) for name, text in dr.items())


def gca(scores=None, more="", attributes="", **lists):
    stored = "".join(row(name, score=score, level=0) for name, score in (SCORES | (scores or {})).items())
    lines = (("Torso", "3-14", 0), ("Foot", "15-18", -4))
    table = "".join(tags(hitlocationline=tags(location=name, roll=roll, penalty=n)) for name, roll, n in lines)
    character = tags(
        author=tags(name="GCA"),
        name="Ferryman",
        body=body(Torso="1*", Feet="0"),
        hitlocationtable=table,
        traits=tags(attributes=stored + attributes, **lists),
        basicdamages=tags(basicdamage=tags(st=13, thbase=1, thadd=0, swbase=2, swadd=-1)),
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\n<gca5 xmlns="gca5">{tags(character=character + more)}</gca5>'


def test_the_stored_figures_come_in_at_the_load_carried():
    text = gca({"Encumbrance Penalty": 1, "Light Encumbrance Move": 4, "Striking ST": 13}, skills=row("Oar", level=14))
    keys = ("name", "hp", "speed", "move", "dodge", "swing", "skills")
    assert [read(text, FOURTH).raw[key] for key in keys] == ["Ferryman", 14, 6.25, 4, 8, "2d-1", {"Oar": 14}]
    assert [read(text, RABBITS).raw[key] for key in ("dodge", "dr")] == [5, 1]


def test_the_loadout_says_what_is_worn_and_carried():
    items = '<item idkey="2"/><item idkey="3"/>'
    loadout = tags(loadout=tags(name="Work", items=items, body=body(Torso="12/5[note]*", Feet="6/2[note]")))
    gear = [
        row("Vest", key=2, armordata=tags(location="torso", drnotes="{Split DR: use the lower DR against crushing.}")),
        row("Boots", key=3, armordata=tags(location="feet", drnotes="{Split DR: the higher is for the toes.}")),
        row("Oar", mode("", 12, "1d+2"), key=4),
    ]
    text = gca(more=tags(currentloadout="Work", loadouts=loadout), equipment="".join(gear))
    assert read(text, RABBITS).raw["dr"] == 5
    found = read(text, FOURTH)
    sheet = sheet_of(found)
    assert (sheet.dr_at(sheet.torso), sheet.dr_at(sheet.torso, "cr")) == (12, 5)
    assert sheet.dr_at(sheet.parts["left_foot"]) == 2
    assert attacks(found) == []
    assert told(found, "skipped Oar", "not in the loadout")


def test_each_real_mode_comes_in_once():
    gun = mode("Primary", 15, "3d", "pi", chararmordivisor=2, charrangehalfdam=90, charrangemax=900, charparryscore=9)
    text = gca(
        attributes=row("Punch", mode("Punch", 14, "1d", charparryscore=10), score=11),
        skills=row("Brawling", mode("Punch", 14, "1d", charreach="C"), level=14),
        advantages=row("Talent", mode("Power Dodge", 9, "0d"), mode("", "", ""), level=1),
        equipment=row("Pistol", gun) + row("Shield", mode("Rush", 12, "slam+1")),
    )
    found = read(text, FOURTH)
    assert attacks(found) == [("Pistol", 15, "3d(2) pi"), ("Punch", 14, "1d cr")]
    pistol, punch = sheet_of(found).attacks
    assert (pistol.max_range, pistol.parry, punch.final_parry, punch.reach) == (900, None, 10, "C")
    assert told(found, "Rush", "kept as a note")


def test_a_level_is_a_figure_or_a_name():
    traits = [
        row("Fit", level=2, calcs=tags(cost="5/15", levelnames=",Very Fit")),
        row("Regeneration", level=2, calcs=tags(cost="10/25", levelnames="Slow, Regular")),
        row("Hard to Kill", level=2, calcs=tags(cost="2/4")),
        row("Greed", level=1, calcs=tags(cost="-15")),
    ]
    found = read(gca(advantages="".join(traits)), FOURTH)
    assert found.raw["traits"] == ["Very Fit", "Regeneration (Regular)", "Hard to Kill 2", "Greed"]


def test_a_level_above_the_first_counts_whatever_the_cost():
    sheet = sheet_of(read(gca(advantages=row("Energy Reserve", level=6)), FOURTH))
    assert sheet.reserve == 6


def test_a_strength_between_two_rows_of_damage_takes_the_lower():
    rows = "".join(tags(basicdamage=tags(st=st, thbase=dice, thadd=1)) for st, dice in ((40, 4), (45, 5), (0, 1)))
    assert read(gca({"Striking ST": 43}, more=tags(basicdamages=rows)), FOURTH).raw["thrust"] == "4d+1"


def test_armor_on_one_foot_stays_there():
    found = read(gca(more=tags(body=body(**{"Left Foot": "3"}))), FOURTH)
    sheet = sheet_of(found)
    assert [sheet.dr_at(sheet.parts[foot]) for foot in ("left_foot", "right_foot")] == [3, 0]


def test_a_dr_that_is_more_than_figures_is_reported():
    assert told(read(gca(more=tags(body=body(Torso="4+2*"))), FOURTH), "NOT UNDERSTOOD", "DR 4+2* on the torso")


def test_spells_come_in_with_their_upkeep_and_their_dice():
    throw = mode("", 13, "~1d", "burn", charrangehalfdam=20, charrangemax=40)
    spells = [
        row("Ember", throw, level=15, ref=tags(castingcost="1 to Magery#", **{"class": "Missile"})),
        row("Hush", level=14, ref=tags(castingcost="4/H", duration="1 min.", **{"class": "Area/R-Will-1"})),
        row("Well", level=13, ref=tags(castingcost="2/gal.")),
    ]
    traits = row("Magery", level=2, calcs=tags(cost="10/20")) + row("Energy Reserve", level=3, calcs=tags(cost="3/6"))
    sheet = sheet_of(read(gca(spells="".join(spells), advantages=traits), FOURTH))
    ember, hush, well = sheet.spells
    assert (ember.sort, ember.most_cost, ember.damage, ember.skill, sheet.reserve) == ("missile", 2, "1d burn", 13, 3)
    assert (hush.sort, hush.least_cost, hush.upkeep, hush.lasts, hush.resist) == ("area", 4, "half", 60, "Will-1")
    assert (well.least_cost, well.notes) == (None, "cost 2/gal.")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5 xmlns="gca5">&a;</gca5>', "document type"),
        (gca()[:-30], "not valid XML"),
        ('<gca5 xmlns="gca5"/>', "0 characters"),
        ('<gca5 xmlns="gca5"><character/></gca5>', "without stored scores"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text)
