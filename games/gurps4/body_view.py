"""Someone's body for the Damage pane, by its own table: where it hurts, and what that costs now."""

from games.gurps4.rules import figures, modifiers
from games.gurps4.rules.body import Part, ending_of, spoken
from games.gurps4.rules.injury import aftermath
from games.gurps4.rules.sheet import Sheet, once_a_sheet
from games.gurps4.rules.state import BYSTANDER, Character, FourthWorld
from games.gurps_common.wording import minus
from referee.display import Body, BodyPart, Shape
from referee.wording.lines import Line

_SLOT_BY_KIND = {"skull": "head", "face": "head", "eye": "head", "neck": "neck"}


def severity(person: Character) -> int:
    if not person.wounds:
        return 0
    return (
        4
        if person.hp <= 0
        else 3
        if figures.is_reeling(person)
        else 2
        if 4 * person.wounds > person.sheet.full_hp
        else 1
    )


@once_a_sheet
def _shape_of(sheet: Sheet) -> Shape:
    limbs = [place for place in sheet.parts.values() if place.kind == "limb"]
    endings = {ending_of(place.name) for place in limbs}
    if endings == {"arm", "leg"} and len(limbs) == 4 and all(place.side for place in limbs):
        return "person"
    if endings == {"leg"} and all("fore" in place.name or "hind" in place.name for place in limbs):
        return "quadruped"
    return (
        "bird"
        if endings == {"wing", "leg"} and len(limbs) <= 4 and not any("fore" in p.name for p in limbs)
        else "other"
    )


def _slot(shape: Shape, place: Part) -> str:
    if place.kind not in ("limb", "extremity"):
        return _SLOT_BY_KIND.get(place.kind, "torso")
    if ending_of(place.name) in ("tail", "wing"):
        limb = ending_of(place.name)
    elif shape == "quadruped":
        limb = "foreleg" if "fore" in place.name else "hindleg"
    else:
        limb = "arm" if place.group in ("arms", "hands") else "leg"
    return limb if limb == "tail" else f"{place.side or 'right'}_{limb}"


def _part(person: Character, place: Part, points: int) -> BodyPart:
    share, crippled = points / person.sheet.full_hp, place.name in person.crippled
    level = 4 if share >= 1 else 3 if crippled or share > 1 / 2 else 2 if share > 1 / 4 else int(points > 0)
    return BodyPart(_slot(_shape_of(person.sheet), place), spoken(place.name), points, level, crippled)


def _effects(world: FourthWorld, person: Character) -> list[Line]:
    if person.dead:
        return [[("dead", "loud")]]
    sheet, shock = person.sheet, figures.shock(person, world.combatants.get(person.id, BYSTANDER))
    multiples = aftermath.multiples_below_zero(sheet, person.hp) + 1
    rolls = person.hp <= 0 and not aftermath.drops_at_zero(world.house, person)
    slowed = "reels" if figures.is_reeling(person) else "tired" if figures.is_tired(person) else ""
    fate = "dies" if multiples >= aftermath.FATAL_MULTIPLE else "death roll"
    effects = [
        (
            f"{fate} at {minus(-multiples * sheet.full_hp)}" * rolls,
            "loud",
        ),
        ("rolls to stay conscious" * (rolls and not person.down), "bad"),
        *((f"{spoken(name)} crippled", "bad") for name in person.crippled),
        (f"shock {minus(shock)}" * bool(shock), "warn"),
        (
            f"{slowed}: " * bool(slowed) + f"Move {modifiers.move_of(person)}, Dodge {figures.dodge(person)}",
            "warn" if slowed else "dim",
        ),
        ("has had first aid" * person.treated, "dim"),
    ]
    return [[effect] for effect in effects if effect[0]]


def body_of(world: FourthWorld, person: Character) -> Body:
    sheet = person.sheet
    parts = tuple(_part(person, place, person.wounds_by_part.get(name, 0)) for name, place in sheet.parts.items())
    return Body(_shape_of(sheet), parts, _effects(world, person))
