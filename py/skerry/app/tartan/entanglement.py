"""How entangled a tartan's rows are with its columns, from the exact state.

A pattern of rows times a pattern of columns is a plaid. Every state is a sum of plaids, and its
Schmidt decomposition is the shortest such sum. The entropy of their shares is the entanglement.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.generators.tartan.pattern import motif_of, shuffled, tartan_circuit
from skerry.portable import gray_grid
from skerry.portable.arithmetic import Floats
from skerry.quantum import statevector
from skerry.settings import Settings, weaves

ROUNDING_ERROR = 1e-12  # a smaller share counts as 0


class Entanglement(NamedTuple):
    """Each plaid's share of the state, largest first, before the weave's gates and after."""

    motif: Floats
    cloth: Floats


def entanglement(settings: Settings) -> Entanglement | None:
    """Between the rows and columns as they are drawn, so after any shuffle. None if empty."""
    if (circuit := tartan_circuit(settings)).is_empty:
        return None
    motif = motif_of(settings)
    before = np.sqrt(motif / motif.sum())
    after = np.asarray(statevector(circuit.build()))[gray_grid.basis_states(motif.shape)]
    return Entanglement(*(_shares(state, settings) for state in (before, after)))


def bits(shares: Floats) -> float:
    """The von Neumann entropy of either half."""
    present = shares[shares > 0]
    return abs(float(present @ np.log2(present)))


def sentence(found: Entanglement, weave: str) -> str:
    before, after = (round(bits(shares), 2) for shares in found)
    what = "the entanglement between rows and columns"
    most = f"out of {gray_grid.qubits_for(len(found.cloth))}"
    if before == after:
        cause = "These gates leave" if weaves.joins_qubits(weave) else "One-qubit gates leave"
        count = np.count_nonzero(found.cloth)
        plaids = "a single plaid" if count == 1 else f"a sum of {count} plaids"
        return f"{cause} {what} at the motif's {before:.2f} bits, {most}: the state is {plaids}."
    change = f"{what} from the motif's {before:.2f} bits to {after:.2f}, {most}"
    if after < before:
        return f"Two-qubit gates lower {change}: the state gathers into fewer plaids."
    return (
        f"Two-qubit gates raise {change}: the state spreads over more plaids, "
        "and it takes many to draw a slanting line."
    )


def _shares(amplitudes: NDArray[Any], settings: Settings) -> Floats:
    drawn = shuffled(amplitudes, settings.shuffle, settings.seed)
    shares = np.linalg.svd(drawn, compute_uv=False) ** 2
    return np.where(shares < ROUNDING_ERROR, 0, shares)
