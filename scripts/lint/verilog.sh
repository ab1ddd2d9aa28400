#!/usr/bin/env bash
# Lints one Verilog file as a top module: verilog.sh FILE
set -euo pipefail

file=$1
search=(rtl/*/ "$(dirname "$file")")
mapfile -t packages < <(find rtl "$(dirname "$file")" -maxdepth 2 -name '*_pkg.sv' | sort -u)
used=()
for package in "${packages[@]}"; do
    [[ $package != "$file" ]] && grep -qsw "$(basename "$package" .sv)" "$(dirname "$file")"/*.sv &&
        used+=("$package")
done

# A package is linted with each module that uses it.
[[ $file != *_pkg.sv ]] || exit 0
mapfile -t waivers < <(find "$(dirname "$file")" -maxdepth 1 -name '*.vlt')
verilator --lint-only -Wall --no-timing "${search[@]/#/-I}" "${waivers[@]}" "${used[@]}" "$file"
