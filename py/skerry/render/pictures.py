"""A window as its recipe asks to see it."""

from dataclasses import replace

import numpy as np

from skerry.cache import Cache
from skerry.generators.family import Site
from skerry.pieces import Pieces, finish
from skerry.places.filters import cubic
from skerry.portable.lattice import Reader, Samples
from skerry.portable.strips import strips
from skerry.render import views
from skerry.render.cloth import fabric
from skerry.render.views import Pixels
from skerry.window import INSIDE_RIM, Window


def picture(window: Window, cache: Cache | None = None) -> Pixels:
    """The preview, which is also the `picture` export, as [y, x, channel]."""
    return finish(picture_in_pieces(window, cache or Cache()))


def picture_in_pieces(window: Window, cache: Cache) -> Pieces[Pixels]:
    recipe = window.recipe
    if window.is_cloth:
        return fabric(window.heights, recipe, recipe.size, cache)
    window = at_stage(window)
    if recipe.view == "grey":
        return views.grey(window)
    if recipe.view == "contour":
        return (yield from views.contour(window))
    return (yield from views.colour(window, cache))


def surface(window: Window, cache: Cache | None = None) -> Pixels:
    """Unlit sRGB colours, one for each height, for a renderer that brings its own light."""
    return finish(views.unlit(window, cache or Cache()))


def at_stage(window: Window) -> Window:
    """The window as it was at the recipe's stage. Only the last stage has any water."""
    stage = window.stages.get(window.recipe.stage)
    if stage is None:
        return window
    if window.site:
        return _landscape_at_stage(window, window.site)
    rows, columns = (
        first - (inner.start or 0) + np.arange(length)
        for first, inner, length in zip(
            (window.top, window.left), window.inner, window.surroundings.shape, strict=True
        )
    )
    parts = [cubic(stage, rows[some], columns, window.map_side) for some in strips(len(rows))]
    parent = window.parent and at_stage(window.parent)
    return replace(window, surroundings=np.concatenate(parts).clip(0, 1), water=None, parent=parent)


def _landscape_at_stage(window: Window, site: Site) -> Window:
    ground, (square, per_map) = site.coarse[window.recipe.stage], window.samples
    none = np.zeros_like(ground)
    coarse = {**site.coarse, "ground": ground, "sand": none, "flow": none}
    layers = {name: np.zeros_like(layer) for name, layer in site.layers.items()}
    reader = Reader(Samples(square.widened(1), per_map), site.cells)
    return replace(
        window,
        surroundings=reader.smooth(ground[reader.square.within(site.square)]),
        inner=INSIDE_RIM,
        water=None,
        site=replace(site, layers=layers, coarse=coarse),
    )
