"""Someone's body and sheet, for reading."""

from engine.modifiers import total_of
from engine.speech import say, sayable, term
from games.fusion.rules.arms import Armed, arms_of
from games.fusion.rules.body import LEGS, PARTS, VITAL_PARTS, Level, Part, hindrance, level_of, part_word
from games.fusion.rules.healing import seconds_to_next_point
from games.fusion.rules.sheet import Protection
from games.fusion.rules.state import BYSTANDER, Character, FusionWorld
from referee.display import SEVERITY_TONES, Body, BodyPart
from referee.wording.lines import Line, sentence, signed
from referee.wording.times import duration

_ABBREVIATIONS: dict[Part, str] = {
    "right_leg": sayable("RL"),
    "left_leg": sayable("LL"),
    "right_arm": sayable("RA"),
    "left_arm": sayable("LA"),
    "head": sayable("Hd"),
    "torso": sayable("To"),
}
_UNSETTLED = {"good": sayable("good trait due"), "bad": sayable("bad trait due")}


def abbreviation(part: Part) -> str:
    return say(_ABBREVIATIONS[part])


def _what_uses(world: FusionWorld, person: Character, part: Part) -> str:
    if part in VITAL_PARTS and world.house.head_and_torso_hinder:
        return say("all actions") if part == "head" else say("all physical")
    arm = person.sheet.weapon_arm
    uses = [term(weapon.name) for weapon in person.sheet.weapons if part in (weapon.uses or (arm,))]
    if part in LEGS:
        uses.append(say("dodge, kicks"))
    elif part == arm:
        uses.append(say("blows, parry"))
    return ", ".join(uses) or say("anything that uses it")


def _consequences(world: FusionWorld, person: Character, part: Part) -> list[str]:
    """Returns what a hurt part costs, and what will become of it."""
    wound = person.wounds[part]
    facts = []
    if wound.fatal_at:
        facts.append(say("needs treatment"))
    if level_of(wound.points) is Level.DYING:
        facts.append(say("bars {uses}", uses=_what_uses(world, person, part)))
    elif grades := hindrance(wound.points):
        facts.append(f"−{grades} {_what_uses(world, person, part)}")
    if not (wound.fatal_at or world.fight):
        wait = seconds_to_next_point(world.house, wound, world.clock)
        facts.append(say("heals 1 in {time}", time=duration(wait)))
    return facts


def body(world: FusionWorld, person: Character) -> Body:
    combatant = world.combatants.get(person.id, BYSTANDER)
    lines: list[Line] = []
    if not person.dead:
        for part in sorted(person.wounds, key=person.points, reverse=True):
            if facts := _consequences(world, person, part):
                tone = SEVERITY_TONES[level_of(person.points(part))]
                lines.append([(f"{part_word(part)}: {'; '.join(facts)}", tone)])
        if combatant.hurt_this_round:
            lines.append(sentence("−1 hurt this round", "warn"))
    if combatant.cover:
        lines.append([(say("cover {percent}%", percent=combatant.cover), "")])
    return Body("person", tuple(_body_part(person, part) for part in PARTS), lines)


def _body_part(person: Character, part: Part) -> BodyPart:
    level = level_of(person.points(part))
    return BodyPart(part, part_word(part), person.points(part), level, crippled=level is Level.DYING)


def fate_and_tasks(person: Character) -> list[Line]:
    fate = person.fate
    lines: list[Line] = [[(say("fate {good} good, {bad} bad", good=fate.good, bad=fate.bad), "")]]
    for kind in fate.unsettled:
        lines.append(sentence(_UNSETTLED[kind], "accent"))
    for task in person.tasks:
        slots = {"task": task.text, "got": task.got, "needs": task.needs, "time": duration(task.spent)}
        lines.append([(say("{task}: {got} of {needs} sixes, {time}", **slots), "accent")])
    return lines


def _weapon_line(armed: Armed, left: int | None) -> Line:
    weapon = armed.weapon
    facts = [f"{armed.pool.size}d", say("damage {added}", added=signed(total_of(armed.damage)))]
    if weapon.range:
        facts.append(f"{weapon.range:g} m")
    if weapon.shots > 1:
        facts.append(say("{shots} shots", shots=weapon.shots))
    if left is not None:
        facts.append(say("{left}/{full} loaded", left=left, full=armed.magazine))
    return [(term(weapon.name), "strong"), (" " + ", ".join(facts), "")]


def _ratings(traits: dict[str, int], joint: str = ", ") -> str:
    return joint.join(f"{term(name)} {value}" for name, value in traits.items())


def _armor_on(part: Part, protection: Protection) -> str:
    dice = f"{part_word(part)} {protection.dice}d"
    return f"{dice}+{protection.easier}" if protection.easier else dice


def sheet(world: FusionWorld, person: Character, left: dict[str, int]) -> list[Line]:
    """Returns the sheet, with the shots that are `left` in any of its weapons."""
    own = person.sheet
    arms = arms_of(own, world.house)
    lines: list[Line] = [[(_ratings(own.attributes, "  "), "")]]
    lines += [_weapon_line(arms.weapons[weapon.name], left.get(weapon.name)) for weapon in own.weapons]
    lines += fate_and_tasks(person)
    labeled = [
        (say("skills"), _ratings(own.skills | own.specialties)),
        (say("armor"), ", ".join(_armor_on(part, protection) for part, protection in own.armor.items())),
        (say("martial arts"), _ratings(own.martial_arts)),
        (say("status"), str(own.status or "")),
        (say("traits"), ", ".join((*person.fate.good_traits, *person.fate.bad_traits))),
    ]
    return lines + [[(f"{label} ", "dim"), (text, "")] for label, text in labeled if text]
