add_executable(roundel-cli main.c command.c help.c output.c progress.c)
set_target_properties(roundel-cli PROPERTIES OUTPUT_NAME roundel)
target_link_libraries(roundel-cli PRIVATE roundel-static)
install(TARGETS roundel-cli)

target_sources(roundel-cli PRIVATE elect.c elect_data.c elect_run.c elect_series.c elect_summary.c)
target_link_libraries(roundel-cli PRIVATE m)

if(TARGET roundel-formats)
  target_sources(roundel-cli PRIVATE planning.c plan.c verify.c)
  target_link_libraries(roundel-cli PRIVATE roundel-formats-static)
  target_compile_definitions(roundel-cli PRIVATE ROUNDEL_HAS_FORMATS)
endif()
