#!/usr/bin/env bash
# Prints the path of the newest Verilator that Goldstep supports, for `make test-full`. With
# "install", first fetches it from conda-forge if it is missing.
set -euo pipefail

version=5.052
prefix=${XDG_DATA_HOME:-$HOME/.local/share}/goldstep/verilator-$version
verilator=${SECOND_VERILATOR:-$prefix/bin/verilator}

if [[ ! -x $verilator && ${1:-} == install ]]; then
    "$(dirname "$0")/need.sh" micromamba 2>/dev/null ||
        { echo "Installing Verilator $version needs micromamba" >&2 && exit 1; }
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        "verilator=$version" >&2
fi
if [[ ! -x $verilator ]]; then
    echo "Verilator $version is not installed: run 'make setup test-full', or set SECOND_VERILATOR" >&2
    exit 1
fi
echo "$verilator"
