"""Work on an atlas. Some of its steps are too long for the page's own worker."""

from collections.abc import Callable
from contextlib import suppress

from skerry.app.boot import background
from skerry.app.jobs import work_through
from skerry.app.world_cache import SMALL
from skerry.pieces import Pieces, Result, finish
from skerry.places.gazetteer import places_in_pieces
from skerry.places.plots import plots_in
from skerry.window import Window


async def atlas_work(work: Callable[[Window], Pieces[Result]], window: Window) -> Result:
    """The places are found here, as the map and a rename need them too, and travel with it."""
    if window.recipe.size > SMALL:
        background.wake()
        for plot, _ in plots_in(window):
            await work_through(places_in_pieces(plot, window.recipe, window.sea_level))
        with suppress(background.NoWorkerError):
            patience = background.WAIT_FOR_WORKER
            return await background.call_elsewhere(_finished, work, window, patience=patience)
    return await work_through(work(window))


def _finished(work: Callable[[Window], Pieces[Result]], window: Window) -> Result:
    return finish(work(window))
