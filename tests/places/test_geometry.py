"""Regions, outlines and clipping on random fields, against SciPy and GDAL."""

import numpy as np
import pytest
from scipy import ndimage
from tests.places.surveys import run, shoelace

from skerry.places.clipping import Bounds, clipped_line, clipped_polygon
from skerry.places.masks import grown, regions
from skerry.places.outlines import outlines


@pytest.fixture(params=range(8))
def field(request):
    noise = np.random.default_rng(request.param).normal(size=(33, 33))
    return ndimage.gaussian_filter(noise, request.param / 4) + 0.01 * request.param


def test_regions_are_scipys(field):
    ours, (theirs, count) = regions(field > 0), ndimage.label(field > 0)
    assert len({*zip(ours.flat, theirs.flat, strict=True)}) == len(np.unique(ours)) == count + 1


def test_growing_is_a_maximum_filter(field):
    assert np.array_equal(grown(field, 2), ndimage.maximum_filter(field, 5))


@pytest.mark.slow
def test_outlines_hold_exactly_their_own_cells(field):
    from rasterio import Affine
    from rasterio.features import rasterize

    numbers = regions(field > 0)
    shapes = [
        ({"type": "Polygon", "coordinates": [ring.tolist() for ring in rings]}, number)
        for number, rings in outlines(field, numbers).items()
    ]
    drawn = rasterize(shapes, field.shape, transform=Affine(1, 0, -0.5, 0, -1, 0.5))
    assert np.array_equal(drawn[1:-1, 1:-1], numbers[1:-1, 1:-1])


@pytest.mark.parametrize("side", [8, 6.4])
def test_clipped_pieces_add_up_to_the_whole(field, side):
    edges = np.arange(0, 32, side)
    boxes = [Bounds(x, -y - side, x + side, -y) for x in edges for y in edges]
    for rings in list(outlines(field, regions(field > 0)).values())[:6]:
        pieces = [piece for box in boxes for piece in clipped_polygon(rings, box)]
        area = sum(shoelace(ring) for piece in pieces for ring in piece)
        assert area == pytest.approx(sum(map(shoelace, rings)), abs=0.05)
        assert all(shoelace(piece[0]) > 0 for piece in pieces)
    line = np.random.default_rng(0).uniform(0, 32, (20, 2)) * (1, -1)
    length = sum(run(piece)[-1] for box in boxes for piece in clipped_line(line, box))
    assert length == pytest.approx(run(line)[-1], abs=0.01)
