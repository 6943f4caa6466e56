/* The language of messages. */
#ifndef FRONT_LOCALE_H
#define FRONT_LOCALE_H

/* Takes the language and character set from the environment. Numbers stay as C writes them. */
void front_choose_language(void);

#endif
