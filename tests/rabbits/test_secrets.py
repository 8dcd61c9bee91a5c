"""What is left of a roll or a question when the other side is a secret."""

from engine.dice import showing
from engine.modifiers import Modifier, trait
from games.gurps_common.success import SuccessRolled, question_for
from games.rabbits.rules.rulebook import RabbitRules

DX = trait("DX", 12)


def rolled(purpose, label, part=""):
    return SuccessRolled(1, purpose, label, (DX,), 12, showing("334"), "success", part, other=2)


def test_the_rolls_of_an_unseen_attack_name_no_weapon():
    assert rolled("attack", "talon").anonymous().label == "attack"
    assert rolled("defense", "talon").anonymous().label == "attack"


def test_a_defense_of_the_fourth_edition_keeps_its_own_name():
    defense = rolled("defense", "parry", part="halberd").anonymous()
    assert (defense.label, defense.part) == ("parry", "attack")


def test_other_rolls_about_the_unseen_are_kept_back():
    assert rolled("fear", "").anonymous() is None
    assert rolled("treatment", "").anonymous() is None


def test_a_defense_names_the_weapon_only_of_a_foe_who_is_seen():
    question = question_for(1, "defense", [DX], "talon", other=2)
    assert RabbitRules().as_players_know(question, other_is_seen=True) == question
    assert RabbitRules().as_players_know(question, other_is_seen=False).label == "attack"


def test_a_chase_does_not_tell_the_chasers_move():
    question = question_for(1, "resist", [DX, Modifier("faster", 3)], "chase", other=2)
    known = RabbitRules().as_players_know(question, other_is_seen=True)
    assert (known.terms, known.target) == ((DX,), 12)
