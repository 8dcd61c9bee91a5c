"""What can be done with spells besides spending a turn on one."""

from engine.table import lasting
from games.gurps4.commands.pieces import FourthAction
from games.gurps4.rules import concentration
from games.gurps4.rules.powers.flesh import FLESH
from games.gurps4.rules.rulebook import FourthRules
from games.gurps4.rules.spell_events import SpellChanged
from games.gurps4.rules.spells import Cast
from games.gurps4.rules.state import FourthScene, FourthWorld
from referee.action import Outlook

# Magic's rules are imported where they are used, since these classes are listed at every start.


class CastAtLeisure(FourthAction, frozen=True):
    """Casts a spell outside a fight, which moves the clock."""

    who: int
    cast: Cast

    def play(self, scene: FourthScene) -> None:
        from games.gurps4.rules.magic import casting, figures, legality

        legality.check(scene.world, self.who, self.cast)
        if scene.world.fight is None:
            seconds = figures.seconds_of(figures.spell_named(scene.people[self.who], self.cast.spell), self.cast.energy)
            lasting.pass_time(
                scene, seconds, FLESH, lambda stretch: FourthRules().pass_time(scene, stretch, harsh=False)
            )
        casting.release(scene, self.who, self.cast)

    def chances(self, world: FourthWorld, blind: bool) -> Outlook:
        from games.gurps4.rules.magic import casting

        return Outlook(casting.cast_odds(world, self.who, self.cast, blind))

    def owners(self) -> tuple[int, ...]:
        return () if self.cast.modifier else (self.who,)


class MaintainSpell(FourthAction, frozen=True):
    """Has every running casting of a spell kept up."""

    who: int
    spell: str

    def play(self, scene: FourthScene) -> None:
        from games.gurps4.rules.magic import running

        for each in scene.people[self.who].magic.running:
            if each.spell == self.spell:
                running.maintain(scene, self.who, each)
        scene.tell(SpellChanged(self.who, self.spell, "maintained"))

    def owners(self) -> tuple[int, ...]:
        return (self.who,)


class CancelSpell(FourthAction, frozen=True):
    """Ends a spell that is being cast or held, or else where it is running: on everyone, or on one `subject`."""

    who: int
    spell: str
    subject: int = 0

    def play(self, scene: FourthScene) -> None:
        from games.gurps4.rules.magic import running

        magic = scene.people[self.who].magic
        fighter = scene.combatants.get(self.who)
        if fighter and fighter.casting and fighter.casting.cast.spell == self.spell and not self.subject:
            concentration.break_off(scene, self.who)
            return
        scene.tell(SpellChanged(self.who, self.spell, "cancelled"))
        if magic.held and magic.held.spell == self.spell:
            concentration.let_go(scene, self.who)
        for each in magic.running:
            if each.spell == self.spell and self.subject in (0, *each.subjects):
                running.end(scene, self.who, each)

    def owners(self) -> tuple[int, ...]:
        return (self.who,)
