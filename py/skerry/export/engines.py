"""What the Unity, Unreal and Godot exports have in common."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from skerry.export import extras, samples
from skerry.export.extras import Extras
from skerry.export.result import Export
from skerry.files import png
from skerry.files.names import companion
from skerry.places.strip import BIOMES
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window

_PLACE = "Its centre lies"


def nearest_side(window: Window, legal: Iterable[int]) -> int:
    """The legal side nearest to the world's. A tie goes to the larger, which loses no detail."""
    return min(legal, key=lambda side: (abs(side - window.side), -side))


def colour_and_weight_maps(
    window: Window, name: str, engine: str, weights: NDArray[np.uint8], alpha: int | None = None
) -> dict[str, bytes]:
    encode, colours = png.encoder_for(window), samples.colours(window, weights.shape[1])
    if alpha is not None:
        colours = np.insert(colours, 3, alpha, axis=2)
    files = {companion(name, f"{engine}-colour.png"): encode(colours)}
    for biome, weight in zip(BIOMES, weights, strict=True):
        files[companion(name, f"{engine}-weight-{biome}.png")] = encode(weight)
    return files


def with_instructions(
    window: Window, engine: str, side: int, files: dict[str, bytes], steps: list[str], own: Extras
) -> Export:
    """Give the steps as notes, and in a text file too: raw heights cannot carry them or a link.

    The extras have a text file of their own.
    """
    notes, size = steps, window.side
    if side != size:
        notes = [f"Resized from {size}×{size} to {side}×{side}, {engine}'s nearest size.", *steps]
    notes = [*notes, *place_notes(window)]
    name, role = next(iter(files)), engine.lower()
    more_files, more_notes = extras.packed(window, name, role, own)
    files = {
        **files,
        companion(name, f"{role}.txt"): stamped(window, notes),
        **more_files,
        companion(name, f"{role}-extras.txt"): stamped(window, more_notes),
    }
    return Export(files, [*notes, *more_notes])


def stamped(window: Window, notes: list[str]) -> bytes:
    """A text file of the notes, then the fingerprint and the link."""
    stamp = [f"Fingerprint: {fingerprint(window.heights)}", "The link to this world in skerry:"]
    return "\n".join([*notes, "", *stamp, window.recipe.to_link(), ""]).encode(errors="replace")


def place_notes(window: Window) -> list[str]:
    """Where a tile lies. A whole map needs no note."""
    if not window.has_neighbours:
        return []
    east, north, width = map(number, (*window.centre, window.width))
    return [f"{_PLACE} {east} m east and {north} m north of the map's. It is {width} m across."]


def is_place_note(note: str) -> bool:
    return note.startswith(_PLACE)


def number(value: float) -> str:
    """A number as one would type it into a dialog.

    >>> number(4000.0), number(1 / 3), number(-0.0), number(2e7)
    ('4000', '0.333333', '0', '20000000')
    """
    return f"{value:z.6f}".rstrip("0").removesuffix(".")
