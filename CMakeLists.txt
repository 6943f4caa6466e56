cmake_minimum_required(VERSION 3.20)
file(STRINGS include/plywise/base.h version REGEX "define PW_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(plywise VERSION ${version} LANGUAGES C
        DESCRIPTION "Solves small board games, and plays them perfectly")

option(PLYWISE_WERROR "Treat warnings as errors" OFF)
option(PLYWISE_SANITIZE "Build with ASan and UBSan" OFF)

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

# The library, with its inner functions in reach. The programs use only those of src/base/.
sources_in(core_sources src)
include(cmake/kernels.cmake)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC include src)
target_link_libraries(core PUBLIC PkgConfig::core_packages Threads::Threads m ${CMAKE_DL_LIBS})

# What the three programs share.
sources_in(common_sources apps/common)
add_library(app_common STATIC ${common_sources})
target_include_directories(app_common PUBLIC apps)
target_link_libraries(app_common PUBLIC core PkgConfig::libedit)

sources_in(cli_sources apps/cli apps/http apps/protocol apps/labels apps/web)
add_executable(plywise ${cli_sources})
target_include_directories(plywise SYSTEM PRIVATE ${on_demand_INCLUDE_DIRS})
# Plug-ins call the library's public functions in the program that loads them.
set_target_properties(plywise PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(plywise PRIVATE -Wl,--whole-archive core -Wl,--no-whole-archive app_common)

add_custom_target(programs DEPENDS plywise)
add_custom_target(benchmarks)
enable_testing()

file(GLOB parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part ${parts})
    include(${part})
endforeach()
