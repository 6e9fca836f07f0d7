"""Timing of programs, functions and Go benchmarks."""

import csv
import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WORK = Path(os.environ["WORK"])
MIXWELL = str(WORK / "mixwell")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(*command: str, one_core: bool = False) -> Cost:
    """Runs a program with its output discarded."""
    began = time.perf_counter()
    process = subprocess.Popen(
        ["taskset", "-c", "0", *command] if one_core else command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024)


def best_of(repeats: int, work: Callable[[], object]) -> float:
    """Returns the least seconds that work takes."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def go_benchmarks(package: str, pattern: str, cores: int) -> dict[str, float]:
    """Returns the least seconds per operation in three runs, by name."""
    command = ["go", "test", package, "-run", "^$", "-bench", pattern, "-count", "3"]
    text = subprocess.check_output(command, text=True, env=os.environ | {"GOMAXPROCS": str(cores)})
    seconds: dict[str, float] = {}
    for name, nanoseconds in re.findall(r"^Benchmark\w+/(\S+?)(?:-\d+)?\s+\d+\s+([\d.]+) ns/op", text, re.M):
        seconds[name] = min(seconds.get(name, float("inf")), float(nanoseconds) / 1e9)
    return seconds


def table(*arguments: str, stdin: str = "") -> list[dict[str, str]]:
    """Runs mixwell and reads its CSV."""
    done = subprocess.run([MIXWELL, *arguments], input=stdin, capture_output=True, text=True, check=True)
    return list(csv.DictReader(done.stdout.splitlines()))
