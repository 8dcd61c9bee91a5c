"""The events and actions that a campaign of Fusion can store. Their class names are save format."""

from games.fusion.commands import declaring, fate, injuries, plans, rolling
from games.fusion.rules import events
from referee.stored_events import SHARED_ACTIONS, SHARED_EVENTS

EVENTS = (
    *SHARED_EVENTS,
    events.ChosenByFate,
    events.Downed,
    events.FateGained,
    events.FateSpent,
    events.Healed,
    events.InitiativeRolled,
    events.Judged,
    events.Landed,
    events.LuckTried,
    events.MayNeedRoll,
    events.Occurred,
    events.Pulled,
    events.StepBegan,
    events.Stretched,
    events.TaskWorked,
    events.TraitSettled,
    events.Wounded,
)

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
