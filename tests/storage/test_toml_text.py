"""Whatever a save may hold reads back as it was."""

import tomllib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from campaigns.saves.toml_text import table_text

SCALARS = st.text() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.datetimes()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=12)


@given(st.dictionaries(st.text(), VALUES, max_size=4))
@example({"a\n": "".join(map(chr, range(256))), "": {"b.c": {}}, "d": [{"e": [{"f": 1e22}, {}]}, {"g": True}]})
def test_a_table_reads_back_as_it_was(table):
    assert tomllib.loads(table_text(table)) == table
    assert tomllib.loads(table_text(table, "people", "x y")) == {"people": {"x y": table}}


def test_what_toml_cannot_hold_is_not_written():
    with pytest.raises(TypeError, match="TOML has no NoneType"):
        table_text({"a": [None]})
