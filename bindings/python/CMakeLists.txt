# The extension module of the Python package. pip builds it, through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(ramify_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(ramify_python PROPERTIES OUTPUT_NAME _engine UNITY_BUILD ${RAMIFY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(ramify_python PRIVATE ramify_cli)
ramify_strict(ramify_python)
install(TARGETS ramify_python LIBRARY DESTINATION ramify COMPONENT python)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # The older kind of run path also serves the libraries' own needs.
  target_link_options(ramify_python PRIVATE LINKER:--disable-new-dtags LINKER:--exclude-libs,ALL)
  set_target_properties(ramify_python PROPERTIES INSTALL_RPATH "$ORIGIN/libs")
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
                COMMAND \"${Python_EXECUTABLE}\" \"${CMAKE_CURRENT_SOURCE_DIR}/bundle.py\" \"$<TARGET_FILE:ramify_python>\"
                        \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/ramify\")" COMPONENT python)
endif()
