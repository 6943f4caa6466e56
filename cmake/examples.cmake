# The examples see the public headers alone, and are left in BUILD/examples.
foreach(name tictactoe quixo nim kalah)
    add_plugin(examples ${name} examples/${name}.c)
    add_dependencies(programs examples_${name})
endforeach()

add_executable(examples_probe examples/probe.c)
target_include_directories(examples_probe PRIVATE include)
target_link_libraries(examples_probe PRIVATE shared_library)
set_target_properties(examples_probe PROPERTIES OUTPUT_NAME probe RUNTIME_OUTPUT_DIRECTORY examples)
