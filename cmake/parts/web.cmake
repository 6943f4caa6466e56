# The files of web/ go into the program as they are.
set(page_folder ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS
     ${page_folder}/*.html ${page_folder}/*.css ${page_folder}/*.js ${page_folder}/*.svg)
add_custom_command(
    OUTPUT web_assets.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${page_folder} "-DFILES=${page_files}" -DOUTPUT=web_assets.c
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the page"
    VERBATIM)
target_sources(plywise PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_assets.c)

add_library(web_test_games MODULE tests/web/plugin.c)
target_include_directories(web_test_games PRIVATE include)
set_target_properties(web_test_games PROPERTIES PREFIX "" OUTPUT_NAME toy
                      LIBRARY_OUTPUT_DIRECTORY tests)
