"""Worlds as files: a module for each format, all of which also run in the browser."""

import os
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import NamedTuple

from skerry.errors import ExportError
from skerry.export import glb, godot, heightmap, normals, npy, picture, tiled, unity, unreal
from skerry.export.files import check_target, safe_name, write_files
from skerry.export.result import Export
from skerry.world import World

__all__ = ["FORMATS", "Export", "export", "format_for", "safe_name", "save"]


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
    if format not in FORMATS:
        raise ExportError(f"format is {format!r}; choose {', '.join(FORMATS)}")
    ending = FORMATS[format].ending
    result = FORMATS[format].pack(world, name)
    if PurePath(name).suffix.lower() != ending:
        result.notes.append(f"{name} is a {ending} file; some programs need that ending.")
    return result


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending stands for."""
    for name, format in FORMATS.items():
        if format.ending == PurePath(path).suffix.lower():
            return name
    endings = ", ".join(dict.fromkeys(format.ending for format in FORMATS.values()))
    raise ExportError(f"the ending of {path} names no format; use {endings}, or give the format")


def save(world: World, path: str | os.PathLike[str], format: str | None = None) -> Export:
    """Write the world to `path`, and any companions beside it: all of them whole, or none.

    The file's ending chooses the format unless one is given. The result's `notes` say what
    changed on the way, and what to type into an engine's import dialog.
    """
    path = Path(path)
    check_target(path)
    result = export(world, format or format_for(path), path.name)
    write_files({path.with_name(name): data for name, data in result.files.items()})
    return result
