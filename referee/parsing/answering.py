"""Which open question a line answers: `2/1` the first, and `NAME ANSWER` the first of that one's."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dice import Adjustment, Question
from engine.refusal import Refusal
from engine.text import listed
from referee.language.reader import Reader
from referee.parsing.parser import Parser
from referee.questions.answers import looks_like_answer, read_answer
from referee.seat import Seat


class Answer(NamedTuple):
    question: Question
    text: str


def answer_in(line: str, questions: Sequence[Question], parser: Parser, seat: Seat) -> Answer | None:
    """None if the line is no answer. A player can only answer their own questions."""
    own = [question for question in questions if seat.is_gm or question.who in seat.characters]
    if looks_like_answer(line, own[0] if own else None):
        if not own:
            raise Refusal("No roll of yours is open")
        return _allowed(Answer(own[0], line), seat)
    words, people = Reader(line), parser.world.people
    names = parser.names_by_any_word
    visitors = [people[each.who] for each in own if each.who < 0]
    match = (names.with_outsiders(visitors) if visitors else names).look(words)
    if match is None:
        return None
    words.at += match.length
    text = line[words.position :].strip()
    named = {who for group in match.candidates for who in group.ids}
    theirs = [question for question in own if question.who in named]
    if not (text and looks_like_answer(text, theirs[0] if theirs else None)):
        return None
    if len(asked := dict.fromkeys(people[question.who].name for question in theirs)) > 1:
        raise Refusal(f"That could be {listed(asked, 'or')}; name one")
    if not theirs:
        waiting = listed(dict.fromkeys(people[question.who].name for question in own))
        advice = f"; the rolls are for {waiting}" if seat.is_gm else " that you can answer"
        raise Refusal(f"{listed(match.candidates.values(), 'or')} has no open roll{advice}")
    return _allowed(Answer(theirs[0], text), seat)


def _allowed(answer: Answer, seat: Seat) -> Answer:
    if not seat.is_gm and isinstance(read_answer(*answer), Adjustment):
        raise Refusal("Only the GM can make a roll easier or harder")
    return answer
