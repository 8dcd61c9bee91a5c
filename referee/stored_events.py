"""The events that every game can store. Their class names are save format."""

from engine import events

SHARED_EVENTS = (
    events.CameOrWent,
    events.CheckedTogether,
    events.ConditionEnded,
    events.ConditionSet,
    events.Contested,
    events.DoorMoved,
    events.EffectActed,
    events.Fell,
    events.FightBegan,
    events.FightEnded,
    events.FightSwitched,
    events.FigureSet,
    events.Happened,
    events.Injured,
    events.LooseDice,
    events.Moved,
    events.OldLine,
    events.Recapped,
    events.Reordered,
    events.RollChanged,
    events.RoundBegan,
    events.TableRolled,
    events.Sighted,
    events.TimePassed,
    events.Written,
)
