#!/usr/bin/env bash
# Measures Threaded-C on the mesh, in the hardware's cycles: earth.sh [GOLDSTEP]
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# run APP N MESH prints the report.
run() {
    "$goldstep" sim soc "sw/apps/$1.tc" -D "N=$2" --mesh "$3" --json 2>/dev/null </dev/null
}

# fib(23) has 2 * fib(24) - 1 instances.
each=$(run fib 23 1x1 | jq '.cycles / 92735')
LC_ALL=C printf 'Cycles for an instance of fib(23), on one node: %.2f\n' "$each"

"$goldstep" sim soc tests/earth/programs/spawns.tc --mesh 1x1 --timeline "$scratch/fibers.json" \
    >/dev/null 2>&1 </dev/null
jq -r '[.traceEvents[] | select(.ph == "X")] | [.[:-1], .[1:]] | transpose
    | "Cycles between ready fibers, at most: \(map(.[1].ts - .[0].ts - .[0].dur) | max)"' \
    "$scratch/fibers.json"

printf '\n%-20s %6s %12s %10s %9s %7s %7s\n' program nodes 'on one node' cycles speed-up busy stolen
while read -r app size mesh; do
    one=$(run "$app" "$size" 1x1 | jq .cycles)
    row=$(run "$app" "$size" "$mesh" | jq -r --argjson one "$one" '[
        (.nodes | length), $one, .cycles, $one / .cycles,
        100 * ([.nodes[].busy_cycles] | add / length) / .cycles, ([.nodes[].tokens_stolen] | add)
    ] | @tsv')
    read -ra figures <<<"$row"
    LC_ALL=C printf '%-20s %6d %12d %10d %9.2f %6.1f%% %7d\n' "$app($size)" "${figures[@]}"
done <<'LIST'
fib 23 4x4
queens 9 4x4
tree_search 10 4x4
matrix_multiply 64 4x4
fib 25 8x8
LIST
