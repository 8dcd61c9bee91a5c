"""Clients and addresses other than the usual ones."""

import importlib.util
import os
import shutil
import socket
import subprocess
from contextlib import closing

import asyncssh
import pytest

from tests.seats.house import HERE
from tui.ssh import listening
from tui.ssh.door import Door


@pytest.mark.skipif(not shutil.which("dbclient"), reason="Dropbear is not installed")
def test_dropbears_client_gets_its_seat(duel, tmp_path):
    code = duel.invite("Anna")
    argv = ["dbclient", "-y", "-y", "-T", "-p", str(duel.door.opening.port), f"{code}@127.0.0.1"]
    apart = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    done = duel.door.wait_for(
        lambda: subprocess.run(argv, input=b"say hi\n", capture_output=True, env=apart, timeout=60)
    )
    assert (done.returncode, b"you play Anna" in done.stdout) == (0, True), done.stderr


@pytest.mark.parametrize("echo", [True, False])
def test_a_dumb_terminal_gets_lines_that_can_be_seen_and_corrected(duel, echo):
    anna = duel.enter(duel.invite("Anna"), size=(80, 24), term_type="dumb", term_modes={asyncssh.PTY_ECHO: int(echo)})
    anna.wait_to_hear("you play Anna")
    anna.type("nonsense\x15say hellx\x7fo\r\n")
    duel.until(lambda: "hello" in duel.game.journal()[-1])
    anna.type("\x04")
    anna.last_words()
    assert (anna.status, b"\x1b" in anna.output, "say hello" in anna.text) == (0, False, echo)


def test_listen_without_the_extra_says_so_before_anyone_is_invited(table, monkeypatch):
    game = table("fusion")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with closing(Door(game.host, HERE)):
        (notice,) = game.referee.notices
    assert "install asyncssh" in notice


@pytest.mark.parametrize(
    ("host", "has_both", "logged_in_by", "named"),
    [
        ("::", True, "", "192.0.2.7"),
        ("::", False, "", "burrow"),
        ("::", False, "2001:db8::7", "2001:db8::7"),
        ("0.0.0.0", True, "2001:db8::7", "192.0.2.7"),
    ],
)
def test_players_are_given_an_address_that_is_listened_on(monkeypatch, host, has_both, logged_in_by, named):
    """No socket is made."""
    monkeypatch.setenv("SSH_CONNECTION", f"client 1 {logged_in_by} 22")
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_both)
    monkeypatch.setattr(socket, "gethostname", lambda: "burrow")
    monkeypatch.setattr(socket, "create_server", lambda address, **options: options)
    monkeypatch.setattr(listening, "_interface_addresses", lambda: ["127.0.0.1", "192.0.2.7"])
    assert listening.name_for_players(host) == named
    assert listening.listen(host, [2222])["dualstack_ipv6"] == (host == "::" and has_both)
