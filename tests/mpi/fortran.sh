# shellcheck shell=bash
# Fortran programs under the drop-in, through both of MPI's modules. Usage: fortran.sh LIBRARY MPIFORT
# shellcheck source=tests/support/check.sh
source "$(dirname "$0")/../support/check.sh"

for binding in mpi mpi_f08; do
    # MPICH's module mpi declares no interfaces, so the compiler sees calls that disagree.
    strict=(-Wall -Wextra -Werror -std=f2018)
    [[ $binding == mpi_f08 ]] || strict=(-w)
    "$2" "${strict[@]}" -DBINDING=$binding "$root/tests/mpi/unchanged.F90" -o $binding
    bash "$root/tests/mpi/dropin.sh" "$1" "$PWD/$binding"
done
