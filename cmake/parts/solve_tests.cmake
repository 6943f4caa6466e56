# The plug-in that tests/cli/test_solve.py solves within a memory cap.
add_library(test_descent MODULE tests/cli/descent.c)
target_include_directories(test_descent PRIVATE include)
set_target_properties(test_descent PROPERTIES PREFIX "" OUTPUT_NAME descent
                      LIBRARY_OUTPUT_DIRECTORY tests)
