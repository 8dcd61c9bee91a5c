"""What an attack does besides plain damage, read from the words of a stat block, a usage note or a modifier."""

import re

from games.gurps_common.readers.foreign_sheet import Ailment, ForeignAttack, Missile, one_line
from games.gurps_common.readers.written_damage import DICE, SCALING, SIGNS, TYPE, read_damage

_TAKEN = "\0"
_LONGEST_REMARK = 1_000
_YARDS = r"[- ]?(?:yards?|yds?)\b"
_HARM = rf"((?:{DICE}|\b\d\d?){SCALING}(?: points? of| points?)? ?(?:{TYPE}|fp\b))(?: damage)?"
"""Damage with its type, like `2d tox` or `1 FP`."""
_FOLLOWS = r"follow[- ]?up"
_ROLL = r"((?-i:HT|Will)(?:(?: at)? ?[+-] ?\d\d?(?![\dd]| per ))?)"
_TIME = r"((?:\d{1,4}[ -]?)?(?:second|sec|minute|min|hour|hr|day))s?\b"
_EFFECTS = {
    "terrible pain": "terrible pain",
    "severe pain": "severe pain",
    "pain": "(?:moderate )?pain",
    "in agony": "agony",
    "nauseated": "nausea(?:ted)?",
    "coughing": "cough(?:ing|s)?",
    "drowsy": "drowsy",
    "retching": "retch(?:ing|es)?",
    "blind": "blind(?:ed|ness|s)?",
    "dazed": "dazed?",
    "asleep": "a?sleep",
    "paralyzed": "paraly(?:[sz]e[ds]?|sis)",
    "stunned": "stun(?:ned|ning|s)?",
}
"""The ways to write each effect."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Returns a pattern for any of the spellings, each of which has one group."""
    return re.compile("|".join(patterns), re.IGNORECASE | re.ASCII)


_COST = _any_of(
    r"\bcosts?:? (\d\d?) ?(?:fp|fatigue)\b(?: (?:per|a|each) (?:use|shot|breath|attack))?",
    r"\bcosts fatigue\W{1,3}(\d\d?)(?: ?fp)?",
    r"\b(\d\d?) ?fp(?: per |/)use",
)
_CONE = _any_of(
    rf"\bcone\W{{1,3}}(\d{{1,3}})(?:{_YARDS})?+(?![- ]long|\d)(?: wide)?",
    rf"\b(\d{{1,3}}){_YARDS}[- ]wide(?: cone|(?=.{{0,30}}cone))",
)
_LENGTH = _any_of(rf"\b(\d{{1,3}}){_YARDS}[- ]long(?: cone)?")
_AREA = _any_of(
    rf"\b(?:area(?: effect)?|radius)\W{{1,3}}(\d{{1,3}})(?![\dd])(?:{_YARDS})?(?: radius)?",
    rf"\b(\d{{1,3}}){_YARDS}[- ]radius",
)
_FOLLOW_UP = _any_of(
    rf"(?:{_FOLLOWS}|followed by)(?:\W{{1,3}}[a-z]+){{0,2}}?\W{{1,3}}{_HARM}",
    rf"{_HARM}\W{{1,2}}{_FOLLOWS}",
)
_LINKED = _any_of(rf"\blinked\W{{1,3}}{_HARM}", rf"{_HARM}\W{{1,2}}linked")
_ADDED = _any_of(rf"(?:\+|\bplus) ?{_HARM}(?= ?(?:[(,.;]|$))")
"""More damage, of which the text does not say how it comes."""
_RESIST = _any_of(
    rf"{_ROLL}(?: roll)? (?:to (?:resist|avoid)|resists|negates)",
    rf"(?:\bresist(?:ed|ible|s)?|\broll|\bR(?=-))(?: with| by| at| on| vs\.?| against)?\W{{1,3}}{_ROLL}(?: roll)?",
    rf"\b{_ROLL}(?: roll\b|(?= or ))",
)
_AFFLICTION_AS_DAMAGE = _any_of(rf"{_ROLL}\S{{0,8}} aff")
"""What weapon tables have in place of dice, like `HT-3 aff`."""
_GIVES = {effect: _any_of(rf"\b({spellings})\b") for effect, spellings in _EFFECTS.items()}
_LASTS = _any_of(rf"\bfor (?=\d){_TIME}")
_CYCLES = _any_of(r"\b(\d{1,3}) (?:cycles|times)")
_EVERY = _any_of(rf"\b(?:every|each|cyclic)\W{{1,3}}{_TIME}")
_LINKING = re.compile(
    rf"\b(?:{_FOLLOWS}|affliction|or|and|be|in|a|x|for|with|plus|must|make|victim|target|poison|venom|ranged|"
    r"resistible|incapacitating|irritating|condition)\b|[\W_]",
    re.IGNORECASE,
)
"""Words that only join the parts of a power, and punctuation."""


class _Remarks:
    """A text from which each part is struck as it is read."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.search(self.left)
        if not match:
            return ""
        self.left = self.left[: match.start()] + _TAKEN + self.left[match.end() :]
        return match[match.lastindex or 0]

    def take_number(self, pattern: re.Pattern[str]) -> int:
        return int(self.take(pattern) or 0)

    def take_damage(self, pattern: re.Pattern[str]) -> str:
        written = self.take(pattern).lower().replace("fp", "fat")
        return read_damage(re.sub(r" points?(?: of)?", "", written)).damage

    def unread(self) -> list[str]:
        return [piece.strip(" ,;:.+") for piece in self.left.split(_TAKEN) if _LINKING.sub("", piece)]


def add_powers(attack: ForeignAttack, text: str) -> list[str]:
    """Reads the words beside an attack into its fields, and returns the pieces that were not understood."""
    if _AFFLICTION_AS_DAMAGE.match(attack.damage):
        text = f"affliction, resist with {attack.damage.replace(' aff', '')}; {text}"
        attack.damage = ""
    attack.remarks = one_line(text, _LONGEST_REMARK).strip(" ,;")
    remarks = _Remarks(attack.remarks.translate(SIGNS))
    attack.cost = remarks.take_number(_COST)
    _add_cone_or_area(attack, remarks)
    attack.linked = remarks.take_damage(_LINKED)
    damage = remarks.take_damage(_FOLLOW_UP)
    if not damage and not attack.linked:
        damage = remarks.take_damage(_ADDED)
        if not damage.endswith(("tox", "fat")):
            attack.linked = damage
            damage = ""
    attack.ailment = _ailment(remarks, damage)
    unread = remarks.unread()
    attack.has_unread_remarks = bool(unread)
    return unread


def _add_cone_or_area(attack: ForeignAttack, remarks: _Remarks) -> None:
    attack.cone = remarks.take_number(_CONE)
    if not attack.cone:
        attack.area = remarks.take_number(_AREA)
        return
    attack.missile = attack.missile or Missile("other", {})
    if "range" not in attack.missile.figures and (length := remarks.take(_LENGTH)):
        attack.missile.figures["range"] = length


def _ailment(remarks: _Remarks, damage: str) -> Ailment | None:
    """Reads what comes with a follow-up's damage. Without damage it takes a roll to resist, and an effect."""
    effect = next((effect for effect, pattern in _GIVES.items() if pattern.search(remarks.left)), "")
    is_resisted = bool(_RESIST.search(remarks.left))
    is_affliction = effect or "affliction" in remarks.left.lower()
    if not damage and not (is_resisted and is_affliction):
        return None
    ailment = Ailment(damage, resist=remarks.take(_RESIST).replace(" at", "").replace(" ", ""))
    if effect and is_resisted:
        remarks.take(_GIVES[effect])
        ailment = ailment._replace(gives=effect, lasts=remarks.take(_LASTS))
    if damage and _CYCLES.search(remarks.left) and _EVERY.search(remarks.left):
        ailment = ailment._replace(cycles=remarks.take_number(_CYCLES), every=remarks.take(_EVERY))
    return ailment
