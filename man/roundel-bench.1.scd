roundel-bench(1)

# NAME

roundel-bench - time a collective against the MPI's own, and check every byte

# SYNOPSIS

*mpirun -n* _RANKS_ *roundel-bench* [_OPTION_...] _FABRIC_

# DESCRIPTION

Run it under *mpirun* or *smpirun*, with a rank for each node of _FABRIC_, which
is written as for *roundel-plan*(1). It prints a row for each size of block:
roundel's time, the MPI's own, their ratio, and the limit of the links.

With *--measure* it prints the links' latency and bandwidth instead, in the form
that *ROUNDEL_MODEL* takes. *roundel-bench --help* lists all options.

# EXAMPLES

```
mpirun -n 16 roundel-bench torus:4x4
mpirun -n 64 roundel-bench mesh:8x8 --collective allreduce --sizes 1MiB
```

# SEE ALSO

*roundel*(1), *libroundel*(7)
