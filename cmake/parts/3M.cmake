# The stand-in for github.com/jlaire/3M.
sources_in(3M_sources apps/compat/3M)
add_executable(3M ${3M_sources})
target_link_libraries(3M PRIVATE app_common)
add_dependencies(programs 3M)
install(TARGETS 3M)
