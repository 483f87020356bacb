"""Which model stands where. All but its y follows from the thing alone, so all tiles agree."""

import numpy as np

from skerry.pieces import Pieces
from skerry.places.cover import limits_of
from skerry.places.features import Feature
from skerry.places.land import land_of
from skerry.places.masks import Indices, Mask
from skerry.places.plots import in_metres, plots_in
from skerry.places.scatter import cover_of, sown
from skerry.places.scatter_rules import TREES, WILD, Sowing
from skerry.places.townscape.clearing import is_spared, is_within
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import bilinear
from skerry.scene import bare
from skerry.scene.flora.drifts import drifts
from skerry.scene.flora.species import VEGETATIONS, Vegetation, vegetation_of
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Vectors
from skerry.scene.props import luck, on_ground
from skerry.window import Window

UNDERGROWTH_WIDEST_M = 4100  # of a window that has any, at the size that its ground was shaped for
VERGE_M = 2.6  # from a road or a river, which is more than the radius of any rock
GROVE_M = 110
OUTCROP_FROM_M = 2.0  # across. Smaller rocks are all boulders
ROCK_RADIUS = 0.42  # as a share of its size
LEAST_RADIUS = 0.004  # of a plant's height. What is thinner can be walked through
# A prime for each use of a thing's luck.
SPECIES, UPLAND, STATURE, TURN, LIGHT, WARMTH, ORDER = 1009, 2003, 2503, 3001, 4001, 6007, 7919


def stands(
    window: Window, ground: GroundMesh, structures: list[Feature]
) -> Pieces[dict[str, Vectors]]:
    """By model, rows of x, y, z, size, the turn about +Y in radians, and a linear tint.

    Each model's rows are shuffled, so the first few are spread evenly.
    """
    vegetation, scale = vegetation_of(window.ground.climate), window.ground.scale
    trees, rocks = sown(window, WILD)
    yield 0.3
    young = trees[:0]
    if window.width * scale.width_m / window.recipe.width <= UNDERGROWTH_WIDEST_M:
        young = sown(
            window, Sowing("undergrowth", TREES._replace(chances=vegetation.undergrowth))
        ).trees
    yield 0.6
    things = np.concatenate([trees, young, rocks])
    models, sizes_m = (
        np.concatenate(each)
        for each in zip(
            _as_trees(trees, vegetation, window),
            _as_undergrowth(young, vegetation, window),
            (
                len(vegetation.species)
                + (rocks[:, 3] * (0.3 + luck(rocks, SPECIES)) > OUTCROP_FROM_M),
                rocks[:, 3],
            ),
            strict=True,
        )
    )
    yield 0.7
    kept = np.flatnonzero(_has_room(things, window, structures))
    kept = kept[np.argsort(luck(things[kept], ORDER), kind="stable")]
    yield 0.9
    things, sizes = things[kept], sizes_m[kept] * life_size(scale, window.recipe)
    columns = [on_ground(things, window, ground), sizes, 2 * np.pi * luck(things, TURN)]
    rows = np.column_stack([*columns, _tints(things, models[kept] < len(vegetation.species))])
    names = enumerate([*vegetation.species, *vegetation.rocks])
    found = {name: rows[models[kept] == number].astype(np.float32) for number, name in names}
    return {name: some for name, some in found.items() if len(some)}


def circles(stands: dict[str, Vectors]) -> Vectors:
    """The trunks and rocks that stop a walker, as rows of x, y, z, radius and height."""
    shapes: dict[str, tuple[float, float]] = {}
    for vegetation in VEGETATIONS:
        shapes |= {name: (each.shape.trunk, 1) for name, each in vegetation.species.items()}
        shapes |= {name: (ROCK_RADIUS, each.height) for name, each in vegetation.rocks.items()}
    found = [
        np.hstack([rows[:, :3], rows[:, 3:4] * shapes[name]])
        for name, rows in stands.items()
        if shapes[name][0] > LEAST_RADIUS
    ]
    return np.concatenate([np.empty((0, 5)), *found], dtype=np.float32)


def _as_trees(things: Floats, vegetation: Vegetation, window: Window) -> tuple[Indices, Floats]:
    """The species of each, and its height in metres."""
    species, upland = list(vegetation.species.values()), _is_upland(things, vegetation, window)
    chosen = _chosen(
        things, [np.where(upland, each.high, each.low) for each in species], vegetation, window
    )
    return chosen, things[:, 3] * np.array([each.stature for each in species])[chosen]


def _as_undergrowth(
    things: Floats, vegetation: Vegetation, window: Window
) -> tuple[Indices, Floats]:
    species, upland = list(vegetation.species.values()), _is_upland(things, vegetation, window)
    is_wooded = _on_plots(things, window, "forest") > 0.15
    odds = [
        np.where(is_wooded, each.under, each.in_open)
        * (np.where(upland, each.high, each.low) / max(each.high, each.low) if each.high else 1)
        for each in species
    ]
    chosen = _chosen(things, odds, vegetation, window)
    least_m, most_m = np.array([each.young_m for each in species])[chosen].T
    return chosen, least_m + (most_m - least_m) * luck(things, STATURE)


def _chosen(things: Floats, odds: list[Floats], vegetation: Vegetation, window: Window) -> Indices:
    """A species for each, by its odds there, which are better in its own groves."""
    east, north = things[:, :2].T / (GROVE_M * life_size(window.ground.scale, window.recipe))
    groves = np.array([0.03 + drifts(east, north, name) ** 3 for name in vegetation.species])
    totals = (groves * odds).cumsum(axis=0)
    chosen: Indices = (totals < luck(things, SPECIES) * totals[-1]).sum(axis=0)
    return chosen


def _is_upland(things: Floats, vegetation: Vegetation, window: Window) -> Mask:
    _, squeeze = limits_of(window.ground)
    line_m = vegetation.upland_m * squeeze * (0.3 + 1.4 * luck(things, UPLAND))
    return _on_plots(things, window) > line_m


def _on_plots(things: Floats, window: Window, biome: str = "") -> Floats:
    """The elevation or a biome's weight, on the islands' own grids, which no zoom changes."""
    found = np.zeros(len(things))
    for plot, _ in plots_in(window) if len(things) else ():
        land = land_of(plot, window.sea_level)
        grid = cover_of(plot, land, window.recipe)[biome] if biome else land.elevation_m
        corner, next_cell = in_metres(
            land.points(np.arange(2), np.arange(2))[:, :2], plot, window.recipe
        )
        columns, rows = ((things[:, :2] - corner) / (next_cell - corner)).T
        found = np.maximum(found, bilinear(grid, rows, columns))
    return found


def _has_room(things: Floats, window: Window, structures: list[Feature]) -> Mask:
    life, (east, north) = life_size(window.ground.scale, window.recipe), window.centre
    local = np.array([north - things[:, 1], things[:, 0] - east])
    cells = (local / window.width + 0.5) * (window.side - 1)
    is_dry = things[:, 2] > 0
    if not (window.ground.scale.is_true and window.width > UNDERGROWTH_WIDEST_M):
        is_dry &= bilinear(window.ground.depth, *cells) <= 0
    is_clear = ~is_within(things, bare.roads_and_rivers(window, VERGE_M * life))
    has_room: Mask = is_dry & is_clear & is_spared(things, structures, life)
    return has_room


def _tints(things: Floats, is_plant: Mask) -> Floats:
    warmth = (luck(things, WARMTH) - 0.5) * np.where(is_plant, 1, 0.3)
    light = 0.8 + 0.3 * luck(things, LIGHT)
    tints: Floats = light[:, None] * (1 + warmth[:, None] * (0.36, 0.08, -0.2))
    return tints
