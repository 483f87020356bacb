import pytest

from skerry.app.gate_list import circuit
from skerry.app.qubit.measuring import measure


def test_the_listed_shots_are_the_counted_ones():
    readings = measure(circuit("h"), "z", 60, 0.0, "arran")
    assert len(readings.first_shots) == 60
    assert 0 < readings.ones == readings.first_shots.count("1") < 60


def test_shots_follow_the_seed_and_differ_between_axes():
    def shots(axis, seed):
        return measure(circuit("h"), axis, 1000, 0.0, seed).first_shots

    assert shots("z", "arran") == shots("z", "arran")
    assert shots("z", "arran") != shots("z", "bute")
    assert shots("z", "arran") != shots("y", "arran")


def test_readout_noise_flips_shots_but_not_the_exact_chance():
    readings = measure(circuit(""), "z", 10**9, 0.1, "arran")
    assert readings.chance_of_one == 0
    assert readings.ones / 10**9 == pytest.approx(0.1, abs=1e-4)
    assert len(readings.first_shots) == 100
