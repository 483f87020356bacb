"""What the Unity, Unreal and Godot exports have in common."""

from collections.abc import Iterable

from skerry.export import png, samples
from skerry.export.result import Export, companion
from skerry.places.strip import BIOMES
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window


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
    if window.parent:
        east, north = map(number, window.centre)
        notes = [*notes, f"Its centre lies {east} m east and {north} m north of the map's."]
    stamp = [f"Fingerprint: {fingerprint(window.heights)}", "The link to this world in skerry:"]
    text = "\n".join([*notes, "", *stamp, window.recipe.to_link(), ""])
    name = companion(next(iter(files)), f"{engine.lower()}.txt")
    return Export({**files, name: text.encode(errors="replace")}, notes)


def number(value: float) -> str:
    """A number as one would type it into a dialog.

    >>> number(4000.0), number(1 / 3), number(-0.0), number(2e7)
    ('4000', '0.333333', '0', '20000000')
    """
    return f"{value:z.6f}".rstrip("0").removesuffix(".")
