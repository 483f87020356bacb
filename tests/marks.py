"""Marks for single cases of a parametrized test."""

import pytest

from skerry.generators.landscape.editions import EDITIONS
from skerry.generators.landscape.presets import PRESETS


def slow(*values):
    """One case that only the full run takes."""
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_except(cases, *quick):
    """All the cases, of which plain `pytest` takes only the `quick` ones."""
    return [case if case in quick else slow(case) for case in cases]


def landscapes(quick="", but=""):
    """Each landscape's preset with each edition that has it. One preset may be quick."""
    return [
        (name, edition) if name == quick else slow(name, edition)
        for name, preset in PRESETS.items()
        for edition in EDITIONS
        if edition >= preset.edition and name != but
    ]
