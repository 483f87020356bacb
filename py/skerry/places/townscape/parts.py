"""A town's plan as places. Their details are in true metres."""

import numpy as np

from skerry.places.place import Place
from skerry.places.townscape import boxes
from skerry.places.townscape.plan import Plan, Rank
from skerry.places.townscape.room import PROBES
from skerry.places.townscape.site import Site
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

STOREY_M = {"house": 2.7, "barn": 3.2, "hall": 3.4}
PARAPET_M = 0.6  # the least that a roof adds
# The floor is so far above the highest ground under it, and the footing so far below the lowest.
FREEBOARD_M, FOUNDATION_M = 0.3, 1.2
ROUGHNESS = 0.1  # of the fall across a plot: the bumps that only a finer map shows
BARN_SHARE, BARNS_BEYOND = 0.35, 0.7  # of the buildings beyond this share of the radius
CROPS = ("grain", "pasture", "greens", "fallow")
SOWN = (*CROPS, "grain", "pasture")  # the first two are the commoner


def places_of_plan(plan: Plan, site: Site, rank: Rank, key: str) -> list[Place]:
    found = [Place("square", [_ring(site, ring)]) for ring in boxes.points_of(plan.square)]
    for way in plan.streets:
        up = site.elevation_m(way.points) / site.sizes.up
        line = np.column_stack([site.on_plot(way.points), up])
        found.append(Place("street", [line], {"width": way.width_m * site.sizes.life}))
    *_, outwardness, luck = plan.houses
    is_barn = (outwardness > BARNS_BEYOND) & (luck < BARN_SHARE)
    is_tall = (outwardness < rank.two_storeys * 1.6 * luck) | (outwardness < rank.two_storeys / 3)
    uses = ["hall"] * len(plan.hall) + np.where(is_barn, "barn", "house").tolist()
    storeys = [2] * len(plan.hall) + (1 + (is_tall & ~is_barn)).tolist()
    found += _buildings(site, np.concatenate([plan.hall, plan.houses.boxes]), uses, storeys)
    crops = Stream(key, "crops").integers(len(SOWN), len(plan.fields)).tolist()
    for ring, crop in zip(plan.fields, crops, strict=True):
        found.append(Place("field", [_ring(site, ring)], {"crop": SOWN[crop]}))
    return found


def _buildings(site: Site, plots: Floats, uses: list[str], storeys: list[int]) -> list[Place]:
    ground_m, life = site.surveyed_m(boxes.points_of(plots, PROBES)), site.sizes.life
    falls_m = np.ptp(ground_m, axis=1)
    floors_m = ground_m.max(axis=1) + FREEBOARD_M + ROUGHNESS * falls_m
    footings_m = floors_m - ground_m.min(axis=1) + FOUNDATION_M + 3 * ROUGHNESS * falls_m
    pitch = site.land.ground.climate.houses.pitch
    roofs_m = np.maximum(pitch * plots[:, 4:].min(axis=1), PARAPET_M)
    return [
        Place(
            "building",
            [_ring(site, ring)],
            {
                "use": use,
                "storeys": count,
                "floor": float(floor_m * life),
                "height": float((count * STOREY_M[use] + roof_m) * life),
                "footing": float(footing_m * life),
            },
        )
        for ring, use, count, floor_m, footing_m, roof_m in zip(
            boxes.points_of(plots), uses, storeys, floors_m, footings_m, roofs_m, strict=True
        )
    ]


def _ring(site: Site, corners: Floats) -> Floats:
    return site.on_plot(corners[[0, 1, 2, 3, 0]])
