"""What covers the ground, judged from height, slope and water. A classical step."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.terrain.natural.fields import Field, gradient, level_above, ramp, resize, soften
from skerry.terrain.strips import strips

BIOMES = ("water", "sand", "grass", "forest", "heath", "rock", "snow")

SURVEY_SIDE = 129  # shelter and damp are judged on one grid, so that they ignore the map's size
ROUGHEST = 3.2  # the mean eastward slope of the most rugged natural islands


class Strip(NamedTuple):
    """Some rows of a map, with what was measured on the way to their biomes."""

    rows: slice
    heights: Field
    east: Field  # the gradient as it is drawn: see `calming`
    south: Field
    slope: Field  # the true gradient's length, in heights per width of the map
    hollow: Field  # how far the ground lies below its surroundings
    damp: Field
    sea: Field
    weights: Field


def overview(field: NDArray[np.floating], side: int = SURVEY_SIDE) -> Field:
    """The field on a small grid. Halving it step by step lets no thin river slip through."""
    small: Field = field.astype(np.float32, copy=False)
    while len(small) > 1.5 * side:
        tall = small[:-1:2] + small[1::2]
        small = (tall[:, :-1:2] + tall[:, 1::2]) * 0.25
    return resize(small, side)


def survey(
    heights: NDArray[np.floating], sea_level: float, water: NDArray[np.floating] | None
) -> Iterator[Strip]:
    """Work through the map in strips, so that a large one needs little memory."""
    size = len(heights)
    coarse = overview(heights)
    surroundings = soften(coarse, 2)
    climate = dampness(coarse, sea_level, water)
    # The snow line rises on a map that is mostly high, which would otherwise be mostly white.
    land = coarse[coarse > sea_level]
    uplands = level_above(land, 0.12) - sea_level if land.size else 0
    headroom = max(1 - sea_level, 0.25, uplands / 0.5)
    calm = calming(heights, sea_level)
    for rows in strips(size):
        top = max(rows.start - 1, 0)
        block = heights[top : rows.stop + 1].astype(np.float32, copy=False)
        inner = slice(rows.start - top, rows.stop - top)
        east, south = (rise[inner] for rise in gradient(block, size))
        ground = block[inner]
        slope = np.sqrt(east * east + south * south)
        hollow = (resize(surroundings, size, rows) - ground) * calm
        # Dividing by the rise across one cell gives the shore a soft edge of that width.
        sea = np.clip(0.5 + (sea_level - ground) * size / (slope + 1e-3), 0, 1)
        wet = sea if water is None else np.maximum(sea, water[rows].astype(np.float32))
        altitude = (ground - sea_level) / headroom
        damp = resize(climate, size, rows)
        weights = classify(altitude, slope * calm, hollow, damp, wet)
        yield Strip(rows, ground, east * calm, south * calm, slope, hollow, damp, sea, weights)


def calming(heights: NDArray[np.floating], sea_level: float) -> float:
    """What to scale slopes by, so that a very rough map is not all bare rock and shadow."""
    lines = heights[:: max(1, len(heights) // 32)]
    rises = np.abs(np.diff(lines))[lines[:, 1:] > sea_level]
    typical = float(rises.mean()) * len(heights) if rises.size else 0
    return ROUGHEST / max(typical, ROUGHEST)


def dampness(coarse: Field, sea_level: float, water: NDArray[np.floating] | None) -> Field:
    """About -1 to 1: damp in broad valleys, facing the west wind, on islets and by fresh water."""
    ground, sea = np.maximum(coarse, np.float32(sea_level)), (coarse < sea_level).astype(np.float32)
    broad, seaward = (
        resize(soften(overview(field, 33), 2), SURVEY_SIDE) for field in (ground, sea)
    )
    windward, _ = gradient(broad, SURVEY_SIDE)
    damp: Field = np.clip(windward * 0.4, -0.5, 0.4) + np.clip((broad - ground) * 8, -0.3, 0.3)
    damp += 0.5 * ramp(seaward, 0.38, 0.62)
    if water is not None:
        damp += np.minimum(soften(overview(water), 3) * 5, 0.35) - 0.1
    return damp


def classify(altitude: Field, slope: Field, hollow: Field, damp: Field, wet: Field) -> Field:
    """Each biome in turn claims its part of what those before it left, and grass gets the rest."""
    shelter = np.clip(hollow * 70, -1, 1)
    claims = {
        "water": wet,
        "snow": ramp(altitude + 0.07 * shelter - 0.006 * slope, 0.48, 0.54),
        "rock": ramp(altitude + 0.025 * slope - 0.06 * shelter, 0.45, 0.6),
        "sand": ramp(altitude + 0.003 * slope, 0.012, 0.006),
        "heath": ramp(altitude - 0.06 * shelter - 0.14 * damp, 0.2, 0.34),
        "forest": ramp(damp + 0.25 * shelter + 0.3 * np.minimum(slope, 2.2), 0.4, 0.62),
    }
    weights = np.empty((len(BIOMES), *altitude.shape), np.float32)
    left = np.ones_like(altitude)
    for name, claim in claims.items():
        weights[BIOMES.index(name)] = share = left * claim
        left -= share
    weights[BIOMES.index("grass")] = left
    return weights
