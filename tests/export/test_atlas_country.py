"""What edition 2 adds to the atlas, and that edition 1's stays as it was released."""

import base64
import hashlib
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree
from tests.export.atlases import (
    ISLE,
    MAINLAND,
    atlas,
    changed,
    exported,
    gazetteer_tables,
    hex_rows,
    labels,
    part,
    pixels_of,
    texts,
)
from tests.places.surveys import coordinates, metres, of_kind, read, run, world_at

from skerry.cache import Cache
from skerry.pieces import finish
from skerry.places.regions import regions_of
from skerry.places.rename_checks import unused_renames
from skerry.render.realm_cloth import realm_cloth
from skerry.settings.addresses import LANDMARKS, REGIONS
from skerry.world import window_of

pytestmark = pytest.mark.slow

SECOND = f"{ISLE}&edition=2&settlement=1"


def named(world, *kinds):
    return [each["properties"]["name"] for kind in kinds for each in of_kind(world, kind)]


def regions(world):
    (plot,) = window_of(world).plots
    return regions_of(plot, world.recipe, world.sea_level)


@pytest.mark.parametrize(
    ("link", "digest"),
    [
        (f"{ISLE}&hexes=20", "08646e888dcabadd"),
        ("preset=reef&tile=2/1/1&climate=tropical&size=33", "3ed79ca9928ebe9c"),
    ],
)
def test_the_first_editions_atlas_is_as_it_was_released(link, digest):
    drawing = re.sub(rb'"data:[^"]*"', b"", atlas(world_at(link)))  # zlibs pack it differently
    assert hashlib.sha256(drawing).hexdigest()[:16] == digest


def test_a_country_names_its_towns_by_rank_and_a_tile_gives_the_rest():
    world = world_at(MAINLAND)
    data, towns = atlas(world), [each["properties"] for each in of_kind(world, "town")]
    assert len(data) < 5e6 and len(towns) > 60
    sizes = {each[0].text: float(each[0].get("font-size")) for each in part(data, "names")}
    by_rank = [
        [sizes.get(town["name"], 0) for town in towns if town["rank"] == rank]
        for rank in ("capital", "town", "village")
    ]
    assert min(by_rank[0]) > max(by_rank[1]) and min(by_rank[1]) > max(by_rank[2])
    assert np.count_nonzero(by_rank[2]) > 0.9 * len(by_rank[2])
    assert set(REGIONS) <= {each.get("data-kind") for each in part(data, "names")}
    assert sizes.keys().isdisjoint(named(world, "harbour"))

    x, y, _ = coordinates(of_kind(world, "harbour")[0]) / world.recipe.width * 4
    tile = world_at(f"{MAINLAND}&tile=2/{int(2 + x)}/{int(2 - y)}")
    shown = set(labels(atlas(tile)))
    assert shown >= set(named(tile, "town")) and shown & set(named(tile, "harbour"))
    in_tile = {row["Name"] for row in gazetteer_tables(tile)["Land and water"]}
    assert in_tile <= {row["Name"] for row in gazetteer_tables(world)["Land and water"]}


def test_regions_lie_on_the_ground_that_they_name_and_their_letters_lie_on_them():
    world = world_at(MAINLAND)
    rows, kinds = (
        hex_rows(world, hex_size="3 km"),
        {each.name: each.kind for each in regions(world)},
    )
    centres = np.array([(float(row["x_m"]), float(row["y_m"])) for row in rows.values()])
    names = [set(row["region"].split("; ")) for row in rows.values()]
    within = {kind: np.array([kind in map(kinds.get, each) for each in names]) for kind in REGIONS}
    heights = read(world, metres(world), centres)
    forest = read(world, ndimage.uniform_filter(world.layers["forest"], 3), centres)
    assert (heights[within["sea"]] <= 0).mean() > 0.98
    assert heights[within["range"]].mean() > 1.5 * heights[heights > 0].mean()
    assert forest[within["forest"]].mean() > 1.5 * forest[heights > 0].mean()

    data = atlas(world, hex_size="3 km")
    numbers = KDTree([(float(e.get("x")), float(e.get("y"))) for e in part(data, "hex-numbers")])
    turns = []
    for label in (each for each in part(data, "names") if each.get("data-kind") in REGIONS):
        letters = label[1][1]
        assert "".join(letter.text for letter in letters) == label[0].text.replace(" ", "")
        spots = np.array([re.findall(r"[-\d.]+", each.get("transform")) for each in letters], float)
        assert np.mean([label[0].text in names[at] for at in numbers.query(spots[:, :2])[1]]) > 0.3
        turns.append(np.ptp(spots[:, 2]))
    assert max(turns) > 15


def test_most_regions_keep_their_names_when_a_slider_is_nudged():
    before, after = (
        {each.name for each in regions(world_at(MAINLAND + nudge))}
        for nudge in ("", "&ruggedness=0.52")
    )
    assert len(before & after) > 0.6 * len(before) > 4


def test_regions_are_the_same_in_the_browsers_python(pyodide):
    script = f"""
import hashlib, skerry
from skerry.places.regions import regions_of
from skerry.world import window_of
world = skerry.generate(skerry.Recipe.from_link({SECOND!r}))
for each in regions_of(window_of(world).plots[0], world.recipe, world.sea_level):
    print(each.name, hashlib.sha256(each.parts[0].tobytes()).hexdigest())
"""
    assert pyodide(script).strip().splitlines() == [
        f"{each.name} {hashlib.sha256(each.parts[0].tobytes()).hexdigest()}"
        for each in regions(world_at(SECOND))
    ]


@pytest.mark.parametrize("name", ["The <Cold> Deep", "بحر الظلمات"])
def test_a_sea_is_renamed_like_any_place(name):
    world = world_at(SECOND)
    sea = next(each for each in part(atlas(world), "names") if each.get("data-kind") == "sea")
    world = changed(world, names=f"{sea.get('data-address')}={name}")
    assert name in labels(atlas(world))
    assert finish(unused_renames(window_of(world))) == {}


def test_each_realm_has_its_tartan_in_the_legend_and_its_row_in_the_tables():
    world = world_at(f"{SECOND}&eras=0")
    data, realms = atlas(world), [each["properties"] for each in of_kind(world, "realm")]
    assert {realm["name"] for realm in realms} <= set(
        texts(ElementTree.tostring(part(data, "legend")))
    )
    for number, realm in enumerate(realms):
        (address,) = (
            text for text in part(data, f"cloth{number}")[0].attrib.values() if "," in text
        )
        cloth = pixels_of(base64.b64decode(address.partition(",")[2]))
        assert np.array_equal(cloth, realm_cloth(world.recipe, realm, len(cloth), Cache()))
        assert data.count(f"url(#cloth{number})".encode()) == 2  # on the border and in the legend

    towns, rows = [each["properties"] for each in of_kind(world, "town")], hex_rows(world)
    told = {row["Realm"]: row for row in gazetteer_tables(world)["Realms"]}
    for realm in realms:
        people = sum(town["population"] for town in towns if town["realm"] == realm["name"])
        row = told[realm["name"]]
        assert (row["Seat"], row["Population"]) == (realm["capital"], f"{people:,}")
        assert all(
            realm["name"] in told[other]["Borders"]
            for other in row.get("Borders", "").split("; ")
            if other
        )
    own = [
        any(
            town["name"] in row["places"] and town["realm"] == row["realm"] for row in rows.values()
        )
        for town in towns
    ]
    assert np.mean(own) > 0.7


def test_a_ferry_is_drawn_and_joins_its_towns_in_the_gazetteer():
    worlds = (
        world_at(f"preset=skerries&edition=2&settlement=1&size=33&seed={n}") for n in range(20)
    )
    world = next(each for each in worlds if of_kind(each, "ferry"))
    data, ferries = atlas(world), of_kind(world, "ferry")
    assert part(data, "ferries").get("d").count("M") == len(ferries) and "Ferry" in texts(data)
    assert any("ferry" in row["road"] for row in hex_rows(world).values())
    journeys = " ".join(row["Journeys"] for row in gazetteer_tables(world)["Towns"])
    crossings = re.findall(r"([\d.]+) (k?m), by ferry", journeys)
    assert len(crossings) >= 2 * len(ferries)
    shortest = min(float(number) * {"m": 1, "km": 1000}[unit] for number, unit in crossings)
    assert shortest > 0.95 * min(run(coordinates(each))[-1] for each in ferries)


def test_the_players_copy_has_no_landmarks():
    world = world_at(SECOND)
    secrets, town = named(world, *LANDMARKS), named(world, "town")[0]
    for format in ("atlas", "hexes", "gazetteer"):
        own, theirs = (exported(world, format, atlas=each)[0].decode() for each in ("", "players"))
        assert any(name in own for name in secrets) and town in theirs
        assert not any(name in theirs for name in secrets)
        assert not re.search(f'href="#({"|".join(LANDMARKS)})"', theirs)


def test_a_fitted_sheet_has_all_the_land_and_less_sea():
    world = world_at(ISLE)
    square, fitted = (
        hex_rows(world, atlas=each, hex_size=world.recipe.width / 40) for each in ("", "fit")
    )
    lands = [
        {n for n, row in rows.items() if row["terrain"] not in ("sea", "coast")}
        for rows in (square, fitted)
    ]
    assert len(lands[0] ^ lands[1]) < 0.03 * len(lands[0])
    assert len(fitted) < len(square)


def test_a_close_tile_draws_each_building_in_place_of_the_towns_symbol():
    world = world_at(SECOND)
    x, y, _ = coordinates(of_kind(world, "town")[0]) / world.recipe.width * 4
    tile = world_at(f"{SECOND}&tile=2/{int(2 + x)}/{int(2 - y)}")
    data = atlas(tile)
    assert part(data, "buildings").get("d").count("M") >= len(of_kind(tile, "building")) > 5
    assert b'href="#capital"' not in data and named(tile, "town")[0] in labels(data)
    assert part(atlas(world), "buildings") is None
