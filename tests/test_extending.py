"""The additions that development.md shows, applied to a copy of the package and used."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest

from skerry import Recipe, generate

ROOT = Path(__file__).parents[1]
CONTROLS = """
import asyncio
from skerry.app.island import IslandTab
from skerry.app.kit import Choice, Slider
from skerry.app.state import State

async def main():
    panels = IslandTab(State("preset=saddle&size=16")).__panel__().sidebar
    print([each.label for each in panels if isinstance(each, Slider) and each.visible])
    print([each.labels for each in panels if isinstance(each, Choice)])

asyncio.run(main())
"""
STEPPE = """
import skerry
world = skerry.generate(skerry.Recipe(preset="isle", climate="steppe", size=16))
for name in "a.png", "a.svg", "a.glb", "a.zip":
    skerry.save(world, name)
"""
BEACONS = """
import json, sys
from dataclasses import replace
from skerry import Recipe, generate
from skerry.circuit_kinds import KINDS
from skerry.running.outcomes import run_circuit

sent = Recipe.from_link(sys.argv[1])
for recipe in (sent, replace(sent, measured=""), replace(sent, settlement=0.1)):
    world = generate(recipe)
    outcome = run_circuit(KINDS["beacons"].circuit(recipe, lambda: world.features), recipe)
    print(json.dumps([outcome.source, outcome.bits.tolist()]))
"""


def apply(diff, package):
    for hunk in diff.split("--- ")[1:]:
        name, *lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        path = package / name.strip()
        path.parent.mkdir(exist_ok=True)
        text = path.read_text(encoding="utf-8") if old else ""
        assert text.count(old) == 1, hunk
        path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def run(tmp_path):
    """Runs Python on a copy of the package that has every example."""
    package = shutil.copytree(ROOT / "py" / "skerry", tmp_path / "skerry")
    manual = (ROOT / "site" / "docs" / "development.md").read_text(encoding="utf-8")
    for diff in re.findall(r"```diff\n(.*?)```", manual, re.DOTALL):
        apply(diff, package)

    environment = os.environ | {"SKERRY_CACHE": str(tmp_path / "cache")}
    return lambda *arguments: subprocess.check_output(
        [sys.executable, *arguments], cwd=tmp_path, env=environment, text=True
    )


@pytest.mark.slow
def test_the_examples_reach_the_command_and_the_page(run, tmp_path):
    def island(options):
        told = json.loads(run(*f"-m skerry island --size 16 -o a.tsv --json {options}".split()))
        return np.loadtxt(tmp_path / "a.tsv"), told

    heights, told = island("--preset saddle --lift 0.3")
    assert (heights.min(), heights.max()) == (0.3, 1) and "lift=0.3" in told["link"]
    heights, told = island("--preset mesa --lift 0.3")
    assert np.array_equal(heights, generate(Recipe(preset="ridge", size=16)).heights.round(1))
    assert any(note.startswith("lift is ignored here") for note in told["notes"])

    heights, _ = island("--preset isle --climate steppe --size 257")  # so that rivers show
    assert heights.shape == (257, 257)
    assert not np.array_equal(heights, generate(Recipe(preset="isle", size=257)).heights)
    run("-c", STEPPE)

    sliders, choices = run("-c", CONTROLS).splitlines()
    assert sliders == "['Sea level', 'Lift', 'Light']"
    assert "'Saddle'" in choices and "'Mesa'" in choices


@pytest.mark.slow
def test_a_third_kind_of_circuit_goes_from_places_to_a_device_and_into_the_link(run, tmp_path):
    # As many shots as a tartan has counts, so that their number cannot tell the kind.
    options = "--preset isle --size 16 --shots 256 --fake --yes --json -o a.npy"
    link = json.loads(run(*f"-m skerry hardware run beacons {options}".split()))["link"]
    (kept,) = (tmp_path / "cache" / "fake-jobs").iterdir()
    fetched = run(*f"-m skerry hardware fetch {kept.stem} --fake --json -o a.npy".split())
    assert json.loads(fetched)["link"] == link

    measured, simulated, fewer_towns = map(json.loads, run("-c", BEACONS, link).splitlines())
    assert [each[0] for each in (measured, simulated, fewer_towns)] == [
        "simulated device",
        "sampled",
        "sampled",
    ]
    places = generate(Recipe(preset="isle", size=16)).features["features"]
    towns = min(8, sum(place["properties"]["kind"] == "town" for place in places))
    assert len(fewer_towns[1][0]) < towns == len(measured[1][0])
    shots = np.array(measured[1]) @ 2 ** np.arange(towns)
    assert shots.tolist() == json.loads(kept.read_bytes())["counts"]
    assert min(np.mean(shots == 0), np.mean(shots == 2**towns - 1)) > 0.3
    assert {sum(shot) for shot in simulated[1]} == {0, towns}


def test_the_app_is_type_checked_against_the_panel_that_the_page_ships():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    checked = {pin.partition(";")[0] for pin in project["optional-dependencies"]["dev"]}
    shipped = (ROOT / "site" / "requirements.txt").read_text(encoding="utf-8")
    for name in ("panel", "bokeh"):
        assert re.search(rf"^{name}==\S+", shipped, re.MULTILINE)[0] in checked
