from math import pi, tau
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from skerry.app import gate_list
from skerry.app.gate_list import ListedGate
from skerry.app.qubit import bloch_path
from skerry.app.qubit.diagram import diagram
from skerry.app.qubit.sphere import RADIUS, sphere
from skerry.quantum import bloch_vector


def state_after(gates):
    return np.array(bloch_vector(gate_list.circuit(gate_list.written(gates))))


@pytest.mark.parametrize("seed", range(5))
def test_each_arc_ends_where_the_simulator_says(seed):
    random = Random(seed)
    gates = [ListedGate(name) for name in "xyzhst"]
    gates += [ListedGate(f"r{axis}", random.uniform(-20, 20)) for axis in "xyzxyz"]
    random.shuffle(gates)
    for count, arc in enumerate(bloch_path.arcs(gates)):
        assert np.allclose(arc[0], state_after(gates[:count]))
        assert np.allclose(arc[-1], state_after(gates[: count + 1]))
        assert np.allclose(np.linalg.norm(arc, axis=1), 1)


def test_an_arc_goes_the_way_that_a_growing_angle_does():
    (arc,) = bloch_path.arcs([ListedGate("rx", 5.0)])
    angles = np.linspace(0, 5, len(arc))
    assert np.allclose(arc, [state_after([ListedGate("rx", float(angle))]) for angle in angles])


def test_a_huge_angle_is_drawn_in_few_points():
    (arc,) = bloch_path.arcs([ListedGate("ry", 1e11)])
    assert len(arc) <= 2 * tau / bloch_path.STEP + 2
    assert np.allclose(arc[-1], state_after([ListedGate("ry", 1e11)]), atol=1e-4)


@pytest.mark.parametrize(("azimuth", "across"), [(0, RADIUS), (90, 0), (180, -RADIUS)])
def test_y_points_right_when_x_points_at_the_eye(azimuth, across):
    gates = [ListedGate("rx", -pi / 2)]
    drawing = ElementTree.fromstring(f"<div>{sphere(gates, state_after(gates), 0, azimuth)}</div>")
    assert float(drawing.find(".//circle[@class='state']").get("cx")) == across
    assert drawing.find("p").text == "x = 0.000, y = 1.000, z = 0.000"


def test_the_diagram_has_a_button_for_each_gate():
    drawing = ElementTree.fromstring(diagram([ListedGate("h"), ListedGate("rx", pi / 2)], chosen=1))
    buttons = list(drawing.iter("button"))
    assert [" ".join("".join(each.itertext()).split()) for each in buttons] == [
        "Gate 1: H",
        "Gate 2: Rx π/2",
    ]
    assert [each.get("aria-pressed") for each in buttons] == ["false", "true"]
