"""Whole evenings of each game, replayed and compared word for word with their stored transcripts.

A transcript lies beside its campaign file in transcripts/. Its first line names the dice and the seed, and the lines
that start with `> ` are what is typed. After a change that is meant to show, `UPDATE_TRANSCRIPTS=1 pytest` rewrites
the rest.
"""

import json
import os
import tomllib
from pathlib import Path

import pytest

from referee.seat import GM, Seat, Sender

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*/*.txt"))
TYPED = "> "


def compact(value):
    """JSON without quotes. Chances are rounded, since the order of a sum may change their last digits."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {compact(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(compact, value)) + "]"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, str):
        return value
    return json.dumps(value)


def changes(before, after):
    """The parts of a table that are new or different, and those that are gone."""
    changed = {key: "(gone)" for key in before if key not in after}
    for key, value in after.items():
        if isinstance(value, dict) and isinstance(before.get(key), dict):
            if inner := changes(before[key], value):
                changed[key] = inner
        elif key not in before or before[key] != value:
            changed[key] = value
    return changed


def story_of(step):
    """Each line with its tones, its dice, its group and the number of rows of arithmetic behind it."""
    for line in step.story:
        tones = [tone for text, tone in line.spans if text and tone]
        notes = {
            "tones": " ".join(dict.fromkeys(tones)),
            "dice": line.dice,
            "group": line.group and f"{line.group}/{line.brief}",
            "rows": len(step.working(line)),
        }
        yield f"story {line.text} " + compact({key: note for key, note in notes.items() if note})


def preview_of(table, line):
    preview = table.referee.preview(Sender(GM), line)
    return f"preview {preview.text}"


def exchange(table, line):
    """Types one line, and yields all that comes of it."""
    before = table.state
    yield preview_of(table, line)
    reply = table.send(line)
    for key in ("error", "result", "odds"):
        if reply.get(key):
            yield f"{key} {compact(reply[key])}"
    yield from (f"log {text}" for text in reply["log"])
    yield from (f"roll {compact(roll)}" for roll in reply["rolls"])
    if reply["story"]:
        step = next(iter(table.referee.log(GM)))
        if reply["story"] != [told.text for told in step.story]:
            yield from (f"said {text}" for text in reply["story"])
        yield from story_of(step)
    if reply["ask"]:
        yield f"ask {compact(reply['ask'])}"
    if later := reply["asks"][1:]:
        yield "then " + ", ".join(f"{ask['who']} {ask['roll']} {ask['dice']}d" for ask in later)
    if changed := changes(before, reply["state"]):
        yield f"state {compact(changed)}"


def afterwards(table):
    """The evening as the first character's player reads it, and its recap."""
    hero = next(person for person in table.referee.world.people.values() if not person.template)
    player = Seat(hero.name, (hero.id,))
    yield f"== as {hero.name}'s player reads it"
    for step in reversed(list(table.referee.log(player))):
        yield from (f"{line.text} {line.dice}" for line in step.story)
    yield "== recap"
    yield from (text for text in table.send("recap all")["log"] if str(table.data) not in text)


def evening_of(make_table, path):
    """A table as a transcript begins, the transcript's first line, and the lines to type."""
    heading, *stored = path.read_text("utf-8").splitlines()
    _, dice, _, seed = heading.split()
    campaign = tomllib.loads(path.with_suffix(".toml").read_text("utf-8"))
    typed = [line.removeprefix(TYPED) for line in stored if line.startswith(TYPED)]
    return make_table(campaign, dice=dice, seed=int(seed)), heading, typed


def played_through(make_table, path):
    table, _, typed = evening_of(make_table, path)
    for line in typed:
        table.send(line)
    return table


def replay(make_table, path):
    table, heading, typed = evening_of(make_table, path)
    lines = [heading, f"  state {compact(table.state)}"]
    for line in typed:
        lines.append(TYPED + line)
        lines += [f"  {text}" for text in exchange(table, line)]
    lines += afterwards(table)
    return [line.rstrip() for line in "\n".join(lines).splitlines()]


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_evening_goes_as_its_transcript(table, path):
    played = replay(table, path)
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text("\n".join(played) + "\n", "utf-8")
    stored = path.read_text("utf-8").splitlines()
    for number, (line, expected) in enumerate(zip(played, stored, strict=False), 1):
        assert line == expected, f"{path.parent.name}/{path.name}, line {number}"
    assert len(played) == len(stored)
