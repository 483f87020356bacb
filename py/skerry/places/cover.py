"""What covers a landscape, judged from its climate, rain, sediment and elevation.

It reads only a window's own cells and the coarse land near them, so tiles have no seams.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.climates.climate import BiomeLimits
from skerry.ground.record import Ground
from skerry.ground.scale import Scale
from skerry.places.cover_rules import (
    DESERT,
    FOREST,
    HABITAT,
    HEATH,
    MOISTURE,
    ROCK,
    SHADING,
    SHORE,
    SLOPE_EXAGGERATION,
    SNOW,
    TREE_LINE,
)
from skerry.places.masks import Mask
from skerry.places.strip import BIOMES, Strip, biome_weights, relief_of
from skerry.places.textures import textures
from skerry.portable.fields import Field, ramp, soften
from skerry.window import Window


class Habitat(NamedTuple):
    """The conditions at each cell of a strip."""

    elevation_m: Field
    true_elevation_m: Field  # at the recipe's relief
    slope: Field
    north_slope: Field  # positive where the ground faces north
    shelter: Field  # from -1 on a crest to 1 in a hollow
    exposure: Field  # from 0 to 1, where the land around is mostly under the sea
    moisture: Field  # from about -1 to 1
    flow: Field  # from 0 on a crest to 1 in a river's bed
    loose: Field  # from 0 on bedrock to 1 on sediment
    beach: Field  # from 0 to 1
    is_dry_bed: Mask
    broad_noise: Field  # with a variance of 1, at the scale of woods
    patch_noise: Field  # at the scale of thickets
    crowns: Field  # from 0 between trees to 1 at their tops


def survey_landscape(window: Window, cache: Cache) -> Iterator[Strip]:
    ground, samples, patterns = window.ground, window.samples, textures(cache, window.ground.scale)
    (limits, squeeze), around, scale = limits_of(ground), ground.surroundings, ground.scale
    assert around, "a climate is judged from the rain and the land around"
    mean_heights = soften(
        around.coarse["ground"],
        min(max(around.cells // HABITAT.cells_per_blur, 1), HABITAT.most_blurs),
    )
    supply = water_supply(around.coarse["rain"], around.coarse["flow"])
    if "bedrock" in around.coarse:  # thin soil on hard rock is left to the woods
        supply = supply + MOISTURE.per_hardness * (around.coarse["bedrock"] - 0.53).clip(-0.12)
    for rows in window.strips():
        heights, east, south, gradient, sea = relief_of(window, rows)
        broad_noise, medium, fine, crowns = (each.at(samples, rows) for each in patterns)
        patch_noise = HABITAT.medium_noise * medium + HABITAT.fine_noise * fine
        hollow = window.under(rows, mean_heights) - heights
        shelter = (hollow * (scale.relief_m / (HABITAT.full_shelter_m * sqrt(scale.wider)))).clip(
            -1, 1
        )
        elevation_m, flow = (
            (heights - window.sea_level) * scale.relief_m,
            ground.layers["flow"][rows],
        )
        moisture = soil_moisture(window.under(rows, supply), shelter, broad_noise, patch_noise)
        habitat = Habitat(
            elevation_m=elevation_m,
            true_elevation_m=elevation_m * (window.recipe.relief / scale.relief_m / squeeze),
            slope=gradient * (scale.relief_m / scale.width_m),
            north_slope=south * (scale.relief_m / scale.width_m),
            shelter=shelter,
            exposure=ramp(elevation_m + hollow * scale.relief_m, *HABITAT.exposed_m),
            moisture=moisture,
            flow=flow,
            loose=ramp(ground.layers["sediment"][rows] * scale.relief_m, *HABITAT.loose_m),
            beach=window.under(rows, around.coarse["sand"]),
            is_dry_bed=(flow == 1) & (ground.layers["depth"][rows] == 0),
            broad_noise=broad_noise,
            patch_noise=patch_noise,
            crowns=crowns,
        )
        water = np.maximum(sea, streams_in_sight(ground.fresh[rows], scale))
        weights = biome_weights({"water": water, **land_cover(habitat, limits)})

        shading = SLOPE_EXAGGERATION * ramp(elevation_m, *SHADING.sea_floor_m)
        east, south = east * shading, south * shading
        if (
            samples.per_map > patterns.crowns.texels // 4
        ):  # near enough for the light to round each tree
            canopy = weights[BIOMES.index("forest")] * min(
                samples.per_map / patterns.crowns.texels, 1
            )
            for axis, rise in enumerate((south, east)):
                crown_rise = (
                    SHADING.crown_rise
                    * scale.wider
                    / scale.higher
                    * patterns.crowns.rise(axis).at(samples, rows)
                )
                rise += canopy * (crown_rise - SHADING.canopy_levelling * rise)
        yield Strip(rows, heights, east, south, gradient, hollow, moisture, sea, weights)


def limits_of(ground: Ground) -> tuple[BiomeLimits, float]:
    """The climate's limits, which are an island's, and what to divide elevations by for them."""
    limits = ground.climate.biomes
    if not ground.scale.is_true:
        return limits, 1
    snow_line_m, tree_line_m = ground.climate.true_lines_m
    squeeze = snow_line_m / limits.snow_line_m
    return limits._replace(tree_line_m=tree_line_m / squeeze), squeeze


def streams_in_sight(cover: Field, scale: Scale) -> Field:
    """A root keeps a stream that is narrower than a cell in sight. A country's are far narrower."""
    root = np.sqrt(cover)
    return np.sqrt(root) if scale.is_true else root


def water_supply(rain: Field, flow: Field) -> Field:
    """A district's water balance: rain and runoff, less evaporation."""
    return MOISTURE.per_rain * rain + MOISTURE.per_flow * flow - MOISTURE.evaporation


def soil_moisture(supply: Field, shelter: Field, broad_noise: Field, patch_noise: Field) -> Field:
    """Hollows keep more of the supply than crests do."""
    moisture: Field = (
        supply
        + MOISTURE.per_shelter * shelter
        + MOISTURE.per_broad_noise * broad_noise
        + MOISTURE.per_patch_noise * patch_noise
    )
    return moisture


def land_cover(at: Habitat, limits: BiomeLimits) -> dict[str, Field]:
    """The share of the ground that each biome could take, in the order in which they take it."""
    treeless = above_tree_line(at, limits)
    return {
        "snow": lying_snow(at, limits),
        "rock": np.maximum(bare_rock(at, limits), wave_washed_rock(at)),
        "sand": np.maximum(np.maximum(strand(at), desert(at, limits)), at.is_dry_bed),
        "forest": forest(at, limits, treeless),
        "heath": heath(at, limits, treeless),
    }


def lying_snow(at: Habitat, limits: BiomeLimits) -> Field:
    """Snow lies above a line that is lower in hollows and facing north. Steep ground sheds it."""
    felt_elevation_m = (
        at.true_elevation_m
        + SNOW.per_shelter * at.shelter
        + SNOW.per_north_slope * at.north_slope
        + SNOW.per_patch_noise * at.patch_noise
        + SNOW.per_broad_noise * at.broad_noise
    )
    slope = at.slope + SNOW.slope_noise * at.patch_noise - SNOW.gully_hold * at.flow
    is_cold = _above(felt_elevation_m, limits.snow_line_m, SNOW.softness_m)
    return is_cold * ramp(slope, *SNOW.holding_slope)


def bare_rock(at: Habitat, limits: BiomeLimits) -> Field:
    """Soil slides off steep ground, and off gentler ground above the trees."""
    slope = (
        at.slope * (1 + ROCK.loose_gain * at.loose)
        + ROCK.noise * (at.patch_noise + at.broad_noise - at.shelter)
        + ROCK.per_flow * at.flow
    )
    start_m, end_m = (share * limits.tree_line_m for share in ROCK.alpine_tree_lines)
    slope += ROCK.alpine * ramp(at.true_elevation_m, start_m, end_m + ROCK.alpine_margin_m)
    return _above(slope, limits.bare_slope, ROCK.softness)


def wave_washed_rock(at: Habitat) -> Field:
    """Waves strip a shore that has no sediment, and reach higher on skerries and headlands."""
    elevation_m = (
        at.elevation_m + SHORE.washed_noise_m * at.patch_noise - SHORE.exposed_reach_m * at.exposure
    )
    return ramp(elevation_m, *SHORE.washed_m) * (1 - at.loose) * (1 - at.beach)


def strand(at: Habitat) -> Field:
    """Sand lies along the waterline, and further up a beach."""
    elevation_m = (
        at.elevation_m + SHORE.strand_noise_m * at.patch_noise - SHORE.beach_reach_m * at.beach
    )
    return ramp(elevation_m, *SHORE.strand_m)


def desert(at: Habitat, limits: BiomeLimits) -> Field:
    """Sand gathers on the driest ground, where that is low, level and loose."""
    moisture = (
        at.moisture
        + DESERT.per_slope * at.slope
        + DESERT.per_loose * at.loose
        + DESERT.per_elevation_m * at.elevation_m
    )
    return _below(moisture, limits.desert_moisture, DESERT.softness)


def above_tree_line(at: Habitat, limits: BiomeLimits) -> Field:
    """From 0 to 1 as trees thin out with elevation. They climb higher in sheltered valleys."""
    felt_elevation_m = (
        at.true_elevation_m
        + TREE_LINE.per_shelter * at.shelter
        + TREE_LINE.per_broad_noise * at.broad_noise
    )
    start_m, end_m = (share * limits.tree_line_m for share in TREE_LINE.tree_lines)
    return ramp(felt_elevation_m, start_m, end_m + TREE_LINE.margin_m)


def forest(at: Habitat, limits: BiomeLimits, treeless: Field) -> Field:
    """Moist ground is wooded, but for floodplain meadows and shores that get salt spray."""
    is_level = ramp(at.slope, *FOREST.meadow_slope)
    meadow = at.loose * is_level * (1 - FOREST.beach_not_meadow * at.beach)
    salt = ramp(at.elevation_m, *FOREST.salt_m) * (1 - at.beach)
    moisture = (
        at.moisture
        + FOREST.per_crown * at.crowns
        + FOREST.meadow * meadow
        + FOREST.salt * salt
        + FOREST.above_tree_line * treeless
    )
    return _above(moisture, limits.forest_moisture, FOREST.softness)


def heath(at: Habitat, limits: BiomeLimits, treeless: Field) -> Field:
    """Heath or scrub takes the ground that is too dry or too high for grass."""
    moisture = at.moisture + HEATH.per_flow * at.flow + HEATH.above_tree_line * treeless
    return _below(moisture, limits.grass_moisture, HEATH.softness)


def _above(values: Field, threshold: float, softness: float) -> Field:
    return ramp(values, threshold - softness, threshold + softness)


def _below(values: Field, threshold: float, softness: float) -> Field:
    return ramp(values, threshold + softness, threshold - softness)
