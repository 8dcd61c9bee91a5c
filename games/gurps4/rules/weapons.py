"""A sheet's attacks and parries, worked out once: with everyone's punch, kick (U10), grapple (U25) and bare hands."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, TypeVar, cast

from engine.events import Modifier, trait
from engine.text import fold
from games.gurps4.rules.sheet import Attack, Hands, Sheet
from games.gurps_common.damage import Damage

T = TypeVar("T")

GRAPPLE = "grapple"
BARE_HANDS = "bare hands"
PUNCHING = ("DX", "Boxing", "Brawling", "Karate")
KICKING = ("DX", "Brawling", "Karate")
GRAPPLING = ("DX", "Judo", "Wrestling", "Sumo Wrestling")
_FROM_DX = {"Brawling": (2,), "Karate": (0, 1), "Boxing": (1, 2), "Wrestling": (1, 2), "Sumo Wrestling": (1, 2)}
"""How far above DX each skill must be for each point of its bonus."""


def once_a_sheet(work_out: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    @wraps(work_out)
    def remembered(sheet: Sheet) -> T:
        if work_out not in sheet.worked_out:
            sheet.worked_out[work_out] = work_out(sheet)
        return cast("T", sheet.worked_out[work_out])

    return remembered


class Weapon(NamedTuple):
    """One attack, ready to be rolled."""

    name: str
    attack: Attack
    skill: Modifier
    damage: Damage
    plain_damage: str
    item: str
    """What is held. Its attacks share parries and shots."""
    ranged: bool
    swung: bool
    on_the_sheet: bool

    @property
    def grapples(self) -> bool:
        return self.name == GRAPPLE and not self.on_the_sheet

    @property
    def kicks(self) -> bool:
        return fold(self.name) == "kick"


class Parry(NamedTuple):
    item: str
    score: int
    uses: Hands
    unbalanced: bool = False
    fencing: bool = False
    nimble: bool = False
    """It gets +3 for a retreat."""
    fears_swings: bool = False


def training_bonus(sheet: Sheet, skill: str, level: int) -> int:
    """To each die of a punch or a kick, or to ST in a hold."""
    return sum(level >= sheet.scores["DX"] + above for above in _FROM_DX.get(skill, ()))


def best_of(sheet: Sheet, *names: str) -> Modifier:
    """On a tie, the skill with the greater bonus."""
    levels = sheet.known(*names)
    best = max(levels, key=lambda name: (levels[name], training_bonus(sheet, name, levels[name])))
    return trait(best, levels[best])


def as_plain_dice(damage: Damage) -> str:
    return str(damage._replace(base=""))


def _ready(sheet: Sheet, attack: Attack) -> Weapon:
    damage = sheet.damage(attack.damage)
    skill = trait(attack.skill if isinstance(attack.skill, str) else attack.name, sheet.level(attack.skill))
    swung = attack.swung or damage.base == "sw"
    return Weapon(
        attack.name,
        attack,
        skill,
        damage,
        as_plain_dice(damage),
        attack.weapon or attack.name,
        bool(attack.max_range),
        swung,
        True,
    )


def _unarmed(sheet: Sheet, name: str, skills: tuple[str, ...], penalty: int, written: str, uses: Hands) -> Weapon:
    best, damage = best_of(sheet, *skills), sheet.damage(written)
    damage = damage._replace(adds=damage.adds + damage.dice * training_bonus(sheet, best.detail, best.value))
    skill = trait(f"{best.detail}{penalty}", best.value + penalty) if penalty else best
    return Weapon(
        name, Attack(name, uses=uses, unarmed=True), skill, damage, as_plain_dice(damage), name, False, False, False
    )


@once_a_sheet
def weapons_of(sheet: Sheet) -> dict[str, Weapon]:
    """By name. A sheet's own attack replaces one of everyone's."""
    own = {fold(attack.name) for attack in sheet.attacks}
    usual = (
        _unarmed(sheet, "punch", PUNCHING, 0, "thr-1 cr", "either"),
        _unarmed(sheet, "kick", KICKING, -2, "thr cr", "none"),
        _unarmed(sheet, GRAPPLE, GRAPPLING, 0, "0", "either"),
    )
    weapons = [*(_ready(sheet, attack) for attack in sheet.attacks), *(w for w in usual if w.name not in own)]
    return {weapon.name: weapon for weapon in weapons}


@once_a_sheet
def magazines_of(sheet: Sheet) -> dict[str, Attack]:
    """For each item whose shots are counted, the first attack that says how many it holds."""
    magazines: dict[str, Attack] = {}
    for weapon in weapons_of(sheet).values():
        if weapon.attack.shots:
            magazines.setdefault(weapon.item, weapon.attack)
    return magazines


def _bare_handed(score: int, skill: str) -> Parry:
    nimble, trained = skill in ("Boxing", "Judo", "Karate"), skill in ("Judo", "Karate")
    return Parry(BARE_HANDS, score, "either", nimble=nimble, fears_swings=not trained)


@once_a_sheet
def parries_of(sheet: Sheet) -> list[Parry]:
    """In the sheet's order, with bare hands last."""
    armed: list[Parry] = []
    bare = [_bare_handed(sheet.defense_by(level), name) for name, level in sheet.known(*PUNCHING, *GRAPPLING).items()]
    for weapon in weapons_of(sheet).values():
        attack = weapon.attack
        if attack.parry is None or weapon.ranged:
            continue
        score = attack.final_parry or sheet.defense_by(weapon.skill.value) + attack.parry
        if attack.unarmed:
            bare.append(_bare_handed(score, weapon.skill.detail))
        else:
            armed.append(Parry(weapon.item, score, attack.uses, attack.unbalanced, attack.fencing, attack.fencing))
    return [*armed, *dict.fromkeys(bare)]
