# The examples see the public headers alone. The plug-ins are left in BUILD/examples.
foreach(name tictactoe quixo nim kalah)
    add_library(example_${name} MODULE examples/${name}.c)
    target_include_directories(example_${name} PRIVATE include)
    set_target_properties(example_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY examples)
    add_dependencies(programs example_${name})
endforeach()

add_executable(example_probe examples/probe.c)
target_include_directories(example_probe PRIVATE include)
target_link_libraries(example_probe PRIVATE shared_library)
set_target_properties(example_probe PROPERTIES OUTPUT_NAME probe RUNTIME_OUTPUT_DIRECTORY examples)
