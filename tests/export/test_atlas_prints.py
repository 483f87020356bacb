"""The PDF as poppler reads it, and the PNG as Pillow does."""

import re
import subprocess

import numpy as np
import pytest
from scipy import ndimage
from tests.export.atlases import (
    ISLE,
    atlas,
    changed,
    difference,
    exported,
    part,
    pixels_of,
)
from tests.places.surveys import of_kind, world_at

from skerry.settings import renames

pytestmark = pytest.mark.slow


def test_the_pdf_has_real_text(poppler):
    world, typed = (
        world_at(f"{ISLE}&edition=2&settlement=1"),
        ["Ёлкино Mòr", "龍の砦", '#panic("x") $a$ <b>', "MAP"],
    )
    towns = [each["properties"]["name"] for each in of_kind(world, "town")]
    world = changed(world, names=renames.written(dict(zip(towns, typed, strict=False))))
    pdf, _ = exported(world, "atlas-pdf")
    text = poppler("pdftotext", pdf, "-raw").decode()
    assert text.count("\f") == 1
    drawn = [
        each[0].text for each in part(atlas(world), "names") if each.get("data-kind") != "river"
    ]
    assert set(typed) <= set(drawn)
    assert all(name.replace(" ", "") in "".join(text.split()) for name in drawn)
    assert all(name in text for name in set(towns) & set(drawn))


@pytest.mark.parametrize("settings", [{}, {"atlas": "ink, fit", "hex_size": "300 m"}])
def test_the_png_and_the_pdf_look_like_the_svg(poppler, program, settings):
    world = changed(world_at(f"{ISLE}&edition=2"), size=530, **settings)
    picture = pixels_of(exported(world, "atlas-png")[0])
    height, width, _ = picture.shape
    assert width == 530
    command = [program("rsvg-convert", "librsvg2-bin"), f"-w{width}", f"-h{height}"]
    svg = pixels_of(subprocess.run(command, input=atlas(world), capture_output=True).stdout)
    size = ("-scale-to-x", width, "-scale-to-y", height)
    pdf = pixels_of(poppler("pdftoppm", exported(world, "atlas-pdf")[0], *size))
    assert difference(picture, svg) < 40 > difference(pdf, svg)
    assert difference(np.roll(picture, 12, axis=0), svg) > 40


@pytest.mark.parametrize(
    ("choices", "paper", "count"),
    [("a4", "A4", 4), ("letter, 6 pages, fit", "letter", 6), ("1 page", "A4", 1)],
)
def test_pages_are_of_the_paper_and_hold_every_town(poppler, choices, paper, count):
    world = world_at(ISLE)
    pdf, notes = exported(world, "atlas-pdf", atlas=choices)
    info = poppler("pdfinfo", pdf).decode()
    assert f"({paper})" in info and re.search(rf"Pages: +{count}\n", info)
    text = poppler("pdftotext", pdf).decode()
    assert all(town["properties"]["name"] in text for town in of_kind(world, "town"))
    assert ("overlap by 12 mm" in notes) == ("page A1" in text) == (count > 1)


def test_neighbouring_pages_show_the_same_strip(poppler):
    pdf, _ = exported(world_at(ISLE), "atlas-pdf", atlas="a4")
    printed = ("-r", 127, "-x", 50, "-y", 50, "-W", 950, "-H", 1365)  # five pixels a millimetre
    first, right, below = (
        pixels_of(poppler("pdftoppm", pdf, *printed, "-f", page, "-l", page)) for page in (1, 2, 3)
    )
    assert difference(first[:, -58:-2], right[:, 2:58]) < 6 < first[:, -58:-2].std()
    assert difference(first[-58:-2], below[2:58]) < 6 < first[-58:-2].std()


@pytest.mark.parametrize("settings", [{"hex_size": "300 m"}, {"hexes": 9}])
def test_the_notes_lay_a_tabletops_grid_on_the_drawn_one(settings):
    world = world_at("preset=isle&sea_level=1&size=16")
    data, notes = exported(world, "atlas-png", atlas="ink, 1500 px", **settings)
    size, tall, step = map(float, re.findall(r"([\d.]+) px from", notes))
    left, top = map(float, re.search(r"offset: x ([\d.]+) px, y ([\d.]+) px", notes).groups())
    grey = pixels_of(data).mean(axis=2)
    assert grey.shape == (1500, 1500)
    rows, columns = np.mgrid[3:8, :8]
    x, y = left + (columns + rows % 2 / 2) * size, top + tall / 2 + rows * step  # western sides

    def darkness(aside):
        return 255 - np.median(ndimage.map_coordinates(grey, [y - 0.5, x - 0.5 + aside], order=1))

    assert darkness(0) > 40 and darkness(-2) == darkness(2) == 0
    width, grid = re.search(r'"(\d+) px" for a grid of (\d+)', notes).groups()
    assert size * int(width) / 1500 == pytest.approx(int(grid), abs=0.06)


@pytest.mark.parametrize("link", [ISLE, f"{ISLE}&edition=2&settlement=1"])
def test_black_ink_has_no_colour_and_leaves_most_of_the_paper_white(link):
    pixels = pixels_of(exported(world_at(link), "atlas-png", atlas="ink", size=900)[0])
    assert np.ptp(pixels, axis=2).max() == 0
    assert pixels.mean() > 0.85 * 255
