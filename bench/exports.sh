#!/usr/bin/env bash
# How long each export takes beyond planning, against copying its bytes to the same disk with a
# sync for each file. Run scripts/build first.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

# The least of three runs, in microseconds, each into an empty folder `out`.
best() {
    local least=$((1 << 62)) start took
    for _ in 1 2 3; do
        rm -rf out && mkdir out
        start=${EPOCHREALTIME/./}
        "$@" >/dev/null
        took=$((${EPOCHREALTIME/./} - start))
        ((took >= least)) || least=$took
    done
    echo "$least"
}

copy() {
    cp --reflink=never made/* out
    sync out/*
}

# row FORMAT FABRIC [OPTION...]
row() {
    local format=$1 planning exporting copying
    shift
    planning=$(best roundel plan "$@")
    exporting=$(best roundel plan "$@" --format "$format" -o out/plan)
    rm -rf made && mv out made
    copying=$(best copy)
    awk -v label="$format | \`$*\`" -v bytes="$(cat made/* | wc -c)" \
        -v plan="$planning" -v all="$exporting" -v copy="$copying" 'BEGIN {
        printf "| %s | %.2f | %.1f | %.1f | %.1f | %.1f |\n", label, bytes / 2^20, plan / 1000,
            (all - plan) / 1000, copy / 1000, (all - plan) / copy }'
}

echo "| Format | Plan | MiB | Planning, ms | Export, ms | Copy, ms | Export / copy |"
echo "| --- | --- | ---: | ---: | ---: | ---: | ---: |"
row msccl 8x8
row msccl 32x32
row msccl-azure mesh:24x24 --collective allreduce
row chakra 8x8
row chakra 24x24
row chakra mesh:16x16 --collective allreduce
row c 16x16
row c 1000x1000
row c mesh:32x32
row memh 16x16
row memh 2000x2000
row memh mesh:32x32
