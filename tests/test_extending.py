"""The additions that development.md shows, applied to a copy of the package and used."""

import json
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


def apply(diff, package):
    for hunk in diff.split("--- ")[1:]:
        name, *lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        path = package / name.strip()
        path.parent.mkdir(exist_ok=True)
        text = path.read_text(encoding="utf-8") if old else ""
        assert text.count(old) == 1, hunk
        path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.slow
def test_the_examples_reach_the_command_and_the_page(tmp_path):
    package = shutil.copytree(ROOT / "py" / "skerry", tmp_path / "skerry")
    manual = (ROOT / "site" / "docs" / "development.md").read_text(encoding="utf-8")
    for diff in re.findall(r"```diff\n(.*?)```", manual, re.DOTALL):
        apply(diff, package)

    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True)

    def island(options):
        told = json.loads(run(*f"-m skerry island --size 16 -o a.csv --json {options}".split()))
        return np.loadtxt(tmp_path / "a.csv", delimiter=","), told

    heights, told = island("--preset saddle --lift 0.3")
    assert (heights.min(), heights.max()) == (0.3, 1) and "lift=0.3" in told["link"]
    heights, told = island("--preset mesa --lift 0.3")
    assert np.array_equal(heights, generate(Recipe(preset="ridge", size=16)).heights.round(1))
    assert any(note.startswith("lift is ignored here") for note in told["notes"])

    sliders, choices = run("-c", CONTROLS).splitlines()
    assert sliders == "['Sea level', 'Lift', 'Light']"
    assert "'Saddle'" in choices and "'Mesa'" in choices


def test_the_app_is_type_checked_against_the_panel_that_the_page_ships():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    checked = {pin.partition(";")[0] for pin in project["optional-dependencies"]["dev"]}
    shipped = (ROOT / "site" / "requirements.txt").read_text(encoding="utf-8")
    for name in ("panel", "bokeh"):
        assert re.search(rf"^{name}==\S+", shipped, re.MULTILINE)[0] in checked
