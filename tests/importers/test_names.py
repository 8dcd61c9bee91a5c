"""Where a stat block begins, and what it is called."""

import pytest

from tests.importers.checks import read, read_all, told

FIGURES = "ST 9; DX 13; IQ 4; HT 12\n"
PROSE = "They met it under the bridge, and it very nearly ended the evening.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"---\nlayout: post\ntitle: Notes from Tuesday\n---\nMarsh Cat\n{FIGURES}",
        f'+++\ntitle = "Marsh Cat"\ndraft = false\n+++\n\n{PROSE}\n{FIGURES}',
        f"# The Fen Bestiary\n\n{PROSE}\n## Marsh Cat\n\n{PROSE}\n{FIGURES}",
        f"# Marsh Cat\n\n## Where It Lives\n\n{PROSE}\n## Statistics\n\n{FIGURES}",
        f"# Session Nine\n\n{PROSE}\n**Marsh Cat**\n\n{FIGURES}",
        f"# Session Nine\n\n{PROSE}\nMarsh Cat\n{FIGURES}",
        f"## Marsh Cat\n*Small Hunter*\n\n{FIGURES}",
        f"## Marsh Cat\n\n**Medium Animal**\n\n{FIGURES}",
        f"Home\nAbout\nArchive\n\nTuesday 4 March 2014\n\n{PROSE}\nMarsh Cat\n{FIGURES}",
        f"Dice and Reeds\nPosted by Someone\n\n{PROSE}\nMarsh Cat\n\n{PROSE}\nTypical Stats\n{FIGURES}",
        f"Fen Notes\n=========\n\n{PROSE}\nMarsh Cat\n---------\n{FIGURES}",
        f"<h1>Fen Notes</h1><p>{PROSE.strip()}</p><h2>Marsh Cat</h2><p>{FIGURES}</p>",
        f"== [[Marsh Cat]] ==\n{PROSE}=== Stats ===\n{FIGURES}",
        f"### [Marsh Cat](cats/marsh.md)\n![a cat](cat.png)\n{FIGURES}",
        f"Marsh Cat\nNight Hunter\n{FIGURES}",
        f"Marsh Cat (25 points)\n\nBASIC ATTRIBUTES\n{FIGURES}",
        f"Marsh Cat\n\n===== PRIMARY ATTRIBUTES =====\n{FIGURES}",
        f"Marsh Cat\nAttributes [40]      Secondary Characteristics [10]\n{FIGURES}",
        f"Marsh Cat\nRace: Cat\nPlayer: Someone\n-- Stats --\n{FIGURES}",
        f"CHARACTER SHEET\n\nMarsh Cat\n\nVITAL STATISTICS\n{FIGURES}",
        f"Marsh Cat\n\n[ CORE ATTRIBUTES ]\n{FIGURES}",
        f"Marsh Cat\n\nPHYSICAL________MENTAL________\n{FIGURES}",
        f"## Marsh Cat\n\n### Combat Profile\n\n{FIGURES}",
        "# Marsh Cat\n| Stat | Value | Other | Its value |\n|-|-|-|-|\n| ST | 9 | IQ | 4 |\n| DX | 13 | HT | 12 |",
        f"Player: Someone\nName: Marsh Cat\n{FIGURES}",
        f"NPC: Marsh Cat\n{FIGURES}",
        "Marsh Cat [Fen Book, page 12]\n-30 points\nAttribute Modifiers: ST-1 [-10]; DX+3 [60].\n"
        f"Typical Stats\n{FIGURES}",
        f"By the ford they meet a Marsh Cat ({FIGURES.strip()}).",
        "Marsh Cat\n\n| Attribute | Value |\n|---|---|\n| ST | 9 |\n| DX | 13 |\n| IQ | 4 |\n| HT | 12 |",
        "| Name | ST | DX | IQ | HT |\n|---|---|---|---|---|\n| Marsh Cat | 9 | 13 | 4 | 12 |\n\nBite (12): 1d cut.",
        "Marsh Cat\nST\tDX\tIQ\tHT\tUsual haunt\n9\t13\t4\t12\tthe reed beds",
        "Marsh Cat\nST   DX   IQ   HT   Weight\n9    13   4    12   12 lbs.",
        "Marsh Cat\n\n| **ST** | **DX** |\n|:-:|:-:|\n| 9 | 13 |\n| **IQ** | **HT** |\n| 4 | 12 |",
        "Marsh Cat\n\nST | DX | IQ | HT | SM\n--- | --- | --- | --- | ---\n9 | 13 | 4 | 12 |",
        "<h3>Marsh Cat</h3>\n<table><tr>\n<th>ST</th>\n<th>DX</th><th>IQ</th><th>HT</th></tr>\n"
        "<tr><td>9</td><td>13</td><td>4</td><td>12</td></tr></table>",
        "Marsh Cat\nST\nDX\nIQ\nHT\n9\n13\n4\n12",
        "Marsh Cat\nST/DX/IQ/HT: 9/13/4/12",
        "Marsh Cat\nST - 9\nDX - 13\nIQ - 4\nHT - 12",
        "Marsh Cat\nStrength (ST) ..... 9\nDexterity (DX) ..... 13\nIntelligence (IQ) ... 4\nHealth (HT) ..... 12",
        "---\nname: Marsh Cat\nst: 9\ndx: 13\niq: 4\nht: 12\n---\n",
    ],
)
def test_the_name_and_the_attributes_are_found(text):
    raw = read(text).raw
    assert (raw["name"], raw["attributes"]) == ("Marsh Cat", {"ST": 9, "DX": 13, "IQ": 4, "HT": 12})


@pytest.mark.parametrize("blank", ["-", "–", "—", "--", "N/A", "n/a", "none", "varies", "*", "0"])
@pytest.mark.parametrize("layout", ["ST {}; DX 14; IQ 7; HT 11; HP 6", "ST: {}\nDX: 14\nIQ: 7\nHT: 11\nHP: 6"])
def test_a_blank_strength_is_no_name_and_no_ten(blank, layout):
    raw = read(f"Fog Lamp\n{layout.format(blank)}").raw
    assert (raw["name"], raw["attributes"]["DX"], raw["hp"]) == ("Fog Lamp", 14, 6)
    assert raw["attributes"].get("ST", 0) == 0


@pytest.mark.parametrize(
    "advice",
    [
        "## Tuning\n- ST: raise it for a large party\n- DX: leave it\n- HT: lower it if old",
        "Old ones: ST -2, DX -1, HT +1.",
        "For a tougher one, use ST 14, DX 14, HT 13.",
        "A kitten has ST 3, DX 11, IQ 3, HT 10 and DR 4, Move 2.",
        "Pack leader: ST 12, HT 13.",
        "ST 12, HT 13 for the leader.",
        "ST: 2 more for each year\nDX: 1 less when old\nHT: 1 more in winter",
        "## Variants\nArmored: DR 4; Move 2.\nTail (12): 1d cr.",
    ],
)
def test_advice_that_names_attributes_is_no_character_and_changes_nothing(advice):
    found = read(f"Marsh Cat\n{FIGURES}\n{advice}")
    assert found.raw | {"notes": ""} == read(f"Marsh Cat\n{FIGURES}").raw | {"notes": ""}


@pytest.mark.parametrize(
    "text",
    [
        f"# Beasts\n\n## Cat\n{PROSE}\n{FIGURES}\n### Tactics\n{PROSE}\n"
        f"## Rat\nIn packs of 2d.\n\n### Stats\n{FIGURES}",
        f"There is a big old Cat ({FIGURES.strip()}), and with it a Rat ({FIGURES.strip()}).",
        "| | Cat | Rat |\n|---|---|---|\n| ST | 9 | 9 |\n| DX | 13 | 13 |\n| IQ | 4 | 4 |\n| HT | 12 | 12 |",
        f"Cat\nHP 5\n{FIGURES}\nRat\nHP 3\n{FIGURES}",
        f"Cat\n{FIGURES}Skills: Stealth-12.\n"
        f"Rat\n-9 points\nAttribute Modifiers: ST-1 [-10].\nPerks: Fur [1].\n{FIGURES}",
    ],
)
def test_each_of_several_gets_its_own_name(text):
    assert [(found.raw["name"], found.raw["attributes"]["DX"]) for found in read_all(text)] == [
        ("Cat", 13),
        ("Rat", 13),
    ]


def test_a_close_choice_of_name_is_told():
    found = read(f"Fen Notes\n\nMarsh Cat\n\n{FIGURES}")
    assert told(found, "guess", "Fen Notes")
    assert told(found, "skipped 1 line above its name")


def test_each_block_keeps_its_own_text():
    cat, rat = read_all(f"## Cat\n**ST** 9; DX 9; HT 9\n\n## Rat\n{FIGURES}")
    assert (cat.source, rat.source) == ("## Cat\n**ST** 9; DX 9; HT 9\n", f"## Rat\n{FIGURES}")
