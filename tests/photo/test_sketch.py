import json

import numpy as np
import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from skerry import Recipe, SkerryError, generate
from skerry.photo.rasters import read_sketch_file
from skerry.photo.sketch import read_sketch
from skerry.settings import paint

TURNS = np.linspace(0, 6.24, 200)  # not quite closed, as a hand draws it
REACH = 0.28 * (1 + 0.3 * np.sin(3 * TURNS))


def doodle(side, paper="white", ink="black", pen=None, mode="RGB"):
    image = Image.new(mode, (side, side), paper)
    points = list(zip(*(side * (0.5 + REACH * f(TURNS)) for f in (np.cos, np.sin)), strict=True))
    if pen:
        ImageDraw.Draw(image).line(points, ink, pen)
    else:
        ImageDraw.Draw(image).polygon(points, ink)
    return np.array(image).reshape(side, side, -1)


def land_in(text):
    return paint.levels_of(paint.read(text).picture) > paint.PICTURE_SHORE


def paint_from(pixels):
    return read_sketch(pixels).paint


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


SHAPE = doodle(65)[..., 0] == 0
DRAWINGS = {
    "dark on light": lambda: doodle(300),
    "light on dark": lambda: doodle(64, "black", "white", mode="L"),
    "coloured": lambda: doodle(300, "ivory", "green"),
    "outline": lambda: doodle(400, pen=2),
    "chalk outline": lambda: doodle(200, "black", "white", pen=3),
    "transparent": lambda: doodle(300, (0, 0, 0, 0), "black", mode="RGBA"),
    "white on transparent": lambda: doodle(300, (0, 0, 0, 0), "white", mode="RGBA"),
    "sixteen bits": lambda: doodle(300).astype(np.uint16) * 257,
    "photographed": lambda: (
        doodle(1500, "#ddd", "#444", pen=4, mode="L") * np.linspace(0.75, 1, 1500)[:, None]
    ).astype(np.uint8),
}


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_any_way_of_drawing_gives_the_same_land(drawing):
    assert overlap(land_in(paint_from(DRAWINGS[drawing]())), SHAPE) > 0.85


def test_a_grey_heightmap_keeps_its_hills():
    y, x = np.mgrid[0:1:200j, 0:1:200j]
    hills = np.exp(-40 * ((x - 0.3) ** 2 + (y - 0.4) ** 2)) + 0.5 * np.exp(
        -60 * ((x - 0.7) ** 2 + (y - 0.6) ** 2)
    )
    text = paint_from((hills.clip(0, 1) * 255).astype(np.uint8)[..., None])
    levels = paint.levels_of(paint.read(text).picture)
    assert levels[26, 19] > levels[38, 45] > levels[32, 33] > paint.PICTURE_SHORE > levels[2, 60]


@pytest.mark.parametrize("preset", ["isle", "reef", "caldera", "classic", "ridge", "woven"])
def test_an_exported_heightmap_is_read_as_heights(preset):
    heights = generate(Recipe(preset=preset, size=65)).heights
    sketch = read_sketch(np.rint(heights * 65535).astype(np.uint16)[..., None])
    assert sketch.note.startswith("was read as a heightmap")
    assert overlap(land_in(sketch.paint), heights > 0.25) > 0.9


@pytest.mark.parametrize("kind", ["inland", "cliffs", "terraces"])
def test_another_programs_heightmap_is_read_as_heights(kind):
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(200)] * 2)).clip(0.005)
    hills = np.fft.ifft2(np.fft.fft2(np.random.default_rng(4).normal(size=(200, 200))) / waves**2)
    hills = (hills.real - hills.real.min()) / np.ptp(hills.real)
    island = (0.6 * hills + 0.4 - np.hypot(*np.mgrid[-1:1:200j, -1:1:200j])).clip(0)
    heights = {
        "inland": hills,
        "cliffs": np.where(island > 0, 0.3 + 0.7 * island, 0),
        "terraces": np.ceil(6 * island) / 6,
    }[kind]
    assert "as a heightmap" in read_sketch((heights * 255).astype(np.uint8)[..., None]).note


def test_land_that_fills_the_picture_is_never_silent():
    hills = np.add(*np.mgrid[100:127:90j, 0:127:120j]).astype(np.uint8)
    assert "Land fills nearly all of it" in read_sketch(hills[..., None]).note


def test_an_open_line_becomes_a_strip_and_says_why():
    image = Image.new("L", (300, 300), "white")
    ImageDraw.Draw(image).line([(60, 60), (150, 240), (240, 60)], "black", 2)
    sketch = read_sketch(np.array(image)[..., None])
    assert "close the gaps" in sketch.note
    assert land_in(sketch.paint)[[32, 20], [23, 32]].tolist() == [True, False]


def test_a_phone_photo_on_its_side_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(doodle(400, pen=3))).save(tmp_path / "a.jpg", exif=exif)
    assert overlap(land_in(read_sketch_file(tmp_path / "a.jpg").paint), SHAPE) > 0.85


@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (3, 900), (900, 3), (5, 5), (40, 40)])
def test_noise_of_any_shape_gives_paint(shape):
    pixels = np.random.default_rng(1).integers(256, size=(*shape, 3), dtype=np.uint8)
    pixels[0, 0], pixels[-1, -1] = 0, 255
    assert land_in(paint_from(pixels)).shape == (65, 65)


def test_a_blank_picture_is_refused():
    with pytest.raises(SkerryError, match="all one shade"):
        paint_from(np.full((9, 9, 3), 200, np.uint8))


def test_an_outline_becomes_an_island_with_rivers_whose_link_needs_no_file(tmp_path):
    from skerry.cli.commands import app

    Image.fromarray(doodle(400, pen=3)).save(tmp_path / "outline.jpg")
    options = [
        "--sketch",
        tmp_path / "outline.jpg",
        "--size",
        257,
        "--json",
        "-o",
        tmp_path / "a.npy",
    ]
    printed = json.loads(CliRunner().invoke(app, ["island", *map(str, options)]).stdout)
    world = generate(Recipe.from_link(printed["link"]))
    assert (world.recipe.preset, world.fingerprint) == ("isle", printed["fingerprint"])
    assert printed["notes"][0].endswith("outline.jpg was read as a drawing of 1 island.")
    assert len(printed["link"]) < 2000
    assert overlap(world.heights[::4, ::4] > world.sea_level, SHAPE) > 0.8
    assert (world.layers["flow"] == 1).sum() > 50
