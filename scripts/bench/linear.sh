#!/usr/bin/env bash
# Runs the aligner and the N-body array on a small and a large input each, with every result
# checked: linear.sh [GOLDSTEP]. Fails if a run does, or takes more cycles than its target.
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
missed=0

# proteins SEED COUNT LENGTH
proteins() {
    awk -v seed="$1" -v count="$2" -v size="$3" 'BEGIN {
        srand(seed)
        for (i = 0; i < count * size; i++)
            printf "%s%s", i % size ? "" : "\n>\n", substr("ARNDCQEGHILKMFPSTWYV", 1 + int(20 * rand()), 1)
    }'
}

# measure NAME MOST_CYCLES BLOCK [OPTION]...
measure() {
    local name=$1 most=$2 report figures
    shift 2
    report=$("$goldstep" sim "$@" --json 2>/dev/null) ||
        { jq -r '.message // .failure.message' <<<"$report" >&2 && exit 1; }
    read -ra figures < <(jq -r '[.cycles, .utilization * 100, .cycles_per_second] | @tsv' <<<"$report")
    LC_ALL=C printf '%-32s %9d %9d %6.1f%% %9.0f\n' "$name" "${figures[0]}" "$most" "${figures[@]:1}"
    ((figures[0] <= most)) || missed=1
}

# align QUERY_LENGTH TARGETS TARGET_LENGTH must keep 95% of its 128 cells busy.
align() {
    proteins 1 1 "$1" >"$folder/query.fa"
    proteins 2 "$2" "$3" >"$folder/db.fa"
    measure "align, $1 against $2 of $3" $(($1 * $2 * $3 * 100 / (128 * 95))) \
        align --query "$folder/query.fa" --db "$folder/db.fa" --match 2 --mismatch -1
}

# nbody BODIES must take a pair in each of its 8 cells on each cycle, but for filling and draining.
nbody() {
    LC_ALL=C awk -v count="$1" 'BEGIN { while (count--) print rand(), rand(), rand(), rand() }' \
        >"$folder/bodies.txt"
    measure "nbody, $1 bodies" $(($1 * $1 / 8 + 3 * 8 + 89)) nbody --bodies "$folder/bodies.txt"
}

printf '%-32s %9s %9s %7s %9s\n' '' cycles target busy cycles/s
align 128 200 50
align 1024 1000 300
nbody 64
nbody 2048
exit "$missed"
