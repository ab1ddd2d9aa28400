#!/usr/bin/env bash
# Runs each line of each list through `goldstep mutate`: table.sh GOLDSTEP "OPTIONS" LIST...
#
# A line is NAME MUTANTS ARGUMENT..., and a backslash continues it. A file NAME.txt in
# tests/mutate/equivalent lists its equivalent mutants. Exits 1 if the checks of a list kill too few
# in all, and 2 if one cannot be run.
set -euo pipefail

goldstep=$1
read -ra options <<<"$2"
shift 2
least_percent=95
worst=0
row='%-28s %8s %8s %8s %8s %9s %8s  %s\n'

# shellcheck disable=SC2016 # the dollars are jq's
tally='def count(mutants): [.[] | mutants] | length;
    count(.killed[]) as $killed | count(.survivors[]) as $survived
    | (100 * $killed / ($killed + $survived)) as $percent
    | (map(.mutants) | add), $killed, count(.equivalent[] | select(.proved)),
      count(.equivalent[] | select(.proved | not)), $survived, "\($percent * 10 | floor / 10)%",
      if $percent >= $least then "pass" else "fail" end'

# Sets `figures` from one report or several.
add_up() {
    mapfile -t figures < <(jq -rs --argjson least "$least_percent" "$tally" <<<"$1")
}

print_row() {
    # shellcheck disable=SC2059 # the format is ours
    printf "$row" "$@"
}

# Adds its report to `reports`.
mutate() {
    local name=$1 count=$2 listed=tests/mutate/equivalent/$1.txt report
    shift 2
    [[ ! -e $listed ]] || set -- "$@" --equivalent "$listed"
    if ! report=$("$goldstep" mutate "$@" --mutants "$count" --min-killed 0 "${options[@]}" --json \
        2>/dev/null </dev/null); then
        echo "$name: $(jq -r '.message // .failure.message' <<<"$report")" >&2
        exit 2
    fi
    reports+=$report
    add_up "$report"
    print_row "  $name" "${figures[@]:0:6}" ''
    jq -r '.survivors[] | "      \(.file):\(.line): \(.text)\n          \(.id)  \(.change)"' <<<"$report"
}

(($#)) || { echo "no family is listed" >&2 && exit 2; }
print_row '' mutants killed proved listed survived killed ''
for list in "$@"; do
    reports=''
    # shellcheck disable=SC2162 # a backslash continues a line
    while read line || [[ -n $line ]]; do
        read -ra words <<<"${line%%#*}"
        if [[ ${words[1]:-} =~ ^[0-9]+$ ]]; then
            mutate "${words[@]}"
        elif ((${#words[@]})); then
            echo "$list: '${words[*]}' is not NAME MUTANTS ARGUMENT..." >&2
            exit 2
        fi
    done < <(tr -d '\r' <"$list")
    [[ -n $reports ]] || { echo "$list: no check is listed" >&2 && exit 2; }
    add_up "$reports"
    print_row "$(dirname "$list")" "${figures[@]}"
    [[ ${figures[6]} == pass ]] || worst=1
done
exit "$worst"
