"""What lies beside an engine's heights: the water's surface, the features and the scatter."""

from typing import NamedTuple

from skerry.export.fitting import too_wide
from skerry.files.json_text import encode
from skerry.files.names import companion
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window


class Extras(NamedTuple):
    """An engine's own files and steps, which go in front of those that all engines share."""

    water: tuple[str, bytes]  # the ending of its heights, and the water's surface in that format
    axes: str  # where a feature's x, y and z go in the engine
    files: dict[str, bytes]
    steps: list[str]


def packed(
    window: Window, name: str, engine: str, own: Extras
) -> tuple[dict[str, bytes], list[str]]:
    # These are imported here, as the page's first screen needs no places.
    from skerry.export import geojson
    from skerry.places.country_scatter import LIFELIKE_M, thinning
    from skerry.places.scatter import scatter

    ending, surface = own.water
    roles = (f"surface{ending}", "features.geojson", "scatter.json")
    water, places, things = (companion(name, f"{engine}-{role}") for role in roles)
    stamp = {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)}
    rows = {kind: each.round(3).tolist() for kind, each in scatter(window)._asdict().items()}
    files = {water: surface, **geojson.pack(window, places).files, things: encode(stamp | rows)}
    steps = [
        f"{water} is the surface of the sea, lakes and rivers, and of the ground where it is dry.",
        "Read it with the same numbers as the heights: the difference is the water's depth.",
        f"{places} has the coasts, waters, peaks, towns and roads.",
        f"{things} has the trees and boulders, as rows of x, y, z and size.",
        f"Both are in metres. Their x, y, z is at {own.axes}.",
    ]
    if level := thinning(window):
        trouble = f"At this width it lists one in {4**level:,} of the trees and boulders."
        steps += too_wide(
            window, LIFELIKE_M * window.recipe.width / window.ground.scale.width_m, trouble
        )
    return own.files | files, [*own.steps, *steps]
