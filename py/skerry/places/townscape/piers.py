"""A pier for each harbour: from the shore below its landing, out towards its berth."""

import numpy as np

from skerry.ground.record import Plot
from skerry.places.harbours import shore_between
from skerry.places.land import Land
from skerry.places.outlines import distances_m
from skerry.places.place import Place
from skerry.places.roads import swaying
from skerry.places.townscape.site import COARSEST_CELL_M, Site, Sizes
from skerry.places.townscape.streets import WIDTH_M as LANE_WIDTH_M
from skerry.places.townscape.streets import evenly
from skerry.portable.arithmetic import Floats

WIDTH_M, DECK_M = 3.0, 1.3  # the deck is so high above the sea
LENGTH_M = (16, 40)
ASHORE_M = 12  # the furthest that it runs up the beach, to meet the ground
SEARCH_CELLS, FINER = 24, 8  # each look for the shore covers so many cells, of a grid so much finer
PROBES = np.linspace(-1, 1, 97)[:, None]


def pier_of(plot: Plot, land: Land, sizes: Sizes, harbour: Place) -> list[Place]:
    """The pier, and the lane to it from the end of the road. With no shore, it has neither."""
    if harbour.landing is None:
        return []
    landing, berth = harbour.landing[0, :2], harbour.parts[0][0, :2]
    seaward = (berth - landing) / distances_m(berth[None], landing)[0]
    shore = shore_between(land, harbour.landing, harbour.parts[0])
    cell_m = land.cell_m * sizes.across
    while True:
        cell_m = max(cell_m / FINER, COARSEST_CELL_M)
        site = Site(plot, land, sizes, shore, (SEARCH_CELLS + 6) * cell_m, cell_m)
        line = PROBES * (SEARCH_CELLS * cell_m) * seaward
        is_ashore = site.elevation_m(line) > 0
        edges = np.flatnonzero(is_ashore[:-1] & ~is_ashore[1:])
        if not len(edges):
            return []
        edge = line[edges[np.abs(edges - len(line) // 2).argmin()]]
        shore = site.on_plot(edge)
        if cell_m == COARSEST_CELL_M:
            break

    to_berth_m = float(distances_m(site.local(berth[None]), edge)[0])
    out = edge + np.arange(4, min(max(to_berth_m, LENGTH_M[0]), LENGTH_M[1]))[:, None] * seaward
    out = out[: max(int(np.append(site.elevation_m(out) < 0.2, False).argmin()), 1)]
    back = edge - np.arange(ASHORE_M + 1.0)[:, None] * seaward
    root = back[np.append(site.elevation_m(back[:-1]) > DECK_M, True).argmax()]
    deck = np.column_stack([site.on_plot(np.array([root, out[-1]])), [DECK_M / sizes.up] * 2])
    pier = Place("pier", [deck], {"width": WIDTH_M * sizes.life}, named_after=harbour.name)
    return [pier, *_lane(land, sizes, harbour.landing[0], deck[0], seaward)]


def _lane(land: Land, sizes: Sizes, landing: Floats, root: Floats, seaward: Floats) -> list[Place]:
    if ((root - landing)[:2] * seaward).sum() * sizes.across < 1:
        return []
    line = swaying(land, evenly(np.array([landing, root]), land.cell_m))
    line = np.column_stack([line, np.append(land.elevation_at(line[:-1]), root[2])])
    return [Place("street", [line], {"width": LANE_WIDTH_M * sizes.life})]
