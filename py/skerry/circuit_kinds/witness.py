"""The entanglement witness |XX| + |YY| + |ZZ|. It is at most 1 for a pair that is not entangled."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.generators.family import Outcome
from skerry.portable.arithmetic import Floats

STANDARD_ERRORS = 3  # by which a measured witness must pass 1


class Witnesses(NamedTuple):
    """One for each pair of neighbours in a chain."""

    values: Floats
    errors: Floats  # standard ones, from the scatter of the shots

    @property
    def is_witnessed(self) -> NDArray[np.bool_]:
        return self.values - STANDARD_ERRORS * self.errors > 1


def measured_witnesses(outcome: Outcome) -> Witnesses | None:
    """None unless the device measured along all three axes."""
    if len(outcome.chances) < 3:
        return None
    # Agresti and Coull's extra shots, without which a few that all agree would seem certain.
    shots = outcome.shots + STANDARD_ERRORS**2
    correlations = (1 - 2 * outcome.chances) * (outcome.shots / shots)
    variances = (1 - correlations * correlations) / shots
    return Witnesses(np.abs(correlations).sum(axis=0), np.sqrt(variances.sum(axis=0)))
