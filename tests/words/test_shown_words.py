"""What a Danish or Norwegian screen shows, of names and of commands to try, is understood when it is typed."""

import pytest

from campaigns.lexicon.lexicon import meanings
from campaigns.translations.catalogs import catalog_of
from engine.speech import as_typed, called, speaking, term
from games.registry import GAMES
from referee.conversation import Conversation
from referee.seat import AUDIENCE, GM, Sender
from scripts import catalogs

every_language = pytest.mark.parametrize("language", ["da", "nb"])
HEROES = {"fusion": "STY 3 SMI 3 KOO 3 UDH 3 melee 2 good fate 2 pistol", "gurps": "ST 10 DX 12", "gurps4": "ST 10"}


def evening(table, rules, language, *lines):
    options = {"ammunition": True} if rules == "fusion" else {}
    game = table({"name": "Aften", "rules": rules, "language": language, "options": options}, dice=None)
    for line in (f"meet Ida {HEROES[rules]} side party", *lines):
        game.do(line)
    return game


def meaning(game, line):
    with speaking(game.conversation.language):
        return game.parser.parse(line, Sender(GM, selected="Ida")).order.what


@every_language
@pytest.mark.parametrize("rules", ["fusion", "gurps", "gurps4"])
def test_every_stock_kind_has_a_name_that_can_be_typed(table, rules, language):
    game = evening(table, rules, language)
    for kind in GAMES.sheets(rules).stock_names:
        word = catalog_of(language).pgettext("kind", kind)
        assert kind in meanings("kind", word, (language,))
        assert game.do(f"add 2 {word}")["state"]["people"].keys() >= {f"{kind} 1", f"{kind} 2"}
        assert f"{word} 2" in game.do(f"{word} 2 is glad")["story"][0]
        assert meaning(game, f"{word} fold") == meaning(game, f"{kind} fold")


def test_the_table_hears_a_kind_in_its_language_and_scripts_get_the_stored_name(table):
    game = evening(table, "fusion", "da", "add 2 Thug, Ida", "Thug 2 dice table", "Bølle 1 flee")
    ask = game.begin("Bølle 2 check STY")["ask"]
    assert (ask["who"], ask["text"][:8]) == ("Thug 2", "Bølle 2,")
    game.accept("1/0")
    assert game.rolls[0]["who"] == "Thug 2"
    game.do("round")
    assert "Flygtet: Bølle" in game.do("end")["story"]
    game.do("Bølle 2 spare")
    assert game.do("Bølle 2 is prone")["story"] == ["Bølle 2 er liggende"]
    assert "Ida mødte Bølle ×2." in game.do("recap")["log"]
    game.do("language en")
    assert "Ida met Thug ×2." in game.do("recap all")["log"]


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["meet Fox Mulder ST 9"], "Fox Mulder"),
        (["meet Fox ST 9"], "Fox"),
        (["meet Sentry 7 ST 9"], "Sentry 7"),
        (["add 2 Fox ST 9"], "Fox 2"),
        (["add 2 Fox", "Fox 2 rename Old Fox"], "Old Fox"),
        (["meet Rev ST 9", "add Fox"], "Fox"),
    ],
)
def test_a_given_name_stays_and_is_not_taken_by_a_kind(table, lines, name):
    game = evening(table, "gurps", "nb", *lines)
    assert game.do(f'"{name}" is glad')["story"] == [f"{name} er glad"]


def test_what_the_gm_writes_stays_as_it_is(table):
    game = evening(table, "gurps", "nb", "add Fox")
    assert game.do("note Fox er et engelsk ord")["story"] == ["Notat: Fox er et engelsk ord"]
    assert game.refuse("Ida check Fox").startswith("'Fox'")


@pytest.mark.parametrize("text", ["Rev i sikte", "Reven lusker", "revens spor", "Det er rever her", "Fox!"])
def test_a_hidden_kind_is_a_secret_under_its_translated_name_too(table, text):
    game = evening(table, "gurps", "nb", "add Ida, Weasel, Fox hidden")
    audience = Conversation(game.referee, AUDIENCE)
    game.do(f"say {text}")
    game.do(f'Ida is "{text}"')
    assert audience.news().log == []
    assert text.lower() not in str(audience.say("state").log).lower()
    refusals = [audience.say(f"why {name}").reply.error.replace(name, "") for name in ("Rev", "Ulv")]
    assert refusals[0] == refusals[1] != ""
    game.do("Rev reveal")
    assert text in game.do("recap")["log"]


FUSION_FIGHT = ("add Ida, 2 Thug", "Ida place 0", "Thug place 1", "Ida hurt 2 torso")
RABBITS_FIGHT = ("add Ida, 2 Weasel", "Ida place 0", "Weasel place 1")
HINTS = {
    "fusion": [
        *("end", "roster", "recap", "menu", "why", "hurt 2 hd", "reroll", "round", "dodge", "sheet", "quit", "back"),
        *("next", "undo", "notes", "options", "park", "parry", "reload", "wait", "flee", "surrender", "help", "auto"),
        *("add 3 thug", "add 2 detective", "close {foe}", "aim {foe}", "{who} spare", "{who} fold", "{who} auto"),
    ],
    "gurps": ["wait", "flee", "hold", "seize {foe}", "close {foe}", "add 3 weasel", "add 2 rabbit"],
    "gurps4": ["add 3 bandit", "add 2 guard"],
}


@every_language
@pytest.mark.parametrize("rules", HINTS)
def test_a_hint_means_what_the_english_one_does(table, rules, language):
    fight = {"fusion": FUSION_FIGHT, "gurps": RABBITS_FIGHT, "gurps4": ()}[rules]
    game = evening(table, rules, language, *fight)
    foe = "Thug 2" if rules == "fusion" else "Weasel 2"
    for hint in HINTS[rules]:
        with speaking(game.conversation.language):
            shown = called(as_typed(hint, who=foe, foe=foe))
        assert meaning(game, shown).__class__ is meaning(game, hint.format(who=foe, foe=foe)).__class__, shown
        if hint not in ("sheet", "notes"):  # Their requests hold a function.
            assert meaning(game, shown) == meaning(game, hint.format(who=foe, foe=foe)), shown


@every_language
def test_every_verb_that_is_shown_is_a_command(table, language):
    game = evening(table, "fusion", language, *FUSION_FIGHT)
    entries = catalogs.read(catalogs.FOLDER / f"{language}.po")
    shown = [
        entry.string for entry in entries if entry.context == catalogs.COMMAND and entry.id in game.parser.commands
    ]
    assert len(shown) > 30
    with speaking(game.conversation.language):
        previews = {verb: game.referee.preview(Sender(GM, selected="Ida"), verb).text for verb in shown}
    assert {verb: text for verb, text in previews.items() if text.startswith("'")} == {}


@every_language
@pytest.mark.parametrize(
    "line",
    [
        "pistol Thug 1 harder 1",
        "pistol Thug 1 easier 1",
        "pistol Thug 1 fate 1",
        "pistol Thug 1 fatedice 1",
        "pistol Thug 1 range 5",
        "pistol Thug 1 shots 2",
        "pistol Thug 1 cover 50",
        "pistol Thug 1 moving 1",
        "pistol Thug 1 and dodge",
        "dodge late",
        "check STY secret",
        "check STY using torso",
        "check KOO+missile vs 5",
        "keep both",
        "map 20x12",
        "treat Ida torso",
        "add Cop hidden",
        "pass 8h harsh",
    ],
)
def test_the_options_that_a_refusal_offers_are_taken(table, language, line):
    game = evening(table, "fusion", language, *FUSION_FIGHT)
    with speaking(game.conversation.language):
        words = [term(word) if word in ("torso", "both") else as_typed(word) for word in line.split()]
    assert meaning(game, " ".join(words)) == meaning(game, line)


@every_language
def test_every_weapon_can_be_typed_as_it_is_shown(table, language):
    weapons = [raw["name"] for raw in GAMES.sheets("fusion").stock["weapons"]]
    game = evening(table, "fusion", language, f"Ida set weapons {', '.join(weapons)}", *FUSION_FIGHT)
    for weapon in weapons:
        with speaking(game.conversation.language):
            shown = term(weapon)
        assert meaning(game, f"{shown} Bølle 1") == meaning(game, f"{weapon} Thug 1"), shown


@pytest.mark.parametrize(
    ("rules", "before", "plain", "danish", "norwegian"),
    [
        ("fusion", "Ida is held", "not held", "er ikke fastholdt", "er ikke fastholdt"),
        ("fusion", "Ida is dead", "not dead", "er ikke død", "er ikke død"),
        ("fusion", "Ida surrender", "not surrendered", "er ikke ude af kampen", "er ikke overgitt"),
        ("fusion", "state", "hurt 2", "tager 2 skade", "tar 2 skade"),
        ("fusion", "state", "heal 2", "heler 2", "leges 2"),
        ("fusion", "state", "cover 0", "dækning 0", "dekning 0"),
        ("fusion", "state", "place 3", "plads 3", "plass 3"),
        ("fusion", "state", "side foes", "side fjenderne", "side fiendene"),
        ("fusion", "state", "dice table", "dice bordet", "dice bordet"),
        ("fusion", "state", "trait good Modig", "skæbnetræk god Modig", "skjebnetrekk god Modig"),
        ("fusion", "map 9x9", "place B2", "plads B2", "plass B2"),
        ("gurps", "Ida is prone", "stand", "rejs dig", "reis deg"),
        ("gurps", "Ida is unconscious", "not unconscious", "er ikke bevidstløs", "er ikke bevisstløs"),
        ("gurps", "Ida hurt 2", "heal all", "heler helt", "leges helt"),
        ("gurps", "state", "go 5", "gå til 5", "gå til 5"),
    ],
)
def test_a_line_that_a_refusal_advises_is_taken(table, rules, before, plain, danish, norwegian):
    for language, line in (("da", danish), ("nb", norwegian)):
        game = evening(table, rules, language, *(FUSION_FIGHT if rules == "fusion" else RABBITS_FIGHT), before)
        assert meaning(game, f"Ida {line}") == meaning(game, f"Ida {plain}"), line


@every_language
def test_what_enter_types_for_the_gm_is_in_their_words(table, language):
    game = evening(table, "gurps", language, "add Weasel", "Weasel is prone")
    with speaking(game.conversation.language):
        command = game.view.on_enter.command
    assert command == {"da": '"Væsel" rejs dig', "nb": '"Snømus" reis deg'}[language]
    assert game.do(command)["state"]["people"]["Weasel"]["conditions"] == []


@pytest.mark.parametrize(
    ("language", "line", "preview"),
    [
        ("en", "Ida hurt 1", "Ida: 1 hit point lost, past DR, torso"),
        ("en", "Ida heal 1d", "Ida: 1d6 hit points back, up to full"),
        ("da", "Ida tire 2", "Ida: mister 2 FP"),
        ("nb", "Ida heal 2", "Ida: får tilbake 2 HP, høyst til fullt"),
        ("da", "Ida hurt 2 cut", "hurt giver ren skade uden type; hit 2 cut medregner DR og faktorer"),
    ],
)
def test_the_fourth_editions_wounds_are_previewed_in_the_readers_language(table, language, line, preview):
    game = evening(table, "gurps4", language)
    with speaking(game.conversation.language):
        assert game.preview(line) == preview
