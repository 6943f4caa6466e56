# Every installed path is relative, so an installation can be moved.
install(TARGETS plywise dobutsu 3M shared_library static_library)
if(TARGET plywise-mpi)
    install(TARGETS plywise-mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/plywise)
endif()
install(DIRECTORY ${PROJECT_BINARY_DIR}/catalogues/ TYPE LOCALE)
install(DIRECTORY include/plywise TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

file(GLOB man_pages CONFIGURE_DEPENDS man/*.6)
install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES man/de/dobutsu.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/de/man6)

# Bash loads a program's completion by the program's name.
foreach(program plywise dobutsu 3M)
    install(FILES completion/plywise.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

# The files by which pkg-config and CMake find the library.
include(CMakePackageConfigHelpers)
file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/plywise.pc.in plywise.pc @ONLY)
configure_file(cmake/plywise-config.cmake.in package/plywise-config.cmake @ONLY)
write_basic_package_version_file(package/plywise-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/plywise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/plywise)
