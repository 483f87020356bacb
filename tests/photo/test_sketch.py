import json

import numpy as np
import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from skerry import Recipe, SkerryError, generate
from skerry.photo.sketch import paint_from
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
    assert len(printed["link"]) < 2000
    assert overlap(world.heights[::4, ::4] > world.sea_level, SHAPE) > 0.8
    assert (world.layers["flow"] == 1).sum() > 50
