# shellcheck shell=bash
# Runs a program on more ranks than this machine has cores; see Mpi.cmake.
set -euo pipefail

mpi=$1 mpiexec=$2 yield=$3 ranks=$4
shift 4
# Every MPI leaks, so the tests count roundel's own allocations instead.
settings=(ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0:allocator_may_return_null=1)
while [[ $1 == *=* ]]; do
    settings+=("$1")
    shift
done
program=$(command -v "$1")
shift

case $mpi in
openmpi)
    # Each run gets a session folder of its own: runs that start together race for a shared one.
    session=$(mktemp -d)
    trap 'rm -rf "$session"' EXIT
    TMPDIR=$session "$mpiexec" --allow-run-as-root --oversubscribe --bind-to none --quiet \
        --mca pml ob1 --mca btl self,vader --mca osc sm --mca mpi_yield_when_idle 1 \
        --mca odls_base_sigkill_timeout 0 -n "$ranks" env "${settings[@]}" "$program" "$@"
    ;;
mpich)
    for i in "${!settings[@]}"; do
        [[ ${settings[i]} != LD_PRELOAD=* ]] || settings[i]+=:$yield
    done
    exec "$mpiexec" -n "$ranks" env LD_PRELOAD="$yield" UCX_TLS=self,sm UCX_LOG_LEVEL=error \
        "${settings[@]}" "$program" "$@"
    ;;
simgrid)
    exec env "${settings[@]}" "$(dirname "$0")/../../bench/simulate" "star:$ranks" "$program" "$@"
    ;;
esac
