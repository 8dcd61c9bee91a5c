"""Someone's body and sheet, for reading."""

from engine.events import total_of
from games.fusion.rules.arms import arms_of
from games.fusion.rules.body import PARTS, Level, Part, hindrance, level_of, part_name
from games.fusion.rules.combat.shooting import shots_left
from games.fusion.rules.healing import seconds_to_next_point
from games.fusion.rules.state import BYSTANDER, Character, FusionWorld
from referee.display import SEVERITY_TONES, Body, BodyPart
from referee.wording.lines import Line, signed
from referee.wording.times import duration

SHORT = dict(zip(PARTS, ("RL", "LL", "RA", "LA", "Hd", "To"), strict=True))


def _hinders(world: FusionWorld, person: Character, part: Part) -> str:
    if part in ("head", "torso") and world.house.head_and_torso_hinder:
        return "all actions" if part == "head" else "all physical"
    arm = person.sheet.weapon_arm
    own = [weapon.name for weapon in person.sheet.weapons if part in (weapon.uses or (arm,))]
    usual = ["dodge", "kicks"] if part.endswith("leg") else ["blows", "parry"] if part == arm else []
    return ", ".join([*own, *usual]) or "anything that uses it"


def _effect(world: FusionWorld, person: Character, part: Part) -> str:
    wound, effects = person.wounds[part], []
    if level_of(wound.points) >= Level.WOUNDED:
        cost = "bars" if level_of(wound.points) is Level.DYING else f"−{hindrance(wound.points)}"
        effects.append(f"{cost} {_hinders(world, person, part)}")
    if wound.fatal_at:
        effects.insert(0, "needs treatment")
    elif not world.fight:
        effects.append(f"heals 1 in {duration(seconds_to_next_point(world.house, wound, world.clock))}")
    return "; ".join(effects)


def body(world: FusionWorld, person: Character) -> Body:
    effects: list[Line] = []
    for part in () if person.dead else sorted(person.wounds, key=person.points, reverse=True):
        if effect := _effect(world, person, part):
            effects.append([(f"{SHORT[part]} {effect}", SEVERITY_TONES[level_of(person.points(part))])])
    combatant = world.combatants.get(person.id, BYSTANDER)
    effects += [[("−1 hurt this round", "warn")]] * (combatant.hurt_this_round and not person.dead)
    effects += [[(f"cover {combatant.cover}%", "")]] * bool(combatant.cover)
    levels = {part: level_of(person.points(part)) for part in PARTS}
    parts = [BodyPart(p, part_name(p), person.points(p), level, level is Level.DYING) for p, level in levels.items()]
    return Body("person", tuple(parts), effects)


def fate_and_tasks(person: Character) -> list[Line]:
    fate = person.fate
    lines: list[Line] = [[(f"fate {fate.good} good, {fate.bad} bad", "")]]
    lines += [[(f"settle a {kind} trait", "accent")] for kind in fate.unsettled]
    return lines + [[(f"{t.text} {t.got}/{t.needs}, {duration(t.spent)}", "accent")] for t in person.tasks]


def _weapons(world: FusionWorld, person: Character) -> list[Line]:
    arms, left, lines = arms_of(person.sheet, world.house), shots_left(world, person), []
    for weapon in person.sheet.weapons:
        armed = arms.weapons[weapon.name]
        facts = {
            f"{armed.pool.size}d, damage {signed(total_of(armed.damage))}": True,
            f"{weapon.range:g} m": weapon.range,
            f"{weapon.shots} shots": weapon.shots > 1,
            f"{left.get(weapon.name)}/{armed.magazine} loaded": armed.magazine,
        }
        lines.append([(weapon.name, "strong"), (" " + ", ".join(text for text, holds in facts.items() if holds), "")])
    return lines


def sheet(world: FusionWorld, person: Character) -> list[Line]:
    own, fate = person.sheet, person.fate
    armor = [f"{SHORT[part]} {p.dice}d" + (f"+{p.easier}" if p.easier else "") for part, p in own.armor.items()]
    facts = {
        "skills ": ", ".join(f"{name} {value}" for name, value in (own.skills | own.specialties).items()),
        "armor ": ", ".join(armor),
        "martial arts ": ", ".join(f"{name} {value}" for name, value in own.martial_arts.items()),
        "status ": str(own.status or ""),
        "traits ": ", ".join((*fate.good_traits, *fate.bad_traits)),
    }
    attributes: Line = [("  ".join(f"{name} {value}" for name, value in own.attributes.items()), "")]
    labelled: list[Line] = [[(label, "dim"), (text, "")] for label, text in facts.items() if text]
    return [attributes, *_weapons(world, person), *fate_and_tasks(person), *labelled]
