"""The actions that a campaign of GURPS's fourth edition can store. Their class names are save format."""

from games.gurps4.commands import checks, maneuvers, powers, spell_actions, turns, wounds
from games.gurps_common.checks import Check
from referee.commands.stored_actions import SHARED_ACTIONS

ACTIONS = (
    *SHARED_ACTIONS,
    checks.CheckFright,
    maneuvers.Prefer,
    maneuvers.TakeHeldManeuver,
    powers.Blast,
    powers.SetDarkness,
    spell_actions.CancelSpell,
    spell_actions.CastAtLeisure,
    spell_actions.MaintainSpell,
    turns.SpendTurn,
    wounds.ChangePoints,
    wounds.Cure,
    wounds.DealInjury,
    wounds.GiveFirstAid,
    wounds.Mend,
    Check,
)
