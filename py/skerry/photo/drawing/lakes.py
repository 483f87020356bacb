"""Lakes that are not coloured blue: holes in the land, and rings within its coast."""

import numpy as np

from skerry.photo.drawing.colours import could_be
from skerry.photo.drawing.marks import Marks
from skerry.photo.drawing.shapes import Mask, grown, regions, rim_of, touching

SMALLEST_LAKE = 60  # cells
WIDEST_OUTLINE = 11  # cells


def lakes_in(marks: Marks, land: Mask, drawn: Mask, sheet: Mask) -> Mask:
    """Patches of the sea's colour in coloured land, and lone rings within an outline.

    Rings within rings are contours, and one that is joined to the coast is a border.
    """
    lakes, sea = np.zeros_like(land), sheet & ~land
    if not (land.any() and sea.any()):
        return lakes
    fence = grown(drawn, 1)
    is_blank = could_be(marks.colour, np.median(marks.colour[sea], axis=0))
    near_sea = grown(sea, WIDEST_OUTLINE)
    coast = touching(fence, rim_of(land))
    inland = land & ~coast & ~touching(land & ~fence, grown(coast, 1))
    patches = [
        patch
        for patch in regions(land & ~fence, SMALLEST_LAKE)
        if is_blank[patch].mean() > 0.5 and near_sea[rim_of(patch)].mean() < 0.5
    ]
    for patch in patches:
        around = grown(patch, 5) & ~grown(patch, 3)
        rings = touching(inland, patch)
        is_lone_ring = sum((rings & other).any() for other in patches) == 1
        if is_lone_ring or (around.any() and is_blank[around].mean() < 0.3):
            lakes |= grown(patch, 2)
    return lakes
