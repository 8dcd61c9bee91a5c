"""The keys of an imported attack: how it is held, what it does besides damage, and what stays in words."""

import re

from campaigns.sheets.schema import Problem, Raw, Table
from engine.refusal import Refusal
from engine.text import fold, quoted
from games.gurps4.rules.hands import SHIELD
from games.gurps4.sheets import doses
from games.gurps4.sheets.attacks import ATTACK, MOST_PARRY_BONUS
from games.gurps4.sheets.importing.missiles import missile_keys
from games.gurps_common.damage import parse_marked_damage
from games.gurps_common.readers.draft import Draft, as_name
from games.gurps_common.readers.foreign_sheet import ForeignAttack, Grip
from games.gurps_common.readers.weapon_words import weapon_word
from games.gurps_common.readers.written_damage import DamageReading, read_damage, with_marks

_USES: dict[Grip, str] = {"two hands": "both", "shield": "left", "bare hands": "either", "no hands": "none"}
_LONGEST_TO_TYPE = 16
_BEAM = re.compile(r"\b(?:laser|blaster)\b", re.IGNORECASE)


def add_attacks(draft: Draft) -> None:
    for attack in draft.foreign.attacks:
        is_affliction = attack.ailment and not attack.ailment.damage and not attack.damage
        reading = DamageReading() if is_affliction else with_marks(read_damage(attack.damage))
        if raw := draft.add_attack(attack, reading):
            _add_handling(draft, attack, raw)
            _add_powers(draft, attack, raw, reading.rider)
    for raw in draft.attacks.values():
        _add_short_name(draft, raw)
    if any("final_parry" in raw for raw in draft.attacks.values()):
        draft.take("parry")


def valid_keys(table: Table, stated: Raw) -> Raw:
    """Returns those of the stated keys that have a value which the table takes."""
    valid = {}
    for key, value in stated.items():
        problems: list[Problem] = []
        read = table.fields[key].read(value, (), problems) if value else None
        if read is not None and not problems:
            valid[key] = read
    return valid


def _add_handling(draft: Draft, attack: ForeignAttack, raw: Raw) -> None:
    """Adds how an attack is held, and how it shoots or parries."""
    has_shield = draft.raw["shield"] or "block" in draft.raw
    weapon = SHIELD if attack.grip == "shield" and has_shield else as_name(attack.weapon)  # One thing is held, not two.
    if weapon == SHIELD or (weapon and fold(weapon) != fold(raw["name"])):
        raw["weapon"] = weapon
    if attack.grip in _USES:
        raw["uses"] = _USES[attack.grip]
    if attack.is_natural:
        raw["natural"] = True
    if attack.missile:
        raw |= missile_keys(draft, raw["name"], attack.missile)
        return
    if attack.reach != "1":
        raw |= valid_keys(ATTACK, {"reach": attack.reach.replace("*", "")})
    if attack.swung and not raw["damage"].startswith("sw"):
        raw["swung"] = True
    if attack.parry and int(attack.parry.rstrip("UF")) <= MOST_PARRY_BONUS:
        raw["parry"] = attack.parry
        if attack.whole_parry:
            raw["final_parry"] = attack.whole_parry
        elif "parry" not in draft.foreign.figures and attack.parry == "0":
            draft.tell(f"{attack.weapon or raw['name']} is taken to parry by its level")
        if attack.grip == "bare hands":
            raw["unarmed"] = True


def _add_powers(draft: Draft, attack: ForeignAttack, raw: Raw, rider: str) -> None:
    """Adds what the attack does besides damage. Unless all of that has a rule, its words are kept too."""
    stated: Raw = {"cost": attack.cost, "linked": attack.linked}
    shapes = {"cone": attack.cone, "area": attack.area}
    is_explosion = parse_marked_damage(raw["damage"] or "0").explosive
    if not is_explosion:
        stated |= shapes
    powers = valid_keys(ATTACK, stated) | _ailment_keys(attack, is_affliction=not raw["damage"])
    raw |= powers
    if not raw["damage"]:
        del raw["damage"]
    if "burn" in attack.damage and _BEAM.search(attack.title):
        raw["beam"] = True
    found = [attack.ailment, *stated.values(), *(shapes.values() if is_explosion else ())]
    is_lost = attack.has_unread_remarks or len(powers) < sum(map(bool, found))
    words = "; ".join(filter(None, [rider, attack.remarks if is_lost else ""]))
    if not words:
        return
    raw["notes"] = words
    if powers and attack.has_unread_remarks:
        draft.tell(f"{raw['name']} comes in with {_in_words(powers)}; check that against its words: {words}")
    elif rider or not draft.foreign.unread:
        draft.tell(f"{raw['name']}: {quoted(words)} has no rule here, and is shown when the attack is made")


def _ailment_keys(attack: ForeignAttack, is_affliction: bool) -> Raw:
    if not attack.ailment:
        return {}
    stated = attack.ailment._asdict()
    stated["every"] = re.sub(r"^(?=[a-z])", "1 ", stated["every"])
    dose = valid_keys(doses.FOLLOW_UP, stated)
    if is_affliction:
        if dose.get("gives") == "stunned":
            del dose["gives"]  # That is what an affliction does unless it names an effect.
        return dose
    try:
        doses.build_follow_up(dose)
    except Refusal:
        return {}
    return {"follow_up": dose}


def _in_words(keys: Raw) -> str:
    """Writes keys for the report, like `follow-up (damage 2d tox, resist HT)`."""
    words = []
    for key, value in keys.items():
        text = f"({_in_words(value)})" if isinstance(value, dict) else value
        words.append(f"{key.replace('_', '-')} {text}")
    return ", ".join(words)


def _add_short_name(draft: Draft, raw: Raw) -> None:
    """Gives a long name a short one: the word for the weapon, with the way to use it if that alone is taken."""
    words = raw["name"].split()
    if len(raw["name"]) <= _LONGEST_TO_TYPE or len(words) < 2:
        return
    kinds = [word for word in words if weapon_word(word)]
    main = kinds[-1] if kinds else words[0]
    has_other_modes = sum(other.get("weapon") == raw.get("weapon", "") for other in draft.attacks.values()) > 1
    choices = [f"{main} {words[-1]}", " ".join(words[-2:])] if has_other_modes else [main, " ".join(words[-2:])]
    for short in map(as_name, choices):
        is_plain = short[:1].isalpha() and len(set(short.lower().split())) == len(short.split())
        if is_plain and draft.is_free_for_an_attack(short):
            raw["short"] = short
            return
