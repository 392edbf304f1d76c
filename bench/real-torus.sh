#!/usr/bin/env bash
# A 256 KiB all-gather on the real 4x4 torus of bench/namespaces: each of Open MPI's algorithms, and
# the same program under the drop-in with default settings. Needs root, and an idle machine.
# Run scripts/build first.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C

# milliseconds REPEATS [NAME=VALUE...]
milliseconds() {
    bench/namespaces 4x4 "${@:2}" build/release/bin/roundel-bench 4x4 --only mpi --sizes 256KiB \
        --repeats "$1" | awk -F'|' 'NR == 3 { printf "%.0f", $4 / 1000 }'
}

row() {
    echo "| $1 | $2 | $(awk "BEGIN { printf \"%.2f\", $2 / $ours }") |"
}

ours=$(milliseconds 9 ROUNDEL_FABRIC=torus:4x4 LD_PRELOAD="$PWD/build/release/lib/libroundel-pmpi.so")
echo "| MPI_Allgather | Milliseconds | Times roundel's |"
echo "| --- | ---: | ---: |"
row "The links' limit, without TCP's headers" $((15 * 262144 * 8 / 4 / 20000))
row "roundel's drop-in" "$ours"
names=("own choice" linear Bruck "recursive doubling" ring "neighbour exchange")
for number in 0 2 3 4 5; do # linear goes through one root, and takes half a minute
    row "Open MPI, ${names[number]}" "$(milliseconds 1 OMPI_MCA_coll_tuned_use_dynamic_rules=1 \
        OMPI_MCA_coll_tuned_allgather_algorithm=$number)"
done
