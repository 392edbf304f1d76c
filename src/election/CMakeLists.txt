target_sources(roundel-objects PRIVATE
  adversary.c bounds.c load.c machine.c run.c simulator.c wakeups.c)
