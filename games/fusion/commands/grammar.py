"""All that can be typed in Fusion, besides the shared commands."""

from games.fusion.commands import declaring, fate, injuries, pieces, rolling
from games.fusion.commands.repertoire import REPERTOIRE
from games.fusion.commands.stored_actions import ACTIONS
from games.fusion.game import GAME
from referee.action import by_class_name
from referee.language.command import Grammar

GRAMMAR = Grammar(
    game=GAME,
    actions=by_class_name(ACTIONS),
    commands=(*declaring.COMMANDS, *injuries.COMMANDS, *rolling.COMMANDS, *fate.COMMANDS),
    attack=declaring.ATTACK,
    repertoire=REPERTOIRE,
    reserved=frozenset({"and", "vs", "spread", "range", "cover", "moving", "shots", "late", *pieces.ROLL_OPTIONS}),
)
