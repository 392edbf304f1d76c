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
    awk -F'|' "NR > 2 { ours = \$3; stock = \$4; limit = \$6; bad += !($condition) }
               END { exit NR < 3 || bad }" table || fail "not $condition on ${options[*]}: $(<table)"
}

prints "latency=1.000us,bandwidth=2500" "$root/bench/simulate" 3x3 "$(command -v roundel-bench)" 3x3 --measure
for fabric in 3x7 3x3x3; do
    holds 'ours < 1.05 * limit' $fabric -- --only roundel --unchecked --sizes 4KiB,64KiB,4MiB
done
for fabric in mesh:4x4 cylinder:4x5; do
    holds 'ours < 1.05 * limit' $fabric -- --only roundel --unchecked --sizes 1MiB
done
for collective in reduce-scatter allreduce; do
    holds 'ours < 1.05 * limit' 3x5 -- --only roundel --collective $collective --sizes 256KiB
done
holds 'ours < 1.05 * stock' --overhead 0.5e-6 --cfg=smpi/coll-selector:ompi 4x4 -- --sizes 8,4KiB,16KiB,64KiB
holds 'stock > 3.5 * ours' 5x5 -- --collective visit --unchecked --sizes 1MiB

scratch_of() {
    "$root/bench/simulate" "$1" "$(command -v roundel-bench)" "$1" --collective visit --only roundel \
        --unchecked --sizes 64KiB --repeats 1 | awk -F'|' 'END { print $8 + 0 }'
}
(($(scratch_of 3x5) == $(scratch_of 9x9))) || fail "a visit's memory grows with the ranks"
