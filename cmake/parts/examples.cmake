# The examples see the public headers alone. The plug-ins are left in BUILD/examples.
foreach(name tictactoe quixo)
    add_library(example_${name} MODULE examples/${name}.c)
    target_include_directories(example_${name} PRIVATE include)
    set_target_properties(example_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY examples)
    add_dependencies(programs example_${name})
endforeach()
