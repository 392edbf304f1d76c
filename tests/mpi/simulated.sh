# shellcheck shell=bash
# Simulated times, which are the same on every machine, with default settings.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

# holds CONDITION [OPTION...] FABRIC -- ARGUMENT...: an awk condition holds on each row of the table.
holds() {
    local condition=$1 options=()
    while shift && [[ $1 != -- ]]; do options+=("$1"); done
    "$root/bench/simulate" "${options[@]}" "$(command -v roundel-bench)" "${options[-1]}" \
        --repeats 1 "${@:2}" >table
    awk -F'|' "NR > 2 && NF > 1 { ours = \$3; stock = \$4; limit = \$6
                        bytes = \$2 * (/MiB/ ? 2 ^ 20 : /KiB/ ? 1024 : 1); bad += !($condition) }
               END { exit NR < 3 || bad }" table || fail "not $condition on ${options[*]}: $(<table)"
}

prints "latency=1.000us,bandwidth=2500" "$root/bench/simulate" 3x3 "$(command -v roundel-bench)" 3x3 --measure
# 3x7 has a diameter of 4, and 5 blocks to bring over each link.
holds 'ours < 1.05 * (4 + 5 * bytes / 25000)' 3x7 -- --only roundel --unchecked --sizes 4K,64K,4M
holds 'ours < 1.05 * limit' 3x3x3 -- --only roundel --unchecked --sizes 1MiB
for fabric in mesh:4x4 cylinder:4x7; do
    holds 'ours < 1.05 * limit' $fabric -- --only roundel --unchecked --sizes 1MiB
done
for collective in reduce-scatter allreduce; do
    holds 'ours < 1.05 * limit' 3x5 -- --only roundel --collective $collective --sizes 1MiB
done
holds 'ours < 1.05 * stock' --overhead 0.5e-6 --cfg=smpi/coll-selector:ompi 4x4 -- --sizes 8,4KiB,16KiB,64KiB
holds 'ours < 1.05 * stock' 4x4 -- --sizes 8,2KiB,4KiB,8KiB
holds 'stock > 3.5 * ours' 5x5 -- --collective visit --unchecked --sizes 1MiB

ROUNDEL_FABRIC=3x5 "$root/bench/simulate" 3x5 "$(command -v test_mpi_linked)" 3x5 --only mpi \
    --sizes 1MiB --repeats 1 >table
awk -F'|' 'NR == 3 { fast = $4 < 1.05 * (3 + 3.5 * 2 ^ 20 / 25000) } END { exit !fast }' table ||
    fail "the drop-in is slow: $(<table)"

# Prints a rank's bytes, having checked that transfers and visits overlap.
visit() { "$root/bench/simulate" "$1" "$(command -v test_mpi_visit)" "$1"; }
few=$(visit 4x4) many=$(visit 16x16)
((few > 0 && few == many)) || fail "a visit takes $few bytes on 16 ranks, and $many on 256"
