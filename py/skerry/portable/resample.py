"""Linear interpolation of a grid, with the same bits on every machine."""

import numpy as np

from skerry.portable.arithmetic import Floats


def resample(field: Floats, shape: tuple[int, int]) -> Floats:
    """The field at another resolution. Its corner samples stay on the corners."""
    rows, columns = (
        sample_positions(old, new) for old, new in zip(field.shape, shape, strict=True)
    )
    return interpolate(field, rows, columns)


def sample_positions(old: int, new: int) -> Floats:
    """Where `new` samples lie among `old` ones that have the same ends."""
    return np.arange(new) * float(old - 1) / max(new - 1, 1)


def interpolate(field: Floats, rows: Floats, columns: Floats) -> Floats:
    """The field where fractional rows and columns cross. Past its edge it stays level."""
    return _along(_along(field, columns, axis=1), rows, axis=0)


def bilinear(grid: Floats, rows: Floats, columns: Floats) -> Floats:
    """A square grid at points between its cells."""
    row, column = (np.floor(at).clip(0, len(grid) - 2).astype(np.intp) for at in (rows, columns))
    down, across = (rows - row).clip(0, 1), (columns - column).clip(0, 1)
    upper, lower = (
        grid[at, column] + across * (grid[at, column + 1] - grid[at, column])
        for at in (row, row + 1)
    )
    blend: Floats = upper + down * (lower - upper)
    return blend


def _along(field: Floats, positions: Floats, axis: int) -> Floats:
    before = np.floor(positions).astype(np.intp)
    low = field.take(before, axis, mode="clip").astype(np.result_type(field, 1.0), copy=False)
    result: Floats = field.take(before + 1, axis, mode="clip") - low
    result *= np.expand_dims(positions - before, 1 - axis).astype(result.dtype)
    result += low
    return result
