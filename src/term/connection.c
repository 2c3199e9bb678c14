#include "term/connection.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"

#define ASK_STATUS "\033[5n"
#define ASK_FEATURES "\033[?u\033[?9001$p\033[?2026$p\033[?69$p"
#define ASK_REPEAT "\r \033[7b\033[6n"
#define ASK_BLOCK_WIDTH "\r\u2580\033[6n\r\033[K"
#define FOCUS_AND_PASTE_ON "\033[?1004h\033[?2004h"
#define FOCUS_AND_PASTE_OFF "\033[?2004l\033[?1004l"
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"
#define WHOLE_SCROLL_REGION "\033[r"
#define MARGINS_OFF "\033[?69l"
enum { MODE_MARGINS = 69, MODE_WIN32_INPUT = 9001, MODE_SYNCHRONIZED = 2026 };
enum { KITTY_FLAG_RELEASES = 2 };
/* The columns in which ASK_BLOCK_WIDTH and ASK_REPEAT may leave the cursor, other than 1. */
enum { AFTER_WIDE_BLOCK = 2, AFTER_REPEAT = 8 };

struct mode_sequences {
    const char *on, *off;
};

/* A terminal may take only some of the kitty flags, so it is asked which. */
static const struct mode_sequences KEYBOARDS[] = {
    [TERM_KEYBOARD_PLAIN] = {"", ""},
    [TERM_KEYBOARD_KITTY] = {"\033[>15u\033[?u", "\033[<u"},
    [TERM_KEYBOARD_WIN32] = {"\033[?9001h", "\033[?9001l"},
};

static const struct mode_sequences MOUSE_MODES[] = {
    [TERM_MOUSE_OFF] = {"", ""},
    [TERM_MOUSE_CLICKS] = {"\033[?1002h\033[?1006h", "\033[?1006l\033[?1002l"},
    [TERM_MOUSE_MOTION] = {"\033[?1003h\033[?1006h", "\033[?1006l\033[?1003l"},
};

#define STALL_S 1.0
/* Keys that still come this long into a stall show a terminal that has merely stopped answering. */
#define STOPPED_ANSWERING_S 2.0
#define RESTORE_TIMEOUT_S 0.5
/* A terminal that has not answered by now never will, and need not be waited for at the end. */
#define NEVER_ANSWERS_S 3.0
/* A reply that is quicker than this, over SSH, may be from another multiplexer on the server. */
#define NESTED_ROUND_TRIP_S 0.01
/* A large frame has queries within it, so that a slow link is not taken for a stalled one. */
enum { BYTES_PER_QUERY = 2048 };

static void queue_text(struct connection *connection, const char *text)
{
    buffer_add_text(&connection->tty.unsent, text);
}

/* The kitty mode is popped before `leave`, since the alternate screen has a stack of its own. */
static void write_restore(struct connection *connection, const char *leave)
{
    const bool modes = connection->on_screen && connection->terminfo.ansi;
    const struct term_status *status = connection->status;
    snprintf(
        connection->tty.restore_sequence, sizeof connection->tty.restore_sequence,
        "%s%s%s%s%s%s%s%s", modes && connection->resets_scroll_region ? WHOLE_SCROLL_REGION : "",
        modes && status->synchronized ? FRAME_END : "", modes && status->margins ? MARGINS_OFF : "",
        modes ? KEYBOARDS[status->offered_keyboard].off : "",
        modes ? MOUSE_MODES[connection->mouse].off : "", modes ? FOCUS_AND_PASTE_OFF : "",
        /* the alternate screen may be missing, or refused */
        connection->on_screen ? connection->terminfo.clear : "", leave);
}

static void update_restore(struct connection *connection)
{
    write_restore(connection, connection->on_screen ? connection->terminfo.leave : "");
}

static void switch_modes(struct connection *connection, const char *off, const char *on)
{
    update_restore(connection);
    if (!connection->on_screen || !connection->terminfo.ansi)
        return;
    queue_text(connection, off);
    queue_text(connection, on);
    tty_flush(&connection->tty);
}

static void ask_status(struct connection *connection, double now, size_t bytes, bool ends_frame)
{
    if (!pacer_can_ask(&connection->pacer))
        return;
    queue_text(connection, ASK_STATUS);
    pacer_asked(&connection->pacer, now, bytes, ends_frame);
}

/* Every terminal that answers anything answers this, and in turn; so it marks a point up to which
 * all other answers have come or never will. */
static void ask_attributes(struct connection *connection)
{
    queue_text(connection, TTY_ASK_ATTRIBUTES);
    connection->tty.attributes_owed++;
    connection->resyncing = true;
}

static bool is_multiplexed(const struct connection *connection)
{
    return connection->tty.multiplexer.kind != TERM_MULTIPLEXER_NONE;
}

/* Works out whether the real terminal answers, and what follows from that. */
static void update_link(struct connection *connection)
{
    struct term_status *status = connection->status;
    const struct multiplexer *multiplexer = &connection->tty.multiplexer;
    struct rate_pacer *rate_pacer = &connection->rate_pacer;
    const bool nested = multiplexer->over_ssh && multiplexer->may_be_nested &&
                        rate_pacer->least_round_trip < NESTED_ROUND_TRIP_S;
    status->multiplexer = multiplexer->kind;
    status->over_ssh = multiplexer->over_ssh;
    status->answers = connection->paced || (rate_pacer_has_replies(rate_pacer) && !nested);
    const bool limited = !status->answers && status->over_ssh && connection->fallback_rate > 0;
    rate_pacer->limit = limited ? connection->fallback_rate : INFINITY;
    connection->tty.replies_owed = rate_pacer->replies_owed;
}

/* True if a query went out. */
static bool ask_through_multiplexer(struct connection *connection, double now)
{
    if (!is_multiplexed(connection) || !connection->terminfo.ansi ||
        !rate_pacer_wants_query(&connection->rate_pacer, now))
        return false;
    struct multiplexer *multiplexer = &connection->tty.multiplexer;
    const int clients_before = multiplexer->clients;
    const char *query = multiplexer_query(multiplexer);
    if (multiplexer->clients != clients_before) /* or the pacer learns it, from the replies */
        connection->rate_pacer.other_clients = multiplexer->clients - 1;
    if (query) {
        queue_text(connection, query);
        rate_pacer_asked(&connection->rate_pacer, clock_now());
    } else {
        rate_pacer_cannot_ask(&connection->rate_pacer, now);
    }
    update_link(connection);
    tty_flush(&connection->tty);
    return query != NULL;
}

void connection_begin(struct connection *connection, const struct terminfo *terminfo,
                      bool on_screen)
{
    const double now = clock_now();
    const bool ansi = terminfo->ansi;
    connection->terminfo = *terminfo;
    connection->on_screen = on_screen;
    connection->parser = (struct parser){0};
    connection->unread_size = 0;
    connection->began_at = now;
    connection->paced = connection->status->stalled = connection->status->repeats = false;
    connection->tty.timeout = ansi ? RESTORE_TIMEOUT_S + connection->pacer.round_trip : 0;
    pacer_clear(&connection->pacer, now);
    connection->rate_pacer = (struct rate_pacer){0};
    update_restore(connection);
    update_link(connection);
    ask_through_multiplexer(connection, now);

    if (ansi) {
        /* Some terminals print the tail of a query that they do not know. */
        queue_text(connection, ASK_FEATURES ASK_REPEAT "\r\033[K");
        if (!is_multiplexed(connection))
            ask_status(connection, now, 0, false);
        ask_attributes(connection);
    }
    if (ansi && on_screen) {
        queue_text(connection, FOCUS_AND_PASTE_ON);
        queue_text(connection, KEYBOARDS[connection->status->offered_keyboard].on);
        queue_text(connection, MOUSE_MODES[connection->mouse].on);
    }
    tty_flush(&connection->tty);
}

bool connection_ask_block_width(struct connection *connection)
{
    if (connection->asked_block_width || !connection->terminfo.ansi ||
        term_why_no_blocks(connection->status))
        return false;
    connection->asked_block_width = true;
    queue_text(connection, ASK_BLOCK_WIDTH);
    ask_attributes(connection);
    tty_flush(&connection->tty);
    return true;
}

void connection_leave_screen(struct connection *connection)
{
    tty_finish(&connection->tty);
    write_restore(connection, "");
    queue_text(connection, connection->tty.restore_sequence);
    connection->on_screen = false;
    update_restore(connection);
    tty_finish(&connection->tty);
}

void connection_end(struct connection *connection)
{
    struct key_event unwanted;
    while (connection_next_key(connection, clock_now(), &unwanted))
        continue;
    if (connection->pacer.round_trip == 0 && !is_multiplexed(connection) &&
        clock_now() - connection->began_at > NEVER_ANSWERS_S)
        connection->tty.timeout = 0;
    tty_finish(&connection->tty);
    tty_restore(&connection->tty);
}

void connection_set_mouse(struct connection *connection, enum term_mouse mouse)
{
    const enum term_mouse before = connection->mouse;
    connection->mouse = mouse;
    if (mouse != before)
        switch_modes(connection, MOUSE_MODES[before].off, MOUSE_MODES[mouse].on);
}

static void offer_keyboard(struct connection *connection, enum term_keyboard keyboard)
{
    if (connection->status->offered_keyboard != TERM_KEYBOARD_PLAIN || !connection->tty.taken)
        return;
    connection->status->offered_keyboard = keyboard;
    if (connection->on_screen) {
        switch_modes(connection, "", KEYBOARDS[keyboard].on);
    } else if (keyboard == TERM_KEYBOARD_KITTY) { /* on only for as long as it takes to ask */
        queue_text(connection, KEYBOARDS[keyboard].on);
        queue_text(connection, KEYBOARDS[keyboard].off);
        ask_attributes(connection);
        tty_flush(&connection->tty);
    }
}

static void update_keyboard(struct connection *connection, double now)
{
    struct term_status *status = connection->status;
    status->keyboard = releases_believed(&connection->releases, now) ? status->offered_keyboard
                                                                     : TERM_KEYBOARD_PLAIN;
}

static void take_status(struct connection *connection, double now)
{
    struct term_status *status = connection->status;
    if (connection->pacer.count == 0)
        return;
    const struct pacer_delivery delivery = pacer_answered(&connection->pacer, now);
    const double rate = pacer_rate(&connection->pacer);
    adaptive_detail_record(&connection->adaptive_detail, now, delivery, rate);
    connection->answers_status = true;
    connection->tty.timeout = RESTORE_TIMEOUT_S + connection->pacer.round_trip;
    status->round_trip = connection->pacer.round_trip;
    if (connection->adaptive_detail.slow || status->throughput > 0)
        status->throughput = rate;
}

static void take_passed_status(struct connection *connection, double now)
{
    rate_pacer_answered(&connection->rate_pacer, now);
    connection->status->round_trip = connection->rate_pacer.round_trip;
    connection->tty.timeout = RESTORE_TIMEOUT_S + connection->rate_pacer.round_trip;
}

static void take_attributes(struct connection *connection, double now)
{
    if (connection->tty.attributes_owed > 0)
        connection->tty.attributes_owed--;
    if (!connection->resyncing)
        return;
    connection->resyncing = false;
    pacer_clear(&connection->pacer, now);
    connection->paced = connection->answers_status;
}

static void take_reply(struct connection *connection, const struct parsed *reply, double now)
{
    const bool asked = connection->tty.attributes_owed > 0;
    const bool pushed = connection->status->offered_keyboard == TERM_KEYBOARD_KITTY;
    const bool has_mode = asked && reply->kind == PARSED_MODE && reply->supported;
    if (reply->kind == PARSED_STATUS && is_multiplexed(connection)) {
        take_passed_status(connection, now);
    } else if (reply->kind == PARSED_STATUS) {
        take_status(connection, now);
    } else if (reply->kind == PARSED_ATTRIBUTES) {
        take_attributes(connection, now);
    } else if (asked && reply->kind == PARSED_CURSOR) {
        connection->status->wide_blocks |= reply->column == AFTER_WIDE_BLOCK;
        connection->status->repeats |= reply->column == AFTER_REPEAT;
    } else if (pushed && reply->kind == PARSED_KEYBOARD_FLAGS) {
        if (reply->keyboard_flags & KITTY_FLAG_RELEASES)
            releases_promise(&connection->releases);
    } else if (asked && reply->kind == PARSED_KEYBOARD_FLAGS) {
        offer_keyboard(connection, TERM_KEYBOARD_KITTY);
    } else if (has_mode && reply->mode == MODE_WIN32_INPUT) {
        offer_keyboard(connection, TERM_KEYBOARD_WIN32);
    } else if (has_mode && reply->mode == MODE_SYNCHRONIZED) {
        connection->status->synchronized = true;
        update_restore(connection);
    } else if (asked && reply->kind == PARSED_MODE && reply->mode == MODE_MARGINS) {
        connection->status->margins = has_mode;
        update_restore(connection);
    }
}

/* Frames go on unpaced. A terminal that has been attached in the old one's place answers anew. */
static void give_up_on_answers(struct connection *connection, double now)
{
    connection->paced = false;
    pacer_clear(&connection->pacer, now);
    ask_attributes(connection);
    tty_flush(&connection->tty);
}

bool connection_next_key(struct connection *connection, double now, struct key_event *key)
{
    struct parsed parsed;
    while (parser_next(&connection->parser, &connection->unread, &connection->unread_size, now,
                       &parsed)) {
        if (parsed.kind != PARSED_KEY) {
            take_reply(connection, &parsed, now);
            update_link(connection);
            continue;
        }
        if (connection->paced && connection->status->stalled &&
            now - connection->stalled_at > STOPPED_ANSWERING_S)
            give_up_on_answers(connection, now);
        if (parsed.win32)
            releases_promise(&connection->releases);
        releases_take_key(&connection->releases, &parsed.key, now);
        update_keyboard(connection, now);
        if (parsed.key.kind != KEY_KIND_FOCUS_OUT)
            rate_pacer_heard_key(&connection->rate_pacer);
        *key = parsed.key;
        return true;
    }
    update_keyboard(connection, connection->polled_at);
    return false;
}

static double stalls_at(const struct connection *connection)
{
    /* No frame can go while it resyncs, so the stall is not over. */
    if (connection->paced && connection->resyncing)
        return connection->stalled_at;
    /* A frame that curses wrote has no queries within it. */
    const double oversize = real_max(pacer_owed_bytes(&connection->pacer) - 2 * BYTES_PER_QUERY, 0);
    const double owed = connection->paced ? pacer_owed_since(&connection->pacer) +
                                                oversize / BYTES_PER_QUERY * STALL_S
                                          : INFINITY;
    const double blocked = connection->tty.unsent.size ? connection->tty.blocked_since : INFINITY;
    return real_min(owed, blocked) + STALL_S;
}

bool connection_check_stall(struct connection *connection)
{
    const double now = connection->polled_at;
    const bool reply_lost = rate_pacer_check_loss(&connection->rate_pacer, now);
    update_link(connection);
    const bool before = connection->status->stalled;
    connection->status->stalled = now >= stalls_at(connection);
    if (before || !connection->status->stalled)
        return reply_lost;
    connection->stalled_at = now;
    if (connection->paced) { /* in case an answer was only lost */
        ask_attributes(connection);
        tty_flush(&connection->tty);
    }
    return true;
}

void connection_wait(struct connection *connection, int other, double deadline)
{
    deadline = real_min(deadline, rate_pacer_lost_at(&connection->rate_pacer));
    deadline = real_min(deadline, parser_deadline(&connection->parser));
    deadline = real_min(deadline, releases_deadline(&connection->releases));
    if (!connection->status->stalled)
        deadline = real_min(deadline, stalls_at(connection));
    connection->unread = connection->input;
    connection->unread_size =
        tty_wait(&connection->tty, other, deadline, connection->input, sizeof connection->input);
    connection->polled_at = clock_now();
}

double connection_ready_at(const struct connection *connection, double now)
{
    if (connection->tty.unsent.size > 0)
        return INFINITY;
    if (!connection->paced)
        return rate_pacer_ready_at(&connection->rate_pacer, now);
    return connection->resyncing ? INFINITY : pacer_ready_at(&connection->pacer, now);
}

static bool can_ask(const struct connection *connection)
{
    return connection->paced && !connection->resyncing;
}

bool connection_measure(struct connection *connection, double now)
{
    if (!can_ask(connection) || !pacer_wants_measure(&connection->pacer, now))
        return ask_through_multiplexer(connection, now);
    ask_status(connection, now, 0, false);
    tty_flush(&connection->tty);
    return true;
}

/* How much to send before the next query, which must not land within a sequence or a character, nor
 * between a character and the sequence that repeats it. */
static size_t piece_size(const char *bytes, size_t size)
{
    if (size < BYTES_PER_QUERY + BYTES_PER_QUERY / 2)
        return size;
    for (const char *at = bytes + BYTES_PER_QUERY; (at = strchr(at, '\033')); at++)
        if (at[1 + strspn(at + 1, "[0123456789")] != 'b')
            return (size_t)(at - bytes);
    return size;
}

/* With no answer to each frame, its time on the link is reckoned from the rate. */
static void count_unanswered(struct connection *connection, double now, size_t bytes)
{
    if (connection->paced)
        return;
    const double rate = rate_pacer_rate(&connection->rate_pacer);
    const struct pacer_delivery delivery = {rate_pacer_sent(&connection->rate_pacer, now, bytes),
                                            true};
    adaptive_detail_record(&connection->adaptive_detail, now, delivery, isinf(rate) ? 0 : rate);
    if (connection->adaptive_detail.slow && !isinf(rate))
        connection->status->throughput = rate;
}

void connection_send_frame(struct connection *connection, const struct buffer *frame)
{
    const double now = clock_now();
    const bool asks = can_ask(connection);
    const bool synchronized = connection->status->synchronized;
    queue_text(connection, synchronized ? FRAME_BEGIN : "");
    for (size_t at = 0; at < frame->size;) {
        const size_t size = piece_size(frame->data + at, frame->size - at);
        buffer_add(&connection->tty.unsent, frame->data + at, size);
        at += size;
        queue_text(connection, synchronized && at == frame->size ? FRAME_END : "");
        if (asks)
            ask_status(connection, now, size + strlen(ASK_STATUS), at == frame->size);
    }
    count_unanswered(connection, now, frame->size);
    tty_flush(&connection->tty);
}

void connection_before_curses(struct connection *connection)
{
    queue_text(connection, connection->status->synchronized ? FRAME_BEGIN : "");
    tty_set_blocking(&connection->tty, true);
}

void connection_after_curses(struct connection *connection, size_t bytes)
{
    tty_set_blocking(&connection->tty, false);
    queue_text(connection, connection->status->synchronized ? FRAME_END : "");
    if (can_ask(connection))
        ask_status(connection, clock_now(), bytes + strlen(ASK_STATUS), true);
    count_unanswered(connection, clock_now(), bytes);
    tty_flush(&connection->tty);
}
