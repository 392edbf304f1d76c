#!/usr/bin/env bash
# Checks lease.pml in full, and that it fails without any one of its rules. Usage: model.sh [long]
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"
cp "$root/tests/lease/lease.pml" .
table_bits=20

# check RESTARTS TWO_LEASES ANY_FENCES HISTORY RULE...: in that scope, it holds but needs each rule.
check() {
    local scope="RESTARTS=$1 TWO_LEASES=$2 ANY_FENCES=$3 HISTORY=$4" options rule number breach
    read -ra options <<<"-D${scope// / -D}"
    spin "${options[@]}" -a lease.pml
    cc -O1 -w -DSAFETY -DNOREDUCE -DMEMLIM=8000 pan.c -o pan

    ./pan -n -m100000 "-w$table_bits" >verdict
    grep -q 'errors: 0$' verdict || fail "$scope: $(cat verdict)"
    ! grep -qiE 'not completed|too small|out of memory' verdict || fail "$scope: $(cat verdict)"
    echo "$scope: holds in all $(awk '/states, stored/ { print $1 }' verdict) states"

    for rule in "${@:5}"; do
        number=$(awk -v rule="$rule" '$1 == "#define" && $2 == rule { print $3 }' lease.pml)
        WITHOUT=$number ./pan -n -m100000 "-w$table_bits" >verdict
        breach=$(grep -m 1 -o 'assertion violated [^ ]*' verdict) || fail "it holds without $rule"
        echo "  without $rule: $breach"
    done
}

check 0 0 0 1 EXCLUSION INCARNATION COUNT_FROM_ASKING MARGIN_FOR_DRIFT MARGIN_FOR_DYING \
    DISTINCT_VOTERS NAMED_RELEASE RELEASE_AFTER_DEATH NO_GOING_BACK ONE_JOB_AN_OWNER
check 1 0 1 0 QUIET_START RISING_FENCE SAVE_FIRST
check 1 1 0 0 LONGEST_LEASE SAME_LEASE

if [[ ${1:-} == long ]]; then
    table_bits=25
    check 1 1 1 0
    check 2 0 1 0
    check 1 0 1 1
fi
