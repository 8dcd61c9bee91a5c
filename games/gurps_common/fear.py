"""The action of the `fear` command. Each game says what a failed roll brings."""

from abc import abstractmethod

from engine.rules import C, F, P
from engine.scene import Scene
from engine.world import World
from games.gurps_common.checks import Check, tell_who_made_it
from games.gurps_common.contests import Roller
from games.gurps_common.success import Ruled
from referee.action import GameAction, Outlook


class FearCheck(GameAction[P, C, F, Ruled], frozen=True):
    """A check against fear, for one or several. Each game stores it under a class name of its own."""

    check: Check

    @abstractmethod
    def keeps_nerve(self, scene: Scene[P, C, F, Ruled], roller: Roller) -> bool:
        """Rolls for one person, applies what follows, and returns whether they made it."""

    def play(self, scene: Scene[P, C, F, Ruled]) -> None:
        rollers = self.check.rollers
        results = scene.together(rollers, lambda roller: self.keeps_nerve(scene, roller))
        made = {roller.who: result for roller, result in zip(rollers, results, strict=True)}
        tell_who_made_it(scene, made, self.check.passed_over)

    def chances(self, world: World[P, C, F, Ruled], blind: bool) -> Outlook:
        return self.check.chances(world, blind)

    def owners(self) -> tuple[int, ...]:
        return self.check.owners()
