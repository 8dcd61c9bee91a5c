"""GURPS's fourth edition, as the referee sees it."""

from games.gurps4.display import FourthDisplay
from games.gurps4.narration import FourthNarrator
from games.gurps4.rules.rulebook import FourthRules
from games.gurps4.sheets.format import FourthFormat
from games.gurps4.stored_events import EVENTS
from games.gurps4.story import FourthStory
from games.gurps4.topics import TOPICS
from referee.game import assemble_game

GAME = assemble_game(FourthRules(), FourthFormat(), FourthDisplay(), FourthNarrator(), FourthStory, TOPICS, EVENTS)
