#!/usr/bin/env bash
# Fails, naming what is missing, unless every PROGRAM, library:NAME and header:FILE is installed.
set -euo pipefail

status=0
for need in "$@"; do
    case $need in
    library:*) pkg-config --exists "${need#*:}" ;;
    header:*) echo "#include <${need#*:}>" | "${CC:-cc}" -E - ;;
    *) command -v "$need" ;;
    esac >/dev/null 2>&1 || {
        echo "${need#*:} is not installed: run 'make setup'" >&2
        status=1
    }
done
exit $status
