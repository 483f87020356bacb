"""A link opens the same world for ever, and everywhere. A failure here breaks users' links."""

import inspect
import subprocess
from itertools import product
from pathlib import Path

import pytest

from skerry import Recipe
from skerry.generators import FAMILIES
from skerry.recipe import SETTINGS
from skerry.settings import paint, pins
from skerry.settings.weaves import WEAVES

FILES = [Path(__file__).with_name(f"permanent_{name}.txt") for name in ("links", "water", "places")]
LARGEST_QUICK, LARGEST_IN_THE_PAGE = 512, 2049
EDITIONS = SETTINGS["edition"].choices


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
    """Of the names, the positions and, from edition 2, the details. It also runs under Pyodide."""
    import hashlib
    import json

    import skerry
    from skerry.places.plots import plots_in
    from skerry.places.regions import regions_of
    from skerry.world import window_of

    world = skerry.generate(skerry.Recipe.from_link(link))
    features = world.features["features"]

    def properties(keys):
        return [[each["properties"].get(key) for key in keys.split()] for each in features]

    parts = [properties("kind name rank"), [each["geometry"]["coordinates"] for each in features]]
    if world.recipe.edition > 1:
        regions = [  # which only the atlas names, but which a link may rename
            [each.kind, each.name, [ring.round(3).tolist() for ring in each.parts]]
            for plot, _ in plots_in(window_of(world))
            for each in regions_of(plot, world.recipe, world.sea_level)
        ]
        sizes = properties("population width height level floor footing storeys use crop bridge")
        parts.append([sizes, properties("qubit link realm capital cloth shuffle"), regions])
    return "/".join(hashlib.sha256(json.dumps(part).encode()).hexdigest()[:12] for part in parts)


def check(link, found):
    heights, water = found.split("/")
    assert (heights, water) == (HEIGHTS[link], WATER.get(link, water)), link


def marks_of(link):
    recipe = Recipe.from_link(link)
    return [pytest.mark.slow] * (recipe.size > LARGEST_QUICK or recipe.preset == "mainland")


@pytest.mark.parametrize(
    "link", [pytest.param(link, id=HEIGHTS[link], marks=marks_of(link)) for link in HEIGHTS]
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


@pytest.mark.parametrize(
    "link", [pytest.param(link, id=PLACES[link], marks=marks_of(link)) for link in PLACES]
)
def test_places_natively(link):
    assert place_digests(link) == PLACES[link]


@pytest.mark.slow
def test_places_under_pyodide(pyodide):
    script = f"for link in {list(PLACES)}: print(place_digests(link))"
    found = pyodide(f"{inspect.getsource(place_digests)}\n{script}").splitlines()
    assert dict(zip(PLACES, found, strict=True)) == PLACES


def recipes_of(links, edition):
    return [each for each in map(Recipe.from_link, links) if each.edition == edition]


def landscapes_of(edition):
    return {
        name for name in FAMILIES["landscape"].presets if Recipe(preset=name).edition <= edition
    }


def test_the_places_of_every_landscape_are_covered_in_every_climate():
    pinned = {(each.preset, each.climate) for each in recipes_of(PLACES, 1)}
    assert pinned >= set(product(landscapes_of(1), SETTINGS["climate"].choices))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("links", [HEIGHTS, PLACES], ids=["heights", "places"])
def test_every_landscape_and_climate_is_covered(links, edition):
    recipes = recipes_of(links, edition)
    assert {each.preset for each in recipes} >= landscapes_of(edition)
    assert {each.climate for each in recipes} == {*SETTINGS["climate"].choices}


@pytest.mark.parametrize("name", ["preset", "landform"])
def test_every_choice_is_covered(name):
    assert {getattr(Recipe.from_link(link), name) for link in HEIGHTS} == {*SETTINGS[name].choices}


@pytest.mark.parametrize(("edition", "brushes"), [(1, paint.BRUSHES), (2, paint.ALL_BRUSHES)])
def test_every_brush_is_covered(edition, brushes):
    paintings = [paint.read(each.paint) for each in recipes_of(HEIGHTS, edition)]
    assert {stroke.brush for each in paintings for stroke in each.strokes} == set(brushes)
    assert any(each.picture for each in paintings)


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_weave_is_covered(edition):
    assert {each.weave for each in recipes_of(HEIGHTS, edition)} > set(WEAVES)


def test_every_kind_of_pin_and_number_of_eras_is_covered():
    recipes = recipes_of(PLACES, 2)
    kinds = {pin.kind for each in recipes for pin in pins.read(each.pins)}
    assert kinds == {*pins.KINDS, "remove"}
    assert {each.eras for each in recipes} == set(range(SETTINGS["eras"].bounds[1] + 1))


def test_all_pinned_water_is_checked():
    assert set(WATER) <= set(HEIGHTS)


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_line_was_ever_changed_or_removed(file):
    command = ["git", "log", "--patch", "--format=", "--", file.name]
    history = subprocess.check_output(command, cwd=file.parent, encoding="utf-8").splitlines()
    ever_added = {line[1:] for line in history if line[:1] == "+" and line[1:2].isalnum()}
    assert ever_added <= set(file.read_text(encoding="utf-8").splitlines())
