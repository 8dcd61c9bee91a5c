"""GURPS for rabbits, as the referee sees it."""

from games.rabbits.display import RabbitDisplay
from games.rabbits.narration import RabbitNarrator
from games.rabbits.rules.rulebook import RabbitRules
from games.rabbits.sheets.format import RabbitFormat
from games.rabbits.stored_events import EVENTS
from games.rabbits.story import RabbitStory
from games.rabbits.topics import TOPICS
from referee.game import assemble_game

GAME = assemble_game(RabbitRules(), RabbitFormat(), RabbitDisplay(), RabbitNarrator(), RabbitStory, TOPICS, EVENTS)
