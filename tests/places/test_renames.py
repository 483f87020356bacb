"""Renames by address. Positions are read from the features, and not from `skerry.places`."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from tests.marks import slow
from tests.places.surveys import coordinates, names, of_kind, world_at

import skerry
from skerry.export import export
from skerry.pieces import finish
from skerry.places.rename_checks import unused_renames
from skerry.settings import renames
from skerry.world import window_of

ISLE = "preset=isle&seed=arran&size=16"
LAKELAND = "preset=caldera&seed=arran&size=16"


def with_names(world, text):
    return replace(world, recipe=replace(world.recipe, names=text))


def typed_address(feature, digits=3, aside=0):
    """Of a point of the feature, as a user would work it out."""
    shape, points = feature["geometry"]["type"], feature["geometry"]["coordinates"]
    line = {"Point": [points], "LineString": points, "Polygon": points[0]}[shape]
    x, y = line[len(line) // 2][:2]
    east, south = 0.5 + (x + aside) / 4000, 0.5 - y / 4000
    return f"{feature['properties']['kind']} {east:.{digits}f},{south:.{digits}f}"


def called(world, name):
    return [each for each in world.features["features"] if each["properties"].get("name") == name]


def notes(world):
    return list(finish(unused_renames(window_of(world))).values())


@pytest.mark.parametrize("kind", ["coast", "lake", "river", "peak", "town", "harbour"])
def test_a_rename_typed_roughly_finds_its_place(kind):
    world = world_at(LAKELAND)
    place = of_kind(world, kind)[0]
    renamed = with_names(world, f"{typed_address(place, digits=2)}=Mine")
    (found,) = called(renamed, "Mine")
    assert found["geometry"] == place["geometry"]
    assert found["properties"]["original_name"] == place["properties"]["name"]
    assert notes(renamed) == []


@pytest.mark.parametrize(
    "link",
    [
        LAKELAND,
        slow("preset=reef&seed=arran&size=16"),
        slow("preset=isle&seed=arran&size=16&tile=1/1/0&width=900"),
        slow("preset=ocean&seed=arran&size=16&tile=1/-3/2"),
        slow(f"preset=ocean&size=16&tile=1/{10**30}/-5"),
        slow("preset=classic&seed=arran&size=64"),
    ],
)
def test_every_address_in_the_atlas_finds_its_own_place(link):
    world = world_at(link)
    svg = ElementTree.fromstring(export(window_of(world), "atlas", "a.svg").files["a.svg"])
    labels = {e.get("data-address"): e.get("data-place") for e in svg.iterfind(".//*[@data-place]")}
    renamed = with_names(world, renames.written({at: f"New {old}" for at, old in labels.items()}))
    assert labels
    for old in labels.values():
        assert {e["properties"]["original_name"] for e in called(renamed, f"New {old}")} == {old}
    assert notes(renamed) == []


def test_a_town_keeps_its_name_when_the_seeds_names_all_change():
    world = world_at(ISLE)
    text = "; ".join(f"{typed_address(e)}=Town {n}" for n, e in enumerate(of_kind(world, "town")))
    arid = with_names(world_at(f"{ISLE}&climate=arid"), text)
    kept = 0
    for number, town in enumerate(of_kind(world, "town")):
        near = [e for e in of_kind(arid, "town") if gap(e, town) < 240]
        found = called(arid, f"Town {number}")
        assert len(found) == bool(near)
        assert all(gap(each, town) < 260 for each in found)
        assert any(f"“Town {number}”" in note for note in notes(arid)) == (not found)
        kept += len(found)
    assert kept


def gap(one, other):
    return np.hypot(*(coordinates(one) - coordinates(other))[:2])


@pytest.mark.slow
def test_the_tiles_of_the_ocean_agree_and_each_answers_for_its_own_part():
    ocean = "preset=ocean&seed=arran&size=16"
    rivers = [each for each in of_kind(world_at(ocean), "river") if "name" in each["properties"]]
    river = rivers[0]
    text = f"{typed_address(river)}=Mine; town 70.5,-3=Far; Nowhere=Old"
    for tile in "0/0/0", "1/0/0", "1/1/0", "1/0/1", "1/1/1":
        world = world_at(f"{ocean}&tile={tile}")
        old, renamed = river["properties"]["name"], with_names(world, text)
        assert names(renamed) == ["Mine" if name == old else name for name in names(world)]
        assert notes(renamed) == []
    assert len(notes(with_names(world_at(f"{ocean}&settlement=0"), "town 0.5,0.5=Here"))) == 1


def test_a_tile_does_not_give_a_name_to_a_nearer_place_of_its_own():
    world = world_at(ISLE)
    text = "; ".join(f"{typed_address(e)}=Peak {n}" for n, e in enumerate(of_kind(world, "peak")))
    tile, whole = (with_names(world_at(link), text) for link in (f"{ISLE}&tile=1/0/1", ISLE))
    assert 0 < len(of_kind(tile, "peak")) < len(of_kind(whole, "peak"))
    assert all(peak in of_kind(whole, "peak") for peak in of_kind(tile, "peak"))
    assert notes(tile) == []


def test_a_place_that_had_no_name_can_be_given_one():
    world = world_at(ISLE)
    brook = next(each for each in of_kind(world, "river") if "name" not in each["properties"])
    (found,) = called(with_names(world, f"{typed_address(brook)}=Mine"), "Mine")
    assert found["geometry"] == brook["geometry"]
    assert "original_name" not in found["properties"]


def test_a_harbour_follows_its_town_unless_it_is_renamed_itself():
    world = world_at("preset=isle&seed=361&size=16")
    (town,), (harbour,) = called(world, "Arlyn"), called(world, "Port Arlyn")

    def harbour_under(text):
        return names(with_names(world, text))[names(world).index("Port Arlyn")]

    at = typed_address(town)
    assert harbour_under(f"{at}=Brodick") == harbour_under("Arlyn=Brodick") == "Port Brodick"
    assert harbour_under(f"{at}=Port Ellen") == "Port Ellen Harbour"
    for key in typed_address(harbour), "Port Arlyn":
        assert harbour_under(f"{at}=Brodick; {key}=The Slip") == "The Slip"


def test_every_rename_that_names_nothing_is_said():
    world = world_at(ISLE)
    town = of_kind(world, "town")[0]
    text = (
        f"{typed_address(town)}=Near; {typed_address(town, aside=60)}=Further; "
        f"{town['properties']['name']}=By name; town 0,0=At sea; Nowhere=Old; city 0.5,0.5=Odd"
    )
    renamed = with_names(world, text)
    assert {"Near", "Further", "By name", "At sea", "Old", "Odd"} & {*names(renamed)} == {"Near"}
    said = dict(note.split(" is not on the map: ") for note in notes(renamed))
    assert said.pop("“Odd”").startswith("no place is called “city 0.5,0.5”. Write a position as")
    assert said == {
        "“Further”": "another rename has the same place.",
        "“By name”": "another rename has the same place.",
        "“At sea”": "there is no town near 0,0.",
        "“Old”": "no place is called “Nowhere”.",
    }


@pytest.mark.parametrize(
    "typed",
    ["town 0.62,-0.31", " Town  .620 , −.31 ", "village (0.62, -0.31)", "town: +0.6204 -0.31"],
)
def test_an_address_is_read_as_it_is_typed(typed):
    recipe = skerry.Recipe(names=f"{typed}= Dragonhold")
    assert skerry.Recipe.from_link(recipe.to_link()).names == "town 0.62,-0.31=Dragonhold"


def test_an_address_too_far_for_a_float_is_only_unused():
    assert len(notes(with_names(world_at(ISLE), f"town {'9' * 400},0=Far"))) == 1
