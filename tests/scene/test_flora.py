"""Trees, rocks and grass: their models, and where they stand."""

from functools import cache

import numpy as np
import pytest
import shapely
from shapely.geometry import shape
from tests.places.surveys import coordinates, made, of_kind
from tests.places.test_townscape import tile_at

from skerry.climates import CLIMATES
from skerry.pieces import finish
from skerry.places.scatter import scatter
from skerry.scene import Scene
from skerry.scene.flora import circles, flora_of
from skerry.scene.flora.batches import FAR_VERTICES, NEAR_VERTICES, batches, copies
from skerry.world import window_of


@cache
def flora(climate):
    return finish(flora_of(CLIMATES[climate]))


def scene_of(world):
    return Scene(window_of(world), 513)


def on_map(world):
    """The model of each thing, and its row with x east and z north of the map's centre."""
    stands, (east, north) = finish(scene_of(world).stands()), window_of(world).centre
    rows = np.concatenate([np.empty((0, 8)), *stands.values()])
    rows[:, 0], rows[:, 2] = east + rows[:, 0], north - rows[:, 2]
    return np.repeat(list(stands), [len(each) for each in stands.values()]), rows


def paved(world):
    """Every road, street, river, floor and field."""
    found = []
    for each in world.features["features"]:
        details, outline = each["properties"], shape(each["geometry"])
        if details["kind"] in ("road", "street", "pier", "river"):
            found.append(outline.buffer(min(details.get("widths") or [details["width"]]) / 2))
        elif (
            details["kind"] in ("building", "square", "field") and details.get("crop") != "pasture"
        ):
            found.append(outline)
    return shapely.STRtree(found)


def seen(mesh, atlas):
    """Random points of a mesh where the atlas is solid: places, linear colours, and areas."""
    shares = np.random.default_rng(1).dirichlet((1, 1, 1), 40_000 // len(mesh.triangles))
    points, uvs, colours = (
        np.einsum("sc,tca->tsa", shares, each[mesh.triangles])
        for each in (mesh.positions, mesh.uvs, mesh.colours)
    )
    a, b, c = np.moveaxis(mesh.positions[mesh.triangles], 1, 0)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)[:, None].repeat(len(shares), axis=1)
    columns, rows = np.moveaxis((uvs * len(atlas)).astype(int), -1, 0)
    is_solid = atlas[rows, columns, 3] > 127
    colours *= (atlas[rows, columns, :3] / 255) ** 2.2
    return points[is_solid], colours[is_solid], areas[is_solid]


@pytest.mark.parametrize("climate", CLIMATES)
def test_a_climate_has_few_light_models_of_one_material(climate):
    _, models, tufts = flora(climate)
    near, far = [each.near for each in models.values()], [each.far for each in models.values()]
    meshes = [*near, *far, *(each.mesh for each in tufts.values())]
    assert len(models) <= 10 and len(tufts) == 4
    assert len({mesh.material for mesh in meshes}) == 1
    assert max(len(mesh.triangles) for mesh in near) <= 1200
    assert max(len(mesh.triangles) for mesh in far) <= 48
    for mesh in meshes:
        assert np.allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-4)
        assert mesh.uvs.min() >= 0 and mesh.uvs.max() <= 1


@pytest.mark.parametrize("climate", CLIMATES)
def test_a_far_form_has_the_height_and_the_colour_of_the_near_one(climate):
    atlas, models, _ = flora(climate)
    for name, model in models.items():
        near, far = seen(model.near, atlas), seen(model.far, atlas)
        tops = [np.quantile(points[:, 1], 0.999) for points, _, _ in (near, far)]
        assert tops[1] == pytest.approx(tops[0], abs=0.12), name
        colours = [np.average(each, axis=0, weights=areas) for _, each, areas in (near, far)]
        assert colours[1] ** (1 / 2.2) == pytest.approx(colours[0] ** (1 / 2.2), abs=0.08), name
        assert near[0][:, 1].min() < 0, f"{name} does not reach into the ground"


def test_trunks_and_rocks_face_outwards():
    for name in ("boulder", "outcrop", "cactus"):
        mesh = flora("arid").models[name].near
        a, b, c = np.moveaxis(mesh.positions[mesh.triangles], 1, 0)
        assert (a * np.cross(b, c)).sum() > 0  # six times its volume
        assert (
            (np.cross(b - a, c - a) * mesh.normals[mesh.triangles[:, 0]]).sum(1) > 0
        ).mean() > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("climate", CLIMATES)
def test_things_stand_on_dry_ground_and_clear_of_all_that_is_paved(climate):
    world = made("isle", "bute", 513, climate=climate)
    scene = scene_of(world)
    stands = finish(scene.stands())
    assert len(stands) >= 6 and set(stands) <= set(flora(climate).models)
    x, y, z = np.concatenate(list(stands.values()))[:, :3].T
    rows, columns = ((at / 4000 + 0.5) * 512 for at in (z, x))
    corners = [
        (r(rows).astype(int), c(columns).astype(int))
        for r in (np.floor, np.ceil)
        for c in (np.floor, np.ceil)
    ]
    around = np.array([world.heights[each] for each in corners]) * world.recipe.relief
    assert (y > around.min(axis=0) - 0.01).all() and (y < around.max(axis=0) + 0.01).all()
    assert y.min() > world.sea_level * world.recipe.relief
    assert not world.layers["depth"][rows.round().astype(int), columns.round().astype(int)].any()
    taken, solid = paved(world), circles(stands)
    assert not taken.query(shapely.points(x, -z), "intersects").size
    assert not taken.query(shapely.points(solid[:, 0], -solid[:, 2]), "dwithin", solid[:, 3]).size


@pytest.mark.slow
def test_the_scene_has_the_trees_that_other_exports_list():
    world = made("isle", "bute", 513, climate="temperate")
    trees, (_, rows) = scatter(window_of(world)).trees, on_map(world)
    standing = shapely.STRtree(shapely.points(rows[:, [0, 2]]))
    found = standing.query(shapely.points(trees[:, :2]), "dwithin", 0.01)[0]
    assert len(np.unique(found)) > 0.99 * len(trees)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "zoom", "least_share"), [("isle", 3, 0.99), ("mainland", 7, 0.7)]
)
def test_a_thing_is_the_same_in_every_tile_and_in_only_one_of_a_zoom(preset, zoom, least_share):
    """A country's woods follow each tile's own cover, so their edges shift as it sharpens."""
    world = made(preset, "bute")
    parent = tile_at(world, coordinates(of_kind(world, "town")[0]), zoom)
    _, x, y = map(int, parent.split("/"))
    children = [f"{zoom + 1}/{2 * x + a}/{2 * y + b}" for a in (0, 1) for b in (0, 1)]
    names, rows = on_map(made(preset, "bute", 129, tile=parent))
    parts = [on_map(made(preset, "bute", 129, tile=tile)) for tile in children]
    closer_names, closer = map(np.concatenate, zip(*parts, strict=True))
    tree = shapely.STRtree(shapely.points(closer[:, [0, 2]]))
    mine, theirs = tree.query(shapely.points(rows[:, [0, 2]]), "dwithin", 0.002)
    assert len(set(mine)) == len(mine) > least_share * len(rows) > 20
    assert (names[mine] == closer_names[theirs]).all()
    assert (rows[mine, 3:] == closer[theirs, 3:]).all()


@pytest.mark.slow
def test_grass_grows_in_meadows_and_not_on_paving_or_in_water():
    world = made("isle", "bute", 513, climate="temperate")
    cover, layers = finish(scene_of(world).tuft_cover(1025)), world.layers
    rows, columns = np.nonzero(cover.any(axis=2))
    points = shapely.points(columns * 4000 / 1024 - 2000, 2000 - rows * 4000 / 1024)
    assert not paved(world).query(points, "intersects").size
    cover = dict(zip(flora("temperate").tufts, np.moveaxis(cover[::2, ::2], -1, 0), strict=True))
    assert not any(
        each[(layers["depth"] > 0) | (world.heights < world.sea_level)].any()
        for each in cover.values()
    )
    for tuft, biome in (("grass", "grass"), ("heather", "heath"), ("fern", "forest")):
        assert (
            cover[tuft][layers[biome] > 0.9].mean()
            > 5 * cover[tuft][layers["rock"] > 0.9].mean() + 50
        )


def test_a_copy_is_scaled_turned_anticlockwise_and_tinted():
    mesh = flora("temperate").models["boulder"].far
    copy = copies(mesh, np.float32([[10, 20, 30, 2, np.pi / 2, 0.5, 1, 1]]))
    x, y, z = mesh.positions.T
    assert np.allclose(
        copy.positions, np.column_stack([10 + 2 * z, 20 + 2 * y, 30 - 2 * x]), atol=1e-5
    )
    assert np.allclose(copy.colours, mesh.colours * (0.5, 1, 1))


def test_batches_are_few_and_bounded_and_finest_by_a_viewpoint():
    rows = np.ones((50_000, 8), np.float32)
    rows[:, [0, 2]] = np.random.default_rng(2).uniform(-2000, 2000, (len(rows), 2))
    meshes = finish(batches(flora("temperate"), {"oak": rows}, np.array([[500.0, 0, 500]])))
    points = np.concatenate([mesh.positions for mesh in meshes])
    assert len(meshes) == 16
    assert len(points) == pytest.approx(NEAR_VERTICES + FAR_VERTICES, rel=0.01)
    assert (np.hypot(points[:, 0] - 500, points[:, 2] - 500) < 200).sum() > 0.95 * NEAR_VERTICES
    assert finish(batches(flora("temperate"), {}, np.empty((0, 3)))) == []
