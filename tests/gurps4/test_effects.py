"""Effects in play and in the odds, and what players are told of a foe's figures."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.dice import DicePort, Question, Unanswered
from engine.effects import Effect
from engine.modifiers import Modifier, total_of, trait
from engine.refusal import Refusal
from engine.scene import Scene
from games.gurps4.rules import checks, events, modifiers
from games.gurps4.rules.combat import attack, defending, defense, maneuvers, tactics
from games.gurps4.rules.combat.odds.attack_odds import attack_odds
from games.gurps4.rules.rulebook import FourthRules
from games.gurps4.rules.sheet import House
from tests.fusion.branching import chances, summed
from tests.gurps4.moves import fight, person
from tests.gurps4.test_odds import throws_for


def duel_with(table, **effects):
    """Returns the world with an effect on each person named, Ingrid's stab at Brute, and the two ids."""
    game = fight(table, "duel")
    ids = {name: person(game, name).id for name in ("Ingrid", "Brute")}
    scene = Scene(game.referee.world, DicePort())
    for name, effect in effects.items():
        scene.change(ids[name], effects={"spell": effect})
    return scene.world, maneuvers.plain_attack("stab", ids["Brute"]), ids["Ingrid"], ids["Brute"]


def test_effects_count_by_name_on_each_figure(table):
    own = Effect(attack=2, damage=3, check=-1, move=-99)
    world, stab, ingrid, brute = duel_with(table, Ingrid=own, Brute=Effect(defense=-2, armor=4))
    lined_up = attack.checked(world, ingrid, stab)
    assert (lined_up.target_number, lined_up.terms[-1]) == (16, Modifier("effect", 2, "spell"))
    assert lined_up.damage.adds == 4
    assert defense.offered(defense.defender_in(world, brute), lined_up.threat).target == 7
    assert modifiers.dr_of(world.people[brute], world.people[brute].sheet.torso) == 5
    assert modifiers.move_of(world, world.people[ingrid]) == 0
    assert checks.attempted_terms(world, world.people[ingrid], "IQ", 0)[1:] == [Modifier("effect", -1, "spell")]


@pytest.mark.parametrize("foes", [Effect(defense=-2, armor=4), Effect(helpless=True)])
def test_the_odds_count_effects_as_play_does(table, foes):
    world, stab, ingrid, brute = duel_with(table, Ingrid=Effect(attack=-3, damage=3), Brute=foes)

    def played(scene):
        attack.make_attacks(scene, ingrid, stab)
        landed = any(isinstance(event, events.DamageRolled) for event in scene.events)
        return landed, False, scene.people[brute].wounds, scene.people[brute].down

    landed, _, damage, out = summed(chances(world, played, throws_for))
    worked_out = attack_odds(world, ingrid, stab)
    assert (worked_out.success, dict(worked_out.damage)) == (landed, damage)
    assert abs(worked_out.out - out) < Fraction(1, 10**12)


def test_the_helpless_can_only_wait(table):
    world, stab, ingrid, brute = duel_with(table, Ingrid=Effect(helpless=True))
    with pytest.raises(Refusal, match="helpless and can only wait"):
        maneuvers.check_able(world, ingrid, stab)
    assert tactics.best_maneuver(world, ingrid, brute) == maneuvers.WAIT


def test_tactics_see_an_effect_that_comes_later(table):
    world, _, ingrid, brute = duel_with(table)
    assert tactics.best_maneuver(world, ingrid, brute).kind == "attack"
    armored = replace(world.people[brute], effects={"spell": Effect(armor=99)})
    world = replace(world, people={**world.people, brute: armored})
    assert tactics.best_maneuver(world, ingrid, brute).kind == "defend"


def test_a_players_attack_question_leaves_out_the_foes_size(table):
    game = fight(table, "duel", sheets={"Brute.sm": 2})
    scene = Scene(game.referee.world, DicePort())
    with pytest.raises(Unanswered) as asked:
        attack.make_attacks(scene, person(game, "Ingrid").id, maneuvers.plain_attack("stab", person(game, "Brute").id))
    known = FourthRules().as_players_know(asked.value.question, other_is_seen=True)
    assert (asked.value.question.target, known.target, total_of(known.terms)) == (16, 14, 14)


def test_a_players_defense_question_leaves_out_a_feint_and_an_unseen_weapon():
    terms = (trait("Dodge", 9), Modifier("feint", -3))
    choices = (defending.choice_at(House(), "dodge", 6),)
    question = Question(1, "defense", 3, "total", "dodge", 2, 6, terms, part="dagger", choices=choices)
    known = FourthRules().as_players_know(question, other_is_seen=False)
    assert (known.terms, known.target, known.part) == (terms[:1], 9, "attack")
    assert known.choices == (defending.choice_at(House(), "dodge", 9),)
    assert FourthRules().as_players_know(question, other_is_seen=True).part == "dagger"


def test_an_unseen_attack_names_no_weapon():
    assert events.AttackBegun(2, 1, "dagger", shots=3).anonymous() == events.AttackBegun(2, 1, "attack")
    assert events.DamageRolled(2, 1, "1d imp", None, 4).anonymous().notation == ""
    assert events.Feinted(2, 1, 3).anonymous() is None
