# Links nothing of claimpin's, so that one bug cannot hide in both.
find_path(FYAML_INCLUDE_DIR libfyaml.h REQUIRED)
find_library(FYAML_LIBRARY fyaml REQUIRED)

# The oracle is not under test, and starts far sooner without the sanitizers.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)

add_executable(oracle oracle.c)
target_include_directories(oracle SYSTEM PRIVATE ${FYAML_INCLUDE_DIR})
target_link_libraries(oracle PRIVATE ${FYAML_LIBRARY})
set_target_properties(oracle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/oracle)
