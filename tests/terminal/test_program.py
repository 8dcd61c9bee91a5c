"""The installed program on a real pty."""

import os
import re
import signal
import statistics
import sys
import termios

import pytest

from benchmarks.terminal import HOLMGANG, Terminal
from campaigns.library import Library
from campaigns.opening import READ_ONLY, open_campaign
from engine.events import Written
from games.registry import GAMES
from tests.table import SCENARIOS

DEMO = [HOLMGANG, "demo", "fusion", "--seed", "1"]
_ENDLESS = "narrating.PassTime.run = lambda *_: [time.sleep(0.01) for _ in range(9999)]"
WITH_AN_ENDLESS_COMMAND = [
    sys.executable,
    "-c",
    f"import time, tui.main; from referee.commands import narrating; {_ENDLESS}; tui.main.main()",
]
PROMPTLY = 10
"""Generous, for a busy machine: the benchmark measures how long leaving takes, and this only that it happens."""


@pytest.fixture
def demo():
    with Terminal(DEMO) as terminal:
        terminal.wait_for("Enter: roll")
        yield terminal


def notes(tmp_path):
    log = open_campaign(Library(tmp_path / "data", GAMES), "Harbor warehouse", READ_ONLY).store.log()
    return [e.text for step in log for e in step.events if isinstance(e, Written) and e.what == "note"][::-1]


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


def test_a_paste_runs_line_by_line_and_stray_bytes_and_unknown_keys_do_no_harm(demo, tmp_path):
    demo.send(b"note Kl\xf8ver \xff\xfe\xc3\r\n")
    demo.send(b"\x81\x9b\x1b[200~note one\rnote tw\xc3\xb8\r\x1b[201~note thr\x80\x1b\x1b[A\x1b[2;5~ee\r")
    demo.wait_for("Note: three")
    assert notes(tmp_path) == ["Kløver ÿþÃ", "one", "twø", "three"]


@pytest.mark.parametrize(
    ("how", "stalled"), [("SIGHUP", False), ("SIGTERM", True), ("closed", False), ("closed with no signal", True)]
)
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
        second.send("ty")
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
    keys = [demo.measure(key, 0.06).size for key in "Anna pistol Thug 2 range 12"]
    commands = [demo.measure("\r", 0.08).size for _ in range(9)]
    assert statistics.median(keys) <= 300
    assert statistics.median(commands) <= 4096
    demo.settle(0.5)
    assert not demo.read(1)


@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"})])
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
    demo.wait_until(lambda: demo.text.splitlines()[-4].endswith("╯"))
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


def test_the_real_size_counts_and_a_utf8_ctype_alone_is_enough():
    odd = {"COLUMNS": "200", "LINES": "60", "LC_ALL": "", "LANG": "", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}
    with Terminal(DEMO, env=odd) as terminal:
        terminal.wait_for("Enter: roll")
        terminal.wait_until(lambda: terminal.text.splitlines()[1].endswith("╮"))
        assert "Damage" in terminal.text
        assert max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", terminal.output))) == 24
        assert b"\x1b[>" not in terminal.output  # The kitty keyboard protocol stays off.


@pytest.mark.parametrize("stop", [signal.SIGTSTP, signal.SIGSTOP])
def test_after_being_stopped_it_draws_again_takes_keys_and_quits(demo, stop):
    cooked = termios.tcgetattr(demo.slave)
    cooked[3] |= termios.ICANON | termios.ECHO
    demo.process.send_signal(stop)
    demo.wait_until(lambda: os.waitid(os.P_PID, demo.process.pid, os.WSTOPPED | os.WNOHANG))
    assert stop == signal.SIGSTOP or is_restored(demo)
    termios.tcsetattr(demo.slave, termios.TCSANOW, cooked)  # As a shell does, before it writes its prompt.
    os.write(demo.slave, b"\x1b[2J$ fg")
    demo.wait_until(lambda: "Initiative" not in demo.text)
    demo.process.send_signal(signal.SIGCONT)
    demo.wait_until(lambda: b"Enter" in demo.output.partition(b"$ fg")[2].partition(b"\x1b[?1049h")[2])
    demo.wait_until(lambda: all(text in demo.text for text in ("Initiative", "Dice log", "Enter: roll")))
    demo.send("note back\r")
    demo.wait_for("Note: back")
    demo.send("quit\r")
    demo.wait_until(lambda: demo.process.poll() is not None)
    assert (demo.process.returncode, bool(is_restored(demo))) == (0, True)


def test_a_slow_command_says_so_and_ctrl_c_cancels_it_with_what_was_typed_ahead(tmp_path):
    with Terminal([*WITH_AN_ENDLESS_COMMAND, "demo"]) as terminal:
        terminal.wait_for("Enter: roll")
        terminal.send("end\rpass 1h\r")
        terminal.wait_for("Working... Ctrl+C cancels")
        terminal.send("note ahead\r\x03\x03")
        terminal.wait_for("Cancelled; nothing has changed")
        terminal.send("note after\r")
        terminal.wait_until(lambda: "Note: after" in terminal.text and "Working" not in terminal.text)
        assert (notes(tmp_path), "22:00" in terminal.text) == (["after"], True)
