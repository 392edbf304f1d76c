add_executable(roundel-cli main.c commands.c command.c help.c help_command.c manual.c completion.c
  output.c progress.c)
set_target_properties(roundel-cli PROPERTIES OUTPUT_NAME roundel)
target_link_libraries(roundel-cli PRIVATE roundel-static)
install(TARGETS roundel-cli)

target_sources(roundel-cli PRIVATE elect.c elect_data.c elect_run.c elect_series.c elect_summary.c)
target_link_libraries(roundel-cli PRIVATE roundel-draw m)

if(TARGET roundel-formats)
  target_sources(roundel-cli PRIVATE planning.c plan.c verify.c draw.c)
  target_link_libraries(roundel-cli PRIVATE roundel-formats-static)
  target_compile_definitions(roundel-cli PRIVATE ROUNDEL_HAS_FORMATS)
endif()

if(TARGET roundel-lead)
  roundel_require("lead, status and keygen" jansson)
  target_sources(roundel-cli PRIVATE group.c keygen.c lead.c status.c)
  target_link_libraries(roundel-cli PRIVATE roundel-lead PkgConfig::jansson)
  target_compile_definitions(roundel-cli PRIVATE ROUNDEL_HAS_LEAD)
endif()
