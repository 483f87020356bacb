"""A 1025² isle in Godot 4: its size, its draw calls, and its import beside that of a glb."""

import shutil
import tempfile
import time
from pathlib import Path

from tests.benchmarks.report import Row
from tests.export.godot4 import outings
from tests.export.godot4.engine import Project

import skerry


def rows():
    if not (godot := shutil.which("godot")):
        yield Row("The Godot project", "not measured, as `godot` is not on the PATH")
        return
    world = skerry.generate(skerry.Recipe(preset="isle", edition=2, size=1025))
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.of(world, godot, Path(scratch))
        size = (Path(scratch) / "game.zip").stat().st_size / 1e6
        yield Row("The zip of a 1025² `isle`", f"{size:.1f} MB", "< 40 MB", size < 40)

        ours, glb = import_seconds(project), import_seconds(glb_project(godot, Path(scratch)))
        measured = f"{ours / glb:.2f} of that time ({ours:.1f} s; {glb:.1f} s)"
        yield Row(
            "Its import, beside the `glb` of edition 1's `isle`", measured, "≤ 1", ours <= glb
        )

        views = outings.views(world)
        calls = project.look({name: views[name] for name in ("town", "air")})
        measured = f"{calls['town']} and {calls['air']}"
        yield Row(
            "Draw calls in a town and from the air", measured, "≤ 400", max(calls.values()) <= 400
        )


def glb_project(godot, parent):
    (folder := parent / "glb").mkdir()
    (folder / "project.godot").write_text("config_version=5\n")
    skerry.save(skerry.generate(skerry.Recipe(preset="isle", size=1025)), folder / "isle.glb")
    return Project(godot, folder)


def import_seconds(project):
    start = time.perf_counter()
    project.imported()
    return time.perf_counter() - start
