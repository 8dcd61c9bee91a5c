"""`back`, `reroll`, `lucky` and `keep`: the last action is run again with one answer changed, and the log says so."""

from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from campaigns.saves.save import EarlyAnswer, Run, Save
from campaigns.translations.catalogs import catalog_of
from engine.dice import Adjustment, Dice, Question, Ruling
from engine.refusal import Refusal
from engine.speech import say, sayable, speaking, term
from referee.history.timeline import Change, Timeline
from referee.questions.answers import ROLL, is_adjustment
from referee.questions.attempt import APP, Attempt, Reached, Settled
from referee.wording.lines import spaced

_KEPT: dict[Ruling, str] = {
    "success": sayable("GM keeps only the success of {who}'s roll"),
    "fumble": sayable("GM keeps only the fumble of {who}'s roll"),
    "both": sayable("GM keeps both success and fumble of {who}'s roll"),
}


class _Given(Struct, frozen=True):
    """An answer that could be taken back."""

    who: int
    mark: str
    """What stands for it in `Run.given`."""
    text: str
    app_faces: str
    """The dice that the app rolled, if the answer left that to it."""
    is_the_gms: bool = False
    """Whether it changed the roll as only the GM can."""
    early: EarlyAnswer | None = None


def _given_in_turn(settled: Settled, run: Run) -> _Given:
    text = run.answers[settled.key]
    faces = run.answers.get(settled.key + APP, "") if text == ROLL else ""
    return _Given(settled.question.who, settled.key, text, faces, is_the_gms=isinstance(settled.result, Adjustment))


def _given_early(early: EarlyAnswer) -> _Given:
    return _Given(early.who, early.question, early.answer, early.faces, is_adjustment(early.answer), early)


def _answers_given(reached: Reached) -> list[_Given]:
    """Returns the answers that count, the latest last."""
    run = reached.run
    answers = [_given_in_turn(settled, run) for settled in reached.settled if settled.was_asked]
    answers += map(_given_early, run.early)
    ranks = {mark: rank for rank, mark in enumerate(run.given)}
    return sorted(answers, key=lambda answer: ranks.get(answer.mark, -1))


def _without(run: Run, answer: _Given) -> Run:
    if answer.early is None:
        return replace(run, answers={key: text for key, text in run.answers.items() if key != answer.mark})
    if answer.app_faces:
        raise Refusal(
            say("The app has rolled those dice, and they stand; the GM can reroll them once their turn comes")
        )
    return replace(run, early=tuple(early for early in run.early if early is not answer.early))


def _recall(timeline: Timeline, save: Save, undo: tuple[int, ...]) -> Attempt | None:
    """Returns how the action that led to `save` went, if it used any dice and where it began can still be read."""
    run = save.run
    if run is None or not (run.open or 0 < run.depth <= len(undo)):
        return None
    base = save if run.open else timeline.store.earlier(undo[-run.depth])
    if base is None:
        return None
    return timeline.replay(replace(base.world, name=timeline.save.world.name), run)


def _last_action(timeline: Timeline) -> Attempt | None:
    return _recall(timeline, timeline.save, timeline.save.undo)


def back(timeline: Timeline) -> Change:
    """Takes back the last answer, whoever gave it, even after its command has finished."""
    save = timeline.save
    undo = save.undo
    last = _last_action(timeline)
    if last and last.questions and undo and not _answers_given(last.reached):
        # The open question is its action's first, so the last answer was the action's before.
        save = timeline.store.earlier(undo[-1]) or save
        undo = undo[:-1]
        last = _recall(timeline, save, undo)
    answers = _answers_given(last.reached) if last else []
    if not (last and answers):
        raise Refusal(say("The last command took no answers; undo takes the command back"))
    return _withdraw(timeline, last, answers[-1], save, undo)


def _has_let_a_blow_land(reached: Reached, answer: _Given) -> bool:
    """Whether damage has been rolled against its giver since the answer, as it is after a failed defense."""
    since = dropwhile(lambda settled: settled.key != answer.mark, reached.settled)
    return any(settled.question.other == answer.who and settled.question.purpose == "damage" for settled in since)


def back_by_a_player(timeline: Timeline, own: tuple[int, ...]) -> Change:
    """Takes back a player's own last answer while the rolls are open. Dice that the app has shown them are final."""
    waiting = timeline.waiting
    answers = [answer for answer in _answers_given(waiting.reached) if answer.who in own] if waiting else []
    if not (waiting and answers):
        raise Refusal(say("You have no answer to take back; once all the rolls are in, only the GM can"))
    if answers[-1].text == ROLL:
        raise Refusal(say("The app has rolled those dice, and they stand; only the GM can take them back"))
    if _has_let_a_blow_land(waiting.reached, answers[-1]):
        raise Refusal(say("You have seen what came of that roll; only the GM can take it back"))
    if answers[-1].is_the_gms:
        raise Refusal(say("That change to the roll is the GM's; only the GM can take it back"))
    return _withdraw(timeline, waiting, answers[-1], timeline.save, timeline.save.undo)


def _withdraw(timeline: Timeline, last: Attempt, answer: _Given, save: Save, undo: tuple[int, ...]) -> Change:
    was = spaced(answer.app_faces) if answer.app_faces else answer.text
    with speaking(catalog_of(save.world.language)):  # The remark is stored, and a player may read another language.
        if roller := last.reached.people.get(answer.who):
            remark = say("Back: the answer {answer} is withdrawn for {who}", answer=was, who=roller.name)
        else:
            remark = say("Back: the answer {answer} is withdrawn", answer=was)
    run = _without(last.reached.run, answer)
    seated = tuple(dict.fromkeys((*run.seated, answer.who)))  # They are asked again, even if their player has left.
    attempt = timeline.replay(last.base, replace(run, seated=seated, remarks=(*run.remarks, remark)))
    told = last if save is timeline.save else None
    return replace(timeline.commit(attempt, told, save.did, undo, remark), said=remark)


def _overrule(timeline: Timeline, last: Attempt, run: Run, remark: str) -> Change:
    """Runs the last action again as `run` now has it. If that action had finished, this is a step of undo."""
    save = timeline.save
    run = replace(run, remarks=(*run.remarks, remark))
    if last.questions:
        return timeline.commit(timeline.replay(last.base, run), last, save.did, save.undo, remark)
    attempt = timeline.replay(last.base, replace(run, depth=run.depth + 1))
    return timeline.commit(attempt, last, remark, (*save.undo, save.revision), remark)


def reroll(timeline: Timeline, who: int | None, purpose: str) -> Change:
    """Has the last roll made again, or that one's last roll whose purpose starts so."""
    last = _last_action(timeline)
    for key, question, dice, _ in reversed(last.reached.settled) if last else ():
        if last and isinstance(dice, Dice) and who in (None, question.who) and question.purpose.startswith(purpose):
            run = last.reached.run
            was = spaced(dice.faces) if dice.faces else run.answers[key]
            remark = say("GM rerolls the loose dice, which was {was}", was=was)
            if question.who:
                slots = {"who": last.reached.people[question.who].name, "roll": term(question.purpose), "was": was}
                remark = say("GM rerolls {who}'s {roll}, which was {was}", **slots)
            answers = {other: answer for other, answer in run.answers.items() if other not in (key, key + APP)}
            return _overrule(timeline, last, replace(run, answers=answers), remark)
    raise Refusal(say("The last command made no such roll; undo back to the command that did"))


def _can_go_better(question: Question) -> bool:
    """Whether one result is better than another, as it is not for a hit location."""
    return question.target is not None or question.adjustable


def lucky(timeline: Timeline, who: int) -> Change:
    """Spends someone's luck on the last of their own rolls."""
    last = _last_action(timeline)
    own = [each for each in last.reached.settled if each.question.who == who] if last else []
    rolls = [each for each in own if isinstance(each.result, Dice) and _can_go_better(each.question)]
    name = timeline.save.world.people[who].name
    if not (last and rolls):
        raise Refusal(say("{who} made no roll in the last command; lucky comes straight after the roll", who=name))
    run = last.reached.run
    if any(each.key in run.lucky for each in own):
        raise Refusal(say("{who} has been lucky with that roll already", who=name))
    return _overrule(timeline, last, replace(run, lucky=(*run.lucky, rolls[-1].key)), say("{who} uses Luck", who=name))


def keep(timeline: Timeline, ruling: Ruling) -> Change:
    """Rules on the last roll that both succeeded and fumbled."""
    last = _last_action(timeline)
    if not (last and last.reached.rulings_sought):
        raise Refusal(say("No roll of the last command both succeeded and fumbled; undo back to the one that did"))
    key, who = last.reached.rulings_sought[-1]
    run = replace(last.reached.run, rulings={**last.reached.run.rulings, key: ruling})
    return _overrule(timeline, last, run, say(_KEPT[ruling], who=last.reached.people[who].name))
