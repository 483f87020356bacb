"""Roads, streets and buildings as lines on the map's plot, whose y runs north."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from skerry.app.island.tiling import CLOSEST, Tiling
from skerry.ground.record import Plot
from skerry.pieces import Pieces
from skerry.places.clipping import Bounds
from skerry.places.gazetteer import places_in_pieces
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.places.townscape import townscape
from skerry.portable.arithmetic import Floats
from skerry.window import Window

# Houses show in a view that is narrower than this, or that is nearly as close as the map goes.
WIDEST_VIEW_M, NEARLY_CLOSEST = 1500, 2.1 * CLOSEST


class Way(NamedTuple):
    """In the plot's units."""

    points: Floats  # rows of x and y
    width: float


Ways = dict[str, list[Way]]  # by their kind of place


def ways_of(window: Window) -> Pieces[Ways]:
    """The roads and ferries of every island that a window shows part of."""
    ways: Ways = defaultdict(list)
    for plot, _ in plots_in(window):
        places = yield from places_in_pieces(plot, window.recipe, window.sea_level)
        _add(ways, (each for each in places if each.kind in ("road", "ferry")), plot, window)
    return ways


def streets_in_view(window: Window, viewport: list[float]) -> Pieces[Ways]:
    """All that is built in the towns of a close view. Only those towns are laid out."""
    ways: Ways = defaultdict(list)
    x, y, span, *pixels = viewport
    reach = np.array(pixels) * (span / min(pixels) / 2)
    for plot, _ in plots_in(window):
        corner, metre = _frame_of(plot, window)
        if span / metre <= max(WIDEST_VIEW_M, NEARLY_CLOSEST * plot.scale.width_m):
            middle = (x, -y) - corner
            box = Bounds(*(middle - reach) / metre, *(middle + reach) / metre)
            built = yield from townscape(plot, window.recipe, window.sea_level, box)
            _add(ways, built, plot, window)
    return ways


def _frame_of(plot: Plot, window: Window) -> tuple[Floats, float]:
    """Where an island's north-west corner is on the map, and the length of one of its metres."""
    (top, left, _), per_map = plot.samples
    whole = Tiling.of(window.recipe).whole_map
    corner = np.array([left, -top]) / per_map * whole.side + (whole.left, -whole.top)
    return corner, whole.side / plot.scale.width_m


def _add(ways: Ways, places: Iterable[Place], plot: Plot, window: Window) -> None:
    corner, metre = _frame_of(plot, window)
    for place in places:
        # A road is stretched with the map, and a street keeps its true width.
        stretch = 1 if place.kind == "road" else window.recipe.width / plot.scale.width_m
        width = place.details.get("width", 0) / stretch * metre
        ways[place.kind].append(Way(corner + place.parts[0][:, :2] * metre, width))
