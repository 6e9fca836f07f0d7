"""Each part times mixwell and its peers on one job. Start it with run.sh."""

import math
import os
import statistics
import subprocess
import sys
from collections.abc import Callable

from measure import MIXWELL, WORK, best_of, go_benchmarks, run, table


def metropolis() -> None:
    rates = {name: 1e4 / s for name, s in go_benchmarks("./sampler", "MetropolisGamma", 1).items()}
    print(f"mixwell {rates['mixwell'] / 1e6:.1f} M steps/s: {rates['mixwell'] / rates['gonum']:.2f} x gonum")
    typed = go_benchmarks("./sampler/model", "TypedGamma", 1)
    print(f"a typed Gamma: {typed['builtin'] / typed['typed']:.2f} x the built-in")
    import numba
    import numpy as np

    @numba.njit
    def loop(random: np.random.Generator, out: np.ndarray) -> None:
        x, log_density = 2.0, math.log(2.0) - 1
        for i in range(len(out)):
            y = x + 2 * random.standard_normal()
            if y > 0:
                proposed = math.log(y) - y / 2
                if -random.standard_exponential() < proposed - log_density:
                    x, log_density = y, proposed
            out[i] = x

    out, random = np.empty(1_000_000), np.random.default_rng(1)
    print(f"{rates['mixwell'] * best_of(10, lambda: loop(random, out)) / len(out):.2f} x a numba loop")


def frame() -> None:
    cells = go_benchmarks("./ui", "^BenchmarkFrame$", 2)
    pixels = go_benchmarks("./ui", "PixelFrame", 2)
    import numpy as np
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from scipy import stats

    figure, draws, grid = Figure(), np.random.default_rng(1).gamma(2, 2, 100), np.linspace(0, 12, 100)
    canvas, (left, right) = FigureCanvasAgg(figure), figure.subplots(1, 2)

    def redraw() -> None:
        left.clear()
        right.clear()
        left.plot(draws, "r")
        right.plot(grid, stats.gamma(2, scale=2).pdf(grid), grid, stats.gaussian_kde(draws)(grid), "r")
        canvas.draw()

    peer = best_of(10, redraw)
    print(f"matplotlib at 100 draws {peer * 1e3:.1f} ms")
    for name, seconds in (cells | pixels).items():
        print(f"{name} {seconds * 1e3:.2f} ms: {peer / seconds:.1f} x matplotlib")


def kde() -> None:
    ours = go_benchmarks("./kde", "Fit", 1)
    for name, seconds in ours.items():
        print(f"10^6 points, bandwidth {name}: {seconds * 1e3:.2f} ms")
    import arviz
    import numpy as np
    from KDEpy import FFTKDE
    from scipy import stats

    points = np.random.default_rng(1).normal(size=1_000_000)
    for rule in ("silverman", 0.05):
        peer = best_of(10, lambda: FFTKDE(bw=rule).fit(points).evaluate(1024))
        print(f"  KDEpy with bandwidth {rule}: {peer * 1e3:.1f} ms")
        print(f"    {peer / ours[str(rule)]:.1f} x with the same, {peer / ours['auto']:.1f} x with auto")

    def two_modes(x: np.ndarray) -> np.ndarray:
        return (stats.norm(-3, 0.5).pdf(x) + stats.norm(3, 0.5).pdf(x)) / 2

    ratios = []
    for target, step, lo, hi, truth in (
        ("gamma", 2, 0, 20, stats.gamma(2, scale=2).pdf),
        ("exponential", 2, 0, 8, stats.expon.pdf),
        ("uniform(lo=1.5, hi=2.5)", 0.5, 1.25, 2.75, stats.uniform(1.5, 1).pdf),
        ("cauchy", 4, -10, 10, stats.cauchy.pdf),
        ("bimodal(gap=6)", 5, -6, 6, two_modes),
    ):
        grid, errors = np.linspace(lo, hi, 400), dict[str, list[float]]()
        for seed in range(200):
            flags = f"--step-size {step} --start 2 --chains 1 --warmup 0 --draws 5000 --seed {seed}"
            cells = [row["x"] for row in table("sample", "--target", target, *flags.split())]
            draws = np.array(cells, float)
            rows = table("kde", "-", f"--grid={lo}:{hi}:400", stdin="\n".join(cells))
            curves = {
                "mixwell": (grid, [float(row["density"]) for row in rows]),
                "scipy": (grid, stats.gaussian_kde(draws)(grid)),
                "ArviZ": arviz.kde(draws),
                "KDEpy silverman": FFTKDE(bw="silverman").fit(draws).evaluate(1 << 14),
                "KDEpy ISJ": FFTKDE(bw="ISJ").fit(draws).evaluate(1 << 14),
            }
            for name, (xs, heights) in curves.items():
                gap = np.interp(grid, xs, heights, left=0, right=0) - truth(grid)
                errors.setdefault(name, []).append(float(np.abs(gap).sum() * (grid[1] - grid[0])))
        medians = {name: statistics.median(values) for name, values in errors.items()}
        ratios.append(medians["mixwell"] / medians["scipy"])
        print(f"L1 error on {target}: " + ", ".join(f"{name} {error:.3f}" for name, error in medians.items()))
    print(f"geometric mean against scipy: {statistics.geometric_mean(ratios):.2f}")


def nuts() -> None:
    from stan_peer import nuts_against_stan

    nuts_against_stan()


def program() -> None:
    from exec_peer import exec_against_emcee

    exec_against_emcee()


def stan_like(name: str, rows: int, variables: int) -> list[str]:
    """Writes four files in Stan's format, of draws that are a little correlated."""
    import numpy as np
    from scipy import signal

    files = [str(WORK / f"{name}-{chain}.csv") for chain in range(4)]
    header = "# stan_version_major = 2\n# model = made_up\n# method = sample\n#   num_samples = %d\n" % rows
    header += "lp__,accept_stat__,stepsize__,treedepth__,n_leapfrog__,divergent__,energy__,"
    header += ",".join(f"x.{i + 1}" for i in range(variables)) + "\n# Adaptation terminated\n# Step size = 0.4"
    header += "\n# Diagonal elements of inverse mass matrix:\n# " + ", ".join(["1"] * variables)
    for seed, path in enumerate(files):
        if not os.path.exists(path):
            values = signal.lfilter([1], [1, -0.4], np.random.default_rng(seed).normal(size=(rows, 7 + variables)), axis=0)
            values[:, 1:6] = [0.912345678, 0.39318, 3, 7, 0]
            np.savetxt(path, values, "%.8g", ",", header=header, comments="")
    return files


def summary() -> None:
    # The files are made by another process, so that this one stays small: a child's peak memory counts its parent's.
    def files(name: str, rows: int, variables: int) -> list[str]:
        code = f"import peers; print(*peers.stan_like({name!r}, {rows}, {variables}))"
        return subprocess.check_output([sys.executable, "-B", "-c", code], cwd="bench", text=True).split()

    usual = files("usual", 250_000, 10)
    ours = min(run(MIXWELL, "summary", *usual) for _ in range(3))
    print(f"4 x 250,000 x 17, {sum(map(os.path.getsize, usual)) / 1e6:.0f} MB: {ours.seconds:.2f} s, {ours.megabytes:.0f} MB")
    script = (
        "import sys, arviz, numpy, pandas; f = [pandas.read_csv(p, comment='#') for p in sys.argv[1:]];"
        "arviz.summary({c: numpy.array([t[c] for t in f]) for c in f[0] if c == 'lp__' or c[-2:] != '__'})"
    )
    peers = {"pandas and ArviZ": [sys.executable, "-c", script], "stansummary": [os.environ.get("CMDSTAN", "") + "/bin/stansummary"]}
    for name, command in peers.items():
        try:
            cost = run(*command, *usual)
            print(f"  {name} {cost.seconds:.1f} s, {cost.megabytes:.0f} MB: {cost.seconds / ours.seconds:.1f} x")
        except (OSError, RuntimeError):
            print(f"  skipped: {name}")
    for name, rows, variables in (("long", 2_500_000, 10), ("wide", 1000, 10_000)):
        cost = run(MIXWELL, "summary", *files(name, rows, variables))
        print(f"4 x {rows:,} x {variables + 7:,}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def corner() -> None:
    import arviz
    import matplotlib
    import numpy as np

    matplotlib.use("agg")
    from matplotlib import pyplot

    random, names = np.random.default_rng(1), list("abcdef")
    draws = random.normal(size=(4, 10_000, 6)) @ random.normal(size=(6, 6))
    paths = [str(WORK / f"corner_{chain}.csv") for chain in range(4)]
    for path, chain in zip(paths, draws):
        np.savetxt(path, chain, fmt="%.6g", delimiter=",", header=",".join(names), comments="")
    posterior = arviz.convert_to_dataset({name: draws[:, :, i] for i, name in enumerate(names)})

    def plot_pair(kind: str, marginals: bool, path: str) -> None:
        arviz.plot_pair(posterior, kind=kind, marginals=marginals)
        pyplot.savefig(path)
        pyplot.close()

    for extension in ("png", "pdf"):
        out = str(WORK / f"corner.{extension}")
        ours = min(run(MIXWELL, "plot", "--view", "pairs", "--out", out, *paths) for _ in range(9)).seconds
        print(f"{extension}: mixwell {ours:.3f} s")
        for kind, marginals in (("scatter", False), ("kde", False), ("kde", True)):
            peer = best_of(3, lambda: plot_pair(kind, marginals, out))
            print(f"  ArviZ {arviz.__version__}, {kind}, {marginals=}: {peer:.2f} s, {peer / ours:.1f} x")


def gif() -> None:
    """The original's animation: a trace beside a density estimate, with a frame for each of 100 draws."""
    out = WORK / "mcmc.gif"
    command = [MIXWELL, "plot", "--seed", "1", "--draws", "100", "--bandwidth", "scott", "--out", str(out)]
    ours = min(run(*command) for _ in range(5))
    print(f"mixwell {ours.seconds:.2f} s, {ours.megabytes:.0f} MB, a file of {out.stat().st_size / 1e6:.2f} MB")
    import numpy as np
    from matplotlib.animation import FuncAnimation, PillowWriter
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from scipy import stats

    draws, grid = np.random.default_rng(1).gamma(2, 2, 102), np.linspace(0, 16, 100)
    figure = Figure(figsize=(10.56, 6.48), dpi=100)  # as many pixels as ours
    FigureCanvasAgg(figure)
    left, right = figure.subplots(1, 2, squeeze=True)
    left.set(xlim=(0, 100), ylim=(0, 16))
    right.plot(grid, stats.gamma(2, scale=2).pdf(grid))
    (trace,), (estimate,) = left.plot([], "r"), right.plot([], "r")

    def redraw(frame: int) -> None:
        so_far = draws[: frame + 2]
        trace.set_data(np.arange(len(so_far)), so_far)
        estimate.set_data(grid, stats.gaussian_kde(so_far)(grid))

    peer = best_of(2, lambda: FuncAnimation(figure, redraw, frames=100).save(out, PillowWriter(fps=10)))
    print(f"matplotlib {peer:.2f} s, a file of {out.stat().st_size / 1e6:.2f} MB: {peer / ours.seconds:.1f} x")


PARTS: list[Callable[[], None]] = [summary, corner, gif, nuts, program, metropolis, frame, kde]

if __name__ == "__main__":
    for part in PARTS:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            print(f"== {part.__name__}", flush=True)
            try:
                part()
            except ImportError as missing:
                print(f"skipped the peers: {missing}")
