"""What covers a landscape, judged from its climate, rain, sediment and height in metres.

It reads only a window's own cells and the coarse land near them, so tiles have no seams.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.generators.family import Site
from skerry.places.filters import Field, blurred, smoothstep, under
from skerry.places.strip import BIOMES, Strip, lie_of_land, shared_out
from skerry.places.textures import TREE_CELLS, textures
from skerry.settings import DEFAULTS
from skerry.window import Window

RELIEF, WIDTH = DEFAULTS["relief"], DEFAULTS["width"]  # at which slopes and sediment are judged
DRAMA = 1.35  # true slopes look flat from straight above, so they are lit as if steeper


class Life(NamedTuple):
    """Heights are metres above the sea. The rest are the damp at which each cover begins."""

    snow_line: float
    tree_line: float
    forest: float
    grass: float  # drier ground is heath or scrub
    desert: float  # and drier still is sand
    bare: float  # the slope above which soil cannot cling


class Place(NamedTuple):
    above: Field  # metres above the sea, at the standard relief
    metres: Field  # and at the recipe's
    steepness: Field
    northward: Field  # slopes that face north keep their snow
    shelter: Field  # from -1 on a crest to 1 in a hollow
    damp: Field
    flow: Field
    loose: Field  # 1 on sediment
    beach: Field
    is_dry_bed: NDArray[np.bool_]
    exposure: Field  # 1 where the land around is mostly under the sea
    broad: Field  # see `Textures`
    patchy: Field
    crowns: Field


CLIMATES = {
    "temperate": Life(snow_line=400, tree_line=160, forest=0.32, grass=-0.46, desert=-9, bare=1.0),
    "tropical": Life(snow_line=4600, tree_line=3000, forest=-0.03, grass=-1.1, desert=-9, bare=1.1),
    "arid": Life(snow_line=3500, tree_line=2500, forest=0.88, grass=0.64, desert=0.15, bare=0.5),
    "arctic": Life(snow_line=60, tree_line=5, forest=0.95, grass=0.35, desert=-9, bare=0.62),
}


def survey_landscape(window: Window, site: Site, cache: Cache) -> Iterator[Strip]:
    life, samples, patterns = CLIMATES[window.recipe.climate], window.samples, textures(cache)
    surroundings = blurred(site.coarse["ground"], max(site.cells // 64, 1))
    moisture = 0.75 * site.coarse["rain"] + 0.9 * site.coarse["flow"] - 0.67
    for rows in window.strips():
        ground, east, south, slope, sea = lie_of_land(window, rows)
        broad, medium, fine, crowns = (each.at(samples, rows) for each in patterns)
        hollow = under(window, rows, surroundings) - ground
        above, flow = (ground - window.sea_level) * RELIEF, site.layers["flow"][rows]
        shelter, patchy = (hollow * (RELIEF / 5)).clip(-1, 1), 0.7 * medium + 0.3 * fine
        place = Place(
            above=above,
            metres=above * (window.recipe.relief / RELIEF),
            steepness=slope * (RELIEF / WIDTH),
            northward=south * (RELIEF / WIDTH),
            shelter=shelter,
            exposure=smoothstep(above + hollow * RELIEF, 3, -2),
            damp=under(window, rows, moisture) + 0.1 * shelter + 0.2 * broad + 0.09 * patchy,
            flow=flow,
            loose=smoothstep(site.layers["sediment"][rows] * RELIEF, 0.05, 0.6),
            beach=under(window, rows, site.coarse["sand"]),
            is_dry_bed=(flow == 1) & (site.layers["depth"][rows] == 0),
            broad=broad,
            patchy=patchy,
            crowns=crowns,
        )
        # The root keeps a stream that is narrower than a cell in sight.
        water = sea if window.water is None else np.maximum(sea, np.sqrt(window.water[rows]))
        weights = shared_out({"water": water, **claims(place, life)})

        # Light shows the sea floor only in the shallows, and rounds each tree when it is near.
        seen = DRAMA * smoothstep(above, -40, 0)
        east, south = east * seen, south * seen
        if samples.per_map > TREE_CELLS // 4:
            canopy = weights[BIOMES.index("forest")] * min(samples.per_map / TREE_CELLS, 1)
            for axis, rise in enumerate((south, east)):
                rise += canopy * (14 * patterns.crowns.rise(axis).at(samples, rows) - 0.4 * rise)
        yield Strip(rows, ground, east, south, slope, hollow, place.damp, sea, weights)


def claims(place: Place, life: Life) -> dict[str, Field]:
    """How much of the dry ground each cover would take, in the order in which they choose."""
    above, metres, steepness, northward, shelter, damp, flow, loose, beach, *_ = place
    broad, patchy, trees = place.broad, place.patchy, life.tree_line

    cold = metres + 22 * shelter + 60 * northward + 9 * patchy + 14 * broad
    stony = steepness * (1 + 0.6 * loose) + 0.05 * (patchy + broad - shelter) - 0.2 * flow
    stony += 0.5 * smoothstep(metres, 0.7 * trees, 1.5 * trees + 60)
    washed = (
        smoothstep(above + 0.5 * patchy - 5 * place.exposure, 2.6, 1.2) * (1 - loose) * (1 - beach)
    )
    strand = smoothstep(above + 0.25 * patchy - 1.9 * beach, 0.55, 0.3)
    soil = damp + 0.8 * steepness - 0.5 * loose + above * (1 / 90)
    thin = smoothstep(metres - 25 * shelter + 18 * broad, 0.5 * trees, 1.3 * trees + 30)
    # Floodplains are meadow, and salt keeps trees from a shore that no beach guards.
    meadow = loose * smoothstep(steepness, 0.2, 0.06) * (1 - 1.6 * beach)
    salt = smoothstep(above, 9, 2) * (1 - beach)
    wooded = damp + 0.22 * place.crowns - 0.3 * meadow - 0.5 * salt - 1.2 * thin
    return {
        "snow": past(cold, life.snow_line, 5)
        * smoothstep(steepness + 0.05 * patchy - 0.3 * flow, 0.95, 0.68),
        "rock": np.maximum(past(stony, life.bare, 0.08), washed),
        "sand": np.maximum(np.maximum(strand, past(soil, life.desert, -0.15)), place.is_dry_bed),
        "forest": past(wooded, life.forest, 0.02),
        "heath": past(damp + 0.4 * flow - 1.5 * thin, life.grass, -0.2),
    }


def past(values: Field, threshold: float, softness: float) -> Field:
    """1 above the threshold, or below it if the softness is negative."""
    return smoothstep(values, threshold - softness, threshold + softness)
