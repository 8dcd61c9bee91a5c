"""The odds equal what comes of playing every throw of the dice."""

from copy import deepcopy

import pytest

from engine.dice import Purchase
from engine.fight import progress
from games.fusion.rules import checks
from games.fusion.rules.checks import Check
from games.fusion.rules.events import Judged, Landed, Wounded
from games.fusion.rules.odds.actions import action_odds
from games.fusion.rules.odds.checks import check_odds
from games.fusion.rules.rulebook import FusionRules
from games.fusion.rules.state import Options
from tests.fusion.branching import chances, summed
from tests.fusion.moves import play

ONES = {"attributes": {"STY": 2, "SMI": 1, "KOO": 1, "UDH": 1}, "skills": {"melee": 1, "missile": 1, "athletics": 1}}
WEAPONS = [
    {"name": "gun", "kind": "firearm", "bonus": 1, "damage": 1, "hits": "head", "range": 10, "point_blank": 2},
    {"name": "sling", "kind": "thrown", "damage": 2, "hits": "high"},
    {"name": "mace", "kind": "melee", "bonus": 1, "damage": "STY/2", "hits": "head"},
    {"name": "flail", "kind": "melee", "damage": -1, "hits": "low"},
    {"name": "feather", "kind": "melee", "damage": -9, "hits": "head"},
]
CAMPAIGN = {
    "rules": "fusion",
    "characters": [
        {"name": name, "side": side, **deepcopy(ONES), "weapons": WEAPONS, "fate": {"good": 2}}
        for name, side in (("Ada", "party"), ("Bo", "foes"), ("Cy", "party"))
    ],
}
VEST = {"Bo.armor.torso": {"dice": 1, "easier": 1}}

ATTACKS = {
    "a shot": ("gun Bo", [], {}),
    "range and cover": ("gun Bo range 11 cover 50 easier 1", [], {}),
    "armor on one part": ("sling Bo", [], VEST),
    "a dodge": ("gun Bo range 1", ["Bo dodge"], {}),
    "a dodge and the GM's movement": ("gun Bo moving 1", ["Bo dodge"], {}),
    "a bought dodge": ("gun Bo", ["Bo dodge fate 1"], {}),
    "a late dodge": ("gun Bo range 1", ["Bo dodge late"], {}),
    "a late dodge behind another action": ("gun Bo", ['Bo do "run" SMI+science and dodge late easier 1'], {}),
    "a late dodge and a second action": ('do "run" SMI+science and gun Bo easier 1', ["Bo dodge late"], {}),
    "no guard": ("mace Bo", [], {}),
    "a blow that may do nothing": ("flail Bo", [], {}),
    "an attack": ("mace Bo", ["Bo feather Ada"], {}),
    "an attack on the prone": ("mace Bo", ["Bo feather Ada", "Ada is prone", "Bo is held"], {}),
    "an attack on someone else": ("mace Bo", ["Bo feather Cy", "Cy is bound"], {}),
    "a parry": ("mace Bo", ["Bo parry"], {}),
    "a late parry": ("mace Bo", ["Bo parry late"], {}),
    "a dodge in melee": ("mace Bo", ["Bo dodge"], {}),
    "a parry and a late dodge": ("feather Bo", ["Bo parry easier 1 and dodge late easier 1"], {}),
    "a pair with a late parry": ("feather Bo", ["Bo feather Ada easier 1 and parry late easier 1"], {}),
    "the unaware": ("mace Bo", ["Bo parry", "Bo is unaware"], {}),
    "the attacker's wounds": ("gun Bo", [], {"Ada.wounds.right_arm": 4}),
    "the defender's wounds": ("mace Bo", ["Bo parry"], {"Bo.wounds.head": 3, "Bo.wounds.left_leg": 8}),
    "near fainting": ("sling Bo", [], {"Bo.wounds": {"torso": 5, "head": 9, "left_arm": 9, "right_arm": 7}}),
    "near dying": ("gun Bo", [], {"Bo.wounds.head": 8, "Bo.attributes.UDH": 2}),
    "a bought grade": ("gun Bo fate 1", ["Bo dodge late"], {}),
    "bought dice": (
        "flail Bo fatedice 1",
        [],
        {"Ada.attributes.SMI": 0, "Ada.skills.melee": 0, "Bo.attributes.UDH": 0},
    ),
}


def person(world, name):
    return next(each for each in world.cast() if each.name == name)


def compare_attack(world):
    ada, bo = person(world, "Ada"), person(world, "Bo")

    def run(scene):
        progress.finish_round(scene, FusionRules())
        own = [event for event in scene.events if event.who == ada.id]
        # A later point, from a fumble that reopens the fresh wound, is not the attack's.
        taken = [event for event in scene.events if isinstance(event, Wounded)]
        return (
            any(isinstance(event, Landed) for event in own),
            any(isinstance(event, Judged) and event.purpose == "attack" and event.fumble for event in own),
            next((event.points for event in taken if event.who == bo.id), 0),
            scene.people[bo.id].down,
        )

    odds = action_odds(world, ada, len(world.combatants[ada.id].actions) - 1)
    assert tuple(odds) == summed(chances(world, run))
    assert odds.success > 0


@pytest.mark.parametrize("spoils", [False, True])
@pytest.mark.parametrize("case", ATTACKS)
def test_an_attacks_odds_are_exact(table, case, spoils):
    attack, lines, sheets = ATTACKS[case]
    game = table(CAMPAIGN, sheets, fumble_spoils_success=spoils)
    for line in ("start", *lines, f"Ada {attack}"):
        game.do(line)
    compare_attack(game.referee.world)


@pytest.mark.parametrize("declared", ["gun Bo", 'do "crawl" and gun Bo'])
def test_the_dying_must_stay_conscious_through_every_action_up_to_the_attack(table, declared):
    game = table(CAMPAIGN, {"Ada.wounds.left_leg": 10})
    for line in ("Ada hurt 1 ll", "start", f"Ada {declared}"):
        game.do(line)
    compare_attack(game.referee.world)


@pytest.mark.parametrize("defense", ["0/0", "1/0"])
def test_dice_on_the_table_are_taken_as_they_lie(table, defense):
    game = table(CAMPAIGN)
    for line in ("start", "Bo parry late", 'Ada do "run" SMI+athletics and mace Bo easier 1'):
        game.do(line)
    play(game, "next", Ada_action="1/0", Bo_defense=defense)
    compare_attack(game.referee.world)


@pytest.mark.parametrize("spoils", [False, True])
@pytest.mark.parametrize("opposed", [False, True])
@pytest.mark.parametrize(
    ("traits", "options", "lines"),
    [
        (("STY", "athletics"), Options(), []),
        (("STY", "science"), Options(harder=1), []),
        (("STY",), Options(harder=1), []),
        (("STY", "athletics"), Options(harder=-1), []),
        (("STY", "athletics"), Options(fate=Purchase(grades=1), using=("left_arm",)), ["Ada hurt 4 la"]),
        (("INT", "science"), Options(fate=Purchase(dice=1)), []),
        (("STY", "athletics"), Options(), ["Ada set left leg 10", "Ada hurt 1 ll"]),
    ],
)
def test_a_checks_odds_are_exact(table, traits, options, lines, opposed, spoils):
    game = table(CAMPAIGN, fumble_spoils_success=spoils)
    for line in lines:
        game.do(line)
    world = game.referee.world
    own = Check(person(world, "Ada").id, traits, options)
    other = Check(person(world, "Bo").id, ("STY", "melee"), Options()) if opposed else None

    def run(scene):
        if other:
            checks.attempt_each(scene, [own], against=other)
            won = (scene.events[-1].tie, scene.events[-1].who) == (False, own.who)
        else:
            won = bool(checks.attempt(scene, own))
        rolls = [event for event in scene.events if isinstance(event, Judged) and event.who == own.who]
        return won, any(roll.fumble for roll in rolls), 0, False

    assert check_odds(world, own, other)[:2] == summed(chances(world, run))[:2]


def test_the_odds_command_gives_the_first_shot_and_changes_nothing(table):
    game = table(CAMPAIGN, {"Ada.weapons": [{**WEAPONS[0], "shots": 2}]})
    game.do("start")
    before = game.referee.world
    assert game.do("odds Ada gun Bo shots 2")["odds"]["success"] == pytest.approx(16 / 216)
    assert game.referee.world == before
