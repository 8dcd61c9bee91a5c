"""A sheet's attacks and parries, worked out once: with everyone's punch, kick (U10), grapple (U25) and bare hands."""

from typing import NamedTuple

from engine.modifiers import Modifier, trait
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import fold, suggestion
from games.gurps4.rules.sheet import Attack, Hands, Sheet, once_a_sheet
from games.gurps4.rules.state import Character
from games.gurps_common.damage import Damage

GRAPPLE = "grapple"
BARE_HANDS = "bare hands"
PUNCHING = ("DX", "Boxing", "Brawling", "Karate")
KICKING = ("DX", "Brawling", "Karate")
GRAPPLING = ("DX", "Judo", "Wrestling", "Sumo Wrestling")
_BONUS_STEPS = {"Brawling": (2,), "Karate": (0, 1), "Boxing": (1, 2), "Wrestling": (1, 2), "Sumo Wrestling": (1, 2)}
"""How far above DX each skill must be for each point of its bonus."""


class Weapon(NamedTuple):
    """One attack, ready to be rolled."""

    name: str
    attack: Attack
    skill: Modifier
    damage: Damage
    plain_damage: str
    item: str
    """What is held. Its attacks share parries and shots."""
    ranged: bool = False
    swung: bool = False
    on_the_sheet: bool = False

    @property
    def grapples(self) -> bool:
        return self.name == GRAPPLE and not self.on_the_sheet

    @property
    def is_natural(self) -> bool:
        """Whether it needs nothing in hand."""
        return self.attack.natural or self.attack.unarmed or self.attack.uses == "none"

    @property
    def kicks(self) -> bool:
        return fold(self.name) == "kick"


class Parry(NamedTuple):
    """One way to parry."""

    item: str
    score: int
    uses: Hands
    unbalanced: bool = False
    fencing: bool = False
    nimble: bool = False
    """It gets +3 for a retreat."""
    fears_swings: bool = False


def training_bonus(sheet: Sheet, skill: str, level: int) -> int:
    """Returns what a skill adds to each die of a punch or a kick, or to ST in a hold."""
    return sum(level >= sheet.scores["DX"] + above for above in _BONUS_STEPS.get(skill, ()))


def best_of(sheet: Sheet, *names: str) -> Modifier:
    """Returns the highest of those skills, and on a tie the one with the greater bonus."""
    levels = sheet.known(*names)
    highest = max(levels.values())
    tied = [name for name, level in levels.items() if level == highest]
    best = max(tied, key=lambda name: training_bonus(sheet, name, highest))
    return trait(best, highest)


def as_plain_dice(damage: Damage) -> str:
    return str(damage._replace(base=""))


def _from_the_sheet(sheet: Sheet, attack: Attack) -> Weapon:
    damage = sheet.damage(attack.damage or "0")
    skill_name = attack.skill if isinstance(attack.skill, str) else attack.name
    return Weapon(
        name=attack.short or attack.name,
        attack=attack,
        skill=trait(skill_name, sheet.level(attack.skill)),
        damage=damage,
        plain_damage=as_plain_dice(damage),
        item=attack.weapon or attack.name,
        ranged=bool(attack.max_range),
        swung=attack.swung or damage.base == "sw",
        on_the_sheet=True,
    )


def _unarmed(sheet: Sheet, name: str, skills: tuple[str, ...], written: str, uses: Hands, penalty: int = 0) -> Weapon:
    skill = best_of(sheet, *skills)
    damage = sheet.damage(written)
    for_each_die = training_bonus(sheet, skill.detail, skill.value)
    damage = damage._replace(adds=damage.adds + damage.dice * for_each_die)
    if penalty:
        skill = trait(f"{skill.detail}{penalty}", skill.value + penalty)
    return Weapon(name, Attack(name, uses=uses, unarmed=True), skill, damage, as_plain_dice(damage), item=name)


@once_a_sheet
def weapons_of(sheet: Sheet) -> dict[str, Weapon]:
    """Returns all of someone's attacks by name. A sheet's own attack replaces one of everyone's."""
    weapons = {attack.short or attack.name: _from_the_sheet(sheet, attack) for attack in sheet.attacks}
    own_names = {fold(name) for name in weapons}
    everyones = (
        _unarmed(sheet, "punch", PUNCHING, "thr-1 cr", uses="either"),
        _unarmed(sheet, "kick", KICKING, "thr cr", uses="none", penalty=-2),
        _unarmed(sheet, GRAPPLE, GRAPPLING, "0", uses="either"),
    )
    return weapons | {weapon.name: weapon for weapon in everyones if weapon.name not in own_names}


def weapon_named(person: Character, name: str) -> Weapon:
    """Returns the attack of that name, however it is spelled, or refuses."""
    weapons = weapons_of(person.sheet)
    if name in weapons:
        return weapons[name]
    for weapon in weapons.values():
        if fold(name) in (fold(weapon.name), fold(weapon.attack.name)):
            return weapon
    refusal = say("{who} has no attack called {weapon}", who=person.name, weapon=term(name))
    raise Refusal(refusal + suggestion(name, weapons))


@once_a_sheet
def magazines_of(sheet: Sheet) -> dict[str, Attack]:
    """Returns, for each item whose shots are counted, the first attack that says how many it holds."""
    magazines: dict[str, Attack] = {}
    for weapon in weapons_of(sheet).values():
        if weapon.attack.shots:
            magazines.setdefault(weapon.item, weapon.attack)
    return magazines


def _bare_handed(score: int, skill: str) -> Parry:
    return Parry(
        BARE_HANDS,
        score,
        uses="either",
        nimble=skill in ("Boxing", "Judo", "Karate"),
        fears_swings=skill not in ("Judo", "Karate"),
    )


@once_a_sheet
def parries_of(sheet: Sheet) -> list[Parry]:
    """Returns the ways to parry in the sheet's order, with bare hands last."""
    armed: list[Parry] = []
    unarmed_skills = sheet.known(*PUNCHING, *GRAPPLING)
    bare = [_bare_handed(sheet.defense_by(level), skill) for skill, level in unarmed_skills.items()]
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
