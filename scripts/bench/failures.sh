#!/usr/bin/env bash
# What a deep failure costs, and how a regression scales, by the clock. Run from run.sh.
set -euo pipefail

work=$PWD/build/bench/failures
rm -rf "$work"
mkdir -p "$work"
fixtures=tests/runner/fixtures
cp $fixtures/echo* "$work"

# seconds STATUS ARGUMENT...
seconds() {
    local expected=$1 began=$EPOCHREALTIME status=0
    shift
    goldstep "$@" --out "$work" >"$work/log" 2>&1 || status=$?
    ((status == expected)) || { cat "$work/log" >&2 && exit 1; }
    jq -n "$EPOCHREALTIME - $began"
}

# compare LABEL SECONDS BASE_SECONDS
compare() {
    printf '%-52s %6.2f s %6.2f s %6.2fx\n' "$1" "$2" "$3" "$(jq -n "$2 / $3")"
}

# A new parameter's value makes the design new to the cache, as an edit does.
edit() {
    sed -i "s/^\( *logic \[31:0\] cycle_q;\).*/\1 localparam int Edit = $RANDOM; initial \$display(Edit);/" "$work/echo.sv"
}

echo=(run "$work/echo.sv" --golden "$work/echo_golden.c" --ignore left_o --ignore right_o)
seconds 1 "${echo[@]}" --set wrong_cycle_i=50000 >/dev/null
for depth in 10000000 100000000; do
    deep=("${echo[@]}" --cycles $((depth + 1)))
    edit
    failing=$(seconds 1 "${deep[@]}" --set wrong_cycle_i=$depth)
    again=$(seconds 1 "${deep[@]}" --set wrong_cycle_i=$depth)
    edit
    passing=$(seconds 0 "${deep[@]}" --set wrong_cycle_i=-1)
    compare "Failing at $depth, and passing: after an edit" "$failing" "$passing"
    passing=$(seconds 0 "${deep[@]}" --set wrong_cycle_i=-1)
    compare "The same, already built" "$again" "$passing"
done
echo "The wave has $(stat -c %s "$work"/echo-seed1.fst) bytes"

lock=(run "$fixtures/lock.sv" --golden "$fixtures/lock_golden.c" --stream in:out)
seconds 0 "${lock[@]}" >/dev/null
for size in "1000 20000" "40 2000000"; do
    read -r seeds cycles <<<"$size"
    one=$(seconds 0 "${lock[@]}" --seeds "$seeds" --cycles "$cycles" -j 1)
    two=$(seconds 0 "${lock[@]}" --seeds "$seeds" --cycles "$cycles" -j 2)
    compare "$seeds seeds of $cycles cycles, -j 1 and -j 2" "$one" "$two"
done

seconds 1 "${lock[@]}" --set fault_i=1 --cycles 400000 >/dev/null
shrinking=$(seconds 1 "${lock[@]}" --set fault_i=1 --cycles 400000 --seed 2)
printf 'A fault of three beats: %s, %s in %.2f s in all\n' "$(grep -o 'at cycle [0-9]*' "$work/log")" \
    "$(grep -o 'shrunk to [0-9]* rows' "$work/log")" "$shrinking"
