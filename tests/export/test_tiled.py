import os
import subprocess

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import skerry
from skerry.export import export, tiled
from skerry.files.stamps import stamp_in
from skerry.world import window_of


@pytest.fixture
def parsed(tmp_path):
    def parse(world):
        skerry.save(world, tmp_path / "a.tmj")
        tile_map = pytiled_parser.parse_map(tmp_path / "a.tmj")
        ground, edges = (np.array(layer.data) for layer in tile_map.layers[:2])
        return tile_map, tile_map.tilesets[1], ground, edges

    return parse


def test_another_parser_finds_the_terrain_in_its_corners(slope, parsed):
    tile_map, tileset, ground, _ = parsed(slope)
    assert tile_map.map_size == ground.shape == (32, 32)
    assert tile_map.properties["link"] == slope.recipe.to_link()
    terrain = np.vectorize(lambda tile: tileset.tiles[tile - 1].class_)(ground)
    assert terrain[[0, -1, -1], [0, 0, -1]].tolist() == ["snow", "sea", "deep"]
    assert terrain[0, -1] in ("grass", "heath", "forest")


def test_an_edge_tile_covers_the_side_that_faces_the_land(world_of, parsed, tmp_path):
    heights = np.zeros((16, 16))
    heights[4:12, 4:12] = 0.5
    _, tileset, ground, edges = parsed(world_of(heights))
    sheet = np.asarray(Image.open(tmp_path / tileset.image))
    assert sheet.shape == (tileset.image_height, tileset.image_width, 4)

    def covered(tile):
        row, column = divmod(tile - 1, tileset.columns)
        return sheet[16 * row :, 16 * column :, 3][:16, :16] == 255

    def sides(tile):
        return covered(tile)[[0, 8, 15, 8], [8, 15, 8, 0]].tolist()  # north, east, south, west

    assert all(covered(tile).all() for tile in np.unique(ground))
    around_the_island = edges[[12, 8, 3, 8], [8, 3, 8, 12]]
    assert np.array_equal([sides(tile) for tile in around_the_island], np.eye(4))
    assert edges[0, 0] == 0


def test_a_large_world_is_thinned_and_the_user_is_told(slope, parsed, monkeypatch):
    monkeypatch.setattr(tiled, "MAX_SIDE", 9)
    assert parsed(slope)[0].map_size == (9, 9)
    assert "32×32 to 9×9 tiles" in export(window_of(slope), "tiled", "a.tmj").notes[0]


@pytest.mark.slow
def test_features_are_objects_on_the_tiles_that_they_belong_to(
    caldera, awkward_name, parsed, tmp_path
):
    tile_map, tileset, ground, _ = parsed(caldera)
    objects = tile_map.layers[2].tiled_objects
    kinds = [each["properties"]["kind"] for each in caldera.features["features"]]
    assert [each.class_ for each in objects if not each.properties.get("hole")] == kinds
    assert len({each.id for each in objects}) == len(objects) < tile_map.next_object_id
    assert awkward_name in [each.name for each in objects]
    assert stamp_in((tmp_path / "a.tmj").read_bytes(), "a.tmj").link == caldera.recipe.to_link()

    def cells(each):
        pixels = np.add(getattr(each, "points", [(0, 0)]), each.coordinates)
        return tuple((pixels // 16).astype(int).T[::-1])

    summit = next(each for each in objects if each.class_ == "peak")
    assert caldera.heights[cells(summit)] == pytest.approx(caldera.heights.max(), abs=0.02)
    rivers = np.concatenate([ground[cells(each)] for each in objects if each.class_ == "river"])
    is_wet = [tileset.tiles[tile - 1].class_ in ("water", "sea") for tile in rivers]
    assert np.mean(is_wet) > 0.95


@pytest.mark.slow
def test_tiled_draws_the_ground_and_the_roads(caldera, program, parsed, tmp_path):
    tile_map, *_ = parsed(caldera)

    def drawn(*options):
        command = [program("tmxrasterizer", "tiled"), "--tilesize", "4", *options, "a.tmj", "a.png"]
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=120)
        return np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), int)

    bare, whole = drawn("--hide-layer", "features"), drawn()
    assert whole.shape == (4 * 257, 4 * 257, 3)
    is_blue = bare[2::4, 2::4].argmax(axis=-1) == 2
    assert is_blue[caldera.heights < caldera.sea_level - 0.02].mean() > 0.98
    assert is_blue[caldera.layers["grass"] > 0.9].mean() < 0.05
    roads = [each for each in tile_map.layers[2].tiled_objects if each.class_ == "road"]
    x, y = (np.concatenate([np.add(r.points, r.coordinates) for r in roads]) // 4).astype(int).T
    assert (whole != bare).any(axis=-1)[y, x].mean() > 0.9
