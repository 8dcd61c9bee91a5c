"""The events that a campaign of GURPS for rabbits can store. Their class names are save format."""

from games.gurps_common.success import SuccessRolled
from games.rabbits.rules import events
from referee.stored_events import SHARED_EVENTS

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
