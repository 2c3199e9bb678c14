/* The protocol with a terminal: the queries that it is sent, which of its modes are set, and how
 * frames are paced by its answers. It keeps the part of the status that those answers fill in. */
#ifndef DRIFTTY_TERM_TTY_PROTOCOL_H
#define DRIFTTY_TERM_TTY_PROTOCOL_H

#include "driftty/term/term.h"
#include "term/pacer.h"
#include "term/parser.h"
#include "term/terminfo.h"
#include "term/tty.h"

/* Starts zeroed, but for an open tty and the status. */
struct tty_protocol {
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
    bool answers_status, asked_utf8, asked_block_width;
    bool paced;     /* each frame is followed by a query */
    bool resyncing; /* status answers may be lost, so none is asked for until the attributes come */
    double began_at, stalled_at;
    /* When input was last polled. A stall is judged by this and not by the clock. */
    double polled_at;

    /* Some terminals offer to report key releases and then send plain keys. A key that was believed
     * to be down would stay down for ever. */
    enum { RELEASES_UNKNOWN, RELEASES_PROMISED, RELEASES_MISSING, RELEASES_SEEN } releases;
    int presses; /* since the promise */
    double last_key_at;

    struct parser parser;
    char input[1024];
    const char *unread;
    size_t unread_size;
};

/* Asks what the terminal offers, once the tty is taken. Modes are set only `on_screen`, which means
 * that curses has taken the screen. */
void tty_protocol_begin(struct tty_protocol *protocol, const struct terminfo *terminfo,
                        bool on_screen);
/* Draws a block and asks where that left the cursor, the first time only. True if it did, which
 * wipes a row of the screen. Where the terminal may be UTF-8, an earlier call finds that out. */
bool tty_protocol_ask_block_width(struct tty_protocol *protocol);
/* Undoes the modes and blanks the screen, for curses to give it back. */
void tty_protocol_leave_screen(struct tty_protocol *protocol);
/* Waits for the answers that are owed, and leaves the tty as it was. */
void tty_protocol_end(struct tty_protocol *protocol);
void tty_protocol_set_mouse(struct tty_protocol *protocol, enum term_mouse mouse);

/* Sleeps until there is input, `other` is readable, or the deadline or one of its own has come. */
void tty_protocol_wait(struct tty_protocol *protocol, int other, double deadline);
/* Works through the input that has come, up to the next key event. */
bool tty_protocol_next_key(struct tty_protocol *protocol, double now, struct key_event *key);
/* True once for each stall, as it begins. */
bool tty_protocol_check_stall(struct tty_protocol *protocol);

/* When the link can take a frame; INFINITY if there is no telling yet. */
double tty_protocol_ready_at(const struct tty_protocol *protocol, double now);
/* Call when it can. True if it sent a query to measure the round trip, and the frame must wait. */
bool tty_protocol_measure(struct tty_protocol *protocol, double now);
void tty_protocol_send_frame(struct tty_protocol *protocol, const struct buffer *frame);
/* Around a frame that curses writes, of about that many bytes. */
void tty_protocol_before_curses(struct tty_protocol *protocol);
void tty_protocol_after_curses(struct tty_protocol *protocol, size_t bytes);

#endif
