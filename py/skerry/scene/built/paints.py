"""What each part of a building is made of. Colours come from the climate's style."""

from itertools import cycle
from typing import NamedTuple

from skerry.climates.climate import HouseStyle
from skerry.scene.built.masonry import Paint
from skerry.scene.built.surfaces import Surface


def plain(colour: str) -> Paint:
    return Paint(Surface.PLASTER, colour)


TIMBER, PLANKS = Paint(Surface.BOARDS, "7d6248"), Paint(Surface.BOARDS, "a08c6c")
WINDOW = Paint(Surface.WINDOW, "dcdcdc")
BEAM, CLAY, DARK = plain("54402e"), plain("a86848"), plain("22282e")


class Paints(NamedTuple):
    wall: Paint
    roof: Paint
    trim: Paint
    door: Paint
    stone: Paint


def paints_of(style: HouseStyle, use: str, luck: list[float]) -> Paints:
    def any_of(surfaces: str, colours: str, draw: float) -> Paint:
        choices = list(zip(cycle(surfaces.split()), colours.split(), strict=False))
        surface, colour = choices[0 if use == "hall" else int(draw * len(choices))]
        return Paint(Surface[surface.upper()], colour)

    is_wooden = use == "barn" and style.roof != "flat"
    is_grand = use == "hall" and style.roof == "gable" and style.wall_surfaces.startswith("plaster")
    return Paints(
        TIMBER if is_wooden else any_of(style.wall_surfaces, style.walls, luck[0]),
        any_of(style.roof_surfaces, style.roofs, luck[1]),
        plain(style.stone if is_grand else style.trim),
        any_of("boards", style.doors, luck[2]),
        Paint(Surface.STONE, style.stone),
    )
