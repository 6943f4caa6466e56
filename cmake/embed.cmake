# usage: cmake -DFOLDER=DIR -DFILES=LIST -DCATALOGUES=LIST -DOUTPUT=FILE -P embed.cmake
# Writes the files as the array that apps/web/assets.h declares.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(type.mo "application/octet-stream")

set(source "#include \"web/assets.h\"\n\nconst web_asset web_assets[] = {\n")
foreach(file ${FILES} ${CATALOGUES})
    file(RELATIVE_PATH path ${FOLDER} ${file})
    string(REGEX REPLACE ".*/(.+)/LC_MESSAGES/plywise.mo$" "languages/\\1.mo" path ${path})
    get_filename_component(ending ${file} LAST_EXT)
    file(SIZE ${file} size)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
    string(APPEND source "    {\"/${path}\", \"${type${ending}}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${source}    {0},\n};\n")
