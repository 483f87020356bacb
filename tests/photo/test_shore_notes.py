"""Following a heightmap's note gives its true shore."""

import re

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.transform import Affine

from skerry import Recipe, generate
from skerry.photo.rasters import read_heightmap_file

Y, X = np.mgrid[-1:1:65j, -1:1:65j]
METRES = 800 - 1300 * np.hypot(X, Y) * (1 + 0.2 * np.sin(5 * X))
STRIP = abs(Y) <= 0.5


def advised_land(path):
    heights, (note,), _ = read_heightmap_file(path)
    sea_level = re.search(r"set the sea level to (0\.\d+|0)", note)[1]
    world = generate(Recipe(preset="isle", size=65, sea_level=sea_level), heights)
    return world.heights > world.sea_level


@pytest.mark.parametrize(
    ("metres", "land"),
    [
        (METRES, METRES > 0),
        (METRES.clip(0), METRES > 0),
        (METRES + 3000, np.ones_like(STRIP)),
        (METRES[16:49] + 3000, STRIP),
    ],
    ids=["sea bed", "level sea", "inland", "inland and wide"],
)
def test_the_advised_sea_level_gives_the_true_shore(tmp_path, metres, land):
    np.save(tmp_path / "dem.npy", metres)
    assert np.mean(advised_land(tmp_path / "dem.npy") == land) > 0.96


def test_a_png_that_holds_metres_is_told_what_to_do(tmp_path):
    metres = METRES.clip(0).astype(np.uint16)
    Image.fromarray(metres).save(tmp_path / "dem.png")
    heights, (note,), _ = read_heightmap_file(tmp_path / "dem.png")
    assert np.array_equal(heights, metres / 65535)
    assert "only 800 of 65,535" in note
    world = generate(Recipe(preset="isle", size=65, sea_level=note.split()[-1][:-1]), metres / 800)
    assert np.mean((world.heights > world.sea_level) == (metres > 0)) > 0.96


@pytest.mark.parametrize(("latitude", "is_stretched"), [(60, True), (5, False)])
def test_cells_in_degrees_are_said_to_stretch_the_land(tmp_path, latitude, is_stretched):
    placing = {"crs": "EPSG:4326", "transform": Affine(1e-3, 0, 0, 0, -1e-3, latitude)}
    with rasterio.open(
        tmp_path / "a.tif", "w", "GTiff", 65, 65, 1, dtype="float64", **placing
    ) as file:
        file.write(METRES[None])
    notes = " ".join(read_heightmap_file(tmp_path / "a.tif").notes)
    assert ("stretched 2.0 times from east to west" in notes) == is_stretched
