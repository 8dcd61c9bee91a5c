"""All that can be typed in GURPS's fourth edition, besides the shared commands."""

from games.gurps4.commands import attacks, best, checks, magic, maneuvers, powers, wounds
from games.gurps4.commands.repertoire import REPERTOIRE
from games.gurps4.commands.stored_actions import ACTIONS
from games.gurps4.game import GAME
from referee.action import by_class_name
from referee.language.command import Grammar

_DEFENSES = "a defense is chosen when it is asked for, or beforehand with prefers; defend is All-Out Defense"


_POINTERS = {
    **dict.fromkeys(("dodge", "parry", "block", "retreat", "drop"), _DEFENSES),
    **dict.fromkeys(
        ("allout", "deceptive", "rapid", "moving", "mighty", "flurry"), "it goes after an attack and its target"
    ),
    "feverish": "it is typed at the question for a defense",
    "fright": "type fear",
    "will": "type check Will",
    "grab": "type grapple",
}


GRAMMAR = Grammar(
    game=GAME,
    actions=by_class_name(ACTIONS),
    commands=(
        *attacks.COMMANDS,
        *best.COMMANDS,
        *maneuvers.COMMANDS,
        *wounds.COMMANDS,
        *checks.COMMANDS,
        *powers.COMMANDS,
        *magic.COMMANDS,
    ),
    attack=attacks.ATTACK,
    repertoire=REPERTOIRE,
    reserved=frozenset({"spread", "vs", "with", *attacks.OPTIONS}),
    pointers=tuple(_POINTERS.items()),
)
