"""Quantum hardware on the Island and Tartan tabs: a fold of controls, and a bar below the picture.

A visit with no jobs and no counts builds nothing inside either.
"""

from skerry.app.hardware.bar import hardware_bar
from skerry.app.hardware.kept_jobs import kept_jobs_of
from skerry.app.kit import Fold
from skerry.app.state import State

__all__ = ["hardware_bar", "hardware_fold"]


def hardware_fold(state: State, part: str) -> Fold:
    return kept_jobs_of(state).fold(part)
