/* The language of messages. */
#ifndef COMMON_LOCALE_H
#define COMMON_LOCALE_H

/* Takes the language and character set from the environment. Numbers stay as C writes them. */
void app_choose_language(void);

#endif
