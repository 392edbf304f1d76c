target_sources(roundel-objects PRIVATE
  plan.c
  latency.c balance.c
)
