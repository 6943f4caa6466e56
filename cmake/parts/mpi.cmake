# MPI lives in a module that the program loads under mpirun, so nothing else depends on it.
option(PLYWISE_MPI "Build the MPI module, if MPI is found" ON)

file(RELATIVE_PATH modules_from_programs ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/plywise)
set_source_files_properties(apps/cli/ranks.c PROPERTIES COMPILE_DEFINITIONS
                            PLYWISE_MODULES_FROM_PROGRAMS="${modules_from_programs}")

if(PLYWISE_MPI)
    pkg_check_modules(open_mpi QUIET IMPORTED_TARGET ompi-c)
endif()
if(PLYWISE_MPI AND open_mpi_FOUND)
    add_library(plywise-mpi MODULE apps/mpi/module.c)
    set_target_properties(plywise-mpi PROPERTIES PREFIX "")
    target_include_directories(plywise-mpi PRIVATE include apps)
    target_link_libraries(plywise-mpi PRIVATE PkgConfig::open_mpi)
    add_dependencies(programs plywise-mpi)
    install(TARGETS plywise-mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/plywise)
endif()
