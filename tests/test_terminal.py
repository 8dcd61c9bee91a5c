"""The installed program on a real pty."""

import re
import signal
import statistics
import sys
import termios

import pytest

from benchmarks.terminal import HOLMGANG, Terminal
from campaigns.library import Library
from campaigns.opening import READ_ONLY, open_campaign
from tests.table import SCENARIOS

DEMO = [HOLMGANG, "demo", "fusion", "--seed", "1"]
PROMPTLY = 10
"""Generous, for a busy machine: the benchmark measures how long leaving takes, and this only that it happens."""


@pytest.fixture
def demo():
    with Terminal(DEMO) as terminal:
        terminal.wait_for("Enter: roll")
        yield terminal


def notes(tmp_path):
    log = open_campaign(Library(tmp_path / "data"), "Harbor warehouse", READ_ONLY).store.log()
    return [entry.text.removeprefix("Note: ") for entry in log if entry.text.startswith("Note: ")][::-1]


def is_restored(terminal):
    terminal.settle()
    return termios.tcgetattr(terminal.slave)[3] & termios.ICANON and terminal.output.rindex(
        b"\x1b[?1049l"
    ) > terminal.output.rindex(b"\x1b[?1049h")


def test_a_round_is_played_and_the_question_survives_a_closed_terminal(demo):
    demo.send("Anna dice table\r\r")
    demo.wait_for("Anna, roll 10d")
    demo.hang_up()
    demo.process.wait(PROMPTLY)
    with Terminal([HOLMGANG]) as again:
        again.wait_for("Anna, roll 10d")
        again.send("\r\r0/0\rAnna dice app\rround\r")
        again.wait_for("round 2")
        again.send("quit\r")
        again.wait_until(lambda: again.process.poll() is not None)
        assert again.process.returncode == 0
        assert is_restored(again)


def test_two_hundred_commands_in_one_burst_arrive_whole_and_in_order(demo, tmp_path):
    demo.send("".join(f"notx\x7fe {n}99\x7f\x7f\r" for n in range(200)))
    demo.wait_for("Note: 199")
    assert notes(tmp_path) == [str(n) for n in range(200)]


def test_a_paste_runs_line_by_line_and_stray_bytes_do_no_harm(demo, tmp_path):
    demo.send(b"\xff\xfe\xc3\x1b[200~note one\rnote tw\xc3\xb8\r\x1b[201~note thr\x80ee\r")
    demo.wait_for("Note: three")
    assert notes(tmp_path) == ["one", "twø", "three"]


@pytest.mark.parametrize("stalled", [False, True])
@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "closed", "closed with no signal"])
def test_it_leaves_when_the_terminal_goes(how, stalled):
    with Terminal(DEMO, controlling=how != "closed with no signal") as terminal:
        terminal.wait_for("Enter: roll")
        if stalled:
            termios.tcflow(terminal.slave, termios.TCOOFF)
            for _ in range(50):
                terminal.send("\x1bOR")
                terminal.read(0.01)
        if how.startswith("SIG"):
            terminal.process.send_signal(getattr(signal, how))
        else:
            terminal.hang_up()
        assert terminal.process.wait(PROMPTLY) != 0
        if how.startswith("SIG"):
            assert termios.tcgetattr(terminal.slave)[3] & termios.ICANON
            assert stalled or is_restored(terminal)


def test_a_new_login_takes_over_and_the_old_one_stops_cleanly(demo):
    demo.send("note mine\r")
    demo.wait_for("Note: mine")
    with Terminal([HOLMGANG]) as second:
        second.wait_for("open in another holmgang")
        second.send("\r")
        second.wait_for("Note: mine")
        assert demo.process.wait(PROMPTLY) == 3
        assert is_restored(demo)
        assert b"taken the campaign over" in demo.output


def test_an_internal_error_leaves_a_usable_terminal_and_no_traceback():
    code = "import screens.fight.log_pane, tui.main; del screens.fight.log_pane.LogPane.scroll; tui.main.main()"
    with Terminal([sys.executable, "-c", code, "demo"]) as terminal:
        terminal.wait_for("Enter: roll")
        terminal.send("\x1b[5~")
        assert terminal.process.wait(PROMPTLY) == 70
        assert is_restored(terminal)
        assert b"A report is in" in terminal.output
        assert b"Traceback" not in terminal.output


def test_keys_and_commands_stay_under_their_byte_ceilings_and_idling_sends_nothing(demo):
    demo.settle(0.5)
    keys = [demo.measure(key).size for key in "Anna pistol Thug 2 range 12"]
    commands = [demo.measure("\r").size for _ in range(9)]
    assert statistics.median(keys) <= 300
    assert statistics.median(commands) <= 4096
    demo.settle(0.5)
    assert not demo.read(1.5)


@pytest.mark.parametrize(
    ("flags", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"}), ([], {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"})]
)
def test_ascii_is_all_that_is_sent_when_asked_for_or_without_utf8(flags, env):
    with Terminal([HOLMGANG, "play", str(SCENARIOS / "names.toml"), *flags], env=env) as terminal:
        terminal.wait_for("Soren Aro")
        terminal.send("start\r")
        terminal.wait_for("Round 1")
        assert terminal.output.isascii()


@pytest.mark.parametrize(("env", "colored"), [({"NO_COLOR": "1"}, False), ({"COLORTERM": "truecolor"}, True)])
def test_colors_are_the_terminals_sixteen_or_none(env, colored):
    with Terminal(DEMO, env=env) as terminal:
        terminal.wait_for("Enter: roll")
        codes = {int(code) for match in re.findall(rb"\x1b\[([\d;]+)m", terminal.output) for code in match.split(b";")}
    assert not codes & {38, 48}
    assert bool(codes & {*range(30, 38), *range(40, 48), *range(90, 108)}) == colored


def test_it_follows_a_resize(demo):
    demo.resize(40, 10)
    demo.wait_until(lambda: "Initiative" not in demo.text and "Enter" in demo.text)
    demo.resize(120, 40)
    demo.wait_for("Right leg")
    demo.settle(0.5)
    assert all(title in demo.text for title in ("Initiative", "Actions", "Damage", "Dice log"))


def test_the_players_view_is_live(demo):
    with Terminal([HOLMGANG, "watch", "Harbor warehouse"]) as players:
        players.wait_for("Viggo")
        demo.send("Viggo hide\rBo is soaked\r")
        players.wait_for("Bo is soaked")
        players.settle()
        assert "Viggo" not in players.text
        assert not players.read(1)
