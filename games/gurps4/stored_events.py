"""The events that a campaign of GURPS's fourth edition can store. Their class names are save format."""

from games.gurps4.rules import events, spell_events
from games.gurps_common.success import SuccessRolled
from referee.stored_events import SHARED_EVENTS

EVENTS = (
    *SHARED_EVENTS,
    events.AttackBegun,
    events.Befell,
    events.Collapsed,
    events.DamageRolled,
    events.Darkened,
    events.Engulfed,
    events.Feinted,
    events.Healed,
    events.HealingRolled,
    events.HitsScored,
    events.KnockedBack,
    events.Located,
    events.LuckUsed,
    events.Maneuvered,
    events.Mended,
    events.Preferred,
    events.Readied,
    events.Scattered,
    events.Stopped,
    events.TakenDown,
    events.Tired,
    events.Undefended,
    events.Wounded,
    spell_events.Concentrated,
    spell_events.SpellCast,
    spell_events.SpellChanged,
    spell_events.SpellResisted,
    SuccessRolled,
)
