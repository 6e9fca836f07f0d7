"""Times --exec against emcee, on one Python function of five correlated variables."""

import statistics
import sys

from measure import MIXWELL, WORK, run, table

# A normal density in which each variable has the given correlation with the next.
DENSITY = """
SCALES = (1.0, 2.0, 0.5, 3.0, 1.5)
CORRELATION = {correlation}

def log_density(x):
    z = [(value - 1) / scale for value, scale in zip(x, SCALES)]
    steps = sum((b - CORRELATION * a) ** 2 for a, b in zip(z, z[1:]))
    return -0.5 * (z[0] ** 2 + steps / (1 - CORRELATION**2))
"""

SERVE = """
import sys
for line in sys.stdin:
    print(log_density([float(word) for word in line.split()]), flush=True)
"""

# The function is given plain floats, on which it is quicker than on NumPy's.
# 5,000 steps are a little more than the 50 autocorrelation times that emcee asks for.
EMCEE = """
import sys, emcee, numpy
numpy.random.seed(int(sys.argv[1]))
sampler = emcee.EnsembleSampler(32, 5, lambda x: log_density(x.tolist()))
sampler.run_mcmc(0.1 * numpy.random.randn(32, 5), 5000)
numpy.save(sys.argv[2], sampler.get_chain())
"""

SEEDS = range(1, 4)


def mixwell_rate(seed: int, one_core: bool) -> float:
    out = str(WORK / "draws.csv")
    flags = [f"--exec={sys.executable} {WORK}/serve.py", "--start=a=0,b=0,c=0,d=0,e=0", f"--seed={seed}", f"--out={out}"]
    seconds = run(MIXWELL, "sample", *flags, one_core=one_core).seconds
    rows = table("summary", "--format=csv", out)
    return min(float(row["ess_bulk"]) for row in rows if row["variable"] != "lp__") / seconds


def emcee_rate(seed: int, one_core: bool) -> float:
    """Uses emcee's own autocorrelation time, after a burn-in of three of those. Finding it is not timed."""
    import numpy as np
    from emcee.autocorr import integrated_time

    out = str(WORK / "walkers.npy")
    seconds = run(sys.executable, str(WORK / "walk.py"), str(seed), out, one_core=one_core).seconds
    chain = np.load(out)
    kept = chain[int(3 * integrated_time(chain, quiet=True).max()) :]
    steps, walkers, _ = kept.shape
    return float(steps * walkers / integrated_time(kept, quiet=True).max() / seconds)


def exec_against_emcee() -> None:
    for correlation in (0.9, 0.6):
        density = DENSITY.format(correlation=correlation)
        (WORK / "serve.py").write_text(density + SERVE)
        (WORK / "walk.py").write_text(density + EMCEE)
        for one_core in (True, False):
            # They run in turns, so that a slow spell falls on both.
            rates = [(mixwell_rate(seed, one_core), emcee_rate(seed, one_core)) for seed in SEEDS]
            ours, peer = map(statistics.median, zip(*rates))
            cores = "one core" if one_core else "all cores"
            print(f"correlation {correlation}, {cores}: mixwell {ours:,.0f} ESS/s, emcee {peer:,.0f}: {ours / peer:.1f} x")
