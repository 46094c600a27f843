"""A progress bar for each stage or, in a pipe or a log, a plain line now and then."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn

from cuetrade.jobs.logs import share_done

# By the name of each stage's rule file.
TITLES = {
    "corpus": "Reading the corpus",
    "shards": "Dividing the corpus",
    "alignment": "Aligning",
    "textgrids": "Writing the TextGrids",
    "cues": "Measuring the cues",
    "summary": "Summarising the cues",
    "weighting": "Weighing the cues",
    "simulations": "Running the simulations",
    "classifiers": "Training the classifiers",
    "recognition": "Recognising words",
    "asynchrony": "Timing the features",
    "stimuli": "Making the stimuli",
    "continua": "Playing the continua",
    "report": "Writing the report",
}
_LINE_EVERY_S = 60
_BAR_WIDTH, _NARROWEST_WITH_BARS = 28, 56  # in characters


@dataclass
class Stage:
    """Its clock runs only while one of its jobs does: the first may come long before the rest."""

    title: str
    bar: TaskID
    done: int = 0
    jobs: int = 1
    logs: dict[int, str] = field(default_factory=dict)  # of its running jobs
    busy_s: float = 0
    busy_at_last_line_s: float = 0
    reported_done: bool = False

    def share(self) -> float:
        return min((self.done + sum(map(share_done, self.logs.values()))) / self.jobs, 1)

    def state(self, share: float) -> str:
        if self.done == self.jobs:
            return f"done in {_duration(self.busy_s)}"
        if not self.logs:
            return "waiting"
        if not share:
            return f"{_duration(self.busy_s)} so far"
        return f"{share:.0%}, about {_duration(self.busy_s * (1 - share) / share)} left"


class StageDisplay:
    """Shows each stage from its first job on. Use it in a `with` statement."""

    def __init__(self, console: Console, clock: Callable[[], float] = time.monotonic) -> None:
        bar = [BarColumn(_BAR_WIDTH)] if console.width >= _NARROWEST_WITH_BARS else []
        columns = TextColumn("{task.description}"), *bar, TextColumn("{task.fields[state]}")
        self._console, self._clock, self._ticked_s = console, clock, clock()
        self._bars = Progress(*columns, console=console, auto_refresh=False)
        self._stages: dict[str, Stage] = {}

    def __enter__(self) -> "StageDisplay":
        if self._console.is_interactive:
            self._bars.start()
        return self

    def __exit__(self, *error: object) -> None:
        for stage in self._stages.values():
            if stage.done < stage.jobs:
                self._bars.update(stage.bar, state="stopped")
        if self._console.is_interactive:
            self._bars.stop()

    def job_started(self, job: int, stage: str, log: str) -> None:
        self._tick()
        if stage not in self._stages:
            title = TITLES.get(stage, stage.capitalize())
            self._stages[stage] = Stage(title, self._bars.add_task(title, total=1, state=""))
        self._stages[stage].logs[job] = log

    def job_finished(self, job: int) -> None:
        self._tick()
        for stage in self._stages.values():
            stage.logs.pop(job, None)

    def count_jobs(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        for name, stage in self._stages.items():
            count = counts.get(name, {"done": 1, "jobs": 1})
            stage.done, stage.jobs = count["done"], count["jobs"]

    def refresh(self) -> None:
        self._tick()
        for stage in self._stages.values():
            state = stage.state(share := stage.share())
            self._bars.update(stage.bar, completed=share, state=state)
            if not self._console.is_interactive:
                self._print_if_due(stage, state)
        self._bars.refresh()

    def _tick(self) -> None:
        now_s = self._clock()
        for stage in self._stages.values():
            stage.busy_s += (now_s - self._ticked_s) * bool(stage.logs)
        self._ticked_s = now_s

    def _print_if_due(self, stage: Stage, state: str) -> None:
        is_done = stage.done == stage.jobs
        overdue = stage.logs and stage.busy_s - stage.busy_at_last_line_s > _LINE_EVERY_S
        if overdue or (is_done and not stage.reported_done):
            self._console.print(f"{stage.title}: {state}")
            stage.busy_at_last_line_s, stage.reported_done = stage.busy_s, is_done


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
