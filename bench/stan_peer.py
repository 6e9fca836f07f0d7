"""NUTS against CmdStan's, as people run them: four chains of 1,000 + 1,000 draws, on default settings."""

import json
import os
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

from measure import MIXWELL, WORK, run, table
from simulate import MODELS

SOURCES = Path(__file__).parent / "models"
SEEDS = range(1, 6)
# Stan gets its quickest build, which is not its default one.
STAN_BUILD = ["STANCFLAGS=--O1", "STAN_CPP_OPTIMS=true", "STAN_NO_RANGE_CHECKS=true"]


class Fit(NamedTuple):
    seconds: float
    summary: list[dict[str, str]]  # a row for each parameter

    def least_ess(self) -> float:
        return min(float(row["ess_bulk"]) for row in self.summary)

    def rate(self) -> float:
        return self.least_ess() / self.seconds


def summarise(*files: str) -> list[dict[str, str]]:
    return [row for row in table("summary", "--format=csv", *files) if row["variable"] != "lp__"]


def fit_mixwell(name: str, data: Path, seed: int) -> Fit:
    out = str(WORK / "draws.csv")
    flags = [f"--model={SOURCES / name}.model", f"--data={data}", "--warmup=1000", "--draws=1000"]
    flags += [f"--seed={seed}", f"--out={out}"]
    return Fit(run(MIXWELL, "sample", *flags, one_core=True).seconds, summarise(out))


def build_stan(name: str) -> str:
    program, text = WORK / name, (SOURCES / f"{name}.stan").read_text()
    source = program.with_suffix(".stan")
    if not program.exists() or source.read_text() != text:
        source.write_text(text)
        subprocess.run(["make", "-C", os.environ["CMDSTAN"], str(program), *STAN_BUILD], check=True, capture_output=True)
    return str(program)


def fit_stan(program: str, data: Path, seed: int) -> Fit:
    """Runs all four chains in one process, which reads the data once."""
    flags = f"sample num_chains=4 random seed={seed} data file={data} output refresh=0 file={WORK}/stan.csv"
    seconds = run(program, *flags.split(), one_core=True).seconds
    return Fit(seconds, summarise(*(f"{WORK}/stan_{chain}.csv" for chain in range(1, 5))))


def disagreement(ours: Fit, theirs: Fit) -> float:
    """Returns the greatest difference between the two fits' means, in Monte Carlo errors."""
    means = {row["variable"]: (float(row["mean"]), float(row["mcse_mean"])) for row in theirs.summary}
    differences = []
    for row in ours.summary:
        mean, error = means[row["variable"]]
        differences.append(abs(float(row["mean"]) - mean) / np.hypot(float(row["mcse_mean"]), error))
    return max(differences)


def nuts_against_stan() -> None:
    print(f"{'':14} {'seconds':>15} {'least ESS':>13} {'ESS a second':>17} {'ratio':>7} {'means differ by':>16}")
    ratios = []
    for simulate in MODELS:
        name = simulate.__name__
        data = WORK / f"{name}.json"
        data.write_text(json.dumps(simulate(np.random.default_rng(1)), default=np.ndarray.tolist))
        program = build_stan(name)
        # In turns, so that a slow spell falls on both.
        pairs = [(fit_mixwell(name, data, seed), fit_stan(program, data, seed)) for seed in SEEDS]
        sides = list(zip(*pairs))
        seconds = [statistics.median(fit.seconds for fit in side) for side in sides]
        ess = [statistics.median(fit.least_ess() for fit in side) for side in sides]
        rates = [statistics.median(fit.rate() for fit in side) for side in sides]
        ratios.append(rates[0] / rates[1])
        differ = statistics.median(disagreement(*pair) for pair in pairs)
        print(
            f"{name:14} {seconds[0]:7.3f} {seconds[1]:7.3f} {ess[0]:6.0f} {ess[1]:6.0f} "
            f"{rates[0]:8.0f} {rates[1]:8.0f} {ratios[-1]:7.1f} {differ:11.1f} MCSE",
            flush=True,
        )
    print(f"mixwell against CmdStan: median {statistics.median(ratios):.1f} x, worst {min(ratios):.1f} x")
