"""GURPS's fourth edition, as the referee sees it."""

from games.gurps4.commands import attacks, best, checks, magic, maneuvers, powers, wounds
from games.gurps4.commands.repertoire import REPERTOIRE
from games.gurps4.display import FourthDisplay
from games.gurps4.narration import FourthNarrator
from games.gurps4.rules.rulebook import FourthRules
from games.gurps4.sheets.format import FourthFormat
from games.gurps4.stored_events import ACTIONS, EVENTS
from games.gurps4.story import FourthStory
from games.gurps4.topics import TOPICS
from referee.game import assemble_game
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
    game=assemble_game(
        FourthRules(), FourthFormat(), FourthDisplay(), FourthNarrator(), FourthStory, TOPICS, EVENTS, ACTIONS
    ),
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
