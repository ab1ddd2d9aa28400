#!/usr/bin/env bash
# Synthesizes each line of each list, and prints a table: table.sh GOLDSTEP LIST...
#
# A line is TOP MHZ [PARAMETER=VALUE]..., for the file TOP.sv beside the list. Modules and packages
# may come from the list's sibling folders. Exits 1 if a design fails, and 2 if one cannot be run.
set -euo pipefail

goldstep=$1
shift
worst=0 rows=0
row='%-44s %7s %7s %5s %5s   %7s %7s %5s %8s %7s  %s\n'

# shellcheck disable=SC2016 # the dollars are jq's
cells='def cell: . // "-" | tostring;
    (.xilinx | .luts, .flip_flops, .ram_blocks, .dsps | cell),
    (.ice40 | .luts, .flip_flops, .ram_blocks, .mhz | cell), $mhz, .status'

synthesize() {
    local folder=$1 top=$2 mhz=$3 report status=0 folders packages figures
    shift 3
    folders=("$(dirname "$folder")"/*/)
    mapfile -t packages < <(find "${folders[@]}" -maxdepth 1 -name '*_pkg.sv' | sort)
    report=$("$goldstep" synth "${packages[@]}" "$folder/$top.sv" "${folders[@]/#/-I}" --top "$top" \
        "${@/#/-G}" --mhz "$mhz" --json 2>/dev/null </dev/null) || status=$?
    mapfile -t figures < <(jq -r --arg mhz "$mhz" "$cells" <<<"$report")
    # shellcheck disable=SC2059 # the format is ours
    printf "$row" "$top $*" "${figures[@]}"
    jq -r '(.warnings // [])[], (.faults // [])[].message, .message // empty | "    " + .' <<<"$report"
    worst=$((status > worst ? status : worst))
    rows=$((rows + 1))
}

printf '%44s %-27s   %s\n' '' '  Xilinx UltraScale+' '   iCE40 HX8K'
# shellcheck disable=SC2059
printf "$row" design LUTs FFs RAM DSPs LUTs FFs RAM MHz target ''
for list in "$@"; do
    number=0 home=$(dirname "$list")
    while IFS= read -r line || [[ -n $line ]]; do
        number=$((number + 1))
        line=${line#$'\xef\xbb\xbf'}
        IFS=$' \t\r' read -ra words <<<"${line%%#*}"
        if [[ ${words[1]:-} =~ ^[0-9.]+$ ]]; then
            synthesize "$home" "${words[@]}"
        elif ((${#words[@]})); then
            echo "$list:$number: a line is TOP MHZ [PARAMETER=VALUE]..." >&2
            exit 2
        fi
    done <"$list"
done
((rows)) || { echo "no design is listed" >&2 && exit 2; }
exit "$worst"
