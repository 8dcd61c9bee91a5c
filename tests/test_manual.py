"""Every example in the manual is run, and its reference is the program's own."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from benchmarks.terminal import HOLMGANG
from campaigns.files.campaign_file import file_table
from games.registry import GAMES
from scripts import command_reference, screenshot
from tests.demos import demo_fight, every_game
from tests.importers.sheets import FERRYMAN
from tests.screens.seat import Seat
from tests.screens.test_preparing import leaves

ROOT = Path(__file__).parent.parent
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("[RC]*.md"), *(ROOT / "docs").rglob("*.md")])
}
BLOCKS = [
    (name, kind, body)
    for name, text in PAGES.items()
    for kind, body in re.findall(r"^```(.*)\n((?s:.*?))^```$", text, re.M)
]


def blocks(*kinds):
    return [pytest.param(kind, body, id=name) for name, kind, body in BLOCKS if kind.split()[0] in kinds]


def steps(body, prompt):
    """Each command, with the lines that its output must hold."""
    return [(lines[0], lines[1:]) for part in f"\n{body}".split(f"\n{prompt} ")[1:] if (lines := part.splitlines())]


def test_no_block_is_of_a_kind_that_is_not_run():
    # The `sh` blocks install or measure, and need a network or a quiet machine. .ci/run runs the README's tests.
    assert {kind.split()[0] for _, kind, _ in BLOCKS} == {"console", "play", "toml", "csv", "sh"}


@pytest.mark.parametrize(("kind", "body"), blocks("console"))
def test_a_shell_example(tmp_path, kind, body):
    for _, language, text in BLOCKS:
        if language in ("toml", "csv"):
            name, _, contents = text.partition("\n")
            (tmp_path / name.removeprefix("# ")).write_text(contents, "utf-8")
    (tmp_path / "ferryman.gcs").write_text(json.dumps(FERRYMAN), "utf-8")
    env = {**os.environ, "PATH": f"{Path(HOLMGANG).parent}:{os.environ['PATH']}"}
    for command, expected in steps(body, "$"):
        words = shlex.split(command)
        if words[1] in ("demo", "play", "watch"):
            seat = Seat(tmp_path / "data", *[tmp_path / word if word.endswith(".toml") else word for word in words[1:]])
            assert "Initiative" in seat.text
            seat.close()
        else:
            result = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            assert (result.returncode, result.stderr) == (0, "")
            assert [line for line in expected if line not in result.stdout] == []


@pytest.mark.parametrize(("kind", "body"), blocks("play"))
def test_a_typed_example(table, kind, body):
    game = demo_fight(table, kind.split()[1], dice=None)
    for command, expected in steps(body, ">"):
        game.begin(command)
        shown = "\n".join([*game.log, *game.story, *(ask["text"] for ask in game.reply["asks"])])
        assert [line for line in expected if line not in shown] == []


def test_the_command_reference_is_the_command_table():
    assert command_reference.page() == PAGES["docs/commands.md"]


def test_the_readmes_pictures_are_of_todays_screen():
    pages = screenshot.pages()
    assert [name for name, svg in pages.items() if svg != (screenshot.IMAGES / name).read_text("utf-8")] == []


@every_game
def test_every_key_of_a_campaign_file_is_in_the_manual(rules):
    own_pages = [page for name, page in PAGES.items() if re.match(rf"docs/{rules}[.-]", name)]
    text = "".join([PAGES["docs/campaign-files.md"], PAGES["docs/table.md"], PAGES["docs/map.md"], *own_pages])
    keys = {key for path, _ in leaves(file_table(GAMES.sheets(rules))) for key in path if key not in (0, "own")}
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    assert keys - in_code <= {"STY", "melee", "medicine"}  # Traits stand in the page on the rules.


@pytest.mark.parametrize(
    ("page", "folder", "letter", "numbers"),
    [
        ("fusion", "fusion", "f", range(1, 38)),
        ("fusion", "fusion", "t", range(11, 15)),
        ("gurps", "rabbits", "g", range(1, 21)),
        ("gurps", "rabbits", "t", range(15, 20)),
        ("gurps4", "gurps4", "u", range(1, 28)),
        ("table", "", "t", range(1, 11)),
    ],
)
def test_every_rule_has_a_heading_and_a_test(page, folder, letter, numbers):
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests" / folder).rglob("*.py"))
    headed = [n for n in numbers if f"### {letter.upper()}{n} " in PAGES[f"docs/{page}.md"]]
    assert [n for n in headed if re.search(rf"def test_(\w\d+_)*{letter}{n}_", tests)] == list(numbers)


def test_every_link_leads_somewhere():
    for name, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            path = (ROOT / name).parent / target if target else ROOT / name
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert not anchor or anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ], (name, target)


def test_the_readmes_demo_command_opens_the_demo(tmp_path):
    command = re.search(r"\.venv/bin/holmgang (.*)", PAGES["README.md"])[1]
    seat = Seat(tmp_path / "data", *command.split())
    assert seat.world.fight
    seat.close()
