"""Someone's body for the Damage pane, by its own table: where it hurts, and what that costs now."""

from engine import effects
from engine.speech import say
from games.gurps4.narration import part_in_words
from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.body import Part, ending_of
from games.gurps4.rules.injury import aftermath
from games.gurps4.rules.sheet import House, Sheet, once_a_sheet
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps_common.wording import minus
from referee.display import Body, BodyPart, Shape
from referee.wording.lines import Line, sentence

_SLOT_BY_KIND = {"skull": "head", "face": "head", "eye": "head", "neck": "neck"}


def severity_of_wounds(person: Character) -> int:
    if not person.wounds:
        return 0
    if person.hp <= 0:
        return 4
    if figures.is_badly_hurt(person):
        return 3
    return 2 if 4 * person.wounds > person.sheet.full_hp else 1


def severity_of_fatigue(person: Character) -> int:
    if not person.fatigue:
        return 0
    if person.fp <= 0:
        return 4
    return 3 if figures.is_tired(person) else 1


def _severity_in_a_part(share_of_hp: float, crippled: bool) -> int:
    if share_of_hp >= 1:
        return 4
    if crippled or share_of_hp > 1 / 2:
        return 3
    if share_of_hp > 1 / 4:
        return 2
    return 1 if share_of_hp else 0


@once_a_sheet
def _shape_of(sheet: Sheet) -> Shape:
    limbs = [part for part in sheet.parts.values() if part.kind == "limb"]
    endings = {ending_of(limb.name) for limb in limbs}
    if endings == {"arm", "leg"} and len(limbs) == 4 and all(limb.side for limb in limbs):
        return "person"
    if endings == {"leg"} and all("fore" in limb.name or "hind" in limb.name for limb in limbs):
        return "quadruped"
    if endings == {"wing", "leg"} and len(limbs) <= 4 and not any("fore" in limb.name for limb in limbs):
        return "bird"
    return "other"


def _slot(shape: Shape, part: Part) -> str:
    """Returns where the drawn figure has that part."""
    if part.kind not in ("limb", "extremity"):
        return _SLOT_BY_KIND.get(part.kind, "torso")
    ending = ending_of(part.name)
    if ending == "tail":
        return "tail"
    if ending == "wing":
        limb = "wing"
    elif shape == "quadruped":
        limb = "foreleg" if "fore" in part.name else "hindleg"
    else:
        limb = "arm" if part.group in ("arms", "hands") else "leg"
    return f"{part.side or 'right'}_{limb}"


def _as_drawn(person: Character, part: Part) -> BodyPart:
    points = person.wounds_by_part.get(part.name, 0)
    crippled = part.name in person.crippled
    severity = _severity_in_a_part(points / person.sheet.full_hp, crippled)
    return BodyPart(
        _slot(_shape_of(person.sheet), part),
        part_in_words(part.name),
        points,
        severity,
        crippled,
        has_own_line=crippled,
    )


def _dangers(house: House, person: Character) -> list[Line]:
    """Returns the rolls that await someone at 0 HP or less."""
    powers = person.sheet.powers(house)
    if powers.durable:
        return [sentence("only a Vulnerability calls for a death roll", "loud")]
    fatal = aftermath.fatal_multiple(house, person.sheet)
    next_multiple = fatal if powers.unkillable else aftermath.multiples_below_zero(person.sheet, person.hp) + 1
    hp = minus(-next_multiple * person.sheet.full_hp)
    if next_multiple >= fatal:
        lines = [sentence("dies at {hp}", "loud", hp=hp)]
    else:
        lines = [sentence("death roll at {hp}", "loud", hp=hp)]
    if not person.down:
        lines.append(sentence("rolls to stay conscious", "bad"))
    return lines


def _mobility(world: FourthWorld, person: Character) -> Line:
    mobility = say(
        "Move {move}, Dodge {dodge}",
        move=modifiers.move_of(world, person),
        dodge=modifiers.dodge_now(world, person) + effects.total(person.effects, "defense"),
    )
    if figures.is_reeling(world.house, person):
        return sentence("reels: {figures}", "warn", figures=mobility)
    if figures.is_tired(person):
        return sentence("tired: {figures}", "warn", figures=mobility)
    return [(mobility, "dim")]


def _costs(world: FourthWorld, person: Character) -> list[Line]:
    """Returns what the wounds cost now, the worst first."""
    if person.dead:
        return [sentence("dead", "loud")]
    lines = []
    if person.hp <= 0 and not aftermath.drops_at_zero(world.house, person):
        lines += _dangers(world.house, person)
    lines += [sentence("{part} crippled", "bad", part=part_in_words(name)) for name in person.crippled]
    if shock := figures.shock(world.house, person, world.combatants.get(person.id, BYSTANDER)):
        lines.append(sentence("shock {penalty}", "warn", penalty=minus(shock)))
    lines.append(_mobility(world, person))
    if person.treated:
        lines.append(sentence("has had first aid", "dim"))
    return lines


def body_of(world: FourthWorld, person: Character) -> Body:
    parts = tuple(_as_drawn(person, part) for part in person.sheet.parts.values())
    return Body(_shape_of(person.sheet), parts, _costs(world, person))
