#!/usr/bin/env bash
# Runs the similarity engine at the size of the Vitis benchmark, with every score checked:
# similarity.sh [GOLDSTEP]. Exits 1 if a run fails or takes more cycles than its target.
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
vitis_cycles=1540000 # 7.0 ms at 220 MHz
row='%-26s %10s %10s %8s %8s %10s %9s %11s\n'
missed=0

# No run may take more than 3 GiB.
ulimit -v $((3 << 20))

# measure NAME ROWS QUERIES MOST_CYCLES OPTION... prints a row, and sets $cycles.
measure() {
    local name=$1 rows=$2 queries=$3 most=$4 report figures
    shift 4
    report=$("$goldstep" sim similarity --random "${rows}x200" -G Channels=12 -G "Queries=$queries" \
        --latency 64 "$@" --json)
    read -ra figures < <(jq -r "[.cycles, .cycles / 220e3, .golden_seconds * 1e3,
        $vitis_cycles * $queries * $rows / 1250000 / .cycles, .checked, .cycles_per_second] | @tsv" \
        <<<"$report")
    cycles=${figures[0]}
    LC_ALL=C printf '%-26s %10d %10d %8.2f %8.0f %9.2fx %9d %11.0f\n' "$name" "$cycles" "$most" \
        "${figures[@]:1}"
    ((cycles <= most)) || missed=1
}

echo "Top 32 of 1,250,000 x 200, on 12 ports a unit. The memory is a model, with a latency of 64"
echo "cycles, and the clock of 220 MHz is assumed. The C golden has one core, and its rows in cache."
# shellcheck disable=SC2059 # the format is ours
printf "$row" '' cycles target ms 'C ms' 'vs Vitis' compared cycles/s
measure '32 bits' 1250000 1 1329000 -G Width=32
one_unit=$cycles
measure '16 bits' 1250000 1 1275000 -G Width=16
measure '8 bits' 1250000 1 1275000 -G Width=8
measure '4 queries' 1250000 4 $((4 * 335000)) -G Width=32
measure '2 units, twice the rows' 2500000 1 $((one_unit * 101 / 100)) -G Width=32 -G Units=2
exit "$missed"
