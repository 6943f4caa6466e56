# The kernel with 64-byte vectors for any processor, so that its test needs no AVX-512.
if(TARGET test_musketeers_kernel)
    file(GLOB wide_sources CONFIGURE_DEPENDS src/games/musketeers/*_simd.c)
    add_library(musketeers_wide OBJECT ${wide_sources})
    target_compile_definitions(musketeers_wide PRIVATE PW_SIMD=wide PW_VECTOR_BYTES=64)
    # Vectors that the processor lacks become a great deal of code, which is slow to optimise.
    target_compile_options(musketeers_wide PRIVATE -O0 -Wno-psabi -fno-sanitize=undefined)
    target_link_libraries(musketeers_wide PRIVATE core)
    target_link_libraries(test_musketeers_kernel PRIVATE musketeers_wide)
endif()
