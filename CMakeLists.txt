cmake_minimum_required(VERSION 3.21)
project(claimpin VERSION 0.2.0 DESCRIPTION "Keeps Kubernetes claims on their volumes" LANGUAGES C)

option(CLAIMPIN_TESTS "Build the tests, which need cmocka and libfyaml" OFF)
option(CLAIMPIN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CLAIMPIN_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# make would start a second program for each file, only to print its name.
set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Assertions guard people's data, so release builds keep them.
set(CMAKE_C_FLAGS_RELEASE "-O2")

add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wvla -Wformat=2 -Wno-missing-field-initializers
                    -fstack-protector-strong)
if(CLAIMPIN_WERROR)
  add_compile_options(-Werror)
endif()
if(CLAIMPIN_SANITIZE)
  add_compile_options(-g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  # The tests start the program thousands of times, and most of each start would go into relocation.
  add_link_options(-no-pie "$<$<C_COMPILER_ID:GNU>:-static-libasan;-static-libubsan;-static-libgcc>")
endif()

# The hot path is made of small functions in many files.
include(CheckIPOSupported)
check_ipo_supported(RESULT has_lto)
if(has_lto AND NOT CLAIMPIN_SANITIZE)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
  add_compile_options(-fno-plt)
endif()

find_path(YAML_INCLUDE_DIR yaml.h)
find_library(YAML_LIBRARY yaml)
find_path(CJSON_INCLUDE_DIR cjson/cJSON.h)
find_library(CJSON_LIBRARY cjson)
if(NOT YAML_INCLUDE_DIR OR NOT YAML_LIBRARY OR NOT CJSON_INCLUDE_DIR OR NOT CJSON_LIBRARY)
  message(FATAL_ERROR "claimpin needs libyaml and cJSON (Debian: libyaml-dev libcjson-dev)")
endif()
# For digests and the cache's encryption. Linked statically, it adds no library to the image or the packages.
find_path(SODIUM_INCLUDE_DIR sodium.h)
find_library(SODIUM_LIBRARY NAMES libsodium.a sodium)
if(NOT SODIUM_INCLUDE_DIR OR NOT SODIUM_LIBRARY)
  message(FATAL_ERROR "claimpin needs libsodium (Debian: libsodium-dev)")
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS krmfn/*.c transforms/*.c)
list(FILTER core_sources EXCLUDE REGEX "/cli/(main|generate/[^/]*)\\.c$")
# Most of a run is spent on text and on the analysis. The rest is built for size, which keeps the image small.
set(cold_sources ${core_sources})
list(FILTER cold_sources EXCLUDE REGEX "/(krmfn/(base|yaml|kube|source|edit|checks)|transforms)/[^/]*$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
add_library(claimpin_core STATIC ${core_sources})
include(krmfn/catalog/lists.cmake)
target_include_directories(claimpin_core PUBLIC krmfn .)
target_include_directories(claimpin_core SYSTEM PUBLIC ${YAML_INCLUDE_DIR} ${CJSON_INCLUDE_DIR} ${SODIUM_INCLUDE_DIR})
target_compile_definitions(claimpin_core PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64
                                                CLAIMPIN_VERSION="${PROJECT_VERSION}")
target_link_libraries(claimpin_core PUBLIC ${YAML_LIBRARY} ${CJSON_LIBRARY} ${SODIUM_LIBRARY})

add_executable(claimpin krmfn/cli/main.c)
target_link_libraries(claimpin PRIVATE claimpin_core)

add_subdirectory(packaging)

if(CLAIMPIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
