# shellcheck shell=bash
# The drop-in, preloaded into programs that know nothing of it.
# Usage: dropin.sh LIBRARY [PROGRAM [ARGUMENT...]], where PROGRAM makes each of the four calls once.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

library=$1
shift

# reports TEXT RANKS [NAME=VALUE...] PROGRAM...: it succeeds, and the drop-in says TEXT once.
reports() {
    local text=$1 ranks=$2
    shift 2
    mpi-launch "$ranks" LD_PRELOAD="$library" "$@" >/dev/null 2>messages || fail "$* failed: $(<messages)"
    (($(grep -cF -- "$text" messages) == 1)) || fail "$* did not say '$text' once but: $(<messages)"
}

# complains TEXT [NAME=VALUE...] PROGRAM...: that is all it says, and the results are right.
complains() {
    reports "$1" 4 "${@:2}" roundel-bench 4 --only mpi --sizes 64KiB --repeats 1
    (($(grep -c '^roundel:' messages) == 1)) || fail "more than one message: $(<messages)"
}

if (($# > 0)); then
    # With a stated model, since a measured one would make the route depend on this machine's load.
    reports "served 4 of rank 0's 4 calls" 6 ROUNDEL_FABRIC=2x3 ROUNDEL_VERBOSE=1 \
        ROUNDEL_MODEL=latency=1us,bandwidth=25GB/s,overhead=0.5us "$@"
    exit
fi

reports "MPI_Allreduce: 2 served by the latency schedule" 4 ROUNDEL_FABRIC=torus:2x2 \
    ROUNDEL_VERBOSE=1 roundel-bench 4 --only mpi --collective allreduce --sizes 8,256KiB --repeats 1
grep -q "MPI_Allreduce: 2 passed on: too small" messages || fail "no reason given: $(<messages)"

printf 'rank;node\n0;1\n1;0\n2;3\n3;3\n' >twice.csv
printf 'rank,node\n0,1\n1,0\n2,3\n' >short.csv
complains "ROUNDEL_FABRIC is not set" ROUNDEL_VERBOSE=1
complains "fabric '2x'" ROUNDEL_FABRIC=2x
complains "torus:4x4 has 16 nodes, but there are 4 ranks" ROUNDEL_FABRIC=4x4
complains "down '9'" ROUNDEL_FABRIC=2x2 ROUNDEL_DOWN=9
complains "twice.csv:5: node 3 has rank 2 already" ROUNDEL_FABRIC=2x2 ROUNDEL_MAP=twice.csv
complains "short.csv: rank 3 has no node" ROUNDEL_FABRIC=2x2 ROUNDEL_MAP=short.csv
# shellcheck disable=SC2016 # each rank expands its own number
complains "rank 2: no fabric is named" sh -c \
    '[ "${PMI_RANK:-$OMPI_COMM_WORLD_RANK}" = 2 ] || export ROUNDEL_FABRIC=2x2; exec "$@"' rank

exported() { nm -D --defined-only "$1" | awk '$3 !~ /^(roundel_|__odr_asan)/ { print $3 }'; }
library=${library##*:}
[[ -z $(exported "$(dirname "$library")/libroundel-mpi.so") ]] || fail "libroundel-mpi exports more"
[[ -z $(exported "$library" | sed '/^mpi_/Id') ]] || fail "the drop-in exports more"
