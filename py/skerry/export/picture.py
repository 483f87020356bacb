"""The preview, pixel for pixel, as a PNG."""

from skerry.cache import Cache
from skerry.circuit_kinds.realms import why_no_realms
from skerry.export.result import Export
from skerry.files import png
from skerry.pieces import Pieces, finish
from skerry.render.pictures import picture_in_pieces
from skerry.render.views import Pixels
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(finish(pixels_in_pieces(window)))})


def pixels_in_pieces(window: Window) -> Pieces[Pixels]:
    pixels, recipe = (yield from picture_in_pieces(window, Cache())), window.recipe
    if recipe.view == "realms" and not (
        why_no_realms(recipe) or recipe.stage in window.ground.stages
    ):
        from skerry.render.realms import with_borders  # here, as the page downloads it later

        return (yield from with_borders(window, pixels, Cache()))
    return pixels
