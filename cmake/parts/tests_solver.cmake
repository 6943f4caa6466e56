# With the process's own size taken as nothing, a memory cap means the same on every run.
if(TARGET test_solver_paths)
    target_link_options(test_solver_paths PRIVATE -Wl,--wrap=pw_memory_resident)
endif()
