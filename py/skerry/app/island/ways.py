"""Roads, streets and buildings as lines on the map's plot, whose y runs north."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from skerry.app.island.tiling import Tiling
from skerry.ground.record import Plot
from skerry.pieces import Pieces
from skerry.places.gazetteer import places_in_pieces
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.portable.arithmetic import Floats
from skerry.window import Window

Ways = dict[str, list[Floats]]  # by their kind of place, each as rows of x and y


def ways_of(window: Window) -> Pieces[Ways]:
    """The roads and ferries of every island that a window shows part of."""
    ways: Ways = defaultdict(list)
    for plot, _ in plots_in(window):
        places = yield from places_in_pieces(plot, window.recipe, window.sea_level)
        _add(ways, (each for each in places if each.kind in ("road", "ferry")), plot, window)
    return ways


def streets_in_view(window: Window, viewport: list[float]) -> Pieces[Ways]:
    yield 0
    return {}


def _add(ways: Ways, places: Iterable[Place], plot: Plot, window: Window) -> None:
    (top, left, _), per_map = plot.samples
    whole = Tiling.of(window.recipe).whole_map
    corner = np.array([left, -top]) / per_map * whole.side + (whole.left, -whole.top)
    for place in places:
        ways[place.kind].append(corner + place.parts[0][:, :2] * (whole.side / plot.scale.width_m))
