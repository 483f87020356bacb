"""The islands that a window shows, and where each one's own grid lies in it."""

from skerry.ground.record import Plot
from skerry.places.clipping import Bounds
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.window import Window


def plots_in(window: Window) -> list[tuple[Plot, Bounds]]:
    """The plots that a window shows part of, each with the window's edges in its own metres."""
    found = []
    for plot in window.plots:
        (top, left, side), per_map = plot.samples
        gaps = window.map_side - 1
        if gaps == int(gaps):
            gaps = int(gaps)  # so that a far tile's place is worked out in whole numbers
        west, down = (
            (mine * per_map - its * gaps) * plot.scale.width_m / (gaps * per_map)
            for mine, its in ((window.left, left), (window.top, top))
        )
        across, extent = (
            (window.side - 1) * plot.scale.width_m / gaps,
            (side - 1) * plot.scale.width_m / per_map,
        )
        if -across < west < extent and -across < down < extent:
            found.append((plot, Bounds(west, -down - across, west + across, -down)))
    return found


def in_metres(points: Floats, plot: Plot, recipe: Recipe) -> Floats:
    """Rows of x, y and perhaps z and a width, in true metres from the map's centre."""
    (top, left, _), per_map = plot.samples
    across, up, count = (
        recipe.width / plot.scale.width_m,
        recipe.relief / plot.scale.relief_m,
        points.shape[1],
    )
    corner = [
        (left / per_map - 0.5) * plot.scale.width_m,
        (0.5 - top / per_map) * plot.scale.width_m,
        0,
        0,
    ]
    metres: Floats = (points + corner[:count]) * [across, across, up, across][:count]
    return metres
