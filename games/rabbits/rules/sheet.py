"""The sheet and what follows from it: defaults (G2), derived figures (G7) and every rabbit's attacks (G11)."""

from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from engine.refusal import Refusal
from engine.text import fold
from engine.value import Value
from games.gurps_common.damage import BY_STRENGTH, Damage, parse_damage
from games.gurps_common.skills import Levels, level_of
from games.gurps_common.success import GurpsHouse, Outcome

Shape = Literal["quadruped", "bird", "person", "other"]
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


class OwnDamage(NamedTuple):
    """Damage as written, with what it comes to for one sheet. Unlike `Damage` it can be stored, and hashes quickly."""

    written: str
    dice: int
    adds: int

    def in_full(self) -> Damage:
        return parse_damage(self.written)._replace(base="", dice=self.dice, adds=self.adds)


class ReadyAttack(NamedTuple):
    """An attack with its figures worked out for one sheet."""

    attack: Attack
    level: int
    damage: Damage
    notation: str

    @property
    def own_damage(self) -> OwnDamage:
        return OwnDamage(self.attack.damage, self.damage.dice, self.damage.adds)


class Sheet(Value, frozen=True, dict=True):
    """A figure that is None is derived; a stated one is final. What is derived is worked out once."""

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
    shape: Shape = "quadruped"

    def attribute(self, name: str) -> int:
        return self.attributes.get(name, AVERAGE)

    @cached_property
    def full_hp(self) -> int:
        return self.attribute("HT") if self.hp is None else self.hp

    @cached_property
    def basic_speed(self) -> float:
        return (self.attribute("DX") + self.attribute("HT")) / 4 if self.speed is None else self.speed

    @cached_property
    def full_move(self) -> int:
        return int(self.basic_speed) if self.move is None else self.move

    @cached_property
    def full_dodge(self) -> int:
        return self.full_move + self.combat_reflexes if self.dodge is None else self.dodge

    @cached_property
    def levels(self) -> Levels:
        return {**{name: self.attribute(name) for name in ATTRIBUTES}, **self.skills}

    @cached_property
    def all_attacks(self) -> dict[str, Attack]:
        """By name, its own before every rabbit's."""
        own = {fold(attack.name) for attack in self.attacks}
        usual = [attack for attack in EVERY_RABBITS if attack.name not in own]
        return {attack.name: attack for attack in (*self.attacks, *usual)}

    @cached_property
    def ready_attacks(self) -> dict[str, ReadyAttack]:
        """Without those for which it is too strong for the table of thrust and swing."""
        ready = {}
        for name, attack in self.all_attacks.items():
            with suppress(Refusal):
                damage = damage_of(self, attack.damage)
                ready[name] = ReadyAttack(attack, level_of(self.levels, attack.skill), damage, str(damage))
        return ready

    @cached_property
    def attack_figures(self) -> tuple[tuple[str, int, OwnDamage], ...]:
        """The name, level and damage of each ready attack, in a form that is quick to hash."""
        return tuple((name, ready.level, ready.own_damage) for name, ready in self.ready_attacks.items())


class House(GurpsHouse, frozen=True):
    seventeen: Literal["book", "as-written"] = "book"
    initiative: Literal["once", "every-round"] = "once"
    escape: Literal["free", "chase"] = "free"
    locations: Literal["tally", "effects"] = "tally"
    recovery: Literal["none", "daily"] = "none"

    def judge(self, total: int, target: int) -> Outcome:
        """G1, G3 and G4."""
        if total <= 4 and target < 5:
            return "success"
        if total == 17 and self.seventeen == "as-written" and target > 7:
            return "critical failure" if target >= 16 else "failure"
        return super().judge(total, target)


def attack_called(sheet: Sheet, name: str) -> str | None:
    """As the sheet spells it."""
    return next((own for own in sheet.all_attacks if fold(own) == fold(name)), None)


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
