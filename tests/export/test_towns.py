"""Towns in the glb, in Tiled and on Minetest's own server."""

import io
import json
import shutil
import zipfile

import numpy as np
import pytest
from pytiled_parser import parse_map
from shapely import STRtree, points
from shapely.geometry import shape
from tests.export.test_luanti import LOWEST, serve
from tests.places.surveys import coordinates, made, of_kind
from tests.places.test_townscape import tile_at

import skerry
from skerry.export import export
from skerry.pieces import finish
from skerry.scene import Scene
from skerry.world import window_of

pytestmark = pytest.mark.slow

CLIMATES = ["temperate", "tropical", "arid", "arctic"]
INWARD = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # x and z, by the game's facedir


def round_capital(climate, zoom, size):
    """The tile of the capital, with a landmark of each kind pinned in its fields."""
    plain = made("isle", "bute", climate=climate)
    capital = of_kind(plain, "town")[0]
    tile = tile_at(plain, coordinates(capital), zoom)
    spots = [shape(each["geometry"]).centroid.coords[0] for each in of_kind(plain, "field")]
    spots = [spot for spot in spots if tile_at(plain, spot, zoom) == tile]
    pins = "; ".join(
        f"{kind} {0.5 + x / 4000:.3f},{0.5 - y / 4000:.3f}"
        for kind, (x, y) in zip(
            ("lighthouse", "tower", "ruin", "stones", "stones"), spots, strict=False
        )
    )
    return made("isle", "bute", size, climate=climate, tile=tile, pins=pins)


def built_points(world):
    """The meshes, and the vertices of each as x east, y north and z above the sea."""
    window = window_of(world)
    meshes = finish(Scene(window, 513).built()).meshes
    origin = (*window.centre, -world.sea_level * world.recipe.relief)
    return meshes, [mesh.positions[:, [0, 2, 1]] * (1, -1, 1) + origin for mesh in meshes]


@pytest.mark.parametrize("climate", CLIMATES)
def test_each_building_has_a_model_of_its_height_in_one_mesh(climate):
    world = made("isle", "bute", 513, climate=climate)
    meshes, vertices = built_points(world)
    assert len(meshes) == 1
    vertices, buildings = np.concatenate(vertices), of_kind(world, "building")
    footprints = [shape(each["geometry"]).buffer(0.1) for each in buildings]
    owners, which = STRtree(points(vertices[:, :2])).query(footprints, "contains")
    for number, building in enumerate(each["properties"] for each in buildings):
        above_floor = vertices[which[owners == number], 2] - building["floor"]
        assert above_floor.min() <= 0.01 - building["footing"]
        if building["use"] != "hall":  # which has a belfry. Others may have a chimney or a dome
            assert -1.6 < above_floor.max() - building["height"] < 3.2


def test_a_building_on_the_edge_of_a_tile_is_modelled_once():
    def walls(tile):
        return len(finish(Scene(window_of(made("isle", "bute", tile=tile)), 513).built()).walls)

    world = made("isle", "bute")
    zoom, x, y = map(
        int, (parent := tile_at(world, coordinates(of_kind(world, "town")[0]), 5)).split("/")
    )
    children = [f"{zoom + 1}/{2 * x + a}/{2 * y + b}" for a in (0, 1) for b in (0, 1)]
    assert sum(map(walls, children)) == walls(parent) > 0


def test_tiled_has_each_building_as_an_object(tmp_path):
    world = made("isle", "bute")
    skerry.save(world, tmp_path / "a.tmj")
    objects = parse_map(tmp_path / "a.tmj").layers[-1].tiled_objects
    found = [each.properties["height"] for each in objects if each.class_ == "building"]
    assert found == [each["properties"]["height"] for each in of_kind(world, "building")]
    assert {"street", "field", "square", "stones"} <= {each.class_ for each in objects}


def boxes_of(world):
    result = export(window_of(world), "luanti", "a.zip")
    archive = zipfile.ZipFile(io.BytesIO(result.files["a.zip"]))
    return json.loads(archive.read("a/worldmods/skerry_towns/boxes.json")), result.notes


def test_with_blocks_of_a_metre_nearly_every_building_is_built():
    world = round_capital("temperate", 3, 513)
    doors = [box for box in boxes_of(world)[0] if box[6] == "doors:door_wood_a"]
    assert len(doors) >= 0.85 * len(of_kind(world, "building")) > 5
    assert any("buildings had room" in note for note in boxes_of(made("isle", "bute", 257))[1])


@pytest.mark.parametrize(
    ("climate", "zoom", "size", "server"),
    [
        ("temperate", 3, 513, "minetest"),
        ("tropical", 0, 513, "minetest"),
        ("arid", 2, 257, "minetest"),
        ("arctic", 2, 257, "minetest"),
        ("arctic", 2, 257, "luanti"),
    ],
    indirect=["server"],
)
def test_every_door_opens_from_level_ground_into_a_room(climate, zoom, size, server, tmp_path):
    world = round_capital(climate, zoom, size)
    skerry.save(world, tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    doors = [box for box in boxes_of(world)[0] if box[6] == "doors:door_wood_a" and box[1] < 20]
    doors = sorted(doors, key=lambda box: np.hypot(box[0] - doors[-1][0], box[2] - doors[-1][2]))[
        :20
    ]
    asked = [
        {"x": x + step * INWARD[facing][0], "z": z + step * INWARD[facing][1]}
        | ({} if step else {"door_y": y})
        for x, y, z, *_, facing in doors
        for step in (-1, 0, 1, 2)
    ]
    columns = iter(serve(server, tmp_path / "a", asked)["columns"])
    assert len(doors) >= 4
    for _, y, *_ in doors:
        outside, doorway, *inside = (next(columns) for _ in range(4))
        assert doorway["opens"]
        for column in (outside, *inside):
            floor, *room = column["blocks"][y - 1 - LOWEST :][:3]
            assert room == ["air", "air"]
            assert floor != "air" and "water" not in floor
        assert all(set(column["blocks"][y + 2 - LOWEST :]) != {"air"} for column in inside)
