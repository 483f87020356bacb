"""Whether a file shows the world of its link. A heightmap of the user's own is in no link."""

import numpy as np

from skerry.export import export
from skerry.files import png
from skerry.files.stamps import Stamp
from skerry.generators import BASE_PRESETS, choice_of
from skerry.recipe import Recipe
from skerry.world import World, window_of

# Lighting may round differently on another machine, in each of the two rows that make a difference.
_ROUNDING = 2


def may_need_heightmap(recipe: Recipe) -> bool:
    """A blurred photo from the page has the Picture tab's link, and shows no world."""
    return choice_of(recipe) in BASE_PRESETS and recipe.mode != "picture"


def shows(data: bytes, stamp: Stamp, world: World) -> bool:
    """Whether a file is known to come from this world.

    A PNG without a fingerprint is compared with fresh exports. Other files without one are unknown.
    """
    if stamp.fingerprint:
        return stamp.fingerprint == world.fingerprint
    if not data.startswith(png.SIGNATURE):
        return False
    for format in "picture", "heightmap", "normals", "unreal":
        fresh = png.scanlines(export(window_of(world), format, "a.png").files["a.png"])
        given = png.scanlines(data, limit=len(fresh) + 1)
        if len(given) == len(fresh) and np.abs((given - fresh).astype(np.int16)).max() <= _ROUNDING:
            return True
    return False


def heightmap_needed(name: str, stamp: Stamp) -> str:
    if stamp.fingerprint:
        return f"{name} was made from a heightmap of your own, which is needed to make it again"
    return f"If {name} was made from a heightmap of your own, that is needed to make it again"


def wrong_heightmap(name: str, stamp: Stamp, heightmap: str) -> str:
    return (
        f"{name} {'was not' if stamp.fingerprint else 'may not have been'} made from {heightmap}."
    )
