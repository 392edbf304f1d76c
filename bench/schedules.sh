#!/usr/bin/env bash
# Planning and verifying, through the C calls, the commands and the formats that roundel reads back.
# Run scripts/build first. Usage: bench/schedules.sh calls|commands|files
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

calls() {
    header Fabric Goal "Stored transfers" "Plan, ms" "Verify, ms" "One node's steps, ms" \
        "Verify, ns a transfer" "Bare pass, ns"
    schedule_cost buffers 31x33 1001x997 3163x3170 11x13x9 mesh:9x11 mesh:31x33 mesh:55x59
    schedule_cost latency 31x33 317x311 1001x997 11x13x9 mesh:9x11 mesh:31x33 mesh:55x59
}

commands() {
    local fabric nodes plan verify
    header Torus Nodes "plan, ms" "verify, ms" "Both, ns a node" "Peak bytes a node" "JSON, bytes"
    for fabric in 1x1 32x32 101x99 317x311 1001x997 3163x3170 4096x4096; do
        nodes=$((${fabric/x/*}))
        roundel plan $fabric -o plan.json
        plan=$(milliseconds roundel plan $fabric --format json)
        verify=$(milliseconds roundel verify plan.json)
        cells "$fabric | %d | %.2f | %.2f | %.0f | %.0f | %d" $nodes "$plan" "$verify" \
            "($plan + $verify) * 1e6 / $nodes" "$(peak_bytes roundel verify plan.json) / $nodes" \
            "$(wc -c <plan.json)"
    done
}

# file_row FORMAT FABRIC
file_row() {
    local transfers write verify
    transfers=$(roundel plan "$2" | awk '/^links/ { print $(NF - 1) }')
    roundel plan "$2" --format "$1" >file
    write=$(milliseconds roundel plan "$2" --format "$1")
    verify=$(milliseconds roundel verify file --fabric "$2")
    cells "$1 | $2 | %.1f | %.1f | %.1f | %.1f" "$(wc -c <file) / 2^20" "$transfers / $write / 1000" \
        "$transfers / $verify / 1000" "$transfers / $(milliseconds wc -l file) / 1000"
}

files() {
    echo "Millions of transfers a second, for the whole command."
    echo
    header Format Fabric MiB "Plan, verify and write" "Read and verify" "wc -l only reads it"
    for fabric in 13x17 37x35 65x63 mesh:31x33 mesh:55x59; do file_row csv $fabric; done
    for fabric in mesh:9x11 mesh:31x33 mesh:55x59; do file_row json $fabric; done
}

case ${1:-} in
calls | commands | files) "$1" ;;
*) fail "usage: bench/schedules.sh calls|commands|files" ;;
esac
