"""Which model stands where. All but its y follows from the thing alone, so all tiles agree."""

import numpy as np

from skerry.pieces import Pieces, between
from skerry.places.features import Feature
from skerry.places.masks import Mask
from skerry.places.scatter import sown
from skerry.places.scatter_rules import TREES, WILD, Sowing
from skerry.places.townscape.clearing import is_spared, is_within
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import bilinear
from skerry.scene import bare
from skerry.scene.flora.gardens import gardens
from skerry.scene.flora.grower import Grower
from skerry.scene.flora.species import VEGETATIONS, Vegetation
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Vectors
from skerry.scene.props import luck, on_ground
from skerry.window import Window

UNDERGROWTH_WIDEST_M = 4100  # of a window that has any, at the size that its ground was shaped for
VERGE_M = 2.6  # from a road or a river, which is more than the radius of any rock
ROCK_RADIUS = 0.42  # as a share of its size
LEAST_RADIUS = 0.004  # of a plant's height. What is thinner can be walked through
# A prime for each use of a thing's luck.
TURN, LIGHT, WARMTH, ORDER = 3001, 4001, 6007, 7919


def stands(
    window: Window, ground: GroundMesh, structures: list[Feature]
) -> Pieces[dict[str, Vectors]]:
    """By model, rows of x, y, z, size, the turn about +Y in radians, and a linear tint.

    Each model's rows are shuffled, so the first few are spread evenly.
    """
    vegetation, scale = VEGETATIONS[window.ground.climate.name], window.ground.scale
    is_close = window.width * scale.width_m / window.recipe.width <= UNDERGROWTH_WIDEST_M
    sowings = [WILD, _undergrowth(vegetation)] if is_close else [WILD]
    (trees, rocks), *small = yield from between(0, 0.6, sown(window, sowings))
    grower = Grower(vegetation, window)
    wild = [grower.trees(trees), grower.rocks(rocks)]
    for in_woods, in_open in small:
        yield 0.6
        wild += [grower.young(in_woods, "under"), grower.young(in_open, "in_open")]
    things = yield from between(0.6, 0.9, _with_room(np.concatenate(wild), window, structures))
    if is_close:
        planted = yield from between(0.9, 0.9, gardens(window, structures))
        yard_trees, shrubs = (np.insert(each, 2, 0, axis=1) for each in planted)
        things = np.concatenate([things, grower.trees(yard_trees), grower.shrubs(shrubs)])
    things = things[_is_dry(things, window, is_close)]
    yield 0.9
    things = things[np.argsort(luck(things, ORDER), kind="stable")]
    models, sizes = things[:, 4], things[:, 5] * life_size(scale, window.recipe)
    columns = [on_ground(things, window, ground), sizes, 2 * np.pi * luck(things, TURN)]
    rows = np.column_stack([*columns, _tints(things, models < len(vegetation.species))])
    names = enumerate([*vegetation.species, *vegetation.rocks])
    found = {name: rows[models == number].astype(np.float32) for number, name in names}
    return {name: some for name, some in found.items() if len(some)}


def circles(stands: dict[str, Vectors]) -> Vectors:
    """The trunks and rocks that stop a walker, as rows of x, y, z, radius and height."""
    shapes: dict[str, tuple[float, float]] = {}
    for vegetation in VEGETATIONS.values():
        shapes |= {name: (each.shape.trunk, 1) for name, each in vegetation.species.items()}
        shapes |= {name: (ROCK_RADIUS, each.height) for name, each in vegetation.rocks.items()}
    found = [
        np.hstack([rows[:, :3], rows[:, 3:4] * shapes[name]])
        for name, rows in stands.items()
        if shapes[name][0] > LEAST_RADIUS
    ]
    return np.concatenate([np.empty((0, 5)), *found], dtype=np.float32)


def _undergrowth(vegetation: Vegetation) -> Sowing:
    """What grows in the open takes the place of boulders."""
    in_open = dict(vegetation.undergrowth)
    in_woods = {"forest": in_open.pop("forest")}
    return Sowing("undergrowth", TREES._replace(chances=in_woods), TREES._replace(chances=in_open))


def _with_room(things: Floats, window: Window, structures: list[Feature]) -> Pieces[Floats]:
    life = life_size(window.ground.scale, window.recipe)
    verges = bare.reaching(bare.lines(window, "road", "river"), window, VERGE_M * life)
    yield 0
    things = things[~(yield from between(0, 0.5, is_within(things, verges)))]
    return things[(yield from between(0.5, 1, is_spared(things, structures, life)))]


def _is_dry(things: Floats, window: Window, is_close: bool) -> Mask:
    """A country's streams are ignored in a wide window, whose cells are far wider than they."""
    east, north = ((things[:, :2] - window.centre) / window.width).T * (window.side - 1)
    cells = (window.side - 1) / 2 - north, (window.side - 1) / 2 + east
    is_dry = bilinear(window.heights, *cells) > window.sea_level
    if is_close or not window.ground.scale.is_true:
        is_dry &= bilinear(window.ground.depth, *cells) <= 0
    return is_dry


def _tints(things: Floats, is_plant: Mask) -> Floats:
    warmth = (luck(things, WARMTH) - 0.5) * np.where(is_plant, 1, 0.3)
    light = 0.8 + 0.3 * luck(things, LIGHT)
    tints: Floats = light[:, None] * (1 + warmth[:, None] * (0.24, 0.1, -0.06))
    return tints
