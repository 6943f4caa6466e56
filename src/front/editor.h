/* Reading what a person types: with editing, history and completion on a terminal, and plainly
 * from a pipe or a file. */
#ifndef FRONT_EDITOR_H
#define FRONT_EDITOR_H

#include <plywise/base.h>

typedef struct front_editor front_editor;
typedef struct front_offers front_offers;

/* Called on Tab, to front_offer all that may follow the words in `before`, which is tidy. `word`
 * is what has been typed of the next one. */
typedef void front_completer(void *context, const char *before, const char *word,
                             front_offers *offers);

/* Repeats, and words that do not begin with the typed one in any letter case, are passed over. */
void front_offer(front_offers *offers, const char *word);

/* Reads stdin and prompts on stdout. `complete` may be NULL. */
front_editor *front_editor_open(front_completer *complete, void *context, pw_error *error);
void front_editor_close(front_editor *editor);

/* Whether stdin and stdout are both terminals. */
bool front_editor_is_interactive(const front_editor *editor);

typedef enum front_input {
    FRONT_INPUT_END, /* Ctrl-D, the end of the file, or front_dismissed */
    FRONT_INPUT_LINE,
    FRONT_INPUT_TOO_LONG,    /* `line` holds its beginning */
    FRONT_INPUT_INTERRUPTED, /* only after front_catch_interrupts; the flag is left set */
} front_input;

/* Shows `prompt`, also to a pipe, and reads a line, tidied by pw_text_tidy. On a terminal the
 * cursor is at the start of a new line afterwards, and the terminal is as it was. */
front_input front_editor_read(front_editor *editor, const char *prompt, char *line, size_t size);
/* Likewise, but the line is as it was typed, without its ending. */
front_input front_editor_read_raw(front_editor *editor, const char *prompt, char *line,
                                  size_t size);

#endif
