"""How typed words find names and verbs."""

import pytest

from referee.parsing.completion import completions
from referee.seat import GM, Sender

CAST = ["Søren Ærø", "Dock O'Leary", "Rat [big]", "Will", "Anders", "Ann", "Anna", 'Johnny "Buck"', "狼", "=1+1"]


@pytest.fixture
def game(table):
    game = table({"rules": "gurps", "characters": [{"name": name} for name in CAST]}, dice="app")
    game.do("start")
    game.do("add 11 raider")
    return game


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("soeren", ["Søren Ærø"]),
        ("SOREN aero", ["Søren Ærø"]),
        ("sørenærø", ["Søren Ærø"]),
        ("dock o’leary", ["Dock O'Leary"]),
        ("dockoleary", ["Dock O'Leary"]),
        ("rat big", ["Rat [big]"]),
        ("ann", ["Ann"]),
        ("ande", ["Anders"]),
        ('"will"', ["Will"]),
        ("johnny buck", ['Johnny "Buck"']),
        ("狼", ["狼"]),
        ("=1+1", ["=1+1"]),
        ("raider1", ["Raider 1"]),
        ("r10", ["Raider 10"]),
        ("rai 2", ["Raider 2"]),
        ("anna, r1,r2", ["Anna", "Raider 1", "Raider 2"]),
        ("raiders", [f"Raider {n}" for n in range(1, 12)]),
        ("party", CAST),
    ],
)
def test_a_typed_name_finds_its_people(game, typed, meant):
    game.do(f"{typed} hurt 1")
    assert [
        name for name, person in game.state["people"].items() if person["hp"] in (9, 10 * name.startswith("Raider"))
    ] == meant


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("an hurt 1", "could be Anders hurt 1, Ann hurt 1 or Anna hurt 1"),
        ("Andres hurt 1", "did you mean Anders?"),
        ("Anna hrut 1", "did you mean hurt?"),
        ("Anna claw raider", "could be Raider 1, Raider 2"),
        ("Anna claw r12", "is not someone to attack"),
        ("Anna h 1", "could be"),
        ("Will side foes", 'type "Will" in double quotes'),
        ("Anna is prnoe", "did you mean prone?"),
        ("Anna hurt many", "a whole number from 1"),
        ("Anna claw Ann unawre", "did you mean unaware?"),
        ("12", "No dice are asked for"),
        ("note " + "x" * 1000, "at most 1,000 characters"),
        ("add 2001 rat", "from 1 to 2,000"),
        ("add 1999 rat", "at most 2,000 combatants"),
        ("roll 201d6", "1 to 200 dice"),
        ("pass 3651d", "3,650 days"),
    ],
)
def test_a_refusal_says_what_would_work(game, line, advice):
    assert advice in game.refuse(line)


def test_a_modifier_is_not_part_of_a_numbered_name(table):
    game = table("gurps", dice="app")
    game.do("add Sorrel, 2 weasel")
    assert "could be Weasel 1 or Weasel 2" in game.refuse("Sorrel plan claw weasel +1")


def test_an_option_word_beats_a_name_that_starts_with_it(table):
    game = table("fusion", {"Bo.name": "Bo", "Cleo.name": "Cleo"})
    game.do("Cleo rename Anders")
    game.do("start trio")
    assert "keyword" in game.refuse("Anna pistol and")
    game.do("Anna pistol ande and dodge")
    game.do("next", "Anna attack 9d: 0/0", "Anna defense 5d: 0/0")


def test_a_quoted_near_miss_is_a_condition_of_its_own(game):
    game.do('Anna is "prnoe"')
    assert game["Anna"]["conditions"] == ["prnoe"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Cl", ["Cleo"]),
        ("Anna pi", ["pistol"]),
        ("Anna pistol ", ["Thug 1", "Thug 2", "Thug 3"]),
        ("add ", ["Bo", "Cleo", "Thug"]),
        ("restore ", ["gang 1 start"]),
        ("Anna pistol Thug ", ["Thug 1", "Thug 2", "Thug 3"]),
        ("Anna pistol t1 ra", ["range"]),
        ("Anna hurt 2 right", ["right leg", "right arm"]),
        ("Anna is pr", ["prone"]),
        ("Anna check KOO+mis", ["missile"]),
        ("add 2 boun", ["Bouncer"]),
    ],
)
def test_tab_offers_what_the_parser_was_looking_for(table, typed, offered):
    game = table("fusion")
    game.do("start gang")
    found = [each.text for each in completions(game.parser, typed, Sender(GM, "Anna"))]
    assert found[: len(offered)] == offered


def test_any_word_of_a_name_will_do_where_nothing_else_fits(table):
    attacks = [{"name": "Broadsword cut", "skill": 14, "damage": "2d cut"}]
    cast = [{"name": "Sir Hamo", "attacks": attacks}, {"name": "Brother Odo"}, {"name": "Odoacer"}]
    game = table({"rules": "gurps4", "characters": cast}, dice="app")
    game.do("start")
    assert "Broadsword cut → Odoacer" in game.preview("hamo cut odo")
    game.do("Odoacer remove")
    game.do("Odoacer rename Zeno")
    game.do("odo hurt 1")
    assert game["Brother Odo"]["hp"] == 9
