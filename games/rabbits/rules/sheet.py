"""The sheet and what follows from it: defaults (G2), derived figures (G7) and every rabbit's attacks (G11)."""

from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import Refusal
from engine.speech import say
from engine.text import fold
from engine.value import Value
from games.gurps_common.damage import BY_STRENGTH, Damage, parse_damage
from games.gurps_common.skills import Levels, level_of
from games.gurps_common.success import GurpsHouse, Outcome

Shape = Literal["quadruped", "bird", "person", "other"]
ATTRIBUTES = ("ST", "DX", "IQ", "HT")
AVERAGE = 10


class Attack(Value, frozen=True):
    """An attack as a sheet writes it. After a missed `kick`, the attacker may fall."""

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
        return replace(parse_damage(self.written), base="", dice=self.dice, adds=self.adds)


class ReadyAttack(Struct, frozen=True):
    """An attack with its figures worked out for one sheet."""

    attack: Attack
    level: int
    damage: Damage
    notation: str

    @property
    def own_damage(self) -> OwnDamage:
        return OwnDamage(self.attack.damage, self.damage.dice, self.damage.adds)


class AttackFigures(Struct, frozen=True):
    """What decides how good an attack is, in a form that is quick to hash."""

    name: str
    level: int
    damage: OwnDamage


class Sheet(Value, frozen=True, dict=True):
    """A creature's figures. One that is None is derived, and a stated one is final."""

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
        if self.dodge is not None:
            return self.dodge
        return self.full_move + 1 if self.combat_reflexes else self.full_move

    @cached_property
    def levels(self) -> Levels:
        return {**{name: self.attribute(name) for name in ATTRIBUTES}, **self.skills}

    @cached_property
    def all_attacks(self) -> dict[str, Attack]:
        """The attacks by name, its own before every rabbit's."""
        own = {fold(attack.name) for attack in self.attacks}
        usual = [attack for attack in EVERY_RABBITS if attack.name not in own]
        return {attack.name: attack for attack in (*self.attacks, *usual)}

    @cached_property
    def ready_attacks(self) -> dict[str, ReadyAttack]:
        """The attacks worked out, without those for which it is too strong for the table of thrust and swing."""
        ready = {}
        for name, attack in self.all_attacks.items():
            with suppress(Refusal):
                damage = damage_of(self, attack.damage)
                ready[name] = ReadyAttack(attack, level_of(self.levels, attack.skill), damage, str(damage))
        return ready

    @cached_property
    def attack_figures(self) -> tuple[AttackFigures, ...]:
        return tuple(AttackFigures(name, ready.level, ready.own_damage) for name, ready in self.ready_attacks.items())


class House(GurpsHouse, frozen=True):
    """A campaign's options."""

    seventeen: Literal["book", "as-written"] = "book"
    initiative: Literal["once", "every-round"] = "once"
    escape: Literal["free", "chase"] = "free"
    locations: Literal["tally", "effects"] = "tally"
    recovery: Literal["none", "daily"] = "none"

    def judge(self, total: int, target: int) -> Outcome:
        """Returns the outcome of a roll, where the summary differs from the fourth edition (G1, G3, G4)."""
        if total <= 4 and target < 5:
            return "success"
        if total == 17 and self.seventeen == "as-written" and target > 7:
            return "critical failure" if target >= 16 else "failure"
        return super().judge(total, target)


def attack_called(sheet: Sheet, name: str) -> str | None:
    """Returns the sheet's own spelling of an attack, if it has it."""
    return next((own for own in sheet.all_attacks if fold(own) == fold(name)), None)


def _basic_damage(sheet: Sheet, base: str) -> Damage:
    """Returns thrust or swing: as the sheet states it, or else from its ST."""
    stated = sheet.thrust if base == "thr" else sheet.swing
    if stated:
        return parse_damage(stated)
    strength = sheet.attribute("ST")
    greatest = len(BY_STRENGTH) - 1
    if strength > greatest:
        raise Refusal(say("the table ends at ST {most}, so the sheet must state thrust and swing", most=greatest))
    thrust, swing = BY_STRENGTH[strength]
    return parse_damage(thrust if base == "thr" else swing)


def damage_of(sheet: Sheet, text: str) -> Damage:
    """Returns written damage with thrust or swing turned into dice."""
    damage = parse_damage(text)
    if not damage.base:
        return damage
    basic = _basic_damage(sheet, damage.base)
    return replace(damage, base="", dice=damage.dice + basic.dice, adds=damage.adds + basic.adds)
