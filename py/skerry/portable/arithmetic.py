"""Functions that give the same bits on every machine.

IEEE 754 fixes the results of + − × ÷ and sqrt, but not of cos, sin or log, so a link could open a
different world in the browser. These are power series in the fixed operations alone.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]

SINE_SERIES = [(-1) ** k / math.factorial(2 * k + 1) for k in range(8)]
ARTANH_SERIES = [1 / (2 * k + 1) for k in range(11)]
LOG_TWO = 0.6931471805599453


def cos_sin(x: ArrayLike) -> tuple[Floats, Floats]:
    """The cosine and sine, to within about 1e-15."""
    x = np.asarray(x, dtype=float)
    # The series is short for a quarter of an angle in ±π; doubling twice gives the whole.
    quarter = (x - np.rint(x * (1 / math.tau)) * math.tau) * 0.25
    sin = _odd_series(SINE_SERIES, quarter)
    square = sin * sin
    sin *= np.sqrt(1 - square)
    cos = 0.5 - square  # cos and sin now hold half of their values at half the angle
    return 1 - 8 * (sin * sin), 8 * (sin * cos)


def log(x: ArrayLike) -> Floats:
    """The natural logarithm of positive numbers."""
    x = np.asarray(x, dtype=float)
    exponent = np.frexp(x * math.sqrt(0.5))[1]
    near_one = np.ldexp(x, -exponent)
    series = _odd_series(ARTANH_SERIES, (near_one - 1) / (near_one + 1))
    logarithm: Floats = 2 * series + exponent * LOG_TWO
    return logarithm


def _odd_series(coefficients: list[float], x: Floats) -> Floats:
    """c₀x + c₁x³ + c₂x⁵ + …, by Horner's rule."""
    square = x * x
    total = square * coefficients[-1]
    for coefficient in reversed(coefficients[1:-1]):
        total += coefficient
        total *= square
    total += coefficients[0]
    total *= x
    return total
