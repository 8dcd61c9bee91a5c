"""The table's trust: a player's dice are final once seen, and what is secret stays so however the story goes on."""

import json

import pytest
from msgspec.structs import replace

from referee import exporting
from referee.conversation import Conversation
from referee.seat import AUDIENCE, GM, Seat
from referee.secrecy.known import known_world
from tests.demos import demo_document, every_game

CHECKS = {"fusion": "SMI+athletics", "gurps": "DX", "gurps4": "DX"}


class Player:
    """A seat in line mode, which keeps all that it has been sent."""

    def __init__(self, game, name=None):
        session = game.referee
        people = [person.id for person in session.world.cast() if person.name == name]
        self.conversation = Conversation(session, Seat(name, tuple(people)) if name else AUDIENCE)
        session.timeline.seated = [*session.timeline.seated, *people]
        self.heard = ""

    def send(self, line):
        reply = self.conversation.as_json(self.conversation.say(line, as_json=True))
        self.heard += json.dumps(reply, ensure_ascii=False)
        return reply


def all_that_players_can_read(game, *players):
    """In lower case."""
    session = game.referee
    for player in players:
        player.send("state")
    texts = [player.heard for player in players]
    texts += [line.text for step in session.log(AUDIENCE) for line in step.story]
    texts += [*session.view(AUDIENCE).summary().as_text(), exporting.export(session, "recap", everything=True)]
    return "\n".join(texts).lower()


@pytest.fixture
def ambush(table, rules):
    """Hero and Friend against Brute, with Lurker hidden, and the kind Shade hidden and due in round 2."""
    document = demo_document(rules)
    sheet = document["characters"][0]
    document["characters"] = [
        sheet | {"name": "Hero"},
        sheet | {"name": "Friend"},
        sheet | {"name": "Brute", "side": "foes"},
        sheet | {"name": "Lurker", "side": "foes"},
        sheet | {"name": "Shade", "side": "foes", "template": True},
        sheet | {"name": "Wolf", "side": "foes", "template": True},
    ]
    hidden = [{"name": "Lurker", "hidden": True}, {"name": "Shade", "hidden": True, "round": 2}]
    document["encounters"] = [{"name": "ambush", "with": ["Hero", "Friend", "Brute", *hidden]}]
    game = table(document, dice=None)
    game.do("snapshot before")
    game.do("start ambush")
    return game


def play(game, *lines):
    for line in lines:
        game.accept(line)


@every_game
@pytest.mark.parametrize("first", ["Hero", "Friend"])
def test_a_player_cannot_take_back_dice_that_the_app_has_rolled(ambush, rules, first):
    players = {name: Player(ambush, name) for name in ("Hero", "Friend")}
    ambush.begin(f"party check {CHECKS[rules]}")
    assert players[first].send("r")["ok"]
    save = ambush.referee.store.save
    assert "only the GM" in players[first].send("back")["error"]
    assert ambush.referee.store.save is save


@every_game
def test_a_player_can_mend_a_typo_in_their_own_dice_but_not_undo_the_gms_change(ambush, rules):
    hero, _ = Player(ambush, "Hero"), Player(ambush, "Friend")
    ambush.begin(f"party check {CHECKS[rules]}")
    ambush.accept("Hero harder 1")
    assert hero.send("1/0" if rules == "fusion" else "11")["ask"] is None
    assert hero.send("back")["ask"]["who"] == "Hero"
    assert "the GM's" in hero.send("back")["error"]


@every_game
def test_the_gms_record_keeps_the_dice_that_were_withdrawn(ambush, rules):
    hero, _ = Player(ambush, "Hero"), Player(ambush, "Friend")
    ambush.begin(f"party check {CHECKS[rules]}")
    hero.send("r")
    faces = " ".join(ambush.referee.timeline.waiting.reached.settled[0].result.faces)
    play(ambush, "back", "Hero easier 1", "Hero r", "back", "r all")
    assert f"the answer \\[{faces}\\] is withdrawn for Hero" in exporting.export(ambush.referee, "markdown")
    assert "withdrawn" not in all_that_players_can_read(ambush, hero)


@every_game
@pytest.mark.parametrize(
    "lines",
    [
        ["say Lurker is near", "undo", "undo"],
        ["say LURKER is near", "restore before"],
        ["undo", "say lurker is near"],
        ["say Shade is near"],
        ["say Two shades are near"],
        ["round", "park", "say Shade is near", "say Lurker is near"],
        ["say Lurker is near", "Lurker rename Stranger"],
        ["say Lurker is near", "Lurker rename Stranger", "Stranger reveal"],
        ['Hero is "guarding Lurker"', "Lurker rename Stranger", "Stranger reveal"],
        ['Hero is "guarding Shade"', "end", "start", 'Hero not "guarding shade"'],
        ["round", 'Hero is "guarding Shade"', "end"],
        ["round", 'Hero is "guarding Shade"', "park"],
        ["round", 'Hero is "guarding Shade" for 3', "park", "resume"],
        ["round", 'Hero is "guarding Shade"', "Shade remove", "end", "add Brute"],
    ],
    ids=", ".join,
)
def test_text_that_named_someone_hidden_stays_back(ambush, lines):
    hero = Player(ambush, "Hero")
    ambush.referee.timeline.seated = []
    play(ambush, *lines)
    read = all_that_players_can_read(ambush, hero)
    assert "hero" in read
    assert "shade" not in read
    assert "lurker" not in read


@every_game
def test_what_is_said_while_a_roll_is_open_stays_back_after_undo(ambush, rules):
    hero = Player(ambush, "Hero")
    play(ambush, f"Hero check {CHECKS[rules]}", "say Lurker is near", "undo")
    play(ambush, "Lurker rename Stranger")
    assert "lurker" not in all_that_players_can_read(ambush, hero)


@every_game
def test_reveal_lets_out_what_was_held_back_for_good(ambush):
    assert "only after reveal" in ambush.preview("say Lurker is near")
    play(ambush, "say Lurker is near", 'Hero is "guarding Lurker"', "Lurker reveal", "end", "say Lurker is gone")
    read = all_that_players_can_read(ambush, Player(ambush, "Hero"))
    assert [text in read for text in ("lurker is near", "guarding lurker", "lurker is gone")] == [True, True, True]


@every_game
def test_what_everyone_has_heard_does_not_vanish_when_someone_of_that_name_hides(ambush):
    play(ambush, "say A wolf howls", "add Wolf hidden")
    assert "a wolf howls" in all_that_players_can_read(ambush)


@every_game
@pytest.mark.parametrize("ending", [["end"], ["park"], ["Wolf 3 remove", "end"], ["end", "Wolf 3 spare", "add Wolf 2"]])
def test_copies_keep_the_players_numbers_after_the_fight(ambush, ending):
    hero = Player(ambush, "Hero")
    ambush.referee.timeline.seated = []
    play(ambush, "add Wolf hidden", "add 2 Wolf", "Wolf 3 hurt 2", *ending)
    read = all_that_players_can_read(ambush, hero)
    assert "wolf 2" in read
    assert "wolf 3" not in read


@every_game
def test_a_player_hears_of_a_hidden_attacker_as_someone_and_the_gm_is_offered_reveal(ambush, rules):
    hero = Player(ambush, "Hero")
    session = ambush.referee
    weapon = session.game.display.attack_names(session.world.house, session.world.cast()[0])[0]
    ambush.begin(f"Lurker {weapon} Hero")
    questions = []
    while session.world.fight.round < 6 and not session.world.cast()[0].down:
        questions += hero.send("state")["asks"]
        ambush.accept("r" if session.timeline.waiting else "next")
    assert "Players hear of Lurker as “someone”; Lurker reveal shows who" in ambush.log
    read = all_that_players_can_read(ambush, hero)
    assert any("someone" in line.text.lower() for step in session.log(AUDIENCE) for line in step.story)
    assert any("someone" in question["text"] for question in questions)
    assert "lurker" not in read
    assert f"someone's {weapon.lower()}" not in read


def test_a_question_tells_a_player_nothing_of_the_foes_size(table):
    asked = []
    for size in (0, 3):
        game = table("gurps4", dice=None)
        hero, foe = [person.name for person in game.referee.world.cast()[:2]]
        play(game, f"{foe} side foes", f"{foe} set sm {size}", f"add {hero}, {foe}", f"{hero} move before {foe}")
        player = Player(game, hero)
        while game.state["turn"] != hero:
            game.accept("next")
        asked.append(player.send(f"punch {foe}")["ask"])
        assert ("size" in game.send("state")["ask"]["traits"]) == bool(size)
    assert asked[0] == asked[1]


@every_game
def test_a_players_world_has_none_of_the_foes_plans(ambush):
    play(ambush, "all auto")
    session = ambush.referee
    hero, _, brute = session.world.fighters()[:3]
    known = known_world(session.world, session.game.rules, Seat("Hero", (hero.id,)))
    targets = [
        [act.target for act in session.game.display.intent(world, brute).acts] for world in (session.world, known)
    ]
    assert any(targets[0])
    assert not any(targets[1])


@every_game
def test_auto_for_a_side_leaves_a_seated_players_plan_alone(ambush, rules):
    hero = Player(ambush, "Hero")
    session = ambush.referee
    if rules != "fusion":
        play(ambush, "Hero move after Friend", "Hero move after Brute")
        while ambush.state["turn"] == "Hero":
            ambush.accept("next")
    assert hero.send({"fusion": "dodge", "gurps": "flee", "gurps4": "flee"}[rules])["ok"]

    def plans():
        view = session.view(GM)
        return {row.name: view.doing(row).acts for row in view.rows}

    before = plans()
    assert "no change for Hero" in ambush.preview("all auto")
    ambush.accept("all auto")
    assert plans()["Hero"] == before["Hero"]
    assert plans()["Friend"] != before["Friend"]
    ambush.accept("Hero auto")
    assert plans()["Hero"] != before["Hero"]


@every_game
def test_a_saved_question_that_cannot_be_replayed_is_cancelled_and_nothing_else_is_lost(ambush, rules):
    Player(ambush, "Hero")
    play(ambush, "Friend hurt 1", f"Hero check {CHECKS[rules]}", "note the key is under the mat")
    store = ambush.referee.store
    world = store.save.world
    unknown = replace(store.save.run.sent, action={"type": "NoSuchAction"})
    store.commit(replace(store.save, run=replace(store.save.run, sent=unknown)))
    reply = ambush.restart()
    assert "was cancelled: this holmgang cannot read the command" in reply["log"][0]
    assert (reply["ask"], ambush.referee.world) == (None, world)
    assert "Note: the key is under the mat" in ambush.journal()
    assert ambush.do("Friend heal 1")["ok"]
