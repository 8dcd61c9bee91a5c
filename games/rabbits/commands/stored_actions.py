"""The actions that a campaign of GURPS for rabbits can store. Their class names are save format."""

from games.gurps_common.checks import Check
from games.rabbits.commands import attacks, checks, turns, wounds
from referee.commands.stored_actions import SHARED_ACTIONS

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
