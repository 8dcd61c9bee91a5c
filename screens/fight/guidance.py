"""What the fight screen says when nothing is typed, so that it teaches itself."""

from collections import Counter

from engine.world import PARTY
from referee.game import Step
from referee.language.names import names_of
from referee.parsing.help import essentials
from referee.questions.answers import how_to_answer
from referee.session import Session
from referee.views.fight_view import Row
from referee.wording.lines import Line
from screens.toolkit.cells import cropped, line_width
from screens.toolkit.page import hints

_CROWD = 8
KEYS = (
    ("Enter", "Run the line; on an empty one, do what the bottom line says"),
    ("Tab", "Complete the word; again for the next candidate"),
    ("Up Down", "Select who acts when a command names nobody"),
    ("Ctrl+Z Ctrl+Y", "Undo and redo"),
    ("Ctrl+P Ctrl+N", "Earlier and later commands"),
    ("PgUp PgDn", "Scroll the log, or a page of text"),
    ("F1 F2 F3", "Help (also ?), the menu of screens, zoom each pane in turn"),
    ("Ctrl+C", "Clear the line or stop a forecast; otherwise quit"),
)


def help_lines(referee: Session) -> list[Line]:
    now: list[Line] = []
    if request := referee.request:
        fate = ", or fate 1 or fatedice 1 to buy the roll" if request.fate else ""
        answers = f"Type {how_to_answer(request)}; r lets the app roll, and r all the rest too{fate}."
        now = [
            [(referee.question(), "strong")],
            [(f"{answers} back reopens the last answer; undo takes back the whole command.", "")],
            [],
        ]
    return [
        *now,
        *essentials(referee.world),
        [("Keys", "strong")],
        *([(f"{keys:15}", "accent"), (meaning, "")] for keys, meaning in KEYS),
        [],
    ]


def suggestion(referee: Session, selected: Row | None) -> Line:
    world, game = referee.world, referee.game
    stock = f"add 3 {game.sheets.usual_foe.lower()}"
    if world.fight is None:
        start = f"start {world.encounters[0].name}" if world.encounters else "start" if world.cast() else "roster"
        return _try("No fight is running. Try ", [start, stock, "menu"])
    fighters = [person for person in world.fighters() if not person.down]
    if len(world.fight.sides) < 2:
        bench = [person.side for person in world.cast() if not person.joined and person.side not in world.fight.sides]
        other = (
            f"add {bench[0]}"
            if bench
            else stock
            if PARTY in world.fight.sides
            else f"add 2 {game.sheets.usual_hero.lower()}"
        )
        return _try("Only one side is here. Try ", [other])
    idle = [person for person in fighters if person.side != PARTY and game.panes.is_idle(world, person)]
    crowds = Counter(person.kind for person in fighters if person.kind and person.kind not in world.fight.folded)
    if idle:
        verb = "has" if len(idle) == 1 else "have"
        lead = f"{names_of(idle)} {verb} nothing to do: try "
        return _try(
            lead, [f"{idle[0].side} auto", *(f"{kind} fold" for kind, n in crowds.most_common(1) if n > _CROWD)]
        )
    person = selected.people[0] if selected else None
    foe = next((other for other in fighters if person and other.side != person.side), None)
    if not (selected and person and foe) or person.down:
        return []
    return _try(f"{selected.title}: try ", game.panes.suggestions(world, person, foe))


def _try(lead: str, commands: list[str]) -> Line:
    line: Line = [(lead, "dim")]
    for index, command in enumerate(commands):
        line += [(" · ", "dim")] * bool(index) + [(command, "")]
    return line


def key_hints(referee: Session, step: Step, typing: bool, width: int) -> Line:
    if request := referee.request:
        first = [("Type", how_to_answer(request).split(", or")[0])]
        rest = [
            ("r", "app rolls"),
            *([("fate 1", "buys")] if request.fate else []),
            ("back", "re-answer"),
            ("r all", "the rest"),
        ]
    else:
        first = [("Enter:", "run")] if typing else [("Enter:", step.hint)] if step.command else []
        rest = [("?", "help"), ("Tab", "complete"), ("↑↓", "select"), ("^Z", "undo"), ("F2", "menu")]
        if step.hint and not (step.command or typing):
            return cropped([(step.hint, "accent"), (" · ", "dim"), *hints(*rest[:2])], width)
    while len(rest) > 1 and line_width(hints(*first, *rest)) > width:
        rest.pop()
    line = hints(*first, *rest)
    return [line[0], (line[1][0], ""), *line[2:]] if first else line
