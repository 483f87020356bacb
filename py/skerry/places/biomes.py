"""The biomes of a window, by the rules that its ground names."""

from collections.abc import Iterator

import numpy as np

from skerry.cache import Cache
from skerry.ground.record import Cover
from skerry.places.cover import survey_landscape
from skerry.places.plain_cover import survey_plain
from skerry.places.strip import BIOMES, Strip
from skerry.portable.fields import Field
from skerry.window import Window

# A cloth has no biomes of its own, but an engine that is given it as terrain wants some.
SURVEYS = {Cover.CLIMATE: survey_landscape, Cover.ALTITUDE: survey_plain, Cover.CLOTH: survey_plain}


def survey(window: Window, cache: Cache | None = None) -> Iterator[Strip]:
    """The window, strip by strip."""
    return SURVEYS[window.ground.cover](window, cache or Cache())


def layers_of(window: Window) -> dict[str, Field]:
    """The ground's own layers, any bedrock, and its biomes' weights if it is land."""
    biomes = {} if window.ground.cover is Cover.CLOTH else weights_by_name(window)
    layers = {**window.ground.layers, **biomes}
    if (around := window.ground.surroundings) and "bedrock" in around.coarse:
        layers["bedrock"] = window.under(slice(None), around.coarse["bedrock"]).clip(0, 1)
    return layers


def weights_by_name(window: Window) -> dict[str, Field]:
    weights = np.empty((len(BIOMES), window.side, window.side), np.float32)
    for strip in survey(window):
        weights[:, strip.rows] = strip.weights
    return dict(zip(BIOMES, weights, strict=True))
