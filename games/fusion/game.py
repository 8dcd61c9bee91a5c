"""Fusion, as the referee sees it."""

from games.fusion.display import FusionDisplay
from games.fusion.narration import FusionNarrator
from games.fusion.rules.rulebook import FusionRules
from games.fusion.sheets.format import FusionFormat
from games.fusion.stored_events import EVENTS
from games.fusion.story import FusionStory
from games.fusion.topics import TOPICS
from referee.game import assemble_game

GAME = assemble_game(FusionRules(), FusionFormat(), FusionDisplay(), FusionNarrator(), FusionStory, TOPICS, EVENTS)
