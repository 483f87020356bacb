import pytest

from skerry.app.tartan.neighbours import one_bit_neighbours
from skerry.terrain.grid import bit_string


@pytest.mark.parametrize("side", [4, 8, 16])
def test_each_neighbour_differs_in_its_own_qubit(side):
    bits = [bit_string(x, y, (side, side)) for y in range(side) for x in range(side)]
    for cell, others in enumerate(one_bit_neighbours(side)):
        differences = [int(bits[cell], 2) ^ int(bits[other], 2) for other in others]
        assert differences == [2**qubit for qubit in range(len(bits[0]))]


def test_a_corner_touches_the_opposite_edges_and_two_far_cells():
    assert sorted(one_bit_neighbours(8)[0]) == [1, 3, 7, 8, 24, 56]
