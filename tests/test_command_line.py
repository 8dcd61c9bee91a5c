"""The installed command, without a terminal."""

import json
import os
import re
import subprocess
import sys

import pytest
import tomli_w

from benchmarks.terminal import HOLMGANG
from games.registry import GAMES
from tests.demos import every_game
from tests.table import SCENARIOS
from tui import subcommands
from tui.lines import LineReader
from tui.main import main

FUSION = str(SCENARIOS / "fusion.toml")


def holmgang(*args, stdin=b"", **env):
    result = subprocess.run([HOLMGANG, *args], input=stdin, capture_output=True, env={**os.environ, **env}, timeout=60)
    return result.returncode, result.stdout.decode(), result.stderr.decode()


def test_json_answers_each_line_but_blanks_and_comments_and_a_refusal_sets_the_status():
    lines = (
        b"start duel\n\n# so\nAnna pistol Nobody\n\xff\xfe\x1b[2J\n" + b"x" * 100_000 + b"\nhelp\nroster\nquit\nstate\n"
    )
    status, out, err = holmgang("run", FUSION, "--json", stdin=lines)
    assert [json.loads(line)["ok"] for line in out.splitlines()] == [True, False, False, False, True, False, True]
    assert (status, err) == (1, "")
    assert "at most 1,000 characters, and that was 100,000" in out


def test_plain_mode_asks_in_words_and_resumes_the_question():
    question = "? Anna, roll 9d: pistol → Bo (sixes/ones like 2/1, or the 9 faces; r lets the app roll)"
    assert holmgang("run", FUSION, stdin=b"start duel\nAnna pistol Bo\nnext\n")[1].splitlines()[-1] == question
    status, out, err = holmgang("run", FUSION, "--ascii", stdin=b"9/9\n")
    assert (status, out.splitlines()) == (1, [question.replace("→", ">")] * 2)
    assert err == "Refused: 9/9 takes 18 dice, and this roll has 9\n"


def test_line_mode_imports_no_screen_no_ssh_and_no_other_game():
    heavy = {"textual", "asyncio", "asyncssh", "games.rabbits", "games.gurps4"}
    code = f"import sys, tui.main; tui.main.main(['run', {FUSION!r}]); print({heavy} & sys.modules.keys())"
    result = subprocess.run([sys.executable, "-c", code], input=b"state\nhelp\n", capture_output=True, timeout=60)
    assert result.stdout.endswith(b"set()\n")


@every_game
def test_a_fight_is_shown_before_any_command_is_loaded(rules):
    foe = GAMES.sheets(rules).usual_foe
    assert holmgang("new", "Lean", rules)[0] == 0
    assert holmgang("run", "Lean", stdin=f"add {foe} side party\nadd {foe}\nall auto\nround\n".encode())[0] == 0
    code = """
import sys
from campaigns.library import data_directory
from games.registry import GAMES
from referee.host import Host
from screens.shell import Shell

shell = Shell(Host(data_directory(None), GAMES))
shell.open(shell.host.named("Lean"))
shell.draw(80, 24)
print(any(".commands" in name or ".parsing" in name for name in sys.modules))
shell.host.session.get_ready()
print("referee.commands.fight" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60).split() == [b"False", b"True"]


@every_game
def test_a_plain_fight_loads_no_magic_map_reader_form_or_forecast(rules):
    foe = GAMES.sheets(rules).usual_foe
    assert holmgang("new", "Lean", rules)[0] == 0
    assert holmgang("run", "Lean", stdin=f"add {foe} side party\nadd {foe}\nall auto\n".encode())[0] == 0
    code = "import sys, tui.main, screens.shell; tui.main.main(['run', 'Lean']); print('loaded:', *sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], input=b"round\nundo\n", capture_output=True, timeout=60)
    loaded = result.stdout.decode().partition("loaded:")[2].split()
    parts = {"magic", "hexes", "map", "readers", "phrasing", "preparing", "prepare", "forecast"}
    is_ours = re.compile(r"(games|engine|referee|campaigns|screens)\.").match
    ours = [name for name in loaded if is_ours(name) and ".commands." not in name]
    assert ours and [name for name in ours if parts & set(name.split("."))] == []


@pytest.mark.slow
def test_the_best_of_a_hundred_shots_is_found_within_128_mb(tmp_path):
    cannon = {"name": "cannon", "skill": 25, "damage": "6dx2 pi", "range": "500/2000", "rof": 100, "rcl": 1}
    people = [{"name": "Gunner", "attacks": [cannon]}, {"name": "Giant", "side": "foes", "hp": 200}]
    file = tmp_path / "burst.toml"
    file.write_text(tomli_w.dumps({"rules": "gurps4", "characters": people}))
    code = f"import tui.main; raise SystemExit(tui.main.main(['run', {str(file)!r}]))"
    limited = ["sh", "-c", 'ulimit -v 125000 && exec "$@"', "sh", sys.executable, "-c", code]
    result = subprocess.run(limited, input=b"start\nGunner best Giant\n", capture_output=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"shots 100" in result.stdout


@pytest.mark.parametrize("size", [1, 7, 65_536])
def test_lines_are_the_same_however_the_input_is_cut(size):
    data, reader = (
        "\ufeffnote blå\r\n\n# so\n".encode() + b"note bl\xe5\n" + "ø".encode() * 9_000 + b"\r\nstate",
        LineReader(),
    )
    lines = [line for start in range(0, len(data), size) for line in reader.feed(data[start : start + size])]
    assert [(text[:8], length) for text, length in [*lines, *reader.feed(b"")]] == [
        ("note blå", 0),
        ("note blå", 0),
        ("ø" * 8, 9_000),
        ("state", 0),
    ]


def test_without_a_terminal_the_screen_points_to_run():
    status, _, err = holmgang("demo")
    assert (status, "holmgang run" in err) == (1, True)


def test_a_closed_pipe_is_quiet():
    pipe = subprocess.PIPE
    with subprocess.Popen([HOLMGANG, "run", FUSION], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.communicate(b"state\n", 60)[1] == b""


@pytest.mark.parametrize("name", ["demo", "play", "watch", *subcommands.SUBCOMMANDS])
@pytest.mark.parametrize(("flag", "expected"), [("--help", "examples:\n  "), ("--version", "holmgang 1.")])
def test_every_subcommand_has_help_with_examples_and_a_version(capsys, name, flag, expected):
    with pytest.raises(SystemExit, match="0"):
        main([name, flag])
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize("args", [["check", FUSION], ["export", FUSION], ["forecast", FUSION, "duel", "--fights", "4"]])
def test_reading_subcommands_write_nothing(tmp_path, args):
    assert main(args) == 0
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "nowhere"], "no file or saved campaign called 'nowhere'"),
        (["check", "nowhere.toml"], "nowhere.toml: it cannot be read"),
        (["forecast", FUSION, "dual"], "did you mean duel?"),
        (["new", "x"], "  gurps4  GURPS"),
        (["balance", FUSION, "duel", "Thog"], "did you mean Thug?"),
        (["balance", FUSION, "duel", "Thug", "--fights", "0"], "--fights takes 1 to"),
        (["export", FUSION, "--as", "toml", "--excel"], "use it with --as csv"),
        (["import", FUSION, "nowhere.csv"], "nowhere.csv: it cannot be read"),
    ],
)
def test_an_error_goes_to_stderr_with_a_status(capsys, args, message):
    assert main(args) == 1
    assert message in capsys.readouterr().err


def test_an_import_is_refused_with_advice_while_the_campaign_is_held(table, capsys):
    game = table("fusion")
    assert main(["import", str(game.file), FUSION, "--data-dir", str(game.library.root)]) == 1
    assert "Import from its roster screen" in capsys.readouterr().err


def test_a_forecast_is_the_same_for_the_same_seed(capsys):
    answers = []
    for seed in ("1", "1", "2"):
        main(["forecast", FUSION, "trio", "--json", "--fights", "20", "--seed", seed])
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1] != answers[2]
    assert (answers[0]["fights"], sum(answers[0]["wins"].values()) + answers[0]["draws"]) == (20, pytest.approx(1))


def test_an_internal_error_gives_a_short_message_and_a_report(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(subcommands.SUBCOMMANDS, "list", lambda host, args: 1 / 0)
    assert main(["list"]) == 70
    (report,) = (tmp_path / "data" / "reports").iterdir()
    err = capsys.readouterr().err
    assert (str(report) in err, "Traceback" in err, "ZeroDivisionError" in report.read_text()) == (True, False, True)


@pytest.mark.parametrize(("tail", "status"), [("export {} >/dev/full", 1), ("run {} <&-", 0), ("list >&-", 0)])
def test_a_full_or_closed_stream_is_no_internal_error(tail, status):
    result = subprocess.run(f"{HOLMGANG} {tail.format(FUSION)}", shell=True, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (
        status,
        "holmgang: input or output: no space left on device\n" * status,
    )


def test_balance_charts_one_two_and_more_of_a_kind(capsys):
    assert main(["balance", FUSION, "gang", "thugs", "--json", "--fights", "10", "--seed", "1"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert [row["count"] for row in rows[:2]] == [1, 2]
    assert rows[0].keys() >= {"win", "death", "rounds"}
    assert rows[0]["win"] > rows[-1]["win"]


def test_export_gives_the_players_recap_and_a_roster_for_excel(table, capsys):
    game = table("fusion")
    for line in ("start duel", "say The lights go out", "note Bo did it"):
        game.do(line)
    where = [str(game.file), "--data-dir", str(game.data)]
    assert main(["export", *where, "--as", "recap"]) == 0
    recap = capsys.readouterr().out
    assert ("The lights go out" in recap, "Bo did it" in recap) == (True, False)
    assert main(["export", *where, "--excel"]) == 0
    assert capsys.readouterr().out.startswith("\ufeff")


def test_a_moved_file_is_refused_with_the_two_ways_on(table):
    game = table("fusion")
    game.do("Bo hurt 2 hd")
    game.close()
    where = ["run", str(game.file.rename(game.file.with_name("moved.toml"))), "--json", "--data-dir", str(game.data)]
    status, _, err = holmgang(*where)
    assert (status, "--carry-on" in err, "--start-new" in err) == (1, True, True)
    _, out, _ = holmgang(*where, "--carry-on", stdin=b"state\n")
    assert json.loads(out)["state"]["people"]["Bo"]["wounds"]["head"] == 2


@pytest.mark.parametrize("address", ["nowhere", ":2222", "127.0.0.1:99999", "127.0.0.1:-1"])
def test_a_wrong_address_is_refused_with_an_example(capsys, address):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", FUSION, "--listen", address])
    assert "like 127.0.0.1:2222" in capsys.readouterr().err


def test_a_latin_1_locale_gets_latin_1_even_where_python_prefers_utf8():
    environment = {**os.environ, "LC_ALL": "nb_NO.ISO-8859-1", "PYTHONUTF8": "1"}
    environment.pop("PYTHONIOENCODING", None)
    result = subprocess.run(
        [HOLMGANG, "run", FUSION], input="say blå → ø\n".encode(), capture_output=True, env=environment, timeout=60
    )
    assert "blå > ø".encode("latin-1") in result.stdout
