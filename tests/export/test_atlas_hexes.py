"""The hexes, their table and the gazetteer, held against the world's features and heights."""

import csv
import io
import re

import numpy as np
import pytest
from scipy.sparse import csgraph
from scipy.spatial import KDTree
from tests.export.atlases import (
    ISLE,
    MAINLAND,
    atlas,
    changed,
    exported,
    gazetteer_tables,
    hex_rows,
    markdown_tokens,
    part,
)
from tests.places.surveys import coordinates, metres, of_kind, points, read, run, walked, world_at

from skerry.errors import ExportError
from skerry.settings import renames

pytestmark = pytest.mark.slow

CASES = [
    (ISLE, {"hex_size": "700 ft"}),
    (ISLE, {"hexes": 12}),
    (ISLE, {}),
    (MAINLAND, {"hex_size": "6 mi", "atlas": "fit"}),
    ("preset=ocean&seed=arran&size=17&tile=0/-7/3", {"hex_size": "170 m"}),
]


def nearest_rows(rows, places):
    """A hex is the ground that is nearer to its centre than to any other."""
    centres = KDTree([(float(row["x_m"]), float(row["y_m"])) for row in rows.values()])
    in_order = list(rows.values())
    return [in_order[at] for at in centres.query(places[:, :2])[1]]


@pytest.mark.parametrize(("link", "settings"), CASES)
def test_the_table_and_the_gazetteer_put_each_town_in_its_hex(link, settings):
    world = world_at(link)
    rows, towns = hex_rows(world, **settings), of_kind(world, "town")
    told = {row["Town"]: row for row in gazetteer_tables(world, **settings)["Towns"]}
    assert len(told) == len(towns) > 0
    for town, row in zip(towns, nearest_rows(rows, points(world, "town")), strict=True):
        name, rank, people = map(town["properties"].get, ("name", "rank", "population"))
        assert f"{name} ({rank})" in row["places"].split("; ")
        assert row["terrain"] != "sea"
        assert (told[name]["Hex"], told[name]["Rank"]) == (row["hex"], rank.title())
        assert told[name].get("Population") == (people and f"{people:,}")


def test_the_hexes_are_the_size_that_was_asked_and_the_atlas_numbers_each_row():
    world = world_at(ISLE)
    rows, data = hex_rows(world, hex_size="0.1 mi"), atlas(world, hex_size="0.1 mi")
    centres = [(float(row["x_m"]), float(row["y_m"])) for row in rows.values()]
    assert np.median(KDTree(centres).query(centres, 7)[0][:, 1:]) == pytest.approx(160.9, abs=1)
    assert [text.text for text in part(data, "hex-numbers")] == list(rows)
    assert all(each == f"{row['column']:0>2}{row['row']:0>2}" for each, row in rows.items())
    assert part(data, "scale")[-1].text.endswith(" ft")


def test_heights_rivers_and_roads_are_the_worlds():
    world = world_at("preset=isle&seed=arran&size=257&relief=900")
    rows = hex_rows(world, hex_size="100 m")
    centres = np.array([(float(row["x_m"]), float(row["y_m"])) for row in rows.values()])
    heights = read(world, metres(world), centres)
    listed = np.array([float(row["height_m"]) for row in rows.values()])
    assert np.abs(listed - heights.clip(0)).mean() < 0.01 * heights.max()
    terrain = np.array([row["terrain"] for row in rows.values()])
    assert (heights[terrain == "sea"] <= 0).all()
    assert heights[terrain == "mountains"].min() > np.median(heights[terrain == "hills"])
    for kind in ("river", "road"):
        lines = np.concatenate([walked(coordinates(each), 2) for each in of_kind(world, kind)])
        crossed = {row["hex"] for row in nearest_rows(rows, lines)}
        marked = {number for number, row in rows.items() if row[kind]}
        assert len(crossed ^ marked) < 0.04 * len(crossed)


def test_a_hex_keeps_its_number_on_a_tile_and_on_a_fitted_sheet():
    whole = hex_rows(world_at(ISLE), hex_size="150 m")
    for link in (f"{ISLE}&tile=1/1/1", f"{ISLE}&atlas=fit"):
        rows = hex_rows(world_at(link), hex_size="150 m")
        shared = rows.keys() & whole.keys()
        assert len(shared) > 50
        for number in shared:
            for axis in ("x_m", "y_m"):
                assert abs(float(rows[number][axis]) - float(whole[number][axis])) <= 1


@pytest.mark.parametrize(("size", "fault"), [("6 mi", "too few"), ("1 m", "too many")])
def test_a_size_that_does_not_fit_is_told_what_does(size, fault):
    world = world_at(ISLE)
    with pytest.raises(ExportError, match=fault) as error:
        atlas(world, hex_size=size)
    least, most = re.search("choose (.*) to (.*)", str(error.value)).groups()
    assert 9000 < len(hex_rows(world, hex_size=least)) < 12_000
    assert 8 < len(hex_rows(world, hex_size=most)) < 30


@pytest.mark.parametrize("link", [f"{ISLE}&settlement=1", MAINLAND])
def test_journeys_follow_the_roads_and_ferries(link):
    world, ends, legs = world_at(link), {}, []

    def node(point):
        return ends.setdefault(tuple(np.round(point[:2])), len(ends))

    for road in of_kind(world, "road"):
        for line in (coordinates(road), coordinates(road)[::-1]):
            hours = run(line)[-1] / 4000 + np.diff(line[:, 2]).clip(0).sum() / 600
            legs.append((node(line[0]), node(line[-1]), hours))
    towns = {each["properties"]["name"]: node(coordinates(each)) for each in of_kind(world, "town")}
    graph = np.full((len(ends), len(ends)), np.inf)
    for start, end, hours in legs:
        graph[start, end] = min(graph[start, end], hours)
    quickest, checked = csgraph.dijkstra(graph), 0
    for row in gazetteer_tables(world)["Towns"]:
        start = towns[row["Town"]]
        on_foot = re.findall(r"(\w+) \(([\d.]+) (min|day)s?, [^,)]*\)", row["Journeys"])
        assert on_foot or np.isfinite(quickest[start, list(towns.values())]).sum() == 1
        for other, number, unit in on_foot:
            per_hour, slack = {"min": (60, 0.51), "day": (1 / 8, 0.051)}[unit]
            assert float(number) == pytest.approx(
                quickest[start, towns[other]] * per_hour, abs=slack
            )
            checked += 1
    assert checked > len(towns)


NAMES = [
    "=1+1",
    "@SUM(A1)",
    '-2, "Mòr" 島',
    "x;=cmd|' /C calc'!A0",
    "<b>*a*_b_|`c`",
    "[d](e) &lt; \\",
]


@pytest.fixture(scope="module")
def renamed():
    world = world_at(f"{ISLE}&settlement=1")
    old = [each["properties"]["name"] for each in of_kind(world, "town")]
    island = of_kind(world, "coast")[0]["properties"]["name"]
    return changed(
        world, names=renames.written(dict(zip(old, NAMES, strict=False)) | {island: "# ~~a~~ #"})
    )


@pytest.mark.parametrize("separator", ",;")
def test_no_name_is_a_formula_in_a_spreadsheet(renamed, separator):
    data, _ = exported(renamed, "hexes")
    assert data.startswith(b"\xef\xbb\xbf")
    table = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
    cells = [cell.strip() for row in table for cell in row]
    assert any("Mòr" in cell and "島" in cell for cell in cells)
    assert all(re.fullmatch(r"-[\d.]+", cell) for cell in cells if cell.startswith(tuple("=+-@")))


def test_no_name_is_markup_in_the_gazetteer(renamed):
    tables = gazetteer_tables(renamed)
    assert next(iter(tables)) == "# ~~a~~ #"
    assert set(NAMES) <= {row["Town"] for row in tables["Towns"]}
    kinds = {child.type for token in markdown_tokens(renamed) for child in token.children or []}
    assert kinds == {"text", "strong_open", "strong_close"}
