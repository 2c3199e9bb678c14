/* A terminal in memory: libvterm's screen, the modes that a program has set, and answers to its
 * queries. */
#ifndef DRIFTTY_TESTS_EMULATOR_H
#define DRIFTTY_TESTS_EMULATOR_H

#include "driftty/base/grid.h"

enum { EMULATOR_DEFAULT_COLOR = -1, EMULATOR_MODES = 10000 };

/* Ways in which terminals that call themselves xterm differ from it. */
enum emulator_quirk {
    QUIRK_SHIFTS_IN_DEFAULT_COLOR = 1,    /* Konsole: inserting and deleting characters */
    QUIRK_SCROLLS_IN_DEFAULT_COLOR = 2,   /* xterm.js and kitty */
    QUIRK_ERASES_IN_DEFAULT_COLOR = 4,    /* screen */
    QUIRK_SCROLLS_ONLY_AT_CURSOR = 8,     /* Zellij: not with the cursor outside the region */
    QUIRK_NO_REPEAT = 16,                 /* screen and mosh */
    QUIRK_CURSOR_PASSES_LAST_COLUMN = 32, /* tmux: moves left count from beyond the edge */
    QUIRK_ALL = 63,
};

/* Zeroed, it is a plain xterm. */
struct emulator_features {
    bool mute; /* answers nothing */
    bool kitty, win32, synchronized, margins;
    bool palette;            /* tells what its colour 255 is */
    bool kitty_presses_only; /* of the kitty flags it takes only the first, as Zellij does */
    bool wide_blocks;        /* only in what it answers */
    unsigned quirks;         /* of enum emulator_quirk */
};

struct emulator_cell {
    uint32_t glyph; /* a space when empty; GLYPH_TAIL in the second half of a wide character */
    int fg, bg;
    bool bold, reverse;
    uint32_t marks[CELL_MARKS];
};

struct emulator {
    struct emulator_features features; /* may change at any time */
    struct buffer answers;             /* for the owner to take away */
    int width, height;
    bool modes[EMULATOR_MODES]; /* by the number in ESC [ ? N h */
    int kitty_pushes[2];        /* on the main screen and on the alternate one */

    int region_top, region_bottom; /* rows, from 1 */
    bool wrote_last_column;
    struct VTerm *vterm;
    struct buffer sequence, text, character;
};

void emulator_init(struct emulator *emulator, int width, int height,
                   struct emulator_features features);
void emulator_free(struct emulator *emulator);
void emulator_resize(struct emulator *emulator, int width, int height);
void emulator_write(struct emulator *emulator, const char *bytes, size_t size);

struct emulator_cell emulator_cell(const struct emulator *emulator, int x, int y);
/* The screen as lines without trailing blanks. Valid until the next call. */
const char *emulator_text(struct emulator *emulator);
/* What is not as it was at the start, such as "mode 25 is changed"; empty when all is. */
const char *emulator_damage(struct emulator *emulator);

#endif
