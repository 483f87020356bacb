"""One level designer's brief, in paint and pins, holds whatever the seed."""

import numpy as np
import pytest
from tests.generators.landscape import measures

pytestmark = pytest.mark.slow

PAINT = """
    sea 1 0.5,0.5
    lowland 0.15 0.33,0.36 0.66,0.34 0.62,0.55 0.33,0.66
    sea 0.05 0.8,0.8 0.68,0.68
    mountain 0.08 0.35,0.32 0.33,0.37
    mountain 0.07 0.63,0.34
    lake 0.022 0.35,0.38
    river 0.004 0.35,0.38 0.33,0.52 0.26,0.6
    cliff 0.01 0.29,0.43 0.39,0.45
    level 0.018 0.62,0.62
    level 0.022 0.46,0.62
"""
PINS = (
    "capital 0.62,0.62 Kingsport; harbour 0.652,0.652; town 0.5,0.22; road 0.495,0.35;"
    " lighthouse 0.25,0.75"
)


def at(x, y):
    """From map widths to the features' metres."""
    return np.array([x - 0.5, 0.5 - y]) * 4000


def verdicts(world):
    """Whether each part of the brief holds."""

    def near(kind, x, y, within_m):
        """The features of a kind that have a point so near."""
        for each in world.features["features"]:
            if each["properties"]["kind"] == kind:
                shape, points = each["geometry"]["type"], each["geometry"]["coordinates"]
                points = np.atleast_2d(points[0] if shape == "Polygon" else points)
                if np.hypot(*(points[:, :2] - at(x, y)).T).min() < within_m:
                    yield each["properties"]

    def disc(x, y, radius):
        down, across = np.indices(world.heights.shape) / (len(world.heights) - 1)
        return np.hypot(across - x, down - y) < radius

    metres, arena, lake = measures.metres(world), disc(0.46, 0.62, 0.022), disc(0.35, 0.38, 0.01)
    peaks_m = [metres[disc(x, y, 0.06)].max() for x, y in ((0.35, 0.32), (0.63, 0.34))]
    return {
        "capital": any(each["name"] == "Kingsport" for each in near("town", 0.62, 0.62, 40)),
        "harbour": any(near("harbour", 0.62, 0.62, 300)),
        "bay": not measures.land(world)[disc(0.7, 0.7, 0.025)].any(),
        "pass": min(peaks_m) > np.median(metres[disc(0.495, 0.35, 0.01)]) + 50,
        "road": any(near("road", 0.495, 0.35, 40)),
        "high lake": any(each["level"] > 60 for each in near("lake", 0.35, 0.38, 140))
        and world.water[lake].all()
        and not measures.undrained(world)[lake].any(),
        "waterfall": any(each["height"] > 10 for each in near("waterfall", 0.341, 0.44, 100)),
        "arena": np.ptp(metres[arena]) <= 0.25 and not world.water[arena].any(),
        "lighthouse": any(near("lighthouse", 0.25, 0.75, 40)),
    }


@pytest.mark.parametrize("seed", ["brief 0", "brief 1"])
def test_the_brief_holds(make, seed):
    world = make(seed=seed, size=257, paint=PAINT, pins=PINS)
    assert [part for part, holds in verdicts(world).items() if not holds] == []
