"""Ways and water on grounds made by hand, against shapely and closed forms."""

from collections import defaultdict

import numpy as np
import pytest
import shapely

from skerry.pieces import finish
from skerry.scene.ground import EARTH, GroundMesh
from skerry.scene.materials import LAYERS
from skerry.scene.mesh import Mesh, grid_triangles, vectors
from skerry.scene.nearby import Shape
from skerry.scene.ways import VERGE, ways


def saddle(x, z):
    return 0.002 * x * z + 0.1 * x


def ground_of(side):
    x, z = np.meshgrid(*[np.linspace(-100, 100, side)] * 2)
    points, up = vectors(x, saddle(x, z), z), vectors(0 * x, 1, 0)
    mesh = Mesh(points.reshape(-1, 3), up.reshape(-1, 3), grid_triangles(side), EARTH)
    return GroundMesh(mesh, None, points, up)


def laid(side, **shapes):
    return finish(ways(ground_of(side), defaultdict(list, shapes), 1))


def outline(sheet):
    """Seen from above, with its triangles' total area, which is negative if they face down."""
    corners = sheet.positions[sheet.triangles].astype(float)
    up = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1]
    return shapely.union_all(
        shapely.polygons(corners[..., ::2]).tolist(), grid_size=1e-3
    ), up.sum() / 2


@pytest.mark.parametrize("side", [3, 12, 65])
@pytest.mark.parametrize("seed", range(3))
def test_a_straight_road_is_its_rectangle_however_large_the_cells(side, seed):
    ends = np.random.default_rng(seed).uniform(-1, 1, (2, 2)) * [[90], [200]]
    sheet = laid(side, road=[Shape(ends, {"width": 4})])
    wanted = shapely.LineString(ends).buffer(2 * VERGE, cap_style="square")
    wanted &= shapely.box(-100, -100, 100, 100)
    found, area = outline(sheet)
    assert (found ^ wanted).area < 0.002 * wanted.area
    assert area == pytest.approx(wanted.area, rel=1e-3)


def test_a_bend_knows_how_far_it_is_from_its_middle_and_lies_on_the_ground():
    turns = np.linspace(0, 5, 200)
    line = 60 * np.column_stack([np.cos(turns), np.sin(turns)])
    sheet = laid(101, street=[Shape(line, {"width": 5})])
    x, y, z = sheet.positions.T
    within = sheet.uv[:, 1] > 8
    assert sheet.uv[within, 0] == pytest.approx(60 - np.hypot(x, z)[within], abs=0.05)
    assert y == pytest.approx(saddle(x, z), abs=0.003)
    assert sheet.uv2 == pytest.approx(np.tile([LAYERS.index("paving"), 2.5], (len(x), 1)))


@pytest.mark.parametrize("turn", [1, -1])
def test_a_field_is_its_ring_with_rows_along_its_longer_side(turn):
    ring = np.array([(0, 0), (60, 80), (40, 90), (-16, 12), (0, 0)], float)[::turn]
    sheet = laid(20, field=[Shape(ring, {"crop": "grain"})])
    assert (outline(sheet)[0] ^ shapely.Polygon(ring)).area < 0.5
    across = sheet.positions[:, ::2] @ (-0.8, 0.6)
    assert np.abs(sheet.uv[:, 0]) == pytest.approx(np.abs(across), abs=1e-3)


def test_a_bridge_a_dot_and_a_road_elsewhere_leave_nothing():
    line = np.array([(0.0, 0.0), (9.0, 0.0)])
    roads = [Shape(line, {"width": 4, "bridge": True}), Shape(line + 500, {"width": 4})]
    assert not laid(9, road=[*roads, Shape(line[:1], {"width": 4})]).triangles.size
