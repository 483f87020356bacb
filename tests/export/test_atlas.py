"""The SVG as a parser sees it. tests/browser/test_atlas_view.py measures its drawn names."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from tests.export.atlases import ISLE, atlas, labels, part, texts
from tests.marks import slow
from tests.places.surveys import names, of_kind, world_at

import skerry
from skerry.files.stamps import stamp_in
from skerry.settings import renames


def test_it_names_the_island_and_every_town_and_needs_no_other_file():
    world = world_at(ISLE)
    data = atlas(world)
    wanted = [of_kind(world, "coast")[0], *of_kind(world, "town")]
    assert {each["properties"]["name"] for each in wanted} <= set(texts(data))
    targets = set(re.findall(r'(?:href="|url\()([^")]+)', data.decode()))
    ids = {f"#{name}" for name in re.findall(r' id="(\w+)"', data.decode())}
    assert all(target in ids or target.startswith("data:image/png;") for target in targets)


def test_a_users_name_stays_text_and_the_link_is_still_found():
    world, name = world_at(ISLE), '</text><script>"&amp; #v=1&check=0 島'
    renamed = renames.with_name("", names(world)[0], name)
    data = atlas(world, names=renamed)
    assert name in texts(data)
    assert ElementTree.fromstring(data).find(".//{*}script") is None
    link, fingerprint = stamp_in(data, "a.svg")
    assert skerry.Recipe.from_link(link) == replace(world.recipe, names=renamed)
    assert fingerprint == world.fingerprint


@pytest.mark.parametrize("name", ["The Whispering Water", slow("島" * 60), slow("i")])
@pytest.mark.parametrize("link", [ISLE, slow("preset=skerries&seed=arran&size=33&tile=1/0/1")])
def test_every_name_that_a_user_typed_is_written_though_all_are_alike(link, name):
    world = world_at(link)
    places = set(names(world))
    assert len(labels(atlas(world))) <= len(places) > 5
    chosen = sorted(places)[: 3900 // (len(name.encode()) + 22)]
    data = atlas(world, names=renames.written(dict.fromkeys(chosen, name)))
    assert labels(data).count(name) == len(chosen)


def test_a_halo_is_a_text_of_its_own_under_its_name():
    data = atlas(world_at(ISLE))
    assert b"paint-order" not in data
    for group in part(data, "names"):
        halo, letters = group[:2]
        assert (halo.text, halo.get("fill"), letters.get("stroke")) == (letters.text, "none", None)


@pytest.mark.parametrize("width", [4000, slow(1), slow(1_000_000)])
def test_the_scale_and_the_hexes_are_true(width):
    data = atlas(world_at(f"{ISLE}&tile=1/0/0"), width=width, hexes=10)
    *bars, _, label = part(data, "scale")
    number, unit = label.text.split()
    drawn = sum(float(bar.get("width")) for bar in bars) / 1000 * width / 2
    assert float(number) * {"m": 1, "km": 1000}[unit] == pytest.approx(drawn, rel=0.001)
    first, second = re.findall(r"M(\S+)", part(data, "hexes").get("d"))[:2]
    assert float(second) - float(first) == 100


@pytest.mark.slow
def test_it_is_the_same_at_every_size():
    small, large = (atlas(world_at(f"preset=isle&seed=arran&size={size}")) for size in (33, 200))
    assert small.partition(b"</metadata>")[2] == large.partition(b"</metadata>")[2]
    assert part(small, "hexes") is None


@pytest.mark.parametrize(
    "link",
    [
        "preset=isle&sea_level=1",
        slow("preset=isle&sea_level=0"),
        slow("preset=isle&tile=10/512/512"),
        slow(f"preset=ocean&tile=1/{10**30}/-5"),
        slow("preset=classic&sea_level=0"),
    ],
)
def test_odd_worlds_still_have_a_title_a_compass_and_a_scale(link):
    data = atlas(world_at(f"{link}&size=16"))
    assert ElementTree.fromstring(data).findtext("{*}title") in texts(data)
    assert len(part(data, "compass")) > 0
    assert len(part(data, "scale")) > 0
    assert not re.search(rb'[ "(]-?(nan|inf)\b', data)
