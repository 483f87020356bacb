from math import pi

import pytest

from skerry.app.gate_list import ListedGate, read, spliced, written


def test_gates_survive_being_written():
    gates = [ListedGate("h"), ListedGate("rx", pi / 4), ListedGate("rz", -0.123456789012345)]
    assert written(gates) == "h rx(pi/4) rz(-0.123456789012345)"
    assert read(written(gates)) == gates


def test_an_edit_leaves_the_other_gates_as_typed():
    text = "rx(45°) h ry(1 + 2)"
    assert spliced(text, 1, 2) == "rx(45°) ry(1 + 2)"
    assert spliced(text, 1, 2, ListedGate("rz", pi)) == "rx(45°) rz(pi) ry(1 + 2)"
    assert spliced(text, 3, 3, ListedGate("t")) == f"{text} t"


@pytest.mark.parametrize(
    ("angle", "label"), [(None, ""), (0.0, "0°"), (-pi / 8, "−π/8"), (1.0, "57.3°"), (pi, "π")]
)
def test_angle_labels(angle, label):
    assert ListedGate("rx", angle).angle_label == label
