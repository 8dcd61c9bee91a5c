"""All that can be typed in GURPS for rabbits, besides the shared commands."""

from games.rabbits.commands import attacks, checks, turns, wounds
from games.rabbits.commands.repertoire import REPERTOIRE
from games.rabbits.commands.stored_actions import ACTIONS
from games.rabbits.game import GAME
from referee.action import by_class_name
from referee.language.command import Grammar

GRAMMAR = Grammar(
    game=GAME,
    actions=by_class_name(ACTIONS),
    commands=(*attacks.COMMANDS, *turns.COMMANDS, *wounds.COMMANDS, *checks.COMMANDS),
    attack=attacks.ATTACK,
    repertoire=REPERTOIRE,
    reserved=frozenset({"spread", "unaware", "at"}),
    start_options=("attacking",),
)
