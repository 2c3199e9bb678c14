/* The files of tracks/, which tracks/embed.sh compiles into the program. */
#ifndef DRIFTTY_STORE_SHIPPED_H
#define DRIFTTY_STORE_SHIPPED_H

#include <stddef.h>

struct shipped_track {
    const char *name; /* the file's stem */
    const unsigned char *bytes;
    size_t size;
};

/* Ends with a null name. */
extern const struct shipped_track shipped_tracks[];

#endif
