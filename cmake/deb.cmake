# CPack runs this once the files are in place. It compresses the man pages, and adds the libraries
# that the programs link to. CPack's own search would make the optional MPI module's needs theirs.
set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

file(GLOB_RECURSE pages ${root}/share/man/*.[1-8])
foreach(page ${pages})
    execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# dpkg-shlibdeps insists on a source package's control file, even an empty one.
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
file(GLOB programs ${root}/bin/*)
file(GLOB_RECURSE library ${root}/libplywise.so.${CPACK_PACKAGE_VERSION})
execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 ${programs} ${library}
                WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE linked
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "shlibs:Depends=" "" linked "${linked}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${linked}, ${CPACK_DEBIAN_PACKAGE_DEPENDS}")
