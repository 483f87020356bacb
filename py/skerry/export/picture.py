"""The preview, pixel for pixel, as a PNG."""

from skerry.cache import Cache
from skerry.circuit_kinds.realms import why_no_realms
from skerry.export.result import Export
from skerry.files import png
from skerry.pieces import finish
from skerry.render import picture
from skerry.render.views import Pixels
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(pixels_of(window))})


def pixels_of(window: Window) -> Pixels:
    pixels, recipe = picture(window), window.recipe
    if recipe.view == "realms" and not (
        why_no_realms(recipe) or recipe.stage in window.ground.stages
    ):
        from skerry.render.realms import with_borders  # here, as the page downloads it later

        return finish(with_borders(window, pixels, Cache()))
    return pixels
