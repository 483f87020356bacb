"""Where mountains, hills and trees are drawn: on the land's own ridges and in its forests."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.sheet import CELL, Rect, Sheet
from skerry.atlas.svg import WATER_INK, add
from skerry.atlas.symbols import HILL, MOUNTAIN, VARIANTS
from skerry.places.masks import Mask, grown
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import soften
from skerry.portable.streams import Stream

LOWEST_MOUNTAIN, LOWEST_HILL = 95, 22  # standard metres
STONE, SNOW, TURF = "#ece0c2", "#fdfcf7", "#e6dfb4"
TREE_GAP = 8.4


class Figure(NamedTuple):
    y: float  # first, as the nearer are drawn over the further
    x: float
    symbol: str
    scale: float = 1
    colour: str = ""


def summit(sheet: Sheet, x: float, y: float, height: float) -> tuple[Figure, Rect]:
    """A mountain or a hill that stands over a point, and the room that it takes."""
    symbol, scale, room = _measured(sheet, x, y, height)
    is_snowy = sheet.cover["snow"][sheet.cells_at(x, y)] > 0.4
    colour = SNOW if is_snowy else STONE if symbol == "mountain" else TURF
    variant = int(x * 7 + y * 13) % VARIANTS
    return Figure(room.bottom, x, f"{symbol}{variant}", scale, colour), room


def _measured(sheet: Sheet, x: float, y: float, height: float) -> tuple[str, float, Rect]:
    """Its symbol, scale and room."""
    if height >= LOWEST_MOUNTAIN:
        symbol, (width, tall), scale = "mountain", MOUNTAIN, min(0.5 + height / 380, 1.5)
    else:
        symbol, (width, tall), scale = "hill", HILL, 0.8 + height / 220
    scale = scale * sheet.boldness * sheet.design.mountain_scale
    foot, half = y + 0.4 * tall * scale, width * scale / 2
    return symbol, scale, Rect(x - half, foot - tall * scale, x + half, foot)


def draw_scenery(sheet: Sheet, parent: Element, is_taken: Mask) -> None:
    """`is_taken` is where labels, towns and the like already stand."""
    is_blocked = is_taken | ~sheet.is_dry | sheet.traced("river", "road", "coast")
    is_blocked |= grown(sheet.traced("border"))
    is_hidden = np.zeros_like(is_blocked)
    figures = list(_heights(sheet, is_blocked, is_hidden))
    figures += _plants(sheet, is_blocked | is_hidden)
    group = add(parent, "g", id="scenery")
    for y, x, symbol, scale, colour in sorted(figures):
        where = f"translate({x:.1f} {y:.1f})scale({scale:.2f})"
        add(group, "use", href=f"#{symbol}", transform=where, **{"color": colour} if colour else {})


def draw_waves(sheet: Sheet, parent: Element, is_taken: Mask) -> None:
    is_open = ~grown((sheet.ground > 0) | is_taken, 16)
    x, y, draw = _lattice(sheet, "waves", 70)
    keep = is_open[sheet.cells_at(x, y)] & (draw < 0.4)
    wave = "q3 0 4.5-3q1.5 3 4.5 3t4.5-3q1.5 3 4.5 3"
    data = "".join(f"M{a - 9:.0f} {b:.0f}{wave}" for a, b in zip(x[keep], y[keep], strict=True))
    add(parent, "path", d=data, fill="none", stroke=WATER_INK, stroke_width=0.7, opacity=0.45)


def _heights(sheet: Sheet, is_blocked: Mask, is_hidden: Mask) -> Iterator[Figure]:
    """The named peaks, then the highest ridges that have room. It marks what they hide."""
    ground, is_crowded = soften(sheet.ground.clip(0)), np.zeros_like(is_blocked)
    ridge = (ground - soften(ground, 14)) * sheet.scale**1.5 * 8  # alike at every zoom
    is_ridge = (ridge > 1.3) & (ground > LOWEST_HILL) | (ground > 1.3 * LOWEST_MOUNTAIN)
    is_ridge &= (sheet.cover["forest"] < 0.6) | (ridge > 5) | (ground > LOWEST_MOUNTAIN)
    rows, columns = np.nonzero(is_ridge & ~is_blocked)
    order = np.argsort(-(ground + 9 * ridge)[rows, columns], kind="stable")

    gap, row_gap = sheet.design.scenery_gap, 28 * sheet.boldness * sheet.design.mountain_scale

    def stand(figure: Figure, room: Rect) -> Figure:
        width, height = room.right - room.left, room.bottom - room.top
        is_crowded[
            Rect.around(*room.centre, 1.5 * width * gap, max(1.3 * height, row_gap) * gap).cells
        ] = True
        is_hidden[
            Rect(room.left + 2, room.top + 0.4 * height, room.right - 2, room.bottom + 2).cells
        ] = True
        return figure

    for peak in sheet.places["peak"]:
        if peak.name:
            yield stand(*summit(sheet, *peak.parts[0][0].tolist()))
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if not is_crowded[row, column]:
            top = (column + 0.5) * CELL, (row + 0.5) * CELL, 0.8 * float(ground[row, column])
            left, above, right, foot = _measured(sheet, *top)[2]
            inset = 0.14 * (right - left)
            if not is_blocked[Rect(left + inset, above, right - inset, foot).cells].any():
                yield stand(*summit(sheet, *top))


def _plants(sheet: Sheet, is_blocked: Mask) -> Iterator[Figure]:
    x, y, draw = _lattice(sheet, "trees", TREE_GAP * sheet.boldness * sheet.design.scenery_gap)
    cells, style = sheet.cells_at(x, y), sheet.style
    forest, sand, rock, snow = (
        soften(sheet.cover[name], 2)[cells] for name in ("forest", "sand", "rock", "snow")
    )
    if style.low_tree == "palm":  # they line the shore, and stand here and there inland
        is_low = (sheet.ground[cells] < 12) | (draw * 29 % 1 < 0.15)
    else:
        is_low = sheet.ground[cells] + 70 * draw <= 105
    trees = np.where(is_low, style.low_tree, style.high_tree)
    trees[(trees == "palm") & (draw * 7 % 1 >= 0.55)] = ""  # palms stand apart
    is_open = (forest + sand + rock + snow < 0.2) & (draw < 0.1)
    is_desert = (sand > 0.8) & (draw < 0.09) & style.has_dunes
    symbols = np.select(
        [forest > 0.36 + 0.2 * draw, is_open, is_desert], [trees, "tuft", "dune"], ""
    )
    for at in np.flatnonzero(
        (symbols != "") & ~grown(is_blocked, round(sheet.boldness**2))[cells]
    ).tolist():
        scale = (0.88 + 0.26 * (draw[at] * 17 % 1)) * sheet.boldness
        yield Figure(y[at] + 4 * scale, x[at], str(symbols[at]), scale)


def _lattice(sheet: Sheet, name: str, gap: float) -> Floats:
    """Rows of x, y and a draw, for points that are spread evenly but not in lines."""
    rows, columns = np.mgrid[: int(sheet.height / gap / 0.8), : int(sheet.width / gap)]
    across, down, draw = Stream(sheet.recipe.seed, name).uniform((3, *rows.shape))
    x, y = (columns + rows % 2 / 2 + 0.5 * across) * gap, (rows + 0.6 * down) * (0.8 * gap)
    return np.stack([x, y, draw]).reshape(3, -1)
