# What scripts/test runs, and what the tests in tests/cli and tests/web need.
add_plugin(tests descent tests/cli/descent.c)
add_plugin(tests toy tests/web/plugin.c)
# tests/cli/test_abi.py builds this for itself. Here it is for the linter to find.
add_library(abi_client OBJECT tests/abi/client.c)
target_include_directories(abi_client PRIVATE include)

# Each tests/fuzz/fuzz_NAME.c is a libFuzzer target. Without libFuzzer, it is a test that replays
# the inputs in tests/fuzz/corpus/NAME.
add_library(replay OBJECT tests/fuzz/replay.c)
target_link_libraries(replay PRIVATE core)
file(GLOB fuzz_targets CONFIGURE_DEPENDS tests/fuzz/fuzz_*.c)
foreach(source ${fuzz_targets})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE app_protocols)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    if(PLYWISE_FUZZ)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(${name} PRIVATE replay)
        string(REPLACE fuzz_ ${PROJECT_SOURCE_DIR}/tests/fuzz/corpus/ corpus ${name})
        add_test(NAME ${name} COMMAND ${name} ${corpus})
    endif()
endforeach()
target_link_options(fuzz_table PRIVATE -Wl,--wrap=XXH3_64bits)
target_link_options(fuzz_ugi_commands PRIVATE -Wl,--wrap=app_stdin)

# Each tests/unit/test_*.c is a cmocka program.
pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
if(NOT cmocka_FOUND)
    return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC tests)
target_link_libraries(test_support PUBLIC app_common PkgConfig::cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/test_*.c)
foreach(source ${unit_tests})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# With the process's own size taken as nothing, a memory cap means the same on every run.
target_link_options(test_solver_paths PRIVATE -Wl,--wrap=pw_memory_resident)

# The kernel with 64-byte vectors for any processor, so that its test needs no AVX-512.
file(GLOB wide_sources CONFIGURE_DEPENDS src/games/musketeers/*_simd.c)
add_library(musketeers_wide OBJECT ${wide_sources})
target_compile_definitions(musketeers_wide PRIVATE PW_SIMD=wide PW_VECTOR_BYTES=64)
# Vectors that the processor lacks become a great deal of code, which is slow to optimise.
target_compile_options(musketeers_wide PRIVATE -O0 -Wno-psabi -fno-sanitize=undefined)
target_link_libraries(musketeers_wide PRIVATE core)
target_link_libraries(test_musketeers_kernel PRIVATE musketeers_wide)
