"""Which trees and boulders make way for what is built."""

from typing import Any

import numpy as np

from skerry.pieces import Pieces, between
from skerry.places.landmarks import SIZES_M
from skerry.places.masks import Mask
from skerry.places.townscape import boxes
from skerry.portable.arithmetic import Floats

MARGINS_M = {"building": 3, "square": 2, "field": 0.5}
VERGE_M, GLADE_M = 1.5, 7  # beside a street, and round a landmark
GARDEN_M, GARDEN_SHARE = 16, 0.3  # so near to a building, only this share of a wood is left
BATCH = 32  # boxes


def is_spared(things: Floats, structures: list[dict[str, Any]], life: float) -> Pieces[Mask]:
    """`things` are rows of x, y, z and size, and `structures` are whole features."""
    if not structures or not len(things):
        return np.ones(len(things), bool)
    taken = []
    for each in structures:
        taken.append(_ground_of(each, life))
        yield 0
    kinds = (each["properties"]["kind"] for each in structures)
    houses = [some for some, kind in zip(taken, kinds, strict=True) if kind == "building"]
    gardens = boxes.widened(np.concatenate([boxes.NONE, *houses]), GARDEN_M * life)
    is_kept = things[:, 3] * 4999 % 1 < GARDEN_SHARE  # by its size, so that tiles agree
    is_built_on = yield from between(0, 0.5, is_within(things, np.concatenate(taken)))
    in_garden = yield from between(0.5, 1, is_within(things, gardens))
    return ~is_built_on & (is_kept | ~in_garden)


def _ground_of(feature: dict[str, Any], life: float) -> Floats:
    details, points = feature["properties"], np.array(feature["geometry"]["coordinates"])
    if (kind := details["kind"]) in MARGINS_M:
        return boxes.widened(boxes.box_of(points[:, :4]), MARGINS_M[kind] * life)
    if kind in SIZES_M:
        return boxes.boxes_at(points, boxes.EAST, *[2 * (SIZES_M[kind][0] + GLADE_M) * life] * 2)
    return boxes.boxes_along(points[:-1], points[1:], details["width"] + 2 * VERGE_M * life)


def is_within(things: Floats, some: Floats) -> Pieces[Mask]:
    points, is_within = boxes.boxes_at(things, boxes.EAST, 0, 0), np.zeros(len(things), bool)
    some = some[np.argsort(some[:, 0], kind="stable")]
    for start in range(0, len(some), BATCH):
        corners = boxes.points_of(batch := some[start : start + BATCH]).reshape(-1, 2)
        is_near = (points[:, :2] > corners.min(axis=0)) & (points[:, :2] < corners.max(axis=0))
        near = np.flatnonzero(is_near.all(axis=1))
        is_within[near] |= boxes.hit(points[near], batch)
        yield start / len(some)
    return is_within
