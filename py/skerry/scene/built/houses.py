"""Houses, barns and halls, in the style of their climate. A frame's z = 0 is the floor."""

from typing import NamedTuple

from skerry.climates.climate import HouseStyle
from skerry.scene.built import roofs
from skerry.scene.built.masonry import Frame, about, paint, rectangle
from skerry.scene.mesh import Material

GLASS, TIMBER = paint("glass", "2c3a46"), paint("timber", "76593c")
BAY_M = 2.5  # of wall, for each window
STEP_M, TREAD_M = 0.22, 0.3


class Building(NamedTuple):
    use: str
    x: float  # half its front
    y: float  # half its depth
    storeys: int
    walls_m: float
    roof_m: float
    footing_m: float
    doorstep_m: float  # from the ground up to the door
    luck: list[float]


class Paints(NamedTuple):
    wall: Material
    roof: Material
    trim: Material
    door: Material
    stone: Material


def paints_of(style: HouseStyle, use: str, luck: list[float]) -> Paints:
    def any_of(name: str, colours: str, draw: float) -> Material:
        choices = colours.split()
        return paint(name, choices[0 if use == "hall" else int(draw * len(choices))])

    wall = (
        TIMBER if use == "barn" and style.roof != "flat" else any_of("wall", style.walls, luck[0])
    )
    roof, door = any_of("roof", style.roofs, luck[1]), any_of("door", style.doors, luck[2])
    return Paints(wall, roof, paint("trim", style.trim), door, paint("stone", style.stone))


def build(frame: Frame, building: Building, style: HouseStyle) -> None:
    paints, (_, x, y, *_) = paints_of(style, building.use, building.luck), building
    frame.block(paints.stone, about(x + 0.06), about(y + 0.06), (-building.footing_m, 0))
    frame.solid(paints.wall, *(rectangle(about(x), about(y), z) for z in (0, building.walls_m)))
    for quarter in range(4):
        half, out = (y, x) if quarter % 2 else (x, y)
        _wall(frame.at(turns=quarter / 4).at(y=-out), half, quarter, building, paints, style)
    top = frame.at(z=building.walls_m, turns=0 if x >= y else 0.25)
    _roof(top, max(x, y), min(x, y), building, paints, style)


def _wall(
    wall: Frame, half: float, quarter: int, building: Building, paints: Paints, style: HouseStyle
) -> None:
    """Its openings. The first quarter is the front."""
    is_hall, is_end = building.use == "hall", half < max(building.x, building.y)
    bays = max(int(2 * half / BAY_M), 1)
    if is_hall or building.use == "barn":
        bays -= 1 - bays % 2
    elif quarter and is_end:
        bays = 1
    storey_m = building.walls_m / building.storeys
    for bay in range(bays):
        x = half * ((2 * bay + 1) / bays - 1)
        for storey in range(building.storeys):
            if (quarter, bay, storey) == (0, bays // 2, 0):
                _door(wall.at(x), building, paints, style)
            elif building.use != "barn":
                has_shutters = not quarter and not is_hall and building.luck[3] < 0.5
                height_m = 1.8 if is_hall else 0.85 if style.roof == "flat" else 1.15
                _window(wall, x, storey * storey_m + 1, height_m, paints, has_shutters)
    if style.roof == "flat" and not is_end:  # the ends of the roof's beams
        for beam in range(count := int(2 * half / 1.3)):
            x, z = half * ((2 * beam + 1) / count - 1), building.walls_m
            wall.block(TIMBER, (x - 0.08, x + 0.08), (-0.4, 0), (z - 0.2, z - 0.04), is_hung=True)
    elif style.has_chimneys and (is_hall or building.luck[4] < 0.6):  # corner boards, or quoins
        material = paints.stone if paints.wall.colour > "c" else paints.trim
        for x in (-half - 0.03, half - 0.25):
            wall.panel(material, (x, x + 0.28), -0.03, (0, building.walls_m))


def _window(
    wall: Frame, x: float, sill: float, height: float, paints: Paints, has_shutters: bool
) -> None:
    wall.panel(paints.trim, (x - 0.52, x + 0.52), -0.04, (sill - 0.1, sill + height + 0.1))
    for left in (x - 0.42, x + 0.04):
        wall.panel(GLASS, (left, left + 0.38), -0.07, (sill, sill + height))
    for left in (x - 0.92, x + 0.54) * has_shutters:
        wall.panel(paints.door, (left, left + 0.38), -0.05, (sill - 0.05, sill + height + 0.05))


def _door(wall: Frame, building: Building, paints: Paints, style: HouseStyle) -> None:
    half, height = {"house": (0.5, 2.0), "barn": (1.2, 2.5), "hall": (1.0, 2.7)}[building.use]
    wall.panel(paints.trim, about(half + 0.13), -0.04, (0, height + 0.13))
    wall.panel(paints.door, about(half), -0.07, (0, height))
    foot = -max(building.footing_m, building.doorstep_m + 0.5)
    wall.block(paints.stone, about(half + 0.4), (-0.95, 0), (foot, -0.02))
    for step in range(1, min(int(building.doorstep_m / STEP_M), 12) + 1):  # down along the wall
        left = half + 0.4 + (step - 1) * TREAD_M
        wall.block(paints.stone, (-left - TREAD_M, -left), (-0.95, 0), (foot, -step * STEP_M))
    if building.use == "hall" or (style.has_porches and building.storeys > 1):
        for side in about(half + 0.28):
            wall.post(paints.trim, side, -0.82, 0.08, (0, height + 0.25))
        porch = wall.at(y=-0.45, z=height + 0.25, turns=0.25)
        roofs.gable(porch, 0.5, half + 0.4, 0.1 + 0.7 * style.pitch, 0.2, paints.roof, paints.trim)
    elif style.has_porches:
        for side in about(half + 0.28):
            wall.post(TIMBER, side, -0.82, 0.07, (0, building.walls_m - 0.25))
    elif style.roof == "flat" and building.luck[5] < 0.5:  # an awning
        cloth = [(-1.1, -1.0, 2.15), (1.1, -1.0, 2.15), (1.1, 0.0, 2.45), (-1.1, 0.0, 2.45)]
        wall.face(paints.door, *cloth)
        wall.face(paints.door, *cloth[::-1])


def _roof(
    top: Frame, x: float, y: float, building: Building, paints: Paints, style: HouseStyle
) -> None:
    rise, luck = building.roof_m, building.luck
    if style.roof == "gable":
        roofs.gable(top, x, y, rise, style.eaves_m, paints.roof, paints.wall)
    elif style.roof == "hip":
        roofs.hip(top, x, y, rise, style.eaves_m, paints.roof)
    else:
        roofs.flat(top, x, y, rise, paints.roof, paints.wall)
    if building.use == "hall":
        _belfry(top, rise, paints, style)
    elif style.has_chimneys and building.use == "house":
        for end in about(x - 0.5)[: 1 + (luck[6] < 0.45)]:
            top.block(
                paints.stone, (end - 0.33, end + 0.33), about(0.45), (rise - 0.7, rise + 0.95)
            )
    elif style.roof == "flat" and luck[6] < 0.25:
        roofs.dome(top.at(x - y), 0.6 * y, paints.wall)
    elif style.roof == "flat" and luck[6] < 0.6:  # the head of a stair
        top.block(paints.wall, (x - 3, x - 0.3), (y - 2.6, y - 0.3), (0, 2.2))
        top.panel(paints.door, (x - 2.1, x - 1.3), y - 2.64, (0.1, 1.9))


def _belfry(top: Frame, rise: float, paints: Paints, style: HouseStyle) -> None:
    half, head = 1.5, rise + (6 if style.roof == "flat" else 3.6)
    if style.roof == "flat":
        roofs.dome(top, 3.3, paints.door)
        top = top.at(x=5.2)
    top.post(paints.wall, 0, 0, half, (0, head))
    for quarter in range(4):
        side = top.at(turns=quarter / 4)
        side.panel(paints.trim, about(0.72), -half - 0.04, (head - 2.5, head - 0.55))
        for left in (-0.6, 0.07):
            side.panel(GLASS, (left, left + 0.53), -half - 0.07, (head - 2.38, head - 0.67))
    cap = top.at(z=head)
    if style.roof == "flat":
        roofs.dome(cap, 1.3, paints.door)
    elif style.roof == "hip":
        roofs.hip(cap, half, half, 2.4, 1, paints.roof)
    else:
        cap.lathe(paints.roof, [(0, 0), (2.6, 0), (1.5, 1.1), (0, 7 * style.pitch)], 4)


def well(frame: Frame, style: HouseStyle) -> None:
    paints = paints_of(style, "hall", [0] * 3)
    frame.lathe(paints.stone, [(1.1, -1), (1.1, 0.85), (0.8, 0.85), (0.8, 0.5)], 8)
    frame.lathe(GLASS, [(0.8, 0.5), (0, 0.5)], 8)
    for x in about(0.88):
        frame.post(TIMBER, x, 0, 0.07, (0.8, 2.3))
    roofs.gable(frame.at(z=2.3), 0.95, 0.7, 0.1 + 0.6 * style.pitch, 0.25, paints.roof, TIMBER)
