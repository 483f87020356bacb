"""The ideal and the measured picture side by side, and a menu of the stored results."""

import time

from panel.viewable import Viewable, Viewer

from skerry.app.hardware.job_store import Run
from skerry.app.kit import Choice, Group, Picture, Row, Text
from skerry.app.kit.pictures import Pixels
from skerry.app.state import State
from skerry.hardware import runs
from skerry.hardware.wire import Job
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.render.cloth import fabric
from skerry.window import Window

SIDE = 256  # pixels


class Results(Viewer):
    def __init__(self, state: State, part: str) -> None:
        super().__init__()
        self._state, self._part = state, part
        self._jobs: dict[str, Job] = {}  # by tag
        self._ideal = Picture(f"The {part} from exact probabilities", caption="Ideal (exact)")
        self._measured = Picture(f"The {part} as the device measured it")
        self._summary = Text(kind="body")
        self._comparison = Group(Row(self._ideal, self._measured, even=True), self._summary)
        self._menu = Choice("Results", {}, state.action(self._open), kind="menu", visible=False)
        state.on_recipe(part, self._show)

    def __panel__(self) -> Viewable:
        return Group(self._comparison, self._menu)

    def offer(self, kept: list[Run]) -> None:
        done = [(run, run.job) for run in kept if run.job and run.job.status == "done"]
        if [run.tag for run, _ in done] == list(self._jobs):
            return
        self._jobs = {run.tag: job for run, job in done}
        labels = {run.tag: _label(len(done) - age, run, job) for age, (run, job) in enumerate(done)}
        self._menu.offer({"": f"{len(done)} kept in this browser", **labels})
        self._menu.show("")
        self._menu.visible = bool(done)

    def _open(self, tag: str) -> None:
        if tag:
            self._state.change(**runs.changes_to_open(self._state.recipe, self._jobs[tag]))
            self._menu.show(tag)

    def _show(self, recipe: Recipe) -> None:
        if self._state.live:
            return
        comparison = runs.compare(recipe, self._part)
        self._comparison.visible = comparison is not None
        if comparison:
            self._ideal.show(self._picture_of(recipe, comparison.ideal))
            self._measured.show(self._picture_of(recipe, comparison.measured))
            self._measured.caption = f"Measured ({comparison.source})"
            self._summary.text = str(comparison)
        self._menu.show("")

    def _picture_of(self, recipe: Recipe, heights: Floats) -> Pixels:
        if self._part == "tartan":
            return fabric(heights, recipe, SIDE, self._state.cache)
        plain = Recipe()
        return picture(Window.of_map(plain, heights, plain.sea_level).resampled(SIDE))


def _label(number: int, run: Run, job: Job) -> str:
    """What differs most between runs comes first, as a narrow menu cuts off the rest."""
    sent = time.strftime("%d %b %H:%M", time.localtime(run.sent))
    return f"{number}. {runs.describe_job(job)}; {job.shots:,} shots on {job.backend}, {sent}"
