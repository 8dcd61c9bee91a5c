"""The installed program, with OpenSSH's own client."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from benchmarks.terminal import HOLMGANG, Terminal
from benchmarks.visitors import has_ssh, ssh_argv
from tests.table import SCENARIOS
from tests.terminal.test_program import WITH_AN_ENDLESS_COMMAND
from tui.ssh import limits
from tui.ssh.painter import LEAVE_SCREEN

pytestmark = pytest.mark.skipif(not has_ssh(), reason="there is no ssh; the other tests use asyncssh's client")
FUSION = str(SCENARIOS / "fusion.toml")
WITH_IDLERS_WHO_STAY = [
    sys.executable,
    "-c",
    "import tui.main; from tui.ssh import limits; limits.IDLER_SECONDS = 9999; tui.main.main()",
]


def line_on(terminal):
    """The port and the code of the last ssh line that it has shown."""
    terminal.wait_until(lambda: re.search(r"ssh -p \d+ \w+@127", terminal.text))
    return re.findall(r"ssh -p (\d+) (\w+)@127", terminal.text)[-1]


def test_run_lets_players_in_and_the_same_line_works_when_it_returns(tmp_path):
    def ssh(*words, text=""):
        argv = ssh_argv(port, code, tmp_path, "-T", "-o", "BatchMode=yes")
        return subprocess.run([*argv, *words], input=text, capture_output=True, text=True, timeout=60)

    arguments = ["run", FUSION, "--listen", "127.0.0.1:0"]
    with Terminal([*WITH_IDLERS_WHO_STAY, *arguments]) as gm:
        gm.send("start duel\rinvite Anna\r")
        port, code = line_on(gm)
        replies = [json.loads(line) for line in ssh("json", text="say hello\nBo hurt 9\n").stdout.splitlines()]
        assert [reply["ok"] for reply in replies] == [True, False]
        gm.wait_for("hello")
        assert "no shell" in ssh("ls").stderr
        with ExitStack() as idlers:
            for _ in range(limits.CONNECTIONS):
                idlers.enter_context(socket.create_connection(("127.0.0.1", int(port))))
            turned_away = ssh()
            assert turned_away.returncode != 0 and "The table is full" in turned_away.stderr
        gm.send("quit\r")
        assert gm.process.wait(30) == 0
    with Terminal([HOLMGANG, *arguments]) as gm:
        gm.send("seats\r")
        gm.wait_for("The door is open")
        assert "you play Anna" in ssh().stdout


def test_under_serve_the_gms_dropped_link_stops_nobody_and_a_stopped_host_gives_terminals_back(tmp_path):
    with ExitStack() as stack:

        def enter(line):
            return stack.enter_context(Terminal(ssh_argv(*line, tmp_path)))

        host = stack.enter_context(Terminal([*WITH_AN_ENDLESS_COMMAND, "serve", FUSION, "--listen", "127.0.0.1:0"]))
        gm = enter(line_on(host))
        gm.wait_for("Anna")
        gm.send("start duel\rinvite Anna\r")
        anna = enter(line_on(gm))
        anna.wait_for("Anna")
        gm.process.kill()
        anna.send("say anybody there\r")
        gm = enter(line_on(host))
        gm.wait_for("anybody there")
        gm.send("end\rpass 1h\r")
        gm.wait_for("Working... Ctrl+C cancels")
        gm.send("note ahead\r\x03")
        gm.wait_until(lambda: "Cancelled; nothing has changed" in gm.text and "Working" not in gm.text)
        gm.send("recap\r")
        gm.wait_for("Recap")
        assert str(tmp_path).encode() not in gm.output
        host.process.send_signal(signal.SIGTERM)
        for terminal in (gm, anna):
            terminal.wait_until(lambda terminal=terminal: b"when it is back" in terminal.output)
            assert LEAVE_SCREEN.encode() in terminal.output
            terminal.process.wait(30)


STOPPED_IN_A_PACKET = """
import os, signal, sys
from asyncssh.connection import SSHConnection
from tui.main import main

send = SSHConnection._send
sign = sys.argv.pop(1)

def send_and_stop(connection, data):
    send(connection, data)
    if os.path.exists(sign):
        os.remove(sign)
        signal.raise_signal(signal.SIGTERM)

SSHConnection._send = send_and_stop
main()
"""


def test_a_host_that_is_stopped_in_the_middle_of_a_packet_gives_the_terminal_back(tmp_path):
    sign = tmp_path / "stop"
    argv = [sys.executable, "-c", STOPPED_IN_A_PACKET, str(sign), "serve", FUSION, "--listen", "127.0.0.1:0"]
    with Terminal(argv) as host, Terminal(ssh_argv(*line_on(host), tmp_path)) as gm:
        gm.wait_for("Anna")
        sign.touch()
        gm.send("x")
        gm.wait_until(lambda: b"when it is back" in gm.output)
        assert LEAVE_SCREEN.encode() in gm.output


def test_the_guide_to_playing_with_remote_friends(tmp_path):
    guide = (SCENARIOS.parent.parent / "docs" / "guides" / "remote-friends.md").read_text("utf-8")
    start = re.search(r"^holmgang (.*)", guide, re.M)[1].replace("0.0.0.0:2222", "127.0.0.1:0")
    steps = re.findall(r"^\| (\w+) \| `(.*)` \| `(.*)` \|$", guide, re.M)
    assert len(steps) == 5
    with Terminal([HOLMGANG, *start.split(), "--seed", "1"]) as gm:
        gm.wait_for("Initiative")
        gm.send(re.search(r"Type `(.*?)`", guide)[1] + "\r")
        with Terminal(ssh_argv(*line_on(gm), tmp_path)) as anna:
            anna.wait_for("Initiative")
            gm.wait_for(re.search(r"header says `(.*?)`", guide)[1])
            for who, line, shown in steps:
                terminal = anna if who == "Anna" else gm
                terminal.send(f"{line}\r")
                terminal.wait_for(shown)
            gm.send("quit\r")
            anna.wait_until(lambda: b"when it is back" in anna.output)
            gm.wait_until(lambda: gm.process.poll() is not None)
            assert (gm.process.returncode, b"Traceback" in gm.output) == (0, False)
