"""The actions that a campaign of Fusion can store. Their class names are save format."""

from games.fusion.commands import declaring, fate, injuries, plans, rolling
from referee.commands.stored_actions import SHARED_ACTIONS

ACTIONS = (
    *SHARED_ACTIONS,
    declaring.Stretch,
    declaring.TakeCover,
    fate.Award,
    fate.ChooseByFate,
    fate.SettleTrait,
    fate.TryLuck,
    injuries.Heal,
    injuries.Hurt,
    injuries.Treat,
    plans.Declare,
    rolling.DropTask,
    rolling.RollChecks,
    rolling.RollTask,
)
