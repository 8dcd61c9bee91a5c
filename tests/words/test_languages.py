"""Every catalog is whole, and each reader gets their own language."""

import ast
import json
import subprocess
import sys
from gettext import NullTranslations
from string import Formatter

import pytest

from benchmarks.terminal import HOLMGANG, Terminal
from campaigns.translations.catalogs import catalog_of, languages
from engine.speech import say, speaking
from games.registry import GAMES
from referee.commands.all_commands import all_commands
from referee.host import Host
from referee.seat import GM
from scripts import catalogs
from tests.seats.conftest import duel, house  # noqa: F401
from tests.table import SCENARIOS
from tests.test_command_line import holmgang
from tests.test_transcripts import TRANSCRIPTS, played_through

FUSION = str(SCENARIOS / "fusion.toml")
every_catalog = pytest.mark.parametrize("language", sorted(path.stem for path in catalogs.FOLDER.glob("*.po")))
DANISH = {"LC_ALL": "", "LC_CTYPE": "", "LC_MESSAGES": "", "LANG": "da_DK.UTF-8"}
MADE_UP = {"muddy", "shout", "xblade", "xdart", "xgun", "xmace", "xrip", "xspin"}
"""Names in the transcripts that no rules know."""


def catalog_file(language):
    return catalogs.read(catalogs.FOLDER / f"{language}.po")


def slots(text):
    """The names of its slots, each with its format. A language may leave out the thousands' comma."""
    return {(name, form.replace(",", "")) for _, name, form, _ in Formatter().parse(text) if name is not None}


def literals_said(path):
    """The sentences in a file, as Python's own parser finds them."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        is_said = isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalogs.SAYING
        if is_said and node.args and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value


@pytest.fixture(scope="module")
def sentences():
    return catalogs.template()


def test_the_extraction_finds_every_sentence_of_the_source(sentences):
    said = {text for path in catalogs.sources() for text in literals_said(path)}
    assert "{who} hits {other}" in said
    assert sorted(text for text in said if text not in sentences) == []


@every_catalog
def test_every_sentence_has_a_translation(sentences, language):
    catalog = catalog_file(language)

    def is_translated(sentence):
        entry = catalog.get(sentence.id, sentence.context)
        return entry and not entry.fuzzy and all(catalogs.forms(entry.string))

    assert [sentence.id for sentence in sentences if sentence.id and not is_translated(sentence)] == []


@every_catalog
def test_a_translation_has_the_slots_of_its_original(language):
    wrong = [
        text
        for entry in catalog_file(language)
        for text in catalogs.forms(entry.string)
        if entry.id and text and slots(text) not in map(slots, catalogs.forms(entry.id))
    ]
    assert wrong == []


@every_catalog
def test_the_compiled_catalog_is_up_to_date(language):
    assert (catalogs.FOLDER / f"{language}.mo").read_bytes() == catalogs.compiled(catalog_file(language))


class TermsAskedFor(NullTranslations):
    def __init__(self):
        super().__init__()
        self.names = set()

    def pgettext(self, context, message):
        if context == catalogs.TERM:
            self.names.add(message)
        return message


@pytest.mark.slow
@pytest.mark.parametrize("game", ["fusion", "rabbits"])
def test_every_term_of_an_evening_is_translated(table, monkeypatch, game):
    asked = TermsAskedFor()
    monkeypatch.setattr("referee.seat_language.catalog_of", lambda language: asked)
    for path in (path for path in TRANSCRIPTS if path.parent.name == game):
        played_through(table, path).send("recap all")
    terms = {name for name in asked.names - MADE_UP if not any(map(str.isdigit, name))}
    assert {"head", "wounded"} <= terms
    for language in languages()[1:]:
        translated = {entry.id for entry in catalog_file(language) if entry.context == catalogs.TERM and entry.string}
        assert sorted(terms - translated) == [], language


def shoot(game):
    for line in ("start duel", "Bo is prone", "Anna pistol Bo"):
        game.do(line)
    return game.begin("next")


def test_json_keeps_its_english_keys_roll_names_and_conditions(table):
    english, danish = table("fusion"), table("fusion")
    danish.do("language da")
    for game in (english, danish):
        assert shoot(game)["ask"]["roll"] == "attack"
        game.accept("2/0")
        game.accept("round")
        while game.reply["ask"]:
            game.accept("r all")
    assert danish["Bo"]["conditions"] == ["prone"]
    assert danish.state["people"] == english.state["people"]
    assert danish.reply.keys() == english.reply.keys()
    assert danish.rolls == english.rolls
    assert "Først Anna (initiativ 2)" in danish.story


def test_an_old_evening_reads_in_the_new_language(table):
    game = table("fusion")
    game.do("start duel")
    game.do("Bo hurt 4 right arm")
    game.do("end")
    game.restart()
    game.do("language dansk")
    assert "Bo tager 4: højre arm 4, såret" in game.do("find Bo")["log"]
    assert "Bo fik skade i højre arm (såret)" in " ".join(game.do("recap all")["log"])


def test_a_ruling_is_told_in_the_campaigns_language(table):
    game = table("fusion")
    game.do("language da")
    shoot(game)
    game.accept("2/0")
    assert "Tilbage: svaret 2/0 fra Anna er trukket tilbage" in game.accept("back")["log"]


def test_two_seats_read_one_fight_in_their_own_languages_and_keep_them(duel):  # noqa: F811
    code = duel.invite("Anna")
    anna = duel.enter(code, size=(80, 24))
    cleo = duel.seat("Cleo", size=(80, 24))
    anna.wait_for("Actions")
    anna.type("language da\r")
    anna.wait_for("Handlinger")
    assert duel.game.do("Bo is prone")["story"] == ["Bo is prone"]
    anna.wait_for("Bo er liggende")
    cleo.wait_for("Bo is prone")
    anna.connection.abort()
    duel.enter(code, size=(80, 24)).wait_for("Bo er liggende")


@pytest.mark.parametrize(
    ("locale", "language"),
    [("da_DK.UTF-8", "da"), ("nb_NO.UTF-8", "nb"), ("no_NO", "nb"), ("fi_FI", "en"), ("C", "en")],
)
def test_the_locale_sets_a_new_campaign_and_the_demo(tmp_path, locale, language):
    host = Host(tmp_path, GAMES, locale=locale)
    for opener in (host.new("Ny", "fusion"), host.demo("fusion")):
        host.open(opener)
        assert host.session.world.language == language
    host.close()


def test_a_demo_has_its_name_notes_and_narration_in_the_language_of_the_locale(tmp_path):
    host = Host(tmp_path, GAMES, locale="nb_NO.UTF-8")
    host.open(host.demo("gurps"))
    assert host.session.world.name == "Skumringspatruljen"
    assert host.session.world.fight.notes.startswith("De har luktet blodet")
    assert any("halter inn i hekken" in line.text for step in host.session.log(GM) for line in step.story)
    host.close()


def test_the_demo_has_its_danish_letters_even_where_that_locale_is_not_installed():
    with Terminal([HOLMGANG, "demo", "fusion"], env=DANISH) as terminal:
        terminal.wait_for("erklæring")


def test_the_locale_leaves_a_campaign_file_in_english():
    _, out, _ = holmgang("run", FUSION, "--json", stdin=b"start duel\n", **DANISH)
    assert "Round 1" in json.loads(out)["log"]


@pytest.mark.parametrize(("line", "opened"), [("state", []), ("language da", ["da.mo"])])
def test_english_opens_no_catalog(line, opened):
    holmgang("run", FUSION, stdin=f"{line}\n".encode())
    code = f"""
import os, sys, tui.main
files = []
sys.addaudithook(lambda event, args: event == "open" and files.append(os.path.basename(str(args[0]))))
tui.main.main(["run", {FUSION!r}])
print([name for name in files if name.endswith(".mo")])
"""
    result = subprocess.run([sys.executable, "-c", code], input=b"start duel\nstate\n", capture_output=True, timeout=60)
    assert result.stdout.decode().splitlines()[-1] == str(opened)


def test_a_language_that_is_not_installed_reads_as_english():
    with speaking(catalog_of("xx")):
        assert say("Round {number}", number=1) == "Round 1"


@pytest.mark.parametrize("game", ["fusion", "gurps"])
def test_a_players_help_is_marked_for_translation(table, sentences, game):
    offered = [command for command in all_commands(table(game).parser.grammar) if command.players]
    texts = {text for command in offered for text in (command.section, command.summary)}
    assert len(texts) > 20
    assert sorted(text for text in texts if text not in sentences) == []
