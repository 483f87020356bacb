"""What an atlas shows and how finely, for each edition and scale."""

from typing import NamedTuple

from skerry.ground.record import Ground

OVERVIEW_FROM_M = 110_000  # across a sheet of a country


class Design(NamedTuple):
    side: int = 1000  # of a square sheet, in the units that symbols and letters are sized in
    has_legend: bool = False
    curves_lakes: bool = False  # their names, as a sea's
    stays_on_map: bool = False  # or else a centred island's sheet may run past the map's edge
    is_overview: bool = False  # villages are dots, and harbours leave their names to the tiles
    mountain_scale: float = 1
    scenery_gap: float = 1  # between hills, and between trees
    shading: float = 1  # of the relief, which is paler where names crowd
    gap_cost: float = 0.09  # for each unit between a place and its name


FIRST = Design()
SECOND = Design(has_legend=True, curves_lakes=True, stays_on_map=True)
PROVINCE = SECOND._replace(mountain_scale=0.8, scenery_gap=1.1, shading=0.8, gap_cost=0.25)
COUNTRY = PROVINCE._replace(
    side=1300, is_overview=True, mountain_scale=0.7, scenery_gap=1.25, shading=0.6
)


def design_for(ground: Ground, width_m: float) -> Design:
    if ground.scale.is_true:
        return COUNTRY if width_m > OVERVIEW_FROM_M else PROVINCE
    return {1: FIRST, 2: SECOND}[ground.edition]
