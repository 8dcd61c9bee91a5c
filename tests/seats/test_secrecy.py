"""Through seeded random fights, no byte sent to a seat holds a secret, and no seat changes what is not its own."""

import random
import re

from engine.world import PARTY
from referee.seat import GM
from tests.demos import demo_document, every_game, random_command
from tests.strength import seeds

# Every secret has "zq" in it, which nothing public has.
LURKER, KIND = "Lurkerzq", "Shadezq"
CHECKS = {"fusion": "SMI+athletics", "gurps": "DX", "gurps4": "DX"}
NOT_A_PLAYERS = [
    *(
        "next",
        "round",
        "end",
        "undo",
        "redo",
        "start",
        "pass 1h",
        "all auto",
        "foes auto",
        "retarget",
        "reroll",
        "r all",
    ),
    *("note mine", "notes", "why", "recap", "seats", "invite audience", "uninvite {other}", "snapshot s", "snapshots"),
    *("forecast", "roster", "options", "campaigns", "add {foe}", "park", "restore s", "{me} edit", "{foe} sheet"),
    *("{me} heal 9", "{me} hurt 1", "{me} hide", "{me} is flying", "{me} rename Boss", "{me} side foes", "{me} remove"),
    *("{other} wait", "{other} r", "{me}, {other} wait", "{foe} wait", "{foe} reveal"),
    *("{other} check {check}", "{me} check {check} secret", "{me} check {check} vs {foe} {check}", "{other} surrender"),
    *("{foe} {attack} {me}", "odds {foe} {attack} {me}", "{me} wait and {other} wait", '"{other}" flee'),
]
A_PLAYERS = [
    *("party wait", "all wait"),  # They go through if the player's own character is the last one standing.
    *("{attack} {foe}", "{me} {attack} {foe}", "wait", "r", "r", "back", "check {check}", "roll 2d6", "say hello"),
    *("odds {attack} {foe}", "state", "help", "sheet", "{other} sheet", "find lurker", "find shade", "find secret"),
    *(
        "{attack} lurker",
        "{attack} Lurkerz",
        "{attack} sh",
        "Lurkerzz wait",
        "{attack} foes",
        "{attack} nobody",
        "help notes",
    ),
]


def secret_campaign(rules):
    document = demo_document(rules)
    hero = document["characters"][0]
    for character in document["characters"]:
        character["notes"] = "a secret zq of the sheet"
    for name, is_kind in ((LURKER, False), (KIND, True)):
        document["characters"].append(hero | {"name": name, "side": "foes", "template": is_kind})
    encounter = document["encounters"][0]
    encounter |= {"name": "Plotzq", "notes": "a secret zq of the encounter"}
    encounter["with"] = [
        *encounter["with"],
        {"name": LURKER, "hidden": True},
        {"name": KIND, "count": 2, "hidden": True},
    ]
    document["encounters"] = [encounter]
    return document


def gm_line(chance, game):
    """The lurkers stay hidden: whoever is revealed, or begins another fight in view, is no secret."""
    world = game.referee.world
    if game.referee.timeline.waiting and chance.random() < 0.7:
        return chance.choice(["r", "r", "r all"])
    if not world.fight:
        return chance.choice(["resume" if world.parked else "start Plotzq", f"say {LURKER} was here", "note secret zq"])
    someone, check = chance.choice(world.fighters()).name, CHECKS[world.rules]
    secrets = ["note secret zq", f'{someone} is "guarding {LURKER}"', f"say {KIND} 1 is near", f"{LURKER} auto"]
    secrets += [f"{someone} check {check} secret", f"{LURKER} check {check}", f"{LURKER} hurt 2", "all auto", "undo"]
    secrets += ["undo", f"say {LURKER.upper()} hides", f'{someone} is "hunting {KIND.lower()}"']
    line = chance.choice([chance.choice(secrets), random_command(chance, game.referee)])
    shows_a_lurker = "zq" in line.lower() and re.match(r"add |.* reveal", line)
    return "next" if line == "start" or shows_a_lurker else line


def what_is_not_theirs(game, own):
    world = game.referee.world
    others = {who: (person, world.combatants.get(who)) for who, person in world.people.items() if who != own}
    return others, world.clock, world.house, world.encounters, world.fight and world.fight.round


@every_game
@seeds(quick=1, in_all=6)
def test_no_secret_leaves_and_nothing_but_a_seats_own_is_changed(house, table, rules, seed):
    chance, home = random.Random(seed + 1), house(table(secret_campaign(rules), dice=None))
    game = home.game
    game.begin("start Plotzq")
    me, other = [person for person in game.referee.world.cast() if person.side == PARTY][:2]
    player = home.seat(me.name)
    onlookers = [home.seat(other.name, size=(120, 40)), home.seat("audience", command=None)]
    accepted = 0
    for _ in range(50):
        game.send(gm_line(chance, game))
        world = game.referee.world
        foes = [person.name for person in world.fighters() if person.side != PARTY and not person.hidden]
        attack = game.referee.game.display.attack_names(world.house, me)[0]
        words = {"me": me.name, "other": other.name, "foe": chance.choice(foes or ["foes"]), "attack": attack}
        forbidden, allowed = (
            chance.choice(lines).format(**words, check=CHECKS[rules]) for lines in (NOT_A_PLAYERS, A_PLAYERS)
        )
        save = game.referee.store.save
        assert not player.send(forbidden)["ok"], forbidden
        assert game.referee.store.save is save, forbidden
        # An answer lets the GM's command go on, and an attack on one's own turn has its effects on the target.
        is_quiet = (not game.referee.timeline.waiting and rules == "fusion") or not re.search(
            f"^r$|back|{attack}|wait", allowed
        )
        before = what_is_not_theirs(game, me.id)
        accepted += player.send(allowed)["ok"]
        assert not is_quiet or what_is_not_theirs(game, me.id) == before, allowed
        onlookers[0].type(
            chance.choice(["\x15l\t", "\x15s\t\t", f"\x15{attack} \t\t\t\t", "\x1b[B", "\x1b[5~", "\x15state\r"])
        )
    onlookers[0].type("\x1b\x1b[I\x15quit\r\x11")
    onlookers[1].channel.write_eof()
    assert accepted > 10
    for guest in (*onlookers, player):
        if guest is not player:
            guest.last_words()
        sent = (guest.output + guest.problems).decode()
        assert len(sent) > 200
        assert str(game.data) not in sent
        assert [sent[max(0, leak.start() - 80) : leak.end() + 30] for leak in re.finditer("(?i)zq", sent)][:3] == []


@every_game
def test_a_secret_roll_or_a_hidden_fighters_changes_no_byte_of_a_seats(house, table, rules):
    home = house(table(secret_campaign(rules), dice="app"))
    home.game.do("start Plotzq")
    hero = home.game.referee.world.cast()[0].name
    player = home.seat(hero)
    before = player.send("state")
    for line in (
        f"{hero} check {CHECKS[rules]} secret",
        f"{LURKER} check {CHECKS[rules]}",
        f"add {KIND} hidden",
        "note x",
    ):
        home.game.do(line)
        assert player.send("state") == before, line


def test_a_hidden_copy_leaves_no_gap_in_the_numbers(duel):
    anna = duel.seat("Anna")
    duel.game.do("add Thug hidden")
    duel.game.do("add 2 Thug")
    duel.game.do("Thug 3 is prone")
    reply = anna.send("state")
    assert [name for name in reply["state"]["people"] if "Thug" in name] == ["Thug 1", "Thug 2"]
    assert "Thug 2 is prone" in reply["log"]
    assert not anna.send("pistol Thug 3")["ok"]
    assert anna.send("pistol Thug 2")["ok"]
    assert "pistol → Thug 3" in "\n".join(duel.game.referee.view(GM).summary().as_text())


def test_text_that_names_a_hidden_fighter_stays_with_the_gm_also_after_the_fight(duel):
    for line in (
        "add Thug hidden",
        "Thug rename Hitman",
        'Cleo is "guarding Hitman"',
        "say Hitman aims",
        "note Hitman flees",
    ):
        duel.game.do(line)
    anna = duel.seat("Anna")
    duel.game.do("end")
    duel.game.do("note Hitman got away")
    assert anna.send("find hitm")["ok"] and anna.send("find guarding")["ok"] and anna.send("Cleo sheet")["ok"]
    assert b"Hitman" not in anna.output


@every_game
def test_what_a_seat_is_told_does_not_depend_on_a_foes_sheet_or_on_who_is_hidden(house, table, rules):
    told = []
    for twin in range(2):
        document = demo_document(rules)
        hero, foe = document["characters"][0], document["characters"][1 + twin] | {"name": "Foe", "side": "foes"}
        document |= {"characters": [hero, foe, foe | {"name": "Lurker"}], "encounters": []}
        home = house(table(document, dice="app"))
        for line in [f"add {hero['name']}", "add Foe", "add Lurker hidden"][: 2 + twin]:
            home.game.do(line)
        world, player = home.game.referee.world, home.seat(hero["name"])
        attack = home.game.referee.game.display.attack_names(world.house, world.cast()[0])[0]
        lines = [
            f"odds {attack} Foe",
            f"{attack} Lurker",
            f"{attack} L",
            "Lurker wait",
            "Foe sheet",
            "Foe wait",
            "help",
        ]
        replies = [player.send(line) for line in [*lines, f"odds check {CHECKS[rules]} vs Foe {CHECKS[rules]}"]]
        assert replies[0]["ok"]
        # Who acts first is plain to see, and depends on the sheet.
        told.append([reply | {"state": reply["state"]["people"]} for reply in replies])
    assert told[0] == told[1]
