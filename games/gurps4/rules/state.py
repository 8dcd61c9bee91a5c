from engine.world import Person, World, Combatant, Fight
from games.gurps4.rules.sheet import House, Sheet


class Character(Person, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: int = 0
    fatigue: int = 0
    places: dict[str, int] = {}
    crippled: tuple[str, ...] = ()


class FourthWorld(World[Character, Combatant, Fight[Character, Combatant], House], frozen=True):
    pass
