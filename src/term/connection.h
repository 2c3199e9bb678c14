/* The protocol with a terminal: the queries that it is sent, which of its modes are set, and how
 * frames are paced by its answers. It keeps the part of the status that those answers fill in. */
#ifndef DRIFTTY_TERM_CONNECTION_H
#define DRIFTTY_TERM_CONNECTION_H

#include "driftty/term/term.h"
#include "term/adaptive_detail.h"
#include "term/parser.h"
#include "term/rate_pacer.h"
#include "term/releases.h"
#include "term/terminfo.h"
#include "term/tty.h"

/* Starts zeroed, but for an open tty and the status. */
struct connection {
    struct tty tty;
    struct term_status *status;
    struct pacer pacer;           /* while `paced` */
    struct rate_pacer rate_pacer; /* otherwise */
    double fallback_rate;         /* bytes a second; 0 for no limit */
    struct adaptive_detail adaptive_detail;

    struct terminfo terminfo;
    bool on_screen;            /* modes are set as the terminal turns out to have them */
    bool resets_scroll_region; /* curses has set one that may be smaller than the window */
    enum term_mouse mouse;
    bool answers_status, asked_block_width;
    bool paced;     /* each frame is followed by a query */
    bool resyncing; /* status answers may be lost, so none is asked for until the attributes come */
    double began_at, stalled_at;
    /* When input was last polled. A stall is judged by this and not by the clock. */
    double polled_at;

    struct releases releases;
    struct parser parser;
    char input[1024];
    const char *unread;
    size_t unread_size;
};

/* Asks what the terminal offers, once the tty is taken. Modes are set only `on_screen`, which means
 * that curses has taken the screen. */
void connection_begin(struct connection *connection, const struct terminfo *terminfo,
                      bool on_screen);
/* Draws a block and asks where that left the cursor, the first time only. True if it did, which
 * wipes a row of the screen. */
bool connection_ask_block_width(struct connection *connection);
/* Undoes the modes and blanks the screen, for curses to give it back. */
void connection_leave_screen(struct connection *connection);
/* Waits for the answers that are owed, and leaves the tty as it was. */
void connection_end(struct connection *connection);
void connection_set_mouse(struct connection *connection, enum term_mouse mouse);

/* Sleeps until there is input, `other` is readable, or the deadline or one of its own has come. */
void connection_wait(struct connection *connection, int other, double deadline);
/* Works through the input that has come, up to the next key event. */
bool connection_next_key(struct connection *connection, double now, struct key_event *key);
/* True once for each stall, as it begins. */
bool connection_check_stall(struct connection *connection);

/* When the link can take a frame; INFINITY if there is no telling yet. */
double connection_ready_at(const struct connection *connection, double now);
/* Call when it can. True if it sent a query to measure the round trip, and the frame must wait. */
bool connection_measure(struct connection *connection, double now);
void connection_send_frame(struct connection *connection, const struct buffer *frame);
/* Around a frame that curses writes, of about that many bytes. */
void connection_before_curses(struct connection *connection);
void connection_after_curses(struct connection *connection, size_t bytes);

#endif
