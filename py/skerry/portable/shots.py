"""Readout noise and shots for whole arrays, with the same draws on every machine.

numpy's samplers call the platform's `log`, so worlds cannot use them. The cost here does not grow
with the number of shots.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from skerry.portable.arithmetic import Floats, log

Uniform: TypeAlias = Callable[[int], Floats]  # that many draws from [0, 1)

CHUNK = 2**16
FEW_HITS = 10  # the rejection method holds from this mean upwards
SMALL_FACTORIALS = np.cumsum(log(np.arange(32).clip(1)))
LOG_ROOT_TAU = 0.9189385332046728


def misread(chances: Floats, flips: Sequence[float]) -> Floats:
    """Probabilities [basis state, *batch] when qubit q is misread with probability flips[q]."""
    for qubit, flip in enumerate(flips):
        if flip:
            pairs = chances.reshape(-1, 2, 1 << qubit, *chances.shape[1:])
            chances = ((1 - flip) * pairs + flip * pairs[:, ::-1]).reshape(chances.shape)
    return chances


def multinomial(shots: int, chances: Floats, uniform: Uniform) -> Floats:
    """Counts for 2ⁿ outcomes: share the shots between the two halves, and so on down."""
    levels = [chances]
    while len(levels[-1]) > 1:
        levels.append(levels[-1][::2] + levels[-1][1::2])
    counts = np.full(1, float(shots))
    for whole, parts in zip(levels[:0:-1], levels[-2::-1], strict=True):
        first = binomial(counts, parts[::2] / np.where(whole > 0, whole, 1), uniform)
        counts = np.stack([first, counts - first], axis=1).ravel()
    return counts


def binomial(shots: float | Floats, chances: Floats, uniform: Uniform) -> Floats:
    """For each chance, how many of the shots hit."""
    every_shots, every_chance = np.broadcast_to(shots, chances.shape).flat, chances.reshape(-1)
    result = np.empty(chances.size)
    for start in range(0, chances.size, CHUNK):
        chunk = slice(start, start + CHUNK)
        n, chance = every_shots[chunk].astype(float), every_chance[chunk].clip(0, 1)
        rarer = np.minimum(chance, 1 - chance)
        hits = np.zeros(len(n))
        few, many = (n * rarer > 0) & (n * rarer < FEW_HITS), n * rarer >= FEW_HITS
        hits[few] = _by_waiting(n[few], rarer[few], uniform)
        hits[many] = _by_rejection(n[many], rarer[many], uniform)
        result[chunk] = np.where(chance > 0.5, n - hits, hits)
    return result.reshape(chances.shape)


def _by_waiting(n: Floats, p: Floats, uniform: Uniform) -> Floats:
    """Skip from one hit to the next, by geometric gaps, until the shots run out."""
    hits, left = np.zeros(len(n)), n.copy()
    # 1 - p would lose a tiny p, for which -log(1 - p) is p(1 + p/2).
    rate = np.where(p < 1e-6, np.maximum(p, 1e-200) * (1 + p / 2), -log(1 - p))
    active = np.arange(len(n))
    while active.size:
        left[active] -= np.floor(-log(1 - uniform(active.size)) / rate[active]) + 1
        active = active[left[active] >= 0]
        hits[active] += 1
    return hits


def _by_rejection(all_n: Floats, all_p: Floats, uniform: Uniform) -> Floats:
    """Hörmann's transformed rejection (BTRS, 1993). The constants and letters are his."""
    hits = np.empty(len(all_n))
    active = np.arange(len(all_n))
    while active.size:
        n, p = all_n[active], all_p[active]
        spread = np.sqrt(n * p * (1 - p))
        b = 1.15 + 2.53 * spread
        a = -0.0873 + 0.0248 * b + 0.01 * p
        u, v = uniform(active.size) - 0.5, 1 - uniform(active.size)
        margin = np.maximum(0.5 - abs(u), 1e-17)
        k = np.floor((2 * a / margin + b) * u + n * p + 0.5)
        possible = (k >= 0) & (k <= n)
        accepted = possible & (margin >= 0.07) & (v <= 0.92 - 4.2 / b)
        unsure = possible & ~accepted
        bound = v * (2.83 + 5.1 / b) * spread / (a / (margin * margin) + b)
        accepted[unsure] = log(bound[unsure]) <= _log_odds(k[unsure], n[unsure], p[unsure])
        hits[active[accepted]] = k[accepted]
        active = active[~accepted]
    return hits


def _log_odds(k: Floats, n: Floats, p: Floats) -> Floats:
    """log of the chance of k hits over that of the likeliest number."""
    mode = np.floor((n + 1) * p)
    top, rest, hits, misses = _log_factorial(np.stack([mode, n - mode, k, n - k]))
    odds: Floats = top + rest - hits - misses + (k - mode) * log(p / (1 - p))
    return odds


def _log_factorial(k: Floats) -> Floats:
    x = k + 1
    stirling = (x - 0.5) * log(x) - x + LOG_ROOT_TAU + (1 / 12 - 1 / (360 * x * x)) / x
    last = len(SMALL_FACTORIALS) - 1
    return np.where(k <= last, SMALL_FACTORIALS[k.clip(0, last).astype(int)], stirling)
