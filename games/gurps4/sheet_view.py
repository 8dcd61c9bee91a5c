"""A character sheet as it is read on the screen, and the figures that a form shows beside its fields."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.sheets.schema import KeyPath
from engine.speech import say, term
from engine.text import fold
from games.gurps4.narration import part_in_words
from games.gurps4.power_words import extras_in_words, shape_in_words
from games.gurps4.rules import figures, hands, modifiers, traits
from games.gurps4.rules.body import Part
from games.gurps4.rules.combat.defense import name_of
from games.gurps4.rules.power_traits import needs_the_full_book
from games.gurps4.rules.sheet import House, Sheet
from games.gurps4.rules.state import Character, Fighter, FourthWorld
from games.gurps4.rules.weapons import BARE_HANDS, Weapon, as_plain_dice, parries_of, weapons_of
from games.gurps4.sheets.attacks import range_text, rate_of_fire_text
from games.gurps_common.wording import minus
from referee.wording.lines import Line, joined, sentence


def scores_in_words(sheet: Sheet, names: Iterable[str]) -> str:
    return " ".join(f"{term(name)} {sheet.scores[name]}" for name in names)


def defenses_in_words(world: FourthWorld, person: Character) -> str:
    """Names each defense with its best score. Bare hands count only for someone with no weapon to parry with."""
    kit = hands.kit_of(world, person)
    defenses = [f"{term('Dodge')} {modifiers.dodge_now(world, person)}"]
    parries = kit.parries
    armed = [parry for parry in parries if parry.item != BARE_HANDS]
    if parries:
        best = max(modifiers.parry_of(world.house, person, kit, parry) for parry in armed or parries)
        defenses.append(f"{term('Parry')} {best}")
    if hands.can_block(person, kit):
        defenses.append(f"{term('Block')} {person.sheet.full_block}")
    return ", ".join(defenses)


def _movement_line(world: FourthWorld, person: Character) -> Line:
    sheet = person.sheet
    words = [
        defenses_in_words(world, person),
        f"{term('Move')} {modifiers.move_of(world, person)}",
        f"{term('Speed')} {sheet.basic_speed:g}",
    ]
    if sheet.sm:
        words.append(f"{term('SM')} {minus(sheet.sm)}")
    is_slowed = figures.is_reeling(world.house, person) or figures.is_tired(person)
    return [(", ".join(words), "warn" if is_slowed else "")]


def _weapon_line(sheet: Sheet, fighter: Fighter, weapon: Weapon) -> Line:
    attack = weapon.attack
    line = [(term(weapon.name), "strong"), (f" {weapon.skill.value}", "")]
    if not (weapon.grapples or attack.affliction):
        line.append((f", {weapon.plain_damage}", ""))
    details = [*extras_in_words(weapon), *shape_in_words(weapon)]
    if attack.reach:
        details.append(say("reach {yards}", yards=attack.reach))
    if weapon.ranged:
        details.append(say("Acc {bonus}, {yards} yd", bonus=attack.acc, yards=range_text(attack)))
    if attack.rof * attack.pellets > 1:
        details.append(say("RoF {rate}", rate=rate_of_fire_text(attack)))
    if attack.shots:
        left = figures.shots_left(sheet, fighter, weapon.item)
        details.append(say("{left} of {full} shots", left=left, full=attack.shots))
    details += filter(None, [attack.short and attack.name, attack.notes])
    return line + [(f", {detail}", "dim") for detail in details]


def _name_for_its_dr(sheet: Sheet, part: Part) -> str:
    """Returns the part's group if all of that has the same DR, and otherwise its own name."""
    group = [other for other in sheet.parts.values() if other.group == part.group]
    if part.group and all(sheet.dr_at(other) == sheet.dr_at(part) for other in group):
        return term(part.group)
    return part_in_words(part.name)


def _armor(sheet: Sheet) -> str:
    """Gives the torso's DR, and then that of the types and the parts that differ from it."""
    usual = sheet.dr_at(sheet.torso)
    torso = f"{term('DR')} {usual}"
    for damage_type in dict.fromkeys(kind for by_type in sheet.dr.values() for kind in by_type):
        dr = sheet.dr_at(sheet.torso, damage_type)
        if dr != usual:
            torso += f" ({term(damage_type)} {dr})"
    names_by_dr: dict[int, list[str]] = {}
    for part in sheet.parts.values():
        if sheet.dr_at(part) != usual and part.kind != "eye":
            names_by_dr.setdefault(sheet.dr_at(part), []).append(_name_for_its_dr(sheet, part))
    others = [f"{dr} {', '.join(dict.fromkeys(names_by_dr[dr]))}" for dr in sorted(names_by_dr, reverse=True)]
    return "; ".join([torso, *others])


def _traits_line(house: House, sheet: Sheet) -> Line:
    """Lists those that count first, and dims the rest."""
    counting = [
        trait for trait in sheet.traits if traits.counts(trait) or (house.is_full and needs_the_full_book(trait))
    ]
    idle = [[(term(trait), "dim")] for trait in sheet.traits if trait not in counting]
    return joined([*([(term(trait), "")] for trait in counting), *idle], ", ")


def _idle_lines(house: House, sheet: Sheet) -> list[Line]:
    """Says what on the sheet is idle only for want of an option."""
    lines = []
    waiting = [term(trait) for trait in sheet.traits if needs_the_full_book(trait)]
    if waiting and not house.is_full:
        lines.append(sentence("idle without the option book = full: {traits}", "warn", traits=", ".join(waiting)))
    if sheet.in_hand is not None and not house.hands:
        lines.append(sentence("in_hand is idle without the option hands", "warn"))
    return lines


def sheet_lines(world: FourthWorld, person: Character, fighter: Fighter) -> list[Line]:
    sheet = person.sheet
    lines: list[Line] = [
        [(scores_in_words(sheet, sheet.scores), "")],
        _movement_line(world, person),
        [(_armor(sheet), "")],
    ]
    lines += [_weapon_line(sheet, fighter, weapon) for weapon in hands.attacks_of(world.house, sheet)]
    if sheet.spells:
        lines.append(joined(([(f"{spell.name} {spell.level}", "")] for spell in sheet.spells), ", "))
    if person.prefers:
        choice = name_of(person.prefers.defense, person.prefers.footwork)
        lines.append(sentence("prefers {defense}", "dim", defense=term(choice)))
    lines.append(_traits_line(world.house, sheet))
    lines += _idle_lines(world.house, sheet)
    lines.append(joined(([(f"{term(skill)} {sheet.level(skill)}", "")] for skill in sheet.skills), ", "))
    return [line for line in lines if line]


def _attack_figures(sheet: Sheet, weapon: Weapon) -> str:
    damage = [] if weapon.attack.affliction else [weapon.plain_damage]
    text = ", ".join([f"at {weapon.skill.value}", *damage, *extras_in_words(weapon)])
    for parry in parries_of(sheet):
        if parry.item == weapon.item:
            return f"{text}, Parry {parry.score}"
    return text


def derived_figures(sheet: Sheet) -> dict[KeyPath, str]:
    thrust = as_plain_dice(replace(sheet.damage("thr"), type=""))
    swing = as_plain_dice(replace(sheet.damage("sw"), type=""))
    shown: dict[KeyPath, str] = {
        ("hp",): str(sheet.full_hp),
        ("fp",): str(sheet.full_fp),
        ("will",): str(sheet.scores["Will"]),
        ("per",): str(sheet.scores["Per"]),
        ("move",): str(sheet.full_move),
        ("dodge",): str(sheet.full_dodge),
        ("speed",): f"{sheet.basic_speed:g}",
        ("block",): str(sheet.full_block or "none"),
        ("thrust",): thrust,
        ("swing",): swing,
        ("attributes", "ST"): f"HP {sheet.full_hp}, thr {thrust}, sw {swing}",
        ("attributes", "DX"): f"Speed {sheet.basic_speed:g}, Move {sheet.full_move}, Dodge {sheet.full_dodge}",
        ("attributes", "IQ"): f"Will {sheet.scores['Will']}, Per {sheet.scores['Per']}",
        ("attributes", "HT"): f"FP {sheet.full_fp}",
    }
    for name, level in sheet.skills.items():
        if isinstance(level, str):
            shown["skills", name] = f"= {sheet.level(name)}"
    for name, weapon in weapons_of(sheet).items():
        shown["attacks", fold(name)] = _attack_figures(sheet, weapon)
    return shown
