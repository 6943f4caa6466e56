# The installed library, with its public symbols alone, and the files by which others find it.
# Every installed path is relative, so an installation can be moved.
include(CMakePackageConfigHelpers)

# All of `core` as one object, in which the inner functions have been made local.
set(public_object ${PROJECT_BINARY_DIR}/plywise.o)
add_custom_command(
    OUTPUT ${public_object}
    DEPENDS core
    COMMAND ${CMAKE_LINKER} -r -d --whole-archive $<TARGET_FILE:core> -o ${public_object}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=pw_* ${public_object}
    COMMENT "Keeping the public symbols"
    VERBATIM)

add_library(shared_library SHARED ${public_object})
add_library(static_library STATIC ${public_object})
add_dependencies(shared_library static_library)
target_link_libraries(shared_library PRIVATE $<TARGET_PROPERTY:core,INTERFACE_LINK_LIBRARIES>)
set_target_properties(shared_library static_library PROPERTIES OUTPUT_NAME plywise
                      LINKER_LANGUAGE C)
set_target_properties(shared_library PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
add_dependencies(programs shared_library static_library)

install(TARGETS plywise shared_library static_library)
install(DIRECTORY include/plywise TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/plywise.pc.in plywise.pc @ONLY)
configure_file(cmake/plywise-config.cmake.in package/plywise-config.cmake @ONLY)
write_basic_package_version_file(package/plywise-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/plywise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/plywise)
