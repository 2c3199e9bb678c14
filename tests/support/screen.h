/* Runs a program on an emulated terminal, optionally behind a simulated slow link.
 *
 *     struct screen *screen = SCREEN_START((struct screen_options){0}, TEST_PROGRAM, "play");
 *     screen_expect(screen, "LAP");
 *     screen_type(screen, "\003");
 *     ck_assert_int_eq(screen_wait_for_exit(screen), 0);
 *     ck_assert_str_eq(screen_damage(screen), "");
 *     screen_close(screen);
 *
 * Bytes move only during the calls that wait. */
#ifndef DRIFTTY_TESTS_SCREEN_H
#define DRIFTTY_TESTS_SCREEN_H

#include "driftty/os/clock.h"
#include "support/emulator.h"
#include "support/link.h"
#include "support/pty.h"

/* Long enough for a loaded machine under a sanitizer. Only a failing test waits it out. */
#define SCREEN_TIMEOUT_S 20.0

#define SCREEN_UP "\033[A"
#define SCREEN_DOWN "\033[B"
#define SCREEN_RIGHT "\033[C"
#define SCREEN_LEFT "\033[D"

/* Zeroed, it is a local 80x24 xterm-256color in a UTF-8 locale. */
struct screen_options {
    int width, height;
    const char *term, *locale;
    double kbit;       /* the link's rate towards the terminal; 0 for no limit */
    double round_trip; /* seconds */
    struct emulator_features features;
};

struct screen {
    struct pty pty;           /* for pty_signal, pty_hang_up and the job's id */
    struct emulator emulator; /* for emulator_cell and the modes */
    struct link output, input;
    size_t input_written; /* of the packet that has arrived but does not fit in the pty yet */
    bool frozen;          /* while set, nothing is read from the program, as in an outage */
    double started_at;
    struct buffer damage;
};

/* `command` ends with a null. The program inherits the rest of the environment. */
struct screen *screen_start(struct screen_options options, const char *const *command);
/* The same, for a function that is run in a child process and returns its exit status. */
struct screen *screen_fork(struct screen_options options, int (*run)(const void *),
                           const void *argument);
/* Kills the program if it is still there. */
void screen_close(struct screen *screen);

#define SCREEN_START(options, ...) screen_start(options, (const char *const[]){__VA_ARGS__, NULL})

void screen_type(struct screen *screen, const char *keys);
void screen_resize(struct screen *screen, int width, int height);
/* The screen as lines of text. Valid until the next call. */
const char *screen_text(struct screen *screen);

/* Moves bytes once, sleeping no later than `deadline` by clock_now. */
void screen_step(struct screen *screen, double deadline);
/* The same, sleeping only briefly, between two checks of a condition. */
void screen_poll(struct screen *screen);
/* Shows all that the program has written so far, and delivers all that was typed or answered. */
void screen_flush(struct screen *screen);
/* For benchmarks. A test waits for a condition. */
void screen_run(struct screen *screen, double seconds);
/* Whether the output ends with the query that follows each frame, once the terminal has answered.
 */
bool screen_frame_is_whole(const struct screen *screen);
/* These give up, with false, when the time is out or the program has ended. */
bool screen_wait_for(struct screen *screen, const char *text, double seconds);
bool screen_wait_until_gone(struct screen *screen, const char *text, double seconds);
/* Presses Down until a list at the left of the screen has its cursor on the row with that label. */
bool screen_move_to(struct screen *screen, const char *label);
bool screen_wait_for_stop(struct screen *screen);
/* The exit status, or 128 plus the signal, once its last byte is shown; -1 if it goes on. */
int screen_wait_for_exit(struct screen *screen);

/* After an exit or a stop: how the terminal is not as it was found, counting input that is left
 * for the shell. Empty when it is. */
const char *screen_damage(struct screen *screen);

/* For tests, which fail with a picture of the screen. */
#define screen_expect(screen, text)                                                          \
    ck_assert_msg(screen_wait_for(screen, text, SCREEN_TIMEOUT_S), "no \"%s\" in:\n%.3000s", \
                  (text), screen_text(screen))
#define screen_expect_gone(screen, text)                                  \
    ck_assert_msg(screen_wait_until_gone(screen, text, SCREEN_TIMEOUT_S), \
                  "still \"%s\" in:\n%.3000s", (text), screen_text(screen))
#define screen_go_to(screen, label)                                                     \
    ck_assert_msg(screen_move_to(screen, label), "no row \"%s\" in:\n%.3000s", (label), \
                  screen_text(screen))
#define screen_until(screen, condition)                                                           \
    for (const double until_ = clock_now() + SCREEN_TIMEOUT_S; !(condition); screen_poll(screen)) \
    ck_require(clock_now() < until_, "never %s:\n%.3000s", #condition, screen_text(screen))

#endif
