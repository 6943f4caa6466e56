# Each tests/fuzz/*.c is a libFuzzer target. scripts/fuzz builds them with Clang and runs them;
# other builds only compile them, so that they cannot rot.
option(PLYWISE_FUZZ "Link the libFuzzer targets" OFF)

file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
foreach(source ${fuzz_sources})
    get_filename_component(name ${source} NAME_WE)
    if(PLYWISE_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_link_libraries(${name} PRIVATE app_common)
endforeach()

if(PLYWISE_FUZZ)
    target_link_options(fuzz_table PRIVATE -Wl,--wrap=XXH3_64bits)
endif()
