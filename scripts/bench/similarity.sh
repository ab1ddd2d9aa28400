#!/usr/bin/env bash
# Runs the similarity engine at the size of the Vitis benchmark, with every score checked:
# similarity.sh [GOLDSTEP]. Fails if a run does, or takes more cycles than its target.
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
rows=1250000         # for each unit
vitis_cycles=1540000 # 7.0 ms at 220 MHz, for one query
table=$(printf '%-26s %9s %9s %6s %6s %9s %9s' '' cycles target ms 'C ms' 'vs Vitis' cycles/s)
missed=0

# No run may take more than 3 GiB.
ulimit -v $((3 << 20))

# measure NAME UNITS QUERIES WIDTH MOST_CYCLES adds a row to the table, and sets $cycles.
measure() {
    local name=$1 units=$2 queries=$3 width=$4 most=$5 report figures
    echo "similarity, $name" >&2
    report=$("$goldstep" sim similarity --random "$((units * rows))x200" --latency 64 --json \
        -G Channels=12 -G "Units=$units" -G "Queries=$queries" -G "Width=$width")
    read -ra figures < <(jq -r "[.cycles, .cycles / 220e3, .golden_seconds * 1e3,
        $vitis_cycles * $queries / .cycles, .cycles_per_second] | @tsv" <<<"$report")
    cycles=${figures[0]}
    table+=$(LC_ALL=C printf '\n%-26s %9d %9d %6.2f %6.0f %8.2fx %9.0f' "$name" "$cycles" "$most" \
        "${figures[@]:1}")
    ((cycles <= most)) || missed=1
}

measure '32 bits' 1 1 32 1329000
one_unit=$cycles
measure '16 bits' 1 1 16 $((rows * 102 / 100))
measure '8 bits' 1 1 8 $((rows * 102 / 100))
measure '4 queries' 1 4 32 $((4 * 335000))
measure '2 units, twice the rows' 2 1 32 $((one_unit * 101 / 100))

echo "
Top 32 of 1,250,000 x 200, on 12 ports a unit. The memory is a model, with a latency of 64 cycles,
and the clock of 220 MHz is assumed. The C golden has one core, and finds its rows in the cache.
$table"
exit "$missed"
