#!/usr/bin/env bash
# The MPI library on the simulated fabrics of bench/simulate, with default settings. All times are
# simulated microseconds. Run scripts/build simgrid first.
# Usage: bench/simgrid.sh limit|stock|small|visit|fabrics [FABRIC...]
script=$(realpath "$0")
# shellcheck source=bench/common.sh
source "$(dirname "$script")/common.sh"
cd "$root"

# rows [OPTION...] FABRIC -- ARGUMENT...: roundel-bench's rows, as block,roundel,MPI,route,scratch.
rows() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    bench/simulate "${options[@]}" build/simgrid/bin/roundel-bench "${options[-1]}" \
        --repeats 1 --unchecked "${@:2}" |
        awk -F' *[|] *' -v OFS=, 'NR > 2 && NF > 1 { print $2, $3, $4, $7, $8 }'
}

# figures FABRIC: its nodes, its diameter, and the fewest links of any node.
figures() {
    awk -v fabric="$1" 'BEGIN {
        axes = split(substr(fabric, index(fabric, ":") + 1), side, "x")
        for (k = nodes = 1; k <= axes; k++) {
            wraps = fabric !~ /^mesh/ && (fabric !~ /^cylinder/ || k == axes)
            nodes *= side[k]
            diameter += wraps ? int(side[k] / 2) : side[k] - 1
            links += wraps ? 2 : 1
        }
        print nodes, diameter, links
    }'
}

limit() {
    local fabric nodes diameter links
    echo "All-gather: time, and its ratio to diameter x latency + (N-1) x block / (4 x bandwidth)."
    echo
    header Torus "4 KiB" "16 KiB" "64 KiB" "256 KiB" "1 MiB" "4 MiB"
    for fabric; do
        read -r nodes diameter links < <(figures "$fabric")
        rows "$fabric" -- --only roundel --sizes 4K,16K,64K,256K,1M,4M |
            awk -F, -v n="$nodes" -v d="$diameter" -v links="$links" -v name="$fabric" '
                { row = row sprintf(" %.1f (%.3f) |", $2, $2 / (d + (n - 1) * 1024 * 4 ^ NR / links / 25000)) }
                END { print "| " name " |" row }'
    done
}

# Left out: selectors, which pick among these; aliases; and mvapich2_smp, which aborts.
declare -A algorithms=(
    [allgather]="ompi_neighborexchange ring NTSLR NTSLR_NB SMP_NTS bruck rdb rhv pair 2dmesh 3dmesh
                 spreading_simple loosely_lr smp_simple GB"
    [reduce-scatter]="default ompi_basic_recursivehalving ompi_ring ompi_butterfly mpich_pair
                      mpich_rdb mpich_noncomm"
    [allreduce]="lr ompi_ring_segmented rab rab1 rab2 rab_rdb rdb redbcast mvapich2_rs smp_rsag
                 smp_rsag_lr smp_rsag_rab"
)

# best FABRIC COLLECTIVE: the time and name of the best stock algorithm. Each one's time goes to
# standard error. Above 128 nodes only the rings are tried: they win on every smaller torus, and the
# others take hours or tens of gigabytes to simulate.
best() {
    local algorithm nodes time
    read -r nodes _ < <(figures "$1")
    for algorithm in ${algorithms[$2]}; do
        ((nodes <= 128)) || [[ $algorithm =~ neighborexchange|NTS ]] || continue
        time=$(rows "--cfg=smpi/${2/-/_}:$algorithm" "$1" -- --collective "$2" --only mpi \
            --sizes 1M 2>/dev/null | cut -d, -f3) || time=
        echo "$1 $2 $algorithm: ${time:-does not run}" >&2
        [[ -z $time ]] || echo "$time $algorithm"
    done | sort -n | sed -n 1p
}

stock() {
    local fabric collective nodes ours theirs name
    echo "1 MiB blocks, against the best of SimGrid's stock algorithms."
    echo
    header Torus Collective roundel "Best stock" Algorithm Ratio
    for fabric; do
        read -r nodes _ < <(figures "$fabric")
        for collective in allgather reduce-scatter allreduce; do
            ((nodes <= 128)) || [[ $collective == allgather ]] || continue
            ours=$(rows "$fabric" -- --collective $collective --only roundel --sizes 1M | cut -d, -f2)
            read -r theirs name < <(best "$fabric" $collective)
            echo "| $fabric | $collective | $ours | $theirs | $name |" \
                "$(awk "BEGIN { printf \"%.2f\", $theirs / $ours }") |"
        done
    done
}

small() {
    local fabric collective overhead selector
    echo "Blocks of 8 B to 128 KiB, by doubling: the most that roundel's time is of the MPI's own"
    echo "choice, under three of SimGrid's selectors, and the least block that roundel serves."
    echo
    header Torus Collective "Overhead us" "Served from" default ompi mpich
    for fabric; do
        for collective in allgather reduce-scatter allreduce; do
            for overhead in 0 0.5; do
                for selector in default ompi mpich; do
                    rows --overhead "${overhead}e-6" --cfg=smpi/coll-selector:$selector "$fabric" -- \
                        --collective $collective --sizes 8,16,32,64,128,256,512,1K,2K,4K,8K,16K,32K,64K,128K |
                        awk -F, '$2 / $3 > worst { worst = $2 / $3 }
                                 $4 != "mpi" && !from { from = $1 }
                                 END { print from "," worst }'
                done | awk -F, -v start="| $fabric | $collective | $overhead" '
                    { from = $1; row = row sprintf(" %.3f |", $2) } END { print start " | " from " |" row }'
            done
        done
    done
}

visit() {
    local fabric
    echo "roundel_visit with 1 MiB blocks, against a one-way ring pass."
    echo
    header Torus roundel Ring Ratio "KiB a rank"
    for fabric; do
        rows "$fabric" -- --collective visit --sizes 1M |
            awk -F, -v name="$fabric" '{ printf "| %s | %s | %s | %.2f | %d |\n", name, $2, $3, $3 / $2, $5 }'
    done
}

fabrics() {
    local fabric nodes links
    echo "All-gather of 1 MiB blocks, against (N-1) x block / (fewest links of a node x bandwidth)."
    echo
    header Fabric roundel Schedule "Bandwidth limit" Ratio
    for fabric; do
        read -r nodes _ links < <(figures "$fabric")
        rows "$fabric" -- --only roundel --sizes 1M | awk -F, -v n="$nodes" -v links="$links" -v name="$fabric" '{
            least = (n - 1) * 2 ^ 20 / links / 25000
            printf "| %s | %s | %s | %.2f | %.3f |\n", name, $2, $4, least, $2 / least }'
    done
}

given=("${@:2}")
case ${1:-} in
limit) usual=(4x4 4x8 5x9 8x8 16x16 3x11 6x10 7x7) ;;
stock) usual=(5x9 8x8 16x16) ;;
small) usual=(4x4 5x9 8x8) ;;
visit) usual=(4x4 5x9 8x8 16x16) ;;
fabrics) usual=(torus:4x4x4 mesh:8x8 cylinder:8x16) ;;
*) sed -n 's/^# Usage/usage/p' "$script" >&2 && exit 2 ;;
esac
((${#given[@]} > 0)) || given=("${usual[@]}")
"$1" "${given[@]}"
