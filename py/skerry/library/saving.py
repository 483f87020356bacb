"""Writing a world to disk."""

import os

import numpy as np

from skerry.errors import ExportError, short_repr
from skerry.export import Export, export, format_for
from skerry.files.disk import as_path, check_target, write_files
from skerry.pieces import finish
from skerry.places.pin_checks import pin_notes
from skerry.world import World, window_of


def save(world: World, path: str | os.PathLike[str], format: str | None = None) -> Export:
    """Write the world to `path`, and any companions beside it: all of them whole, or none.

    The file's ending chooses the format unless one is given. The result's `notes` say what
    changed on the way, and what to type into an engine's import dialog.

    >>> import skerry, tempfile
    >>> world = skerry.generate(skerry.Recipe(preset="peak", size=32))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     list(save(world, f"{folder}/peak.tmj").files)
    ['peak.tmj', 'peak-tiles.png']
    """
    _check_world(world)
    path = as_path(path)
    check_target(path)
    window = window_of(world)
    result = export(window, format or format_for(path), path.name)
    result.notes.extend(finish(pin_notes(window)).values())
    write_files({path.with_name(name): data for name, data in result.files.items()})
    return result


def _check_world(world: World) -> None:
    """Callers edit heights, and one past 1 would wrap round to the sea floor in 16 bits."""
    if not isinstance(world, World):
        raise ExportError(
            f"the world is {short_repr(world)}; give the World that generate() returns"
        )
    heights = world.heights
    square = isinstance(heights, np.ndarray) and heights.shape == heights.shape[:1] * 2
    if not (square and heights.size > 1 and heights.dtype.kind == "f"):
        raise ExportError(f"the heights are {short_repr(heights)}; give a square array of floats")
    if world.water is not None and world.water.shape != heights.shape:
        raise ExportError(
            f"the heights have shape {heights.shape} and the water {world.water.shape}; "
            "make them alike, or set water to None"
        )
    if not 0 <= heights.min() <= heights.max() <= 1:
        raise ExportError(
            f"the heights run from {heights.min():g} to {heights.max():g}; keep them within 0 to 1"
        )
