#!/usr/bin/env bash
# The election simulator: the cost of a message, memory, and its speed beside the same state machine
# on MPI ranks under SimGrid. Run scripts/build and scripts/build simgrid first.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/build/release/bin:$PATH
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

election_cost 1e7

# command_row NODES LABEL ARGUMENT...
command_row() {
    command time -o "$scratch/time" -f '%e %M' roundel elect "${@:3}" >/dev/null
    awk -v nodes="$1" -v label="$2" \
        '{ printf "| %d | %s | %.2f | %.1f |\n", nodes, label, $1, 1024 * $2 / nodes }' "$scratch/time"
}

echo
echo "| Nodes | roundel elect | Seconds | Peak bytes a node |"
echo "| ---: | --- | ---: | ---: |"
command_row 1000000 "all wake" --nodes 1e6
command_row 10000000 "all wake" --nodes 1e7
awk 'BEGIN { print "id,round"; for (i = 1; i <= 1e7; i++) printf "%.0f,%d\n", i * 48271 % 2147483647, i % 7 }' >"$scratch/wake.csv"
command_row 10000000 "wake-ups from a file" --wake "$scratch/wake.csv"

# seconds COMMAND...
seconds() {
    local start=$EPOCHREALTIME
    "$@" >/dev/null
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }'
}

simgrid=$(seconds bench/simulate star:1024 build/simgrid/bin/elect_and_gossip --elect-only)
hyperfine -N --warmup 5 --runs 100 --export-json "$scratch/command.json" 'roundel elect --nodes 1024' >/dev/null 2>&1
trials=$(seconds roundel elect --nodes 1024 --trials 10000)

echo
echo "| One election of 1,024 nodes | Real milliseconds | Times faster |"
echo "| --- | ---: | ---: |"
awk -v simgrid="$simgrid" -v command="$(jq '.results[0].median' "$scratch/command.json")" -v trials="$trials" '
function row(name, took) { printf "| %s | %.*f | %.0f |\n", name, took < 1 ? 3 : 0, 1000 * took, simgrid / took }
BEGIN {
    row("The MPI example under SimGrid, the whole command", simgrid)
    row("roundel elect, the whole command", command)
    row("roundel elect, one of 10,000 trials", trials / 10000)
}'
