libroundel(7)

# NAME

libroundel - plan, verify and run collectives, and elect leaders, from C

# SYNOPSIS

*cc* program.c *$(pkg-config --cflags --libs roundel)*

*mpicc* program.c *$(pkg-config --cflags --libs roundel-mpi)*

# DESCRIPTION

The contract of each call stands beside it in the headers under _roundel/_. The
libraries never print or exit. A call that can fail returns a *roundel_status*
and describes the cause in a *roundel_error*.

*libroundel*
	Fabrics (_fabric.h_), planning (_plan.h_), schedules (_schedule.h_), one
	node's steps (_steps.h_), the verifier (_verify.h_), the election's state
	machine (_election.h_) and its simulator (_simulator.h_). It needs only libc.

*libroundel-formats*
	Schedules in files (_formats.h_).

*libroundel-mpi*
	All-gather, reduce-scatter, all-reduce and *roundel_visit* over MPI (_mpi.h_).

*libroundel-pmpi*
	The same for unchanged MPI programs, preloaded or linked.

# SEE ALSO

*roundel*(1), *roundel-bench*(1), and _api.md_ and _mpi.md_ in roundel's
documentation folder.
