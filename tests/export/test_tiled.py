import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import skerry
from skerry.export import export, tiled
from skerry.world import window_of


@pytest.fixture
def parsed(tmp_path):
    def parse(world):
        skerry.save(world, tmp_path / "a.tmj")
        tile_map = pytiled_parser.parse_map(tmp_path / "a.tmj")
        ground, edges = (np.array(layer.data) for layer in tile_map.layers)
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
