#!/usr/bin/env bash
# Partitions both models for 2 x 3 nodes of 32 KiB, and runs 1,000 steps: partition.sh [GOLDSTEP]
set -euo pipefail

goldstep=${1:-build/bin/goldstep}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

echo "Cycles are the mean for a step. The largest node's code is a share of the original's."
format='%-6s %6s %9s %7s %9s %6s %13s %13s\n'
# shellcheck disable=SC2059 # the format is ours
printf "$format" model tasks 'one core' mesh speed-up bound 'messages add' 'largest node'
for model in pid brake; do
    report=$("$goldstep" partition "sw/apps/$model" --mesh 2x3 -G MemoryKiB=32 --out "$scratch" \
        --json 2>/dev/null)
    mapfile -t row < <(jq -r 'def places(n): . * n | round / n;
        .model, .tasks, (.single_step_cycles | round), (.step_cycles | round),
        (.speedup | places(100)), (.bound | places(100)),
        "\(100 * (.step_cycles / .free_message_cycles - 1) | places(10))%",
        "\(100 * ([.nodes[].code_bytes] | max) / .single_code_bytes | round)%"' <<<"$report")
    # shellcheck disable=SC2059
    printf "$format" "${row[@]}"
done
