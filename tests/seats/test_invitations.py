"""Inviting, the codes, and who is in."""

import importlib.util
import math
import socket
import stat

import asyncssh
import pytest

from referee import requests
from referee.exporting import export
from referee.seat import GM, Sender
from referee.wording.lines import plain
from tui.arguments import Address
from tui.ssh import invitations, limits, listening


def test_nothing_listens_until_the_gm_invites_and_then_the_header_tells(duel):
    assert (duel.door.opening, duel.door.status()) == (None, [])
    reply = duel.game.accept("invite Anna")
    code, port = reply["result"]["code"], reply["result"]["port"]
    assert f"ssh -p {port} {code}@127.0.0.1" in reply["log"]
    assert plain(duel.door.status()) == "door open: nobody in"
    anna = duel.enter(code)
    assert anna.send("state")["ok"]
    assert anna.connection.get_server_host_key().get_fingerprint() in reply["log"]
    assert plain(duel.door.status()) == "door open: Anna in"
    duel.invite("Cleo")
    assert duel.game.accept("seats")["log"][1:3] == ["Anna  here", "Cleo  away"]


def test_codes_are_strong_private_and_in_no_save_log_or_export(duel):
    assert invitations.CODE_LENGTH * math.log2(len(set(invitations._ALPHABET))) >= 60
    code, game = duel.invite("Anna"), duel.game
    duel.enter(code).send("say hello")
    game.do("recap")
    secrets = sorted((game.data / "seats").iterdir())
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in secrets] == [
        ("fusion-examples.toml", 0o600),
        ("host_key", 0o600),
    ]
    assert [path for path in game.data.rglob("*") if path.is_file() and code.encode() in path.read_bytes()] == secrets[
        :1
    ]
    assert not any(code in export(game.referee, form) for form in ("toml", "markdown", "csv", "recap"))


def test_the_same_line_works_after_a_restart_until_it_is_revoked(duel, house):
    first = duel.game.accept("invite Anna")["result"]
    duel.close()
    duel.game.restart()
    again = house(duel.game)
    anna = again.enter(first["code"])
    assert anna.send("state")["ok"]
    second = again.game.accept("invite Anna")["result"]
    assert (second["code"], second["fingerprint"]) == (first["code"], first["fingerprint"])
    again.game.accept("uninvite Anna")
    assert "ended your seat" in anna.last_words()
    with pytest.raises(asyncssh.PermissionDenied):
        again.connect(first["code"])
    assert again.invite("Anna") != first["code"]
    assert "no seat for Cleo" in again.game.refuse("uninvite Cleo")


def test_without_an_address_earlier_seats_wait_for_the_gm_and_the_screen_asks_where(duel, house, monkeypatch):
    duel.invite("Anna")
    duel.close()
    duel.game.restart()
    again, asked, listen = house(duel.game, address=None), [], listening.listen
    assert (again.door.opening, plain(again.door.status())) == (None, "door closed: invite opens it")
    reply = again.game.referee.submit(Sender(GM, on_screen=True), "invite")
    assert (reply.request, again.door.opening) == (requests.AskWhereToListen("invite"), None)
    monkeypatch.setattr(listening, "listen", lambda host, ports: asked.append(host) or listen("127.0.0.1", [0]))
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.7 22")
    again.door.choose_address(network=True)
    assert (asked, again.game.accept("invite Anna")["result"]["host"]) == (["0.0.0.0"], "192.0.2.7")


def test_a_code_that_is_revoked_between_login_and_session_gets_no_seat(duel):
    connection = duel.connect(duel.invite("Anna"))
    duel.game.accept("uninvite Anna")
    result = duel.wait(connection.run("json"))
    assert (result.stdout, "ended your seat" in result.stderr) == ("", True)


def test_a_seat_follows_a_renamed_character_and_campaign_but_not_a_namesake(duel):
    code, host = duel.invite("Anna"), duel.game.host
    duel.game.do("Anna rename Annika")
    key = host.rename(host.open_key, "Second season")
    assert "Annika" in duel.enter(code).send("Annika dodge")["log"][0]
    host.delete(key)
    assert host.open(host.new("Second season", "fusion")) is None
    with pytest.raises(asyncssh.PermissionDenied):
        duel.connect(code)


def test_a_code_never_comes_to_play_someone_else_after_an_undo(duel):
    duel.game.do("meet Witness STY 4")
    code = duel.invite("Witness")
    witness = duel.enter(code)
    witness.send("state")
    duel.game.do("undo")
    assert "has left the campaign" in witness.last_words()
    duel.game.do("meet Villain STY 5")
    with pytest.raises(asyncssh.Error, match="not in the campaign"):
        duel.connect(code)


def test_a_character_has_one_seat_and_the_table_twelve(duel):
    duel.invite("Anna, Cleo")
    assert "uninvite Cleo" in duel.game.refuse("invite Cleo")
    duel.game.do(f"add {limits.SEATS} Thug")
    assert len({duel.invite(f"Thug {number}") for number in range(1, limits.SEATS)}) == limits.SEATS - 1
    assert "12 seats at most" in duel.game.refuse("invite audience")


def test_without_the_extra_invite_says_what_to_install(duel, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert "install asyncssh" in duel.game.refuse("invite Anna")


def test_a_port_that_is_taken_is_named(house, table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        home = house(table("fusion"), address=Address("127.0.0.1", port))
        assert f"Cannot listen on 127.0.0.1:{port}: address already in use." in home.game.refuse("invite Anna")
    assert "Nobody is invited" in home.game.accept("seats")["log"][-1]


@pytest.mark.parametrize(("name", "line"), [("host_key", "invite Anna"), ("fusion-examples.toml", "seats")])
def test_a_damaged_key_or_list_of_codes_is_named(house, table, name, line):
    game = table("fusion")
    (game.data / "seats").mkdir()
    (game.data / "seats" / name).write_bytes(b"\xff junk")
    reply = house(game).game.send(line)
    assert f"seats/{name}" in (reply["error"] or " ".join(reply["log"]))


def test_a_campaign_opens_even_if_the_port_of_its_seats_is_taken(duel, house):
    duel.invite("Anna")
    duel.game.restart()
    again = house(duel.game, address=Address("127.0.0.1", duel.door.opening.port))
    assert (again.door.opening, "Cannot listen" in again.game.referee.notices[-1]) == (None, True)
