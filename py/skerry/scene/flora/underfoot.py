"""How thickly each tuft grows. Those who draw them place them round the walker."""

import numpy as np

from skerry.pieces import Pieces
from skerry.places.biomes import survey
from skerry.places.features import Feature
from skerry.places.scatter_rules import CLEARANCE
from skerry.places.strip import BIOMES, Strip
from skerry.places.townscape import boxes
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import interpolate, sample_positions
from skerry.portable.strips import strips
from skerry.render.views import Pixels
from skerry.scene import bare
from skerry.scene.flora.drifts import drifts
from skerry.scene.flora.species import VEGETATIONS, Herb
from skerry.window import Window

DRIFT_M = 16
VERGE_TEXELS = 0.7  # so that the blend between two texels puts nothing on a road
YARDS_M, TRODDEN = (2, 4), 0.55  # within each distance of a house, only this share is left
BOXES_AT_A_TIME = 200


def tuft_cover(window: Window, structures: list[Feature], side: int) -> Pieces[Pixels]:
    """A channel for each of `Flora.tufts`, in which 255 is its `most_per_m2`."""
    surveyed = window.to_survey(min(side, window.side))
    herbs = VEGETATIONS[window.ground.climate.name].herbs
    shares = np.empty((len(herbs) + 1, surveyed.side, surveyed.side), np.float32)
    for strip in survey(surveyed):
        is_wet = surveyed.ground.is_wet(strip.rows) | (surveyed.ground.depth[strip.rows] > 0)
        elevation_m = (strip.heights - window.sea_level) * window.ground.scale.relief_m
        shares[-1, strip.rows] = is_wet | (elevation_m < CLEARANCE.lowest_m)
        shares[:-1, strip.rows] = [_share(*each, strip, surveyed) for each in herbs.items()]
        yield 0.4 * strip.rows.start / surveyed.side
    cover, line = (
        np.empty((side, side, len(herbs)), np.uint8),
        sample_positions(surveyed.side, side),
    )
    for rows in strips(side):
        first = int(line[rows][0])
        near = shares[:, first : int(line[rows][-1]) + 2]
        *grown, wetness = (interpolate(each, line[rows] - first, line) for each in near)
        cover[rows] = np.dstack(grown) * (255 * (wetness < 0.1))[..., None]
        yield 0.4 + 0.4 * rows.start / side
    margin = VERGE_TEXELS * window.width / (side - 1)
    floors = [each for each in structures if each["properties"].get("crop") != "pasture"]
    taken = np.vstack([bare.lines(window, "road", "river"), bare.footprints(floors)])
    taken = bare.reaching(taken, window, margin)
    houses = bare.footprints([each for each in floors if each["properties"]["kind"] == "building"])
    life = life_size(window.ground.scale, window.recipe)
    yards = [(bare.reaching(houses, window, reach_m * life), TRODDEN) for reach_m in YARDS_M]
    for some, share in [*yards, (taken, 0)]:
        for start in range(0, len(some), BOXES_AT_A_TIME):
            _thin(cover, some[start : start + BOXES_AT_A_TIME], share, window)
            yield 0.9
    return cover


def _share(name: str, herb: Herb, strip: Strip, window: Window) -> Floats:
    east, north = _axes(window, window.side)
    drift_m = DRIFT_M * life_size(window.ground.scale, window.recipe)
    patches = (3 * drifts(east / drift_m, north[strip.rows, None] / drift_m, name) - 1.2).clip(0, 1)
    per_m2 = sum(strip.weights[BIOMES.index(biome)] * each for biome, each in herb.per_m2.items())
    share: Floats = per_m2 / max(herb.per_m2.values()) * (1 - herb.patchiness * (1 - patches))
    return share.clip(0, 1)


def _axes(window: Window, side: int) -> tuple[Floats, Floats]:
    """How far east each column lies, and how far north each row."""
    across = np.linspace(-window.width / 2, window.width / 2, side)
    return window.centre[0] + across, window.centre[1] - across


def _thin(cover: Pixels, taken: Floats, share: float, window: Window) -> None:
    east, north = _axes(window, len(cover))
    corners = boxes.points_of(taken)
    columns = np.searchsorted(east, [corners[..., 0].min(axis=1), corners[..., 0].max(axis=1)])
    rows = np.searchsorted(-north, [-corners[..., 1].max(axis=1), -corners[..., 1].min(axis=1)])
    for (x, y, cos, sin, length, depth), across, down in zip(
        taken.tolist(), map(slice, *columns), map(slice, *rows), strict=True
    ):
        right, up = east[across] - x, north[down, None] - y
        is_inside = (abs(right * cos + up * sin) < length) & (abs(up * cos - right * sin) < depth)
        cover[down, across][is_inside] = cover[down, across][is_inside] * share
