"""What the Unity, Unreal and Godot exports have in common."""

from collections.abc import Iterable

from skerry.export import png, samples
from skerry.export.result import Export, companion
from skerry.generators import family_of
from skerry.places.strip import BIOMES
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window

_PLACE = "Its centre lies"


def nearest_side(window: Window, legal: Iterable[int]) -> int:
    """The legal side nearest to the world's. A tie goes to the larger, which loses no detail."""
    return min(legal, key=lambda side: (abs(side - window.side), -side))


def colour_and_weight_maps(window: Window, name: str, engine: str, side: int) -> dict[str, bytes]:
    encode = png.encoder_for(window)
    files = {companion(name, f"{engine}-colour.png"): encode(samples.colours(window, side))}
    for biome, weight in zip(BIOMES, samples.weights(window, side), strict=True):
        files[companion(name, f"{engine}-weight-{biome}.png")] = encode(weight)
    return files


def with_instructions(
    window: Window, engine: str, side: int, files: dict[str, bytes], steps: list[str]
) -> Export:
    """Give the steps as notes, and in a text file too: raw heights cannot carry them or a link."""
    notes, size = steps, window.side
    if side != size:
        notes = [f"Resized from {size}×{size} to {side}×{side}, {engine}'s nearest size.", *steps]
    notes = [*notes, *place_notes(window)]
    stamp = [f"Fingerprint: {fingerprint(window.heights)}", "The link to this world in skerry:"]
    text = "\n".join([*notes, "", *stamp, window.recipe.to_link(), ""])
    name = companion(next(iter(files)), f"{engine.lower()}.txt")
    return Export({**files, name: text.encode(errors="replace")}, notes)


def is_tile(window: Window) -> bool:
    """Whether it has neighbours. In an ocean, even tile 0/0/0 has."""
    return window.is_part or window.recipe.preset in family_of(window.recipe).endless


def place_notes(window: Window) -> list[str]:
    """Where a tile lies. A whole map needs no note."""
    if not is_tile(window):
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
