"""What a damage roll does through DR (G14)."""

from typing import NamedTuple

from msgspec.structs import replace

from games.gurps_common.damage import Damage


class Penetration(NamedTuple):
    """The points that were rolled, those that the DR stops, and the hit points that the rest cost."""

    rolled: int
    stopped: int
    injury: int


def with_bonus(damage: Damage, bonus: int) -> Damage:
    """Adds what the attacker's effects give, which no multiplier counts on."""
    return replace(damage, after=damage.after + bonus) if bonus else damage


def most_on_the_dice(damage: Damage) -> int:
    return 6 * damage.dice


def penetrate(damage: Damage, total: int, dr: int) -> Penetration:
    """Returns what dice that show `total` do."""
    least = 1 if damage.type in ("cut", "imp") else 0
    rolled = max(least, damage.rolled(total))
    stopped = dr * damage.divisor.denominator // damage.divisor.numerator
    through = max(0, rolled - stopped)
    if damage.type == "cut":
        return Penetration(rolled, stopped, through * 3 // 2)
    if damage.type == "imp":
        return Penetration(rolled, stopped, through * 2)
    return Penetration(rolled, stopped, through)


def most_rolled(damage: Damage) -> int:
    """Returns the points that the best dice give, before any DR."""
    return penetrate(damage, most_on_the_dice(damage), dr=0).rolled
