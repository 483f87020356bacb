"""What covers a world that has no climate, judged from its heights and water alone.

An altitude here is a share of the way from the sea to the top of the map's range.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.places.cover_rules import Ramp
from skerry.places.strip import Strip, biome_weights, relief_of
from skerry.portable.fields import OVERVIEW_SIDE, Field, overview, ramp, resize, slopes, soften
from skerry.window import Window


class ScaleRules(NamedTuple):
    """These keep a very high or very rough map from being all snow or all rock."""

    upland_quantile: float = 0.88  # of the land's heights,
    upland_altitude: float = 0.5  # which is given this altitude at most
    least_range: float = 0.25  # in heights
    roughest: float = 3.2  # the mean eastward gradient of the most rugged natural islands
    sampled_rows: int = 32  # on which that is measured


class PlainMoistureRules(NamedTuple):
    district_side: int = 33  # cells across the grid on which the broad lie of the land is judged
    per_windward_gradient: float = 0.4
    windward_limits: tuple[float, float] = (-0.5, 0.4)
    per_valley_depth: float = 8
    valley_limits: tuple[float, float] = (-0.3, 0.3)
    islet: float = 0.5
    islet_sea_share: Ramp = (0.38, 0.62)
    per_fresh_water: float = 5
    most_from_fresh_water: float = 0.35
    far_from_fresh_water: float = -0.1


class Belt(NamedTuple):
    """A biome's range of altitude, and what shelter, gradient and moisture add to an altitude."""

    altitudes: Ramp
    per_shelter: float = 0
    per_gradient: float = 0
    per_moisture: float = 0


class PlainForestRules(NamedTuple):
    moisture: Ramp = (0.4, 0.62)
    per_shelter: float = 0.25
    per_gradient: float = 0.3
    steepest: float = 2.2  # a greater gradient adds no more


SCALE, MOISTURE, FOREST = ScaleRules(), PlainMoistureRules(), PlainForestRules()
SNOW = Belt((0.48, 0.54), per_shelter=0.07, per_gradient=-0.006)
ROCK = Belt((0.45, 0.6), per_shelter=-0.06, per_gradient=0.025)
SAND = Belt((0.012, 0.006), per_gradient=0.003)
HEATH = Belt((0.2, 0.34), per_shelter=-0.06, per_moisture=-0.14)
SHELTER_PER_HOLLOW = 70


def survey_plain(window: Window, _: Cache) -> Iterator[Strip]:
    """What depends on the land around is judged from the whole map."""
    whole, sea_level = window.whole, window.sea_level
    coarse = overview(whole.heights)
    surroundings = soften(coarse, 2)
    coarse_moisture = district_moisture(coarse, sea_level, whole.ground.water)
    height_range = altitude_range(coarse, sea_level)
    scale = gradient_scale(whole.heights, sea_level)
    for rows in window.strips():
        heights, east, south, gradient, sea = relief_of(window, rows)
        hollow = (window.under(rows, surroundings) - heights) * scale
        water = np.maximum(sea, window.ground.fresh[rows].astype(np.float32))
        altitude = (heights - sea_level) / height_range
        moisture = window.under(rows, coarse_moisture)
        cover = altitude_belts(altitude, gradient * scale, hollow, moisture)
        weights = biome_weights({"water": water, **cover})
        yield Strip(
            rows, heights, east * scale, south * scale, gradient, hollow, moisture, sea, weights
        )


def altitude_range(coarse: Field, sea_level: float) -> float:
    """The heights from the sea to altitude 1. The snow line rises on a map that is mostly high."""
    land, uplands = np.sort(coarse[coarse > sea_level]), 0.0
    if land.size:
        uplands = float(land[round(SCALE.upland_quantile * (land.size - 1))]) - sea_level
    return max(1 - sea_level, SCALE.least_range, uplands / SCALE.upland_altitude)


def gradient_scale(heights: NDArray[np.floating], sea_level: float) -> float:
    """What to scale gradients by, so that a very rough map is not all bare rock and shadow."""
    lines = heights[:: max(1, len(heights) // SCALE.sampled_rows)]
    rises = np.abs(np.diff(lines))[lines[:, 1:] > sea_level]
    typical = float(rises.mean()) * len(heights) if rises.size else 0
    return SCALE.roughest / max(typical, SCALE.roughest)


def district_moisture(coarse: Field, sea_level: float, water: NDArray[np.floating] | None) -> Field:
    """About -1 to 1: moist facing the west wind, in broad valleys, on islets and by fresh water."""
    heights, sea = (
        np.maximum(coarse, np.float32(sea_level)),
        (coarse < sea_level).astype(np.float32),
    )
    district, sea_share = (
        resize(soften(overview(field, MOISTURE.district_side), 2), OVERVIEW_SIDE)
        for field in (heights, sea)
    )
    windward, _ = slopes(district, OVERVIEW_SIDE)
    moisture: Field = np.clip(windward * MOISTURE.per_windward_gradient, *MOISTURE.windward_limits)
    moisture += np.clip((district - heights) * MOISTURE.per_valley_depth, *MOISTURE.valley_limits)
    moisture += MOISTURE.islet * ramp(sea_share, *MOISTURE.islet_sea_share)
    if water is not None:
        nearby = soften(overview(water), 3) * MOISTURE.per_fresh_water
        moisture += (
            np.minimum(nearby, MOISTURE.most_from_fresh_water) + MOISTURE.far_from_fresh_water
        )
    return moisture


def altitude_belts(
    altitude: Field, gradient: Field, hollow: Field, moisture: Field
) -> dict[str, Field]:
    """Sand, heath, rock and snow lie in belts up the hillside, and forest on moist slopes below."""
    shelter = np.clip(hollow * SHELTER_PER_HOLLOW, -1, 1)
    snow = altitude + SNOW.per_shelter * shelter + SNOW.per_gradient * gradient
    rock = altitude + ROCK.per_gradient * gradient + ROCK.per_shelter * shelter
    sand = altitude + SAND.per_gradient * gradient
    heath = altitude + HEATH.per_shelter * shelter + HEATH.per_moisture * moisture
    forest = moisture + FOREST.per_shelter * shelter
    forest = forest + FOREST.per_gradient * np.minimum(gradient, FOREST.steepest)
    return {
        "snow": ramp(snow, *SNOW.altitudes),
        "rock": ramp(rock, *ROCK.altitudes),
        "sand": ramp(sand, *SAND.altitudes),
        "heath": ramp(heath, *HEATH.altitudes),
        "forest": ramp(forest, *FOREST.moisture),
    }
