"""A sheet's attacks and parries, worked out once: with everyone's punch, kick (U10), grapple (U25) and bare hands."""

from msgspec import Struct
from msgspec.structs import replace

from engine.effects import Lasting
from engine.modifiers import Modifier, trait
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import fold, loose_words, with_suggestion
from engine.world import PARTY
from games.gurps4.rules.power_traits import kinds_in
from games.gurps4.rules.sheet import Attack, Dose, Hands, Sheet, once_a_sheet
from games.gurps4.rules.spells import UNNAMED_SPELL, Spell, SpellClass
from games.gurps4.rules.state import Character
from games.gurps_common.damage import Damage

GRAPPLE = "grapple"
SLAM = "slam"
SHOVE = "shove"
BARE_HANDS = "bare hands"
PUNCHING = ("DX", "Boxing", "Brawling", "Karate")
KICKING = ("DX", "Brawling", "Karate")
GRAPPLING = ("DX", "Judo", "Wrestling", "Sumo Wrestling")
_BONUS_STEPS = {"Brawling": (2,), "Karate": (0, 1), "Boxing": (1, 2), "Wrestling": (1, 2), "Sumo Wrestling": (1, 2)}
"""How far above DX each skill must be for each point of its bonus."""


class Weapon(Struct, frozen=True):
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
    kinds: frozenset[str] = frozenset()
    """What it is to a Vulnerability, besides its type of damage."""
    linked: Damage | None = None
    follow_up: Dose | None = None
    """With its damage as plain dice."""
    spreads: bool = False
    """It is an area, a cone or an explosion."""
    spell: SpellClass | None = None
    """How it was cast, if it is a spell that is held."""

    @property
    def slams(self) -> bool:
        return self.name == SLAM and not self.on_the_sheet

    @property
    def shoves(self) -> bool:
        return self.name == SHOVE and not self.on_the_sheet

    @property
    def takes_no_part(self) -> bool:
        """Whether it always goes to the torso."""
        return self.spreads or (self.item in (SLAM, SHOVE) and not self.on_the_sheet)

    @property
    def is_once_a_turn(self) -> bool:
        return bool(self.attack.cost or self.attack.area or self.attack.cone or self.spell) or self.slams

    @property
    def is_a_bow(self) -> bool:
        words = loose_words(f"{self.attack.name} {self.item} {self.skill.detail}")
        return self.ranged and "crossbow" not in words and any(word.endswith("bow") for word in words)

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


class Parry(Struct, frozen=True):
    """One way to parry."""

    item: str
    score: int
    uses: Hands
    unbalanced: bool = False
    fencing: bool = False
    nimble: bool = False
    """It gets +3 for a retreat."""
    fears_swings: bool = False
    is_final: bool = False
    on_the_sheet: bool = True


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
    return str(replace(damage, base=""))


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
        kinds=kinds_in(attack.name, attack.weapon, *attack.counts_as),
        linked=sheet.damage(attack.linked) if attack.linked else None,
        follow_up=_in_plain_dice(sheet, attack.follow_up),
        spreads=bool(attack.area or attack.cone or damage.explosive),
    )


def _in_plain_dice(sheet: Sheet, dose: Dose | None) -> Dose | None:
    if dose is None or not dose.damage:
        return dose
    return replace(dose, damage=as_plain_dice(sheet.damage(dose.damage)))


def _unarmed(sheet: Sheet, name: str, skills: tuple[str, ...], written: str, uses: Hands, penalty: int = 0) -> Weapon:
    skill = best_of(sheet, *skills)
    damage = sheet.damage(written)
    for_each_die = training_bonus(sheet, skill.detail, skill.value)
    damage = replace(damage, adds=damage.adds + damage.dice * for_each_die)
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


@once_a_sheet
def _slam_and_shove(sheet: Sheet) -> tuple[Weapon, ...]:
    """Returns everyone's attacks with the whole body (U32). A slam's damage comes of its speed."""
    slamming = best_of(sheet, "DX", "Brawling", "Sumo Wrestling")
    shoving = best_of(sheet, "DX", "Sumo Wrestling")
    push = replace(sheet.damage("thr cr"), times=2)
    return (
        Weapon(SLAM, Attack(SLAM, uses="none"), slamming, Damage(type="cr"), plain_damage="", item=SLAM),
        Weapon(SHOVE, Attack(SHOVE, uses="none"), shoving, push, as_plain_dice(push), item=SHOVE),
    )


def held_spell(person: Character) -> Weapon | None:
    """Returns the spell that someone holds, as an attack (U40)."""
    held = person.magic.held
    spell = held and person.sheet.spells_by_name.get(held.spell)
    if not (held and spell):
        return None
    remembered: dict[object, Weapon] = person.sheet.worked_out
    if held not in remembered:
        remembered[held] = _as_a_weapon(person.sheet, spell, held.damage)
    return remembered[held]


def _as_a_weapon(sheet: Sheet, spell: Spell, damage: str) -> Weapon:
    lasts = Lasting(seconds=spell.lasts) if spell.lasts else None
    dose = Dose(gives=spell.gives, resist=spell.resist, lasts=lasts) if spell.gives else None
    attack = Attack(
        spell.name,
        spell.skill,
        damage,
        uses="none",
        half_range=spell.half_range,
        max_range=spell.max_range,
        acc=spell.acc,
        blockable=True,
        notes=spell.notes,
        follow_up=dose if damage else None,
        affliction=None if damage else dose,
        ignores_dr=True,
    )
    return replace(_from_the_sheet(sheet, attack), spell=spell.sort)


def weapons_with_spell(person: Character) -> dict[str, Weapon]:
    """Returns someone's attacks by name, with the spell that they hold."""
    weapons = weapons_of(person.sheet)
    spell = held_spell(person) if person.magic.held else None
    return {**weapons, spell.name: spell} if spell else weapons


def public_name(caster: Character, spell: str) -> str:
    """Returns what the table hears a spell called. Only the GM is told the name of a foe's."""
    return spell if caster.side == PARTY else UNNAMED_SPELL


def weapon_named(person: Character, name: str) -> Weapon:
    """Returns the attack of that name, however it is spelled, or refuses."""
    weapons = weapons_with_spell(person)
    if name in weapons:
        return weapons[name]
    for weapon in (*weapons.values(), *_slam_and_shove(person.sheet)):
        if fold(name) in (fold(weapon.name), fold(weapon.attack.name)):
            return weapon
    refusal = say("{who} has no attack called {weapon}", who=person.name, weapon=term(name))
    raise Refusal(with_suggestion(refusal, name, weapons))


@once_a_sheet
def magazines_of(sheet: Sheet) -> dict[str, Attack]:
    """Returns, for each item whose shots are counted, the first attack that says how many it holds."""
    magazines: dict[str, Attack] = {}
    for weapon in weapons_of(sheet).values():
        if weapon.attack.shots:
            magazines.setdefault(weapon.item, weapon.attack)
    return magazines


def _bare_handed(score: int, skill: str, on_the_sheet: bool = False) -> Parry:
    return Parry(
        BARE_HANDS,
        score,
        uses="either",
        nimble=skill in ("Boxing", "Judo", "Karate"),
        fears_swings=skill not in ("Judo", "Karate"),
        on_the_sheet=on_the_sheet,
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
            bare.append(_bare_handed(score, weapon.skill.detail, on_the_sheet=True))
        else:
            parry = Parry(weapon.item, score, attack.uses, attack.unbalanced, attack.fencing, nimble=attack.fencing)
            armed.append(replace(parry, is_final=bool(attack.final_parry)))
    return [*armed, *dict.fromkeys(bare)]


@once_a_sheet
def can_shoot(sheet: Sheet) -> bool:
    return any(weapon.ranged for weapon in weapons_of(sheet).values())
