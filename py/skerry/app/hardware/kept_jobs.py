"""The jobs that this browser keeps, followed from the start of a visit whichever tab is showing."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from panel.viewable import Viewer

from skerry.app.hardware import job_store
from skerry.app.kit import Fold
from skerry.app.state import State
from skerry.circuit_kinds import KINDS
from skerry.errors import counted

if TYPE_CHECKING:
    from skerry.app.hardware.job_controller import JobController


class KeptJobs:
    """Each part's controller and fold, made when first needed."""

    def __init__(self, state: State) -> None:
        self.controllers: dict[str, JobController] = {}
        self.listeners: list[Callable[[], object]] = []  # called when any controller changes
        self._state = state
        self._folds: dict[str, Fold] = {}
        state.run(self._follow)

    def fold(self, part: str) -> Fold:
        """It opens by itself if a job was still waiting when the page was last left."""
        is_waiting = part in self.controllers and self.controllers[part].waiting is not None
        self._folds[part] = Fold(self._title(part), partial(self._panel, part), opened=is_waiting)
        return self._folds[part]

    async def _follow(self) -> None:
        for part in KINDS:
            if await job_store.load(part):
                controller = self._controller(part)
                await controller.run_step("", controller.follow)
                if controller.waiting and part in self._folds:
                    self._folds[part].opened = True
        news = [each.news for each in self.controllers.values() if each.news]
        # Only the parts' own tabs have a bar, and a note on the link comes first.
        has_bar = self._state.recipe.mode in {kind.tab for kind in KINDS.values()}
        if news and not has_bar and not self._state.notice.text:
            self._state.tell(" ".join(news))

    def _controller(self, part: str) -> "JobController":
        from skerry.app.hardware.job_controller import JobController

        if part not in self.controllers:
            self.controllers[part] = JobController(self._state, part, self._changed)
        return self.controllers[part]

    def _panel(self, part: str) -> Viewer:
        from skerry.app.hardware.panel import HardwarePanel

        panel = HardwarePanel(self._state, part, self._controller(part))
        self.listeners.append(panel.refresh)
        return panel

    def _changed(self) -> None:
        for part, fold in self._folds.items():
            fold.title = self._title(part)
        for listener in self.listeners:
            listener()

    def _title(self, part: str) -> str:
        controller, title = self.controllers.get(part), KINDS[part].run_title
        if not (controller and controller.runs):
            return title
        if controller.waiting:
            return f"{title}: a job is waiting"
        return f"{title}: {counted(len(controller.runs), 'result')}"


def kept_jobs_of(state: State) -> KeptJobs:
    """The one that all tabs share."""
    return state.cache.get("kept jobs", (), partial(KeptJobs, state))
