"""Houses and landmarks as boxes of blocks, which `towns_mod/` fills in order."""

from typing import Any

from skerry.export.cells import of_kind
from skerry.export.luanti.columns import ROAD, Columns
from skerry.export.luanti.landmarks import Cell
from skerry.export.luanti.lots import LANDMARK_SIDES, Lot, Lots
from skerry.places.features import Feature

Box = list[Any]  # its lowest x, y and z, its highest, its block and the way that it faces
Span = tuple[int, int]

STOREY = 3  # blocks, and then a floor
TWO_STOREYS_UNDER_M = 2.5  # larger blocks give every building one
GLASS, LAMP, PLANKS = "default:glass", "default:meselamp", "default:wood"
LADDER_FACES = (4, 2, 5, 3)  # wallmounted, for each way that a lot's back may lie


def buildings(columns: Columns, lots: Lots, structures: list[Feature]) -> tuple[list[Box], int]:
    """The boxes, and how many buildings they make. Landmarks and halls choose their lots first."""
    wanted = of_kind(structures, *LANDMARK_SIDES, "building")
    wanted.sort(key=lambda each: each["properties"].get("use") in ("house", "barn"))
    sites = [(Mason(columns, lot), e["properties"]) for e in wanted if (lot := lots.lot_for(e))]
    for mason, details in sites:
        mason.clear_ground()
        if details["kind"] == "building":
            is_small = columns.metres_across > TWO_STOREYS_UNDER_M
            mason.house(1 if is_small else details["storeys"], details["use"])
        else:
            {"lighthouse": mason.lighthouse, "tower": mason.tower, "ruin": mason.ruin}[
                details["kind"]
            ]()
    # Last, so that no neighbour's eaves can block one.
    doorways = [box for mason, details in sites for box in mason.doorway(details["kind"] != "ruin")]
    count = sum(details["kind"] == "building" for _, details in sites)
    return [*(box for mason, _ in sites for box in mason.boxes), *doorways], count


class Mason:
    """It counts blocks right of the door, back from it, and up from the floor.

    The floor is level with the ground before the door, so a building may be dug into a hillside.
    """

    def __init__(self, columns: Columns, lot: Lot) -> None:
        self._columns, self._lot, self._climate = columns, lot, columns.window.ground.climate
        self._floor = int(columns.table["ground"][lot.cell(0, -1)])
        self._across, self._back = lot.sides, (0, lot.depth - 1)
        self._wall, self._post, self._roof, self._stone = self._climate.luanti.house.split()
        self.boxes: list[Box] = []

    def clear_ground(self) -> None:
        table = self._columns.table
        table["thing"][self._lot.cells(1)] = 0
        table["surface"][self._lot.cell(0, -1)] = ROAD

    def house(self, storeys: int, use: str) -> None:
        top = storeys * (STOREY + 1) - 1
        self._shell(self._stone if use == "hall" else self._wall, top)
        for storey in range(storeys):
            self._windows(storey * (STOREY + 1) + 2)
        for right in self._across:
            for back in self._back:
                self._fill((right, right), (back, back), (1, top), self._post)
        if storeys > 1:
            self._fill(*self._inside, (STOREY + 1, STOREY + 1), PLANKS)
            self._ladder(STOREY + 1)
        is_flat = self._climate.houses.roof == "flat"
        ridge = self._terrace(top + 1, self._roof) if is_flat else self._gable(top)
        middle = (self._lot.depth // 2,) * 2
        self._fill((0, 0), middle, (0, 0), LAMP)
        if use == "hall":
            self._fill((0, 0), middle, (ridge, ridge + 2), self._stone)
            self._fill((0, 0), middle, (ridge + 3, ridge + 3), LAMP)

    def tower(self, top: int = 13, wall: str = "stonebrick") -> None:
        self._shell(wall, top)
        for sill in range(4, top, 4):
            self._windows(sill)
        self._terrace(top + 1, wall)
        self._ladder(top + 1)

    def lighthouse(self) -> None:
        self.tower(17, "silver_sandstone_block")
        for band in (6, 10, 14):
            self._ring((band, band + 1), "brick")
        self._fill((0, 0), (2, 2), (19, 21), LAMP)
        self._fill((-1, 1), (1, 3), (22, 22), "brick")

    def ruin(self) -> None:
        self._shell("mossycobble", 1)
        (left, right), last = self._across, self._back[1]
        for step in range(self._lot.depth // 2 + 1):
            self._fill((right, right), (step, last - step), (2, 3 + step), "mossycobble")
            for back in self._back:
                start = min(left + 2 + 2 * step, right)
                self._fill((start, right), (back, back), (2, 2 + step // 2), "mossycobble")
        self._fill((right, right), (last // 2,) * 2, (2, 4), "air")

    def doorway(self, has_door: bool) -> list[Box]:
        boxes = [self._box((0, 0), (-1, 1), (1, 2), "air")]
        for up, half in enumerate(("doors:door_wood_a", "doors:hidden") * has_door, 1):
            boxes.append(self._box((0, 0), (0, 0), (up, up), half, self._lot.back))
        return boxes

    @property
    def _inside(self) -> tuple[Span, Span]:
        return (self._across[0] + 1, self._across[1] - 1), (1, self._back[1] - 1)

    def _shell(self, wall: str, top: int) -> None:
        """A footing, a floor and four walls, with all that was within them taken out."""
        under = self._columns.table["ground"][self._lot.cells()] - self._floor
        self._fill(self._across, self._back, (min(int(under.min()), 0), 0), self._stone)
        self._fill(*self._inside, (0, 0), PLANKS)
        self._fill(self._across, self._back, (1, max(int(under.max()) + 1, top)), "air")
        self._ring((1, top), wall)

    def _ring(self, up: Span, block: str) -> None:
        for right in self._across:
            self._fill((right, right), self._back, up, block)
        for back in self._back:
            self._fill(self._across, (back, back), up, block)

    def _windows(self, up: int) -> None:
        (left, right), last = self._across, self._back[1]
        for at in range(left + 1, right):
            for back in self._back * (at % 3 == 0 if up > STOREY else abs(at) % 3 == 2):
                self._fill((at, at), (back, back), (up, up), GLASS)
        for at in self._across:
            self._fill((at, at), (last // 2, (last + 1) // 2), (up, up), GLASS)

    def _ladder(self, top: int) -> None:
        corner = (self._across[0] + 1,) * 2, (self._back[1] - 1,) * 2
        self._fill(*corner, (1, top), "ladder_wood", LADDER_FACES[self._lot.back])

    def _terrace(self, up: int, block: str) -> int:
        self._fill(self._across, self._back, (up, up), block)
        self._ring((up + 1, up + 1), f"stairs:slab_{block}")
        return up + 1

    def _gable(self, top: int) -> int:
        """Its ridge runs along the longer side. It returns the ridge's height."""
        is_turned = self._lot.depth > self._lot.width
        along, (near, far) = (self._back, self._across) if is_turned else (self._across, self._back)
        roof, eaves = self._roof.split(":")[-1], (along[0] - 1, along[1] + 1)

        def lay(length: Span, span: Span, up: int, block: str, turn: int = 0) -> None:
            facing = (self._lot.back + is_turned + turn) % 4 * block.startswith("stairs:stair")
            self._fill(*((span, length) if is_turned else (length, span)), (up, up), block, facing)

        near, far, up = near - 1, far + 1, top
        while near < far:
            lay(eaves, (near, near), up, f"stairs:stair_{roof}")
            lay(eaves, (far, far), up, f"stairs:stair_{roof}", 2)
            for end in along * (up > top and near + 1 < far):
                lay((end, end), (near + 1, far - 1), up, self._wall)
            near, far, up = near + 1, far - 1, up + 1
        if near == far:
            lay(eaves, (near, near), up, f"stairs:slab_{roof}")
        return up

    def _fill(self, across: Span, back: Span, up: Span, block: str, facing: int = 0) -> None:
        self.boxes.append(self._box(across, back, up, block, facing))

    def _box(self, across: Span, back: Span, up: Span, block: str, facing: int = 0) -> Box:
        ends = [
            self._columns.position(*self._lot.cell(*at)) for at in zip(across, back, strict=True)
        ]
        (west, east), (south, north) = (sorted(end[axis] for end in ends) for axis in "xz")
        name = block if ":" in block or block == "air" else f"default:{block}"
        return [west, self._floor + up[0], south, east, self._floor + up[1], north, name, facing]


def rune_ring(columns: Columns, stones: list[Cell]) -> list[Box]:
    """A ring beside the one that every world has. Each rune lies between two stones."""
    boxes = []
    for number, cell in enumerate(stones, 1):
        if 0 <= min(cell) <= max(cell) < columns.side:
            (x, z), ground = columns.position(*cell).values(), int(columns.table["ground"][cell])
            boxes.append([x, ground + 1, z, x, ground + 3, z, "default:stone", 0])
            boxes.append([x, ground + 2, z, x, ground + 2, z, f"skerry:rune_{number}", 0])
    return boxes
