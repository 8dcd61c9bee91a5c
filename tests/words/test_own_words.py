"""People's own words beyond commands' phrasings: refusals that help, answers, pasted sheets, files and forms."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from campaigns.lexicon import lexicon
from games.registry import GAMES
from referee.commands.all_commands import commands_of
from referee.parsing.completion import completions
from referee.phrasing.phrasings import phrasebook
from referee.phrasing.slots import Glossary, Slots
from referee.phrasing.wording import SIGNS, Wording
from referee.preparing.imports import Choices, Document, import_documents, is_sheet
from referee.seat import GM, Seat, Sender
from tests.words.test_phrases import campaign


@pytest.fixture
def fusion(table):
    return table(campaign("fusion"))


@pytest.fixture
def ambush(fusion):
    fusion.do("start baghold")
    return fusion


def tab(game, line):
    return [line[: each.start] + each.text for each in completions(game.parser, line, Sender(GM))]


def person(game, name):
    return next(each for each in game.referee.world.people.values() if each.name == name)


def pasted(game, text):
    """The sheets that the text gives."""
    before = set(game.referee.world.people)
    assert is_sheet(game.referee, text)
    import_documents(game.referee, [Document("the paste", text.encode())], Choices(), dry_run=False)
    world = game.referee.world
    return [
        game.referee.game.sheets.character_raw(world.people[who], world.house) for who in world.people.keys() - before
    ]


@pytest.mark.parametrize("rules", ["fusion", "gurps", "gurps4"])
def test_every_word_and_slot_of_a_pattern_exists(rules):
    folder = Path(lexicon.__file__).parent
    files = [tomllib.loads(path.read_text("utf-8")) for path in folder.glob("*.toml")]
    categories = {category for file in files for category in file}
    meanings = {meaning for file in files for table in file.values() for meaning in table}
    meanings |= {meaning for sign in SIGNS.values() for meaning in sign}
    grammar = GAMES.grammar(rules)
    book = phrasebook(grammar.game.sheets.data, commands_of(grammar))
    slots = {*book, *categories, *Slots(Wording(""), Glossary(None, grammar, ()), "").readers}
    for phrasing in (each for phrasings in book.values() for each in phrasings):
        own = {element.slot for element in phrasing.elements if element.slot}
        assert {slot.rstrip("23") for slot in own} <= slots, phrasing.plain
        assert {meaning for element in phrasing.elements for meaning in element.meanings} <= meanings, phrasing.plain
        nothing_to_the_rules = {
            "harm",
            "wounding",
            "putting_away",
            "no_fight",
            "no_healing_spell",
            "by_a_player",
            "mentioned",
            "setting",
            "resting",
            "further",
        }
        said_plainly = {*re.findall(r"\{(\w+)\}", phrasing.plain), "manner", "weapon", "blow", *nothing_to_the_rules}
        assert not phrasing.plain or own <= said_plainly, f"{phrasing.plain} drops what is typed"


def test_a_plain_command_loads_no_lexicon(tmp_path):
    program = f"""
import sys
from pathlib import Path
from campaigns.lexicon import lexicon
from tests.table import Table
game = Table(Path({str(tmp_path / "lean")!r}), "gurps", {{}}, {{}}, "app", 1)
game.accept("start spar")
game.accept("Sorrel claw Burdock")
assert not lexicon._lexicon.cache_info().currsize and "referee.phrasing.matching" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])


def test_the_preview_and_undo_name_the_plain_command(ambush):
    assert ambush.preview("anna skyder viggo to gange").startswith("= Anna Holm pistol Viggo Krag shots 2 · ")
    ambush.do("anna skyder viggo to gange")
    assert ambush.preview("undo") == "Undo: Anna Holm pistol Viggo Krag shots 2"


@pytest.mark.parametrize(
    ("line", "reason", "offered"),
    [
        ("anna pistl viggo", "did you mean pistol?", ["anna pistol viggo"]),
        ("anna skyder vigo", "did you mean Viggo?", ["anna skyder Viggo"]),
        ("anna is prnoe", "did you mean prone?", ["anna is prone"]),
        ("dodge viggo", "The name comes first", ["viggo dodge"]),
        ("viggo skyder anna", "That could be", ["Viggo Krag revolver Anna Holm", "Viggo Krag shotgun Anna Holm"]),
        ("anna skyder ikke viggo", "'ikke' does not fit", ["anna skyder ikke Viggo Krag"]),
        ("bjørn skyder thug 1", "Bjørn Østergaard cannot attack that way", []),
    ],
)
def test_a_refusal_helps_and_tab_takes_its_suggestion(ambush, line, reason, offered):
    assert reason in ambush.refuse(line)
    assert tab(ambush, line) == offered


def test_only_what_is_near_is_suggested(ambush):
    assert "did you mean" not in ambush.refuse("skyder")


def test_a_player_may_use_their_own_words_and_learns_nothing_by_them(ambush):
    seat = Sender(Seat("Anna Holm", characters=(person(ambush, "Anna Holm").id,)))

    def previews():
        return [ambush.referee.preview(seat, line).text for line in ("skyder betjenten", "skyder cop", "shoots the cp")]

    before = previews()
    ambush.do("add cop hidden")
    assert previews() == before
    assert ambush.referee.preview(seat, "jeg skyder viggo").text.startswith("= Anna Holm pistol Viggo Krag · ")
    assert ambush.referee.submit(seat, "viggo tager 3 skade").error
    assert ambush.referee.submit(seat, "viggo sigter på anna").error


@pytest.mark.parametrize(
    ("answer", "read_as"),
    [
        ("2 sixes 1 one", "2 sixes, 1 one"),
        ("one one, two sixes", "2 sixes, 1 one"),
        ("2 seksere", "2 sixes, 0 ones"),
        ("to seksere og en etter", "2 sixes, 1 one"),
        ("ingen seksere 3 enere", "0 sixes, 3 ones"),
        ("anna a six", "1 six, 0 ones"),
    ],
)
def test_dice_are_answered_as_they_are_said(fusion, answer, read_as):
    fusion.begin("anna check IND+efterforskning")
    assert fusion.preview(answer).endswith(read_as)
    assert fusion.accept(answer)["ask"] is None


def test_the_sixes_alone_answer_only_where_ones_do_not_matter(fusion):
    fusion.begin("anna check IND+efterforskning")
    fusion.refuse("2")
    fusion.refuse("2 sixes 1 six")
    fusion.accept("undo")
    fusion.begin("anna check UDH")
    fusion.refuse("4")
    assert fusion.preview("2") == "2 sixes, 0 ones"


def test_a_trait_that_nobody_has_counts_0_and_the_preview_says_so(fusion):
    assert "= 8d; nobody has spring, which counts 0" in fusion.preview("bjørn check STY+idræt+spring")
    assert "did you mean efterforskning?" in fusion.refuse("anna check IND+efterforsknig")


def test_a_specialty_in_danish_adds_to_its_attack(ambush):
    ambush.do("bjørn fist thug 1")
    assert "8d" in ambush.preview("bjørn fist thug 1")


def test_a_check_that_a_wounded_limb_might_hinder_offers_using(fusion):
    fusion.do("bjørn hurt 4 left arm")
    assert "add using left arm" in fusion.preview("bjørn check STY+athletics")
    assert "add using" not in fusion.preview("bjørn check STY+athletics using left arm")
    assert "add using" not in fusion.preview("bjørn check INT+science")


def test_treat_asks_which_of_two_wounds(fusion):
    fusion.do("bjørn hurt 4 left arm")
    fusion.do("bjørn hurt 2 head")
    assert "left arm or head" in fusion.refuse("åse treat bjørn")


def test_set_adds_a_skill_but_not_a_slip(table):
    game = table(campaign("gurps"))
    game.do("kløver set Bun Fu 12")
    game.do("kløver set styrke 11")
    sheet = person(game, "Kløver").sheet
    assert (sheet.skills, sheet.attributes["ST"]) == ({"Stealth": 13, "Bun Fu": 12}, 11)
    assert "did you mean Stealth?" in game.refuse("kløver set Staelth 12")
    game.refuse("kløver set points 3")


def test_a_kind_is_added_by_any_word_of_its_name(table):
    game = table({"rules": "gurps4", "characters": [{"name": "Giant Viper", "template": True}]})
    assert game.preview("add 2 vipers").startswith("= add 2 Giant Viper · ")
    assert game.preview("add viper").startswith("= add Giant Viper · ")


@pytest.mark.parametrize(
    "text",
    [
        "Ida Berg\nSTY 4, SMI 2\nSkills: melee 2, efterforskning 3\nSpecialties: pistol 1\nWeapons: knife, vest",
        "Navn: Ida Berg\nEgenskaber:\nSTY 4\nSMI: 2\n\nFærdigheder:\n- nærkamp 2\n- efterforskning 3\n"
        "Specialer\npistol 1\nVåben:\nkniv\nBeskyttelse: skudsikker vest",
        "Ida Berg\nSTY 4 SMI 2\nFærdigheder:\nefterforskning 3, nærkamp 2\nSpeciale: pistol 1\nkniv\nskudsikker vest",
    ],
)
def test_a_sheet_pasted_as_people_write_it_is_one_character(fusion, text):
    (sheet,) = pasted(fusion, text)
    assert sheet == {
        "name": "Ida Berg",
        "side": "party",
        "attributes": {"STY": 4, "SMI": 2},
        "skills": {"melee": 2, "efterforskning": 3},
        "specialties": {"pistol": 1},
        "weapons": ["knife"],
        "armor": {"torso": "2 easier 1"},
    }


def test_sheets_and_one_liners_can_be_pasted_together_and_nothing_is_lost(fusion):
    text = "Ida\nSTY 4\nHader katte\n\nOle\nSTY 2\nSkills: melee 1\nVagt: STY 5, pistol"
    sheets = {sheet["name"]: sheet for sheet in pasted(fusion, text)}
    assert {name: sheet["attributes"]["STY"] for name, sheet in sheets.items()} == {"Ida": 4, "Ole": 2, "Vagt": 5}
    assert sheets["Ida"]["notes"] == "Hader katte"


@pytest.mark.parametrize(
    "text",
    [
        "Hassel\nST 10, DX 12, IQ 11, HT 11\nBrawling 14, Stealth 13",
        "Hassel\nST 10\nDX 12\nIQ 11\nHT 11\nBrawling 14, Stealth 13",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nSpeed 6, Dodge 6\n\nBrawling 14, Stealth 13\nCombat Reflexes",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nCombat Reflexes\nBrawling 14, Stealth 13",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nclaw 12 1d-4\nBrawling 14, Stealth 13",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nBrawling 14\nStealth 13",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nAdvantages: Combat Reflexes\nBrawling 14, Stealth 13",
        "Hassel\nST 10 DX 12 IQ 11 HT 11\nFerdigheter: Brawling 14, Stealth 13",
    ],
)
def test_a_rabbits_skills_are_not_notes(table, text):
    (sheet,) = pasted(table(campaign("gurps")), text)
    assert sheet["skills"] == {"Brawling": 14, "Stealth": 13}


def test_a_campaign_file_takes_the_words_that_commands_take(table):
    ida = {"name": "Ida", "weapons": ["kniv"], "wears": ["skudsikker vest"], "conditions": ["bundet"]}
    encounter = {"name": "gade", "with": [{"name": "Thug", "cover": "50%"}]}
    game = table({"rules": "fusion", "characters": [ida], "encounters": [encounter]})
    ida = person(game, "Ida")
    assert (ida.sheet.weapons[0].name, ida.sheet.armor["torso"].dice, list(ida.conditions)) == ("knife", 2, ["bound"])
    assert game.referee.world.encounters[0].entrants[0].cover == 50


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("slå for mig", "r"),
        ("jeg slog to seksere og en etter", "2/1"),
        ("anna bruger skæbne", "Anna fate 1"),
        ("spend two fate points", "fate 2"),
        ("anna fik 1 sekser", "Anna 1/0"),
    ],
)
def test_an_answer_is_taken_as_it_is_said(fusion, said, plain):
    fusion.begin("anna check IND+efterforskning")
    assert fusion.preview(said).removeprefix("Anna Holm: ") == fusion.preview(plain).removeprefix("Anna Holm: ")


@pytest.mark.parametrize(
    "text",
    [
        "Blåbær: ST 8, DX 12, IQ 13, HT 9. Sniking 14, Førstehjelp 13. Svak vilje 1. Fatning 2. Kampreflekser.",
        "Blåbær\nST 8 DX 12 IQ 13 HT 9\nFerdigheter: Sniking 14, Førstehjelp 13\n"
        "Fordeler: Weak Will -1, Composure +2, Kampreflekser",
    ],
)
def test_a_rabbits_norwegian_skills_and_advantages_count(table, text):
    game = table(campaign("gurps"))
    (sheet,) = pasted(game, text)
    assert (sheet["will"], sheet["composure"], sheet["combat_reflexes"]) == (-1, 2, True)
    game.do("kløver hurt 2")
    assert "at 13" in game.preview("Blåbær treat kløver")
    assert game.preview("Blåbær sniker").startswith("= Blåbær check Sniking")
