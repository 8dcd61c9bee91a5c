"""Extended rolls (F7): a task gathers sixes, one roll for each interval of work, until it has enough."""

from msgspec.structs import replace

from games.fusion.rules.checks import Check, attempt
from games.fusion.rules.events import TaskWorked
from games.fusion.rules.healing import pass_time
from games.fusion.rules.state import NO_PURCHASE, FusionScene, Options, Task


def roll_task(scene: FusionScene, who: int, task: Task, options: Options) -> None:
    """Rolls for one interval, which passes unless there is a fight. The task remembers the options, but not fate."""
    task = replace(task, options=replace(options, fate=NO_PURCHASE))
    _keep_task(scene, who, task)
    net = attempt(scene, Check(who, task.pool, options), label=task.text)
    if net is None:
        return
    credit_task(scene, who, task, net)
    if scene.world.fight is None:
        pass_time(scene, task.every, harsh=False)


def work_on(scene: FusionScene, who: int, task: Task, seconds: int) -> None:
    """Counts a round's work that does not complete an interval."""
    task = replace(task, unrolled=task.unrolled + seconds)
    _keep_task(scene, who, task)
    scene.tell(TaskWorked(who, task.text, task.every - task.unrolled))


def credit_task(scene: FusionScene, who: int, task: Task, net: int) -> None:
    """Adds an interval's sixes, and closes the task if that is enough."""
    task = replace(task, got=task.got + net, spent=task.spent + task.every, unrolled=0)
    if task.got < task.needs:
        _keep_task(scene, who, task)
    else:
        drop_task(scene, who, task)
    scene.tell(TaskWorked(who, task.text, task.spent, task.got, task.needs))


def drop_task(scene: FusionScene, who: int, task: Task) -> None:
    scene.change(who, tasks=tuple(other for other in scene.people[who].tasks if other.text != task.text))


def _keep_task(scene: FusionScene, who: int, task: Task) -> None:
    """Puts it last among their tasks, where a command that names none looks."""
    drop_task(scene, who, task)
    scene.change(who, tasks=(*scene.people[who].tasks, task))
