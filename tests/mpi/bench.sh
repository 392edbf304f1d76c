# shellcheck shell=bash
# roundel-bench, as its users run it.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

bench() { mpi-launch 4 roundel-bench "$@"; }

for collective in allgather reduce-scatter allreduce; do
    prints "| latency |" bench 2x2 --collective $collective --sizes 5,64KiB --method latency --repeats 1
done
prints "| buffers |" bench mesh:2x2 --collective visit --sizes 64KiB --repeats 1
prints "| mpi     |" bench 2x2 --collective allreduce --sizes 8 --model "$(bench 2x2 --measure)"
prints "Usage: roundel-bench" mpi-launch 1 roundel-bench --help

refuses 2 "torus:3x3 has 9 nodes, but there are 4 ranks" bench 3x3
refuses 2 "expected a size such as" bench 2x2 --sizes 4Q
refuses 2 "--sizes takes" bench 2x2 --sizes 3GiB
