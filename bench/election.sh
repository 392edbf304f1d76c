#!/usr/bin/env bash
# The election simulator: the cost of a message, memory, and its speed beside the same state machine
# on MPI ranks under SimGrid. Run scripts/build and scripts/build simgrid first.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

# command_row NODES LABEL ARGUMENT...
command_row() {
    cells "$1 | $2 | %.1f | %.1f" "$(milliseconds roundel elect "${@:3}")" \
        "$(peak_bytes roundel elect "${@:3}") / $1"
}

election_cost 1e7

echo
header Nodes "roundel elect" Milliseconds "Peak bytes a node"
for nodes in 100003 1000003 10000000; do command_row $nodes "all wake" --nodes $nodes; done
awk 'BEGIN { print "id,round"; for (i = 1; i <= 1e7; i++) printf "%.0f,%d\n", i * 48271 % 2147483647, i % 7 }' >wake.csv
command_row 10000000 "wake-ups from a file" --wake wake.csv

simgrid=$(milliseconds "$root/bench/simulate" star:1024 "$root/build/simgrid/bin/elect_and_gossip" --elect-only)

# versus_row LABEL MILLISECONDS
versus_row() {
    cells "$1 | %.3f | %.0f" "$2" "$simgrid / ($2)"
}

echo
header "One election of 1,024 nodes" "Real milliseconds" "Times faster"
versus_row "The MPI example under SimGrid, the whole command" "$simgrid"
versus_row "roundel elect, the whole command" "$(milliseconds roundel elect --nodes 1024)"
versus_row "roundel elect, one of 10,000 trials" "$(milliseconds roundel elect --nodes 1024 --trials 10000) / 10000"
