"""Which open question a line answers: `2/1` the first, and `NAME ANSWER` the first of that one's."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dice import Adjustment, Question
from engine.refusal import Refusal
from engine.speech import say
from engine.text import listed
from referee.language.reader import Reader
from referee.parsing.parser import Parser
from referee.questions.answers import looks_like_answer, read_answer
from referee.seat import Seat


class Answer(NamedTuple):
    """An open question, and what has been typed for it."""

    question: Question
    text: str


def answer_in(line: str, questions: Sequence[Question], parser: Parser, seat: Seat) -> Answer | None:
    """Returns the answer that a line gives, or None if it is no answer. Players answer only their own questions."""
    own = _own(questions, seat)
    if looks_like_answer(line, own[0] if own else None):
        if not own:
            raise Refusal(say("No roll of yours is open"))
        answer: Answer | None = Answer(own[0], line)
    else:
        answer = _named_answer(line, own, parser, seat) or _spoken_answer(line, own)
    if answer and not seat.is_gm and isinstance(read_answer(*answer), Adjustment):
        raise Refusal(say("Only the GM can make a roll easier or harder"))
    return answer


def refuse_another_spell(line: str, questions: Sequence[Question], seat: Seat) -> None:
    """Refuses `cast` at a defense with what could be chosen, since no answer has taken the line."""
    own = _own(questions, seat)
    if own and own[0].choices and line.lower().startswith("cast "):
        choices = listed([choice.name for choice in own[0].choices if choice.is_listed and not choice.refusal], "or")
        raise Refusal(say("That is no defense of theirs; try {choices}", choices=choices)) from None


def _own(questions: Sequence[Question], seat: Seat) -> list[Question]:
    return [question for question in questions if seat.is_gm or question.who in seat.characters]


def _named_answer(line: str, own: list[Question], parser: Parser, seat: Seat) -> Answer | None:
    words = Reader(line)
    names = parser.names_by_any_word
    if visitors := [parser.world.people[question.who] for question in own if question.who < 0]:
        names = names.with_outsiders(visitors)
    match = names.look(words)
    if match is None:
        return None
    words.at += match.length
    text = line[words.position :].strip()
    named = {who for group in match.candidates for who in group.ids}
    theirs = [question for question in own if question.who in named]
    if not (text and looks_like_answer(text, theirs[0] if theirs else None)):
        spoken = _spoken_answer(text, theirs)
        if spoken is None:
            return None
        text = spoken.text
    if len(_rollers(theirs, parser)) > 1:
        raise Refusal(say("That could be {names}; name one", names=listed(_rollers(theirs, parser), "or")))
    if theirs:
        return Answer(theirs[0], text)
    who = listed(match.candidates.values(), "or")
    if seat.is_gm:
        raise Refusal(
            say("{who} has no open roll; the rolls are for {others}", who=who, others=listed(_rollers(own, parser)))
        )
    raise Refusal(say("{who} has no open roll that you can answer", who=who))


def _spoken_answer(text: str, questions: list[Question]) -> Answer | None:
    """Reads an answer like `2 sixes 1 one`, `to seksere` or `I rolled 11` to the first of the questions."""
    from referee.phrasing.spoken_answers import plainly  # Plain answers never pay for loading it.

    if not (text and questions):
        return None
    plain = plainly(text, questions[0])
    return Answer(questions[0], plain) if looks_like_answer(plain, questions[0]) else None


def _rollers(questions: Sequence[Question], parser: Parser) -> list[str]:
    return list(dict.fromkeys(parser.world.people[question.who].name for question in questions))
