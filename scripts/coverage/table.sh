#!/usr/bin/env bash
# Runs every block's built-in input and the checks in checks.txt, and merges the lines that they
# reach in rtl: table.sh GOLDSTEP FOLDER. Exits 1 if that is too few, or a module is in no check.
set -euo pipefail

goldstep=$1 folder=$2
least_percent=98
rm -rf "$folder"
mkdir -p "$folder"

count=0
while read -ra words; do
    [[ ${#words[@]} != 0 && ${words[0]} != \#* ]] || continue
    count=$((count + 1))
    echo "goldstep ${words[*]}" >&2
    "$goldstep" "${words[@]}" --line-coverage --out "$folder/$count" >"$folder/$count.log" 2>&1 </dev/null ||
        { cat "$folder/$count.log" >&2 && exit 2; }
done <"$(dirname "$0")/checks.txt"

# A module with only continuous assignments has no lines to count.
mapfile -t with_statements < <(grep -lE '^\s*always' rtl/*/*.sv)

awk -F '[:,]' -v root="$(pwd -P)/" -v least="$least_percent" -v needed="${with_statements[*]}" '
    $1 == "SF" { file = index($0, "SF:" root "rtl/") == 1 ? substr($0, length("SF:" root) + 1) : "" }
    $1 == "DA" && file != "" { counts[file ":" $2] += $3; seen[file] }
    function row(name, hit, all) { return sprintf("%-16s %6d of %6d lines %6.1f%%", name, hit, all, int(1000 * hit / all) / 10) }
    END {
        for (line in counts) {
            split(line, path, "/")
            lines[path[2]]++; all++
            if (counts[line]) { hits[path[2]]++; hit++ } else print "never ran: " line | "sort -V"
        }
        close("sort -V")
        for (family in lines) print row(family, hits[family], lines[family]) | "sort"
        close("sort")
        print row("all", hit, all)
        for (i = split(needed, files, " "); i > 0; i--)
            if (!(files[i] in seen)) { print "in no check: " files[i]; is_incomplete = 1 }
        exit is_incomplete || 100 * hit < least * all
    }' "$folder"/*/*.info
