#!/usr/bin/env bash
# Times mixwell against whichever peers are installed, and prints the ratios.
#
#   bench/run.sh [PART...]    parts: metropolis frame kde nuts program summary corner gif (default: all)
#
# PYTHON          a Python with any of numpy, numba, scipy, matplotlib, KDEpy, pandas, arviz, emcee
# CMDSTAN         CmdStan's folder, with make and its compiler on the PATH
set -euo pipefail
cd "$(dirname "$0")/.."
export WORK="${WORK:-${TMPDIR:-/tmp}/mixwell-bench}"
mkdir -p "$WORK"
go build -o "$WORK/mixwell" .
exec "${PYTHON:-python3}" -B bench/peers.py "$@"
