# Each bench/*.c is a program that bench/run.py's benchmarks may call.
file(GLOB benchmark_sources CONFIGURE_DEPENDS bench/*.c)
foreach(source ${benchmark_sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} ${source})
    target_link_libraries(bench_${name} PRIVATE core)
    set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY bench)
    add_dependencies(benchmarks bench_${name})
endforeach()
