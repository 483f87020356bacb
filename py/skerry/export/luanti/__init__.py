"""A world for Luanti (Minetest), as a zip of its folder.

It holds no blocks. Its mod, in `mod/`, builds them from a table of columns as players come near.
Where there are houses, `towns_mod/` adds them.
Names reach the mod only as JSON, and so are never run as Lua.
"""

import json
from pathlib import Path, PurePath
from typing import Any

from skerry.export import engines
from skerry.export.cells import of_kind
from skerry.export.engines import number
from skerry.export.fitting import too_wide
from skerry.export.luanti import runes
from skerry.export.luanti.blocks import palette
from skerry.export.luanti.buildings import Box, buildings, rune_ring
from skerry.export.luanti.columns import Columns
from skerry.export.luanti.landmarks import (
    RING_RADIUS,
    Cell,
    clear_around,
    ring_centres,
    sign_cells,
    signs,
    spawn_cell,
    stones,
)
from skerry.export.luanti.lots import Lots
from skerry.export.result import Export, zipped_folder
from skerry.files.names import safe_name
from skerry.places.features import Feature, features, whole_structures
from skerry.places.runes import quantum_runes
from skerry.places.scatter import scatter
from skerry.window import Window

WALKABLE_BLOCK_M = 16
MOD, TOWNS_MOD = "worldmods/skerry", "worldmods/skerry_towns"
# Left out, the last three are plain files, which Luanti warns are deprecated.
BACKENDS = dict.fromkeys(
    ("backend", "player_backend", "auth_backend", "mod_storage_backend"), "sqlite3"
)


def pack(window: Window, name: str) -> Export:
    found, columns = features(window, has_realms=False)["features"], Columns(window)
    columns.draw(found)
    columns.plant(scatter(window))
    spawn = spawn_cell(columns, found)
    ring, *more_rings = ring_centres(columns, spawn, found)
    clear_around(columns, spawn, ring, *more_rings)
    carvings = quantum_runes()
    boxes, town_notes = _towns(columns, found, spawn, [ring, *more_rings])
    for centre in more_rings:
        boxes += rune_ring(columns, stones(centre, len(carvings)))
    description: dict[str, Any] = {
        "side": window.side,
        "floor": min(int(columns.table["ground"].min()), -4),
        **palette(window, has_crops=bool(of_kind(found, "field"))),
        "spawn": columns.position(*spawn),
        "ring": columns.position(*ring),
        "stones": [columns.position(*cell) for cell in stones(ring, len(carvings))],
        "runes": [{"title": title, "cells": cells.tolist()} for title, cells in carvings.items()],
        "signs": signs(columns, found),
    }
    folder = safe_name(PurePath(name).stem)
    notes = [*_steps(name, folder, columns, description), *town_notes, *engines.place_notes(window)]
    files: dict[str, bytes | memoryview] = {
        "skerry.txt": engines.stamped(window, notes),
        "world.mt": _settings(gameid="minetest", world_name=folder, **BACKENDS),
        "map_meta.txt": _settings(mg_name="singlenode", water_level="0") + b"[end_of_params]\n",
        **_mod_files("mod", MOD),
        f"{MOD}/world.json": json.dumps(description, ensure_ascii=False).encode(),
        f"{MOD}/columns.bin": columns.table.view("u1").ravel().data,
    }
    if boxes:
        files |= _mod_files("towns_mod", TOWNS_MOD)
        files[f"{TOWNS_MOD}/boxes.json"] = json.dumps(boxes, separators=(",", ":")).encode()
    for count, cells in enumerate(carvings.values(), 1):
        files[f"{MOD}/textures/skerry_rune_{count}.png"] = runes.texture(cells)
    return Export({name: zipped_folder(folder, files)}, notes)


def _towns(
    columns: Columns, found: list[Feature], spawn: Cell, rings: list[Cell]
) -> tuple[list[Box], list[str]]:
    """The boxes that build them, and a note if some buildings had no room."""
    window = columns.window
    if not (structures := whole_structures(window)):
        return [], []
    lots = Lots(columns)
    for cell in (spawn, *sign_cells(columns, found)):
        lots.keep_clear(cell, 1)
    for cell in rings:
        lots.keep_clear(cell, RING_RADIUS + 1)
    boxes, count = buildings(columns, lots, structures)
    if count >= (wanted := len(of_kind(found, "building"))):
        return boxes, []
    return boxes, [
        f"{count} of {wanted} buildings had room, as each is at least five blocks across. "
        "With blocks of a metre, nearly all do."
    ]


def _steps(name: str, folder: str, columns: Columns, description: dict[str, Any]) -> list[str]:
    spawn, ring = ("x {x}, z {z}".format(**description[key]) for key in ("spawn", "ring"))
    notes = [
        f"Unpack {name} into Luanti's worlds folder, and play {folder} in Minetest Game.",
        "Luanti 5.8 and later need that game installed first, from the Content tab.",
        f"A block is {number(round(columns.metres_across, 2))} m across: "
        "a larger size, or a tile, gives smaller ones. North is +Z, and the sea is at height 0.",
        f"You start at {spawn}. The ring of rune stones is at {ring}.",
    ]
    if columns.metres_up > columns.metres_across:
        notes.append(f"To fit the game, a block is {number(round(columns.metres_up, 2))} m high.")
    widest_m = WALKABLE_BLOCK_M * (columns.side - 1)
    notes += too_wide(
        columns.window, widest_m, "Blocks so large leave out the hills and the towns."
    )
    return notes


def _mod_files(source: str, target: str) -> dict[str, bytes]:
    paths = sorted(Path(__file__).with_name(source).iterdir())
    return {f"{target}/{path.name}": path.read_bytes() for path in paths}


def _settings(**values: str) -> bytes:
    return "".join(f"{key} = {value}\n" for key, value in values.items()).encode()
