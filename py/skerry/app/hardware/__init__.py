"""The "Run on hardware" fold of the Island and Tartan tabs. Its panel loads on first opening."""

from panel.viewable import Viewer

from skerry.app.hardware import job_store
from skerry.app.kit import Fold
from skerry.app.state import State


def hardware_fold(state: State, part: str) -> Fold:
    """The fold, which opens by itself if a job was still waiting when the page was last left."""

    def build() -> Viewer:
        from skerry.app.hardware.panel import HardwarePanel

        return HardwarePanel(state, part)

    async def resume() -> None:
        if any(run.waiting for run in await job_store.load(part)):
            fold.opened = True

    fold = Fold("Run on hardware", build)
    state.run(resume)
    return fold
