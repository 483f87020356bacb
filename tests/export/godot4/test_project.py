"""The project's files, without Godot."""

import io
import re
import zipfile
from collections import Counter

import numpy as np
import pytest

import skerry
from skerry.export import export, format_for, godot_project
from skerry.export.godot_project.chunk import CHUNKS_ACROSS, chunk_cells, coarse_triangles
from skerry.export.godot_project.resources import Node, scene_file
from skerry.world import window_of


def unpacked(world):
    result = export(window_of(world), "godot-project", "a.zip")
    archive = zipfile.ZipFile(io.BytesIO(result.files["a.zip"]))
    return {
        name.removeprefix("a/"): archive.read(name) for name in archive.namelist()
    }, result.notes


def start_of(files):
    return [float(each) for each in files["main.tscn"].split(b",")[-3:-1]]


def test_the_ending_alone_means_luanti():
    assert format_for("a.zip") == "luanti"


@pytest.mark.parametrize(("cells", "step"), [(16, 2), (64, 2), (64, 4), (128, 16), (256, 32)])
def test_a_coarse_level_covers_its_chunk_once_and_keeps_every_vertex_of_the_edge(cells, step):
    triangles = coarse_triangles(cells, step).astype(int)
    rows, columns = np.divmod(triangles, cells + 1)
    down, across = rows[:, 1:] - rows[:, :1], columns[:, 1:] - columns[:, :1]
    areas = (down[:, 0] * across[:, 1] - down[:, 1] * across[:, 0]) / 2
    assert areas.min() > 0 and areas.sum() == cells**2
    edges = Counter(frozenset(pair) for a, b, c in triangles for pair in ((a, b), (b, c), (c, a)))
    rim = [np.divmod(list(edge), cells + 1) for edge, count in edges.items() if count != 2]
    assert len(rim) == 4 * cells
    assert all(any({*axis} in ({0}, {cells}) for axis in edge) for edge in rim)


def test_chunks_cover_a_land_of_any_size():
    assert all(chunk_cells(side) * CHUNKS_ACROSS >= side - 1 for side in range(2, 2050))


def test_names_cannot_break_out_of_their_lines_or_collide():
    names = ['a"]\n[node name="b', "a/b", "a.b", "a b 2", "", "\0\ud800"]
    children = [Node(name, "Node", {"metadata/name": name}) for name in names]
    text = scene_file(Node("Root", "Node", children=children)).decode()
    written = re.findall(r'^\[node name="([^"]*)" type="Node" parent="."\]$', text, re.MULTILINE)
    assert written == ["a ] [node name= b", "a b", "a b 2", "a b 2 2", "Unnamed", "Unnamed 2"]
    assert len(re.findall(r"^\[node", text, re.MULTILINE)) == 1 + len(names)


def test_a_world_of_sea_has_every_file_that_it_names_and_starts_afloat(world_of):
    files, _ = unpacked(world_of(np.zeros((16, 16))))
    named = {
        path.decode() for data in files.values() for path in re.findall(rb'res://(.*?)"', data)
    }
    assert "land/heights.tres" in named and named <= files.keys()
    assert start_of(files)[1] == pytest.approx(0.1)


def test_it_says_when_it_resizes_and_when_the_map_is_a_model(world_of, monkeypatch):
    monkeypatch.setattr(godot_project, "MAX_SIDE", 17)
    _, notes = unpacked(world_of(np.full((32, 32), 0.5), width=400))
    assert "Resized from 32×32 to 17×17" in notes[2]
    assert "0.1 of life size" in notes[3] and "a width of 4000 m" in notes[3]


@pytest.mark.slow
def test_a_tile_has_its_own_middle_at_the_origin():
    files, notes = unpacked(skerry.generate(skerry.Recipe(preset="isle", size=33, tile="4/4/9")))
    assert abs(start_of(files)[0]) <= 125
    assert "Its centre lies -875 m east" in notes[-1]
