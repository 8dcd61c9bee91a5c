"""A stat block's skills, and which of them a weapon is used with."""

import re

from engine.text import listed, loose_words, quoted
from games.gurps_common.readers.statblocks.sections import split_outside_brackets
from games.gurps_common.readers.draft import Draft

ITEM_END = re.compile(r"[;,] ?|\. ")
_BASE = r"(?:ST|DX|IQ|HT|Will|Per)"
_BOOKKEEPING = re.compile(
    rf"\[[^\[\]]{{0,20}}\]|\((?:(?:{_BASE}|[MP])/)?(?:E|A|H|VH|WC)\)|/TL ?\d{{0,2}}\^?|\(?\b{_BASE}[+-]\d{{1,2}}\)?"
    rf"|(?<=\) ){_BASE}\b"
)
_SKILL = re.compile(
    r" ?(?:and )?(?P<name>[^\W\d_](?:[^\d()]|\(\d*+[^\d()][^()]*+\))*?)[ :=@-]*+\(?(?P<level>\d{1,3})(?![\w%])\)?"
)
_LONGEST_ITEM = 200
_LONGEST_NAME = 6
_NOT_FOR_ATTACKING = {"fast", "armoury", "armory", "connoisseur", "parry", "speed"}
_FILLERS = {"of", "the", "and", "or", "small", "large", "light", "heavy", "long", "short", "two", "handed", "attack"}
_SKILLS_BY_WEAPONS = {
    "bite claw claws teeth fangs talons beak peck horns gore tail hooves slam": "brawling",
    "punch fist knuckles": "karate boxing brawling",
    "kick": "kicking karate brawling",
    "dagger dirk stiletto": "knife",
    "sword falchion scimitar katana longsword": "broadsword shortsword sword",
    "cutlass machete baton": "shortsword broadsword",
    "greatsword": "sword",
    "rapier saber sabre smallsword foil": "rapier saber smallsword fencing",
    "axe hatchet mace hammer warhammer maul pick greataxe battleaxe": "axe mace",
    "club cudgel": "broadsword mace",
    "quarterstaff": "staff",
    "javelin pike trident": "spear",
    "halberd glaive poleaxe": "polearm",
    "morningstar": "flail",
    "longbow shortbow": "bow",
    "buckler": "shield",
    "pistol revolver derringer handgun": "pistol guns",
    "rifle carbine musket": "rifle musket guns",
    "shotgun": "shotgun guns",
    "gun smg": "smg guns",
    "laser blaster": "beam",
}
_SKILL_WORDS = {weapon: skills.split() for weapons, skills in _SKILLS_BY_WEAPONS.items() for weapon in weapons.split()}


def add_skills(draft: Draft, texts: list[str]) -> None:
    unread = []
    for item in (item for text in texts for item in split_outside_brackets(text, ITEM_END)):
        rest = " ".join(_BOOKKEEPING.sub(" ", item[:_LONGEST_ITEM]).split())
        while (skill := _SKILL.match(rest)) and len(skill["name"].split()) <= _LONGEST_NAME:
            draft.add_skill(skill["name"], int(skill["level"]))
            rest = rest[skill.end() :]
        if rest.strip(" ;,.") or len(item) > _LONGEST_ITEM:
            unread.append(item.strip(" ;,."))
    if unread:
        draft.note(f"Skills: {'; '.join(unread)}")
        draft.tell(f"the notes keep what is not just a skill and its level: {listed(map(quoted, unread))}")


class SkillIndex:
    def __init__(self, skills: dict[str, int]) -> None:
        self._by_word: dict[tuple[bool, str], str] = {}
        self._by_name = {loose_words(name): name for name in skills}
        # A word goes to the skill with the fewest other words: Knife before Knife Feint.
        for name in sorted(skills, key=lambda name: (len(loose_words(name)), -skills[name])):
            words = set(loose_words(name))
            if not words & _NOT_FOR_ATTACKING:
                for word in words - _FILLERS:
                    self._by_word.setdefault((bool(words & {"thrown", "throwing"}), word), name)

    def skill_for(self, weapon: str, is_thrown: bool) -> str | None:
        words = loose_words(weapon)
        if words in self._by_name and not is_thrown:
            return self._by_name[words]
        # The last word says what the thing is: a rook rifle is a rifle.
        forms = [form for word in reversed(words) for form in (word, word.removesuffix("s"))]
        clues = ["".join(words), *forms, *(skill for form in forms for skill in _SKILL_WORDS.get(form, []))]
        keys = [(thrown, clue) for thrown in (is_thrown, False) for clue in clues]
        return next((self._by_word[key] for key in keys if key in self._by_word), None)
