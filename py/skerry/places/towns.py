"""Where people settle: on level, dry ground, by fresh water or a sheltered shore."""

from typing import NamedTuple

import numpy as np

from skerry.places.harbours import HARBOURS, harbour_near, wave_shelter
from skerry.places.land import NODES, STRIDE, Land
from skerry.places.masks import Mask, grown, regions
from skerry.places.place import Place
from skerry.places.units import HECTARE
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, soften
from skerry.portable.streams import Stream


class SiteRules(NamedTuple):
    """Where a town may stand."""

    steepest: float = 0.16  # 9°, which leaves room for the detail of a finer map
    lowest_m: float = 1.2
    from_water_cells: int = 2
    cliff: float = 0.7  # a slope across which no gentle road runs
    least_district_ha: float = 3


class AppealRules(NamedTuple):
    """What makes one site better than another. Farmland all round is worth 1."""

    farmland_slope: float = 1.5  # the steepest, as a multiple of a site's
    farmland_blurs: int = 10  # which gather it from about 35 m around
    fresh_water: float = 0.4
    fresh_water_nodes: int = 4  # how near it must be
    harbour: float = 0.6
    harbour_nodes: int = 4
    climb_m: float = 400  # the elevation that costs 1
    noise: float = 0.15


class SpacingRules(NamedTuple):
    """How many towns there are, and how far apart."""

    land_each_ha: float = 40  # at the highest settlement
    least_for_capital_ha: float = 120
    town_every: int = 3  # of the rest, one in so many is a town and the others are villages
    least_gap_m: float = 260
    rivalry: float = 2.2  # the appeal that a town takes from a site beside it
    rivalry_range_m: float = 1100


class SpawnRules(NamedTuple):
    from_site_m: float = 40
    shore_penalty: float = 10  # added to the slope of a cell beside water


SITES, APPEAL, SPACING, SPAWN = SiteRules(), AppealRules(), SpacingRules(), SpawnRules()


class Settlements(NamedTuple):
    towns: list[Place]  # the best first
    harbours: dict[int, Place]  # by the number of their town
    spawn: list[Place]


def settle(land: Land, settlement: float, slope_factor: float, most: int) -> Settlements:
    """Towns take the best sites in turn, so a higher `settlement` adds towns and moves none."""
    land_ha = land.is_land.sum() * (land.cell_m * land.cell_m / HECTARE)
    slope = grown(land.slope)[NODES] * slope_factor
    shelter = wave_shelter(land.elevation_m[NODES])
    is_site = buildable(land, slope, slope_factor)
    rows, columns = np.nonzero(is_site)
    sites = land.points(rows * STRIDE, columns * STRIDE)
    appeal = site_appeal(land, slope, shelter)[is_site].astype(float)

    found = Settlements([], {}, spawn_point(land, sites, appeal))
    for number in range(min(town_count(land_ha, settlement), most)):
        if appeal.max(initial=-np.inf) == -np.inf:
            break
        best = int(appeal.argmax())
        rank = town_rank(number, land_ha)
        found.towns.append(Place("town", [sites[best][None]], {"rank": rank}))
        if harbour := harbour_near(land, shelter, int(rows[best]), int(columns[best])):
            found.harbours[number] = harbour
        appeal -= rivalry(_distances_m(sites, sites[best]))
    return found


def town_count(land_ha: float, settlement: float) -> int:
    """In proportion to the land, though the smallest island counts as enough for one."""
    return int(np.ceil(settlement * max(land_ha / SPACING.land_each_ha, 1)))


def town_rank(number: int, land_ha: float) -> str:
    if number == 0:
        return "capital" if land_ha > SPACING.least_for_capital_ha else "town"
    return "town" if number % SPACING.town_every == 1 else "village"


def rivalry(distance_m: Floats) -> Floats:
    """The appeal that a town takes from other sites: all of it nearby, and less with distance."""
    loss = SPACING.rivalry * (1 - distance_m / SPACING.rivalry_range_m).clip(0)
    return np.where(distance_m < SPACING.least_gap_m, np.inf, loss)


def buildable(land: Land, slope: Field, slope_factor: float) -> Mask:
    """The nodes that are level, clear of floods and the map's edge, and in a main district."""
    is_wet = land.is_fresh | (land.elevation_m < SITES.lowest_m)
    is_site: Mask = ~grown(is_wet, SITES.from_water_cells)[NODES] & (slope < SITES.steepest)
    is_site &= main_districts(land, is_site, slope_factor)
    is_site[[0, -1]] = is_site[:, [0, -1]] = False
    return is_site


def main_districts(land: Land, is_site: Mask, slope_factor: float) -> Mask:
    """Of each landmass, the part with most sites that roads can join without crossing a cliff."""
    districts = regions((land.is_passable & (land.slope * slope_factor < SITES.cliff))[NODES])
    site_counts = np.bincount(districts[is_site], minlength=districts.max() + 1)
    areas_ha = np.bincount(districts.ravel()) * ((STRIDE * land.cell_m) ** 2 / HECTARE)
    landmass = np.zeros_like(site_counts)
    landmass[districts] = land.landmass[NODES]
    best = {
        landmass[district]: district
        for district in np.argsort(site_counts, kind="stable").tolist()
        if district and areas_ha[district] >= SITES.least_district_ha
    }
    return np.isin(districts, list(best.values()))


def site_appeal(land: Land, slope: Field, shelter: Field) -> Field:
    """Farmland, fresh water and a harbour draw people to a node, and a climb puts them off."""
    elevation_m = land.elevation_m[NODES]
    is_farmland = (slope < APPEAL.farmland_slope * SITES.steepest) & (elevation_m > 0)
    has_water = grown(grown(land.is_fresh)[NODES], APPEAL.fresh_water_nodes)
    has_harbour = grown(shelter, APPEAL.harbour_nodes) >= HARBOURS.least_shelter
    appeal: Field = (
        soften(is_farmland.astype(np.float32), APPEAL.farmland_blurs)
        + APPEAL.fresh_water * has_water
        + APPEAL.harbour * has_harbour
        - elevation_m / APPEAL.climb_m
        + APPEAL.noise * Stream(land.seed, "towns").uniform(elevation_m.shape)
    )
    return appeal


def spawn_point(land: Land, sites: Floats, appeal: Floats) -> list[Place]:
    """A short walk from the best site for a town, or else on the gentlest dry ground."""
    if len(sites):
        distance_m = _distances_m(sites, sites[appeal.argmax()])
        return [Place("spawn", [sites[np.abs(distance_m - SPAWN.from_site_m).argmin()][None]])]
    is_dry = land.is_land & ~land.is_fresh
    if not is_dry.any():
        return []
    risk = np.where(is_dry, land.slope + SPAWN.shore_penalty * grown(~is_dry), np.inf)
    return [Place("spawn", [land.points(*divmod(int(risk.argmin()), land.side))])]


def _distances_m(points: Floats, point: Floats) -> Floats:
    x, y = (points - point)[:, :2].T
    distances: Floats = np.sqrt(x * x + y * y)
    return distances
