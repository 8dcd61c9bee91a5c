"""The Ready maneuver: taking in hand (U35), reloading (U14), and doing either faster with Fast-Draw (U34, U36)."""

from engine.modifiers import Modifier, trait
from engine.refusal import Refusal
from engine.speech import say, term
from engine.text import loose_words
from games.gurps4.rules import figures, hands, modifiers
from games.gurps4.rules.events import Maneuvered, Readied
from games.gurps4.rules.sheet import Sheet, once_a_sheet
from games.gurps4.rules.state import Character, FourthScene, FourthWorld
from games.gurps4.rules.weapons import Weapon, magazines_of, weapons_of
from games.gurps_common.success import success_roll

_FOR_ARROWS = "arrow"
_FOR_AMMUNITION = "ammo"


@once_a_sheet
def _fast_draws(sheet: Sheet) -> dict[str, Modifier]:
    """Returns each Fast-Draw skill by its specialty, which may be empty."""
    found = {}
    for name in sheet.skills:
        words = [word for word in loose_words(name) if not word.startswith("tl")]
        if words[:2] == ["fast", "draw"]:
            specialty = " ".join(words[2:]).replace("ammunition", _FOR_AMMUNITION).removesuffix("s")
            found[specialty] = trait(name, sheet.level(name))
    return found


def _attacks_with(sheet: Sheet, item: str) -> list[Weapon]:
    return [weapon for weapon in weapons_of(sheet).values() if weapon.item == item]


def _description(sheet: Sheet, item: str) -> str:
    names = [name for weapon in _attacks_with(sheet, item) for name in (weapon.attack.name, weapon.skill.detail)]
    return " ".join(loose_words(" ".join([item, *names])))


def drawing_skill(sheet: Sheet, item: str) -> Modifier | None:
    """Returns the Fast-Draw that names the item, or else the best that names none of their other weapons."""
    skills = {kind: skill for kind, skill in _fast_draws(sheet).items() if kind not in (_FOR_ARROWS, _FOR_AMMUNITION)}
    if not skills or item == hands.SHIELD:
        return None
    own = [skill for kind, skill in skills.items() if kind and kind in _description(sheet, item)]
    all_weapons = " ".join(_description(sheet, other) for other in hands.holdable(sheet))
    spare = [skill for kind, skill in skills.items() if not kind or kind not in all_weapons]
    return max(own or spare, key=lambda skill: skill.value, default=None)


def loading_skill(sheet: Sheet, item: str) -> Modifier | None:
    """Returns Fast-Draw (Arrow) for what shoots arrows or bolts, and Fast-Draw (Ammo) for a gun."""
    skills = _fast_draws(sheet)
    magazine = magazines_of(sheet).get(item)
    if not skills or magazine is None or magazine.thrown:
        return None
    shoots_arrows = magazine.blockable or "bow" in _description(sheet, item)
    return skills.get(_FOR_ARROWS if shoots_arrows else _FOR_AMMUNITION)


def is_stowed(world: FourthWorld, person: Character, item: str) -> bool:
    """Whether it must be taken in hand before it can be used."""
    held = hands.kit_of(world, person).held
    return held is not None and item not in held and item in hands.holdable(person.sheet)


def held_after(world: FourthWorld, who: int, item: str) -> tuple[str, ...] | None:
    """Returns what is in hand once the item is readied, or None if that changes nothing.

    A weapon that is in hand already, but has an attack for two hands, gets the other hand too.
    """
    person = world.people[who]
    held = hands.kit_of(world, person).held
    if held is None or item not in hands.holdable(person.sheet):
        return None
    if item not in held:
        return hands.with_in_hand(person.sheet, held, item)
    handicaps = [hands.handicap_now(world, person, weapon) for weapon in _attacks_with(person.sheet, item)]
    return (item,) if "no free hand" in handicaps else None


def reloaded_by(world: FourthWorld, who: int, item: str) -> tuple[str, int]:
    """Returns the weapon that a Ready reloads, if any, and the turns that it still takes, this one included."""
    fighter = world.combatants[who]
    person = world.people[who]
    magazines = magazines_of(person.sheet)
    item = item or next(reversed(fighter.fired), "")
    if item not in fighter.fired or item not in magazines:
        return "", 0
    if is_stowed(world, person, item) and not magazines[item].thrown:
        return "", 0
    return item, max(1, magazines[item].reload - fighter.reloading.get(item, 0))


def speeds_loading(world: FourthWorld, who: int, item: str) -> Modifier | None:
    """Returns the Fast-Draw that a turn of reloading would begin with."""
    if not world.house.is_full or item in world.combatants[who].reloading:
        return None
    return loading_skill(world.people[who].sheet, item)


def _load(scene: FourthScene, who: int, item: str, turns: int) -> int:
    """Counts so many turns toward reloading, and returns those that are left."""
    fighter = scene.combatants[who]
    spent = fighter.reloading.get(item, 0) + turns
    left = magazines_of(scene.people[who].sheet)[item].reload - spent
    if left > 0:
        scene.change_combatant(who, reloading={**fighter.reloading, item: spent})
        return left
    fired = {name: shots for name, shots in fighter.fired.items() if name != item}
    reloading = {name: turns for name, turns in fighter.reloading.items() if name != item}
    scene.change_combatant(who, fired=fired, reloading=reloading)
    return 0


def _reload(scene: FourthScene, who: int, item: str, turns: int) -> None:
    scene.tell(Maneuvered(who, "ready", turns=_load(scene, who, item, turns), weapon=item))


def _roll_to_draw(scene: FourthScene, who: int, terms: list[Modifier], item: str) -> bool:
    return success_roll(scene, who, "draw", terms, item).succeeded


def _take_in_hand(scene: FourthScene, who: int, item: str, at_once: bool = False) -> None:
    """Takes the item in hand. One that has been thrown is replaced by the next."""
    held = held_after(scene.world, who, item)
    if reloaded_by(scene.world, who, item)[0] and is_stowed(scene.world, scene.people[who], item):
        _load(scene, who, item, turns=1)
    scene.change_combatant(who, in_hand=held)
    scene.tell(Readied(who, item, at_once))


def ready(scene: FourthScene, who: int, named: str) -> bool:
    """Makes a Ready maneuver, and returns whether it has taken the turn."""
    item, needed = reloaded_by(scene.world, who, named)
    if held_after(scene.world, who, named or item) is not None:
        _take_in_hand(scene, who, named or item)
        return True
    if not item:
        scene.tell(Maneuvered(who, "ready"))
        return True
    skill = speeds_loading(scene.world, who, item)
    if skill is None:
        _reload(scene, who, item, turns=1)
        return True
    with scene.deed("draw", who):
        saves_a_turn = _roll_to_draw(scene, who, [skill], item)
        _reload(scene, who, item, turns=2 if saves_a_turn else 1)
    return not (saves_a_turn and needed == 1)


def checked_draw(world: FourthWorld, who: int, item: str) -> Modifier:
    """Returns the skill with which the item is drawn, or refuses."""
    person = world.people[who]
    names = {"who": person.name, "weapon": term(item)}
    if not world.house.hands:
        raise Refusal(say("Every weapon is at hand already; the option hands changes that"))
    if not is_stowed(world, person, item):
        raise Refusal(say("{who} has {weapon} in hand already", **names))
    skill = drawing_skill(person.sheet, item)
    if skill is None:
        raise Refusal(say("{who} has no Fast-Draw for {weapon}; type ready {item}", item=item, **names))
    return skill


def draw(scene: FourthScene, who: int, item: str) -> bool:
    """Takes a weapon in hand with Fast-Draw, and returns whether that has taken the turn."""
    with scene.deed("draw", who):
        at_once = _roll_to_draw(scene, who, [checked_draw(scene.world, who, item)], item)
        _take_in_hand(scene, who, item, at_once)
    return not at_once


def let_fly(scene: FourthScene, who: int, item: str) -> None:
    """Takes a thrown weapon out of the hand."""
    held = hands.kit_of(scene.world, scene.people[who]).held
    if held and item in held:
        scene.change_combatant(who, in_hand=tuple(other for other in held if other != item))


def why_no_quick_shot(world: FourthWorld, who: int, weapon: Weapon) -> str:
    person = world.people[who]
    if not (person.sheet.powers(world.house).heroic_archer and weapon.is_a_bow):
        return say("quick is for the bow of a Heroic Archer, with the option book = full")
    if figures.shots_left(person.sheet, world.combatants[who], weapon.item) != 0:
        return say("{weapon} is loaded; leave quick out", weapon=term(weapon.item))
    if loading_skill(person.sheet, weapon.item) is None:
        return say("{who} needs Fast-Draw (Arrow) to shoot quick; type reload", who=person.name)
    return ""


def quick_shot_rolls(world: FourthWorld, who: int, weapon: Weapon) -> list[list[Modifier]]:
    """Returns the terms of the rolls that must succeed before an empty bow is shot: Fast-Draw, and then the bow's."""
    sheet = world.people[who].sheet
    skill = loading_skill(sheet, weapon.item)
    assert skill, "why_no_quick_shot has been asked"
    return [[skill], [weapon.skill, modifiers.quick_shot(world.house, sheet)]]


def nock_quickly(scene: FourthScene, who: int, weapon: Weapon) -> bool:
    """Returns whether an empty bow is loaded in time to shoot. If not, the turn has been a Ready."""
    item = weapon.item
    to_draw, to_nock = quick_shot_rolls(scene.world, who, weapon)
    saves_a_turn = item not in scene.combatants[who].reloading
    with scene.deed("draw", who):
        has_arrow = _roll_to_draw(scene, who, to_draw, item)
        if has_arrow and _roll_to_draw(scene, who, to_nock, item):
            _reload(scene, who, item, turns=magazines_of(scene.people[who].sheet)[item].reload)
            return True
        _reload(scene, who, item, turns=2 if has_arrow and saves_a_turn else 1)
    return False
