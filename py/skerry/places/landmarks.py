"""The seed's own landmarks: lights on headlands, towers on knolls, ruins, and standing stones."""

import numpy as np

from skerry.places.districts import district_at
from skerry.places.land import NODES, STRIDE, Land
from skerry.places.masks import grown
from skerry.places.names import NamePool, spare_name
from skerry.places.outlines import distances_m
from skerry.places.place import Place
from skerry.places.units import HECTARE
from skerry.portable.fields import Field, soften
from skerry.portable.streams import Stream

# In metres at life size: the radius of the ground that each takes, and its height.
SIZES_M = {"lighthouse": (4, 21), "tower": (4.5, 16), "ruin": (8, 8), "stones": (8, 3.6)}
STEEPEST = 1.6  # as a multiple of a town's site
SURROUNDING_BLURS = 12  # which gather the land from about two and a half nodes around
SHORE_NODES = 3
LUCK = 0.35


def landmarks(land: Land, towns: list[Place], name_pool: NamePool) -> list[Place]:
    """Each takes the best node for its kind that is clear of the towns and of the others."""
    rules = land.rules.landmarks
    land_ha = land.is_land.sum() * (land.cell_m * land.cell_m / HECTARE)
    if not rules.each or land_ha < rules.least_land_ha:
        return []
    is_wet = land.is_fresh | land.is_void | (land.elevation_m < land.rules.sites.lowest_m)
    is_site = ~grown(is_wet)[NODES] & (land.slope[NODES] < STEEPEST * land.rules.sites.steepest)
    is_site[[0, -1]] = is_site[:, [0, -1]] = False
    sites = land.points(*(at * STRIDE for at in np.nonzero(is_site)))
    is_free = np.ones(len(sites), bool)
    for town in towns:
        is_free &= distances_m(sites, town.parts[0]) > rules.gap_m
    found: list[Place] = []
    for kind, appeal in _appeals(land).items():
        luck = Stream(land.seed, f"{kind} sites").uniform(appeal.shape)
        scores, names = (appeal + LUCK * luck)[is_site], name_pool.of_landmarks(kind)
        for _ in range(rules.each):
            if (scores := np.where(is_free, scores, -np.inf)).max(initial=-np.inf) == -np.inf:
                break
            point = sites[scores.argmax()]
            key, taken = f"{kind} {district_at(land, point)}", {each.name for each in found}
            found.append(Place(kind, [point[None]]).named(spare_name(land.seed, key, names, taken)))
            is_free &= (away_m := distances_m(sites, point)) > rules.gap_m
            scores[away_m < land.scale.width_m / (2 * rules.each)] = -np.inf
    return found


def _appeals(land: Land) -> dict[str, Field]:
    """How well each node suits each kind, from about 0 to 1."""
    elevation_m, node_m = land.elevation_m[NODES], STRIDE * land.cell_m
    is_sea = (elevation_m <= 0) & ~land.is_void[NODES]
    sea_around = soften(is_sea.astype(np.float32), SURROUNDING_BLURS)
    above_around_m = elevation_m - soften(elevation_m, SURROUNDING_BLURS)
    knoll = (above_around_m / (land.rules.sites.steepest * node_m)).clip(0, 1) * (1 - sea_around)
    height = elevation_m / elevation_m.max()
    level = 1 - grown(land.slope)[NODES] / land.rules.sites.steepest
    is_mainland = (
        land.landmass[NODES]
        == np.bincount(land.landmass[NODES][elevation_m > 0], minlength=1).argmax()
    )
    headland = 2 * sea_around + 0.5 * is_mainland + (elevation_m / 20).clip(0, 0.3)
    return {
        "lighthouse": np.where(grown(is_sea, SHORE_NODES), headland, -np.inf),
        "tower": knoll - np.abs(height - 0.25),
        "ruin": 0.4 * knoll + 0.4 * level - sea_around,
        "stones": 0.6 * level + height.clip(0, 0.3) - sea_around,
    }
