"""What the worked examples of powers cannot show: tables, words, tactics, secrets, and odds against play."""

from collections import defaultdict
from fractions import Fraction

import pytest

from engine.dice import DicePort, showing
from engine.scene import Scene
from games.gurps4.commands.grammar import GRAMMAR
from games.gurps4.rules.combat import attack, tactics
from games.gurps4.rules.combat.odds.attack_odds import attack_odds
from games.gurps4.rules.injury.hits import Hit
from games.gurps4.rules.power_traits import Regeneration, power_in
from games.gurps4.rules.powers import blasts, slams
from games.gurps4.rules.sheet import Sheet
from games.gurps_common.damage import parse_marked_damage
from games.gurps_common.success import GurpsHouse
from referee.seat import GM, Sender
from referee.wording.lines import plain
from tests.fusion.branching import all_throws, chances
from tests.gurps4.moves import person, play, seat_of

RULES = GRAMMAR.game.rules
DISPLAY = GRAMMAR.game.display


def fight(table, encounter, *lines, sheets=None, **options):
    game = table("powers", sheets, **options)
    play(game, f"start {encounter}", *lines)
    return game


class Always(DicePort):
    """Every die shows the same face."""

    def __init__(self, face):
        self.face = face
        self.purposes = []

    def roll(self, question):
        self.purposes.append(question.purpose)
        return showing(self.face * question.count)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("pain", (-2, -2, 0)),
        ("severe pain", (-4, -4, 0)),
        ("terrible pain", (-6, -6, 0)),
        ("nauseated", (-2, -2, -1)),
        ("coughing", (-3, 0, 0)),
        ("drowsy", (-2, 0, 0)),
        ("retching", (-5, 0, 0)),
        ("blind", (-10, 0, -4)),
        ("dazed", (0, 0, -4)),
        ("in agony", (0, 0, -4)),
        ("burning", (-3, 0, 0)),
    ],
)
def test_u29_the_table_of_effects(table, name, figures):
    effect = person(fight(table, "duel", f"Ingrid is {name}"), "Ingrid").effects[name]
    assert (effect.attack, effect.check, effect.defense) == figures


def test_u29_agony_and_paralysis_fell_and_injury_ends_neither(table):
    game = fight(table, "duel", "Ingrid gets in agony", "Brute gets paralyzed", "Ingrid hurt 1", "Brute hurt 1")
    assert game["Ingrid"]["conditions"] == ["in agony", "prone"]
    assert game["Brute"]["conditions"] == ["paralyzed", "prone"]
    assert "can only wait" in game.refuse("Ingrid stand")


def test_u29_burning_does_at_least_one_through_no_armor(table):
    game = fight(table, "bridge", "Troll gets burning", sheets={"Troll.traits": ["Vulnerability (Fire x2)"]})
    scene = Scene(game.referee.world, Always("1"))
    RULES.advance(scene)
    assert scene.people[person(game, "Troll").id].wounds == 2


@pytest.mark.parametrize(("trait", "target"), [("High Pain Threshold", 11), ("Low Pain Threshold", 5)])
def test_u29_the_pain_threshold_scales_pain(table, trait, target):
    game = fight(table, "duel", "Ingrid gets severe pain", sheets={"Ingrid.traits": [trait]})
    game.do("Ingrid check DX", f"Ingrid check 3d vs {target}: 10")


@pytest.mark.parametrize(
    ("hp", "speed", "dice"), [(25, 1, "1d-3"), (10, 5, "1d-2"), (11, 9, "1d-1"), (14, 10, "1d"), (15, 10, "2d")]
)
def test_u32_the_dice_of_a_slam(hp, speed, dice):
    assert str(slams.damage_at(Sheet(hp=hp), speed)) == f"{dice} cr nkb"


@pytest.mark.parametrize(
    ("rate", "points", "seconds"),
    [("Slow", 1, 43_200), ("Regular", 1, 3_600), ("Fast", 1, 60), ("Very Fast", 1, 1), ("Extreme", 10, 1)],
)
def test_u34_the_rates_of_regeneration(rate, points, seconds):
    assert power_in(f"Regeneration ({rate}) [50]").regeneration == Regeneration(points, seconds)


def test_u34_a_trait_that_waits_for_the_option_says_so_and_a_forecast_names_it(table):
    game = fight(table, "bridge", book="core")
    troll = person(game, "Troll")
    assert any("book = full" in plain(line) for line in DISPLAY.sheet(game.referee.world, troll))
    assert RULES.left_out(game.referee.world, troll) == list(troll.sheet.traits)
    assert RULES.left_out(fight(table, "bridge").referee.world, troll) == []


@pytest.mark.parametrize("trait", ["Damage Resistance 15 (not vs. Silver)", "DR 15 (Not vs. silver)"])
def test_u34_dr_that_fails_against_silver(table, trait):
    sheets = {"Brute.dr": 15, "Brute.traits": [trait]}
    game = fight(table, "duel", "Brute hit 4 cr", "Brute hit 3 cr as silver", sheets=sheets)
    assert game["Brute"]["hp"] == 11


def test_u31_fragments_hit_once_and_again_for_each_three_of_margin(table):
    game = fight(table, "lair")
    vala = person(game, "Vala")
    port = Always("3")
    hit = Hit((), parse_marked_damage("1d cr ex [1d-3]"))
    scene = Scene(game.referee.world, port)
    blasts.engulf(scene, 0, hit, {vala.id: 5, person(game, "Oskar").id: 6}, "blast")
    assert port.purposes == ["fragments", "location", "damage", "location", "damage"]
    assert scene.people[vala.id].wounds == 2


def test_u31_too_many_victims_are_refused(table):
    game = fight(table, "duel", "add 250 Brute", "foes place 5")
    assert "limit is 200" in game.refuse("blast 3d on 5")


@pytest.mark.parametrize(("tended", "rolls"), [(False, ["wake", "death"]), (True, ["wake"])])
def test_u36_one_roll_to_wake_and_then_for_life_unless_treated(table, tended, rolls):
    game = table("powers", {"Vala.wounds": 20, "Vala.conditions": ["unconscious"]})
    port = Always("6")
    scene = Scene(game.referee.world, port)
    vala = scene.change(person(game, "Vala").id, tended=tended)
    RULES.pass_time(scene, 48 * 3_600, harsh=True)
    assert (port.purposes, scene.people[vala.id].dead) == (rolls, not tended)


def test_notes_and_what_is_in_hand_are_shown(table):
    attacks = [{"name": "net", "skill": 12, "damage": "1 cr", "notes": "Entangles"}]
    game = fight(table, "duel", sheets={"Ingrid.attacks": attacks}, hands=True)
    status = [plain(line) for line in DISPLAY.status(game.referee.world, person(game, "Ingrid"))]
    assert status == ["in hand: net, shield", "net: Entangles"]
    assert "Entangles" in game.preview("Ingrid net Brute")
    game.do("Ingrid net Brute", "Ingrid attack 3d: 16")
    assert "net: Entangles" in "\n".join(game.log)


def test_u30_the_preview_names_all_who_would_be_caught(table):
    assert "catches Ingrid and Vala, 3d burn, 2 FP" in fight(table, "lair").preview("Drake breath Ingrid")


def test_a_player_is_not_told_a_foes_size(table):
    game = fight(table, "duel", sheets={"Brute.sm": 3})
    assert " at 14" in game.referee.preview(Sender(seat_of(game, "Ingrid")), "slash Brute").text
    assert " at 17" in game.preview("Ingrid slash Brute")


def test_u34_a_player_spends_their_own_luck(table):
    game = fight(table, "duel", sheets={"Ingrid.traits": ["Luck"]})
    game.do("Ingrid slash Brute", "Ingrid attack 3d: 16")
    game.referee.submit(Sender(seat_of(game, "Ingrid")), "lucky")
    assert game.send("state")["ask"]["roll"] == "attack"


def chosen(game, who, foe):
    maneuver = tactics.best_maneuver(game.referee.world, person(game, who).id, person(game, foe).id)
    return maneuver.strikes[0].weapon if maneuver.strikes else f"{maneuver.kind} {maneuver.weapon}".strip()


def test_auto_breathes_on_foes_but_not_on_as_many_friends_or_when_tired(table):
    among_friends = fight(table, "lair", "add 2 Brute", "Brute place 4", "Oskar place -30")
    assert chosen(fight(table, "lair"), "Drake", "Ingrid") == "breath"
    assert chosen(among_friends, "Drake", "Ingrid") != "breath"
    assert chosen(fight(table, "lair", "Drake tire 8"), "Drake", "Ingrid") != "breath"


def test_auto_readies_a_weapon_and_does_not_blind_the_blind(table):
    assert chosen(fight(table, "duel", sheets={"Brute.in_hand": []}, hands=True), "Brute", "Ingrid") == "ready axe"
    game = fight(table, "nest", "Viper place 0", "Vala place 10", "Ingrid place 30", sheets={"Viper.move": 0})
    assert chosen(game, "Viper", "Vala") == "spit"
    game.do("Vala is blind")
    assert chosen(game, "Viper", "Vala") == "defend"


def throws_for(question):
    """One throw for each group of totals that the rules cannot tell apart."""
    if question.purpose == "location":  # It is rolled only for a body of one part.
        return [(showing("333"), Fraction(1))]
    if question.target is None:
        return all_throws(question.count, "total")
    groups = defaultdict(list)
    for dice, chance in all_throws(3, "total"):
        outcome = GurpsHouse().judge(dice.total, question.target)
        margin = question.target - dice.total
        matters = {
            "attack": (outcome, dice.total == 3, max(-6, min(0, margin))),
            "knockdown": (outcome == "failure" and margin > -5, outcome.endswith("success")),
            "death": (outcome.endswith("success"), margin < -2),
            "fragments": blasts.fragments_that_hit(GurpsHouse(), dice.total, question.target),
        }
        groups[matters.get(question.purpose, outcome.endswith("success"))].append((dice, chance))
    return [(group[0][0], sum(chance for _, chance in group)) for group in groups.values()]


VENOM = {"damage": "1d tox", "resist": "HT-2"}
ONE_PART = [{"name": "torso", "roll": "3-18"}]


@pytest.mark.parametrize(
    ("keys", "opening", "sheets"),
    [
        ({"damage": "1d-3 cr", "linked": "3 burn", "follow_up": VENOM}, [], {}),
        ({"damage": "1d-3 cr", "follow_up": {"damage": "4 burn"}}, [], {"Brute.traits": ["Vulnerability (Fire x2)"]}),
        ({"resist": "HT-2", "gives": "unconscious"}, [], {}),
        ({"damage": "1d+4 burn", "area": 2}, ["Brute prefers dodge drop"], {}),
        ({"damage": "1dx3 cr ex"}, ["Brute prefers dodge drop"], {"Brute.traits": ["Fragile (Unnatural)"]}),
        ({"damage": "1dx3 burn"}, [], {"Brute.traits": ["Supernatural Durability", "Vulnerability (Fire x2)"]}),
        ({"damage": "6 cr ex [1d]"}, [], {"Brute.body": ONE_PART, "Brute.sm": -10, "Brute.hp": 60}),
    ],
)
def test_u28_u29_u30_u31_the_odds_are_those_of_play(table, keys, opening, sheets):
    power = {"name": "power", "skill": 17 - sheets.get("Brute.sm", 0), "range": "20/20", **keys}
    game = fight(
        table, "duel", "Ingrid place 0", "Brute place 12", *opening, sheets={"Ingrid.attacks": [power], **sheets}
    )
    world = game.referee.world
    ((who, maneuver),) = game.parser.parse("Ingrid power Brute", Sender(GM)).order.what.plans.items()

    def played(scene):
        attack.make_attacks(scene, who, maneuver)
        return scene.people[maneuver.target].wounds, scene.people[maneuver.target].down

    found = chances(world, played, throws_for)
    injuries = defaultdict(Fraction)
    for (wounds, _), chance in found.items():
        injuries[wounds] += chance
    worked_out = attack_odds(world, who, maneuver)
    assert {injury: chance for injury, chance in worked_out.damage.items() if chance} == pytest.approx(injuries)
    assert worked_out.out == pytest.approx(sum(chance for (_, down), chance in found.items() if down))


def test_a_forecast_names_powers_and_no_trait_of_mind_or_standing(table):
    traits = ["Code of Honor (Soldier's)", "Overconfidence", "Talent (Smith) 2", "B", "Terror (Presence)", "Bloodless"]
    game = table("powers", {"Ingrid.traits": traits})
    assert RULES.left_out(game.referee.world, person(game, "Ingrid")) == ["Terror (Presence)", "Bloodless"]


TROLLISH = [
    "Regeneration (Extreme; Not vs. burning or corrosion damage)",
    "Unkillable (Achilles' Heel: Burning or corrosion damage)",
]


def test_u34_regeneration_leaves_what_it_is_not_against(table):
    game = table("powers", {"Brute.traits": TROLLISH, "Brute.dr": 0}, dice="app")
    game.do("start duel")
    for line in ("Brute hit 3 burn", "Brute hit 2 cr", "all wait", "round", "round"):
        game.do(line)
    assert person(game, "Brute").wounds == 3
    for line in ("Brute heal 3", "Brute hit 2 cr", "all wait", "round", "round"):
        game.do(line)
    assert person(game, "Brute").wounds == 0


@pytest.mark.parametrize(("damage_type", "dies"), [("cr", False), ("burn", True), ("cor", True)])
def test_u34_the_unkillable_die_as_anyone_does_by_their_achilles_heel(table, damage_type, dies):
    game = table("powers", {"Brute.traits": TROLLISH, "Brute.dr": 0}, dice="app")
    game.do("start duel")
    game.do(f"Brute hit {6 * person(game, 'Brute').hp} {damage_type}")
    assert person(game, "Brute").dead == dies


def test_u33_what_is_made_once_a_turn_cannot_be_doubled(table):
    assert "once a turn" in fight(table, "duel").refuse("Ingrid slam Brute allout double")


def test_a_sleeper_neither_casts_nor_treats_between_fights(table):
    game = table("powers", {"Ingrid.wounds": 2})
    game.do("Vala gets asleep")
    assert all("helpless" in game.refuse(line) for line in ("Vala cast Shield", "Vala treat Ingrid"))


def test_a_spell_that_is_no_defense_is_refused_with_those_that_are(table):
    game = fight(table, "tower")
    for line in ("Vala wait", "Brute axe Vala", "10"):
        assert game.send(line)["ok"]
    assert "no defense of theirs; try dodge" in game.send("cast Shield")["error"]
