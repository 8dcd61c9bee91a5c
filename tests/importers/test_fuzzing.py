"""Any input gives valid characters or a refusal, and the work grows with its length and no faster."""

import json
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.refusal import Refusal
from games.gurps_common.readers.files import read_foreign_sheets
from tests.importers.checks import FOURTH, RABBITS, read_all
from tests.importers.sheets import attributes, gear, sheet, trait, weapon
from tests.importers.test_old_gcs import JSON, XML
from tests.importers.test_statblocks import HEAD, SAMPLES

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
WORDS = [
    *("ST ", "DX ", "IQ:", "HT ", "HP ", "Will ", "Dodge ", "PD/DR ", "Speed/", "Damage: ", "Thrust ", "Weapon skill "),
    *("Skills: ", "Gear: ", "Traits ", "Attacks", "Name: ", "Bite", "Axe ", " (12): ", "1d", "0d-1", "sw+1", " cut"),
    *(
        "DR 2",
        " (torso)",
        " vs cr",
        "Parry 9",
        "Range 5/2",
        "Acc 2",
        "\n- ",
        "\n  - ",
        "\n## ",
        "**",
        "\t",
        "{4}",
        "-13 ",
    ),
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
        equipment=[
            gear("Oar", weapon("Swung"), weight="2 lb"),
            gear("Gun", weapon(id="W", range="5/9", shots="2(3i)")),
        ],
        skills=[{"name": "Boating", "specialization": "Ferry", "calc": {"level": 12}}],
        notes=[{"markdown": "Takes coins."}],
    )
)


def survives(text, fallback_name="file"):
    for sheets in (RABBITS, FOURTH):
        with suppress(Refusal):
            assert read_all(text, sheets, name=fallback_name)


def slots(node):
    if not isinstance(node, dict | list):
        return
    for key in node if isinstance(node, dict) else range(len(node)):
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
    survives(json.dumps(document))


@pytest.mark.parametrize(
    "value", [None, -1.5, 10**400, float("nan"), "\ud800", [[]]], ids=lambda value: ascii(value)[:9]
)
@pytest.mark.parametrize("text", [FULL_SHEET, json.dumps(JSON)], ids=["new", "old"])
def test_every_place_in_a_sheet_with_a_wrong_value(text, value):
    document = json.loads(text)
    for node, key in list(slots(document)):
        kept, node[key] = node[key], value
        survives(json.dumps(document))
        node[key] = kept


@seeded
@given(fragments, fragments)
def test_any_text(text, fallback_name):
    for opening in ("", "{", "<"):
        survives(opening + text, fallback_name)
    for whole in (text, HEAD + text, f"{text} ST 9 DX 9 IQ 9 {text}"):
        survives(whole, fallback_name)


@seeded
@given(st.sampled_from([*SAMPLES.values(), XML]), st.integers(0, 450), st.integers(0, 40), fragments)
def test_a_damaged_stat_block(sample, start, length, insertion):
    survives(sample[:start] + insertion + sample[start + length :])


def calls_made_for(text):
    """A measure of work that does not depend on the machine. It does not see inside a regular expression."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        with suppress(Refusal):
            read_foreign_sheets(text, "file")
    finally:
        sys.setprofile(None)
    return calls


AWKWARD = ["a", "(", "1d+", "ST/", "a,\n", "A (1): ", "a(bcd)", "Bite-12 1d cut ", "DR 1, ", "HP\n", "a|1\n", "ST|HP\n"]


@pytest.mark.parametrize("unit", [*AWKWARD, "# A\n", "- a 1d\n  ", HEAD])
def test_four_times_the_text_is_about_four_times_the_work(unit):
    short, long = (f"{unit * times}\n{HEAD}{unit * times}\nSkills: {unit * times}" for times in (25, 100))
    assert calls_made_for(long) < 5 * calls_made_for(short)


def repeated_everywhere(unit, length):
    """Returns a stat block and a GCS sheet in which every free text is a long run of the unit."""
    run = unit * (length // len(unit))
    gcs = sheet(profile={"name": run}, equipment=[gear(run, weapon(run, 12, run))])
    return f"{run} {HEAD}Skills: {run}", json.dumps(gcs)


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["a", " ", "(", "_", "1", "1d+", "ST/", "a,\n", "\u0301\u0316", "A (1): ", "a(bcd)"])
def test_long_repetition_takes_work_in_proportion_to_its_length(unit):
    for short, long in zip(repeated_everywhere(unit, 50_000), repeated_everywhere(unit, 200_000), strict=True):
        survives(long)
        assert calls_made_for(long) < 5 * calls_made_for(short)
