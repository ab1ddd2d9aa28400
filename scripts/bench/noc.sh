#!/usr/bin/env bash
# Measures an 8 x 8 mesh with 4-flit packets, beside the figures of BookSim 2's fastest router at the
# same buffering: noc.sh [GOLDSTEP]. Exits 1 if a run fails or misses a target in cycles.
set -euo pipefail
export LC_ALL=C

goldstep=${1:-build/bin/goldstep}
missed=0

mesh() {
    local report
    if ! report=$("$goldstep" sim noc --mesh 8x8 --packet 4 --json "$@" 2>/dev/null); then
        jq -r '.message // .failure.message' <<<"$report" >&2
        return 1
    fi
    echo "$report"
}

row() {
    printf '%-44s %9s %9s %9s\n' "$@"
}

# measure NAME FIELD BOOKSIM COMPARISON TARGET OPTION...
measure() {
    local name=$1 field=$2 booksim=$3 comparison=$4 target=$5 value
    shift 5
    value=$(mesh "$@" | jq ".$field")
    row "$name" "$booksim" "$target" "$(printf %.4g "$value")"
    jq -en "$value $comparison $target" >/dev/null || missed=1
}

row '' BookSim target measured
measure 'Zero-load latency, uniform' latency 23.8 '<=' 11.8 --rate 0.01 --cycles 100000
measure 'Saturation, uniform, 1 x 8 flits' saturation 0.312 '>=' 0.325 --sweep --max-latency 71
measure 'Saturation, uniform, 4 x 4 flits' saturation 0.379 '>=' 0.40 --sweep --max-latency 71 -G Vcs=4
measure 'Saturation, bitcomp, 4 x 4 flits' saturation 0.227 '>=' 0.235 --sweep --max-latency 96 \
    -G Vcs=4 --traffic bitcomp

# The whole command's user time, with the model already built and every check on.
TIMEFORMAT=%U
speed=$({ time mesh --rate 0.2 --cycles 500000 | jq .cycles; } 2>&1 | jq -s '.[0] / .[1] | floor')
row 'Cycles a second, load 0.2, 1 x 8 flits' 13000 104000 "$speed"
exit "$missed"
