/* Reading what a person types: with editing, history and completion on a terminal, and plainly
 * from a pipe or a file. */
#ifndef COMMON_EDITOR_H
#define COMMON_EDITOR_H

#include <plywise/base.h>

typedef struct app_editor app_editor;
typedef struct app_offers app_offers;

/* Called on Tab, to app_offer all that may follow the words in `before`, which is tidy. `word`
 * is what has been typed of the next one. */
typedef void app_completer(void *context, const char *before, const char *word, app_offers *offers);

/* Repeats, and words that do not begin with the typed one in any letter case, are passed over. */
void app_offer(app_offers *offers, const char *word);

/* Reads stdin and prompts on stdout. `complete` may be NULL. */
app_editor *app_editor_open(app_completer *complete, void *context, pw_error *error);
void app_editor_close(app_editor *editor);

/* Whether stdin and stdout are both terminals. */
bool app_editor_is_interactive(const app_editor *editor);

typedef enum app_input {
    APP_INPUT_END, /* Ctrl-D, the end of the file, or app_dismissed */
    APP_INPUT_LINE,
    APP_INPUT_TOO_LONG,    /* `line` holds its beginning */
    APP_INPUT_INTERRUPTED, /* only after app_catch_interrupts; the flag is left set */
} app_input;

/* Shows `prompt`, also to a pipe, and reads a line, tidied by pw_text_tidy. On a terminal the
 * cursor is at the start of a new line afterwards, and the terminal is as it was. */
app_input app_editor_read(app_editor *editor, const char *prompt, char *line, size_t size);
/* Likewise, but the line is as it was typed, without its ending. */
app_input app_editor_read_raw(app_editor *editor, const char *prompt, char *line, size_t size);

#endif
