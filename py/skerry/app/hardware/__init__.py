"""The "Run on hardware" fold of the Island and Tartan tabs. Its panel loads on first opening."""

from typing import TYPE_CHECKING, Any

from skerry.app.hardware import ledger
from skerry.app.kit import Fold
from skerry.app.state import State

if TYPE_CHECKING:
    from skerry.app.hardware.panel import HardwarePanel

__all__ = ["HardwarePanel", "hardware_fold"]


def hardware_fold(state: State, part: str) -> Fold:
    """The fold, which opens by itself if a job was still waiting when the page was last left."""
    fold = Fold("Run on hardware", lambda: __getattr__("HardwarePanel")(state, part))

    async def resume() -> None:
        if any(run.waiting for run in await ledger.load(part)):
            fold.opened = True

    state.run(resume)
    return fold


def __getattr__(name: str) -> Any:
    if name != "HardwarePanel":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from skerry.app.hardware.panel import HardwarePanel

    return HardwarePanel
