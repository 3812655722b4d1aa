# ramify::api and the ramify program. A new source file, verb or model needs no line here: the folders are the lists.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
include(cmake/dependencies.cmake)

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

ramify_embed(include/ramify/kernel/*.hpp src/rules/runtime/*.hpp src/*.html src/*.css src/*.js)

file(GLOB verbs CONFIGURE_DEPENDS src/cli/verbs/*.cpp)
ramify_registry(verbs.cpp verb Verb "${verbs}")

# Everything below the command line, so that the unit tests can link it.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp catalog/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli/|scale/|support/atomic_file|support/platform)")
add_library(ramify_core STATIC ${core_sources} "${generated}/embedded.cpp")
target_include_directories(ramify_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src;${PROJECT_SOURCE_DIR}/.>")
target_compile_definitions(ramify_core PUBLIC RAMIFY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ramify_core PUBLIC ramify::scale $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt
                                         PkgConfig::gmp PkgConfig::utf8proc Iconv::Iconv PkgConfig::mpfr
                                         PkgConfig::xxhash PkgConfig::zstd pugixml::pugixml ${bliss_library}
                                         ${CMAKE_DL_LIBS})
ramify_strict(ramify_core)
ramify_relocatable(ramify_core)
ramify_unite(ramify_core)

# The same library, without the inner headers and those of the libraries that it uses.
add_library(ramify_api INTERFACE)
add_library(ramify::api ALIAS ramify_api)
target_link_libraries(ramify_api INTERFACE ramify::ramify $<LINK_ONLY:ramify_core>)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(ramify_cli STATIC ${cli_sources} "${generated}/verbs.cpp")
ramify_relocatable(ramify_cli)
target_link_libraries(ramify_cli PUBLIC ramify_core PRIVATE CLI11::CLI11)
# The verbs hold no inner loop, and their libraries are slow to optimise.
target_compile_options(ramify_cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>)
ramify_strict(ramify_cli)
ramify_unite(ramify_cli)

add_executable(ramify_program src/cli/main.cpp)
set_target_properties(ramify_program PROPERTIES OUTPUT_NAME ramify)
target_link_libraries(ramify_program PRIVATE ramify_cli)
ramify_strict(ramify_program)
