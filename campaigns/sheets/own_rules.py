"""A campaign's own effects (T21) and tables (T22), to and from what the GM writes."""

import re
from itertools import pairwise

from campaigns.sheets import values
from campaigns.sheets.effect_text import effect_text, lasting_text, read_effect, read_lasting
from campaigns.sheets.schema import MOST_ENTRIES, Items, Leaf, Node, Raw, Table
from campaigns.sheets.sheet_format import BaseFormat
from engine.amounts import Amount, dice_in
from engine.effects import Effect, Lasting, NamedEffect
from engine.refusal import Refusal
from engine.text import PLAIN_SIGNS, clean, quoted
from engine.world import BaseWorld, RollTable, TableRow

_FIGURES = r"(?P<low>-?\d{1,4})(?:\s*(?:-|to|\.\.)\s*(?P<high>\d{1,4})|(?P<more>(?:,\s*\d{1,4}(?=[\s,|:]|$))+))?"
_OPEN_END = r"\+|\s+or\s+(?:more|higher|less|lower)"
_TOTALS = re.compile(rf"{_FIGURES}(?:{_OPEN_END})?", re.ASCII | re.IGNORECASE)
_BETWEEN_COLUMNS = " |:;,.=)-"
_ROWS_EXAMPLE = "3-4 The weapon breaks"


def schema_of(sheets: BaseFormat) -> dict[str, Node]:
    """Returns the keys `effects` and `tables` of a campaign file and of the options form."""
    effect: dict[str, Node] = {
        "name": Leaf("What you will type after gets or is", lambda value: values.name(value).lower()),
        "does": Leaf(
            "Its parts, like +1 attack, -2 defense, hurts 1 every round, helpless",
            lambda value: read_effect(values.text(value), sheets.anatomy()),
        ),
        "lasts": Leaf("A number of rounds, or a time like 10min", read_lasting, "until it is lifted"),
    }
    table: dict[str, Node] = {
        "name": Leaf("For roll NAME. critical hit, critical miss, fright and fumble roll by themselves", values.name),
        "dice": Leaf("What is rolled on it, like 3d or 1d6", _read_dice),
        "rows": Leaf(f"Paste two columns, or type rows like {_ROWS_EXAMPLE} with ¶ between", _read_rows),
    }
    return {
        "effects": Items(
            "Effects that need only their name: type one to add it",
            Table("A named effect", effect, required=("name", "does")),
            shorthand=_named,
        ),
        "tables": Items(
            "Your own tables to roll on: type a name to add one",
            Table("A table", table, required=("name", "dice", "rows")),
            shorthand=_named,
        ),
    }


def _named(name: str) -> Raw:
    return {"name": name}


def _read_dice(value: object) -> Amount:
    text = values.text(value)
    dice = dice_in(f"{text}d" if text.isdecimal() else text)
    if dice is None:
        raise Refusal(f"needs six-sided dice like 3d or 1d6, not {quoted(text)}")
    return dice


def _read_rows(value: object) -> tuple[TableRow, ...]:
    """Reads a table of totals and texts, or lines with the totals first. A first line with no total is a heading."""
    if isinstance(value, dict):
        rows = [_keyed_row(key, text) for key, text in value.items()]
    else:
        rows = _pasted_rows(values.text(value))
    if not 1 <= len(rows) <= MOST_ENTRIES:
        raise Refusal(f"needs from 1 to {MOST_ENTRIES} rows like {_ROWS_EXAMPLE}")
    rows.sort(key=lambda row: row.low)
    for earlier, later in pairwise(rows):
        if later.low <= earlier.high:
            raise Refusal(f"has two rows for {later.low}")
    return tuple(rows)


def _row(totals: re.Match[str], text: str) -> TableRow:
    low = int(totals["low"])
    more = [int(figure) for figure in re.findall(r"\d+", totals["more"] or "")]
    high = int(totals["high"] or low + len(more))
    if high < low or more != list(range(low + 1, low + 1 + len(more))):
        raise Refusal(f"has the row {quoted(totals[0])}, whose totals must run upward without a gap")
    if not text:
        raise Refusal(f"has no text in the row {quoted(totals[0])}")
    return TableRow(low, high, text)


def _keyed_row(key: str, text: object) -> TableRow:
    totals = _TOTALS.fullmatch(key.translate(PLAIN_SIGNS).strip())
    if totals is None:
        raise Refusal(f"has the row {quoted(key)}, which needs a total or a range like 3-4")
    return _row(totals, clean(values.text(text)))


def _pasted_rows(text: str) -> list[TableRow]:
    lines = [line.strip(" |") for line in text.split("\n") if any(sign.isalnum() for sign in line)]
    rows = []
    for number, line in enumerate(lines, 1):
        if totals := _TOTALS.match(line.translate(PLAIN_SIGNS)):
            is_dice = dice_in(line.split()[0].rstrip(_BETWEEN_COLUMNS))
            if not (number == 1 and is_dice):
                rows.append(_row(totals, line[totals.end() :].lstrip(_BETWEEN_COLUMNS + "–—")))
        elif number > 1:
            raise Refusal(f"line {number}, {quoted(line)}, needs its total first, like {_ROWS_EXAMPLE}")
    return rows


def effects_of(data: Raw) -> tuple[NamedEffect, ...]:
    """Returns the named effects of what the schema has read."""
    entries = data.get("effects", ())
    return tuple(NamedEffect(e.get("name", ""), e.get("does", Effect()), e.get("lasts", Lasting())) for e in entries)


def tables_of(data: Raw) -> tuple[RollTable, ...]:
    """Returns the tables of what the schema has read."""
    entries = data.get("tables", ())
    return tuple(RollTable(e.get("name", ""), e.get("dice", Amount()), e.get("rows", ())) for e in entries)


def raw_of(world: BaseWorld, rows_as_text: bool = False) -> Raw:
    """Returns the world's effects and tables as a campaign file has them, or with `rows_as_text` as a form does."""
    return {
        "effects": [_effect_raw(named) for named in world.effects],
        "tables": [_table_raw(table, rows_as_text) for table in world.tables],
    }


def _effect_raw(named: NamedEffect) -> Raw:
    raw: Raw = {"name": named.name, "does": effect_text(named.effect)}
    if lasts := lasting_text(named.lasts):
        raw["lasts"] = lasts
    return raw


def _table_raw(table: RollTable, rows_as_text: bool) -> Raw:
    rows = {f"{row.low}-{row.high}" if row.high > row.low else str(row.low): row.text for row in table.rows}
    lines = "\n".join(f"{totals}: {text}" for totals, text in rows.items())
    return {"name": table.name, "dice": str(table.dice).translate(PLAIN_SIGNS), "rows": lines if rows_as_text else rows}
