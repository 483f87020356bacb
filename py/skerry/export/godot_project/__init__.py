"""A project that Godot 4 opens and plays, as a zip of its folder.

Its scripts and shaders, in `project/`, are the same for every world. The modules here write the
scene's data beside them. Metres are from the window's centre, with the sea at height 0.
"""

from pathlib import PurePath

from skerry.export import engines
from skerry.export.engines import number
from skerry.export.fitting import too_wide
from skerry.export.godot_project import land, places
from skerry.export.godot_project.buildings import buildings
from skerry.export.godot_project.folder import Folder
from skerry.export.godot_project.plants import plants
from skerry.export.godot_project.resources import Node, quoted
from skerry.export.godot_project.sky import sky_and_sun
from skerry.export.result import Export, zipped_folder
from skerry.files.names import safe_name
from skerry.render.looks import look_of
from skerry.scene import Scene
from skerry.window import Window

MAX_SIDE = 2049
WALKABLE_CELL_M = 16


def pack(window: Window, name: str) -> Export:
    scene, folder, title = Scene(window, MAX_SIDE), Folder(), safe_name(PurePath(name).stem)
    tiling, markers = land.add_looks(folder, scene), places.marked(scene)
    if look_of(window).is_land:
        nodes = [
            land.land(folder, scene, tiling),
            land.water(folder, scene, tiling),
            plants(folder, scene),
            *buildings(folder, scene),
            places.places(markers),
        ]
    else:
        nodes = [land.cloth(folder, scene)]
    nodes += [*sky_and_sun(window), places.player(scene, markers)]
    folder.add_scene("main.tscn", Node("World", "Node3D", children=nodes))
    notes = [*_notes(scene, name, title), *engines.place_notes(window)]
    settings = folder.files["project.godot"].replace(b'"skerry"', quoted(title).encode())
    files = folder.files | {"project.godot": settings, "skerry.txt": engines.stamped(window, notes)}
    return Export({name: zipped_folder(title, files)}, notes)


def _notes(scene: Scene, name: str, title: str) -> list[str]:
    window, side = scene.window, scene.side
    notes = [
        f"Unpack {name}. In Godot 4.4 or later, import {title}/project.godot, and press F5.",
        "Walk with W, A, S and D, and look with the mouse. Shift runs, Space jumps, "
        "and Esc frees the mouse.",
    ]
    if side != window.side:
        notes += [f"Resized from {window.side}×{window.side} to {side}×{side}, the most it takes."]
    if (life := scene.life_size) < 1:
        notes += [
            f"This map is a model at {life:.2g} of life size, but the player is not. "
            f"For life size, choose a width of {number(round(window.recipe.width / life))} m."
        ]
    trouble = f"Its heights are {window.width / (side - 1):.0f} m apart, too far to walk on."
    return [*notes, *too_wide(window, WALKABLE_CELL_M * (side - 1), trouble)]
