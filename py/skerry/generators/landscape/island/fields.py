"""What an island hands on to its rivers and its tiles."""

from typing import NamedTuple

from skerry.generators.landscape.grids import Grid, Mask
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field


class CoarseFields(NamedTuple):
    """What tiles are made from. Those with no unit run from 0 to about 1."""

    rock_m: Field
    cover_m: Field  # the surface of loose sediment, which shows where it is above the rock
    cliff_m: Field  # the contour to which waves have cut the rock back
    crags: Field  # how far ledges stand out of the rock
    dune_drop_m: Field  # from the cover. It has a sign, and crests run where that changes
    lake_level_m: Field  # these two are explained in `lakes.py`
    lake_shore: Field
    flow: Field  # how much water runs over the ground, from a crest to a river's bed
    beaches: Field
    rain: Field  # as a multiple of that on an open plain
    ground_m: Field  # all of these together, with lakes as level ground
    qubit_m: Field  # the ground at the two earlier stages
    tartan_m: Field


class DrainedIsland(NamedTuple):
    """An island but for its rivers, and what is needed to trace them."""

    grid: Grid
    fields: CoarseFields
    drainage: Drainage
    catchment_ha: Field  # of each node of the drainage
    meander_noise: Field
    is_sculpted: Mask | None = None  # where brushes have moved the ground
