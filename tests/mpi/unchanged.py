"""An ordinary mpi4py program, which makes each of the drop-in's four calls once."""

from array import array

from mpi4py import MPI

BLOCK = 50_000

world = MPI.COMM_WORLD
rank, ranks = world.Get_rank(), world.Get_size()
whole = range(BLOCK * ranks)
own = whole[BLOCK * rank : BLOCK * (rank + 1)]
terms = array("d", (i * (rank + 1) for i in whole))
factor = ranks * (ranks + 1) // 2

gathered = array("d", bytes(8 * len(whole)))
world.Allgather(array("d", own), gathered)
assert gathered == array("d", whole)

share = array("d", bytes(8 * BLOCK))
world.Reduce_scatter_block(terms, share)
assert share == array("d", (i * factor for i in own))

again = array("d", bytes(8 * BLOCK))
world.Reduce_scatter(terms, again, [BLOCK] * ranks)
assert again == share

world.Allreduce(MPI.IN_PLACE, terms)
assert terms == array("d", (i * factor for i in whole))
