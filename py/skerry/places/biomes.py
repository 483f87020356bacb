"""What covers the ground, judged from height, slope and water. A classical step."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.places.cover import survey_landscape
from skerry.places.filters import (
    SURVEY_SIDE,
    Field,
    blurred,
    overview,
    resized,
    slopes,
    smoothstep,
    under,
)
from skerry.places.strip import BIOMES, Strip, lie_of_land, shared_out
from skerry.window import Window

ROUGHEST = 3.2  # the mean eastward slope of the most rugged natural islands


def survey(window: Window, cache: Cache | None = None) -> Iterator[Strip]:
    """The window, strip by strip."""
    if window.site:
        return survey_landscape(window, window.site, cache or Cache())
    return survey_map(window)


def weights_by_name(window: Window) -> dict[str, Field]:
    weights = np.empty((len(BIOMES), window.side, window.side), np.float32)
    for strip in survey(window):
        weights[:, strip.rows] = strip.weights
    return dict(zip(BIOMES, weights, strict=True))


def survey_map(window: Window) -> Iterator[Strip]:
    """For a world with no climate. What depends on the land around is judged from the whole map."""
    heights, water, sea_level = window.whole.heights, window.whole.water, window.sea_level
    coarse = overview(heights)
    surroundings = blurred(coarse, 2)
    climate = dampness(coarse, sea_level, water)
    # The snow line rises on a map that is mostly high, which would otherwise be mostly white.
    land = coarse[coarse > sea_level]
    uplands = float(np.sort(land)[round(0.88 * (land.size - 1))]) - sea_level if land.size else 0
    headroom = max(1 - sea_level, 0.25, uplands / 0.5)
    scale = slope_scale(heights, sea_level)
    for rows in window.strips():
        ground, east, south, slope, sea = lie_of_land(window, rows)
        hollow = (under(window, rows, surroundings) - ground) * scale
        wet = (
            sea if window.water is None else np.maximum(sea, window.water[rows].astype(np.float32))
        )
        altitude = (ground - sea_level) / headroom
        damp = under(window, rows, climate)
        weights = classify(altitude, slope * scale, hollow, damp, wet)
        yield Strip(rows, ground, east * scale, south * scale, slope, hollow, damp, sea, weights)


def slope_scale(heights: NDArray[np.floating], sea_level: float) -> float:
    """What to scale slopes by, so that a very rough map is not all bare rock and shadow."""
    lines = heights[:: max(1, len(heights) // 32)]
    rises = np.abs(np.diff(lines))[lines[:, 1:] > sea_level]
    typical = float(rises.mean()) * len(heights) if rises.size else 0
    return ROUGHEST / max(typical, ROUGHEST)


def dampness(coarse: Field, sea_level: float, water: NDArray[np.floating] | None) -> Field:
    """About -1 to 1: damp in broad valleys, facing the west wind, on islets and by fresh water."""
    ground, sea = np.maximum(coarse, np.float32(sea_level)), (coarse < sea_level).astype(np.float32)
    broad, seaward = (
        resized(blurred(overview(field, 33), 2), SURVEY_SIDE) for field in (ground, sea)
    )
    windward, _ = slopes(broad, SURVEY_SIDE)
    damp: Field = np.clip(windward * 0.4, -0.5, 0.4) + np.clip((broad - ground) * 8, -0.3, 0.3)
    damp += 0.5 * smoothstep(seaward, 0.38, 0.62)
    if water is not None:
        damp += np.minimum(blurred(overview(water), 3) * 5, 0.35) - 0.1
    return damp


def classify(altitude: Field, slope: Field, hollow: Field, damp: Field, wet: Field) -> Field:
    shelter = np.clip(hollow * 70, -1, 1)
    claims = {
        "water": wet,
        "snow": smoothstep(altitude + 0.07 * shelter - 0.006 * slope, 0.48, 0.54),
        "rock": smoothstep(altitude + 0.025 * slope - 0.06 * shelter, 0.45, 0.6),
        "sand": smoothstep(altitude + 0.003 * slope, 0.012, 0.006),
        "heath": smoothstep(altitude - 0.06 * shelter - 0.14 * damp, 0.2, 0.34),
        "forest": smoothstep(damp + 0.25 * shelter + 0.3 * np.minimum(slope, 2.2), 0.4, 0.62),
    }
    return shared_out(claims)
