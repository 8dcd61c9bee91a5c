"""GURPS, as the referee sees it."""

from games.rabbits import commands
from games.rabbits.display import RabbitDisplay
from games.rabbits.narration import RabbitNarrator
from games.rabbits.rules.rulebook import PART as RULES
from games.rabbits.rules.sheet import attacks_of
from games.rabbits.sheets.format import PART as SHEETS
from games.rabbits.topics import TOPICS
from referee.game import Game

PART = Game(
    rules=RULES,
    sheets=SHEETS,
    wording=RabbitNarrator(),
    panes=RabbitDisplay(),
    commands=commands.COMMANDS,
    attack=commands.ATTACK,
    attack_names=lambda house, sheet: [attack.name for attack in attacks_of(sheet)],
    reserved=frozenset({"spread", "unaware", "at"}),
    start_options=("attacking",),
    figures=lambda person: {"hp": person.hp, "move": person.move, "dodge": person.dodge},
    topics=TOPICS,
)
