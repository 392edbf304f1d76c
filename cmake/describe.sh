#!/bin/sh
# Has the program write its manual pages and its completion. Usage: describe.sh ROUNDEL FOLDER
set -eu

mkdir -p "$2/man1" "$2/completions"
"$1" help --format man >"$2/man1/roundel.1"
"$1" help | sed -n 's/^  \([a-z]*\) .*/\1/p' | while read -r command; do
    "$1" help "$command" --format man >"$2/man1/roundel-$command.1"
done
"$1" help --format bash >"$2/completions/roundel"
