add_executable(torus-search main.c cnf.c)
set_target_properties(torus-search PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
