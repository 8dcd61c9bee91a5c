import pytest

from referee.seat import AUDIENCE
from tests.demos import every_game


@pytest.fixture
def both(seat, rules):
    gm = seat("demo", rules)
    return gm, seat("watch", gm.world.name, size=(120, 200))


@every_game
def test_nothing_gives_a_hidden_combatant_away(both):
    gm, players = both
    gm.size = players.size
    foe = next(person for person in gm.world.fighters() if person.side == "foes")
    gm.type(f"{foe.name} hide\nnote secret plans\n")
    for _ in range(25):
        gm.type("\n")
        assert foe.name not in players.text
        assert "secret" not in players.text
        assert ("▸" in players.text) == ("▸" in gm.text)
    assert "Round 2" in players.text
    gm.type(f"{foe.name} reveal\n")
    assert f"{foe.name} comes into view" in players.text


@every_game
def test_foes_are_told_in_words_and_nothing_can_be_changed(both, rules):
    gm, players = both
    foe = next(person for person in gm.world.fighters() if person.side == "foes")
    gm.type(f"{foe.name} hurt 4\nround\n")
    phrases = [each for step in gm.session.log(AUDIENCE) for each in step.phrases]
    told = [each.text for each in phrases if each.text.startswith(foe.name) and " closes " not in each.text]
    names = [person.name for person in gm.world.fighters()]
    for line in told:
        for name in names:
            line = line.replace(name, "")
        assert not any(char.isdigit() for char in line)
    assert told
    save = gm.session.store.folder.current.read_bytes()
    players.type("round\n<ctrl+z>")
    assert gm.session.store.folder.current.read_bytes() == save
    assert players.matches(f"{rules}-watch")


@every_game
def test_the_view_follows_a_renamed_campaign_and_says_when_it_is_gone(both):
    gm, players = both
    gm.type("campaigns\nrElsewhere\nqround\n")
    assert "Elsewhere · round 2" in players.text
    gm.type("campaigns\nd")
    assert "The campaign is gone" in players.text
