# Compiles each *_path.c once for each vector path, and puts the objects in its place among
# core_sources. src/base/machine.c checks for the same features at run time.
set(path_sources ${core_sources})
list(FILTER path_sources INCLUDE REGEX "_path\\.c$")
list(FILTER core_sources EXCLUDE REGEX "_path\\.c$")

set(paths portable)
set(vector_sizes 16)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND paths avx2 avx512)
    list(APPEND vector_sizes 32 64)
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512vl -mavx512dq)
endif()

# Unrolled loops take minutes to compile with the sanitizers' checks in them.
set(optimisation -O3)
if(PLYWISE_SANITIZE)
    set(optimisation -O1)
endif()

foreach(path bytes IN ZIP_LISTS paths vector_sizes)
    if(path_sources)
        add_library(path_${path} OBJECT ${path_sources})
        target_include_directories(path_${path} PRIVATE include src)
        target_compile_definitions(path_${path} PRIVATE PW_PATH=${path} PW_VECTOR_BYTES=${bytes})
        target_compile_options(path_${path} PRIVATE ${optimisation} -Wno-psabi ${${path}_flags})
        list(APPEND core_sources $<TARGET_OBJECTS:path_${path}>)
    endif()
endforeach()
