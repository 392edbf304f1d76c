# How all of roundel's own code is compiled. Nothing here reaches a project that embeds it.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include_directories(${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
add_compile_definitions(_GNU_SOURCE ROUNDEL_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)

# SimGrid's compiler makes a program a shared object, in which its launcher looks up main.
if(CMAKE_C_COMPILER MATCHES "smpicc$")
  set(ROUNDEL_SIMGRID ON)
  set(CMAKE_C_VISIBILITY_PRESET default)
endif()

# Lets one exported function be inlined into another.
add_compile_options(-fno-semantic-interposition)

if(ROUNDEL_STRICT)
  add_compile_options(-Werror)
endif()

if(ROUNDEL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(ROUNDEL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
