# The `dobutsu` program, and what goes with the terminal: catalogues, man pages and completion.
sources_in(dobutsu_sources apps/compat/dobutsu)
add_executable(dobutsu ${dobutsu_sources})
target_link_libraries(dobutsu PRIVATE app_common)
add_dependencies(programs dobutsu)
install(TARGETS dobutsu)

find_program(MSGFMT msgfmt REQUIRED)
file(GLOB translations CONFIGURE_DEPENDS po/*.po)
foreach(translation ${translations})
    get_filename_component(language ${translation} NAME_WE)
    set(folder ${PROJECT_BINARY_DIR}/catalogues/${language}/LC_MESSAGES)
    add_custom_command(OUTPUT ${folder}/plywise.mo DEPENDS ${translation}
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                       COMMAND ${MSGFMT} --check -o ${folder}/plywise.mo ${translation})
    list(APPEND catalogues ${folder}/plywise.mo)
    install(FILES ${folder}/plywise.mo
            DESTINATION ${CMAKE_INSTALL_LOCALEDIR}/${language}/LC_MESSAGES)
endforeach()
add_custom_target(catalogues ALL DEPENDS ${catalogues})
add_dependencies(programs catalogues)

# Both are relative to the folder of the programs.
file(RELATIVE_PATH installed_catalogues ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LOCALEDIR})
set_property(SOURCE apps/common/locale.c PROPERTY COMPILE_DEFINITIONS
             APP_BUILT_CATALOGUES="catalogues" APP_INSTALLED_CATALOGUES="${installed_catalogues}")

file(GLOB man_pages CONFIGURE_DEPENDS man/*.6)
install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES man/de/dobutsu.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/de/man6)

# Bash loads a program's completion by the program's name.
foreach(program plywise dobutsu 3M)
    install(FILES completion/plywise.bash RENAME ${program}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
