target_sources(roundel-objects PRIVATE
  plan.c
  torus2d.c torus2d_table.c
  torus.c snake.c front.c beam.c cuckoo.c
  mesh.c cylinder.c greedy.c
  latency.c balance.c
)
