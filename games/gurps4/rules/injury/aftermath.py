"""The order of injury (U19, U21, U22, U24): what a blow takes, and the trials that follow, first to last.

This is the only statement of that order. `suffering` goes through it with dice, and `odds` with every way that they can
fall, so a rule that is added here holds for both.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.modifiers import Modifier
from engine.world import DYING
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.events import Downfall
from games.gurps4.rules.injury.wounding import Blow, plain_blow
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character
from games.gurps_common.success import SUCCESSES

Verdict = Literal["endures", "stunned", "passes out", "mortal wound", "dies"]
"""How a trial ends."""

FATAL_MULTIPLE = 5
UTTER_MULTIPLE = 10
"""The multiple of their hit points that is the end even of the Unkillable and the supernaturally durable."""
_MAJOR_WOUND_PENALTY = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}
_SHOCK_KNOCKS_DOWN = ("skull", "eye", "face", "vitals")


class Band(Struct, frozen=True, cache_hash=True):
    """A stretch of hit points within which the rules tell no figure from another."""

    reeling: bool
    at_zero: bool
    multiples: int
    """How many times their full hit points they are below 0."""


class Vitals(Struct, frozen=True, cache_hash=True):
    """What trials have done to someone so far."""

    knocked_down: bool = False
    down: bool = False
    dying: bool = False
    dead: bool = False

    def after(self, verdict: Verdict) -> "Vitals":
        match verdict:
            case "stunned":
                return replace(self, knocked_down=True)
            case "passes out":
                return replace(self, knocked_down=False, down=True)
            case "mortal wound":
                return Vitals(down=True, dying=True)
            case "dies":
                return Vitals(down=True, dead=True)
        return self


class Trial(Struct, frozen=True, cache_hash=True):
    """Something that may put a person down. It is either rolled against, or certain."""

    downfall: Downfall
    purpose: str = ""
    """What its roll is called. Empty if there is none."""
    terms: tuple[Modifier, ...] = ()
    number: int = 0
    """Tells apart the death rolls of one wound."""

    def is_due(self, vitals: Vitals) -> bool:
        """Whether it is still faced. Those who are down can only die."""
        if self.downfall in ("death roll", "destroyed", "unmade"):
            return not vitals.dead
        return not vitals.down

    @property
    def certain_verdict(self) -> Verdict:
        """How it ends if it has no roll."""
        return "dies" if self.downfall in ("destroyed", "unmade") else "passes out"


class Gravity(Struct, frozen=True, cache_hash=True):
    """What a wound is in itself, wherever it leaves the hit points."""

    trials: tuple[Trial, ...] = ()
    """Those for its size and its part."""
    can_kill: bool = True
    """Whether it calls for U22."""
    finds_the_heel: bool = False
    """Whether Unkillable is no help against it."""


class Toll(Struct, frozen=True):
    """What a blow takes, in this order."""

    fatigue: int | None
    """The fatigue points that are lost. None for a blow that does not tire."""
    exhaustion: tuple[Trial, ...]
    wound: Blow | None


_DESTROYED = Trial("destroyed")
_UNMADE = Trial("unmade")
_DROPPING = Trial("wounds")
_SPENT = Trial("fatigue")
SLIGHT = Gravity()


def vitals_of(person: Character) -> Vitals:
    return Vitals(down=person.down, dying=DYING in person.conditions, dead=person.dead)


def multiples_below_zero(sheet: Sheet, hp: int) -> int:
    return max(0, -hp // sheet.full_hp)


def fatal_multiple(house: House, sheet: Sheet) -> int:
    """Returns how many times their hit points below 0 someone dies with no roll."""
    powers = sheet.powers(house)
    if powers.unkillable:
        return UTTER_MULTIPLE
    return 1 if powers.unnatural else FATAL_MULTIPLE


def band_of(house: House, sheet: Sheet, hp: int) -> Band:
    multiples = min(fatal_multiple(house, sheet), multiples_below_zero(sheet, hp)) if hp < 0 else 0
    return Band(figures.reels_at(house, sheet, hp), hp <= 0, multiples)


def drops_at_zero(house: House, person: Character) -> bool:
    """Whether the house rule has them go down at 0 HP without a roll."""
    if house.extras == "crowds":  # Only where there are several are copies numbered.
        return bool(person.kind) and person.name.removeprefix(person.kind).strip().isdigit()
    return house.extras == "drop" and bool(person.kind or person.template)


def _is_spent(sheet: Sheet, fp: int) -> bool:
    return fp <= -sheet.full_fp < 0


def toll_of(house: House, sheet: Sheet, fp: int, blow: Blow) -> Toll:
    """Returns what a blow takes from someone who has that many fatigue points."""
    if not blow.injury:
        return Toll(fatigue=None, exhaustion=(), wound=None)
    if blow.type == "fat":
        return toll_of_fatigue(house, sheet, fp, blow.injury)
    return Toll(fatigue=None, exhaustion=(), wound=blow)


def toll_of_fatigue(house: House, sheet: Sheet, fp: int, points: int) -> Toll:
    """Fatigue stops at −FP, where one collapses. Each point that is lost below 0 is injury too.

    With the full book, so is each that would be lost at −FP (U36).
    """
    left = max(-sheet.full_fp, fp - points)
    lowest = fp - points if house.is_full and sheet.full_fp else left
    injury = min(0, fp) - min(0, lowest)
    return Toll(
        fatigue=fp - left,
        exhaustion=(_SPENT,) if _is_spent(sheet, left) else (),
        wound=plain_blow(sheet, sheet.torso, injury) if injury else None,
    )


def _trials_of_hp(house: House, person: Character, before: Band, after: Band, gravity: Gravity) -> tuple[Trial, ...]:
    """Returns the first trials of a wound: those for how far it has brought the hit points down."""
    if not after.at_zero:
        return ()
    sheet = person.sheet
    can_kill = gravity.can_kill
    fatal = FATAL_MULTIPLE if gravity.finds_the_heel else fatal_multiple(house, sheet)
    if can_kill and after.multiples >= fatal:
        return (_DESTROYED if fatal == FATAL_MULTIPLE else _UNMADE,)
    if drops_at_zero(house, person):
        return (_DROPPING,)
    if not can_kill or (sheet.powers(house).unkillable and not gravity.finds_the_heel):
        return ()
    return tuple(death_roll(sheet, number) for number in range(after.multiples - before.multiples))


def gravity_of(house: House, sheet: Sheet, wound: Blow, in_a_fight: bool = True) -> Gravity:
    if sheet.powers(house).durable:
        is_utter = wound.injury >= UTTER_MULTIPLE * sheet.full_hp
        return Gravity((_UNMADE,) if is_utter else (), can_kill=wound.vulnerability > 1 and not is_utter)
    pain = _trials_of_pain(sheet, wound) if in_a_fight else ()
    if wound.is_of_any(sheet.powers(house).achilles_heels):
        return Gravity(pain, finds_the_heel=True)
    return Gravity(pain) if pain else SLIGHT


def _trials_of_pain(sheet: Sheet, wound: Blow) -> tuple[Trial, ...]:
    """Returns the trials of a wound for its size and its part: knockdown, for a major wound or a shocking one."""
    if wound.cripples or 2 * wound.injury > sheet.full_hp:
        penalty = Modifier("major wound", _MAJOR_WOUND_PENALTY.get(wound.kind, 0), wound.kind)
        terms = modifiers.ht_terms(sheet, "pain", penalty)
    elif wound.kind in _SHOCK_KNOCKS_DOWN and wound.injury >= figures.hp_scale(sheet):
        terms = modifiers.ht_terms(sheet, "pain")
    else:
        return ()
    return (Trial("knockdown", "knockdown", tuple(terms)),)


def trials_of_a_wound(
    house: House, person: Character, before: Band, after: Band, gravity: Gravity
) -> tuple[Trial, ...]:
    """Returns all the trials of a wound, in order."""
    return _trials_of_hp(house, person, before, after, gravity) + gravity.trials


def trials_of_a_turn(house: House, person: Character) -> list[Trial]:
    """Returns the trials with which a turn begins at 0 HP or less, and then at 0 FP or less."""
    sheet = person.sheet
    trials = []
    if person.hp <= 0 and drops_at_zero(house, person):
        trials.append(_DROPPING)
    elif person.hp <= 0 and not sheet.powers(house).durable:
        trials.append(_consciousness_roll(person))
    if _is_spent(sheet, person.fp):
        trials.append(_SPENT)
    elif person.fp <= 0 < sheet.full_fp:
        trials.append(Trial("fatigue", "fatigue", tuple(modifiers.will_terms(sheet))))
    return trials


def _consciousness_roll(person: Character) -> Trial:
    penalty = Modifier("below zero", -multiples_below_zero(person.sheet, person.hp))
    return Trial("wounds", "consciousness", tuple(modifiers.ht_terms(person.sheet, "consciousness", penalty)))


def death_roll(sheet: Sheet, number: int = 0) -> Trial:
    return Trial("death roll", "death", tuple(modifiers.ht_terms(sheet, "death")), number)


def verdict_of(house: House, sheet: Sheet, vitals: Vitals, trial: Trial, total: int, target: int) -> Verdict:
    """Judges a trial's roll of `total` against `target`, which the GM may have changed at the question."""
    if trial.downfall == "death roll":
        return _death_verdict(house, sheet, vitals, total, target)
    outcome = house.judge(total, target)
    if outcome in SUCCESSES:
        return "endures"
    if trial.downfall == "knockdown" and outcome == "failure" and total - target < 5:
        return "stunned"
    return "passes out"


def _death_verdict(house: House, sheet: Sheet, vitals: Vitals, total: int, target: int) -> Verdict:
    if house.judge(total, target) in SUCCESSES:
        needed_hard_to_kill = house.judge(total, target - sheet.has.hard_to_kill) not in SUCCESSES
        return "passes out" if needed_hard_to_kill else "endures"
    if vitals.dying or total - target > 2:
        return "dies"
    return "mortal wound"
