"""The events and actions that a campaign of GURPS for rabbits can store. Their class names are save format."""

from games.gurps_common.checks import Check
from games.gurps_common.success import SuccessRolled
from games.rabbits.commands import attacks, checks, turns, wounds
from games.rabbits.rules import events
from referee.stored_events import SHARED_ACTIONS, SHARED_EVENTS

EVENTS = (
    *SHARED_EVENTS,
    SuccessRolled,
    events.DamageRolled,
    events.FirstAidRolled,
    events.Frightened,
    events.Healed,
    events.Hurt,
    events.InitiativeRolled,
    events.ManeuverLapsed,
    events.Noted,
    events.Slowed,
    events.Stunned,
    events.TimeHealsNobody,
)

ACTIONS = (
    *SHARED_ACTIONS,
    Check,
    checks.CheckFear,
    attacks.PlanAttack,
    turns.PlanManeuver,
    turns.TakeHeldTurn,
    wounds.ChangeHitPoints,
    wounds.Treat,
)
