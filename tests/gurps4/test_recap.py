"""What the recap tells of the time between fights."""

from referee.exporting import export


def test_the_recap_tells_checks_first_aid_and_healing_spells(table):
    spells = [{"name": "Minor Healing", "level": 14}]
    game = table("gurps4", {"Oskar.wounds": 9, "Ingrid.spells": spells})
    game.do("Oskar check Guns", "Oskar check 3d vs 14: 10")
    game.do("Ingrid treat Oskar", "Ingrid treatment 3d vs 11: 11", "Ingrid healing 1d: 4")
    game.begin("Ingrid cast Minor Healing on Oskar")
    game.accept("9")
    recap = export(game.referee, "recap")
    for line in ("Oskar succeeded at “Guns", "Ingrid treated Oskar.", "Ingrid healed Oskar with Minor Healing."):
        assert line in recap
