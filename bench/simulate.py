"""Simulated data for the models in bench/models. Each function is named after its model."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

Data = dict[str, int | np.ndarray]


def predictors(random: Generator, rows: int, columns: int, correlation: float = 0.3) -> np.ndarray:
    """Returns standard normal columns, each pair of which has the given correlation."""
    shared = random.normal(size=(rows, 1))
    return np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * random.normal(size=(rows, columns))


def regression(X: np.ndarray, **others: int | np.ndarray) -> Data:
    return {"N": X.shape[0], "K": X.shape[1], "X": X} | others


def coin_flips(random: Generator, logits: np.ndarray) -> np.ndarray:
    return (random.logistic(size=len(logits)) < logits).astype(int)


def linear(random: Generator) -> Data:
    X = predictors(random, 500, 3) * [15, 3, 0.5] + [100, 23, 1]
    return regression(X, y=random.normal(26 + X @ [0.6, 0.2, 6], 18))


def collinear(random: Generator) -> Data:
    X = predictors(random, 5000, 24, correlation=0.98)
    X -= X.mean(axis=0)
    return regression(X, y=random.normal(8 + X @ random.normal(0, 0.3, 24), 0.12))


def robust(random: Generator) -> Data:
    X = predictors(random, 1000, 4)
    return regression(X, y=1 + X @ [0.5, -1, 0, 2] + 0.7 * random.standard_t(4, len(X)))


def logistic(random: Generator) -> Data:
    X = predictors(random, 3000, 6)
    return regression(X, y=coin_flips(random, 0.3 + X @ [-0.9, 0.5, 0.2, 0, 0.3, -0.1]))


def counts(random: Generator) -> Data:
    X = predictors(random, 1000, 4)
    means = np.exp(1.5 + X @ [0.4, -0.3, 0.2, 0])
    return regression(X, y=random.poisson(random.gamma(3, means / 3)))


def ordinal(random: Generator) -> Data:
    X = predictors(random, 1000, 4)
    latent = X @ [1, -0.5, 0.3, 0] + random.logistic(size=len(X))
    return regression(X, y=1 + np.searchsorted([-2, -0.5, 0.7, 2], latent))


def survival(random: Generator) -> Data:
    X = predictors(random, 1000, 3)
    death = np.exp(1 + X @ [0.5, -0.3, 0.1]) * random.weibull(1.5, len(X))
    last_seen = random.uniform(1, 7, len(X))
    return regression(X, t=np.minimum(death, last_seen), died=(death < last_seen).astype(int))


def mixture(random: Generator) -> Data:
    first = random.random(1000) < 0.6
    return {"N": len(first), "y": random.normal(np.where(first, -2.7, 2.9), np.where(first, 1, 1.2))}


def schools(random: Generator) -> Data:
    sigma = random.uniform(9, 18, 8)
    return {"J": len(sigma), "sigma": sigma, "y": random.normal(random.normal(5, 4, len(sigma)), sigma)}


def intercepts(random: Generator) -> Data:
    groups, rows = 85, 919
    others = random.choice(groups, rows - groups, p=random.dirichlet(np.full(groups, 0.7)))
    group = np.sort(np.concatenate([np.arange(groups), others]))
    X = np.column_stack([random.random(rows) < 0.17, random.normal(size=rows)])
    y = random.normal(random.normal(1.5, 0.33, groups)[group] + X @ [-0.7, 0.2], 0.75)
    return regression(X, J=groups, group=group + 1, y=y)


def row_effects(random: Generator) -> Data:
    time = np.linspace(-1.7, 1.7, 40)
    X = np.column_stack([time, time**2, time**3])
    log_rates = 4.3 + X @ [1.2, 0.02, -0.23] + random.normal(0, 0.25, len(X))
    return regression(X, y=random.poisson(np.exp(log_rates)))


def item_response(random: Generator) -> Data:
    items, people = 20, 100
    item, person = np.divmod(np.arange(items * people), people)
    slope = random.lognormal(0, 0.5, items)
    gaps = random.normal(size=people)[person] - random.normal(0, 1.2, items)[item]
    y = coin_flips(random, slope[item] * gaps)
    return {"N": len(y), "I": items, "P": people, "item": item + 1, "person": person + 1, "y": y}


MODELS: list[Callable[[Generator], Data]] = [
    linear,
    collinear,
    robust,
    logistic,
    counts,
    ordinal,
    survival,
    mixture,
    schools,
    intercepts,
    row_effects,
    item_response,
]
