import numpy as np
import pytest
from scipy import ndimage, sparse
from scipy.sparse.linalg import spsolve

from skerry.portable.drainage import Drainage


@pytest.fixture(params=range(4))
def ground(request):
    """Noise, which is full of hollows. The last is terraced, and so full of ties too."""
    heights = np.random.default_rng(request.param).random((24, 24), np.float32)
    heights = np.round(heights, 1) if request.param == 3 else heights
    return np.pad(heights, 1)


def way_down(drainage, node):
    path = []
    while node != drainage.sea:
        assert node not in path
        path.append(node)
        node = drainage.receivers[node]
    return path


def test_all_water_gets_to_the_sea_through_neighbours(ground):
    drainage = Drainage(ground, 0.02)
    steps = np.subtract(divmod(drainage.cells, 26), divmod(drainage.targets, 26))
    assert (np.abs(steps).max(axis=0) == 1).all()
    assert (ground.take(drainage.targets[drainage.receivers[:-1] == drainage.sea]) <= 0.02).all()


def test_catchment_counts_the_cells_upstream(ground):
    drainage = Drainage(ground, 0.02)
    visits = np.concatenate([way_down(drainage, node) for node in range(drainage.sea)])
    assert np.array_equal(drainage.catchment()[:-1], np.bincount(visits))


def test_hollows_spill_at_their_lowest_pass(ground):
    def flood(neighbours):
        level = np.where(ground > 0.02, np.inf, ground)
        for _ in range(200):
            level = np.maximum(ground, ndimage.minimum_filter(level, footprint=neighbours))
        return level

    drainage = Drainage(ground, 0.02)
    spill = drainage.scatter(drainage.highest_downstream(drainage.gather(ground, 0)), ground)
    # Water runs to eight neighbours, but passes are sought between four.
    assert (flood(np.ones((3, 3))) <= spill).all()
    assert (spill <= flood(ndimage.generate_binary_structure(2, 1))).all()


def test_settle_solves_its_linear_system(ground):
    drainage = Drainage(ground, 0.02)
    heights, count = drainage.gather(ground, 0.02), drainage.sea + 1
    pull = 0.3 * np.sqrt(drainage.catchment())
    downstream = sparse.csr_array((pull, (np.arange(count), drainage.receivers)), (count, count))
    expected = spsolve((sparse.diags_array(1 + pull) - downstream).tocsc(), heights)
    assert drainage.settle(heights, pull) == pytest.approx(expected, abs=1e-5)


def test_a_map_with_no_land_has_an_empty_tree():
    assert Drainage(np.zeros((9, 9), np.float32), 0.5).catchment().tolist() == [0]
