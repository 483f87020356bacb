"""The functions and samplers that worlds use, against numpy and SciPy."""

from random import Random

import numpy as np
import pytest
from numpy.testing import assert_allclose

from skerry.portable.arithmetic import cos_sin, log
from skerry.portable.shots import binomial, multinomial
from skerry.quantum import plain


def test_cos_and_sin():
    x = np.linspace(-20, 20, 100_001)
    assert_allclose(cos_sin(x), [np.cos(x), np.sin(x)], atol=5e-15, rtol=0)
    assert cos_sin(0) == (1, 0)


def test_log():
    x = np.concatenate([np.geomspace(1e-300, 1e300, 10_001), np.linspace(0.5, 2, 10_001)])
    assert_allclose(log(x), np.log(x), rtol=1e-15)
    assert log(1) == 0


def fits_binomial(hits, shots, chance):
    from scipy import stats  # slow to import

    law = stats.binom(shots, chance)
    edges = np.unique([-1, *law.ppf(np.linspace(0.002, 0.998, 40)), shots]) + 0.5
    expected = np.diff(law.cdf(edges)) * len(hits)
    return stats.chisquare(np.histogram(hits, edges)[0], expected).pvalue > 0.001


CASES = [(1, 0.3), (19, 0.5), (20, 0.5), (100, 0.11), (1000, 0.996), (10**4, 0.7)]
CASES += [(10**9, 0.25), (10**9, 3e-9)]


@pytest.mark.slow
@pytest.mark.parametrize(("shots", "chance"), CASES)
def test_array_shots_are_binomial(shots, chance):
    hits = binomial(shots, np.full(100_000, chance), np.random.default_rng(0).random)
    assert fits_binomial(hits, shots, chance)


@pytest.mark.slow
@pytest.mark.parametrize(("shots", "chance"), CASES)
def test_plain_shots_are_binomial(shots, chance):
    random = Random(0)
    assert fits_binomial(
        [plain.binomial(shots, chance, random) for _ in range(2000)], shots, chance
    )


@pytest.mark.parametrize(("shots", "chance"), CASES)
def test_shots_have_the_binomial_mean_and_variance(shots, chance):
    random, draws = Random(0), 400
    for hits in (
        binomial(shots, np.full(draws, chance), np.random.default_rng(0).random),
        [plain.binomial(shots, chance, random) for _ in range(draws)],
    ):
        variance = shots * chance * (1 - chance)
        assert np.mean(hits) == pytest.approx(shots * chance, abs=4 * np.sqrt(variance / draws))
        assert np.var(hits) == pytest.approx(variance, rel=0.3)


def test_certain_and_impossible_outcomes_stay_so():
    chances = np.array([0, 1, 1 + 1e-15, 1e-320])
    assert binomial(7, chances, np.random.default_rng(0).random).tolist() == [0, 7, 7, 0]


@pytest.mark.slow
def test_multinomial_shares_out_every_shot():
    from scipy import stats

    random = np.random.default_rng(0)
    chances = random.dirichlet(np.ones(64))
    chances = np.concatenate([chances, np.zeros(64)])
    counts = multinomial(10**7, chances, random.random)
    assert counts[:64].sum() == counts.sum() == 10**7
    assert stats.chisquare(counts[:64], chances[:64] * 10**7).pvalue > 0.01
