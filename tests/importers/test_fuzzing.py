"""Any input gives valid characters or a refusal, and soon."""

import json
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.refusal import Refusal
from games.gurps_common.readers.gcs.sheet import read_gcs
from games.gurps_common.readers.statblocks.blocks import read_statblocks
from tests.importers.checks import checked
from tests.importers.sheets import attributes, gear, sheet, trait, weapon
from tests.importers.test_statblocks import HEAD, SAMPLES

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
WORDS = [
    *("ST ", "DX ", "IQ:", "HT ", "HP ", "Will ", "Dodge ", "PD/DR ", "Speed/", "Damage: ", "Thrust ", "Weapon skill "),
    *("Skills: ", "Gear: ", "Traits ", "Attacks", "Name: ", "Bite", "Axe ", " (12): ", "1d", "0d-1", "sw+1", " cut"),
    *("x0", "(0)", "/point", "0", "12", "5-7", "1,000", "9" * 30, "٣", "ſ", "İ", "\x1b", *'\n\n  ()[]/,;.:+-_|"@'),
]
fragments = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=30).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | fragments,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["all", "calc", "name"]), inner),
    max_leaves=3,
)
FULL_SHEET = json.dumps(
    sheet(
        attributes=attributes(hp={"value": 11, "current": 2}),
        traits=[trait("Form", children=[trait("Teeth @x@", weapon("Bite"), replacements={"x": "y"}, levels=1)])],
        equipment=[gear("Oar", weapon("Swung"))],
        skills=[{"name": "Boating", "specialization": "Ferry", "calc": {"level": 12}}],
        notes=[{"markdown": "Takes coins."}],
    )
)


def survives(reader, text, fallback_name="file"):
    with suppress(Refusal):
        assert [checked(found) for found in reader(text, fallback_name, False)]


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from slots(node[key])


@seeded
@given(st.lists(st.tuples(st.integers(0, 999), json_values), min_size=1, max_size=4))
def test_a_sheet_with_anything_anywhere(changes):
    document = json.loads(FULL_SHEET)
    places = list(slots(document))
    for index, value in changes:
        node, key = places[index % len(places)]
        node[key] = value
    survives(read_gcs, json.dumps(document))


@pytest.mark.parametrize("value", [None, True, -1, 0.5, 10**400, float("nan"), float("-inf"), "", "\ud800", [[]], {}])
def test_every_place_in_a_sheet_with_a_wrong_value(value):
    document = json.loads(FULL_SHEET)
    for node, key in list(slots(document)):
        kept, node[key] = node[key], value
        survives(read_gcs, json.dumps(document))
        node[key] = kept


@seeded
@given(fragments, fragments)
def test_any_text(text, fallback_name):
    for opening in ("", "{", "<"):
        survives(read_gcs, opening + text, fallback_name)
    for whole in (text, HEAD + text, f"{text} ST 9 DX 9 IQ 9 {text}"):
        survives(read_statblocks, whole, fallback_name)


@seeded
@given(st.sampled_from(list(SAMPLES.values())), st.integers(0, 450), st.integers(0, 40), fragments)
def test_a_damaged_stat_block(sample, start, length, insertion):
    survives(read_statblocks, sample[:start] + insertion + sample[start + length :])


@pytest.mark.parametrize("unit", ["a", " ", "(", "_", "1", "1d+", "ST/", "a,\n", "\u0301\u0316", "A (1): ", "a(bcd)"])
def test_long_repetition_is_quick(unit):
    run = unit * (200_000 // len(unit))
    started = time.process_time()
    survives(read_statblocks, f"{run} {HEAD}Skills: {run}")
    survives(read_gcs, json.dumps(sheet(profile={"name": run}, equipment=[gear(run, weapon(run, 12, run))])))
    assert time.process_time() - started < 5
