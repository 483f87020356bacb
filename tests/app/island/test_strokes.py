import numpy as np
import pytest

from skerry import Recipe
from skerry.app.island import strokes
from skerry.app.sharing import SAFE_LINK, link_warning
from skerry.settings import paint

RADII = (0.025, 0.05, 0.08, 0.13)


def hand_path(dice):
    """A shaky curve, a pixel at a time on a map of 700. Its median length is a quarter of that."""
    steps = int(min(dice.lognormal(np.log(0.25), 0.7), 2) * 700) + 1
    bends = np.interp(
        np.arange(steps), np.arange(0, steps + 60, 60), dice.normal(0, 5, (steps + 119) // 60)
    )
    heading = dice.uniform(0, 2 * np.pi) + bends.cumsum() / 700
    path = np.stack([np.cos(heading), np.sin(heading)], axis=1).cumsum(axis=0) / 700
    return path - path.mean(axis=0) + dice.uniform(0.2, 0.8, 2) + dice.normal(0, 0.001, path.shape)


def painting(seed, radii):
    dice = np.random.default_rng(seed)
    return [
        strokes.stroke_along(str(dice.choice(paint.BRUSHES)), dice.choice(radii), hand_path(dice))
        for _ in range(200)
    ]


@pytest.mark.parametrize("radii", [RADII, RADII[:1]])
def test_two_hundred_strokes_fit_a_link_and_come_back_unchanged(radii):
    drawn = painting(0, radii)
    link = Recipe(preset="isle", paint="; ".join(map(str, drawn))).to_link()
    assert len(link) < SAFE_LINK - 100
    assert list(paint.read(Recipe.from_link(link).paint).strokes) == drawn


@pytest.mark.parametrize("radius", RADII)
def test_a_stroke_keeps_to_the_hands_path(radius):
    dice = np.random.default_rng(1)
    for _ in range(10):
        path = hand_path(dice).clip(0, 1)
        points = np.array(strokes.stroke_along("sea", radius, path).points)
        along = np.linspace(0, len(points) - 1, 1000)
        line = np.stack([np.interp(along, range(len(points)), axis) for axis in points.T], axis=1)
        away = np.linalg.norm(path[:, None] - line, axis=2).min(axis=1)
        assert away.max() < max(0.3 * radius, 0.01) + 0.008


def test_a_dab_a_loop_and_a_long_scribble_are_all_strokes():
    assert str(strokes.stroke_along("sea", 0.05, [(9, -0.001)] * 3)) == "sea 0.05 1.5,0"
    turn = np.linspace(0, 2 * np.pi, 99)
    loop = 0.5 + 0.3 * np.stack([np.cos(turn), np.sin(turn)], axis=1)
    assert len(strokes.stroke_along("sea", 0.05, loop).points) > 8
    scribble = np.random.default_rng(2).uniform(0, 1, (400, 2))
    assert len(strokes.stroke_along("sea", 0.05, scribble).points) <= strokes.MOST_POINTS


def test_changing_the_start_keeps_the_strokes():
    text = "mountain 0.08 0.4,0.3"
    at_sea = strokes.with_start(text, "sea")
    assert paint.read(at_sea).strokes == (paint.OPEN_SEA, *paint.read(text).strokes)
    assert strokes.with_start(at_sea, "sea") == at_sea
    assert strokes.with_start(at_sea, "seed") == text


def test_the_limits_are_told_before_they_are_reached():
    assert not link_warning(3000) and "3,500 of the 4,000" in link_warning(3500)
    assert "Nothing is lost" in link_warning(4001)
    dabs = ["sea 0.05 0.5,0.5"] * paint.MAX_STROKES
    assert strokes.is_full(";".join(dabs)) and not strokes.is_full(";".join(dabs[1:]))
