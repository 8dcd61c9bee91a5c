"""From a terminal's bytes to keys."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.keys import Key, KeyReader, Paste, UnknownKey


def read(*packets, longest_paste=100):
    reader = KeyReader(longest_paste)
    found = [each for packet in packets for each in reader.feed(packet)] + reader.give_up()
    return [each.name if isinstance(each, Key) else each for each in found if not isinstance(each, UnknownKey)]


KNOWN = {
    "up": [b"\x1b[A", b"\x1bOA"],
    "home": [b"\x1b[H", b"\x1bOH", b"\x1b[1~", b"\x1b[7~"],
    "end": [b"\x1b[F", b"\x1b[4~", b"\x1b[8~"],
    "f1": [b"\x1bOP", b"\x1b[11~", b"\x1b[[A"],
    "f3": [b"\x1bOR", b"\x1b[13~", b"\x1b[[C"],
    "pageup": [b"\x1b[5~"],
    "delete": [b"\x1b[3~"],
    "shift+tab": [b"\x1b[Z"],
    "enter": [b"\r", b"\n", b"\r\n", b"\x1bOM"],
    "backspace": [b"\x7f", b"\x08"],
    "ctrl+z": [b"\x1a"],
    "ctrl+left": [b"\x1b[1;5D", b"\x1b[1;3D", b"\x1b\x1b[D", b"\x1b\x1bOD", b"\x1bOd", b"\x1bb"],
    "ctrl+right": [b"\x1b[1;5C", b"\x1bf"],
    " ": [b" ", "\xa0".encode(), "\u202f".encode(), b"\xa0"],
    "ctrl+w": [b"\x17", b"\x1b\x7f"],
    "ø": ["ø".encode(), "ø".encode("latin-1")],
    "å": ["å".encode(), "å".encode("latin-1")],
}
UNKNOWN = [
    *(b"\x1b[2;5~", b"\x1b[2~", b"\x1b[3;3~", b"\x1b\x1b[3~", b"\x1b\x1b[A", b"\x1b[1;3A", b"\x1b[2^", b"\x1b[3$"),
    *(b"\x1b[27;5;13~", b"\x1b[97;5u", b"\x1b[E", b"\x1bO2P", b"\x1b[I", b"\x1b[O", b"\x1b[201~", b"\x1b[12;40R"),
    *(b"\x1b[<0;10;10M", b"\x1b[M !!", b"\x1b[?2026;2$y", b"\x1b[?62;4c", b"\x1b]11;rgb:00/00/00\x07"),
    *(b"\x1bP>|xterm\x1b\\", b"\x1b[" + b"1;" * 40 + b"z", b"\x00", b"\x81"),
]


def one_by_one(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize("name", KNOWN)
def test_a_key_is_known_in_each_terminals_spelling_however_it_is_cut(name):
    for data in KNOWN[name]:
        assert read(b"a" + data + b"b") == read(*one_by_one(b"a" + data + b"b")) == ["a", name, "b"], data


@pytest.mark.parametrize("data", UNKNOWN)
def test_an_unknown_sequence_does_nothing(data):
    assert read(b"a" + data + b"b") == read(*one_by_one(b"a" + data + b"b")) == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b", ["escape"] * 2),
        (b"\x1bq", ["q"]),
        (b"\x1bPat\r", [*"Pat", "enter"]),
        (b"\x1b[1;", []),
    ],
)
def test_esc_alone_is_a_key_and_swallows_no_letter(data, keys):
    assert read(data) == keys


def test_each_enter_counts_however_it_is_spelled():
    assert read(b"\r\r\n\n\r\n") == ["enter"] * 4


def test_a_latin_1_letter_that_could_begin_utf8_does_not_wait_for_the_next_key():
    reader = KeyReader(100)
    assert (reader.feed(b"p\xe5"), reader.patience is not None) == ([Key("p")], True)
    assert (reader.give_up(), reader.patience) == ([Key("å")], None)
    assert read(b"\x1b[200~Kl\xf8ver\x1b[201~") == [Paste("Kløver", 6)]


def test_a_paste_is_one_thing_of_bounded_size_even_if_it_never_ends():
    data = b"\x1b[200~one\r\x1b[Atwo\x1b[201~x"
    assert read(data) == read(*one_by_one(data)) == [Paste("one\r\x1b[Atwo", 10), "x"]
    assert read(b"\x1b[200~" + b"x" * 50, b"y" * 50, longest_paste=3) == [Paste("xxx", 100)]


@given(st.lists(st.sampled_from([*UNKNOWN, b"\x1b", b"[", b"O", b"]", b"\\", b"1", b"\x1b[200~", b"M", b"\xc3"])))
def test_after_any_input_and_a_pause_typing_works(packets):
    reader = KeyReader(10)
    for packet in packets:
        reader.feed(packet)
    while reader.patience is not None:
        reader.give_up()
    assert reader.feed(b"a") == [Key("a")]
