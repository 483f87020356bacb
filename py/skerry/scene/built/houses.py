"""Houses, barns and halls, in the style of their climate. A frame's z = 0 is the floor."""

from typing import NamedTuple

from skerry.climates.climate import HouseStyle
from skerry.scene.built import furniture, openings, roofs
from skerry.scene.built.masonry import Frame, Paint, about, rectangle
from skerry.scene.built.paints import BEAM, CLAY, TIMBER, Paints, paints_of, plain
from skerry.scene.built.surfaces import Surface

BAY_M = 2.5  # of wall, for each window
STEP_M, TREAD_M, MOST_STEPS = 0.22, 0.3, 12
STOOP_M = 0.9  # out from the wall
DOORS_M = {"house": (0.5, 2.0), "barn": (1.2, 2.5), "hall": (1.0, 2.7)}  # half width, and height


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


def build(frame: Frame, building: Building, style: HouseStyle) -> None:
    paints, (_, x, y, *_) = paints_of(style, building.use, building.luck), building
    frame.block(paints.stone, about(x + 0.06), about(y + 0.06), (-building.footing_m, 0))
    frame.solid(paints.wall, *(rectangle(about(x), about(y), z) for z in (0, building.walls_m)))
    frame.bar(about(x + 0.06), about(y + 0.06), (-building.footing_m, building.walls_m))
    for quarter in range(4):
        half, out = (y, x) if quarter % 2 else (x, y)
        _wall(frame.at(turns=quarter / 4).at(y=-out), half, quarter, building, paints, style)
    top = frame.at(z=building.walls_m, turns=0 if x >= y else 0.25)
    _roof(top, max(x, y), min(x, y), building, paints, style)


def _wall(
    wall: Frame, half: float, quarter: int, building: Building, paints: Paints, style: HouseStyle
) -> None:
    """Its openings and its trim. The first quarter is the front."""
    is_hall, is_end = building.use == "hall", half < max(building.x, building.y)
    bays = max(int(2 * half / BAY_M), 1)
    if is_hall or building.use == "barn":
        bays -= 1 - bays % 2
    elif quarter and is_end:
        bays = 1
    storey_m = building.walls_m / building.storeys
    is_dressed = not quarter and not is_hall
    shutters = paints.door if is_dressed and building.luck[3] < 0.55 else None
    has_flowers = is_dressed and style.has_chimneys and building.luck[5] < 0.4
    height_m = 1.8 if is_hall else 0.85 if style.roof == "flat" else 1.15
    for bay in range(bays):
        x = half * ((2 * bay + 1) / bays - 1)
        for storey in range(building.storeys):
            if (quarter, bay, storey) == (0, bays // 2, 0):
                _entrance(wall.at(x), building, paints, style)
            elif building.use != "barn":
                sill = wall.at(x, z=storey * storey_m + 0.95)
                sill.stamp(openings.window, height_m, paints.trim, shutters, has_flowers)
    if is_end and style.roof == "gable" and building.use != "barn":
        wall.at(z=building.walls_m + 0.45).stamp(openings.window, 0.8, paints.trim, None, False)
    if not wall.masonry.is_coarse:
        _trim(wall, half, bays, building, paints, style)


def _trim(
    wall: Frame, half: float, bays: int, building: Building, paints: Paints, style: HouseStyle
) -> None:
    top, is_plastered = building.walls_m, paints.wall.surface is Surface.PLASTER
    if style.roof == "flat":  # the ends of the roof's beams
        count = int(2 * half / 1.3) * (half == max(building.x, building.y))
        for beam in range(count):
            wall.at(half * ((2 * beam + 1) / count - 1), z=top).stamp(_beam_end)
    elif is_plastered and building.storeys > 1 and building.luck[4] < 0.55:
        _timbering(wall, half, bays, (top / 2, top))
    elif paints.wall.surface is Surface.BOARDS or (is_plastered and building.luck[4] > 0.7):
        paint, width = (paints.stone, 0.4) if is_plastered else (paints.trim, 0.2)
        for x in (-half - 0.03, half + 0.03 - width):  # quoins, or corner boards
            wall.panel(paint, (x, x + width), -0.03, (0, top))


def _beam_end(wall: Frame) -> None:
    wall.ledge(TIMBER, about(0.08), 0.4, (-0.2, -0.04))


def _timbering(wall: Frame, half: float, bays: int, z: tuple[float, float]) -> None:
    """The frame of an upper storey, with a brace at each corner."""
    (foot, head), half = z, half + 0.03
    wall.ledge(BEAM, about(half + 0.05), 0.08, (foot - 0.1, foot + 0.12))
    for rail in (foot + 0.68, head - 0.16):
        wall.panel(BEAM, about(half), -0.02, (rail, rail + 0.16))
    for post in range(bays + 1):
        x = (half - 0.09) * (2 * post / bays - 1)
        wall.panel(BEAM, (x - 0.09, x + 0.09), -0.03, z)
    for side in (-1, 1):
        low, high = side * (half - 0.75), side * (half - 0.1)
        ends = [(low - 0.08, foot), (low + 0.08, foot), (high + 0.08, head), (high - 0.08, head)]
        wall.face(BEAM, *((x, -0.025, up) for x, up in ends))


def _entrance(wall: Frame, building: Building, paints: Paints, style: HouseStyle) -> None:
    half, height = DOORS_M[building.use]
    wall.stamp(openings.door, half, height, paints.door, paints.trim)
    foot, out = -max(building.footing_m, building.doorstep_m + 1), (-STOOP_M, 0)
    wall.block(paints.stone, about(half + 0.4), out, (foot, -0.02))
    wall.bar(about(half + 0.4), out, (foot, 0))
    # They run along the wall, and on for a few, as the ground may fall away there.
    for step in range(1, min(int(building.doorstep_m / STEP_M) + 3, MOST_STEPS) + 1):
        left = half + 0.4 + (step - 1) * TREAD_M
        wall.block(paints.stone, (-left - TREAD_M, -left), out, (foot, -step * STEP_M))
    if not wall.masonry.is_coarse and building.luck[7] < 0.45:
        vessel = furniture.jar if style.roof == "flat" else furniture.barrel
        wall.at(half + 0.85, -0.42, -building.doorstep_m).stamp(vessel)
    if not wall.masonry.is_coarse and building.luck[7] > 0.3 and not style.has_porches:
        wall.at(half + 0.3, z=2.15).stamp(furniture.lantern)
    if building.use == "hall" or (style.has_porches and building.storeys > 1):
        for side in about(half + 0.28):
            wall.post(paints.trim, side, -0.78, 0.08, (0, height + 0.25))
        porch = wall.at(y=-0.45, z=height + 0.25, turns=0.25)
        roofs.gable(porch, 0.5, half + 0.4, 0.1 + 0.7 * style.pitch, 0.2, paints.roof, paints.trim)
    elif style.has_porches:
        for side in about(half + 0.28):
            wall.post(TIMBER, side, -0.78, 0.07, (0, building.walls_m - 0.25))
    elif style.roof == "flat" and building.luck[5] < 0.5:
        wall.at(z=height).stamp(openings.canopy, paints.door.colour)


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
            top.at(end, z=rise).stamp(_chimney, paints.stone)
    elif style.roof == "flat" and luck[6] < 0.25:
        roofs.dome(top.at(x - y), 0.6 * y, paints.wall)
    elif style.roof == "flat" and luck[6] < 0.6:  # the head of a stair
        top.block(paints.wall, (x - 3, x - 0.3), (y - 2.6, y - 0.3), (0, 2.2))
        top.panel(paints.door, (x - 2.1, x - 1.3), y - 2.64, (0.1, 1.9))


def _belfry(top: Frame, rise: float, paints: Paints, style: HouseStyle) -> None:
    half, head = 1.5, rise + (6 if style.roof == "flat" else 3.6)
    if style.roof == "flat":
        roofs.dome(top, 3.3, plain(paints.door.colour))
        top = top.at(x=5.2)
    top.post(paints.wall, 0, 0, half, (0, head))
    for quarter in range(4):
        side = top.at(turns=quarter / 4)
        side.at(y=-half, z=head - 2.4).stamp(openings.louvres, paints.trim)
        side.at(y=-half).ledge(paints.stone, about(half + 0.12), 0.12, (head - 2.9, head - 2.7))
    cap = top.at(z=head)
    if style.roof == "flat":
        roofs.dome(cap, 1.3, plain(paints.door.colour))
    elif style.roof == "hip":
        roofs.hip(cap, half, half, 2.4, 1, paints.roof)
    else:
        cap.lathe(paints.roof, [(0, 0), (2.6, 0), (1.5, 1.1), (0, 7 * style.pitch)], 4)


def _chimney(ridge: Frame, stone: Paint) -> None:
    ridge.block(stone, about(0.33), about(0.45), (-0.7, 0.95))
    if not ridge.masonry.is_coarse:
        ridge.block(stone, about(0.39), about(0.51), (0.95, 1.07), is_hung=True)
        ridge.lathe(CLAY, [(0.16, 1.07), (0.12, 1.45)], 5)
