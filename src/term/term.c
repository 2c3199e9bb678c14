#include "driftty/term/term.h"

#include <stdlib.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"
#include "term/frame_writer.h"
#include "term/tty_protocol.h"

/* With no answers to go by, a modest rate is the best guess at what the link carries. */
enum { DEFAULT_FPS = 60, UNPACED_FPS = 30 };
/* However late a frame was, the next leaves this fraction of an interval for everything else. */
#define LEAST_FRAME_GAP 0.5
/* One costly frame, as when a screen loads a track, holds up the next no longer than this. */
#define LONGEST_REST_S 0.25
#define BYTES_PER_KB 1000.0
#define PROBE_S 1.0

struct term {
    struct term_options options;
    struct term_status status, announced;
    struct tty_protocol protocol;
    struct frame_writer *frame_writer;
    struct buffer frame;
    int signal_pipe;
    int end_signal;
    double next_frame_at;
    double frame_began, cpu_at_frame; /* by clock_now and clock_cpu */
    bool polled; /* input has been looked for since the last frame or deadline */
};

static void read_size(struct term *term)
{
    int width, height;
    tty_size(&term->protocol.tty, &width, &height);
    const struct term_options *options = &term->options;
    term->status.width = int_min(width, options->max_width ? options->max_width : TERM_MAX_WIDTH);
    term->status.clipped = term->status.width < width;
    term->status.height =
        int_min(height, options->max_height ? options->max_height : TERM_MAX_HEIGHT);
}

static bool told_to_end(void)
{
    return signals_raised(SIGNAL_QUIT) || signals_raised(SIGNAL_HANG_UP);
}

/* In the background the terminal's modes are the shell's, and not the ones to go back to. */
static bool await_foreground(const struct term *term)
{
    while (!told_to_end() && !tty_in_foreground(&term->protocol.tty))
        raise(SIGSTOP);
    signals_collect(SIGNAL_CONTINUE);
    return !told_to_end();
}

/* Curses starts with three screens of the window's size, unless these variables give another. */
static void bound_curses(struct term *term)
{
    if (!term->options.max_width)
        return;
    read_size(term);
    setenv("COLUMNS", text_format("%d", term->status.width).text, 1);
    setenv("LINES", text_format("%d", term->status.height).text, 1);
    term->protocol.resets_scroll_region = true;
}

static void enter_screen(struct term *term)
{
    if (!await_foreground(term))
        return;
    struct tty *tty = &term->protocol.tty;
    bound_curses(term);
    tty_take(tty);
    tty_set_blocking(tty, true);
    tty->gone = tty->gone || !frame_writer_begin(term->frame_writer, tty->descriptor);
    tty_set_blocking(tty, false);
    tty_protocol_begin(&term->protocol, frame_writer_terminfo(term->frame_writer), true);
    read_size(term);
}

static void leave_screen(struct term *term)
{
    struct tty_protocol *protocol = &term->protocol;
    if (protocol->on_screen) {
        tty_protocol_leave_screen(protocol);
        tty_set_blocking(&protocol->tty, true);
        frame_writer_end(term->frame_writer);
        tty_set_blocking(&protocol->tty, false);
    }
    tty_protocol_end(protocol);
}

static void destroy(struct term *term)
{
    frame_writer_close(term->frame_writer);
    if (term->signal_pipe >= 0)
        signals_remove();
    tty_close(&term->protocol.tty);
    buffer_free(&term->frame);
    free(term);
}

static struct term *create(const struct term_options *options, int descriptor, struct error *error)
{
    struct term *term = MEMORY_NEW(struct term, 1);
    term->options = *options;
    term->protocol.status = &term->status;
    /* Before curses starts, or it would install handlers of its own. */
    term->signal_pipe = signals_install(&term->protocol.tty);
    if (!tty_open(&term->protocol.tty, descriptor))
        error_set(error, "there is no terminal on standard input and output");
    else if (term->signal_pipe < 0)
        error_set(error, "cannot make a pipe: there are too many open files");
    else
        term->frame_writer = frame_writer_open(options, &term->status, error);
    read_size(term);
    if (term->frame_writer)
        return term;
    destroy(term);
    return NULL;
}

struct term *term_open(const struct term_options *options, struct error *error)
{
    struct term *term = create(options, isatty(STDIN_FILENO) ? STDOUT_FILENO : -1, error);
    if (term) {
        term_configure(term, options);
        term->announced = term->status;
        enter_screen(term);
    }
    return term;
}

int term_close(struct term *term)
{
    if (!term)
        return 0;
    const int end_signal = term->end_signal;
    leave_screen(term);
    destroy(term);
    return end_signal;
}

static void update_detail(struct term *term)
{
    const struct adaptive_detail *adaptive_detail = &term->protocol.adaptive_detail;
    term->status.detail =
        term->options.fixed_detail ? term->options.detail : adaptive_detail->detail;
    term->status.slow = adaptive_detail->slow;
}

static void set_colors(struct term *term, enum term_colors colors)
{
    if (frame_writer_set_colors(term->frame_writer, colors)) {
        leave_screen(term);
        enter_screen(term);
    }
}

void term_configure(struct term *term, const struct term_options *options)
{
    if (options->colors != term->options.colors)
        set_colors(term, options->colors);
    term->options = *options;
    term->protocol.tty.watched = options->watched;
    term->protocol.fallback_rate = options->fallback_rate * BYTES_PER_KB;
    tty_protocol_set_mouse(&term->protocol, options->mouse);
    if (options->wants_blocks && term->protocol.on_screen &&
        tty_protocol_ask_block_width(&term->protocol))
        frame_writer_forget(term->frame_writer);
    update_detail(term);
}

const struct term_status *term_status(const struct term *term)
{
    return &term->status;
}

const char *term_why_no_blocks(const struct term_status *status)
{
    if (!status->utf8)
        return "this locale is not UTF-8";
    if (status->wide_blocks)
        return "this terminal draws blocks two cells wide";
    if (text_after(status->name, "linux"))
        return "Linux console fonts may lack half blocks";
    return NULL;
}

int term_ansi_colors(const struct term_status *status)
{
    if (status->detail == TERM_DETAIL_NO_BACKGROUNDS)
        return int_min(status->colors, ANSI_BRIGHT);
    return status->detail != TERM_DETAIL_NO_COLOR && status->colors <= ANSI_COLORS ? status->colors
                                                                                   : 0;
}

const char *term_describe_keyboard(const struct term_status *status)
{
    if (status->keyboard == TERM_KEYBOARD_KITTY)
        return "key releases by the kitty keyboard protocol";
    if (status->keyboard == TERM_KEYBOARD_WIN32)
        return "key releases by win32-input-mode";
    if (status->offered_keyboard == TERM_KEYBOARD_KITTY)
        return "the kitty keyboard protocol, but no key releases";
    if (status->offered_keyboard == TERM_KEYBOARD_WIN32)
        return "win32-input-mode offered, but no key releases so far";
    return "no key releases";
}

static bool found(struct term_event *event, enum term_event_kind kind)
{
    event->kind = kind;
    return true;
}

static bool suspend(struct term *term, bool whole_job, struct term_event *event)
{
    if (term->options.forbid_suspend)
        return false;
    leave_screen(term);
    signals_suspend(whole_job);
    enter_screen(term);
    event->time = clock_now();
    return !told_to_end() && found(event, TERM_EVENT_RESUME);
}

static bool take_signal(struct term *term, struct term_event *event)
{
    signals_acknowledge();
    if (signals_collect(SIGNAL_SUSPEND) && suspend(term, false, event))
        return true;
    /* Stopped without warning, and the shell may have had the terminal since. */
    if (signals_raised(SIGNAL_CONTINUE) && await_foreground(term)) {
        tty_take(&term->protocol.tty);
        leave_screen(term);
        enter_screen(term);
        return found(event, TERM_EVENT_RESUME);
    }
    if (signals_raised(SIGNAL_HANG_UP) || term->protocol.tty.gone) {
        term->end_signal = SIGHUP;
        return found(event, TERM_EVENT_HANG_UP);
    }
    if (signals_raised(SIGNAL_QUIT)) {
        term->end_signal = signals_collect(SIGNAL_QUIT);
        return found(event, TERM_EVENT_QUIT);
    }
    if (!signals_collect(SIGNAL_RESIZE))
        return false;
    /* Even at the old size, since the window may have been smaller in between. */
    read_size(term);
    frame_writer_forget(term->frame_writer);
    return found(event, TERM_EVENT_RESIZE);
}

static bool take_key(struct term *term, struct term_event *event)
{
    while (tty_protocol_next_key(&term->protocol, event->time, &event->key)) {
        const struct key_event key = event->key;
        const bool control = key.kind == KEY_KIND_KEY && (key.modifiers & MODIFIER_CONTROL) &&
                             key.action != KEY_RELEASE;
        if (control && (key.code == 'c' || key.code == '\\'))
            return found(event, TERM_EVENT_QUIT);
        if (control && key.code == 'l') {
            frame_writer_forget(term->frame_writer);
            return found(event, TERM_EVENT_RESIZE);
        }
        if (!control || key.code != 'z')
            return found(event, TERM_EVENT_KEY);
        if (suspend(term, true, event) || take_signal(term, event))
            return true;
    }
    return false;
}

static bool take_change(struct term *term, struct term_event *event)
{
    if (tty_protocol_check_stall(&term->protocol))
        return found(event, TERM_EVENT_STALL);
    update_detail(term);
    const struct term_status *now = &term->status, *before = &term->announced;
    /* With wide blocks, the frames so far have overrun their rows. */
    const bool glyphs_changed = now->wide_blocks != before->wide_blocks ||
                                now->utf8 != before->utf8 ||
                                now->may_be_utf8 != before->may_be_utf8;
    if (glyphs_changed)
        frame_writer_forget(term->frame_writer);
    if (now->has_256_colors != before->has_256_colors)
        set_colors(term, term->options.colors);
    else if (!glyphs_changed && now->keyboard == before->keyboard &&
             now->detail == before->detail && now->slow == before->slow &&
             now->answers == before->answers)
        return false;
    term->announced = *now;
    return found(event, TERM_EVENT_STATUS);
}

static void schedule_next_frame(struct term *term, double now)
{
    const int cap = term->options.fps > 0 ? term->options.fps : DEFAULT_FPS;
    const double interval = 1.0 / (term->status.answers ? cap : int_min(cap, UNPACED_FPS));
    const bool idled = now - term->next_frame_at > interval;
    term->next_frame_at =
        idled ? now + interval
              : real_max(term->next_frame_at + interval, now + LEAST_FRAME_GAP * interval);
    term->frame_began = now;
    term->cpu_at_frame = clock_cpu();
}

static void rest_after_frame(struct term *term)
{
    if (term->options.frame_cpu_fraction == 0)
        return;
    const double rest = (clock_cpu() - term->cpu_at_frame) / term->options.frame_cpu_fraction;
    term->next_frame_at =
        real_max(term->next_frame_at, term->frame_began + real_min(rest, LONGEST_REST_S));
}

struct term_event term_wait(struct term *term, double deadline, bool want_frame)
{
    for (;;) {
        struct term_event event = {.time = clock_now()};
        /* Answers may be waiting unread, so nothing is judged by the clock before a poll. */
        if (take_signal(term, &event) ||
            (term->polled && (take_key(term, &event) || take_change(term, &event))))
            return event;
        const double frame_at =
            want_frame
                ? real_max(term->next_frame_at, tty_protocol_ready_at(&term->protocol, event.time))
                : TERM_FOREVER;
        if (event.time >= frame_at && tty_protocol_measure(&term->protocol, event.time))
            continue;
        if (term->polled && event.time >= real_min(frame_at, deadline)) {
            term->polled = false;
            event.kind = event.time >= frame_at ? TERM_EVENT_FRAME : TERM_EVENT_DEADLINE;
            if (event.kind == TERM_EVENT_FRAME)
                schedule_next_frame(term, event.time);
            return event;
        }
        tty_protocol_wait(&term->protocol, term->signal_pipe, real_min(frame_at, deadline));
        if (term->protocol.tty.watched_readable)
            deadline = event.time;
        term->polled = true;
    }
}

void term_show(struct term *term, const struct grid *grid, bool moving)
{
    if (!term->protocol.tty.taken || term->protocol.tty.gone)
        return;
    const bool changed = frame_writer_fit(term->frame_writer, grid);
    if (changed && moving && frame_writer_terminfo(term->frame_writer)->encodable) {
        buffer_clear(&term->frame);
        frame_writer_encode(term->frame_writer, &term->frame);
        tty_protocol_send_frame(&term->protocol, &term->frame);
    } else if (changed) {
        tty_protocol_before_curses(&term->protocol);
        tty_protocol_after_curses(&term->protocol,
                                  frame_writer_draw_with_curses(term->frame_writer));
    }
    rest_after_frame(term);
}

static void await_answers(struct term *term)
{
    struct tty_protocol *protocol = &term->protocol;
    const double began_at = clock_now();
    while ((protocol->tty.attributes_owed > 0 || protocol->tty.replies_owed > 0) &&
           !protocol->tty.gone && !told_to_end()) {
        /* One answer can lead to a second query. */
        const double deadline = began_at + PROBE_S + term->status.round_trip;
        if (clock_now() >= deadline)
            break;
        signals_acknowledge();
        tty_protocol_wait(protocol, term->signal_pipe, deadline);
        struct key_event unwanted;
        while (tty_protocol_next_key(protocol, clock_now(), &unwanted))
            continue;
    }
    protocol->tty.timeout = 0;
}

bool term_probe(enum term_colors colors, struct term_status *status, struct error *error)
{
    int descriptor = STDIN_FILENO;
    while (descriptor < STDERR_FILENO && !isatty(descriptor))
        descriptor++;
    struct term *term = create(&(struct term_options){.colors = colors}, descriptor, error);
    if (!term)
        return false;
    if (tty_in_foreground(&term->protocol.tty)) {
        tty_take(&term->protocol.tty);
        tty_protocol_begin(&term->protocol, frame_writer_terminfo(term->frame_writer), false);
        tty_protocol_ask_block_width(&term->protocol);
        await_answers(term);
        if (tty_protocol_ask_block_width(&term->protocol))
            await_answers(term);
        frame_writer_set_colors(term->frame_writer, colors);
    }
    *status = term->status;
    term_close(term);
    return true;
}
