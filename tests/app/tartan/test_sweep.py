from itertools import islice
from math import pi

import numpy as np
import pytest

from skerry.app.tartan.sweep import SECONDS_PER_RIGHT_ANGLE, glide, stops


@pytest.mark.parametrize(
    ("angle", "right_angles"),
    [(-1, [1, 2, 1, 0, 1]), (0, [1, 2, 1, 0, 1]), (pi / 2, [2, 1, 0, 1, 2]), (pi, [1, 0, 1, 2, 1])],
)
def test_playing_goes_on_from_where_the_angle_is(angle, right_angles):
    assert list(islice(stops(angle), 5)) == [count * pi / 2 for count in right_angles]


def test_a_glide_slows_down_and_arrives_exactly():
    angles = [glide(0, pi / 2, time) for time in np.linspace(0, SECONDS_PER_RIGHT_ANGLE, 21)]
    steps = np.diff(angles)
    assert (angles[0], angles[-1]) == (0, pi / 2)
    assert 0 < steps.min() <= steps[-1] < steps.max() / 5


def test_a_glide_of_no_length_is_over_at_once():
    assert glide(pi, pi, 0) == pi
