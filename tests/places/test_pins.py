"""Pins are put where the land of the day allows, so that no test leans on one seed's shape."""

import json
import warnings
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from shapely import LineString, MultiLineString, Point, Polygon, unary_union
from tests.places.surveys import coordinates, degrees, is_wet, made, metres, of_kind, points
from typer.testing import CliRunner

import skerry
from skerry.cli.commands import app
from skerry.pieces import finish
from skerry.places import editing
from skerry.world import window_of

pytestmark = pytest.mark.slow

LANDMARKS = ("lighthouse", "tower", "ruin", "stones")
TWO_ISLANDS = "sea 1 0.5,0.5; lowland 0.16 0.27,0.3 0.27,0.7; lowland 0.13 0.75,0.4 0.75,0.6"


def isle(seed="arran", preset="isle", size=257, **settings):
    return made(preset, seed, size, **settings)


def on_map(point, world):
    return 0.5 + point[0] / world.recipe.width, 0.5 - point[1] / world.recipe.width


def written(point, world):
    return "{:.3f},{:.3f}".format(*on_map(point, world))


def open_ground(world, count, gap=300):
    """Dry, gentle points of the largest island, clear of the towns and of each other."""
    pieces, _ = ndimage.label(metres(world) > 0)
    is_fit = pieces == np.bincount(pieces[pieces > 0]).argmax()
    is_fit &= ~ndimage.binary_dilation(is_wet(world), iterations=2) & (degrees(world) < 18)
    spots = (np.argwhere(is_fit)[:, ::-1] / 256 - 0.5) * (1, -1) * world.recipe.width
    taken = list(points(world, "town")[:, :2])
    for spot in np.random.default_rng(0).permutation(spots):
        if np.hypot(*(np.array(taken) - spot).T).min() > gap:
            taken.append(spot)
    chosen = taken[len(points(world, "town")) :][:count]
    assert len(chosen) == count
    return chosen


def named(world, kind):
    return {each["properties"].get("name"): each for each in of_kind(world, kind)}


def roads(world):
    return MultiLineString([coordinates(each)[:, :2] for each in of_kind(world, "road")])


def handle(world, **wanted):
    found = finish(editing.handles(window_of(world)))
    return next(e for e in found if all(getattr(e, key) == wanted[key] for key in wanted))


@pytest.mark.parametrize("seed", ["arran", "bute"])
def test_pinned_places_stand_by_their_pins_with_roads_and_change_nothing_else(seed):
    plain, kinds = isle(seed), ("capital", "village", "spawn", "marker", *LANDMARKS, "road")
    spots = dict(zip(kinds, open_ground(plain, len(kinds), 200), strict=True))
    text = "; ".join(f"{kind} {written(spot, plain)} My {kind}" for kind, spot in spots.items())
    world = isle(seed, pins=text.removesuffix(" My road"))
    assert world.fingerprint == plain.fingerprint
    network = unary_union(roads(world).buffer(1))
    for kind, spot in spots.items():
        assert network.distance(Point(spot)) < 40
        if kind != "road":
            place = named(world, "town" if kind in kinds[:2] else kind)[f"My {kind}"]
            assert np.hypot(*(coordinates(place)[:2] - spot)) < 40
    assert len(of_kind(world, "spawn")) == 1
    capitals = [e for e in of_kind(world, "town") if e["properties"]["rank"] == "capital"]
    assert [each["properties"]["name"] for each in capitals] == ["My capital"]
    for kind in ("town", "harbour", "peak", "river", "lake", "coast"):
        after = named(world, kind)
        assert all(after[n]["geometry"] == e["geometry"] for n, e in named(plain, kind).items())

    # A road leaves a waypoint by another way than it came.
    crossings = roads(world).intersection(Point(spots["road"]).buffer(60).exterior)
    assert len(crossings.geoms) >= 2


def test_a_harbour_is_pinned_on_any_shore():
    plain = isle()
    shore = Polygon(of_kind(plain, "coast")[0]["geometry"]["coordinates"][0]).exterior
    spots = [shore.interpolate(at, normalized=True).coords[0] for at in (0.1, 0.4, 0.7)]
    world = isle(pins="; ".join(f"harbour {written(s, plain)} H{n}" for n, s in enumerate(spots)))
    for number, spot in enumerate(spots):
        berth = Point(coordinates(named(world, "harbour")[f"H{number}"])[:2])
        assert berth.distance(Point(spot)) < 40
        assert not Polygon(shore).contains(berth)
        assert roads(world).distance(berth) < 95


def test_a_pin_that_cannot_hold_stays_and_says_why(tmp_path):
    (spot,) = open_ground(isle(), 1)
    here = written(spot, isle())
    text = f"town 0.01,0.01 Atlantis; harbour 0.01,0.01; town {here} A; village {here}; remove 0,0"
    world = replace(isle(pins=text))
    with pytest.warns(
        UserWarning, match="“town 0.01,0.01 Atlantis” does not hold: it is in the sea"
    ):
        assert "Atlantis" not in named(world, "town")
    assert "Atlantis" in skerry.Recipe.from_link(world.recipe.to_link()).pins
    notes = skerry.save(world, tmp_path / "a.npy").notes
    assert [note.split(": ")[1] for note in notes] == [
        "it is in the sea.",
        "it is too far from the shore.",
        "it is too near to A.",
        "the seed has no such place there.",
    ]
    options = ["--preset", "isle", "--seed", "arran", "--size", "17", "--pins", text]
    result = CliRunner().invoke(app, ["island", *options, "-o", str(tmp_path / "b.npy")])
    assert all(note in result.output for note in notes)
    assert handle(world, name="Atlantis").note == notes[0]


def test_a_removal_takes_a_town_with_its_harbour_and_no_other():
    plain = isle()
    name, town = next(iter(named(plain, "town").items()))
    world = isle(pins=f"remove {written(coordinates(town), plain)}")
    assert set(named(world, "town")) == set(named(plain, "town")) - {name}
    assert not any(name in harbour for harbour in named(world, "harbour"))


@pytest.mark.parametrize("kind", ["capital", "spawn"])
def test_the_seeds_own_place_is_renamed_moved_and_removed(kind):
    plain, feature_kind = isle(), "town" if kind == "capital" else kind
    world = isle(**editing.renamed(plain.recipe, handle(plain, kind=kind), "Here; <b>"))
    assert "Here; <b>" in named(world, feature_kind)
    for spot in open_ground(plain, 2):
        held = handle(world, name="Here; <b>")
        world = isle(**editing.moved(world.recipe, held, *on_map(spot, plain)))
        place = named(world, feature_kind)["Here; <b>"]
        assert np.hypot(*(coordinates(place)[:2] - spot)) < 40
        assert len(of_kind(world, feature_kind)) == len(of_kind(plain, feature_kind))
        assert not world.recipe.names
    world = isle(**editing.removed(world.recipe, handle(world, name="Here; <b>")))
    assert len(of_kind(world, feature_kind)) == len(of_kind(plain, feature_kind)) - (
        kind != "spawn"
    )


def test_an_added_town_takes_a_name_that_no_other_has():
    world = isle()
    for spot in open_ground(world, 3):
        world = isle(**editing.added(world.recipe, "town", *on_map(spot, world)))
    assert len(named(world, "town")) == len(of_kind(isle(), "town")) + 3
    assert None not in named(world, "town")


def test_a_ferry_joins_settled_islands_and_keeps_afloat():
    world = isle("two", paint=TWO_ISLANDS, pins="town 0.27,0.5; town 0.75,0.5")
    islands = [Polygon(e["geometry"]["coordinates"][0]) for e in of_kind(world, "coast")]
    (ferry,) = (LineString(coordinates(each)[:, :2]) for each in of_kind(world, "ferry"))
    assert not any(ferry.intersects(each) for each in islands)
    harbours, ends = points(world, "harbour")[:, :2].tolist(), ferry.boundary.geoms
    assert all([end.x, end.y] in harbours for end in ends)
    assert {np.argmin([each.distance(end) for each in islands]) for end in ends} == {0, 1}


def test_populations_follow_rank_and_edition_1_has_none():
    people = {}
    for town in of_kind(isle(), "town"):
        people.setdefault(town["properties"]["rank"], []).append(town["properties"]["population"])
    assert (
        max(people["village"]) < min(people["town"]) <= max(people["town"]) < people["capital"][0]
    )
    text = json.dumps(isle("old", size=17, edition=1).features)
    assert not any(word in text for word in ("population", "ferry", "building", *LANDMARKS))


def test_a_tile_has_the_pins_of_the_whole_map():
    (spot,) = open_ground(isle(), 1)
    text = f"town {written(spot, isle())} Uig"
    whole = named(isle(pins=text), "town")["Uig"]
    x, y = on_map(coordinates(whole), isle())
    assert named(isle(pins=text, tile=f"2/{int(4 * x)}/{int(4 * y)}"), "town")["Uig"] == whole


def test_pins_hold_on_a_mainland_and_in_the_ocean():
    for preset in ("mainland", "ocean"):
        plain = made(preset, "mull")
        town = next(e for e in points(plain, "town") if max(abs(e[:2])) < plain.recipe.width / 2)
        with warnings.catch_warnings(action="error"):
            world = made(preset, "mull", pins=f"capital {written(town, plain)} U")
            place = named(world, "town")["U"]
        assert np.hypot(*(coordinates(place) - town)[:2]) < plain.recipe.width / 100


@pytest.mark.parametrize("nudge", [{"ruggedness": 0.52}, {"erosion": 0.52}])
def test_a_town_that_stays_put_keeps_its_name(nudge):
    kept = []
    for seed in ("arran", "bute"):
        for name, town in named(isle(seed), "town").items():
            for other, near in named(isle(seed, size=17, **nudge), "town").items():
                if np.hypot(*(coordinates(town) - coordinates(near))[:2]) < 100:
                    kept.append(name == other)
    assert len(kept) >= 3
    assert np.mean(kept) >= 0.9
