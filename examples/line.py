# A straight line through five points, with flat priors and noise of sd 0.5.
#   mixwell --exec 'python3 examples/line.py' --start slope=1,intercept=0
import sys

POINTS: list[tuple[float, float]] = [(1, 2.1), (2, 3.2), (3, 3.6), (4, 5.1), (5, 5.4)]


def log_density(slope: float, intercept: float) -> float:
    return -0.5 * sum(((y - slope * x - intercept) / 0.5) ** 2 for x, y in POINTS)


for line in sys.stdin:
    print(log_density(*map(float, line.split())), flush=True)
