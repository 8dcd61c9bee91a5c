"""Fusion, as the referee sees it."""

from games.fusion.commands import declaring, fate, injuries, pieces, rolling
from games.fusion.commands.repertoire import REPERTOIRE
from games.fusion.display import FusionDisplay
from games.fusion.narration import FusionNarrator
from games.fusion.rules.rulebook import FusionRules
from games.fusion.sheets.format import FusionFormat
from games.fusion.stored_events import ACTIONS, EVENTS
from games.fusion.story import FusionStory
from games.fusion.topics import TOPICS
from referee.game import assemble_game
from referee.language.command import Grammar

GRAMMAR = Grammar(
    game=assemble_game(
        FusionRules(), FusionFormat(), FusionDisplay(), FusionNarrator(), FusionStory, TOPICS, EVENTS, ACTIONS
    ),
    commands=(*declaring.COMMANDS, *injuries.COMMANDS, *rolling.COMMANDS, *fate.COMMANDS),
    attack=declaring.ATTACK,
    repertoire=REPERTOIRE,
    reserved=frozenset({"and", "vs", "spread", "range", "cover", "moving", "shots", "late", *pieces.ROLL_OPTIONS}),
)
