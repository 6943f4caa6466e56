/* Writing a table: a section for each tier, in rising order. A tier that is passed over is empty.
 * The file appears, whole, on commit. */
#ifndef PW_TABLE_WRITER_H
#define PW_TABLE_WRITER_H

#include "table/section.h"

typedef struct pw_table_writer pw_table_writer;

pw_table_writer *pw_table_writer_open(const pw_game *game, const char *path, pw_error *error);
bool pw_table_writer_add(pw_table_writer *writer, const pw_tier *tier, int threads,
                         pw_error *error);
/* Adds a section that pw_section_write wrote elsewhere. */
bool pw_table_writer_copy(pw_table_writer *writer, uint32_t tier, pw_extent section,
                          pw_error *error);
/* Sets `bytes` to the size of the table. */
bool pw_table_writer_commit(pw_table_writer *writer, uint64_t *bytes, pw_error *error);
/* Drops what was not committed. Takes NULL. */
void pw_table_writer_close(pw_table_writer *writer);

#endif
