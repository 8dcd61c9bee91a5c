"""A login gives a seat and nothing else, and no player can harm the table."""

import asyncio
import json
import select
import socket
from contextlib import ExitStack

import asyncssh
import pytest

from tui.ssh import limits, link
from tui.ssh.line_seat import LineSeat


@pytest.mark.parametrize("command", ["sh", "json; ls", "scp -f campaign.toml", ""])
def test_there_is_no_shell(duel, command):
    guest = duel.enter(duel.invite("Anna"), command or " ")
    assert ("no shell" in guest.last_words(), guest.status, guest.output) == (True, 1, b"")


def test_there_is_no_sftp_no_forwarding_and_no_second_session(duel, tmp_path):
    code = duel.invite("Anna")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        attempts = [
            lambda connection: connection.start_sftp_client(),
            lambda connection: connection.open_connection("127.0.0.1", ours.getsockname()[1]),
            lambda connection: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", ours.getsockname()[1]),
            lambda connection: connection.open_unix_connection(str(tmp_path / "socket")),
            lambda connection: connection.forward_remote_path(str(tmp_path / "socket"), str(tmp_path / "other")),
        ]
        for attempt in attempts:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                duel.wait(attempt(duel.connect(code)))
    with pytest.raises(asyncssh.ChannelOpenError, match="one session"):
        duel.wait(duel.enter(code).connection.run("json"))


def test_a_login_that_takes_no_seat_is_ended(duel):
    connection = duel.connect(duel.invite("Anna"))
    (deadline,) = [h for h in duel.door.loop._scheduled if "_end_if_unseated" in repr(h)]
    deadline._run()
    duel.until(connection.is_closed)


def test_a_player_may_take_minutes_over_the_host_key(duel, monkeypatch):
    code, loop, clock = duel.invite("Anna"), duel.door.loop, duel.door.loop.time
    with socket.create_connection(("127.0.0.1", duel.door.opening.port)) as slow:
        duel.until(lambda: select.select([slow], [], [], 0)[0])
        monkeypatch.setattr(loop, "time", lambda: clock() + 300)
        duel.wait(asyncio.sleep(0.01))
        connection = duel.connect(code, sock=slow)
        assert json.loads(duel.wait(connection.run("json", input="state\n")).stdout)["ok"]


class Typist(asyncssh.SSHClient):
    def __init__(self, *codes):
        self.codes, self.banners = list(codes), []

    def auth_banner_received(self, msg, lang):
        self.banners.append(msg)

    def kbdint_auth_requested(self):
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        return [self.codes.pop(0) for _ in prompts]


def test_the_code_is_asked_for_if_the_user_name_is_not_one_and_there_are_three_tries(duel):
    code = duel.invite("Anna")
    typist = Typist("wrong", code.upper())
    duel.connect("anna", client_factory=lambda: typist)
    assert (len(typist.banners), "not a code" in typist.banners[0]) == (2, True)
    with pytest.raises(asyncssh.Error, match="3 wrong codes"):
        duel.connect("anna", client_factory=lambda: Typist("wrong", "wrong", code))


def test_wrong_codes_queue_across_connections_and_a_right_one_does_not(duel, monkeypatch):
    code, waits, sleep = duel.invite("Anna"), [], asyncio.sleep
    monkeypatch.setattr(limits, "SECONDS_A_WRONG_CODE", 1_000)
    monkeypatch.setattr(limits, "LONGEST_WAIT_FOR_A_CODE", 100_000)
    monkeypatch.setattr(
        asyncio, "sleep", lambda seconds: sleep(0 if seconds > 1 and not waits.append(seconds) else seconds)
    )
    for _ in range(3):
        with pytest.raises(asyncssh.PermissionDenied):
            duel.connect("wrong")
    duel.connect(code)
    assert [round(seconds, -3) for seconds in waits] == [1_000, 2_000, 3_000]


def test_a_full_table_says_so_and_idlers_give_way_to_a_player(duel, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    monkeypatch.setattr(limits, "IDLER_SECONDS", 1_000)
    cleo, code = duel.seat("Cleo"), duel.invite("Anna")
    idlers = [duel.connect(code) for _ in range(2)]
    with pytest.raises(asyncssh.Error, match="3 connections at most"):
        duel.connect(code)
    monkeypatch.setattr(limits, "IDLER_SECONDS", 0)
    assert duel.enter(code).send("state")["ok"] and cleo.send("state")["ok"]
    duel.until(idlers[0].is_closed)


def test_nobody_is_dropped_while_there_is_room_however_many_are_logging_in(duel):
    duel.invite("Anna")
    with ExitStack() as stack:
        for _ in range(limits.CONNECTIONS):
            waiting = stack.enter_context(socket.create_connection(("127.0.0.1", duel.door.opening.port)))
            duel.until(lambda waiting=waiting: select.select([waiting], [], [], 0)[0])
            assert waiting.recv(100).startswith(b"SSH-2.0-holmgang")


def test_a_new_login_replaces_the_old_but_several_can_watch(duel, monkeypatch):
    old, new = duel.seat("Anna"), duel.seat("Anna")
    assert "taken by a new login" in old.last_words()
    assert new.send("Anna dodge")["ok"]
    monkeypatch.setattr(limits, "WATCHERS", 2)
    watchers = [duel.seat("audience") for _ in range(2)]
    assert "At most 2 can watch" in duel.enter(duel.invite("audience")).last_words()
    assert [(each.send("state")["ok"], each.send("say hello")["ok"]) for each in watchers] == [(True, False)] * 2


def test_a_long_line_is_refused_with_its_true_length(duel):
    anna = duel.seat("Anna")
    assert anna.send("say " + "ø" * 100_000)["error"] == "A line is at most 1,000 characters, and that was 100,004"
    assert anna.send("state")["ok"]


def test_a_flood_of_lines_is_cut_short_with_a_refusal(duel):
    anna = duel.seat("Anna")
    anna.output = b""
    anna.type("say hi\n" * 150)
    anna.wait_to_hear('were not run", "log"')
    duel.until(lambda: anna.output.endswith(b"\n"))
    replies = [json.loads(line) for line in anna.output.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * limits.LINES_AT_ONCE + [False]
    assert replies[-1]["error"].endswith("50 more were not run")


def test_commands_and_work_are_paid_for_with_waiting(monkeypatch):
    clock = {"monotonic": 100.0, "thread_time": 0.0}
    monkeypatch.setattr(link, "time", type("Clock", (), {name: lambda name=name: clock[name] for name in clock}))
    budget = link.Budget()
    for _ in range(30):
        with budget.working(commands=1):
            pass
    assert budget.wait == pytest.approx(1)
    with budget.working():
        clock["thread_time"] += 0.5
    assert budget.wait == pytest.approx(6)
    clock["monotonic"] += 6.5
    assert budget.wait == 0


def test_a_login_that_sends_without_end_is_ended(duel, monkeypatch):
    anna = duel.seat("Anna")
    monkeypatch.setattr(limits, "INPUT_BYTES", 100_000)
    anna.type("x" * 200_000)
    duel.until(lambda: anna.is_gone and not any(duel.door.present().values()))


def test_a_player_who_vanishes_in_a_question_holds_nothing_up_and_finds_it_again(duel):
    game, anna = duel.game, duel.seat("Anna")
    assert anna.send("pistol Bo")["ok"]
    game.begin("next")
    anna.connection.abort()
    duel.until(lambda: not any(duel.door.present().values()))
    assert game.referee.view(game.conversation.seat).on_enter.command == "r"
    back = duel.seat("Anna")
    assert back.send("state")["ask"]["who"] == "Anna"
    assert back.send("0/0")["ok"]
    assert "Anna typed the dice: 0/0" in game.send("state")["log"]


def test_an_internal_error_in_one_seat_ends_that_seat_alone(duel, monkeypatch):
    anna, cleo = duel.seat("Anna"), duel.seat("Cleo")
    with monkeypatch.context() as patch:
        patch.setattr(LineSeat, "_print", lambda *_: 1 / 0)
        anna.type("state\n")
        assert "internal error" in anna.last_words()
    (report,) = (duel.game.data / "reports").iterdir()
    report.unlink()
    assert str(duel.game.data).encode() not in anna.problems
    assert cleo.send("Cleo dodge")["ok"]


def test_plain_lines_tell_what_others_do_and_ask_for_the_players_dice(duel):
    anna = duel.seat("Anna", command=None)
    anna.wait_to_hear("? Anna, your turn in round 1")
    anna.type("pistol Bo\nBo hurt 3\n")
    anna.wait_to_hear("Refused: ")
    duel.game.do("say The lights go out")
    anna.wait_to_hear("The lights go out")
    duel.game.begin("next")
    anna.wait_to_hear("? Anna, roll 9d")
    anna.channel.write_eof()
    anna.last_words()
    assert anna.status == 1
