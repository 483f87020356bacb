"""A link opens the same world for ever, and everywhere. A failure here breaks users' links."""

import inspect
import subprocess
from itertools import product
from pathlib import Path

import pytest

from skerry import Recipe
from skerry.generators import FAMILIES, PRESETS
from skerry.recipe import SETTINGS
from skerry.settings import paint
from skerry.settings.weaves import WEAVES

FILES = [Path(__file__).with_name(f"permanent_{name}.txt") for name in ("links", "water", "places")]
LARGEST_QUICK, LARGEST_IN_THE_PAGE = 512, 2049
NEWEST_PINNED_EDITION = 1
UNPINNED = {name for name in PRESETS if Recipe(preset=name).edition > NEWEST_PINNED_EDITION}


def pinned(file):
    lines = file.read_text(encoding="utf-8").splitlines()
    return {link: found for found, link in (line.split() for line in lines if line[:1].isalnum())}


HEIGHTS, WATER, PLACES = map(pinned, FILES)
SIZES = {link: Recipe.from_link(link).size for link in HEIGHTS}


def fingerprints(link):
    """Of the heights, and of any water. Its source also runs under Pyodide."""
    from dataclasses import replace

    import skerry

    world = skerry.generate(skerry.Recipe.from_link(link))
    water = "" if world.water is None else replace(world, heights=world.water).fingerprint
    return f"{world.fingerprint}/{water}"


def place_digests(link):
    """Of the seed's names, and of where every place lies. It also runs under Pyodide."""
    import hashlib
    import json

    import skerry

    features = skerry.generate(skerry.Recipe.from_link(link)).features["features"]
    names = [[each["properties"].get(key) for key in ("kind", "name", "rank")] for each in features]
    positions = [each["geometry"]["coordinates"] for each in features]
    return "/".join(
        hashlib.sha256(json.dumps(part).encode()).hexdigest()[:12] for part in (names, positions)
    )


def check(link, found):
    heights, water = found.split("/")
    assert (heights, water) == (HEIGHTS[link], WATER.get(link, water)), link


@pytest.mark.parametrize(
    "link",
    [
        pytest.param(link, id=HEIGHTS[link], marks=[pytest.mark.slow] * (size > LARGEST_QUICK))
        for link, size in SIZES.items()
    ],
)
def test_natively(link):
    check(link, fingerprints(link))


@pytest.mark.slow
def test_under_pyodide(pyodide):
    links = [link for link, size in SIZES.items() if size <= LARGEST_IN_THE_PAGE]
    platform, *found = pyodide(
        "import sys, numpy, skerry\n"
        "print(sys.platform, numpy.intp().nbytes, skerry.blur([[1]], 0))\n"
        f"{inspect.getsource(fingerprints)}\n"
        f"for link in {links}: print(fingerprints(link))"
    ).splitlines()
    assert platform == "emscripten 4 [[1.]]"
    for link, line in zip(links, found, strict=True):
        check(link, line)


@pytest.mark.parametrize("link", PLACES, ids=PLACES.get)
def test_places_natively(link):
    assert place_digests(link) == PLACES[link]


@pytest.mark.slow
def test_places_under_pyodide(pyodide):
    script = f"for link in {list(PLACES)}: print(place_digests(link))"
    found = pyodide(f"{inspect.getsource(place_digests)}\n{script}").splitlines()
    assert dict(zip(PLACES, found, strict=True)) == PLACES


def test_the_places_of_every_landscape_are_covered_in_every_climate():
    pinned = {(each.preset, each.climate) for each in map(Recipe.from_link, PLACES)}
    presets = FAMILIES["landscape"].presets.keys() - UNPINNED
    assert pinned >= set(product(presets, SETTINGS["climate"].choices))


@pytest.mark.parametrize("name", ["preset", "climate"])
def test_every_choice_is_covered(name):
    pinned = {getattr(Recipe.from_link(link), name) for link in HEIGHTS}
    assert pinned == {*SETTINGS[name].choices} - UNPINNED


def test_every_brush_is_covered():
    paintings = [paint.read(Recipe.from_link(link).paint) for link in HEIGHTS]
    assert {stroke.brush for each in paintings for stroke in each.strokes} == set(paint.BRUSHES)
    assert any(each.picture for each in paintings)


def test_every_weave_is_covered():
    assert {Recipe.from_link(link).weave for link in HEIGHTS} > set(WEAVES)


def test_all_pinned_water_is_checked():
    assert set(WATER) <= set(HEIGHTS)


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_line_was_ever_changed_or_removed(file):
    command = ["git", "log", "--patch", "--format=", "--", file.name]
    history = subprocess.check_output(command, cwd=file.parent, encoding="utf-8").splitlines()
    ever_added = {line[1:] for line in history if line[:1] == "+" and line[1:2].isalnum()}
    assert ever_added <= set(file.read_text(encoding="utf-8").splitlines())
