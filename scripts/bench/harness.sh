#!/usr/bin/env bash
# Goldstep's default build beside hand-written C++ loops on Verilator's stock flags: the same RTL,
# stimulus and checks. The two take turns, and each keeps its best of $ROUNDS. Run from run.sh.
set -euo pipefail

rounds=${ROUNDS:-5}
work=$PWD/build/bench
mkdir -p "$work"

# build_stock NAME BENCH VERILATOR_ARGUMENT...
build_stock() {
    local name=$1 bench=$2
    shift 2
    "${VERILATOR:-verilator}" --cc --exe --build -j 0 -o "$work/$name" --Mdir "$work/$name.obj" \
        -CFLAGS "-I$PWD/sim/include" -y rtl/common -y rtl/systolic "$@" \
        "$PWD/scripts/bench/$bench" >"$work/$name.log"
}

# compare LABEL 'STOCK COMMAND' GOLDSTEP_ARGUMENT...
# In the stock command, CHECKED stands for the number of values that Goldstep compared.
compare() {
    local label=$1 stock_command=$2 ours=0 stock=0 report cycles seconds
    shift 2
    for ((round = 0; round < rounds; round++)); do
        report=$(goldstep "$@" --json 2>/dev/null | jq -c '{cycles, checked, cycles_per_second}')
        # shellcheck disable=SC2086 # a command and its arguments
        read -r cycles seconds < <("$work"/${stock_command/CHECKED/$(jq .checked <<<"$report")})
        if ((cycles != $(jq .cycles <<<"$report"))); then
            echo "$label: the hand-written loop took $cycles cycles, and Goldstep $report" >&2
            exit 1
        fi
        ours=$(jq "[.cycles_per_second, $ours] | max" <<<"$report")
        stock=$(jq -n "[$cycles / $seconds, $stock] | max")
    done
    awk -v label="$label" -v cycles="$cycles" -v ours="$ours" -v stock="$stock" 'BEGIN {
        printf "%-38s %10d %9.2f %9.2f %6.2fx\n", label, cycles, ours / 1e6, stock / 1e6, ours / stock }'
}

printf '%-38s %10s %9s %9s %7s\n' 'million cycles a second' cycles Goldstep stock ratio

size=(-GWidth=32 -GDepth=16)
build_stock fifo stock_fifo.cpp "${size[@]}" rtl/common/stream_fifo.sv
for cycles in 200000 20000000; do
    for stall in 0 0.25 0.6; do
        compare "FIFO, 32 bits x 16, --stall $stall" "fifo CHECKED $stall" \
            run rtl/common/stream_fifo.sv "${size[@]}" --golden scripts/bench/fifo_golden.c \
            --stream in:out --stall $stall --cycles $cycles
    done
done

for width in 8 16 32; do
    size=(-GRows=16 -GCols=16 "-GWidth=$width")
    build_stock "matmul$width" stock_matmul.cpp "${size[@]}" rtl/systolic/matmul.sv
    for shape in 208x176x300 512x400x700; do
        compare "16 x 16 array, $width bits, $shape" "matmul$width ${shape//x/ }" \
            sim matmul "${size[@]}" --random $shape
    done
done
