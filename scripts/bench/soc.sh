#!/usr/bin/env bash
# Measures the core, a message and the simulation of the mesh, all in lockstep: soc.sh [GOLDSTEP]
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
node_cycles=20000000 # for each rate

"$goldstep" sim soc sw/apps/kernels.c --mesh 1x1 --json 2>/dev/null | jq -j .output
echo
echo "One word between neighbours:"
"$goldstep" sim soc sw/apps/latency.c --mesh 2x1 --json 2>/dev/null | jq -j .output

# timed MESH REPEATS prints the cycles and the user CPU seconds of a run whose build is cached.
timed() {
    local run=("$goldstep" sim soc sw/apps/kernels.c --mesh "$1" -D "REPEATS=$2" --json)
    local TIMEFORMAT=%U report

    "${run[@]}" >/dev/null 2>&1
    report=$({ time "${run[@]}" 2>/dev/null; } 2>"$scratch/seconds")
    echo "$(jq .cycles <<<"$report") $(<"$scratch/seconds")"
}

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
echo
echo "Every node runs the kernels. The time is the whole command's, in user CPU."
printf '%6s %10s %8s %16s %8s\n' nodes cycles seconds 'M node-cycles/s' 'of one'
for side in 1 4 8; do
    nodes=$((side * side))
    read -r cycles seconds < <(timed "${side}x$side" $((node_cycles / nodes / 400000 + 1)))
    rate=$(jq -n "$nodes * $cycles / $seconds / 1e6")
    one=${one:-$rate}
    LC_ALL=C printf '%6d %10d %8.2f %16.2f %8.2f\n' "$nodes" "$cycles" "$seconds" "$rate" \
        "$(jq -n "$rate / $one")"
done
