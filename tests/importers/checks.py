"""Reading a text into either GURPS game, with what every imported character must satisfy."""

from engine.text import clean
from games.gurps4.sheets.format import FourthFormat
from games.rabbits.sheets.format import RabbitFormat

RABBITS, FOURTH = RabbitFormat(), FourthFormat()


def read_all(text, sheets=RABBITS, keep_dodge=False, name="pasted"):
    """The game must take each character without an error."""
    house = sheets.build_house({}, [])
    people = sheets.read_foreign(text, name, house, keep_dodge)
    for found in people:
        problems = []
        sheets.read_character(found.raw, house, problems)
        assert [problem for problem in problems if problem.fatal] == []
        assert all(notice and notice == clean(notice) for notice in found.notices)
    return people


def read(text, sheets=RABBITS, keep_dodge=False, name="pasted"):
    (found,) = read_all(text, sheets, keep_dodge, name)
    return found


def sheet_of(found, sheets=FOURTH):
    return sheets.read_character(found.raw, sheets.build_house({}, []), []).sheet


def attacks(found):
    return [(attack["name"], attack["skill"], attack["damage"]) for attack in found.raw.get("attacks", [])]


def told(found, *words):
    return any(all(word in notice for word in words) for notice in found.notices)
