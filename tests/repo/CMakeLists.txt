add_executable(render render.c)
target_link_libraries(render PRIVATE claimpin_core)
add_executable(fields fields.c)
target_link_libraries(fields PRIVATE claimpin_core)
