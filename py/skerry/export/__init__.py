"""Windows of a world as files: a module for each format, all of which also run in the browser."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from skerry.errors import ExportError, short_repr
from skerry.export import (
    atlas,
    godot,
    heightmap,
    normals,
    npy,
    picture,
    unity,
    unreal,
)
from skerry.export.engines import place_notes
from skerry.export.result import Export
from skerry.window import Window

__all__ = ["FORMATS", "Export", "export", "format_for", "known_format"]


class Format(NamedTuple):
    label: str
    ending: str
    pack: Callable[[Window, str], Export]
    sides: Sequence[int] = ()  # that its engine takes as they are, unless it takes any


def _on_first_use(module: str, function: str = "pack") -> Callable[[Window, str], Export]:
    """For a format that imports much. The page's first screen needs this table, and not that."""
    return lambda *given: getattr(import_module(f"{__name__}.{module}"), function)(*given)


# Where formats share an ending, the first is the one that the ending alone selects.
FORMATS = {
    "picture": Format("Picture (PNG)", ".png", picture.pack),
    "heightmap": Format("Heightmap (16-bit PNG)", ".png", heightmap.pack),
    "npy": Format("NumPy array", ".npy", npy.pack),
    "normals": Format("Normal map (PNG)", ".png", normals.pack),
    "unity": Format("Unity terrain", ".raw", unity.pack, unity.SIDES),
    "unreal": Format("Unreal landscape", ".png", unreal.pack, tuple(unreal.SIDES)),
    "godot": Format("Godot Terrain3D", ".r16", godot.pack, godot.SIDES),
    "glb": Format("Blender or other 3D (glb)", ".glb", _on_first_use("glb")),
    "glb-light": Format("Blender, lighter mesh (glb)", ".glb", _on_first_use("glb", "pack_light")),
    "tiled": Format("Tiled map", ".tmj", _on_first_use("tiled")),
    "luanti": Format("Luanti (Minetest) world", ".zip", _on_first_use("luanti")),
    "godot-project": Format("Godot 4 project", ".zip", _on_first_use("godot_project")),
    "geojson": Format("Places (GeoJSON)", ".geojson", _on_first_use("geojson")),
    "atlas": Format("Atlas (SVG)", ".svg", atlas.pack),
    "atlas-png": Format("Atlas (PNG)", ".png", atlas.pack_png),
    "atlas-pdf": Format("Atlas (PDF)", ".pdf", atlas.pack_pdf),
    "hexes": Format("Table of hexes (CSV)", ".csv", atlas.pack_hexes),
    "gazetteer": Format("Gazetteer (Markdown)", ".md", atlas.pack_gazetteer),
}


def export(window: Window, format: str, name: str) -> Export:
    """The world in one format. The first file is `name`; companions are named from its stem."""
    format = known_format(format)
    ending = FORMATS[format].ending
    result = FORMATS[format].pack(window, name)
    result.notes.extend(note for note in place_notes(window) if note not in result.notes)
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
    raise ExportError(f"format is {short_repr(format)}; choose {', '.join(FORMATS)}")


def _format_with(ending: str) -> str | None:
    return next((name for name, format in FORMATS.items() if format.ending == ending), None)


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending stands for."""
    if name := _format_with(PurePath(path).suffix.lower()):
        return name
    endings = ", ".join(dict.fromkeys(format.ending for format in FORMATS.values()))
    raise ExportError(f"the ending of {path} names no format; use {endings}, or give the format")
