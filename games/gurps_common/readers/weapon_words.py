"""What a weapon's name says of it: the skills that it is used with, how it is held and what it shoots."""

from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import Grip

_OF_THE_BODY = (
    "bite teeth tooth fang beak peck jaw mandible horn antler gore tusk tail hoof hooves slam ram trample butt "
    "headbutt sting stinger tentacle pseudopod pincer wing knee elbow stomp"
)
_OF_THE_HANDS = "claw talon paw rake scratch swipe cuff slap"
_OF_A_POWER = "touch breath spit gaze ray"
_SKILLS_BY_WEAPONS = {
    f"{_OF_THE_BODY} {_OF_THE_HANDS}": "brawling",
    _OF_A_POWER: "innate",
    "punch fist knuckle unarmed": "karate boxing brawling",
    "kick": "karate brawling",
    "knife knives dagger dirk stiletto": "knife",
    "sword broadsword falchion scimitar katana longsword": "broadsword shortsword sword",
    "shortsword cutlass machete baton": "shortsword broadsword",
    "greatsword": "sword",
    "rapier saber sabre smallsword foil": "rapier saber smallsword fencing",
    "axe hatchet mace hammer warhammer maul pick greataxe battleaxe": "axe mace",
    "club cudgel": "broadsword mace",
    "sap blackjack": "blackjack brawling",
    "staff quarterstaff": "staff",
    "spear javelin pike trident bayonet": "spear",
    "lance": "lance",
    "whip": "whip",
    "polearm halberd glaive poleaxe": "polearm",
    "flail morningstar": "flail",
    "bow longbow shortbow": "bow",
    "crossbow": "crossbow",
    "sling": "sling",
    "blowpipe": "blowpipe",
    "dart shuriken grenade": "thrown throwing",
    "shield buckler": "shield",
    "pistol revolver derringer handgun": "pistol guns",
    "rifle carbine musket": "rifle musket guns",
    "shotgun blunderbuss": "shotgun guns",
    "gun smg": "smg guns",
    "laser blaster": "beam",
}
"""Words for weapons, and words from the names of the skills that they are used with, the likeliest first."""
SKILL_WORDS = {weapon: skills.split() for weapons, skills in _SKILLS_BY_WEAPONS.items() for weapon in weapons.split()}
ARROW_SHOOTERS = frozenset({"bow", "longbow", "shortbow", "crossbow", "sling", "blowpipe"})
_SHOOTERS = ARROW_SHOOTERS | {word for word, skills in SKILL_WORDS.items() if skills[-1] in ("guns", "beam")}
_THROWN = frozenset({"thrown", "throw", "throwing", "dart", "shuriken", "grenade", "bomb"})
_GRIPS: dict[Grip, str] = {
    "no hands": f"{_OF_THE_BODY} {_OF_A_POWER} kick",
    "bare hands": f"{_OF_THE_HANDS} punch fist knuckle unarmed",
    "shield": "shield buckler",
    "two hands": "greatsword greataxe maul staff quarterstaff pike polearm halberd glaive poleaxe bow longbow "
    "shortbow crossbow rifle carbine musket shotgun blunderbuss",
}
_GRIP_BY_WORD = {word: grip for grip, words in _GRIPS.items() for word in words.split()}


def weapon_word(name: str) -> str:
    """Returns the last word that names a kind of weapon, in the singular: a rook rifle is a rifle."""
    for word in reversed(loose_words(name)):
        for form in (word, word.removesuffix("s")):
            if form in SKILL_WORDS:
                return form
    return ""


def grip_of(name: str) -> Grip:
    return _GRIP_BY_WORD.get(weapon_word(name), "one hand")


def is_natural(name: str) -> bool:
    """Says whether an attack is made with the body or a power, and not with a thing."""
    return grip_of(name) in ("no hands", "bare hands") and weapon_word(name) != "knuckle"


def shoots(name: str) -> bool:
    return weapon_word(name) in _SHOOTERS


def is_thrown(name: str) -> bool:
    return not _THROWN.isdisjoint((*loose_words(name), weapon_word(name)))
