"""The events and actions that a campaign of GURPS's fourth edition can store. Their class names are save format."""

from games.gurps4.commands import checks, maneuvers, turns, wounds
from games.gurps4.rules import events
from games.gurps_common.checks import Check
from games.gurps_common.success import SuccessRolled
from referee.stored_types import SHARED_ACTIONS, SHARED_EVENTS

EVENTS = (
    *SHARED_EVENTS,
    events.AttackBegun,
    events.Befell,
    events.Collapsed,
    events.DamageRolled,
    events.Feinted,
    events.Healed,
    events.HealingRolled,
    events.HitsScored,
    events.KnockedBack,
    events.Located,
    events.Maneuvered,
    events.Mended,
    events.Preferred,
    events.Stopped,
    events.TakenDown,
    events.Tired,
    events.Undefended,
    events.Wounded,
    SuccessRolled,
)

ACTIONS = (
    *SHARED_ACTIONS,
    checks.CheckFright,
    maneuvers.Prefer,
    maneuvers.TakeHeldManeuver,
    turns.SpendTurn,
    wounds.ChangePoints,
    wounds.DealInjury,
    wounds.GiveFirstAid,
    wounds.Mend,
    Check,
)
