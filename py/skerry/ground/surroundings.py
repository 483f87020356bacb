"""What a tile knows of the land around it, so that it shows no seam."""

from collections.abc import Mapping
from dataclasses import dataclass

from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Square


@dataclass(frozen=True, eq=False)
class Surroundings:
    rim: Floats  # the heights just beyond it, as rows: north, south, west and east, with corners
    square: Square  # where the `coarse` fields lie,
    cells: int  # on a grid with so many gaps across one map
    coarse: Mapping[str, Floats]
