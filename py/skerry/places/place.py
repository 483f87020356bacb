"""The record of one place."""

from dataclasses import dataclass, field, replace
from typing import Any

from skerry.portable.arithmetic import Floats

SHAPES = {
    **dict.fromkeys(["coast", "lake", "sea", "range", "forest"], "Polygon"),
    **dict.fromkeys(["river", "bed", "road", "ferry", "border"], "LineString"),
    **dict.fromkeys(["building", "square", "field"], "Polygon"),
    **dict.fromkeys(["street", "pier"], "LineString"),
    **dict.fromkeys(["realm", "parish"], "MultiPolygon"),  # each outer ring, and then its holes
}


@dataclass(frozen=True, eq=False)
class Place:
    """`parts` are a polygon's rings, one line or one point.

    Their rows are metres east and north of the plot's north-west corner. A line or a point adds its
    elevation, and a river its width.
    """

    kind: str
    parts: list[Floats]
    details: dict[str, Any] = field(default_factory=dict)  # its feature's other properties
    seed_name: str = ""  # a lesser place has none
    new_name: str = ""  # from the user's renames
    named_after: str = ""  # a harbour's town, by its `seed_name`
    pin: int | None = None  # which of the recipe's pins put it here
    landing: Floats | None = None  # the node at which a road should reach it, if it is no town

    @property
    def name(self) -> str:
        return self.new_name or self.seed_name

    @property
    def shape(self) -> str:
        return SHAPES.get(self.kind, "Point")

    def named(self, name: str, after: str = "") -> "Place":
        return replace(self, seed_name=name, named_after=after)
