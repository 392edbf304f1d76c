# shellcheck shell=bash
# The example of roundel_visit agrees with one process that holds all the files.
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

mpi-vectors >expected
mpi-launch 6 nearest 2x3 part-*.fvecs
tail -q -n +2 part-*.fvecs.csv | cmp - expected

printf '\1\0\0\0\0\0\0\0' >part-1.fvecs
refuses 1 "another dimension" mpi-launch 2 nearest 2 part-[01].fvecs
truncate -s -1 part-1.fvecs
refuses 1 "part-1.fvecs: is not a whole number" mpi-launch 2 nearest 2 part-[01].fvecs
