"""Turning a save into text."""

import tomli_w
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.saves import save_file
from games.registry import GAMES
from tests.demos import demo_fight, every_game


@every_game
def test_only_what_has_changed_is_encoded_again(table, rules, monkeypatch):
    game, writer = demo_fight(table, rules), save_file.Writer()
    writer.dumps(game.referee.store.save)
    game.do(f'"{game.referee.world.fighters()[0].name}" is muddy')
    save, encoded, dumps = game.referee.store.save, [], tomli_w.dumps
    afresh = save_file.Writer().dumps(save)
    monkeypatch.setattr(tomli_w, "dumps", lambda document: encoded.append(document) or dumps(document))
    assert writer.dumps(save) == afresh
    assert [len(document["people"]) for document in encoded if "people" in document] == [1]
    assert not any("sheets" in document or "encounters" in document for document in encoded)


def test_any_text_comes_back_as_a_key_and_as_a_value(table):
    save = table("fusion").referee.store.save
    person = save.world.people[1]

    @given(st.text())
    @example("".join(map(chr, range(256))))
    def holds(text):
        world = replace(save.world, people={1: replace(person, notes=text, conditions={text: 0})})
        read = save_file.loads(save_file.Writer().dumps(replace(save, world=world, did=text)), GAMES)
        assert (read.world, read.did) == (world, text)

    holds()
