import numpy as np

from skerry.render.sheet import PAPER, sheet


def test_pictures_are_tiled_in_reading_order_on_paper():
    page = sheet([np.full((4, 4, 3), shade, np.uint8) for shade in range(5)], 3)
    assert page.shape == (9, 14, 3)
    assert page[::5, ::5, 0].tolist() == [[0, 1, 2], [3, 4, PAPER[0]]]
    assert tuple(page[4, 0]) == PAPER


def test_spare_columns_are_left_out():
    assert sheet([np.zeros((4, 4, 3), np.uint8)], 4).shape == (4, 4, 3)
