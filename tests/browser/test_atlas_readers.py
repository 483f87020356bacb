"""The atlas as Inkscape and librsvg draw it, against a browser's picture."""

import io
import os
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from tests.places.surveys import of_kind, world_at

from skerry.export import export
from skerry.world import window_of

pytestmark = pytest.mark.browser

PIXELS = 1060  # one for each of the sheet's units
PATCH = 24  # pixels across the squares that are compared, about a town's symbol
READERS = {
    "inkscape": ("inkscape", f"--export-width={PIXELS}", "--export-filename"),
    "rsvg-convert": ("librsvg2-bin", f"--width={PIXELS}", "--output"),
}
TYPED = ["עיר הדרקון", "مدينة التنين", "Port עכו 2", "龍の砦"]


@pytest.fixture(scope="module", params=["", "&edition=2&eras=0&hex_size=500m"])
def atlas(tmp_path_factory, request):
    world = world_at(f"preset=isle&seed=arran&size=33&settlement=1{request.param}")
    towns = [town["properties"]["name"] for town in of_kind(world, "town")]
    names = "; ".join(f"{old}={new}" for old, new in zip(towns[:4], TYPED, strict=True))
    world = replace(world, recipe=replace(world.recipe, names=names))
    file = tmp_path_factory.mktemp("atlas") / "atlas.svg"
    data = export(window_of(world), "atlas", file.name).files[file.name]
    # A legend may lie below the map. Only the square above it is compared.
    file.write_bytes(re.sub(rb'(viewBox="-30 -30 1060) \d+', rb"\1 1060", data))
    return file


@pytest.fixture(scope="module")
def in_browser(browser, atlas):
    """Its picture, and the rows and columns that each line of text covers."""
    with browser.new_context(viewport={"width": PIXELS, "height": PIXELS}) as context:
        page = context.new_page()
        page.goto(atlas.as_uri())
        # Hex numbers may lie under the legend. They are compared as part of the picture.
        boxes = page.locator("text:not(#hex-numbers text)").evaluate_all(
            "texts => texts.filter(text => text.getAttribute('fill-opacity') !== '0')"
            ".map(text => text.getBoundingClientRect().toJSON()).filter(box => box.top < 1060)"
        )
        atlas.with_name("browser.png").write_bytes(picture := page.screenshot())
    return pixels_of(picture), [
        np.s_[int(box["top"]) : int(box["bottom"]), int(box["left"]) : int(box["right"])]
        for box in boxes
    ]


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float)


@pytest.mark.parametrize("name", READERS)
def test_it_is_drawn_as_a_browser_draws_it(program, atlas, in_browser, name):
    (package, *options), file = READERS[name], atlas.with_name(f"{name}.png")
    private = {"HOME": str(atlas.parent), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    command = [program(name, package), atlas, *options, file]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | private, timeout=300)
    drawn, (expected, lines) = pixels_of(file.read_bytes()), in_browser

    # librsvg does not fit text to its length, so letters are compared by their ink alone.
    is_text = np.zeros((PIXELS, PIXELS), bool)
    for line in lines:
        is_text[line] = True
        assert ink(drawn[line]) == pytest.approx(ink(expected[line]), rel=0.4)
    error = np.abs(ndimage.gaussian_filter(drawn - expected, (1, 1, 0))).max(axis=2)
    error[ndimage.binary_dilation(is_text, iterations=8)] = 0
    assert ndimage.uniform_filter(error, PATCH).max() < 8


def ink(pixels):
    """How much darker than the palest paper they are, in all."""
    return (200 - pixels.mean(axis=2)).clip(0).sum()
