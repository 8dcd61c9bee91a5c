"""A whole evening in Danish, and one in Norwegian, have no English on the GM's screen or at a player's seat."""

import re
import tomllib
from pathlib import Path

import pytest

from campaigns.lexicon import lexicon
from engine.speech import as_typed, speaking
from referee.conversation import Conversation
from referee.seat import Seat
from referee.wording.lines import plain
from scripts import catalogs

EVENINGS = Path(__file__).parents[1] / "evenings"
PASTES = {"fusion": "Ida: STY 3, SMI 5, Nærkamp 2, kniv\n", "gurps": "Ida: ST 9, DX 13, IQ 10, HT 11\n"}
ALIKE = """
    arm at bare buffer ctrl dec dr dx en enter for gm grip have held hold hp ht ind int iq jan koo la mark menu min note
    odds over person pistol plan point revolver sat side smi sna st start sty sw tab test to type udh under viggo yd
"""
"""Words that English has in common with Danish or Norwegian, names of keys, and the games' abbreviations."""
OF_THE_RABBITS_RULES = {"speed", "move", "dodge", "fear", "check", "will"}
"""The Norwegian rules have these in English."""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}", " ", text).lower()))


@pytest.fixture(scope="module")
def english():
    """Every word of the program's English sentences, terms and lexicon."""
    originals = [text for entry in catalogs.read(catalogs.FOLDER / "da.po") for text in catalogs.forms(entry.id)]
    meanings = tomllib.loads(Path(lexicon.__file__).with_name("en.toml").read_text("utf-8"))
    return words_in(" ".join([*originals, *(word for category in meanings.values() for word in category)]))


def all_but_the_prompt(screen):
    """Returns the rows, without what is typed, the plain command that it means, cut words and a file's path."""
    *panes, _, hints = screen.split("\n")
    return [re.sub(r"^ *= [^·]*|\w+…", "", row) for row in (*panes, hints) if "recap.md" not in row]


def heard_by(player):
    with speaking(player.language):
        lines = [as_typed("sheet"), "state"]
    exchanges = [player.news(), *map(player.say, lines)]
    return [*player.questions(), *(text for each in exchanges for text in (*each.log, *each.story, each.reply.error))]


def play(gm, lines):
    """Yields each line of text that the GM or a player gets to see."""
    player = None
    for line in lines:
        if line == "r alle" and not gm.session.timeline.waiting:
            continue
        typed = line.removeprefix("! ")
        yield from all_but_the_prompt(gm.type(typed))
        yield from all_but_the_prompt(gm.type("\n"))
        editor = gm.shell.fight.prompt.editor
        assert bool(editor.text) == line.startswith("! "), (line, plain(gm.shell.message))
        editor.set("")
        if player is None and gm.world.people:
            player = Conversation(gm.session, Seat("Mette", characters=(1,)))
        if player:
            yield from heard_by(player)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "language"), [("fusion", "da"), ("gurps", "nb")])
def test_an_evening_has_no_english(seat, tmp_path, english, rules, language):
    options = "options = { ammunition = true }" if rules == "fusion" else ""
    campaign = tmp_path / "aften.toml"
    campaign.write_text(f'name = "Aften"\nrules = "{rules}"\nlanguage = "{language}"\n{options}', "utf-8")
    gm = seat("play", campaign, size=(110, 34))
    script = (EVENINGS / f"{rules}-{language}.txt").read_text("utf-8").splitlines()
    shown = list(play(gm, [line for line in script if not line.startswith("#")]))
    gm.type("<escape>")
    gm.shell.paste(PASTES[rules])
    shown += all_but_the_prompt(gm.type("\n"))
    assert gm.shell.page is gm.shell.fight and "Ida" in [person.name for person in gm.world.cast()]
    alike = set(ALIKE.split()) | (OF_THE_RABBITS_RULES if language == "nb" else set())
    foreign = {word: text for text in shown for word in words_in(text) & english - alike}
    assert foreign == {}
