# What is installed, and the packages of it. There are three components: `program` or `portable`, and `data`.
include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATADIR})

file(GLOB generator_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/krmfn/cli/generate/*.c)
add_executable(generate ${generator_sources})
target_link_libraries(generate PRIVATE claimpin_core)
string(TIMESTAMP date "%Y-%m-%d" UTC) # or $SOURCE_DATE_EPOCH
target_compile_definitions(generate PRIVATE CLAIMPIN_DATE="${date}")

function(install_generated format name destination)
  add_custom_command(OUTPUT ${name} COMMAND generate ${format} ${name} DEPENDS generate VERBATIM)
  add_custom_target(generated_${format} ALL DEPENDS ${name})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${destination} COMPONENT data ${ARGN})
endfunction()

install_generated(manual claimpin.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(schema policy.schema.json ${share}/claimpin)
install_generated(bash claimpin.bash ${share}/bash-completion/completions RENAME claimpin)
install_generated(zsh _claimpin ${share}/zsh/site-functions)
install_generated(fish claimpin.fish ${share}/fish/vendor_completions.d)

install(TARGETS claimpin COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT data)

# `claimpin helm` as one word, for helmfile's helmBinary.
file(CREATE_LINK claimpin ${PROJECT_BINARY_DIR}/claimpin-helm SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/claimpin-helm DESTINATION ${CMAKE_INSTALL_BINDIR} COMPONENT data)

# A plugin links to the installed program, so that Helm and the shell never run different versions.
file(RELATIVE_PATH program ${CMAKE_INSTALL_FULL_DATADIR}/claimpin/helm-plugin/bin ${CMAKE_INSTALL_FULL_BINDIR}/claimpin)
file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/plugin-link SYMBOLIC)
function(install_plugin name manifest)
  install(FILES ${manifest} DESTINATION ${share}/claimpin/${name} RENAME plugin.yaml COMPONENT data)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/plugin-link DESTINATION ${share}/claimpin/${name}/bin RENAME claimpin
          COMPONENT data)
endfunction()

install_plugin(helm-plugin helm-plugin/plugin.yaml)
foreach(name helm3-command helm4-command)
  configure_file(${name}.yaml.in ${name}.yaml @ONLY)
  install_plugin(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.yaml)
endforeach()

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

# The tarball's program is linked apart, so that no other copy looks for libraries beside itself. That repeats the
# link-time optimisation, so cpack.cmake builds it when it is needed.
add_executable(portable EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/krmfn/cli/main.c)
target_link_libraries(portable PRIVATE claimpin_core)
set_target_properties(portable PROPERTIES OUTPUT_NAME claimpin BUILD_WITH_INSTALL_RPATH ON
                                          INSTALL_RPATH "$ORIGIN/../lib/claimpin")
set(tarball_only COMPONENT portable EXCLUDE_FROM_ALL)
install(TARGETS portable
        RUNTIME_DEPENDENCIES PRE_INCLUDE_REGEXES "^lib(yaml|cjson)" PRE_EXCLUDE_REGEXES "."
        RUNTIME ${tarball_only}
        LIBRARY DESTINATION lib/claimpin ${tarball_only})

set(CLAIMPIN_YAML_NOTICE /usr/share/doc/libyaml-0-2/copyright CACHE FILEPATH "libyaml's licence, for the tarball")
set(CLAIMPIN_CJSON_NOTICE /usr/share/doc/libcjson1/copyright CACHE FILEPATH "cJSON's licence, for the tarball")
install(FILES ${CLAIMPIN_YAML_NOTICE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.libyaml ${tarball_only})
install(FILES ${CLAIMPIN_CJSON_NOTICE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.cjson ${tarball_only})
# libsodium is linked into every copy of the program.
set(CLAIMPIN_SODIUM_NOTICE /usr/share/doc/libsodium-dev/copyright CACHE FILEPATH "libsodium's licence")
install(FILES ${CLAIMPIN_SODIUM_NOTICE} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.libsodium COMPONENT data OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/cpack.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME claimpin-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The claimpin project")
set(CPACK_PACKAGE_DESCRIPTION "A filter for Kubernetes manifests: a Helm post-renderer, a kustomize function
and a command for pipes and Git repositories.")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
