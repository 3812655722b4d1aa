# The ramify program. A new source file, verb or catalog model needs no line here: the folders are the lists.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr)
find_library(mpfi_library mpfi REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

set(generated "${PROJECT_BINARY_DIR}/generated")

# Writes a source file from a template, with a declaration and a call of NAME_<suffix>() for each file in `sources`.
function(ramify_registry template suffix type sources)
  set(declarations "")
  set(calls "")
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    string(APPEND declarations "${type} ${name}_${suffix}();\n")
    string(APPEND calls "{\"${name}\", ${name}_${suffix}},\n")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/${template}.in" "${generated}/${template}" @ONLY)
endfunction()

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     catalog/*.rules include/ramify/kernel/*.hpp src/rules/runtime/*.hpp src/*.html src/*.css src/*.js)
string(JOIN "|" embedded_list ${embedded})
add_custom_command(
  OUTPUT "${generated}/embedded.cpp"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded_list}"
          "-DOUTPUT=${generated}/embedded.cpp" -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
  DEPENDS ${embedded} cmake/embed.cmake
  VERBATIM)

file(GLOB verbs CONFIGURE_DEPENDS src/cli/verbs/*.cpp)
ramify_registry(verbs.cpp verb Verb "${verbs}")

# Everything below the command line, so that the unit tests can link it.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp catalog/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli/|scale/|support/atomic_file|support/platform)")
add_library(ramify_core STATIC ${core_sources} "${generated}/embedded.cpp")
target_include_directories(ramify_core PUBLIC src .)
target_compile_definitions(ramify_core PUBLIC RAMIFY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ramify_core PUBLIC ramify::scale fmt::fmt nlohmann_json::nlohmann_json PkgConfig::gmp
                                         PkgConfig::icu ${mpfi_library} PkgConfig::mpfr
                                         PkgConfig::xxhash PkgConfig::zstd pugixml::pugixml ${CMAKE_DL_LIBS})
ramify_strict(ramify_core)
ramify_unite(ramify_core)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(ramify_program ${cli_sources} "${generated}/verbs.cpp")
set_target_properties(ramify_program PROPERTIES OUTPUT_NAME ramify)
target_link_libraries(ramify_program PRIVATE ramify_core CLI11::CLI11)
# The verbs hold no inner loop, and their libraries are slow to optimise.
target_compile_options(ramify_program PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)
ramify_strict(ramify_program)
ramify_unite(ramify_program)
