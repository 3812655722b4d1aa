cmake_minimum_required(VERSION 3.25)
project(ramify VERSION 0.2.0 DESCRIPTION "A solver for puzzles and two-player games" LANGUAGES CXX)

option(RAMIFY_PROGRAM "Build the ramify program" ${PROJECT_IS_TOP_LEVEL})
option(RAMIFY_SCALE "Build ramify::scale, even without the program" OFF)
option(RAMIFY_MPI "Let ramify::scale use MPI, if it is installed" ON)
option(RAMIFY_TESTS "Build the tests and examples" OFF)
option(RAMIFY_UNITY "Compile each folder as one unit: quicker from clean, slower after one edit" ON)
option(RAMIFY_FUZZERS "Build the fuzzer, with Clang" OFF)
option(RAMIFY_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

find_package(Threads REQUIRED)
add_library(ramify INTERFACE)
add_library(ramify::ramify ALIAS ramify)
target_compile_features(ramify INTERFACE cxx_std_20)
target_include_directories(ramify INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
target_link_libraries(ramify INTERFACE Threads::Threads)

function(ramify_strict target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                           $<$<BOOL:${RAMIFY_WERROR}>:-Werror>)
endfunction()

# So that a shared library, such as the Python module, can hold it at no cost in speed.
function(ramify_relocatable target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Most of a small file's compile time goes on library headers, which a folder's files can share.
function(ramify_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${RAMIFY_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
    if(path MATCHES "^(src/[a-z]+|catalog|bindings/web)/" AND NOT path STREQUAL "src/cli/command.cpp")
      string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_1}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

set(generated "${PROJECT_BINARY_DIR}/generated")

# Writes embedded.cpp, with the catalog and any files that match these patterns.
function(ramify_embed)
  file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" catalog/*.rules ${ARGN})
  string(JOIN "|" embedded_list ${embedded})
  add_custom_command(
    OUTPUT "${generated}/embedded.cpp"
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded_list}"
            "-DOUTPUT=${generated}/embedded.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${embedded} cmake/embed.cmake
    VERBATIM)
endfunction()

if(EMSCRIPTEN)
  include(cmake/web.cmake)
  return()
endif()

if(RAMIFY_SCALE OR RAMIFY_PROGRAM)
  include(cmake/scale.cmake)
endif()

if(RAMIFY_PROGRAM)
  include(cmake/program.cmake)
endif()

if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bindings/python)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(RAMIFY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
