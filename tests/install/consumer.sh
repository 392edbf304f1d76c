# shellcheck shell=bash source=tests/support/check.sh
# Sourced by the tests that use roundel from another project.
source "$(dirname "$0")/../support/check.sh"
cp -r "$root/tests/install/consumer" .

# quietly COMMAND...: shows the output only if it fails.
quietly() {
    "$@" >log 2>&1 || fail "$*: $(<log)"
}

check_core() {
    prints "25 rounds, leader 99" "$@"
}

check_gather() {
    prints "1 4 9 16 25 by the fewest-buffers schedule" mpi-launch 6 "$@"
}
