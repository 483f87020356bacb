"""How a ground is shown: as land under the sun, or as woven cloth."""

from collections.abc import Callable
from typing import NamedTuple

from skerry.cache import Cache
from skerry.circuit_kinds.realms import why_no_realms
from skerry.ground.record import Cover
from skerry.pieces import Pieces, at_once
from skerry.portable.resample import resample
from skerry.render import views
from skerry.render.cloth import fabric
from skerry.render.pale import paled
from skerry.render.views import Pixels
from skerry.window import INSIDE_RIM, Window

MOST_TEXELS = 2049
DOUBLED_UP_TO = 513  # a smaller map gets two texels to a cell, for crisper edges between biomes


class Look(NamedTuple):
    picture: Callable[[Window, Cache], Pieces[Pixels]]  # as the recipe asks to see it
    # Unlit colours, for an engine: as near to this side as can be made without resizing.
    colours: Callable[[Window, int, Cache], Pieces[Pixels]]
    texels: Callable[[Window], tuple[Window, int]]  # the window and the side of a mesh's texture
    is_land: bool  # so it has a sea, and stones and tussocks


def look_of(window: Window) -> Look:
    return CLOTH if window.ground.cover is Cover.CLOTH else LAND


def _land_picture(window: Window, cache: Cache) -> Pieces[Pixels]:
    window = window.at_stage(window.recipe.stage)
    if window.recipe.view == "grey":
        return views.grey(window)
    if window.recipe.view == "contour":
        return (yield from views.contour(window))
    if window.recipe.view == "bedrock" and (hardness := views.hardness_of(window)) is not None:
        return (yield from views.bedrock(window, hardness))
    colours = yield from views.colour(window, cache)
    if window.recipe.view == "realms" and not why_no_realms(window.recipe):
        return (yield from paled(window, colours))  # the page and the export draw the realms on it
    return colours


def _land_colours(window: Window, side: int, cache: Cache) -> Pieces[Pixels]:
    return views.unlit(window.to_survey(side), cache)


def _land_texels(window: Window) -> tuple[Window, int]:
    side = min(window.side, MOST_TEXELS) if window.side > DOUBLED_UP_TO else 2 * window.side - 1
    texels = window.resampled(side)
    has_rim = window.inner == INSIDE_RIM and len(window.bordered) == window.side + 2
    if has_rim and side > window.side:
        texels = texels.with_rim(resample(window.bordered, (side + 4,) * 2)[INSIDE_RIM])
    return texels, side


def _cloth_picture(window: Window, cache: Cache) -> Pieces[Pixels]:
    return _cloth_colours(window, window.recipe.size, cache)


def _cloth_colours(window: Window, side: int, cache: Cache) -> Pieces[Pixels]:
    return at_once(fabric(window.heights, window.recipe, side, cache))


def _cloth_texels(window: Window) -> tuple[Window, int]:
    return window, min(window.recipe.size, MOST_TEXELS)


LAND = Look(_land_picture, _land_colours, _land_texels, is_land=True)
CLOTH = Look(_cloth_picture, _cloth_colours, _cloth_texels, is_land=False)
