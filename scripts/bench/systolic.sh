#!/usr/bin/env bash
# Measures the cycles of each systolic array, on a small and a large input, beside what its rate alone
# would take: systolic.sh [GOLDSTEP]. Exits 1 if a run fails, or is slower than the ratio allowed.
set -euo pipefail
export LC_ALL=C

goldstep=${1:-build/bin/goldstep}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
missed=0

# table ROWS COLUMNS EXPRESSION: writes a matrix of an expression in i and j, and prints its path.
table() {
    local path
    path=$(mktemp -p "$work" XXXXXX.csv)
    awk -v rows="$1" -v columns="$2" "BEGIN {
        for (i = 0; i < rows; i++)
            for (j = 0; j < columns; j++)
                printf \"%.9g%s\", $3, j + 1 < columns ? \",\" : \"\\n\"
    }" >"$path"
    echo "$path"
}

noise() {
    table "$1" "$2" 'int(256 * rand())'
}

# Four edges from each node.
graph() {
    table $((4 * $1)) 3 "j == 0 ? int(i / 4) : j == 1 ? int($1 * rand()) : 1 + int(99 * rand())"
}

row() {
    printf '%-46s %10s %10s %6s %8s %10s\n' "$@"
}

# measure NAME FIELD TARGET ALLOWED BLOCK OPTION...
measure() {
    local name=$1 field=$2 target=$3 allowed=$4 cycles ratio speed
    shift 4
    if ! "$goldstep" sim "$@" --json >"$work/report" 2>/dev/null </dev/null; then
        jq -r '.message // .failure.message' "$work/report" >&2
        return 1
    fi
    read -r cycles ratio speed < <(jq -r "[.$field, .$field / $target, .cycles_per_second] | @tsv" "$work/report")
    row "$name" "$cycles" "$target" "$(printf %.3f "$ratio")" "$allowed" "$(printf %.0f "$speed")"
    jq -en "$ratio <= $allowed" >/dev/null || missed=1
}

row '' cycles target ratio allowed cycles/s
measure 'cannon, 16x16x16, accumulating' compute_cycles 16 1 cannon --random 16x16x16
measure 'cannon, 256x256x256 on 16 x 16' cycles 65536 1.01 cannon --random 256x256x256

measure 'paths, 64 nodes on 16 x 16' cycles 1024 2.7 paths --graph "$(graph 64)"
measure 'paths, 1,024 nodes on 16 x 16' cycles 4194304 1.25 paths --graph "$(graph 1024)"

measure 'fir, 8 whole taps, 1,000 samples' cycles 1000 1.02 fir --taps "$(noise 1 8)" --signal "$(noise 1000 1)"
measure 'fir, 64 real taps, 1,000,000 samples' cycles 1000000 1.01 \
    fir --taps "$(table 1 64 'sin(j) / 9')" --signal "$(noise 1000000 1)"

measure 'conv, 3 x 3 whole, 64 x 64 pixels' cycles 4096 1.01 conv --kernel "$(noise 3 3)" --image "$(noise 64 64)"
measure 'conv, 5 x 5 real, 500 x 4,000 pixels' cycles 2000000 1.01 \
    conv --kernel "$(table 5 5 0.04)" --image "$(noise 500 4000)"

measure 'heat, 32 x 32, 80 steps on 8 stages' cycles 10240 1.03 heat --grid "$(noise 32 32)" --steps 80
measure 'heat, 256 x 256, 2,000 steps on 8 stages' cycles 16384000 1.01 heat --grid "$(noise 256 256)" --steps 2000
exit "$missed"
