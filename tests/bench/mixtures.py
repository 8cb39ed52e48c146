"""Mixture models as a NumPy user would write them for speed: in float32, on
blocks of frames that stay in the cache."""
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
BLOCK = 512


def packed(weights: Floats, means: Floats, variances: Floats) -> Floats:
    """Columns that take [x, x^2, 1] to each component's log density."""
    constants = np.log(weights.ravel()) - 0.5 * (
        np.log(2 * np.pi * variances) + means**2 / variances).sum(1)
    rows = np.column_stack([means / variances, -0.5 / variances, constants])
    return np.ascontiguousarray(rows.T, dtype=np.float32)


def expanded(x: Floats) -> Floats:
    return np.concatenate([x, x * x, np.ones_like(x[:, :1])], axis=1)


def exponentiate(densities: Floats, axis: int) -> tuple[Floats, Floats]:
    """In place. Returns the sums and the log-likelihoods."""
    top = densities.max(axis, keepdims=True)
    densities -= top
    np.maximum(densities, -60, out=densities)  # denormals are slow
    sums = np.exp(densities, out=densities).sum(axis, keepdims=True)
    return sums, top + np.log(sums)


def em_means(model: Floats, x: Floats) -> NDArray[np.float64]:
    """A pass that gathers all the statistics, and the means that follow."""
    statistics = np.zeros(model.shape)
    for first in range(0, len(x), BLOCK):
        terms = expanded(x[first:first + BLOCK])
        shares = terms @ model
        sums, _ = exponentiate(shares, 1)
        statistics += (terms / sums).T @ shares
    return (statistics[:x.shape[1]] / statistics[-1]).T


def five_best(models: Floats, terms: Floats) -> NDArray[np.intp]:
    """`models` is component x term x model, the background model first."""
    return np.argpartition(terms @ models[:, :, 0].T, -5, axis=1)[:, -5:]


def ratios(densities: Floats) -> Floats:
    """Each model's score, from densities by rank, frame and model."""
    means = exponentiate(densities, 0)[1][0].mean(0)
    return means[1:] - means[0]


def gathered_scores(models: Floats, x: Floats) -> Floats:
    """Vectorised: each frame gathers its components from all the models."""
    terms = expanded(x)
    best = five_best(models, terms).T
    step = 8
    return ratios(np.concatenate([
        (terms[t:t + step, None] @ models[best[:, t:t + step]])[:, :, 0]
        for t in range(0, len(x), step)], axis=1))


def grouped_scores(models: Floats, x: Floats) -> Floats:
    """Quicker on long tests: a matrix product for each component."""
    terms = expanded(x)
    best = five_best(models, terms)
    densities = np.empty((5, len(x), models.shape[2]), np.float32)
    for component in np.unique(best):
        frames, ranks = np.nonzero(best == component)
        densities[ranks, frames] = terms[frames] @ models[component]
    return ratios(densities)
