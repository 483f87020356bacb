"""Marks for single cases of a parametrized test."""

import pytest


def slow(*values):
    """One case that only the full run takes."""
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_except(cases, *quick):
    """All the cases, of which plain `pytest` takes only the `quick` ones."""
    return [case if case in quick else slow(case) for case in cases]
