"""A stat block's skills, and which of them a weapon is used with."""

from engine.text import listed, loose_words, quoted
from games.gurps_common.readers.foreign_sheet import ForeignSheet
from games.gurps_common.readers.statblocks.lists import relative_skill, skills_in, split_outside_brackets
from games.gurps_common.readers.weapon_words import SKILL_WORDS, weapon_word

_NOT_FOR_ATTACKING = {"fast", "armoury", "armory", "connoisseur", "parry", "speed", "feint", "disarming", "retain"}
_FILLERS = {"of", "the", "and", "or", "small", "large", "light", "heavy", "long", "short", "two", "handed", "attack"}
_THROWING = {"thrown", "throwing", "throw"}
KICK_PENALTY = 2


def add_skills(foreign: ForeignSheet, texts: list[str]) -> None:
    unread = []
    for item in (item for text in texts for item in split_outside_brackets(text)):
        skills, rest = skills_in(item)
        foreign.skills += [(skill["name"].strip(), int(skill["level"])) for skill in skills]
        if not skills and (relative := relative_skill(item)):
            name, base, offset = relative
            score = foreign.figures.get(base, foreign.figures.get(base.lower()))
            level = offset + (
                foreign.figures.get("IQ" if base in ("Will", "Per") else base, 10) if score is None else score
            )
            foreign.skills.append((name, level))
            foreign.tell(f"{name} {level:g} is worked out from {base}{offset:+}")
        elif rest:
            unread.append(item.strip(" ;,."))
    if unread:
        foreign.note(f"Skills: {'; '.join(unread)}")
        foreign.tell(f"the notes keep what is not just a skill and its level: {listed(map(quoted, unread))}")


def _stem(word: str) -> str:
    """What `kick`, `kicks` and `kicking` share, and `bite` and `biting`."""
    return word.removesuffix("ing").removesuffix("s").removesuffix("e").replace("sabr", "saber") or word


def _key(name: str) -> str:
    return "".join(map(_stem, loose_words(name)))


class SkillIndex:
    def __init__(self, skills: list[tuple[str, float]]) -> None:
        self.levels = dict(sorted(skills, key=lambda skill: skill[1]))
        self._by_name = {_key(name.partition("(")[0]): name for name in self.levels} | {_key(n): n for n in self.levels}
        self._by_word: dict[tuple[bool, str], str] = {}
        # A word goes to the skill with the fewest other words: Knife before Knife Feint.
        for name in sorted(self.levels, key=lambda name: (len(loose_words(name)), -self.levels[name])):
            words = set(loose_words(name))
            if not words & _NOT_FOR_ATTACKING:
                for word in words - _FILLERS:
                    self._by_word.setdefault((bool(words & _THROWING), _stem(word)), name)

    def named(self, weapon: str) -> str | None:
        """The skill or technique of the attack's own name."""
        return self._by_name.get(_key(weapon))

    def likeliest(self, weapon: str, is_thrown: bool) -> str | None:
        if not is_thrown and (own := self.named(weapon)):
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

    def _best_of(self, names: list[str]) -> str | None:
        return max(filter(None, map(self.named, names)), key=self.levels.__getitem__, default=None)
