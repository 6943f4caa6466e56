# What the three programs share.
sources_in(common_sources apps/common)
add_library(app_common STATIC ${common_sources})
target_include_directories(app_common PUBLIC apps)
target_link_libraries(app_common PUBLIC core PkgConfig::libedit)

# Apart from the program, so that they can be fuzzed.
sources_in(protocol_sources apps/http apps/protocol)
add_library(app_protocols STATIC ${protocol_sources})
target_include_directories(app_protocols SYSTEM PUBLIC ${on_demand_INCLUDE_DIRS})
target_link_libraries(app_protocols PUBLIC app_common)

sources_in(cli_sources apps/cli apps/labels apps/web)
add_executable(plywise ${cli_sources})
# Plug-ins call the library's public functions in the program that loads them.
set_target_properties(plywise PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(plywise PRIVATE -Wl,--whole-archive core -Wl,--no-whole-archive app_protocols)

# The stand-ins for github.com/clausecker/dobutsu and github.com/jlaire/3M.
foreach(program dobutsu 3M)
    sources_in(sources apps/compat/${program})
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE app_common)
endforeach()

# MPI lives in a module that the program loads under mpirun, so nothing else depends on it.
if(PLYWISE_MPI)
    pkg_check_modules(open_mpi QUIET IMPORTED_TARGET ompi-c)
endif()
if(PLYWISE_MPI AND open_mpi_FOUND)
    add_library(plywise-mpi MODULE apps/mpi/module.c)
    set_target_properties(plywise-mpi PROPERTIES PREFIX "")
    target_include_directories(plywise-mpi PRIVATE include apps)
    target_link_libraries(plywise-mpi PRIVATE PkgConfig::open_mpi)
    add_dependencies(programs plywise-mpi)
endif()

# The translations.
file(GLOB translations CONFIGURE_DEPENDS po/*.po)
foreach(translation ${translations})
    get_filename_component(language ${translation} NAME_WE)
    set(folder ${PROJECT_BINARY_DIR}/catalogues/${language}/LC_MESSAGES)
    add_custom_command(OUTPUT ${folder}/plywise.mo DEPENDS ${translation}
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                       COMMAND ${MSGFMT} --check --no-hash --endianness=little
                               -o ${folder}/plywise.mo ${translation})
    list(APPEND catalogues ${folder}/plywise.mo)
endforeach()
add_custom_target(catalogues ALL DEPENDS ${catalogues})

# The files of web/ go into the program as they are, and so do the catalogues.
set(page_folder ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS
     ${page_folder}/*.html ${page_folder}/*.css ${page_folder}/*.js ${page_folder}/*.svg)
add_custom_command(
    OUTPUT web_assets.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${page_folder} "-DFILES=${page_files}" "-DCATALOGUES=${catalogues}"
            -DOUTPUT=web_assets.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${page_files} ${catalogues} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the page"
    VERBATIM)
target_sources(plywise PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_assets.c)

# The programs find the module and the translations from their own folder.
file(RELATIVE_PATH modules_from_programs ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/plywise)
set_source_files_properties(apps/cli/ranks.c PROPERTIES COMPILE_DEFINITIONS
                            PLYWISE_MODULES_FROM_PROGRAMS="${modules_from_programs}")
file(RELATIVE_PATH installed_catalogues ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LOCALEDIR})
set_property(SOURCE apps/common/locale.c PROPERTY COMPILE_DEFINITIONS
             APP_BUILT_CATALOGUES="catalogues" APP_INSTALLED_CATALOGUES="${installed_catalogues}")

add_dependencies(plywise catalogues)
add_dependencies(programs plywise dobutsu 3M)
