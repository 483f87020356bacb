"""Where people settle: on level, dry ground, by fresh water or a sheltered shore."""

from typing import NamedTuple

import numpy as np

from skerry.places.districts import district_at, town_districts
from skerry.places.harbours import HARBOURS, wave_shelter
from skerry.places.land import NODES, STRIDE, Land
from skerry.places.masks import Mask, grown, regions
from skerry.places.outlines import distances_m
from skerry.places.place import Place
from skerry.places.rules import SpacingRules
from skerry.places.units import HECTARE
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, soften
from skerry.portable.streams import Stream, draws


class Settlements(NamedTuple):
    towns: list[Place]  # the best first
    spawn: list[Place]
    shelter: Field  # of each berth


def settle(land: Land, settlement: float, slope_factor: float, most: int) -> Settlements:
    """Towns take the best sites in turn, so a higher `settlement` adds towns and moves none."""
    land_ha = land.is_land.sum() * (land.cell_m * land.cell_m / HECTARE)
    slope = grown(land.slope)[NODES] * slope_factor
    shelter = wave_shelter(land.elevation_m[NODES]) * ~land.is_void[NODES]
    is_site = buildable(land, slope, slope_factor)
    spacing = land.rules.spacing
    districts = town_districts(land, len(is_site))
    is_site &= districts >= 0
    rows, columns = np.nonzero(is_site)
    districts = districts[is_site]
    sites = land.points(rows * STRIDE, columns * STRIDE)
    appeal = site_appeal(land, slope, shelter)[is_site].astype(float)

    found = Settlements([], spawn_point(land, sites, appeal), shelter)
    usual_ha = spacing.usual_land_share * land.is_land.size * (land.cell_m * land.cell_m / HECTARE)
    settled_ha = max(land_ha, min(usual_ha, spacing.most_crowding * land_ha))
    for number in range(min(town_count(settled_ha, settlement, spacing), most)):
        if appeal.max(initial=-np.inf) == -np.inf:
            break
        best = int(appeal.argmax())
        rank = town_rank(number, land_ha, spacing)
        found.towns.append(town_at(land, sites[best][None], rank))
        appeal -= rivalry(distances_m(sites, sites[best]), spacing)
        appeal[districts == districts[best]] = -np.inf
    return found


def town_at(land: Land, point: Floats, rank: str) -> Place:
    """Its district draws its population, so that a town that moves a little keeps its people."""
    if not land.rules.populations:
        return Place("town", [point], {"rank": rank})
    least, most = land.rules.populations[rank]
    draw = draws(land.seed, f"population {district_at(land, point[0])}")[0]
    return Place(
        "town", [point], {"rank": rank, "population": int(least + draw * (most - least)) // 10 * 10}
    )


def town_count(land_ha: float, settlement: float, spacing: SpacingRules) -> int:
    """In proportion to the land, though the smallest island counts as enough for one."""
    return int(np.ceil(settlement * max(land_ha / spacing.land_each_ha, spacing.least_land)))


def town_rank(number: int, land_ha: float, spacing: SpacingRules) -> str:
    if number == 0:
        return "capital" if land_ha > spacing.least_for_capital_ha else "town"
    return "town" if number % spacing.town_every == 1 else "village"


def rivalry(distance_m: Floats, spacing: SpacingRules) -> Floats:
    """The appeal that a town takes from other sites: all of it nearby, and less with distance."""
    loss = spacing.rivalry * (1 - distance_m / spacing.rivalry_range_m).clip(0)
    return np.where(distance_m < spacing.least_gap_m, np.inf, loss)


def buildable(land: Land, slope: Field, slope_factor: float) -> Mask:
    """The nodes that are level, clear of floods and edges, and in a main region."""
    is_wet = land.is_fresh | (land.elevation_m < land.rules.sites.lowest_m)
    is_site: Mask = ~grown(is_wet, land.rules.sites.from_water_cells)[NODES] & (
        slope < land.rules.sites.steepest
    )
    is_site &= main_regions(land, is_site, slope_factor)
    edges = slice(None, None, land.rules.sites.tile_nodes or len(is_site) - 1)
    is_site[edges] = is_site[:, edges] = False
    return is_site


def main_regions(land: Land, is_site: Mask, slope_factor: float) -> Mask:
    """Of each landmass, the part with most sites that roads can join without crossing a cliff."""
    joined = regions(
        (land.is_passable & (land.slope * slope_factor < land.rules.sites.cliff))[NODES]
    )
    site_counts = np.bincount(joined[is_site], minlength=joined.max() + 1)
    areas_ha = np.bincount(joined.ravel()) * ((STRIDE * land.cell_m) ** 2 / HECTARE)
    landmass = np.zeros_like(site_counts)
    landmass[joined] = land.landmass[NODES]
    best = {
        landmass[region]: region
        for region in np.argsort(site_counts, kind="stable").tolist()
        if region and areas_ha[region] >= land.rules.sites.least_region_ha
    }
    return np.isin(joined, list(best.values()))


def site_appeal(land: Land, slope: Field, shelter: Field) -> Field:
    """Farmland, fresh water and a harbour draw people to a node, and a climb puts them off."""
    elevation_m = land.elevation_m[NODES]
    is_farmland = (slope < land.rules.appeal.farmland_slope * land.rules.sites.steepest) & (
        elevation_m > 0
    )
    has_water = grown(grown(land.is_fresh)[NODES], land.rules.appeal.fresh_water_nodes)
    has_harbour = grown(shelter, land.rules.appeal.harbour_nodes) >= HARBOURS.least_shelter
    appeal: Field = (
        soften(is_farmland.astype(np.float32), land.rules.appeal.farmland_blurs)
        + land.rules.appeal.fresh_water * has_water
        + land.rules.appeal.harbour * has_harbour
        - elevation_m / land.rules.appeal.climb_m
        + land.rules.appeal.noise * Stream(land.seed, "towns").uniform(elevation_m.shape)
    )
    return appeal


def spawn_point(land: Land, sites: Floats, appeal: Floats) -> list[Place]:
    """A short walk from the best site for a town, or else on the gentlest dry ground."""
    if len(sites):
        distance_m = distances_m(sites, sites[appeal.argmax()])
        return [
            Place(
                "spawn", [sites[np.abs(distance_m - land.rules.spawn.from_site_m).argmin()][None]]
            )
        ]
    is_dry = land.is_land & ~land.is_fresh
    if not is_dry.any():
        return []
    risk = np.where(is_dry, land.slope + land.rules.spawn.shore_penalty * grown(~is_dry), np.inf)
    return [Place("spawn", [land.points(*divmod(int(risk.argmin()), land.side))])]
