"""What each part of a building is made of. Colours come from the climate's style."""

from itertools import cycle
from typing import NamedTuple

from skerry.climates import CLIMATES
from skerry.climates.climate import HouseStyle
from skerry.scene.built.masonry import Paint
from skerry.scene.built.surfaces import Surface


def plain(colour: str) -> Paint:
    return Paint(Surface.PLASTER, colour)


TIMBER, PLANKS = Paint(Surface.BOARDS, "7d6248"), Paint(Surface.BOARDS, "a08c6c")
WINDOW = Paint(Surface.WINDOW, "dcdcdc")
BEAM, CLAY, DARK = plain("54402e"), plain("a86848"), plain("22282e")


class Fabric(NamedTuple):
    """The surface of each of a style's colours of walls and of roofs, and of its hedges."""

    walls: str
    roofs: str
    hedge: Surface


FABRICS = {
    "temperate": Fabric(
        "plaster plaster plaster stone plaster", "slate slate tile thatch", Surface.LEAVES
    ),
    "tropical": Fabric(
        "boards boards plaster boards plaster", "thatch thatch tile", Surface.LEAVES
    ),
    "arid": Fabric("plaster plaster plaster plaster", "plaster plaster", Surface.STONE),
    "arctic": Fabric("boards boards boards boards boards", "slate slate leaves", Surface.STONE),
}


class Paints(NamedTuple):
    wall: Paint
    roof: Paint
    trim: Paint
    door: Paint
    stone: Paint


def fabric_of(style: HouseStyle) -> Fabric:
    return next(each for name, each in FABRICS.items() if CLIMATES[name].houses == style)


def paints_of(style: HouseStyle, use: str, luck: list[float]) -> Paints:
    def any_of(surfaces: str, colours: str, draw: float) -> Paint:
        choices = list(zip(cycle(surfaces.split()), colours.split(), strict=False))
        surface, colour = choices[0 if use == "hall" else int(draw * len(choices))]
        return Paint(Surface[surface.upper()], colour)

    fabric, is_wooden = fabric_of(style), use == "barn" and style.roof != "flat"
    return Paints(
        TIMBER if is_wooden else any_of(fabric.walls, style.walls, luck[0]),
        any_of(fabric.roofs, style.roofs, luck[1]),
        plain(style.trim),
        any_of("boards", style.doors, luck[2]),
        Paint(Surface.STONE, style.stone),
    )
