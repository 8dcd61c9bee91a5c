"""Magic beyond the worked examples: refusals, upkeep, seats, secrets, `auto` and odds."""

import json
import random

import pytest

from referee.seat import GM, Seat, Sender
from tests.strength import seeds

BLIGHT = {"name": "Blight", "level": 15, "cost": 2, "resist": "HT", "does": "-1 attack", "lasts": "1min"}
EMBER = {"name": "Ember", "level": 15, "class": "missile", "cost": "1-3", "damage": "1d burn", "skill": 14}


def preview(game, line, seat=GM):
    return game.referee.preview(Sender(seat), line).text


def seat_of(game, name):
    return Seat(name, tuple(who for who, person in game.referee.world.people.items() if person.name == name))


def play(game, *lines):
    for line in lines:
        reply = game.send(str(line))
        assert reply["ok"], (line, reply["error"])
    return reply


def vala(game):
    return game.state["people"]["Vala"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Vala cast Shield energy 9", "try energy 8"),
        ("Vala cast Shield energy 8", "try energy 4"),
        ("Vala cast Sleep on Ingrid energy 2", "leave energy out"),
        ("Vala cast Fireball on Ingrid", "has no subject"),
        ("Vala cast Blink", "is a defense"),
        ("Vala cast Shield radius 2", "is for area spells"),
        ("Vala maintain Shield", "no spell running"),
        ("Ingrid cast Shield", "knows no spells"),
    ],
)
def test_a_refusal_names_what_would_work(table, line, advice):
    assert advice in table("powers", {"Vala.fatigue": 8}).refuse(line)


def test_the_preview_has_the_target_chance_cost_time_and_what_is_left(table):
    text = preview(table("powers"), "Vala cast shield Ingrid 4")
    assert text == "Vala: Shield on Ingrid vs 15, 95%; costs 3, 1 s, leaves 8 (+2 defense)"


def test_a_missile_can_be_asked_for_by_its_dice_and_a_healer_heals_by_a_spell(table):
    game = table("powers", {"Ingrid.wounds": 3})
    assert preview(game, "Vala casts a 2d fireball").endswith(preview(game, "Vala cast Fireball energy 2"))
    healing = preview(game, "Vala heals Ingrid")
    assert "Healing on Ingrid" in healing and "treat" not in healing
    assert "is not a spell of Vala" in preview(game, "Vala casts wish on Ingrid")


def test_a_missile_must_be_held_first_and_then_nothing_else_is_cast(table):
    game = table("powers")
    play(game, "start tower")
    assert "type cast Fireball" in game.refuse("fireball brute")
    play(game, "vala casts fireball", 10, "Brute wait")
    assert "cancel Fireball" in game.refuse("Vala cast Shield")
    play(game, "Vala cancel Fireball", "Vala cast Shield")


def test_another_maneuver_ends_a_casting_unpaid_and_concentrate_goes_on_with_it(table):
    game = table("powers")
    play(game, "start tower", "Vala cast Sleep on Brute", "Brute wait")
    assert "Sleep: 2 of 3 s" in play(game, "Vala concentrate")["log"][0]
    play(game, "Brute wait")
    assert "give up Sleep" in preview(game, "Vala wait")
    assert "broken off" in play(game, "Vala wait")["log"][0]
    assert vala(game)["fp"] == 11


def test_upkeep_ends_before_it_would_take_the_last_fatigue_point(table):
    game = table("powers")
    play(game, "Vala cast Shield on Ingrid energy 8", 10, "Vala maintain Shield", "pass 1min")
    assert (vala(game)["fp"], game.state["people"]["Ingrid"]["conditions"]) == (1, ["shield"])
    play(game, "pass 1min")
    assert (vala(game)["fp"], game.state["people"]["Ingrid"]["conditions"]) == (1, [])


def test_a_spell_that_costs_nothing_to_keep_up_ends_once_its_caster_is_out(table):
    game = table("powers")
    play(game, "Vala cast Lantern", 10, "Vala maintain Lantern", "pass 3h")
    assert vala(game)["conditions"] == ["lantern"]
    play(game, "Vala is unconscious", "pass 1h")
    assert vala(game)["conditions"] == []


def test_the_story_warns_in_a_spells_last_round(table):
    game = table("powers")
    play(game, "Vala cast Shield", 10, "pass 58s", "start tower", "Vala wait")
    assert "Vala's Shield ends with this round" in play(game, "Brute wait")["story"]
    play(game, "Vala wait", "Brute wait")
    assert vala(game)["conditions"] == []


def test_rest_refills_the_reserve_and_recover_energy_speeds_fatigue(table):
    spells = [{"name": "Shield", "level": 12}, {"name": "Recover Energy", "level": 15}]
    game = table("powers", {"Vala.reserve": 3, "Vala.spells": spells})
    play(game, "Vala cast Shield energy 8", 10, "pass 20min")
    assert (vala(game)["reserve"], vala(game)["fp"]) == (2, 10)


def test_a_cost_that_varies_is_asked_for(table):
    game = table("powers", {"Vala.spells": [{"name": "Heat", "level": 12}]})
    assert "like energy 2" in game.refuse("Vala cast Heat")
    assert "you say what it does" in play(game, "Vala cast Heat energy 3", 10)["story"][0]
    assert vala(game)["fp"] == 8


def test_a_player_casts_keeps_up_and_cancels_only_their_own_spells(table):
    game = table("powers")
    own, other = seat_of(game, "Vala"), seat_of(game, "Ingrid")
    submit = game.referee.submit
    assert "spells" in game.referee.suggestion(own, own.characters[0]).commands
    assert submit(Sender(other), "Vala cast Shield").error
    assert submit(Sender(own), "cast Shield +3").error
    for line in ("cast shield ingrid 4", "10", "maintain shield", "cancel shield"):
        assert not submit(Sender(own), line).error, line


def test_a_foes_spells_are_named_only_to_the_gm(table):
    game = table("powers", {"Brute.spells": [BLIGHT, EMBER]})
    seat = seat_of(game, "Vala")
    lines = ["start tower", "Vala wait", "Brute cast Blight on Vala", 8, 15, "Vala punch Brute", 16]
    lines += ["Brute cast Ember", 8, "Vala wait", "Brute Ember Vala", 8, 16, 2, "end", "pass 2min"]
    heard = []
    for line in lines:
        play(game, line)
        view = game.referee.view(seat)
        heard += [repr(view.asks), repr(view.status(seat.characters[0])), repr(view.conditions(seat.characters[0]))]
    for step in game.referee.log(seat):
        heard += [line.text for line in step.story] + [phrase.text for phrase in step.phrases]
    text = json.dumps(heard).lower()
    assert "enchanted" in text
    assert "casts a spell" in text
    assert "blight" not in text
    assert "ember" not in text
    assert any("Blight" in line.text for step in game.referee.log(GM) for line in step.story)


def test_a_jet_cannot_be_parried_and_stays_in_hand_until_it_hits(table):
    game = table("powers", {"Vala.spells": [{"name": "Flame Jet", "level": 15, "skill": 14}]})
    play(
        game, "start tower", "Vala cast Flame Jet energy 2", 10, "Brute wait", "Vala Flame Jet Brute", 16, "Brute wait"
    )
    choices = play(game, "Vala Flame Jet Brute", 10)["ask"]["choices"]
    assert not any(choice["name"].startswith("parry") for choice in choices)
    assert play(game, 16)["ask"]["dice"] == 2


def test_auto_heals_a_friend_in_need_and_otherwise_builds_a_missile(table):
    game = table("powers", {"Ingrid.wounds": 10})
    play(game, "start tower", "Vala auto")
    assert "cast Fireball" in repr(game.referee.view(GM).on_enter)
    play(game, "add Ingrid")
    world = game.referee.world
    caster = world.people[seat_of(game, "Vala").characters[0]]
    assert game.referee.game.display.intent(world, caster).acts[0].verb == "cast Major Healing"
    assert {"Sleep", "Shield"} <= set(game.referee.game.rules.left_out(world, caster))


def test_the_odds_of_a_resisted_spell_are_those_of_both_rolls(table):
    ways = [a + b + c for a in range(1, 7) for b in range(1, 7) for c in range(1, 7)]
    # Against 16, a 6 or less is critical and 17 fails. Ingrid resists at 12.
    works = sum(cast <= 6 or (cast <= 16 and 12 - resist < 16 - cast) for cast in ways for resist in ways)
    odds = play(table("powers"), "odds Vala cast Sleep on Ingrid")["odds"]
    assert odds["success"] == pytest.approx(works / 216**2)


@seeds(quick=1, in_all=6)
def test_any_evening_with_casters_ends_in_no_traceback_and_no_debt(table, seed):
    rng = random.Random(seed)
    game = table("powers", {"Vala.reserve": 4, "Brute.spells": [BLIGHT, EMBER]}, dice="app", seed=seed)
    seat = seat_of(game, "Vala")
    spells = ["Fireball energy 4", "Shield {b} 4", "Sleep {b}", "Major Healing {b}", "Scorch {b} radius 2", "Lantern"]
    lines = [f"Vala cast {spell}" for spell in spells] + ["Brute cast Blight {b}", "Brute cast Ember"]
    lines += ["Vala Fireball {b}", "Brute Ember {b}", "{a} maintain", "{a} cancel", "{a} aim {b}", "{a} concentrate"]
    lines += ["{a} hurt 3", "{a} heal 9", "{a} place 3", "{a} hide", "{a} reveal", "{a} remove", "add {a}", "all auto"]
    lines += ["start tower", "start crypt", "next", "next", "round", "end", "park", "resume", "pass 25min", "undo"]
    for _ in range(250):
        names = {slot: rng.choice(["Vala", "Brute", "Ingrid"]) for slot in "ab"}
        line = rng.choice(lines).format(**names)
        preview(game, line, seat)
        game.send(line)
        assert game.referee.view(seat).summary().title.startswith("Powers")
        game.referee.suggestion(seat, seat.characters[0])
        assert 0 <= vala(game)["reserve"] <= 4
    assert any("casts" in line.text for step in game.referee.log(seat) for line in step.story)


@pytest.mark.parametrize("command", ["all wait", "all auto", "Vala defend dodge"])
def test_a_planned_casting_is_not_replaced_in_silence(table, command):
    game = table("powers", dice="app")
    play(game, "start tower", "Vala wait", "Vala cast Sleep on Brute")
    assert command == "all auto" or "up Sleep" in preview(game, command)
    assert "Vala will not cast Sleep after all" in play(game, command)["story"]


def test_the_recap_names_the_spell_that_hit_and_tells_of_a_rest(table):
    game = table("powers", {"Vala.fatigue": 3})
    play(game, "start tower", "Vala cast Fireball energy 2", 10, "Brute wait", "Vala Fireball Brute", 8)
    play(game, 16, 9, 8)
    play(game, "park", "pass 30min")
    recap = " ".join(play(game, "recap")["log"])
    assert "Vala hit Brute with Fireball" in recap
    assert "The party rested for 30 min" in recap


@pytest.mark.parametrize("line", ["cast sleep", "continue", "keep casting"])
def test_a_player_goes_on_with_a_casting_in_their_own_words(table, line):
    game = table("powers")
    play(game, "start tower", "Vala cast Sleep on Brute", "Brute wait")
    own = seat_of(game, "Vala")
    assert game.referee.suggestion(own, own.characters[0]).commands[0] == "concentrate"
    assert preview(game, line, own).endswith(preview(game, "concentrate", own))


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("cast shield on myself for 4 energy", "cast shield energy 4"),
        ("cast sleep on the brute", "cast sleep on brute"),
        ('"Run for it"', "say Run for it"),
    ],
)
def test_a_player_casts_in_their_own_words(table, line, plain):
    game = table("powers")
    play(game, "start tower")
    own = seat_of(game, "Vala")
    assert preview(game, line, own).endswith(" · " + preview(game, plain, own))


def test_a_player_who_has_seen_the_damage_cannot_take_back_the_defense(table):
    game = table("powers", {"Vala.dice": "table", "Brute.dice": "app"}, dice=None, seed=1)
    play(game, "start tower", "Vala wait", "Brute attack Vala +4")
    own = Sender(seat_of(game, "Vala"))
    assert "cast blink" in preview(game, "defend with blink", own.seat).lower()
    assert not game.referee.submit(own, "I rolled 17").error
    assert "You have seen" in game.referee.submit(own, "back").error
