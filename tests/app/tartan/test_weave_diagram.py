from itertools import pairwise
from math import pi
from xml.etree import ElementTree

import pytest

from skerry.app.tartan.weave_diagram import diagram
from skerry.settings import weaves


def drawn(weave, side=4):
    return ElementTree.fromstring(
        diagram(weaves.gates(weave, "y", side, pi / 4), side.bit_length() - 1)
    )


def test_each_gate_lies_on_its_wires_in_order():
    svg = drawn("h rows[1]; ry(angle) cols[0]; t rows[1]; cx rows[1] cols[1]; crx(-pi) q2 q0")
    wires = {text.get("y"): text.text for text in svg.findall("text[@class='name']")}
    boxes = [text for text in svg.iter("text") if text.text not in ("Motif", *wires.values())]
    assert [(box.text, wires[box.get("y")]) for box in boxes] == [
        ("H", "rows[1]"),
        ("Ry π/4", "cols[0]"),
        ("T", "rows[1]"),
        ("Rx −π", "rows[0]"),
    ]
    control, target, last_control = svg.iter("circle")
    assert [wires[each.get("cy")] for each in (control, target, last_control)] == [
        "rows[1]",
        "cols[1]",
        "cols[0]",
    ]
    h, ry, t, crx = (float(box.get("x")) for box in boxes)
    assert h == ry < t < float(control.get("cx")) < crx


@pytest.mark.parametrize("weave", [*weaves.WEAVES, "h rows[9:]", "swap; cz; crx(1); rz(i) " * 5])
def test_no_boxes_overlap_or_leave_the_drawing(weave):
    svg, by_wire = drawn(weave, 32), {}
    for box in svg.iter("rect"):
        left = float(box.get("x"))
        by_wire.setdefault(box.get("y"), []).append((left, left + float(box.get("width"))))
    for spans in by_wire.values():
        assert all(one[1] < other[0] for one, other in pairwise(spans))
        assert spans[-1][1] < float(svg.get("width"))
