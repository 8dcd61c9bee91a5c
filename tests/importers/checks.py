"""What every imported character must satisfy, whatever it was read from."""

from campaigns.sheets.imported import Imported
from engine import limits
from engine.text import clean, fold
from games.gurps_common.damage import parse_damage

RANGES = {"hp": (1, 10_000), "will": (-99, 99), **dict.fromkeys(("move", "dodge", "pd", "dr"), (0, 10_000))}
OTHER_KEYS = {"name", "attributes", "speed", "thrust", "swing", "combat_reflexes", "carnivore"}


def checked(found: Imported) -> Imported:
    raw = found.raw
    assert raw.keys() <= {*RANGES, *OTHER_KEYS, "skills", "attacks", "notes"}
    assert_names([raw["name"]])
    assert_names(["ST", "DX", "IQ", "HT", *raw.get("skills", {})])
    assert_names([attack["name"] for attack in raw.get("attacks", [])])
    assert all(is_whole(value, 0, 1000) for value in raw["attributes"].values())
    assert all(is_whole(raw[key], *RANGES[key]) for key in RANGES.keys() & raw.keys())
    assert all(is_whole(level, -99, 999) for level in raw.get("skills", {}).values())
    assert 0 <= raw.get("speed", 0) <= 1000
    assert not any(parse_damage(raw.get(key, "1d")).base for key in ("thrust", "swing"))
    for attack in raw.get("attacks", []):
        assert attack["skill"] == "DX" or is_whole(attack["skill"], -99, 999)
        parse_damage(attack["damage"])
    assert len(raw.get("notes", "")) <= limits.TEXT
    assert all(notice and notice == clean(notice) for notice in found.notices)
    return found


def is_whole(value: object, lowest: int, highest: int) -> bool:
    return type(value) is int and lowest <= value <= highest


def assert_names(names: list[str]) -> None:
    assert len({fold(name) for name in names}) == len(names)
    for name in names:
        assert 0 < len(name) <= limits.NAME
        assert name == clean(name).strip()
        assert '"' not in name


def attacks(found: Imported) -> list[tuple[str, int | str, str]]:
    return [(attack["name"], attack["skill"], attack["damage"]) for attack in found.raw.get("attacks", [])]


def told(found: Imported, *words: str) -> bool:
    return any(all(word in notice for word in words) for notice in found.notices)
