#!/usr/bin/env bash
# Lints one C file for the mesh's cores: mesh.sh FILE WARNING...
set -euo pipefail

file=$1
shift
flags=(-std=gnu11 -march=rv32im -mabi=ilp32 -Isw/runtime "$@")
gcc=(riscv64-unknown-elf-gcc -misa-spec=2.2 --specs=picolibc.specs "${flags[@]}")
"${gcc[@]}" -Werror -O2 -c "$file" -o /dev/null

# Start-up code and the C library meet in reserved names, those of parameters too.
waived=
[[ $file != sw/runtime/* ]] ||
    waived=-bugprone-reserved-identifier,-readability-inconsistent-declaration-parameter-name
picolibc=$("${gcc[@]}" -M -include picolibc.h -xc /dev/null | grep -o '[^ ]*/picolibc\.h')
report=$(clang-tidy --quiet --checks="$waived" "$file" -- --target=riscv32-unknown-elf \
    -isystem "$(dirname "$picolibc")" "${flags[@]}" 2>&1) || { echo "$report" && exit 1; }
