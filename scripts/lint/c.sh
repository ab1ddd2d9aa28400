#!/usr/bin/env bash
# Lints one C or C++ file: c.sh FILE STAMP FLAG...
#
# A quoted include that is not in the tree is a generated header, so this generates it: NAME.h for
# the module NAME, or for a "--model NAME=TOP..." in one of the file's comments, and VNAME.h with
# Verilator. It leaves STAMP.d for make.
set -euo pipefail

file=$1 stamp=$2
shift 2
generated=$stamp.include
mkdir -p "$generated"
search=(rtl/*/)
packages=$(find rtl -name '*_pkg.sv')

# The file for a module: the one nearest to the file being linted.
verilog_for() {
    local folder=$file found=
    while [[ -z $found && $folder != . ]]; do
        folder=$(dirname "$folder")
        found=$(find "$folder" -name build -prune -o \( -name "$1.sv" -o -name "$1.v" \) -print -quit)
    done
    [[ -n $found ]] || { echo "$file: no Verilog file for $1" >&2 && exit 1; }
    echo "$found"
}

# shellcheck disable=SC2086 # $packages is a list
generate() {
    local name=$1 model top
    if [[ $name == V* ]]; then
        top=${name#V}
        verilator --cc -Wno-fatal --Mdir "$generated" "${search[@]/#/-I}" $packages \
            "$(verilog_for "$top")" --top-module "$top" --prefix "$name" >/dev/null
    else
        model=$(grep -oE -- "--model $name=[^ ]+" "$file" | head -n 1 || true)
        model=${model:-"--model $name=$name"}
        top=${model#*=}
        build/bin/goldstep header "${search[@]/#/-I}" $packages "$(verilog_for "${top%%,*}")" \
            --model "${model#* }" >"$generated/$name.h"
    fi
}

while read -r name; do
    [[ -e $(dirname "$file")/$name.h ]] || generate "$name"
done < <(sed -sn 's/^#include "\([^/]*\)\.h".*/\1/p' "$file" "$(dirname "$file")"/*.h 2>/dev/null | sort -u)

flags=("$@" -iquote "$generated")
compiler=${CC:-cc}
if [[ $file == *.cpp ]]; then
    include=$(verilator --getenv VERILATOR_ROOT)/include
    flags=(-std=gnu++17 -Wall -Wextra -Isim/include -Isim -isystem "$generated" -isystem "$include"
        -isystem "$include/vltstd")
    compiler=${CXX:-c++}
fi

"$compiler" "${flags[@]}" -Werror -O1 -c "$file" -o /dev/null -MMD -MP -MT "$stamp" -MF "$stamp.d"
report=$(clang-tidy --quiet "$file" -- "${flags[@]}" 2>&1) || { echo "$report" && exit 1; }
touch "$stamp"
