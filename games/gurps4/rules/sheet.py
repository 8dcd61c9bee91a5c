"""The character sheet, the figures that follow from it (U4), and the house rules."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from engine.effects import Lasting
from engine.text import fold
from engine.value import Value
from games.gurps4.rules.body import ALL, SKULL_DR, USUAL_BODY, Armor, Part, parts_by_name, torso_of, worn_dr
from games.gurps4.rules.power_traits import NO_POWERS, Powers, powers_of
from games.gurps4.rules.spells import Spell, Written
from games.gurps4.rules.traits import Traits, traits_of
from games.gurps_common.damage import BY_STRENGTH, Damage, parse_damage, parse_marked_damage
from games.gurps_common.skills import level_of
from games.gurps_common.success import GurpsHouse

T = TypeVar("T")

ATTRIBUTES = ("ST", "DX", "IQ", "HT")
Hands = Literal["right", "left", "both", "either", "none"]
"""The arms that it takes to use something."""
_GREAT_STRENGTH = {45: "5d/7d+1", 50: "5d+2/8d-1", 55: "6d/8d+1", 60: "7d-1/9d", 65: "7d+1/9d+2"}


class House(GurpsHouse, frozen=True):
    """The house rules."""

    locations: Literal["torso", "random"] = "torso"
    extras: Literal["roll", "drop", "crowds"] = "roll"
    tech_level: int = 8
    spells: tuple[Written, ...] = ()
    """What spells do in this campaign, where that differs from the stock."""
    book: Literal["core", "full"] = "core"
    hands: bool = False

    @property
    def is_full(self) -> bool:
        return self.book == "full"


class Dose(Value, frozen=True, cache_hash=True):
    """What works on a victim from within, and may be resisted: a follow-up (U28) or an affliction (U29)."""

    damage: str = ""
    gives: str = ""
    """The name of an effect."""
    resist: str = ""
    """Like `HT-4`."""
    lasts: Lasting | None = None
    cycles: int = 1
    every: int = 0
    """The seconds from one cycle to the next."""


class Attack(Value, frozen=True):
    """An attack as the sheet states it."""

    name: str
    skill: int | str = "DX"
    damage: str = "thr cr"
    """Empty for an affliction."""
    weapon: str = ""
    """Attacks of one weapon share its parries and its shots. Empty for the attack's own name."""
    uses: Hands = "right"
    swung: bool = False
    """For damage that is written as plain dice, though it comes of a swing."""
    unarmed: bool = False
    parry: int | None = None
    final_parry: int | None = None
    unbalanced: bool = False
    fencing: bool = False
    max_range: float = 0
    """0 for a melee attack."""
    half_range: float = 0
    acc: int = 0
    rof: int = 1
    pellets: int = 1
    rcl: int | float = 1
    bulk: int = 0
    shots: int = 0
    """0 if they are not counted."""
    reload: int = 1
    thrown: bool = False
    blockable: bool = False
    short: str = ""
    """What is typed and shown in place of a long name."""
    notes: str = ""
    reach: str = ""
    """Like `C,1` or `1-2`."""
    natural: bool = False
    beam: bool = False
    counts_as: tuple[str, ...] = ()
    cost: int = 0
    area: int | float = 0
    cone: int | float = 0
    linked: str = ""
    follow_up: Dose | None = None
    affliction: Dose | None = None
    ignores_dr: bool = False

    @property
    def greatest_reach(self) -> int:
        """The longest of its reaches, in yards. Close combat counts as 1."""
        return _greatest_reach(self.reach) if self.reach else 1


@lru_cache(maxsize=64)
def _greatest_reach(reach: str) -> int:
    return max([1, *map(int, re.findall(r"\d+", reach))])


class Shield(Value, frozen=True):
    skill: int | str | None = None
    db: int = 0
    uses: Hands = "left"


class Memory(dict[object, T]):
    """Results by what they were worked out from. It forgets them all when it is full."""

    _MOST = 2_000

    def __setitem__(self, key: object, result: T) -> None:
        if len(self) >= self._MOST:
            self.clear()
        super().__setitem__(key, result)


class Sheet(Value, frozen=True, dict=True):
    """A character sheet. A figure that is None is worked out, and one that is stated is final."""

    attributes: dict[str, int] = {}
    skills: dict[str, int | str] = {}
    traits: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    shield: Shield | None = None
    dr: Armor = {}
    body: tuple[Part, ...] = ()
    """Empty for the usual one."""
    sm: int = 0
    encumbrance: int = 0
    hp: int | None = None
    fp: int | None = None
    will: int | None = None
    per: int | None = None
    speed: float | None = None
    move: int | None = None
    dodge: int | None = None
    block: int | None = None
    thrust: str = ""
    swing: str = ""
    in_hand: tuple[str, ...] | None = None
    """The weapons with which a fight is begun. None for the first."""
    spells: tuple[Spell, ...] = ()
    reserve: int = 0
    """The energy that pays for spells before fatigue points do."""

    @cached_property
    def spells_by_name(self) -> dict[str, Spell]:
        return {spell.name: spell for spell in self.spells}

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """Room for what other rules derive from the sheet, and is too slow to work out each time."""
        return Memory()

    @cached_property
    def has(self) -> Traits:
        return traits_of(self.traits)

    @cached_property
    def _powers(self) -> Powers:
        return powers_of(self.traits)

    def powers(self, house: House) -> Powers:
        """Returns the traits of U34, which count only with the full book."""
        return self._powers if house.book == "full" else NO_POWERS

    @cached_property
    def scores(self) -> dict[str, int]:
        """The attributes, Will and Per."""
        scores = {name: self.attributes.get(name, 10) for name in ATTRIBUTES}
        scores["Will"] = scores["IQ"] if self.will is None else self.will
        scores["Per"] = scores["IQ"] if self.per is None else self.per
        return scores

    @cached_property
    def levels(self) -> dict[str, int | str]:
        """All that can be rolled against, as it is written."""
        return {**self.skills, **self.scores}

    @cached_property
    def _skill_by_stem(self) -> dict[str, str]:
        return {fold(re.split(r"[/(]", name)[0]): name for name in reversed(self.skills)}

    def skill_named(self, name: str) -> str | None:
        """Returns the sheet's own name for a skill of the rules, such as `First Aid/TL8 (Human)`."""
        return name if name in self.levels else self._skill_by_stem.get(fold(name))

    def level(self, skill: int | str) -> int:
        return level_of(self.levels, skill)

    def known(self, *names: str) -> dict[str, int]:
        """Returns the levels of those of the attributes and skills that the sheet has."""
        return {name: self.level(own) for name in names if (own := self.skill_named(name))}

    @cached_property
    def full_hp(self) -> int:
        return max(1, self.scores["ST"] if self.hp is None else self.hp)

    @cached_property
    def full_fp(self) -> int:
        """The most fatigue points. It is 0 for those who never tire, such as machines."""
        return self.scores["HT"] if self.fp is None else self.fp

    @cached_property
    def basic_speed(self) -> float:
        return (self.scores["DX"] + self.scores["HT"]) / 4 if self.speed is None else self.speed

    @cached_property
    def full_move(self) -> int:
        if self.move is not None:
            return self.move
        return max(1, int(self.basic_speed) * (5 - self.encumbrance) // 5)

    @cached_property
    def db(self) -> int:
        """The shield's Defense Bonus."""
        return self.shield.db if self.shield else 0

    @cached_property
    def defense_bonus(self) -> int:
        """What every defense has from Combat Reflexes and a shield."""
        return self.has.combat_reflexes + self.db

    @cached_property
    def full_dodge(self) -> int:
        if self.dodge is not None:
            return self.dodge
        return 3 + int(self.basic_speed) - self.encumbrance + self.defense_bonus

    @cached_property
    def full_block(self) -> int | None:
        if self.block is not None or self.shield is None or self.shield.skill is None:
            return self.block
        return self.defense_by(self.level(self.shield.skill))

    def defense_by(self, level: int) -> int:
        """Returns the parry or block that a skill gives."""
        return 3 + level // 2 + self.defense_bonus

    @cached_property
    def whole_body(self) -> tuple[Part, ...]:
        return self.body or USUAL_BODY

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.name: part for part in self.whole_body}

    @cached_property
    def parts_by_name(self) -> dict[str, tuple[Part, ...]]:
        return parts_by_name(self.whole_body)

    @cached_property
    def torso(self) -> Part:
        return torso_of(self.whole_body)

    def dr_at(self, part: Part, damage_type: str = ALL) -> int:
        bone = SKULL_DR if part.kind == "skull" and not self.body else 0
        return worn_dr(self.dr, part, self.torso, damage_type) + bone

    def damage(self, written: str) -> Damage:
        """Returns it as plain dice, crushing unless it says otherwise. `base` still tells a thrust from a swing."""
        damage = parse_marked_damage(written)
        if damage.base:
            thrust, swing = thrust_and_swing(self.scores["ST"])
            by_base = {"thr": self.thrust or thrust, "sw": self.swing or swing}
            base = parse_damage(by_base[damage.base])
            damage = replace(damage, dice=damage.dice + base.dice, adds=damage.adds + base.adds)
        return replace(damage, type=damage.type or "cr")


def once_a_sheet(work_out: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """Has a function of the sheet remember its result for as long as that sheet is in use."""

    @wraps(work_out)
    def remembered(sheet: Sheet) -> T:
        result: T | None = sheet.worked_out.get(work_out)
        if result is None:
            result = sheet.worked_out[work_out] = work_out(sheet)
        return result

    return remembered


def thrust_and_swing(strength: int) -> list[str]:
    """The damage table, for any ST."""
    if strength <= 0:
        return ["0", "0"]
    if strength < 9:
        return [f"1d-{6 - (strength - 1) // 2}", f"1d-{5 - (strength - 1) // 2}"]
    if strength < 45:
        return BY_STRENGTH[min(strength, 40)]
    if strength < 70:
        return _GREAT_STRENGTH[strength // 5 * 5].split("/")
    adds = "+2" if strength < 100 and strength % 10 >= 5 else ""
    return [f"{strength // 10 + 1}d{adds}", f"{strength // 10 + 3}d{adds}"]
