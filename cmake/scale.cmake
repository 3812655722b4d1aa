# ramify::scale: sweeps on disk and across MPI ranks, and table files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

file(GLOB scale_sources CONFIGURE_DEPENDS src/scale/*.cpp src/scale/table/*.cpp src/support/atomic_file.cpp
     src/support/platform.cpp)
add_library(ramify_scale STATIC ${scale_sources})
add_library(ramify::scale ALIAS ramify_scale)
target_include_directories(ramify_scale PRIVATE src)
target_compile_definitions(ramify_scale PRIVATE RAMIFY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ramify_scale PUBLIC ramify::ramify PRIVATE PkgConfig::xxhash PkgConfig::zstd ${CMAKE_DL_LIBS})
ramify_strict(ramify_scale)
ramify_relocatable(ramify_scale)
ramify_unite(ramify_scale)

# MPI's libraries take longer to load than a small problem takes to solve. So only a module links them, and only
# a run under mpirun loads it: see src/scale/launch.cpp.
if(RAMIFY_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 COMPONENTS CXX)
endif()
set(mpi_module "")
if(RAMIFY_MPI AND MPI_CXX_FOUND)
  add_library(ramify_mpi MODULE src/scale/mpi/network.cpp)
  target_include_directories(ramify_mpi PRIVATE src)
  target_link_libraries(ramify_mpi PRIVATE ramify::ramify MPI::MPI_CXX)
  ramify_strict(ramify_mpi)
  add_dependencies(ramify_scale ramify_mpi)
  set(mpi_module "$<TARGET_FILE_NAME:ramify_mpi>")
  # A program that links the library gets the module's folder on its run path, here or where it is installed.
  target_link_directories(ramify_scale INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>")
  target_link_options(ramify_scale INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib/ramify>")
endif()
set_source_files_properties(src/scale/launch.cpp PROPERTIES COMPILE_DEFINITIONS "RAMIFY_MPI_MODULE=\"${mpi_module}\"")
