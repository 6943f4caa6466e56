cmake_minimum_required(VERSION 3.20)
file(STRINGS include/plywise/base.h version REGEX "define PW_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(plywise VERSION ${version} LANGUAGES C
        DESCRIPTION "Solves small board games, and plays them perfectly")

option(PLYWISE_WERROR "Treat warnings as errors" OFF)
option(PLYWISE_MPI "Build the MPI module, if MPI is found" ON)
option(PLYWISE_FUZZ "Link the fuzz targets with libFuzzer" OFF)
set(PLYWISE_SANITIZE OFF CACHE STRING "ON for ASan and UBSan, or `thread` for TSan")

include(GNUInstallDirs)
include(cmake/compiler.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(core_packages REQUIRED IMPORTED_TARGET libzstd libxxhash jansson)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
# These are loaded on first use (src/base/dynamic.h), so only their headers are taken.
pkg_check_modules(on_demand REQUIRED libmicrohttpd libcurl cairo)

# The C files in and below the given folders.
function(sources_in variable)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Builds BUILD/FOLDER/NAME.so, as the target FOLDER_NAME. It sees the public headers alone.
function(add_plugin folder name source)
    add_library(${folder}_${name} MODULE ${source})
    target_include_directories(${folder}_${name} PRIVATE include)
    set_target_properties(${folder}_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()

# What `make` builds, and what `make bench` adds.
add_custom_target(programs)
add_custom_target(benchmarks)
enable_testing()

include(cmake/library.cmake)
include(cmake/programs.cmake)
include(cmake/examples.cmake)
include(cmake/benchmarks.cmake)
include(cmake/tests.cmake)
include(cmake/install.cmake)
include(cmake/package.cmake)
