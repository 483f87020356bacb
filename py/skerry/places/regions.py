"""The named seas, ranges and forests of one island. They are for the atlas, and are no features.

A region's name is drawn by the square of the map in which its heart lies, so it holds while the
region's edges shift.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.places.land import Land, land_of
from skerry.places.masks import Mask, grown, regions
from skerry.places.names import NamePool
from skerry.places.outlines import outlines
from skerry.places.place import Place
from skerry.places.renaming import renamed
from skerry.places.scatter import cover_of
from skerry.portable.fields import Field, soften
from skerry.portable.streams import draws
from skerry.recipe import Recipe

STEP = 4  # regions are found on every fourth cell, and the lengths below count those
SQUARE = 26  # the side of a square that draws a name
MOST = 7  # of each sort
RANGE_BLURS, FOREST_BLURS, HEART_BLURS = 4, 4, 24
SURROUNDING_BLURS = 80
RANGE_SHARE = 0.42  # of the highest ground, above which a range lies
RANGE_RISE = 1.06  # times the height of the land around it, so that valleys part ranges
LOWEST_RANGE_M = 70  # at an island's scale
FOREST_COVER = 0.42
BAY_REACH = 7  # a bay is sea that a square of this half width cannot reach
LEAST_CELLS = {"range": 36, "forest": 45, "bay": 70}
SOUND_SHARE = 0.25  # a bay with this much of its shore on a second island is a sound


class Region(NamedTuple):
    kind: str
    form: str  # which of the tongue's
    cells: Mask
    key: str  # draws its name


def regions_of(plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    """Under the seed's names and then the user's."""
    land = land_of(plot, sea_level)
    seeded = plot.cache.get("regions", (land, recipe.relief), partial(_named, plot, land, recipe))
    return renamed(seeded, plot, recipe)


def _named(plot: Plot, land: Land, recipe: Recipe) -> list[Place]:
    if not (land.rules.naming.by_position and land.is_land.any()):  # edition 1 has none
        return []
    tongue, found = land.ground.climate.tongue, []
    words = NamePool(recipe.seed, tongue, plot.samples if plot.has_neighbours else None).of("coast")
    forest = _coarse(cover_of(plot, land, recipe)["forest"])
    seas = [] if plot.has_neighbours else _seas(land)  # the ocean's sea is no one island's
    taken: set[int] = set()
    for kind, form, cells, key in [*seas, *_ranges(land), *_forests(forest)][: len(words)]:
        word_draw, form_draw = draws(land.seed, f"{kind} name {key}")[:2]
        at, forms = int(word_draw * len(words)), tongue.forms[form]
        while at in taken:
            at = (at + 1) % len(words)
        taken.add(at)
        rings = outlines(cells - 0.5, cells.astype(np.intp))[1]
        place = Place(kind, [ring * (STEP * land.cell_m) for ring in rings])
        found.append(place.named(forms[int(form_draw * len(forms))].format(words[at])))
    return found


def _ranges(land: Land) -> Iterator[Region]:
    height_m = soften(_coarse(land.elevation_m.clip(0)), RANGE_BLURS)
    foot_m = max(RANGE_SHARE * float(height_m.max()), LOWEST_RANGE_M * land.scale.higher)
    foot = np.maximum(foot_m, RANGE_RISE * soften(height_m, SURROUNDING_BLURS))
    for cells in _largest(height_m > foot, LEAST_CELLS["range"]):
        yield Region("range", "range", cells, _square_of_heart(cells, height_m))


def _forests(cover: Field) -> Iterator[Region]:
    cover = soften(cover, FOREST_BLURS)
    for cells in _largest(cover > FOREST_COVER, LEAST_CELLS["forest"]):
        yield Region("forest", "forest", cells, _square_of_heart(cells, cover))


def _seas(land: Land) -> Iterator[Region]:
    """The open water to the west and to the east, and then the bays and sounds."""
    islands = land.landmass[::STEP, ::STEP]
    is_open = grown(~grown(islands > 0, BAY_REACH), BAY_REACH)
    is_west = np.indices(islands.shape)[1] < len(islands) // 2
    for key, half in (("west", is_west), ("east", ~is_west)):
        for cells in _largest(is_open & half, LEAST_CELLS["bay"])[:1]:
            yield Region("sea", "sea", cells, key)
    is_sheltered = (islands == 0) & ~is_open
    is_wide = grown(~grown(~is_sheltered))  # so that no thread of water joins two bays
    for cells in _largest(is_wide, LEAST_CELLS["bay"]):
        shores = np.sort(np.bincount(islands[grown(cells, 2)], minlength=3)[1:])
        form = "sound" if shores[-2] > SOUND_SHARE * shores.sum() else "bay"
        yield Region("sea", form, cells, _square_of_heart(cells, cells.astype(np.float32)))


def _coarse(field: Field) -> Field:
    return soften(field, 2)[::STEP, ::STEP]


def _largest(mask: Mask, least_cells: int) -> list[Mask]:
    numbers = regions(mask)
    sizes = np.bincount(numbers[mask], minlength=1)
    order = np.argsort(-sizes, kind="stable")[:MOST]
    return [numbers == number for number in order if sizes[number] >= least_cells]


def _square_of_heart(cells: Mask, strength: Field) -> str:
    heart = soften(strength * cells, HEART_BLURS).argmax()
    row, column = divmod(int(heart), len(cells))
    return f"{column // SQUARE},{row // SQUARE}"
