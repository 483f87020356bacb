"""How near the link's counts came to the exact ones, and a menu of the stored results."""

import time

from panel.viewable import Viewable, Viewer

from skerry.app.hardware.job_controller import JobController
from skerry.app.hardware.job_store import Run
from skerry.app.kit import Choice, Group, Text
from skerry.app.state import State
from skerry.circuit_kinds import KINDS
from skerry.errors import counted
from skerry.hardware import runs
from skerry.hardware.wire import Job
from skerry.recipe import Recipe


class Results(Viewer):
    def __init__(self, state: State, part: str, controller: JobController) -> None:
        super().__init__()
        self._state, self._part, self._controller = state, part, controller
        self._tags: list[str] = []
        self._summary = Text(kind="body")
        self._menu = Choice("Results", {}, state.action(self._open), kind="menu", visible=False)
        state.on_recipe(KINDS[part].tab, self._show)

    def __panel__(self) -> Viewable:
        return Group(self._summary, self._menu)

    def refresh(self) -> None:
        done = [(run, job) for run in self._controller.runs if (job := run.result)]
        if [run.tag for run, _ in done] == self._tags:
            return
        self._tags = [run.tag for run, _ in done]
        labels = {run.tag: _label(len(done) - age, run, job) for age, (run, job) in enumerate(done)}
        self._menu.offer({"": f"{len(done)} kept in this browser", **labels})
        self._menu.show("")
        self._menu.visible = bool(done)

    async def _open(self, tag: str) -> None:
        if tag:
            await self._controller.open_result(tag)
            self._menu.show(tag)

    def _show(self, recipe: Recipe) -> None:
        if not self._state.live:
            comparison = None if self._controller.refusal else runs.compare(recipe, self._part)
            self._summary.text = str(comparison or "")
            self._menu.show("")


def _label(number: int, run: Run, job: Job) -> str:
    """What differs most between runs comes first, as a narrow menu cuts off the rest."""
    sent = time.strftime("%d %b %H:%M", time.localtime(run.sent))
    shots = counted(job.shots, "shot")
    return f"{number}. {runs.describe_job(job)}; {shots} on {job.backend}, {sent}"
