/* The terminal, as the game's loop sees it: events come in, and grids go out at the pace that the
 * link carries. However the program ends, the terminal is left as it was. One may be open at a
 * time.
 *
 *     for (;;) {
 *         const struct term_event event = term_wait(term, deadline, picture_is_stale);
 *         if (event.kind == TERM_EVENT_FRAME) { draw(&grid); term_show(term, &grid, moving); }
 *         ...
 *     }
 */
#ifndef DRIFTTY_TERM_TERM_H
#define DRIFTTY_TERM_TERM_H

#include <math.h>

#include "driftty/base/color.h"
#include "driftty/base/error.h"
#include "driftty/base/grid.h"
#include "driftty/term/key.h"
#include "driftty/term/status.h"

#define TERM_FOREVER ((double)INFINITY)

/* A larger window is used up to this size. */
enum { TERM_MAX_WIDTH = 1000, TERM_MAX_HEIGHT = 500 };

enum term_mouse { TERM_MOUSE_OFF, TERM_MOUSE_CLICKS, TERM_MOUSE_MOTION };

/* Zeroed, these are the defaults. */
struct term_options {
    enum term_colors colors;
    struct color_pattern (*pattern_of)(uint8_t background); /* or null; fixed once open */
    int fps;                                                /* the frame cap; 0 means 60 */
    int fallback_rate; /* kB/s over SSH when the link cannot be measured; 0 for no limit */
    enum term_mouse mouse;
    bool fixed_detail; /* keep to `detail` whatever the link does */
    enum term_detail detail;
    bool wants_blocks; /* until then, nothing but ASCII is sent to find out about them */
    bool forbid_suspend;
    int watched; /* term_wait's deadline comes as soon as this descriptor can be read; 0 for none */
    /* These bound what one player can cost a shared machine; 0 is no bound. */
    int max_width, max_height; /* the top left of a larger window is used; fixed once open */
    double frame_cpu_fraction; /* frames are spaced so that they take this fraction of a core */
};

enum term_event_kind {
    TERM_EVENT_DEADLINE,
    TERM_EVENT_FRAME,   /* a frame was wanted, and the cap and the link allow one now */
    TERM_EVENT_KEY,     /* or mouse, focus or paste; never Ctrl with C, L, Z or backslash */
    TERM_EVENT_RESIZE,  /* or Ctrl-L: the status has the size; draw again */
    TERM_EVENT_STATUS,  /* the status's colours, keyboard, answers, detail or slow changed */
    TERM_EVENT_STALL,   /* nothing has got through for a second: pause */
    TERM_EVENT_RESUME,  /* back from a suspend, maybe resized: pause, release keys, draw again */
    TERM_EVENT_QUIT,    /* Ctrl-C, SIGINT, SIGTERM or SIGQUIT: save and close */
    TERM_EVENT_HANG_UP, /* the terminal is gone: save and close. Every later wait says so too. */
};

struct term_event {
    enum term_event_kind kind;
    double time; /* by clock_now */
    struct key_event key;
};

struct term;

/* Takes over the terminal on standard input and output, without waiting for any answer. Null when
 * there is none, or it cannot move its cursor. Sets LC_CTYPE from the environment. */
struct term *term_open(const struct term_options *options, struct error *error);
/* Waits for answers still on their way, so that the shell gets none, but gives up after half a
 * second more than the round trip. Returns the signal that asked for the end, or 0 if it was a key
 * or the program's own choice. */
int term_close(struct term *term);

/* Applies at once, and costs nothing when nothing differs. Draw again after a change of colours. */
void term_configure(struct term *term, const struct term_options *options);
/* Stays valid, and up to date, until the terminal is closed. */
const struct term_status *term_status(const struct term *term);

/* Sleeps until the next event, or until `deadline` by clock_now. Input comes before frames, so a
 * frame shows every key that has arrived. A deadline in the past polls. */
struct term_event term_wait(struct term *term, double deadline, bool want_frame);
/* Sends what differs from the last grid, and nothing if nothing does. Call it after
 * TERM_EVENT_FRAME, with a grid of the status's size; another size is clipped or padded. A `moving`
 * picture goes through the frame encoder, which never blocks. Curses draws a still one, and all on
 * a terminal that lacks what the encoder needs. */
void term_show(struct term *term, const struct grid *grid, bool moving);

/* Asks the terminal what it offers and waits up to a second for the answers, leaving the screen
 * alone. It works with standard output redirected. False when there is no terminal. */
bool term_probe(enum term_colors colors, struct term_status *status, struct error *error);

#endif
