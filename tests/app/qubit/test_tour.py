from math import sqrt

import pytest

from skerry.app import gate_list
from skerry.app.qubit import tour
from skerry.app.qubit.measuring import measure
from skerry.recipe import Recipe

R = sqrt(0.5)
BLOCH_VECTORS = {
    "": (0, 0, 1),
    "x x": (0, 0, 1),
    "x": (0, 0, -1),
    "rx(pi)": (0, 0, -1),
    "x h ry(-pi/2)": (0, 0, -1),
    "h": (1, 0, 0),
    "ry(pi/2)": (1, 0, 0),
    "x h": (-1, 0, 0),
    "rx(-pi/8)": (0, 0.38268, 0.92388),
    "rx(-pi/4)": (0, R, R),
    "rx(-pi/2)": (0, 1, 0),
    "rx(pi/4)": (0, -R, R),
    "ry(pi/4)": (R, 0, R),
    "ry(pi/2) rz(pi/4)": (R, R, 0),
    "ry(pi/2) rz(pi/2)": (0, 1, 0),
}


def test_the_tour_visits_each_circuit_once():
    assert sorted(Recipe(qubit=stop.gates).qubit for stop in tour.STOPS) == sorted(BLOCH_VECTORS)


@pytest.mark.parametrize(("gates", "vector"), BLOCH_VECTORS.items())
def test_measurements_give_the_bloch_vector(gates, vector):
    for axis, component in zip("xyz", vector, strict=True):
        readings = measure(gate_list.circuit(gates), axis, 10**6, 0.0, "tour")
        assert 1 - 2 * readings.chance_of_one == pytest.approx(component, abs=1e-5)
        assert 1 - 2 * readings.ones / readings.shots == pytest.approx(component, abs=5e-3)


def test_a_stop_is_known_by_its_circuit():
    assert [tour.stop_number(stop.gates) for stop in tour.STOPS] == list(range(15))
    assert tour.stop_number("rx(45°)") == tour.stop_number("rx(pi/4)")
    assert tour.stop_number("h t") is None


def test_the_chances_that_a_stop_quotes_are_those_under_its_bars():
    for stop in tour.STOPS[8:10]:
        chance = measure(gate_list.circuit(stop.gates), "z", 1, 0.0, "").chance_of_one
        assert f"{chance:.3f}" in tour.STOPS[9].lesson
