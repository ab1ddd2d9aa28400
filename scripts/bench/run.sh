#!/usr/bin/env bash
# Runs the benchmarks named, or every script beside this one: run.sh [NAME]...
set -euo pipefail
cd "$(dirname "$0")/../.."
scripts/need.sh jq verilator
export PATH=$PWD/build/bin:$PATH

names=("$@")
((${#names[@]})) || mapfile -t names < <(basename -s .sh scripts/bench/*.sh | grep -vx run)
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    "scripts/bench/$name.sh"
done
