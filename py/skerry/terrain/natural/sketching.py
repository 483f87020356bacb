"""The barest likeness of an island: its coast, ranges and broadest valleys, on 65×65 cells."""

import numpy as np

from skerry.quantum.portable import Floats
from skerry.terrain.natural import relief
from skerry.terrain.natural.erosion import erode
from skerry.terrain.natural.fields import Field, resize, soften
from skerry.terrain.natural.noise import tartan_noise
from skerry.terrain.natural.presets import CHARACTERS, COAST, Controls


def sketch(
    preset: str, seed: str, landform_p1: Floats, tartan: Floats, controls: Controls
) -> Field:
    """The first steps of `shape`, with one round of erosion and no rivers or lakes."""
    character = CHARACTERS[preset]
    landform = soften(resize(landform_p1.astype(np.float32), relief.SIDE))[::2, ::2].copy()
    raised = relief.raised(landform, tartan_noise(tartan, seed), character, controls)
    strength = 2 * character.carving * controls.erosion
    ground = erode(raised, COAST, strength, rounds=1, reach=3)
    return relief.drowned(ground, character, controls).clip(0, 1)
