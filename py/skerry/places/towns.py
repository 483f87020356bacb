"""Where people settle: on level, dry ground, by fresh water or a sheltered shore."""

from typing import NamedTuple

import numpy as np

from skerry.places.filters import Field, blurred
from skerry.places.land import HECTARE, Land, Place
from skerry.places.masks import Mask, grown, regions
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

STRIDE = 2  # towns and roads stand on every second cell
PICKS = (slice(None, None, STRIDE),) * 2
CLIFF = 0.7  # a slope across which no gentle road runs
STEEPEST = 0.16  # 9°, which leaves room for the detail of a finer map
LOWEST = 1.2  # metres above the sea
HECTARES_EACH = 40  # of land for a town, at the top of the slider
SMALLEST_ISLE = 3  # hectares
NEAREST, CROWDED = 260, 1100  # metres between towns: the least, and where rivalry ends
HARBOUR_REACH, FETCH = 7, 30  # cells from a town, and of open water over which waves grow
SHELTERED = 0.68  # the share of the compass that land shuts off
COMPASS = np.array([(2, 0), (2, 1), (1.5, 1.5), (1, 2)]) / 2  # sixteen directions, in all
COMPASS = np.concatenate([COMPASS, COMPASS[:, ::-1] * (-1, 1)])
COMPASS = np.concatenate([COMPASS, -COMPASS])


class Settled(NamedTuple):
    towns: list[Place]  # the best first
    harbours: dict[int, Place]  # by the number of their town
    spawn: list[Place]


def passable(land: Land) -> Mask:
    """The cells on which a road may run, clear of the sea and of lakes."""
    return ~grown(~land.is_land | land.is_lake)


def settle(land: Land, settlement: float, steepness: float, most: int) -> Settled:
    """A higher `settlement` adds towns, and moves none. `steepness` multiplies every slope."""
    hectares = land.is_land.sum() * (land.spacing * land.spacing / HECTARE)
    slope = grown(land.slope)[PICKS] * steepness
    is_dry = ~grown(land.is_fresh | (land.ground < LOWEST), 2)[PICKS]
    shelter = _shelter(land.ground[PICKS])
    appeal = _appeal(land, slope, shelter)
    is_site = is_dry & (slope < STEEPEST)
    is_site &= _heartlands(land, is_site, steepness)
    is_site[[0, -1]] = is_site[:, [0, -1]] = False

    rows, columns = np.nonzero(is_site)
    points, scores = land.points(rows * STRIDE, columns * STRIDE), appeal[is_site].astype(float)
    spawn = _spawn(land, points, scores)
    wanted = np.ceil(settlement * max(hectares / HECTARES_EACH, 1))
    towns: list[Place] = []
    harbours = {}
    while len(towns) < min(wanted, most) and scores.max(initial=-np.inf) > -np.inf:
        best = int(scores.argmax())
        cell = int(rows[best]), int(columns[best])
        if berth := _berth(shelter, *cell):
            point = land.points(berth[0] * STRIDE, berth[1] * STRIDE) * (1, 1, 0)
            harbours[len(towns)] = Place("harbour", [point])
        rank = "town" if len(towns) % 3 == 1 else "village"
        if not towns:
            rank = "capital" if hectares > 3 * HECTARES_EACH else "town"
        towns.append(Place("town", [points[best][None]], details={"rank": rank}))
        away = _distances(points, points[best])
        scores -= 2.2 * (1 - away / CROWDED).clip(0)
        scores[away < NEAREST] = -np.inf
    return Settled(towns, harbours, spawn)


def _heartlands(land: Land, is_site: Mask, steepness: float) -> Mask:
    """Of each piece of land, the part with most sites that roads can join without a cliff."""
    districts = regions((passable(land) & (land.slope * steepness < CLIFF))[PICKS])
    sites = np.bincount(districts[is_site], minlength=districts.max() + 1)
    hectares = np.bincount(districts.ravel()) * ((STRIDE * land.spacing) ** 2 / HECTARE)
    masses = np.zeros_like(sites)
    masses[districts] = land.masses[PICKS]
    order = np.argsort(sites, kind="stable").tolist()
    best = {masses[each]: each for each in order if each and hectares[each] >= SMALLEST_ISLE}
    return np.isin(districts, list(best.values()))


def _appeal(land: Land, slope: Field, shelter: Field) -> Field:
    ground = land.ground[PICKS]
    fields = blurred(((slope < 1.5 * STEEPEST) & (ground > 0)).astype(np.float32), 10)
    water = grown(grown(land.is_fresh)[PICKS], 4)
    harbour = grown(shelter, HARBOUR_REACH - 3) >= SHELTERED
    whim = Stream(land.seed, "towns").uniform(ground.shape)
    appeal: Field = fields + 0.4 * water + 0.6 * harbour - ground / 400 + 0.15 * whim
    return appeal


def _shelter(ground: Field) -> Field:
    """For water by the shore that a boat can reach, how much of the compass is shut off by land."""
    is_land = np.pad(ground > 0, FETCH)
    seas = regions(~is_land)
    inner = (slice(FETCH, -FETCH),) * 2
    is_berth = (seas[inner] == seas[0, 0]) & grown(ground > 0, 2) & (grown(ground) < 0)
    is_berth &= ground < -0.5
    rows, columns = np.nonzero(is_berth)
    rays = np.rint(COMPASS[:, None] * np.arange(2, FETCH + 1, 2)[:, None]).astype(np.intp)
    cells = (rows + FETCH) * len(is_land) + columns + FETCH
    seen = is_land.take((rays[..., 0] * len(is_land) + rays[..., 1])[..., None] + cells)
    shelter = np.zeros_like(ground)
    shelter[is_berth] = seen.any(axis=1).mean(axis=0)
    return shelter


def _berth(shelter: Field, row: int, column: int) -> tuple[int, int] | None:
    """The sheltered water that is nearest to a town, if it has any."""
    offsets = np.argwhere(shelter >= SHELTERED) - (row, column)
    gaps = (offsets * offsets).sum(axis=1)
    if not (gaps <= HARBOUR_REACH * HARBOUR_REACH).any():
        return None
    down, across = offsets[gaps.argmin()].tolist()
    return row + down, column + across


def _spawn(land: Land, sites: Floats, scores: Floats) -> list[Place]:
    """A short walk from the best site for a town, or else on the gentlest dry ground."""
    if len(sites):
        away = _distances(sites, sites[scores.argmax()])
        return [Place("spawn", [sites[np.abs(away - 40).argmin()][None]])]
    is_dry = land.is_land & ~land.is_fresh
    if not is_dry.any():
        return []
    risk = np.where(is_dry, land.slope + 10 * grown(~is_dry), np.inf)
    return [Place("spawn", [land.points(*divmod(int(risk.argmin()), land.side))])]


def _distances(points: Floats, point: Floats) -> Floats:
    x, y = (points - point)[:, :2].T
    away: Floats = np.sqrt(x * x + y * y)
    return away
