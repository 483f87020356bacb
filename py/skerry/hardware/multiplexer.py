"""Turn one qubit by a different angle for each pattern of the others, with few CX gates.

A CX reverses the sense of every later turn wherever its control is 1. So the chain
turn, CX, turn, ..., CX, turn adds up its turns with signs that depend on the pattern. Serving all
2ⁿ patterns takes 2ⁿ − 1 links, but a sparse state holds only a few, and a short chain fits those.
"""

import numpy as np
from numpy.typing import NDArray

CHAINS_KEPT = 24
NEGLIGIBLE = 1e-20  # a squared error in radians

Chain = tuple[int, ...]


def shortest_chains(
    patterns: NDArray[np.int64], angles: NDArray[np.float64], controls: list[int], longest: int
) -> list[Chain]:
    """Find orders of controls whose turns can add up to `angles`; none if all exceed `longest`.

    This is a beam search. Each link offers one more vector of signs, and a chain is finished when
    the angles lie in the span of its vectors.
    """
    if len(angles) < 2 or np.var(angles) < NEGLIGIBLE:
        return [()]
    if not controls:
        return []
    flips = _signs(patterns, controls)
    chains: list[Chain] = [()]
    senses = np.ones((1, len(angles)))
    spans = senses[:, None] / np.sqrt(len(angles))  # orthonormal: [chain, vector, pattern]
    errors = (angles - angles.mean())[None]
    for _ in range(longest):
        offered = senses[:, None] * flips  # [chain, control, pattern]
        new = offered - offered @ spans.swapaxes(1, 2) @ spans
        lengths = np.linalg.norm(new, axis=2, keepdims=True)
        new /= np.where(lengths > 1e-7, lengths, np.inf)
        left = errors[:, None] - new * (new @ errors[:, :, None])
        misfit = (left * left).sum(axis=2)
        if misfit.min() < NEGLIGIBLE:
            finished = np.argwhere(misfit < NEGLIGIBLE).tolist()
            return [(*chains[chain], controls[control]) for chain, control in finished]
        best = np.argsort(misfit, axis=None, kind="stable")[:CHAINS_KEPT]
        chain, control = np.divmod(best, len(controls))
        chains = [(*chains[a], controls[b]) for a, b in zip(chain, control, strict=True)]
        senses, errors = offered[chain, control], left[chain, control]
        spans = np.concatenate([spans[chain], new[chain, control, None]], axis=1)
    return []


def chain_angles(
    patterns: NDArray[np.int64], angles: NDArray[np.float64], chain: Chain
) -> list[float]:
    """Solve for the turn before each link of a chain, and the one after its last."""
    senses = np.vstack([np.ones(len(angles)), _signs(patterns, list(chain))]).cumprod(axis=0)
    return [float(turn) for turn in np.linalg.lstsq(senses.T, angles)[0]]


def _signs(patterns: NDArray[np.int64], controls: list[int]) -> NDArray[np.float64]:
    return 1.0 - 2 * (patterns >> np.array(controls, dtype=np.int64)[:, None] & 1)
