"""GURPS for rabbits, as the referee sees it."""

from games.rabbits.commands import attacks, checks, turns, wounds
from games.rabbits.commands.repertoire import REPERTOIRE
from games.rabbits.display import RabbitDisplay
from games.rabbits.narration import RabbitNarrator
from games.rabbits.rules.rulebook import RabbitRules
from games.rabbits.sheets.format import RabbitFormat
from games.rabbits.stored_events import ACTIONS, EVENTS
from games.rabbits.story import RabbitStory
from games.rabbits.topics import TOPICS
from referee.game import assemble_game
from referee.language.command import Grammar

GRAMMAR = Grammar(
    game=assemble_game(
        RabbitRules(), RabbitFormat(), RabbitDisplay(), RabbitNarrator(), RabbitStory, TOPICS, EVENTS, ACTIONS
    ),
    commands=(*attacks.COMMANDS, *turns.COMMANDS, *wounds.COMMANDS, *checks.COMMANDS),
    attack=attacks.ATTACK,
    repertoire=REPERTOIRE,
    reserved=frozenset({"spread", "unaware", "at"}),
    start_options=("attacking",),
)
