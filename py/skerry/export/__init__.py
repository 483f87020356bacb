"""Worlds as files: a module for each format, all of which also run in the browser."""

import os
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from skerry.errors import ExportError, shown
from skerry.export import glb, godot, heightmap, normals, npy, picture, tiled, unity, unreal
from skerry.export.files import as_path, check_target, safe_name, write_files
from skerry.export.result import Export
from skerry.world import World

__all__ = ["FORMATS", "Export", "export", "format_for", "known_format", "safe_name", "save"]


class Format(NamedTuple):
    label: str
    ending: str
    pack: Callable[[World, str], Export]


# Where formats share an ending, the first is the one that the ending alone selects.
FORMATS = {
    "picture": Format("Picture (PNG)", ".png", picture.pack),
    "heightmap": Format("Heightmap (16-bit PNG)", ".png", heightmap.pack),
    "npy": Format("NumPy array", ".npy", npy.pack),
    "normals": Format("Normal map (PNG)", ".png", normals.pack),
    "unity": Format("Unity terrain", ".raw", unity.pack),
    "unreal": Format("Unreal landscape", ".png", unreal.pack),
    "godot": Format("Godot Terrain3D", ".r16", godot.pack),
    "glb": Format("3D mesh for Blender (glb)", ".glb", glb.pack),
    "tiled": Format("Tiled map", ".tmj", tiled.pack),
}


def export(world: World, format: str, name: str) -> Export:
    """The world in one format. The first file is `name`; companions are named from its stem."""
    format = known_format(format)
    ending = FORMATS[format].ending
    result = FORMATS[format].pack(world, name)
    if PurePath(name).suffix.lower() != ending:
        result.notes.append(f"{name} is a {ending} file; some programs need that ending.")
    return result


def known_format(format: str) -> str:
    """A format's name, from that or from its ending, in any case.

    >>> known_format("Unity"), known_format("png"), known_format(".R16")
    ('unity', 'picture', 'godot')
    """
    word = str(format).strip().lower()
    if name := word if word in FORMATS else _format_with(f".{word.removeprefix('.')}"):
        return name
    raise ExportError(f"format is {shown(format)}; choose {', '.join(FORMATS)}")


def _format_with(ending: str) -> str | None:
    return next((name for name, format in FORMATS.items() if format.ending == ending), None)


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending stands for."""
    if name := _format_with(PurePath(path).suffix.lower()):
        return name
    endings = ", ".join(dict.fromkeys(format.ending for format in FORMATS.values()))
    raise ExportError(f"the ending of {path} names no format; use {endings}, or give the format")


def save(world: World, path: str | os.PathLike[str], format: str | None = None) -> Export:
    """Write the world to `path`, and any companions beside it: all of them whole, or none.

    The file's ending chooses the format unless one is given. The result's `notes` say what
    changed on the way, and what to type into an engine's import dialog.
    """
    _check_world(world)
    path = as_path(path)
    check_target(path)
    result = export(world, format or format_for(path), path.name)
    write_files({path.with_name(name): data for name, data in result.files.items()})
    return result


def _check_world(world: World) -> None:
    """Callers edit heights, and one past 1 would wrap round to the sea floor in 16 bits."""
    if not isinstance(world, World):
        raise ExportError(f"the world is {shown(world)}; give the World that generate() returns")
    heights = world.heights
    square = isinstance(heights, np.ndarray) and heights.shape == heights.shape[:1] * 2
    if not (square and heights.size > 1 and heights.dtype.kind == "f"):
        raise ExportError(f"the heights are {shown(heights)}; give a square array of floats")
    if world.water is not None and world.water.shape != heights.shape:
        raise ExportError(
            f"the heights have shape {heights.shape} and the water {world.water.shape}; "
            "make them alike, or set water to None"
        )
    if not 0 <= heights.min() <= heights.max() <= 1:
        raise ExportError(
            f"the heights run from {heights.min():g} to {heights.max():g}; keep them within 0 to 1"
        )
