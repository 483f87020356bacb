"""Where to walk and where to stand, found from a world's features alone. Points are Godot's."""

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from skerry.world import window_of

EYE = np.array([0, 1.65, 0])
STEP_M, JOIN_M = 1.0, 1.3


def features(world, *kinds):
    return [each for each in world.features["features"] if each["properties"]["kind"] in kinds]


def lines(world, *kinds):
    """The points of each feature of these kinds, as x, y and z."""
    east, north = window_of(world).centre
    found = features(world, *kinds)
    rows = [np.array(each["geometry"]["coordinates"]).reshape(-1, 3) for each in found]
    return [np.column_stack([x - east, up, north - y]) for x, y, up in map(np.transpose, rows)]


def on_ground(world, x, z):
    """Between samples it may differ a little from the triangles."""
    cells = (np.array([[z], [x]]) / window_of(world).width + 0.5) * (len(world.heights) - 1)
    (height,) = ndimage.map_coordinates(world.heights, cells, order=1, mode="nearest")
    return np.array([x, (height - world.sea_level) * world.recipe.relief, z])


def routes(world):
    """By road and street from the spawn to each town but its own, shortest first, as x and z."""
    points = np.concatenate([_evenly(line[:, ::2]) for line in lines(world, "road", "street")])
    tree = KDTree(points)
    ((spawn,),), towns = lines(world, "spawn"), np.concatenate(lines(world, "town"))
    others = np.delete(towns, np.linalg.norm(towns - spawn, axis=1).argmin(), axis=0)
    start = _nearest_in_sight(world, spawn[::2], tree)
    ways = tree.sparse_distance_matrix(tree, JOIN_M)
    lengths, before = dijkstra(ways, indices=start, return_predecessors=True)
    gaps, ends = tree.query(others[:, ::2])
    found = []
    for end in sorted(ends[(gaps < JOIN_M) & np.isfinite(lengths[ends])], key=lengths.__getitem__):
        route = [end]
        while before[route[-1]] >= 0:
            route.append(before[route[-1]])
        found.append(points[route[::-1]].tolist())
    return found


def _nearest_in_sight(world, spawn, roads):
    """The spawn may be in a back yard."""
    rings = [each["geometry"]["coordinates"][0] for each in features(world, "building")]
    walls = KDTree(np.concatenate([_evenly(np.multiply(ring, (1, -1))) for ring in rings]))
    _, nearest = roads.query(spawn, 200)
    gaps = [walls.query(np.linspace(spawn, roads.data[each]))[0].min() for each in nearest]
    return nearest[np.minimum(gaps, 1.2).argmax()]


def _evenly(line):
    along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    steps = np.linspace(0, along[-1], int(along[-1] / STEP_M) + 2)
    return np.column_stack([np.interp(steps, along, axis) for axis in line.T])


def views(world):
    """An eye and a target, by name: in the air, and at any town, summit, beach and waterfall."""
    width, side = window_of(world).width, len(world.heights)
    across = np.linspace(-width / 2, width / 2, side)
    row, column = divmod(int(world.heights.argmax()), side)
    summit = on_ground(world, across[column], across[row])
    found = {"air": [np.array([0.2, 0.2, 0.45]) * width, np.array([0, -0.06, 0.03]) * width]}
    town = np.zeros(3)
    if streets := lines(world, "street"):
        town = lines(world, "town")[0][0]
        near = [line for line in streets if np.linalg.norm(line[0] - town) < 30]
        street = _evenly(max(near or streets, key=len)[:, ::2])
        found["town"] = [
            on_ground(world, *street[:40][-1]) + EYE,
            on_ground(world, *street[:25][-1]) + 2 * EYE,
        ]
    found["summit"] = [summit + 2 * EYE, (town + summit) / 2 + [0, summit[1] / 5, 0]]
    metres = (world.heights - world.sea_level) * world.recipe.relief
    is_shore = (metres > 0.2) & ndimage.binary_dilation(metres < -0.5, iterations=3)
    if is_shore.any():
        flatness = ndimage.maximum_filter(metres, 15) + 1000 * ~is_shore
        row, column = divmod(int(flatness.argmin()), side)
        south, east = (each[row, column] for each in np.gradient(ndimage.uniform_filter(metres, 9)))
        eye = on_ground(world, across[column], across[row]) + EYE
        found["beach"] = [eye, eye + np.array([-south, 0, east]) / np.hypot(south, east)]
    if falls := lines(world, "waterfall"):
        fall = falls[0][0]
        turns = np.linspace(0, 2 * np.pi, 24)
        ring = [on_ground(world, fall[0] + 35 * np.cos(t), fall[2] + 35 * np.sin(t)) for t in turns]
        found["waterfall"] = [min(ring, key=lambda point: point[1]) + 3 * EYE, fall - 2 * EYE]
    return {name: np.array(view).tolist() for name, view in found.items()}
