"""Godot 4 itself imports the project, plays it, draws it and exports it."""

import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from tests.export.godot4 import outings
from tests.export.godot4.engine import HERE, Project, run

import skerry
from skerry.settings import renames

pytestmark = pytest.mark.slow

AWKWARD = 'St. "Ann\'s"/\\n [x]: 100% مرسى 島'


@pytest.fixture(scope="module")
def godot(current_program):
    return current_program("godot")


@pytest.fixture(scope="module")
def isle():
    """The first of some seeds with a bridge on the way from its spawn to another town."""
    for seed in range(20):
        world = skerry.generate(skerry.Recipe(preset="isle", edition=2, seed=seed, size=1025))
        if route_over_a_bridge(world):
            town = outings.features(world, "town")[0]["properties"]["name"]
            names = renames.written({town: AWKWARD})
            return replace(world, recipe=replace(world.recipe, names=names))
    raise AssertionError("no isle has such a bridge")


def route_over_a_bridge(world):
    roads = zip(outings.features(world, "road"), outings.lines(world, "road"), strict=True)
    bridges = [line.mean(axis=0)[::2] for road, line in roads if road["properties"]["bridge"]]
    for route in outings.routes(world):
        if any(np.linalg.norm(route - bridge, axis=1).min() < 2 for bridge in bridges):
            return route
    return None


@pytest.fixture(scope="module")
def project(godot, isle, tmp_path_factory):
    return Project.of(isle, godot, tmp_path_factory.mktemp("godot")).imported()


def test_the_zip_is_under_40_mb(project):
    assert (project.folder.parent / "game.zip").stat().st_size < 40e6


def test_the_editor_opens_it_with_no_error(project):
    assert "Godot Engine" in project.run(
        "--headless", "--editor", "main.tscn", "--quit-after", "20"
    )


def test_the_player_walks_from_the_spawn_over_a_bridge_to_another_town(project, isle):
    route = route_over_a_bridge(isle)
    (trip,) = project.ask("walk.gd", [{"points": route, "hold": ["run"]}])
    assert trip["start"] == pytest.approx(outings.lines(isle, "spawn")[0][0], abs=0.5)
    assert trip["reached"] == len(route), trip
    assert trip["fall"] < 1 and not trip["swam"], trip


@pytest.fixture(scope="module")
def trips(project, isle):
    """All but the last few are on a floor in the sky, where the land has no say."""

    def on_floor(lane, *boxes, **more):
        floor = [[0, 999.5, lane], [60, 1, 8]]
        return {"start": [0, 1000, lane], "points": [[20, lane]], "boxes": [floor, *boxes], **more}

    def kerb(lane, height):
        return [[20, 1000, lane], [20, 2 * height, 8]]

    corners = np.multiply(
        outings.features(isle, "building")[0]["geometry"]["coordinates"][0], (1, -1)
    )
    front, middle = corners[:2].mean(axis=0), corners[:4].mean(axis=0)
    outside = front + 1.5 * (front - middle) / np.linalg.norm(front - middle)
    _, tree = lone_tree(project)
    asked = {
        "walk": on_floor(0),
        "run": on_floor(10, hold=["run"]),
        "jump": on_floor(20, hold=["jump"]),
        "kerb": on_floor(30, kerb(30, 0.4)),
        "wall": on_floor(40, kerb(40, 0.7)),
        "house": {"start": outings.on_ground(isle, *outside), "points": [middle]},
        "trunk": {"start": np.add(tree, (2, 0.5, 0)), "points": [tree[::2]], "near": 0.25},
        "edge": {"start": [1990, -1.3, 1990], "points": [[2050, 2050]]},
    }
    question = json.loads(json.dumps(list(asked.values()), default=np.ndarray.tolist))
    return dict(zip(asked, project.ask("walk.gd", question), strict=True))


def lone_tree(project):
    """The commonest kind of tree, and the foot of its lowest, as low ground is seldom steep."""
    texts = {path.stem: path.read_text() for path in project.folder.glob("plants/*.tscn")}
    trees = [name for name, text in texts.items() if re.search(r"ranges = .*, 1000000\)", text)]
    name = max(trees, key=lambda name: len(texts[name]))
    rows = np.array(re.search(r"rows = \w+\((.*)\)", texts[name])[1].split(","), float)
    return name.replace("_", " ").title(), min(rows.reshape(-1, 8)[:, :3], key=lambda row: row[1])


def test_it_walks_runs_and_jumps_as_fast_and_high_as_its_settings_say(trips):
    assert trips["walk"]["frames"] / 60 == pytest.approx(19.3 / 4.5, rel=0.05)
    assert trips["run"]["frames"] / 60 == pytest.approx(19.3 / 11, rel=0.05)
    assert trips["jump"]["top"] - 1000 == pytest.approx(5**2 / (2 * 9.8), abs=0.1)


def test_it_steps_up_a_kerb_but_not_up_a_wall(trips):
    assert trips["kerb"]["reached"] == 1
    assert trips["kerb"]["end"][1] == pytest.approx(1000.4, abs=0.1)
    assert trips["wall"]["end"] == pytest.approx([9.7, 1000, 40], abs=0.1)


def test_houses_and_trunks_stop_it(trips, project):
    assert trips["house"]["reached"] == trips["trunk"]["reached"] == 0
    assert trips["house"]["against"][0].startswith("District")
    assert trips["trunk"]["against"][0] == lone_tree(project)[0]


def test_it_swims_to_the_worlds_edge_and_no_further(trips):
    assert trips["edge"]["end"] == pytest.approx([1999, -1.25, 1999], abs=0.2)


@pytest.fixture(scope="module")
def probed(project, isle):
    """At random samples, and at the middle one, where a pad is then put."""
    cells = np.vstack([[512, 512], np.random.default_rng(0).integers(1, 1024, (40, 2))])
    points = (cells[:, ::-1] - 512) * (4000 / 1024)
    metres = (isle.heights[*cells.T] - isle.sea_level) * isle.recipe.relief
    between = np.random.default_rng(1).uniform(-1999, 1999, (40, 2))
    question = {"points": [*points.tolist(), *between.tolist()], "pad": [0, 700, 0]}
    return project.ask("probe.gd", question), metres


def test_rays_hit_the_worlds_heights_and_the_script_agrees_between_them(probed):
    answer, metres = probed
    assert answer["hits"][: len(metres)] == pytest.approx(metres, abs=0.03)
    assert answer["heights"] == pytest.approx(answer["hits"], abs=0.03)


def test_a_pad_levels_its_own_ground_and_no_other(probed):
    (under, *others), before = probed[0]["hits_with_pad"], probed[0]["hits"][1:]
    assert under == pytest.approx(700, abs=0.03)
    assert others == pytest.approx(before, abs=0.03)


def test_each_town_has_a_marker_with_its_properties(probed, isle):
    markers = [each for each in probed[0]["markers"] if each["groups"] == ["town"]]
    towns = [each["properties"] for each in outings.features(isle, "town")]
    assert [each["properties"] for each in markers] == towns
    assert (towns[0]["name"], markers[0]["node"]) == (AWKWARD, "St Ann's n [x] 100 مرسى 島")
    places = np.concatenate(outings.lines(isle, "town"))
    assert np.array([each["at"] for each in markers]) == pytest.approx(places, abs=0.5)


def test_a_town_and_the_view_from_the_air_take_at_most_400_draw_calls(project, isle, program):
    program("xvfb-run", "xvfb")
    views = {name: outings.views(isle)[name] for name in ("town", "air")}
    calls = project.look(views)
    assert all(20 < count <= 400 for count in calls.values()), calls
    air = np.asarray(Image.open(project.folder.parent / "air.png").convert("RGB"), int)
    red, green, blue = np.moveaxis(air, -1, 0)
    assert (green > blue).mean() > 0.1 and (blue > red + 30).mean() > 0.2  # land, and sea


def test_the_game_that_godot_exports_has_all_that_it_needs(project, tmp_path):
    shutil.copy(HERE / "export_presets.cfg", project.folder)
    project.run("--headless", "--export-pack", "Linux", tmp_path / "game.pck")
    command = [
        project.godot,
        "--headless",
        "--main-pack",
        tmp_path / "game.pck",
        "--path",
        tmp_path,
    ]
    assert "Godot Engine" in run([*command, "--quit-after", "10"], tmp_path)


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "tartan", "size": 32},
        {"preset": "isle", "edition": 1, "size": 50, "width": 400, "relief": 60, "climate": "arid"},
    ],
    ids=["cloth", "model of edition 1"],
)
def test_on_other_worlds_the_player_stands_on_the_ground(settings, godot, tmp_path):
    world = skerry.generate(skerry.Recipe(**settings))
    project = Project.of(world, godot, tmp_path).imported()
    (trip,) = project.ask("walk.gd", [{"points": []}])
    x, y, z = trip["end"]
    assert y == pytest.approx(outings.on_ground(world, x, z)[1], abs=1)


def test_godot_imports_the_glb_and_a_ray_hits_its_summit(godot, tmp_path):
    (project := Project(godot, tmp_path / "game")).folder.mkdir()
    (project.folder / "project.godot").write_text("config_version=5\n")
    world = skerry.generate(skerry.Recipe(preset="isle", edition=2, size=65, tile="3/3/4"))
    skerry.save(world, project.folder / "isle.glb")
    inland = world.heights[1:-1, 1:-1]  # a ray along the very edge may pass outside
    row, column = np.add(divmod(inland.argmax(), 63), 1)
    found = project.imported().ask("glb.gd", [column * 500 / 64 - 500, row * 500 / 64])
    assert found["summit"] == pytest.approx((inland.max() - world.sea_level) * 600, abs=0.02)
    assert found["textured"]
