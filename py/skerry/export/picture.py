"""The preview, pixel for pixel, as a PNG."""

from skerry.export import png
from skerry.export.result import Export
from skerry.render import picture
from skerry.render.cloth import fabric
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    recipe = window.recipe
    pixels = fabric(window.heights, recipe, recipe.size) if window.is_cloth else picture(window)
    return Export({name: png.encoder_for(window)(pixels)})
