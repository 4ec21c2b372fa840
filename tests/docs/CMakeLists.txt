# claimpin with the descriptor of docs/catalog.md. Its catalog takes the place of the library's.
add_executable(claimpin_with_notebook ${PROJECT_SOURCE_DIR}/krmfn/cli/main.c
                                      ${PROJECT_SOURCE_DIR}/examples/operator/notebook.c notebook_catalog.c)
target_link_libraries(claimpin_with_notebook PRIVATE claimpin_core)
