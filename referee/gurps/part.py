"""GURPS, as the referee sees it."""

from campaigns.gurps.part import PART as SHEETS
from referee.game import Game
from referee.gurps import commands
from referee.gurps.panes import GurpsPanes
from referee.gurps.topics import TOPICS
from referee.gurps.wording import GurpsWording
from rulebook.gurps.part import PART as RULES
from rulebook.gurps.sheet import attacks_of

PART = Game(
    rules=RULES,
    sheets=SHEETS,
    wording=GurpsWording(),
    panes=GurpsPanes(),
    commands=commands.COMMANDS,
    attack=commands.ATTACK,
    attack_names=lambda house, sheet: [attack.name for attack in attacks_of(sheet)],
    reserved=frozenset({"spread", "unaware", "at"}),
    start_options=("attacking",),
    figures=lambda person: {"hp": person.hp, "move": person.move, "dodge": person.dodge},
    topics=TOPICS,
)
