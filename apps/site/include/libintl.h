/* There is no system's catalogue to ask. */
#ifndef SITE_LIBINTL_H
#define SITE_LIBINTL_H

#define dgettext(domain, text) ((char *)(text))
#define dngettext(domain, one, many, count) ((char *)((count) == 1 ? (one) : (many)))

#endif
