"""Commands that give and lift conditions and effects, and that hide people from the players."""

import re
from collections.abc import Collection

from msgspec import Struct

from campaigns.lexicon.lexicon import SCANDINAVIAN, meanings, our_word
from campaigns.sheets import values
from campaigns.sheets.effect_text import read_effect
from engine import conditions
from engine.clock import seconds_in
from engine.effects import FIGURES, Effect, Lasting
from engine.events import ConditionEnded, ConditionSet, Happened, aside
from engine.fight import holds, lifecycle
from engine.refusal import Refusal
from engine.scene import BaseScene
from engine.speech import say, say_count, sayable, term
from engine.table import lasting
from engine.text import PLAIN_SIGNS, did_you_mean, fold, in_quotes, nearest, quoted, with_advice
from engine.world import DEAD, NOBODY, SURRENDERED, BaseWorld, Person
from referee.action import Action
from referee.game import Game
from referee.language.command import BaseCall, Command, Order, ids
from referee.language.durations import read_duration
from referee.language.reader import Incomplete, Mendable, Reader
from referee.language.vocabulary import keywords
from referee.secrecy.names import given_away, secret_names
from referee.wording.effects import effect_in_words
from referee.wording.people import names_of
from referee.wording.times import duration

_MOST_ROUNDS = 9_999
_SHARE_OF_COVER = re.compile(r"(in |behind )?(\d+ ?%?|half) cover", re.IGNORECASE)
_DENIAL = re.compile(r"(?:no longer|not) (.+?)(?: any ?more)?", re.IGNORECASE)


def _rule_in(condition: str, of_the_rules: Collection[str]) -> str | None:
    """Returns the rules' own condition that some of those words stand for, as in `knocked prone`."""
    words = condition.split()
    phrases = (" ".join(words[start:end]) for end in range(len(words), 0, -1) for start in range(end))
    return next(filter(None, (our_word("condition", phrase, of_the_rules) for phrase in phrases)), None)


def _caution(condition: str, of_the_rules: Collection[str]) -> str:
    """Returns a warning for a condition that is only words, though it reads as if a rule would follow from it."""
    if condition == SURRENDERED:
        return say("This is only a word; surrender takes someone out of the fight")
    if re.search(r"(^|\s)[+−-]\d", condition):
        name = condition.split()[0] if condition[0].isalpha() else "blessed"
        return say("This is only a word, and changes no roll; gets {name} +2 defense would", name=name)
    if condition.endswith("?"):
        return say("This would be a condition that players see, and no question")
    if condition not in of_the_rules and (meant := _rule_in(condition, of_the_rules)):
        return say("This is only a word, and changes no roll; is {condition} would", condition=term(meant))
    if meanings("manner", condition.partition(" ")[0]) and " " in condition:
        return say("This is only a word, and no attack; leave out is to make one")
    _, until, name = condition.partition(" until ")
    return say("Nobody in the fight is called {name}, so all those words are one condition", name=name) if until else ""


class SetCondition(Action, frozen=True):
    people: tuple[int, ...]
    condition: str
    rounds: int = 0
    until: int = NOBODY
    seconds: int = 0
    effect: Effect | None = None
    """What it does. With none, an effect that the condition has already goes on."""

    def run(self, scene: BaseScene, game: Game) -> None:
        if not self.effect and (caution := _caution(self.condition, game.rules.conditions)):
            scene.tell(aside(caution))
        for who in self.people:
            scene.tell(ConditionSet(who, self.condition, self.rounds, self.seconds, self.effect, other=self.until))
            effect = self.effect or scene.people[who].effects.get(self.condition, Effect())
            game.rules.impose(scene, who, self.condition, self.rounds)
            lasting.attach(scene, who, self.condition, effect, self.seconds)
            if self.until:
                conditions.last_until(scene, who, self.condition, self.until)


def _is_until_someone(call: BaseCall) -> bool:
    """Whether the rest of the line is `until` and a fighter. Any other `until` is part of the condition."""
    if call.words.word.lower() != "until" or call.world.fight is None:
        return False
    rest = Reader(call.words.line)
    rest.at = call.words.at + 1
    match = call.names.look(rest)
    return match is not None and rest.at + match.length == len(rest.tokens)


def _condition(call: BaseCall) -> str:
    """Reads a condition. A near miss of one of the rules' own is refused, unless it is in quotes."""
    words = call.words
    of_the_rules = call.game.rules.conditions
    words.look(keywords(*of_the_rules, *_effect_names(call)))
    is_insisted_on = words.quoted
    typed = words.text(
        sayable("a condition, such as prone"), until=lambda word: word.lower() == "for" or _is_until_someone(call)
    )
    if fold(typed) in of_the_rules:
        return fold(typed)
    is_defined = call.game.rules.effect_named(call.world, typed, by_is=True) is not None
    if not (is_insisted_on or is_defined):
        if ours := our_word("condition", typed, of_the_rules, SCANDINAVIAN):
            return ours
        spelled_out = set(of_the_rules).intersection(typed.lower().split())  # As in `knocked prone`.
        if ours := our_word("condition", typed, spelled_out):
            return ours
        if call.game.sheets.has_cover and _SHARE_OF_COVER.fullmatch(typed):
            raise Refusal(say("Cover is no condition; type {who} cover 50", who=call.actors[0].name))
        if near := _near_miss(typed, of_the_rules):
            reason = say(
                '{typed}: did you mean {near}? If not, put it in double quotes: "{word}"',
                typed=quoted(typed),
                near=term(near),
                word=typed,
            )
            raise Mendable(reason, [near.join(words.line.rsplit(typed, 1))])
    return values.name_of("A condition", typed).lower()


def _near_miss(typed: str, words: tuple[str, ...]) -> str | None:
    begun = [word for word in words if len(typed) > 2 and word.startswith(fold(typed))]
    return begun[0] if begun else nearest(typed, words, cutoff=0.75)


def _effect_names(call: BaseCall) -> list[str]:
    return [*(named.name for named in call.world.effects), *call.game.rules.own_effects]


class _Ending(Struct, frozen=True):
    """When a condition ends: after some rounds or time, or at someone's turn."""

    lasting: Lasting = Lasting()
    until: int = NOBODY

    def in_words(self, world: BaseWorld) -> str:
        if self.until:
            return " " + say("until {who}'s next turn", who=world.people[self.until].name)
        if self.lasting.rounds:
            return " " + say_count(
                "for {count} round, this one included", "for {count:,} rounds, this one included", self.lasting.rounds
            )
        return " " + say("for {time}", time=duration(self.lasting.seconds)) if self.lasting.seconds else ""


def _is_a_time(words: Reader) -> bool:
    return any(seconds_in("".join(words.ahead(length))) is not None for length in (1, 2))


def _ending(call: BaseCall, people: list[Person]) -> _Ending | None:
    """Reads `for N`, `for TIME` or `until WHO`, if one comes next."""
    words = call.words
    match words.option("for", "until"):
        case "for" if _is_a_time(words):
            return _Ending(Lasting(seconds=read_duration(words)))
        case "for":
            rounds = words.number(sayable("how many rounds"), 1, _MOST_ROUNDS)
            words.option("rounds")
            return _Ending(Lasting(rounds=rounds))
        case "until":
            other = call.names.one(words, sayable("someone in the fight"))
            for person in (other, *people):
                call.in_the_fight(person)
            if call.world.is_out(other):
                raise Refusal(say("{who} is out of the fight and has no next turn", who=other.name))
            return _Ending(until=other.id)
    return None


def _imposing(call: BaseCall, condition: str, effect: Effect | None, usual: Lasting) -> Order:
    """Reads how long a condition lasts, if the line says so, and returns the order to impose it."""
    people = call.those(lambda person: not person.dead, sayable("{} is dead"))
    ending = _ending(call, people) or _Ending(usual)
    if ending != _Ending() and condition == DEAD:
        raise Refusal(say("Death has no duration; not dead takes it back"))
    action = SetCondition(ids(people), condition, ending.lasting.rounds, ending.until, ending.lasting.seconds, effect)
    preview = f"{names_of(people)}: {term(condition)}{ending.in_words(call.world)}"
    if effect:
        parts = effect_in_words(effect) or say("no figures")
        return Order(action, f"{preview}: {parts}")
    if not (people[0].hidden or given_away(condition, secret_names(call.world), call.world.language)):
        preview = say("{condition} (players see it)", condition=preview)
    return Order(action, _caution(condition, call.game.rules.conditions) or preview)


def _refuse_what_is_no_condition(call: BaseCall) -> None:
    """Refuses `is no longer prone` and `is Bo dead`, which as conditions would say something else than is meant."""
    words = call.words
    if words.quoted:
        return
    denial = _DENIAL.fullmatch(words.line[words.position :].strip())
    known = {*call.game.rules.conditions, *(name for person in call.actors for name in person.conditions)}
    if denial and fold(denial[1]) in known:
        lifting = f"{in_quotes(call.actors[0].name)} not {denial[1]}"
        raise Mendable(say("To lift a condition, type not {condition}", condition=term(denial[1])), [lifting])
    name = None if call.named else call.names.look(words)
    is_about_someone = name and name.exact and words.at + name.length < len(words.tokens)
    if is_about_someone or (not call.named and words.line.rstrip().endswith("?")):
        raise Refusal(say("That reads as a question. The name comes first to set a condition, and sheet shows them"))


def _is(call: BaseCall) -> Order:
    _refuse_what_is_no_condition(call)
    condition = _condition(call)
    if condition == "hidden":
        return _hide(call)
    if named := call.game.rules.effect_named(call.world, condition, by_is=True):
        return _imposing(call, named.name, named.effect, named.lasts)
    return _imposing(call, condition, effect=None, usual=Lasting())


def _ends_the_parts(word: str) -> bool:
    return word.lower() in ("for", "until")


def _ends_the_name(word: str) -> bool:
    is_signed = word.translate(PLAIN_SIGNS).startswith(("+", "-"))
    return is_signed or word.lower() in ("hurts", "heals", "helpless", ",") or _ends_the_parts(word)


def _parts(call: BaseCall) -> Effect | None:
    """Reads an effect's parts, if any come next."""
    words = call.words
    start = words.position
    while not (words.done or _ends_the_parts(words.word)):
        words.look(keywords(*FIGURES, "all", "hurts", "heals", "helpless", "every", "round", "for", "until"))
        words.advance()
    text = words.line[start : words.position]
    if not text.strip():
        return None
    effects = [read_effect(text, call.game.sheets.anatomy(person)) for person in call.actors]  # Each has the part.
    return effects[0]


def _gets(call: BaseCall) -> Order:
    words = call.words
    words.look(keywords(*_effect_names(call)))
    if words.word.lower() == "helpless":
        typed = "helpless"  # It is its own part too.
    else:
        typed = words.text(sayable("a name for the effect, like blessed"), until=_ends_the_name)
    named = call.game.rules.effect_named(call.world, typed)
    name = named.name if named else values.name_of("An effect's name", typed).lower()
    if name in (DEAD, "hidden", SURRENDERED):
        raise Refusal(say("{name} is no effect; type {who} is {name}", name=name, who=call.actors[0].name))
    effect = _parts(call)
    if effect is None and named:
        effect = named.effect
    if effect is None:
        reason = say("Add what {name} does, like +2 attack, hurts 1 every round or helpless", name=name)
        if near := nearest(typed, _effect_names(call)):
            reason = with_advice(reason, did_you_mean(near))
        raise Incomplete(reason) if words.done else Refusal(reason)
    return _imposing(call, name, effect, named.lasts if named else Lasting())


class LiftCondition(Action, frozen=True):
    people: tuple[int, ...]
    condition: str

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.tell(ConditionEnded(who, self.condition))
            game.rules.lift(scene, who, self.condition)
            if self.condition == SURRENDERED and scene.world.fight:
                lifecycle.take_up_arms(scene, who)
            if self.condition == game.rules.held:
                while holder := holds.holder_of(scene.world, who):
                    holds.end_hold(scene, holder, who)


def _not(call: BaseCall) -> Order:
    if any(person.hidden for person in call.actors) and call.words.keyword("hidden"):
        return _reveal(call)
    theirs = {person.id: call.game.rules.conditions_of(call.world, person) for person in call.actors}
    names = dict.fromkeys(condition for own in theirs.values() for condition in own)
    if not names:
        raise Refusal(
            say_count(
                "{who} has no condition to lift", "{who} have no condition to lift", len(call.actors), who=call.who
            )
        )
    condition = call.words.need_term(keywords(*names), say("a condition of {who}", who=call.who), name=True)
    people = [person for person in call.actors if condition in theirs[person.id]]
    return Order(
        LiftCondition(ids(people), condition),
        say("{who}: no longer {condition}", who=names_of(people), condition=term(condition)),
    )


class Hide(Action, frozen=True):
    """Hides people from the players, or reveals them."""

    people: tuple[int, ...]
    hidden: bool

    def run(self, scene: BaseScene, game: Game) -> None:
        for who in self.people:
            scene.change(who, hidden=self.hidden)
            scene.tell(Happened(who, "hidden", audience="gm") if self.hidden else Happened(who, "revealed"))


def _hide(call: BaseCall) -> Order:
    people = call.those(lambda person: not person.hidden, sayable("{} is hidden already"))
    return Order(Hide(ids(people), hidden=True), say("Hide {who} from the players' view", who=names_of(people)))


def _reveal(call: BaseCall) -> Order:
    people = call.those(lambda person: person.hidden, sayable("{} is not hidden"))
    return Order(Hide(ids(people), hidden=False), say("Show {who} in the players' view", who=names_of(people)))


COMMANDS = (
    Command(
        "WHO is CONDITION [for N] [until WHO]",
        "Set a condition, any word; for 1 ends with this round, and until at the start of that one's next turn",
        "{hero} is prone for 2",
        _is,
    ),
    Command(
        "WHO gets NAME [PART...] [for N|TIME] [until WHO]",
        "Give an effect: +N or -N attack, defense, check, all, damage, armor or move; helpless; hurts or heals N every"
        " round or TIME",
        "{hero} gets blessed +1 attack for 3",
        _gets,
        since=3,
    ),
    Command("WHO not CONDITION", "Lift a condition", "{hero} not prone", _not),
    Command("WHO hide", "Hide from the players' view", "{foe} hide", _hide),
    Command("WHO reveal", "Show in the players' view", "{foe} reveal", _reveal),
)
