import numpy as np
import pytest

from skerry import Recipe
from skerry.ground.record import Ground
from skerry.render.normals import normals
from skerry.window import Window


def normals_of(heights, width, relief):
    return normals(Window.of(Recipe(width=width, relief=relief), Ground(heights), 0))


def test_ground_that_rises_eastward_at_45_degrees_faces_west():
    heights = np.tile(np.linspace(0, 1, 5), (5, 1))
    assert normals_of(heights, 100, 100) == pytest.approx(
        np.tile([-1, 0, 1], (5, 5, 1)) / np.sqrt(2)
    )


def test_ground_that_rises_southward_faces_north():
    heights = np.tile(np.linspace(0, 1, 5), (5, 1)).T
    assert normals_of(heights, 400, 300)[2, 2] == pytest.approx([0, 0.6, 0.8])


def test_normals_have_unit_length():
    heights = np.random.default_rng(0).random((20, 20))
    assert np.linalg.norm(normals_of(heights, 1, 10_000), axis=2) == pytest.approx(1, abs=1e-6)
