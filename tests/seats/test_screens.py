"""A seat with a terminal."""

import pytest

from tui.ssh import limits
from tui.ssh.painter import ENTER_SCREEN, LEAVE_SCREEN

SMALL = (80, 24)


def test_a_player_declares_hears_the_bell_rolls_and_leaves(duel):
    anna = duel.seat("Anna", size=SMALL)
    anna.type("pistol Bo\r")
    duel.until(lambda: "pistol" in duel.game.referee.store.save.did)
    anna.output, anna._fed = anna.output.replace(b"\a", b""), 0
    duel.game.begin("next")
    anna.wait_for("9d")
    anna.wait_to_hear("\a")
    anna.type("0/0\r")
    duel.until(lambda: "Anna typed the dice: 0/0" in duel.game.journal())
    anna.type("quit\r")
    assert (anna.last_words(), anna.status) == ("", 0)
    assert anna.output.startswith(ENTER_SCREEN.encode()) and anna.output.endswith(LEAVE_SCREEN.encode())


def test_changed_rows_add_up_to_what_a_fresh_login_sees(duel):
    first = duel.seat("audience", size=SMALL)
    for number, line in enumerate(["Anna hurt 3", "add 4 Thug", "Thug 2 remove", "Cleo is soaked", "end"]):
        duel.game.do(line)
        duel.game.do(f"say word {number}")
        first.wait_for(f"word {number}")
    second = duel.seat("audience", size=SMALL)
    second.wait_for("word 4")
    duel.until(lambda: first.text == second.text, lambda: f"{first.text}\n{second.text}")


def test_a_players_text_stays_text_on_every_screen(duel):
    anna, cleo = duel.seat("Anna"), duel.seat("Cleo", size=SMALL)
    anna.send("say \x1b]0;title\x07\x9b2J\u202e[b]bold[/x] end")
    cleo.wait_for("[b]bold[/x] end")
    assert not any(part in cleo.output for part in (b"\x1b]", "\x9b".encode(), "\u202e".encode()))


def test_a_stalled_client_is_sent_little_and_then_one_frame(duel):
    anna, cleo = duel.seat("Anna", size=SMALL), duel.seat("Cleo", size=SMALL)
    anna.connection._transport.pause_reading()
    before = len(anna.output), len(cleo.output)
    for number in range(60):
        duel.game.do(f"say line {number} " + str(number) * 20)
        cleo.wait_to_hear(f"line {number} ")
    anna.connection._transport.resume_reading()
    anna.wait_for("line 59")
    assert len(anna.output) - before[0] < 2 * limits.UNCONFIRMED_BYTES < len(cleo.output) - before[1]


@pytest.mark.parametrize(
    ("keys", "refusal"),
    [
        ("\x1b[200~" + "x" * 20_000 + "\x1b[201~", "A paste is at most 2,000 characters, and that was 20,000"),
        ("\x1b[200~" + "say hi\r" * 11 + "\x1b[201~", "A paste is at most 10 lines, and that was 11"),
        ("x\x7f" * 1_500, "Too fast"),
    ],
    ids=["characters", "lines", "keys"],
)
def test_too_much_at_once_is_refused_in_words(duel, keys, refusal):
    anna, before = duel.seat("Anna", size=SMALL), duel.game.referee.store.save
    anna.type(keys)
    anna.wait_for(refusal)
    assert duel.game.referee.store.save is before


def test_any_window_size_is_drawn_within_the_limit(duel):
    anna = duel.seat("Anna", size=(20_000, 10_000))
    anna.wait_for("At most 300×100")
    for number, size in enumerate([(1, 1), (0, 0), (5, 60), (200, 2), SMALL]):
        before = len(anna.output)
        anna.channel.change_terminal_size(*size)
        duel.until(lambda before=before: len(anna.output) > before)
        duel.game.do(f"say word {number}")
    anna.wait_for("word 4")


def test_a_seats_look_is_its_own(duel):
    anna = duel.enter(duel.invite("Anna"), size=SMALL, env={"LANG": "C"})
    anna.wait_for("Anna")
    assert anna.output.isascii()
    anna.type("theme light\runicode\r")
    duel.until(lambda: not anna.output.isascii())
    assert duel.game.library.setting("theme") == ""


def test_when_the_gm_opens_another_campaign_players_get_their_terminals_back(duel):
    anna, host = duel.seat("Anna", size=SMALL), duel.game.host
    host.open(host.new("Another", "fusion"))
    assert "closed the campaign" in anna.last_words()
    assert LEAVE_SCREEN.encode() in anna.output and b"Another" not in anna.output
