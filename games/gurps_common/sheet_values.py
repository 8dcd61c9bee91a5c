"""Reading the values that the sheets of both games have."""

from campaigns.sheets import values
from engine.refusal import Refusal
from games.gurps_common.damage import parse_damage


def plain_dice(value: object) -> str:
    """Reads a sheet's thrust or swing, which may not rest on either."""
    damage = parse_damage(values.text(value))
    if damage.base or damage.times != 1:
        raise Refusal("needs plain dice, like 1d-2")
    return str(damage)
