"""Makes reference.txt, the table of exact values for the tests. It needs mpmath.

    python reference.py > reference.txt

The formulas are the textbook ones, worked out with enough digits that cancellation does no harm.
Each line of the table has these parts, with "|" between them:

    the family and the function
    x and the parameters, on the scales of their links, with vectors spread out
    the value, and then its slope in each argument
    how far each of those moves when the arguments are rounded to float64s
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, product

from mpmath import mp, mpf

mp.dps = 900

Density = Callable[..., mpf]
Tails = Callable[..., tuple[mpf, mpf]]  # the logs of P(X <= x) and P(X > x)
HALF = mpf(1) / 2


def log_inv_logit(x: mpf) -> mpf:
    return -mp.log1p(mp.exp(-x))


def log_beta(a: mpf, b: mpf) -> mpf:
    return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b)


def log_choose(n: mpf, x: mpf) -> mpf:
    return mp.loggamma(n + 1) - mp.loggamma(x + 1) - mp.loggamma(n - x + 1)


def with_rest(log_tail: mpf) -> tuple[mpf, mpf]:
    """Returns the log of a tail, and that of the other tail."""
    if log_tail < -1e6:
        return log_tail, mpf(0)
    if log_tail < -1:
        return log_tail, mp.log1p(-mp.exp(log_tail))
    return log_tail, mp.log(-mp.expm1(log_tail))


def fraction(first: mpf, levels: Iterator[tuple[mpf, mpf]], least_shape: mpf) -> mpf:
    """Returns first + a1/(b1 + a2/(b2 + ...)), by Lentz's method."""
    tolerance = mpf(10) ** -70 * min(1, least_shape)
    value, up, down = first, first, mpf(0)
    settled = 0
    while settled < 2:
        a, b = next(levels)
        up = b + a / up
        down = 1 / (b + a * down)
        value *= up * down
        settled = settled + 1 if abs(up * down - 1) < tolerance else 0
    return value


def gamma_tails(a: mpf, log_y: mpf) -> tuple[mpf, mpf]:
    y = mp.exp(log_y)
    kernel = a * log_y - y - mp.loggamma(a)
    if y < a + 100:
        numerators = (n for m in count() for n in (-(a + m) * y, (m + 1) * y))
        lower = fraction(a, zip(numerators, (a + m for m in count(1))), a)
        return with_rest(kernel - mp.log(lower))
    upper = fraction(y - a + 1, ((m * (a - m), y - a + 1 + 2 * m) for m in count(1)), mpf(1))
    return with_rest(kernel - mp.log(upper))[::-1]


def beta_tails(a: mpf, b: mpf, logit: mpf) -> tuple[mpf, mpf]:
    # With a huge a and a small b, the fraction for the upper tail is the quicker near the middle.
    if logit > mp.log((a + 1 + 50 * (b > 1e4 * (a + 1))) / (b + 1 + 50 * (a > 1e4 * (b + 1)))):
        return beta_tails(b, a, -logit)[::-1]
    x = mp.exp(log_inv_logit(logit))

    def levels() -> Iterator[tuple[mpf, mpf]]:
        for m in count():
            k = a + 2 * m
            yield -(a + m) * (a + b + m) * x / (k * (k + 1)), mpf(1)
            yield (m + 1) * (b - m - 1) * x / ((k + 1) * (k + 2)), mpf(1)

    kernel = a * log_inv_logit(logit) + b * log_inv_logit(-logit) - log_beta(a, b)
    return with_rest(kernel - mp.log(a * fraction(mpf(1), levels(), min(a, b))))


def symmetric(z: mpf, log_smaller: mpf) -> tuple[mpf, mpf]:
    tails = with_rest(log_smaller)
    return tails if z < 0 else tails[::-1]


def scaled(density: Density, log_smaller_tail: Density) -> tuple[Density, Tails]:
    """Gives a location and a scale to a symmetric distribution, which is described for z >= 0."""

    def scaled_density(x: mpf, *params: mpf) -> mpf:
        *shapes, location, log_scale = params
        return density(abs(x - location) / mp.exp(log_scale), *shapes) - log_scale

    def scaled_tails(x: mpf, *params: mpf) -> tuple[mpf, mpf]:
        *shapes, location, log_scale = params
        z = (x - location) / mp.exp(log_scale)
        return symmetric(z, log_smaller_tail(abs(z), *shapes))

    return scaled_density, scaled_tails


def student(z: mpf, log_df: mpf) -> mpf:
    df = mp.exp(log_df)
    return -log_beta(df / 2, HALF) - log_df / 2 - (df + 1) / 2 * mp.log1p(z * z / df)


def student_tail(z: mpf, log_df: mpf) -> mpf:
    return beta_tails(mp.exp(log_df) / 2, HALF, log_df - 2 * mp.log(z))[0] - mp.log(2)


normal, normal_tails = scaled(
    lambda z: -z * z / 2 - mp.log(2 * mp.pi) / 2, lambda z: mp.log(mp.ncdf(-z))
)


def gamma(log_x: mpf, log_shape: mpf, log_rate: mpf) -> mpf:
    a = mp.exp(log_shape)
    return a * log_rate + (a - 1) * log_x - mp.exp(log_rate + log_x) - mp.loggamma(a)


def weibull(log_x: mpf, log_shape: mpf, log_scale: mpf) -> mpf:
    log_hazard = mp.exp(log_shape) * (log_x - log_scale)
    return log_shape - log_x + log_hazard - mp.exp(log_hazard)


def beta(logit: mpf, log_a: mpf, log_b: mpf) -> mpf:
    a, b = mp.exp(log_a), mp.exp(log_b)
    return (a - 1) * log_inv_logit(logit) + (b - 1) * log_inv_logit(-logit) - log_beta(a, b)


def binomial(x: mpf, n: mpf, logit: mpf) -> mpf:
    return log_choose(n, x) + x * log_inv_logit(logit) + (n - x) * log_inv_logit(-logit)


def neg_binomial(x: mpf, log_mean: mpf, log_dispersion: mpf) -> mpf:
    k, logit = mp.exp(log_dispersion), log_mean - log_dispersion
    return log_choose(x + k - 1, x) + x * log_inv_logit(logit) + k * log_inv_logit(-logit)


def beta_binomial(x: mpf, n: mpf, log_a: mpf, log_b: mpf) -> mpf:
    a, b = mp.exp(log_a), mp.exp(log_b)
    return log_choose(n, x) + log_beta(x + a, n - x + b) - log_beta(a, b)


def beta_binomial_tails(x: mpf, n: mpf, log_a: mpf, log_b: mpf) -> tuple[mpf, mpf]:
    a, b = mp.exp(log_a), mp.exp(log_b)
    total = chance = mp.exp(beta_binomial(mpf(0), n, log_a, log_b))
    for k in range(int(x)):
        chance *= (n - k) * (k + a) / ((k + 1) * (n - k - 1 + b))
        total += chance
    return with_rest(mp.log(total))


def categorical_tails(x: mpf, *logs: mpf) -> tuple[mpf, mpf]:
    weights = [mp.exp(log) for log in logs]
    return with_rest(mp.log(sum(weights[: int(x)]) / sum(weights)))


def ordered(x: mpf, eta: mpf, *cuts: mpf) -> mpf:
    cdf = [mpf(0), *(mp.exp(log_inv_logit(cut - eta)) for cut in cuts), mpf(1)]
    return mp.log(cdf[int(x)] - cdf[int(x) - 1])


def dirichlet(*logs: mpf) -> mpf:
    log_x, alpha = logs[: len(logs) // 2], [mp.exp(log) for log in logs[len(logs) // 2 :]]
    log_sum = mp.log(sum(mp.exp(log) for log in log_x))
    powers = sum((a - 1) * (log - log_sum) - mp.loggamma(a) for a, log in zip(alpha, log_x))
    return powers + mp.loggamma(sum(alpha))


@dataclass
class Family:
    name: str
    kinds: str  # for each argument: w if it is whole, l if it has a link, and otherwise r
    density: Density
    tails: Tails | None
    cases: list[tuple[float, ...]]


ln = math.log
SCALED = [(1.3, -0.4, 0.7), (-45, 0, 0), (1e6, 0, 0), (-19.5, 1, 0), (6, 0, 0), (1e-9, 0, 0)]
SCALED += [(3e-250, 1e-250, -575), (-3e250, 1e250, 575)]
HEAVY = [(1e200, 0, 0), (-1e200, 0, -400), (1, 0, -1000)]
GAMMA = [(ln(y) - 1, ln(a), 1) for a, y in product((0.3, 2.5, 90, 110), (0.2, 1.4, 80, 130))]
GAMMA += [(ln(a + z * a**0.5), ln(a), 0) for a, z in product((1e4, 1e15), (-45, -4, 5))]
GAMMA += [(x, a, 0) for x, a in product((-1e5, -1, 2), (-1000, -690, -20))]
GAMMA += [(-1e5, 0, 0), (-1e5, 1, 1e5), (-1e5, 30, 0), (300, 30, 0), (300, 1, 0)]
BETA = [(x, ln(a), ln(b)) for x, a, b in product((-2, 0.3), (0.05, 2.5, 120), (0.7, 4, 150))]
BETA += [(z * 1e-7, ln(1e15), ln(1e15)) for z in (-20, 2)]
BETA += [(x - 34.5, ln(a), 34.5) for x, a in ((-1, 0.5), (1, 0.5), (1.5, 3), (3, 3), (5, 200))]
BETA += [(x, a, b) for x, (a, b) in product((-1, 1000), ((-690, -690), (-690, 1), (2, -1000)))]
BETA += [(0.5, -1000, -1001), (-1e5, 0, 1), (-1000, 7, 8), (-598, 1, 600)]
BINOMIAL = [(3, 10, -0.5), (0, 10, -40), (9, 10, 1000), (2, 7.5, 0.3), (7, 7.01, 2), (130, 400, -1)]
BINOMIAL += [(130, 4000, -3), (3, 1e15, -33), (5e11 + 2e6, 1e12, 0), (1e15 - 3, 1e15, 33)]
POISSON = [(3, 0.5), (0, -40), (0, 5), (2, -1000), (200, 1), (500, 6.2), (600, 6.2), (5, 300)]
POISSON += [(1e12 + z * 1e6, ln(1e12)) for z in (-45, 4)]

FAMILIES = [
    Family("normal", "rrl", normal, normal_tails, SCALED),
    Family(
        "student_t",
        "rlrl",
        *scaled(student, student_tail),
        [(x, df, 0, 0) for x, df in product((-45, 0.01, 2), (-690, -2, 1.2, 6, 14, 25, 35, 200))]
        + [(x, 1.2, location, scale) for x, location, scale in SCALED + HEAVY]
        + [(1e200, 35, 0, 0), (2, -1000, 0, 0)],
    ),
    Family(
        "cauchy",
        "rrl",
        *scaled(lambda z: -mp.log(mp.pi * (1 + z * z)), lambda z: mp.log(mp.acot(z) / mp.pi)),
        SCALED + HEAVY,
    ),
    Family("laplace", "rrl", *scaled(lambda z: -z - mp.log(2), lambda z: -z - mp.log(2)), SCALED),
    Family(
        "logistic",
        "rrl",
        *scaled(lambda z: log_inv_logit(z) + log_inv_logit(-z), lambda z: log_inv_logit(-z)),
        SCALED,
    ),
    Family("lognormal", "rrl", lambda x, *params: normal(x, *params) - x, normal_tails, SCALED),
    Family(
        "exponential",
        "rl",
        lambda x, rate: rate - x * mp.exp(rate),
        lambda x, rate: with_rest(-x * mp.exp(rate))[::-1],
        [(1.3, -0.4), (1e-20, 0), (50, 0), (1e-300, 700), (1e300, -800), (1, -1000), (1e200, 1)],
    ),
    Family("gamma", "lll", gamma, lambda x, a, rate: gamma_tails(mp.exp(a), x + rate), GAMMA),
    Family(
        "inv_gamma",
        "lll",
        lambda x, a, scale: gamma(-x, a, scale) - 2 * x,
        lambda x, a, scale: gamma_tails(mp.exp(a), scale - x)[::-1],
        [(-x, a, scale) for x, a, scale in GAMMA[::5]],
    ),
    Family(
        "weibull",
        "lll",
        weibull,
        lambda x, k, scale: with_rest(-mp.exp(mp.exp(k) * (x - scale)))[::-1],
        [(0.3, 0.5, -0.2), (-1e5, 0, 0), (4, 0, 0), (1e-15, 34, 0), (5, -690, 0), (100, 1, 0)],
    ),
    Family("beta", "lll", beta, lambda x, a, b: beta_tails(mp.exp(a), mp.exp(b), x), BETA),
    Family(
        "uniform",
        "rrr",
        lambda x, lo, hi: -mp.log(hi - lo),
        lambda x, lo, hi: with_rest(mp.log((x - lo) / (hi - lo))),
        [(1.3, -0.4, 2), (2e-200, 1e-200, 1), (-1e-20, -1e50, 1e-20)],
    ),
    Family(
        "bernoulli",
        "wl",
        lambda x, logit: log_inv_logit((2 * x - 1) * logit),
        lambda x, logit: with_rest(log_inv_logit(-logit)),
        [(0, logit) for logit in (-1000, -40, -4, 0.3, 40, 1000)],
    ),
    Family(
        "binomial",
        "wrl",
        binomial,
        lambda x, n, logit: beta_tails(n - x, x + 1, -logit),
        BINOMIAL,
    ),
    Family(
        "poisson",
        "wl",
        lambda x, rate: x * rate - mp.exp(rate) - mp.loggamma(x + 1),
        lambda x, rate: gamma_tails(x + 1, rate)[::-1],
        POISSON,
    ),
    Family(
        "neg_binomial",
        "wll",
        neg_binomial,
        lambda x, mean, k: beta_tails(mp.exp(k), x + 1, k - mean),
        [(x, 1.5, k) for x, k in product((0, 3, 200), (-1000, -3, 1, 6, 12, 35, 300))]
        + [(1e12, 27, 1), (1e12 + 9e6, ln(1e12), 28), (3, 1000, 1), (3, -1000, 1), (3, 1, 800)],
    ),
    Family(
        "beta_binomial",
        "wrll",
        beta_binomial,
        beta_binomial_tails,
        [(x, 20, a, a + 0.5) for x, a in product((0, 7, 19), (-690, -3, 1, 12, 35, 400))]
        + [(600, 1500, a, b) for a, b in ((-3, -2), (1, 2), (9, 9.3), (35, 35.5), (0, 6))]
        + [(3, 7.5, 1, 0), (7, 7.1, 1, 0), (3, 1e12, 1, 27), (30, 1e12, 0, 27), (3, 9, 800, 1)],
    ),
    Family(
        "categorical",
        "wlll",
        lambda x, *logs: logs[int(x) - 1] - mp.log(sum(mp.exp(log) for log in logs)),
        categorical_tails,
        [(x, *p) for x, p in product((1, 2), ((0.1, -1, 2), (0, -50, -60), (1000, 1040, 0)))],
    ),
    Family(
        "ordered_logistic",
        "wrrrr",
        ordered,
        lambda x, eta, *cuts: with_rest(log_inv_logit(cuts[int(x) - 1] - eta)),
        [(x, eta, -1, 0, 1e-12) for x, eta in product((1, 2, 3), (-50, 0.3, 1000))]
        + [(2, 0, -50, 60, 70)],
    ),
    Family(
        "dirichlet",
        "llllll",
        dirichlet,
        None,
        [(ln(0.2), ln(0.3), ln(0.5), a + ln(2), a + ln(3), a + ln(5)) for a in (-1000, -2, 1, 30)]
        + [(-1e5, ln(0.5), ln(0.5), -7, 0, 1), (-35, -34, -2.3e-15, 0.5, 1, 35)],
    ),
]


def results(family: Family, args: list[mpf]) -> list[list[mpf]]:
    """Returns the value and the slopes of each function of a family."""

    def values(at: list[mpf]) -> list[mpf]:
        return [family.density(*at), *(family.tails(*at) if family.tails else ())]

    rows = [[value] for value in values(args)]
    for k, kind in enumerate(family.kinds):
        # A step this small needs a continued fraction to stop at the same level on both sides.
        step = size(kind, args[k]) * mpf(10) ** -330
        moved = values(nudged(args, k, step))
        for row, value in zip(rows, moved):
            row.append((value - row[0]) / step if step else mpf(0))
    return rows


def size(kind: str, arg: mpf) -> mpf:
    """Returns the size of an argument, to which its rounding error is in proportion."""
    return {"w": mpf(0), "l": max(1, abs(arg)), "r": abs(arg) or mpf(10) ** -30}[kind]


def nudged(args: list[mpf], k: int, step: mpf) -> list[mpf]:
    return [arg + step if i == k else arg for i, arg in enumerate(args)]


def print_case(family: Family, case: tuple[float, ...]) -> None:
    args = [mpf(arg) for arg in case]
    exact = results(family, args)
    rounded = [
        results(family, nudged(args, k, size(kind, args[k]) * mpf(2) ** -53))
        for k, kind in enumerate(family.kinds)
        if kind != "w"
    ]
    for f, (function, row) in enumerate(zip(("density", "cdf", "survival"), exact)):
        moves = [sum(abs(other[f][i] - value) for other in rounded) for i, value in enumerate(row)]
        print(
            f"{family.name} {function}",
            " ".join(repr(arg) for arg in case),
            " ".join(f"{float(value):.16g}" for value in row),
            " ".join(f"{float(move):.0e}" for move in moves),
            sep=" | ",
            flush=True,
        )


if __name__ == "__main__":
    for each_family in FAMILIES:
        for each_case in each_family.cases:
            print_case(each_family, each_case)
