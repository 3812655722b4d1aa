# What `cmake --install` and CPack ship. No installed file names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ramify")
install(DIRECTORY include/ramify TYPE INCLUDE)
install(TARGETS ramify EXPORT ramify)
install(EXPORT ramify NAMESPACE ramify:: FILE ramify-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(ramify-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ramify-config.cmake "${PROJECT_BINARY_DIR}/ramify-config-version.cmake" DESTINATION "${package_folder}")

if(TARGET ramify_scale)
  set_target_properties(ramify_scale PROPERTIES EXPORT_NAME scale)
  install(TARGETS ramify_scale EXPORT ramify_scale)
  install(EXPORT ramify_scale NAMESPACE ramify:: FILE ramify-scale-targets.cmake DESTINATION "${package_folder}")
endif()

if(TARGET ramify_mpi)
  install(TARGETS ramify_mpi LIBRARY DESTINATION lib/ramify COMPONENT mpi)
endif()

if(TARGET ramify_program)
  set_target_properties(ramify_api PROPERTIES EXPORT_NAME api)
  set_target_properties(ramify_core PROPERTIES EXPORT_NAME detail_core)
  install(TARGETS ramify_api ramify_core EXPORT ramify_api)
  install(EXPORT ramify_api NAMESPACE ramify:: FILE ramify-api-targets.cmake DESTINATION "${package_folder}")
  install(FILES cmake/dependencies.cmake DESTINATION "${package_folder}")

  install(TARGETS ramify_program)
  install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  # For `ramify play -o`, if scripts/web has run.
  install(DIRECTORY "${PROJECT_BINARY_DIR}/web" DESTINATION share/ramify OPTIONAL)
  install(FILES README.md TYPE DOC)
  install(FILES LICENSE TYPE DOC RENAME copyright)
  install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:ramify_program>\" reference man COMMAND_ERROR_IS_FATAL ANY
                    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/ramify.1\")
    execute_process(COMMAND \"$<TARGET_FILE:ramify_program>\" reference bash COMMAND_ERROR_IS_FATAL ANY
                    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/ramify.bash\")")
  install(FILES "${PROJECT_BINARY_DIR}/ramify.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${PROJECT_BINARY_DIR}/ramify.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME ramify)

  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Ramify contributors")
  set(CPACK_PACKAGE_DESCRIPTION "States a puzzle or a game in a short rules file, and proves its answer.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The MPI module is a package of its own, so that only those who want it need Open MPI.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_MAIN_PACKAGE_NAME ramify)
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "ramify (= ${PROJECT_VERSION}), openmpi-bin")
  # Without a compiler the rules are interpreted, which is right but slow.
  set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "g++ (>= 4:12) | clang (>= 1:16)")
  set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS "graphviz, librsvg2-bin, ramify-mpi")
  include(CPack)
endif()
