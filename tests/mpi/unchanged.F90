! An ordinary Fortran program, which makes each of the drop-in's four calls once, in place where it
! can. BINDING is the module mpi or mpi_f08.
program unchanged
  use BINDING
  implicit none
  integer, parameter :: block = 50000
  integer :: rank, ranks, factor, error, i
  integer, allocatable :: whole(:), values(:), share(:), counts(:)

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  allocate (whole(block * ranks), values(block * ranks), share(block), counts(ranks))
  whole(:) = [(i, i = 1, block * ranks)]
  counts(:) = block
  factor = ranks * (ranks + 1) / 2

  associate (own => whole(block * rank + 1:block * (rank + 1)))
    values(:) = merge(whole, 0, (whole - 1) / block == rank)
    call MPI_Allgather(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, values, block, MPI_INTEGER, &
                       MPI_COMM_WORLD, error)
    if (error /= MPI_SUCCESS .or. any(values /= whole)) error stop "MPI_Allgather"

    values(:) = whole * (rank + 1)
    call MPI_Reduce_scatter(values, share, counts, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
    if (any(share /= own * factor)) error stop "MPI_Reduce_scatter"

    call MPI_Reduce_scatter_block(MPI_IN_PLACE, values, block, MPI_INTEGER, MPI_SUM, &
                                  MPI_COMM_WORLD, error)
    if (any(values(:block) /= own * factor)) error stop "MPI_Reduce_scatter_block"
  end associate

  values(:) = whole * (rank + 1)
  call MPI_Allreduce(MPI_IN_PLACE, values, block * ranks, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, &
                     error)
  if (any(values /= whole * factor)) error stop "MPI_Allreduce"
  call MPI_Finalize(error)
end program unchanged
