from itertools import product

import pytest

from skerry.app.tartan.neighbours import one_bit_neighbours
from skerry.portable.gray_grid import bit_string


@pytest.mark.parametrize("side", [4, 8, 16])
def test_each_neighbour_differs_in_its_own_qubit(side):
    def state(row, column):
        return int(bit_string(column, row, (side, side)), 2)

    for cell in product(range(side), repeat=2):
        flips = [state(*cell) ^ state(*other) for other in one_bit_neighbours(*cell, side)]
        assert flips == [2**qubit for qubit in range((side * side - 1).bit_length())]


def test_a_corner_touches_the_opposite_edges_and_two_far_cells():
    assert sorted(one_bit_neighbours(0, 0, 8)) == [(0, 1), (0, 3), (0, 7), (1, 0), (3, 0), (7, 0)]
