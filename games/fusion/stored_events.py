"""The events that a campaign of Fusion can store. Their class names are save format."""

from games.fusion.rules import events
from referee.stored_events import SHARED_EVENTS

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
