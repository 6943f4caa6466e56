# The library and the API's routes as WebAssembly. `make site` runs this, with SOURCES the folder
# that holds the sources of libzstd, xxhash and jansson.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang CACHE STRING "A clang that has wasi-libc")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(plywise_site LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${root}/cmake/compiler.cmake)
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ftls-model=local-exec
                    -Qunused-arguments -ffile-prefix-map=${root}/= -ffile-prefix-map=${SOURCES}/=)

# What the library takes from others.
set(json_inline inline)
set(json_have_long_long 1)
foreach(feature localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 0)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in include/jansson_config.h)
file(CONFIGURE OUTPUT include/jansson_private_config.h CONTENT "#include <stdint.h>\n")
foreach(library libzstd xxhash jansson)
    configure_file(${SOURCES}/${library}/LICENSE licences/${library} COPYONLY)
endforeach()
# Of all glibc, these macros alone.
file(GLOB queue_macros /usr/include/sys/queue.h /usr/include/*/sys/queue.h)
list(GET queue_macros 0 queue_macros)
configure_file(${queue_macros} include/sys/queue.h COPYONLY)

set(zstd ${SOURCES}/libzstd/lib)
file(GLOB borrowed ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c
     ${SOURCES}/xxhash/xxhash.c ${SOURCES}/jansson/src/*.c)
add_library(borrowed STATIC ${borrowed})
target_include_directories(borrowed SYSTEM PUBLIC ${zstd} ${SOURCES}/xxhash ${SOURCES}/jansson/src
                           ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(borrowed PRIVATE HAVE_STDINT_H HAVE_UNISTD_H ZSTD_NO_TRACE
                           ZSTD_STRIP_ERROR_STRINGS)
target_compile_options(borrowed PRIVATE -w -Os)
# Inlined, the compressor's many variants would be a third of the module.
file(GLOB compressor ${zstd}/compress/*.c)
set_source_files_properties(${compressor} PROPERTIES COMPILE_DEFINITIONS ZSTD_NO_INLINE)

# All the rest goes in but what needs processes, signals, sockets or a terminal. Of that, absent.c
# and host.c stand in for what is called.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.c ${root}/apps/common/*.c
     ${root}/apps/web/*.c)
foreach(unwanted "src/base/(cgroup|dynamic|host)" "src/game/(check/.*|plugin)" "src/arrays/.*"
        "src/player/(outside|process)" "src/match/(log|match|terms)"
        "apps/common/(editor|interrupt|locale|outputs|pipeline|program|progress|session)"
        "apps/web/(guard|queue|server)")
    list(FILTER sources EXCLUDE REGEX "/${unwanted}\\.c$")
endforeach()
file(GLOB own_sources CONFIGURE_DEPENDS *.c)

add_executable(engine.wasm ${sources} ${own_sources})
target_include_directories(engine.wasm PRIVATE include ${root}/include ${root}/src ${root}/apps)
target_compile_definitions(engine.wasm PRIVATE PW_SIMD=portable PW_VECTOR_BYTES=16
                           _WASI_EMULATED_GETPID _WASI_EMULATED_MMAN _WASI_EMULATED_SIGNAL)
# As gcc does, allow an initializer with a designator to stop early, and a loop not to vectorise.
target_compile_options(engine.wasm PRIVATE -include ${PROJECT_SOURCE_DIR}/posix.h
                       -Wno-missing-field-initializers -Wno-pass-failed)
target_link_libraries(engine.wasm PRIVATE borrowed wasi-emulated-getpid)
# The stack is as large as Linux's, and comes first, so that to overflow it is a trap. With any -O
# but this, clang would run whatever wasm-opt it found.
target_link_options(engine.wasm PRIVATE -O0 -mexec-model=reactor
                    "LINKER:--stack-first,-z,stack-size=8388608,--strip-all"
                    "LINKER:--max-memory=2147483648,--export=malloc,--export=free")
