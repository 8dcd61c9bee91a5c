"""A stat block's skills, and which of them a weapon is used with."""

import re

from engine.text import loose_words
from games.gurps_common.readers.foreign_sheet import ForeignSheet
from games.gurps_common.readers.statblocks.labels import DICE_IN_TEXT, unread
from games.gurps_common.readers.statblocks.lists import relative_skill, skills_in, split_outside_brackets
from games.gurps_common.readers.weapon_words import SKILL_WORDS, weapon_word

_NOT_FOR_ATTACKING = {"fast", "armoury", "armory", "connoisseur", "parry", "speed", "feint", "disarming", "retain"}
_FILLERS = {"of", "the", "and", "or", "small", "large", "light", "heavy", "long", "short", "two", "handed", "attack"}
_THROWING = {"thrown", "throwing", "throw"}
_SHOOTING = {"guns", "gun", "gunner", "firearms", "beam", "pistol", "rifle", "musket", "shotgun", "smg", "projector"}
_OR = re.compile(" or ")
KICK_PENALTY = 2


def add_skills(foreign: ForeignSheet, texts: list[str]) -> None:
    foreign.skills += levels_in(foreign, texts, heading="Skills")


def levels_in(foreign: ForeignSheet, texts: list[str], heading: str) -> list[tuple[str, float]]:
    """Reads lists of skills or spells. An item that is more than a name and a level also goes to the notes."""
    levels: list[tuple[str, float]] = []
    noted = []
    items = [item for text in texts for item in split_outside_brackets(text)]
    for item in items:
        skills, rest = skills_in(item)
        levels += [(name, int(skill["level"])) for skill in skills for name in _choices(skill["name"])]
        relative = None if skills else relative_skill(item)
        if relative:
            name, base, offset = relative
            level = _score_of(foreign, base) + offset
            levels.append((name, level))
            foreign.tell(f"{name} {level:g} is worked out from {base}{offset:+}")
        elif rest:
            noted.append(item.strip(" ;,."))
            if not DICE_IN_TEXT.search(item):  # That may yet be read as an attack.
                foreign.unread.append(unread(rest, item))
    if noted:
        foreign.note(f"{heading}: {'; '.join(noted)}")
    return levels


def _choices(name: str) -> list[str]:
    """Returns both skills of `Broadsword or Spear`, and any other name as it is."""
    return [choice.strip().removesuffix(" or") for choice in split_outside_brackets(name, _OR)]


def _score_of(foreign: ForeignSheet, base: str) -> float:
    """Returns an attribute, Will or Per. The last two are IQ unless stated."""
    if base in ("Will", "Per"):
        return foreign.figures.get(base.lower(), foreign.figures.get("IQ", 10))
    return foreign.figures.get(base, 10)


def _stem(word: str) -> str:
    """Returns what `kick`, `kicks` and `kicking` share, and `bite` and `biting`."""
    return word.removesuffix("ing").removesuffix("s").removesuffix("e").replace("sabr", "saber") or word


def _key(name: str) -> str:
    return "".join(map(_stem, loose_words(name)))


class SkillIndex:
    """A block's skills, to be found by a weapon's name or by the words in it."""

    def __init__(self, skills: list[tuple[str, float]]) -> None:
        self.levels = dict(sorted(skills, key=lambda skill: skill[1]))
        # The best comes last, and so gets a name that several share without their specialties.
        self._by_name = {_key(name.partition("(")[0]): name for name in self.levels}
        self._by_name |= {_key(name): name for name in self.levels}
        self._by_word: dict[tuple[bool, str], str] = {}
        """Keyed by whether the skill is for throwing, and by the stem of one of its words."""
        # A word goes to the skill with the fewest other words: Knife before Knife Feint.
        for name in sorted(self.levels, key=self._shortest_then_best):
            words = set(loose_words(name))
            if not words & _NOT_FOR_ATTACKING:
                for word in words - _FILLERS:
                    self._by_word.setdefault((bool(words & _THROWING), _stem(word)), name)

    def _shortest_then_best(self, name: str) -> tuple[int, float]:
        return len(loose_words(name)), -self.levels[name]

    def named(self, weapon: str) -> str | None:
        """Returns the skill or technique of the attack's own name."""
        return self._by_name.get(_key(weapon))

    def likeliest(self, weapon: str, is_thrown: bool) -> str | None:
        """Guesses the skill that a weapon is used with."""
        own = self.named(weapon)
        if own and not is_thrown:
            return own
        kind = weapon_word(weapon)
        if kind == "kick":  # A Jump Kick is not a kick, nor the other way round.
            return self.named("kick") or self._best_of(SKILL_WORDS[kind])
        if kind in ("punch", "fist", "knuckle", "unarmed"):
            return self.named("punch") or self._best_of(SKILL_WORDS[kind])
        # The last word says what the thing is: a rook rifle is a rifle.
        words = [word for word in reversed(loose_words(weapon)) if word not in _THROWING]
        clues = ["".join(reversed(words)), *words, *SKILL_WORDS.get(kind, [])]
        keys = [(thrown, _stem(clue)) for thrown in (is_thrown, False) for clue in clues]
        return next((self._by_word[key] for key in keys if key in self._by_word), None)

    def for_shooting(self) -> list[str]:
        """Returns the skills for guns and beams, the best first."""
        words_by_name = {name: set(loose_words(name)) for name in reversed(self.levels)}
        return [name for name, words in words_by_name.items() if words & _SHOOTING and not words & _NOT_FOR_ATTACKING]

    def _best_of(self, names: list[str]) -> str | None:
        return max(filter(None, map(self.named, names)), key=self.levels.__getitem__, default=None)
