"""Single values as people write them: `"3"` is 3, `5,75` is 5.75 and `ja` is true."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date, datetime, time

from campaigns.sheets.decoding import parse_json
from engine import limits
from engine.refusal import Refusal
from engine.speech import say
from engine.text import clean, clean_lines, fold, quoted, with_suggestion

_YES = {"true", "yes", "y", "ja", "sand", "sann", "1", "x", "on"}
_NO = {"false", "no", "n", "nej", "nei", "falsk", "usann", "0", "off", ""}
_RESPELLED = (("armour", "armor"), ("defence", "defense"), ("specialit", "specialt"), ("-", ""), (".", ""), (":", ""))
_FIGURE = r"[+-]?\d{1,20}([.,]\d{1,20})?([eE][+-]?\d\d?)?"
_HUGE = 10**30
MORNING = time(8)


def key_of(word: str) -> str:
    """Returns what all spellings of a key have in common."""
    key = fold(word)
    for written, ours in _RESPELLED:
        key = key.replace(written, ours)
    return key


def described(value: object) -> str:
    """Returns what a message calls a wrong value."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, int) and abs(value) > _HUGE:
        return "a number that large"
    return quoted(str(value).lower() if isinstance(value, bool) else str(value))


def _figure(value: object) -> float | None:
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value[:50]).strip().replace("−", "-").replace("–", "-")
        text = text.removesuffix("%").rstrip()
        return float(text.replace(",", ".")) if re.fullmatch(_FIGURE, text, re.ASCII) else None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def number(value: object, low: float, high: float) -> float:
    figure = _figure(value)
    if figure is None or not low <= figure <= high:
        raise Refusal(
            say("needs a number from {low:,} to {high:,}, not {typed}", low=low, high=high, typed=described(value))
        )
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2},\d00", value.strip()):
        raise Refusal(f"{described(value)} could be thousands or decimals; write it without the comma")
    return float(figure)


def whole(value: object, low: int, high: int) -> int:
    figure = _figure(value)
    thousands = isinstance(value, str) and re.search(r"[.,]\d{3}$", value.strip())
    if figure is None or not low <= figure <= high or figure != int(figure) or thousands:
        raise Refusal(
            say("needs a whole number from {low} to {high}, not {typed}", low=low, high=high, typed=described(value))
        )
    return int(figure)


def flag(value: object) -> bool:
    word = fold(str(value)) if isinstance(value, str) or value in (True, False) else None
    if word not in _YES and word not in _NO:
        raise Refusal(say("needs true or false (yes or no), not {typed}", typed=described(value)))
    return word in _YES


def text(value: object) -> str:
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    is_huge = isinstance(value, int) and value > _HUGE
    if not isinstance(value, str | int | float) or isinstance(value, bool) or is_huge:
        raise Refusal(f"needs text in quotes, not {described(value)}")
    if len(str(value)) > limits.TEXT:
        raise Refusal(f"is longer than the limit of {limits.TEXT:,} characters")
    return clean_lines(str(value)).strip()


def name(value: object) -> str:
    if isinstance(value, list):
        raise Refusal("needs one name, not a list")
    result = " ".join(clean(text(value)).split())
    if not fold(result):
        raise Refusal(say("cannot be empty"))
    if len(result) > limits.NAME:
        raise Refusal(say("is longer than the limit of {most} characters", most=limits.NAME))
    return result


def name_of(subject: str, value: object) -> str:
    """Reads a name, and puts the subject in any refusal: `A side cannot be empty`."""
    try:
        return name(value)
    except Refusal as refusal:
        raise Refusal(f"{subject} {refusal}") from None


def choice(value: object, words: Mapping[str, str]) -> str:
    """Returns our word for the value. `words` maps every accepted spelling to our word."""
    if isinstance(value, str):
        for spelling, ours in words.items():
            if key_of(spelling) == key_of(value):
                return ours
    problem = say("{typed} is not one of the choices", typed=described(value))
    raise Refusal(with_suggestion(problem, described(value).strip("'"), words.values()))


def entries(value: object) -> list[object]:
    """Returns a list, also from one cell or one field: `a, b`, or JSON where commas would not do."""
    if not isinstance(value, str):
        return value if isinstance(value, list) else [value]
    if re.match(r'\s*\[\s*["{]', value):
        return list(parse_json(value))
    return [entry.strip() for entry in re.split("[,;]", value) if entry.strip()]


def list_of(value: object, read: Callable[[object], str]) -> list[str]:
    """Reads each entry of a list, and drops repeats."""
    return list(dict.fromkeys(read(entry) for entry in entries(value)))


def moment(value: object) -> datetime:
    """Reads a date and a time. A date alone means its morning."""
    if isinstance(value, str):
        try:
            parse = date.fromisoformat if len(value.strip()) <= len("2012-03-04") else datetime.fromisoformat
            value = parse(value.strip())
        except ValueError:
            pass
    if isinstance(value, date) and not isinstance(value, datetime):
        value = datetime.combine(value, MORNING)
    if not isinstance(value, datetime) or value.year > limits.LAST_YEAR:
        raise Refusal(f"needs a date and time like 2012-03-04 22:00, up to the year {limits.LAST_YEAR}")
    return value.replace(tzinfo=None, microsecond=0)
