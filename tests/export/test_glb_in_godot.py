"""Godot itself imports the glb."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import skerry

pytestmark = pytest.mark.slow

# Godot 3's editor has no option to stop once it has imported, so a plugin stops it.
PROJECT = {
    "project.godot": '[editor_plugins]\nenabled=PoolStringArray("stop")\n',
    "addons/stop/plugin.cfg": '[plugin]\nname="stop"\nscript="stop.gd"\n'
    'description=""\nauthor=""\nversion=""\n',
    "addons/stop/stop.gd": """tool
extends EditorPlugin

func _process(_delta):
    if File.new().file_exists("res://isle.glb.import"):
        OS.kill(OS.get_process_id())
""",
    "probe.gd": Path(__file__).with_name("probe.gd").read_text(encoding="utf-8"),
}


def test_godot_finds_the_textures_and_a_ray_hits_the_summit(program, tmp_path):
    godot, project = program("godot3-server", "godot3-server"), tmp_path / "project"
    (project / "addons/stop").mkdir(parents=True)
    for name, text in PROJECT.items():
        (project / name).write_text(text, encoding="utf-8")
    world = skerry.generate(skerry.Recipe(preset="isle", seed="arran", size=65, tile="2/1/2"))
    skerry.save(world, project / "isle.glb")
    inland = world.heights[1:-1, 1:-1]  # a ray along the very edge may pass outside
    row, column = np.add(divmod(inland.argmax(), 63), 1)
    place = {"X": str(column * 1000 / 64 - 1000), "Z": str(row * 1000 / 64)}

    def run(*options):
        settings = {"PATH": os.defpath, "HOME": str(tmp_path), **place}
        command = [godot, "--path", project, *options]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, timeout=120)
        return done.stdout + done.stderr

    printed = run("--editor") + run("--script", "probe.gd")
    assert "FOUND " in printed, printed
    found = json.loads(printed.partition("FOUND ")[2].splitlines()[0])
    assert found["colours"] == found["normals"] == 129
    assert found["summit"] == pytest.approx((inland.max() - world.sea_level) * 600, abs=0.01)
    assert {"sea", "broadleafs", "places"} <= set(found["children"])
