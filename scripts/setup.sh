#!/usr/bin/env bash
# Installs the Debian packages that are missing, and touches nothing if none is: setup.sh [test-full]
set -euo pipefail

packages=(
    gcc g++ make binutils pkg-config verilator gtkwave
    libglib2.0-dev libjansson-dev libxml2-dev libcsv-dev libgmp-dev libcriterion-dev
    zlib1g-dev liblz4-dev libelf-dev libpng-dev libclang-dev
    gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf qemu-user
    yosys nextpnr-ice40 jq
    clang-format clang-tidy shellcheck
)

# Only the long tests run a cluster.
[[ ${1:-} != test-full ]] || packages+=(slurmctld slurmd slurm-client munge iproute2)

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. Install its equivalents of: ${packages[*]}" >&2
    exit 1
fi

missing=()
for package in "${packages[@]}"; do
    state=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $state == installed ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}"
