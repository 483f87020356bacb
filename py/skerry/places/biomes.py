"""The biomes of a window, by the rules for its kind of ground."""

from collections.abc import Iterator

import numpy as np

from skerry.cache import Cache
from skerry.places.cover import survey_landscape
from skerry.places.filters import Field
from skerry.places.plain_cover import survey_plain
from skerry.places.strip import BIOMES, Strip
from skerry.window import Window


def survey(window: Window, cache: Cache | None = None) -> Iterator[Strip]:
    """The window, strip by strip."""
    if window.site:
        return survey_landscape(window, window.site, cache or Cache())
    return survey_plain(window)


def weights_by_name(window: Window) -> dict[str, Field]:
    weights = np.empty((len(BIOMES), window.side, window.side), np.float32)
    for strip in survey(window):
        weights[:, strip.rows] = strip.weights
    return dict(zip(BIOMES, weights, strict=True))
