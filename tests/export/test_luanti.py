"""The Luanti world, as Minetest's own server builds it."""

import io
import json
import os
import shutil
import socket
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import skerry
from skerry.export import export
from skerry.export.luanti.blocks import THINGS, palette
from skerry.export.luanti.columns import COLUMN
from skerry.world import window_of

LOWEST = -32  # of the blocks that probe.lua reports
PLANTS = ("grass_", "fern_", "leaves", "needles")


def unpacked(world):
    """The mod's files, by name."""
    archive = zipfile.ZipFile(
        io.BytesIO(export(window_of(world), "luanti", "a.zip").files["a.zip"])
    )
    files = {Path(name).name: archive.read(name) for name in archive.namelist()}
    description = json.loads(files["world.json"])
    table = np.frombuffer(files["columns.bin"], COLUMN).reshape(description["side"], -1)
    return files, description, table


def serve(minetest, folder, places):
    """What the server finds at these places. It listens on loopback, and announces nothing."""
    (folder / "worldmods/probe").mkdir()
    (folder / "worldmods/probe/mod.conf").write_text("name = probe\ndepends = skerry\n")
    shutil.copy(Path(__file__).with_name("probe.lua"), folder / "worldmods/probe/init.lua")
    (folder / "asked.json").write_text(json.dumps(places))
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    (folder / "server.conf").write_text(
        f"bind_address = 127.0.0.1\nport = {port}\nipv6_server = false\nserver_announce = false\n"
    )
    command = [minetest, "--server", "--world", folder, "--config", folder / "server.conf"]
    environment = os.environ | {"HOME": str(folder.parent)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0 and "ERROR" not in result.stderr, result.stderr
    assert "backend" not in result.stderr  # it warns of each one that is deprecated
    return json.loads((folder / "found.json").read_text(encoding="utf-8"))


def top(column):
    """The height and the name of the highest block that is neither air nor a plant."""
    return [
        (LOWEST + y, block.removeprefix("default:"))
        for y, block in enumerate(column["blocks"])
        if block != "air" and not any(plant in block for plant in PLANTS)
    ][-1]


@pytest.fixture(scope="module")
def served(caldera, server, tmp_path_factory):
    """Columns by what should be there, found from the world's own heights and features."""
    folder = tmp_path_factory.mktemp("luanti")
    skerry.save(caldera, folder / "My isle.zip")
    shutil.unpack_archive(folder / "My isle.zip", folder)
    _, description, table = unpacked(caldera)

    def at_cell(index):
        row, column = divmod(int(index), 257)
        return {"x": column - 128, "z": 128 - row}

    def at_point(point):
        return {"x": round(point[0] / 15.625), "z": round(point[1] / 15.625)}

    def of_kind(kind):
        return [each for each in caldera.features["features"] if each["properties"]["kind"] == kind]

    road = max((each["geometry"]["coordinates"] for each in of_kind("road")), key=len)
    inland_depth = caldera.layers["depth"] * (caldera.heights > caldera.sea_level + 0.03)
    asked = {
        "summit": [at_cell(caldera.heights.argmax())],
        "lake": [at_cell(inland_depth.argmax())],
        "sea": [at_cell(caldera.heights.argmin()), {"x": 200, "z": 0}],
        "spawn": [description["spawn"]],
        "town": [at_point(of_kind("town")[0]["geometry"]["coordinates"])],
        "road": [at_point(point) for point in road],
        "stones": description["stones"],
        **{
            thing: [*map(at_cell, np.flatnonzero(table["thing"] == THINGS.index(thing))[:8])]
            for thing in ("tree", "bridge")
        },
    }
    found = serve(server, folder / "My-isle", [at for each in asked.values() for at in each])
    columns = iter(found["columns"])
    return {"start": found["spawn"]} | {
        name: [next(columns) for _ in places] for name, places in asked.items()
    }


def blocks_high(world, height):
    return round((height - world.sea_level) * 600 / 15.625)


@pytest.mark.slow
def test_the_summit_is_rock_or_snow_at_its_height_and_in_daylight(served, caldera):
    (column,) = served["summit"]
    height = blocks_high(caldera, caldera.heights.max())
    ground, above = column["blocks"][height - LOWEST :][:2]
    assert ground in ("default:stone", "default:snowblock", "default:dirt_with_dry_grass")
    assert above in ("air", "default:cobble", "default:mossycobble", "default:dry_grass_3")
    assert column["light"] == 15 and "air" not in column["blocks"][: height - LOWEST]


@pytest.mark.slow
def test_a_lake_and_the_sea_have_their_levels_and_beds(served, caldera):
    depth = caldera.layers["depth"]
    level = (caldera.heights + depth).flat[
        (depth * (caldera.heights > caldera.sea_level + 0.03)).argmax()
    ]
    assert top(served["lake"][0]) == (blocks_high(caldera, level), "river_water_source")
    assert [top(column) for column in served["sea"]] == [(0, "water_source")] * 2
    bed = blocks_high(caldera, caldera.heights.min()) - LOWEST
    assert served["sea"][0]["blocks"][bed : bed + 2] == ["default:sand", "default:water_source"]


@pytest.mark.slow
def test_the_player_starts_on_dry_land_near_the_spawn_point(served, caldera):
    start, (height, block) = served["start"], top(served["spawn"][0])
    assert start["y"] == height + 1 > 0 and "water" not in block
    (point,) = (
        each for each in caldera.features["features"] if each["properties"]["kind"] == "spawn"
    )
    x, y, _ = point["geometry"]["coordinates"]
    assert np.hypot(start["x"] - x / 15.625, start["z"] - y / 15.625) < 3


@pytest.mark.slow
def test_roads_bridges_trees_stones_and_signs_stand(served, awkward_name):
    paved = [{"default:gravel", "default:wood"} & {*each["blocks"]} for each in served["road"]]
    assert all(paved)
    assert all("default:wood" in column["blocks"] for column in served["bridge"])
    assert all(any(b.endswith("tree") for b in each["blocks"]) for each in served["tree"])
    for number, column in enumerate(served["stones"], 1):
        rune = column["blocks"].index(f"skerry:rune_{number}")
        assert column["blocks"][rune - 1] == column["blocks"][rune + 1] == "default:stone"
    assert len(served["stones"]) == 14
    assert awkward_name in served["town"][0]["labels"]


@pytest.mark.slow
@pytest.mark.parametrize("climate", ["tropical", "arid", "arctic"])
def test_the_game_has_every_block_and_tree_of_each_climate(climate, program, tmp_path):
    world = skerry.generate(skerry.Recipe(preset="isle", climate=climate, size=49))
    skerry.save(world, tmp_path / "a.zip")
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    (tmp_path / "a/worldmods/trees").mkdir()
    (tmp_path / "a/worldmods/trees/init.lua").write_text(
        "".join(
            f'assert(io.open(minetest.get_modpath("default") .. "/schematics/{tree}.mts"))\n'
            for tree in palette(window_of(world))["trees"]
        )
    )
    found = serve(program("minetest", "minetest"), tmp_path / "a", [{"x": 0, "z": 0}])
    assert found["columns"][0]["blocks"][0].startswith("default:")


def test_each_rune_is_the_tartan_of_its_drawing(slope):
    files, description, _ = unpacked(slope)
    tartan = skerry.generate(skerry.Recipe(mode="tartan", motif="rune3", angle="pi/8")).heights
    assert description["runes"][9]["title"] == "Quantum rune 3, turned by π/8"
    assert description["runes"][9]["cells"] == pytest.approx(tartan, abs=0.001)
    glow = np.asarray(Image.open(io.BytesIO(files["skerry_rune_10.png"])))[::2, ::2, 3]
    assert glow / 255 == pytest.approx(tartan, abs=0.005)


def test_north_is_up_and_a_world_with_no_spawn_point_starts_on_land(world_of):
    heights = np.zeros((40, 40))
    heights[2:6, 30:34] = 0.5
    _, description, table = unpacked(world_of(heights, width=390, relief=100))
    assert description["spawn"] == {"x": 10, "z": 15}
    assert (table[5, 30]["ground"], table[20, 20]["ground"], table[20, 20]["water"]) == (2, -2, 0)


def test_a_world_with_no_land_starts_at_sea_and_a_needle_is_lowered(world_of):
    assert unpacked(world_of(np.zeros((16, 16))))[1]["spawn"] == {"x": 0, "z": 0}
    needle = world_of(np.eye(16), width=1, relief=100_000)
    assert unpacked(needle)[2]["ground"].max() == 3000
    assert "a block is 25 m high" in export(window_of(needle), "luanti", "a.zip").notes[-1]
