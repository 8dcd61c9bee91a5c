"""The sheet and what follows from it: defaults (G2), derived figures (G7) and every rabbit's attacks (G11)."""

import re
from functools import lru_cache
from typing import Literal

from engine.refusal import Refusal
from engine.text import fold, quoted, suggestion
from engine.value import Value
from games.gurps_common.damage import BY_STRENGTH, Damage, parse_damage

ATTRIBUTES = ("ST", "DX", "IQ", "HT")
AVERAGE = 10


class Attack(Value, frozen=True):
    name: str
    skill: int | str = "DX"
    damage: str = "thr"
    kick: bool = False


EVERY_RABBITS = (
    Attack("claw", "DX", "thr-2"),
    Attack("bite", "DX", "sw-1"),
    Attack("kick", "DX-2", "thr", kick=True),
    Attack("cuff", "DX", "1d-5"),
)


class Sheet(Value, frozen=True):
    """A figure that is None is derived; a stated one is final."""

    attributes: dict[str, int] = {}
    hp: int | None = None
    speed: float | None = None
    move: int | None = None
    dodge: int | None = None
    thrust: str | None = None
    swing: str | None = None
    pd: int = 0
    dr: int = 0
    combat_reflexes: bool = False
    composure: int = 0
    will: int = 0
    carnivore: bool = False
    handles: tuple[str, ...] = ()
    skills: dict[str, int | str] = {}
    attacks: tuple[Attack, ...] = ()

    def attribute(self, name: str) -> int:
        return self.attributes.get(name, AVERAGE)

    @property
    def full_hp(self) -> int:
        return self.attribute("HT") if self.hp is None else self.hp

    @property
    def basic_speed(self) -> float:
        return (self.attribute("DX") + self.attribute("HT")) / 4 if self.speed is None else self.speed

    @property
    def full_move(self) -> int:
        return int(self.basic_speed) if self.move is None else self.move

    @property
    def full_dodge(self) -> int:
        return self.full_move + self.combat_reflexes if self.dodge is None else self.dodge


class House(Value, frozen=True):
    seventeen: Literal["book", "as-written"] = "book"
    initiative: Literal["once", "every-round"] = "once"


def attacks_of(sheet: Sheet) -> list[Attack]:
    own = {fold(attack.name) for attack in sheet.attacks}
    return [*sheet.attacks, *(attack for attack in EVERY_RABBITS if attack.name not in own)]


def attack_named(sheet: Sheet, name: str) -> Attack | None:
    return next((attack for attack in attacks_of(sheet) if attack.name == name), None)


@lru_cache(maxsize=1024)
def _split_offset(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.+?) ?([+-]) ?(\d{1,4})", text.replace("−", "-").replace("–", "-").strip(), re.ASCII)
    return (match[1], int(match[2] + match[3])) if match else (text, 0)


def _trait_named(sheet: Sheet, name: str) -> str | None:
    if name in ATTRIBUTES or name in sheet.skills:
        return name
    return next((trait for trait in (*ATTRIBUTES, *sheet.skills) if fold(trait) == fold(name)), None)


def basis(sheet: Sheet, skill: str) -> tuple[str, int]:
    """The attribute or skill that `Bun Fu-2` is based on, and the offset."""
    name, offset = (skill, 0) if _trait_named(sheet, skill) else _split_offset(skill)
    trait = _trait_named(sheet, name)
    if trait is None:
        raise Refusal(f"{quoted(name)} is not an attribute or a skill{suggestion(name, (*ATTRIBUTES, *sheet.skills))}")
    return trait, offset


def level(sheet: Sheet, skill: int | str) -> int:
    total = 0
    path: list[str] = []
    while isinstance(skill, str):
        trait, offset = basis(sheet, skill)
        if trait in path:
            raise Refusal(f"the defaults go in a circle: {' → '.join([*path[path.index(trait) :], trait])}")
        path.append(trait)
        total += offset
        skill = sheet.attribute(trait) if trait in ATTRIBUTES else sheet.skills[trait]
    return total + skill


def damage_of(sheet: Sheet, text: str) -> Damage:
    """With thrust or swing turned into dice."""
    damage = parse_damage(text)
    if not damage.base:
        return damage
    stated, strength = sheet.thrust if damage.base == "thr" else sheet.swing, sheet.attribute("ST")
    if stated is None and strength >= len(BY_STRENGTH):
        raise Refusal(f"the table ends at ST {len(BY_STRENGTH) - 1}, so the sheet must state thrust and swing")
    base = parse_damage(stated or BY_STRENGTH[strength][damage.base == "sw"])
    return damage._replace(base="", dice=damage.dice + base.dice, adds=damage.adds + base.adds)
