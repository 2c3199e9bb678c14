#include "term/tty_protocol.h"

#include <stdio.h>

#include "driftty/base/scalar.h"
#include "driftty/os/clock.h"

#define ASK_STATUS "\033[5n"
#define ASK_FEATURES "\033[?u\033[?9001$p\033[?2026$p\033[?69$p"
#define ASK_REPEAT "\r \033[7b\033[6n"
/* One cell in UTF-8, and two in other encodings. Neither byte is a control character in those. */
#define ASK_UTF8 "\r\033[20C\u00eb\033[6n\r\033[K"
#define ASK_BLOCK_WIDTH "\r\u2580\033[6n\r\033[K"
#define ASK_LAST_COLOR "\033]4;255;?\a"
#define FOCUS_AND_PASTE_ON "\033[?1004h\033[?2004h"
#define FOCUS_AND_PASTE_OFF "\033[?2004l\033[?1004l"
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"
#define WHOLE_SCROLL_REGION "\033[r"
#define MARGINS_OFF "\033[?69l"
enum { MODE_MARGINS = 69, MODE_WIN32_INPUT = 9001, MODE_SYNCHRONIZED = 2026 };
enum { KITTY_FLAG_RELEASES = 2 };
/* The columns in which those queries leave the cursor when the answer is yes. */
enum { AFTER_WIDE_BLOCK = 2, AFTER_REPEAT = 8, AFTER_UTF8 = 21 };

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
/* A key that is really held repeats well within this time. */
#define LONGEST_SILENCE_S 1.0
enum { MOST_KEYS_DOWN = 6 };
/* A large frame has queries within it, so that a slow link is not taken for a stalled one. */
enum { BYTES_PER_QUERY = 2048 };

static void queue_text(struct tty_protocol *protocol, const char *text)
{
    buffer_add_text(&protocol->tty.unsent, text);
}

/* The kitty mode is popped before `leave`, since the alternate screen has a stack of its own. */
static void write_restore(struct tty_protocol *protocol, const char *leave)
{
    const bool modes = protocol->on_screen && protocol->terminfo.ansi;
    const struct term_status *status = protocol->status;
    snprintf(protocol->tty.restore_sequence, sizeof protocol->tty.restore_sequence,
             "%s%s%s%s%s%s%s%s", modes && protocol->resets_scroll_region ? WHOLE_SCROLL_REGION : "",
             modes && status->synchronized ? FRAME_END : "",
             modes && status->margins ? MARGINS_OFF : "",
             modes ? KEYBOARDS[status->offered_keyboard].off : "",
             modes ? MOUSE_MODES[protocol->mouse].off : "", modes ? FOCUS_AND_PASTE_OFF : "",
             /* the alternate screen may be missing, or refused */
             protocol->on_screen ? protocol->terminfo.clear : "", leave);
}

static void update_restore(struct tty_protocol *protocol)
{
    write_restore(protocol, protocol->on_screen ? protocol->terminfo.leave : "");
}

static void switch_modes(struct tty_protocol *protocol, const char *off, const char *on)
{
    update_restore(protocol);
    if (!protocol->on_screen || !protocol->terminfo.ansi)
        return;
    queue_text(protocol, off);
    queue_text(protocol, on);
    tty_flush(&protocol->tty);
}

static void ask_status(struct tty_protocol *protocol, double now, size_t bytes, bool ends_frame)
{
    if (pacer_asked(&protocol->pacer, now, bytes, ends_frame))
        queue_text(protocol, ASK_STATUS);
}

/* Every terminal that answers anything answers this, and in turn; so it marks a point up to which
 * all other answers have come or never will. */
static void ask_attributes(struct tty_protocol *protocol)
{
    queue_text(protocol, TTY_ASK_ATTRIBUTES);
    protocol->tty.attributes_owed++;
    protocol->resyncing = true;
    tty_flush(&protocol->tty);
}

static bool is_multiplexed(const struct tty_protocol *protocol)
{
    return protocol->tty.multiplexer.kind != TERM_MULTIPLEXER_NONE;
}

/* Works out whether the real terminal answers, and what follows from that. */
static void update_link(struct tty_protocol *protocol)
{
    struct term_status *status = protocol->status;
    const struct multiplexer *multiplexer = &protocol->tty.multiplexer;
    struct rate_pacer *rate_pacer = &protocol->rate_pacer;
    const bool nested = multiplexer->over_ssh && multiplexer->may_be_nested &&
                        rate_pacer->least_round_trip < NESTED_ROUND_TRIP_S;
    status->multiplexer = multiplexer->kind;
    status->over_ssh = multiplexer->over_ssh;
    status->answers = protocol->paced || (rate_pacer_has_replies(rate_pacer) && !nested);
    const bool limited = !status->answers && status->over_ssh && protocol->fallback_rate > 0;
    rate_pacer->limit = limited ? protocol->fallback_rate : INFINITY;
    protocol->tty.replies_owed = rate_pacer->replies_owed;
}

/* True if a query went out. */
static bool ask_through_multiplexer(struct tty_protocol *protocol, double now)
{
    if (!is_multiplexed(protocol) || !protocol->terminfo.ansi ||
        !rate_pacer_wants_query(&protocol->rate_pacer, now))
        return false;
    struct multiplexer *multiplexer = &protocol->tty.multiplexer;
    const int clients_before = multiplexer->clients;
    const char *query = multiplexer_query(multiplexer);
    if (multiplexer->clients != clients_before) /* or the pacer learns it, from the replies */
        protocol->rate_pacer.other_clients = multiplexer->clients - 1;
    if (query) {
        queue_text(protocol, query);
        rate_pacer_asked(&protocol->rate_pacer, clock_now());
    } else {
        rate_pacer_cannot_ask(&protocol->rate_pacer, now);
    }
    update_link(protocol);
    tty_flush(&protocol->tty);
    return query != NULL;
}

void tty_protocol_begin(struct tty_protocol *protocol, const struct terminfo *terminfo,
                        bool on_screen)
{
    const double now = clock_now();
    const bool ansi = terminfo->ansi;
    protocol->terminfo = *terminfo;
    protocol->on_screen = on_screen;
    protocol->parser = (struct parser){0};
    protocol->unread_size = 0;
    protocol->began_at = now;
    protocol->paced = protocol->status->stalled = protocol->status->repeats = false;
    protocol->tty.timeout = ansi ? RESTORE_TIMEOUT_S + protocol->pacer.round_trip : 0;
    pacer_clear(&protocol->pacer, now);
    protocol->rate_pacer = (struct rate_pacer){0};
    /* A multiplexer answers for itself, whatever it can pass on. */
    protocol->status->may_be_utf8 &= ansi && !is_multiplexed(protocol);
    update_restore(protocol);
    update_link(protocol);
    ask_through_multiplexer(protocol, now);

    if (ansi) {
        queue_text(protocol, terminfo->may_have_256_colors ? ASK_LAST_COLOR : "");
        /* Some terminals print the tail of a query that they do not know. */
        queue_text(protocol, ASK_FEATURES ASK_REPEAT "\r\033[K");
        if (!is_multiplexed(protocol))
            ask_status(protocol, now, 0, false);
        ask_attributes(protocol);
    }
    if (ansi && on_screen) {
        queue_text(protocol, FOCUS_AND_PASTE_ON);
        queue_text(protocol, KEYBOARDS[protocol->status->offered_keyboard].on);
        queue_text(protocol, MOUSE_MODES[protocol->mouse].on);
    }
    tty_flush(&protocol->tty);
}

bool tty_protocol_ask_block_width(struct tty_protocol *protocol)
{
    const struct term_status *status = protocol->status;
    bool *asked = status->may_be_utf8 ? &protocol->asked_utf8 : &protocol->asked_block_width;
    if (*asked || !protocol->terminfo.ansi || (term_why_no_blocks(status) && !status->may_be_utf8))
        return false;
    *asked = true;
    queue_text(protocol, status->may_be_utf8 ? ASK_UTF8 : ASK_BLOCK_WIDTH);
    ask_attributes(protocol);
    return true;
}

void tty_protocol_leave_screen(struct tty_protocol *protocol)
{
    tty_finish(&protocol->tty);
    write_restore(protocol, "");
    queue_text(protocol, protocol->tty.restore_sequence);
    protocol->on_screen = false;
    update_restore(protocol);
    tty_finish(&protocol->tty);
}

void tty_protocol_end(struct tty_protocol *protocol)
{
    struct key_event unwanted;
    while (tty_protocol_next_key(protocol, clock_now(), &unwanted))
        continue;
    if (protocol->pacer.round_trip == 0 && !is_multiplexed(protocol) &&
        clock_now() - protocol->began_at > NEVER_ANSWERS_S)
        protocol->tty.timeout = 0;
    tty_finish(&protocol->tty);
    tty_restore(&protocol->tty);
}

void tty_protocol_set_mouse(struct tty_protocol *protocol, enum term_mouse mouse)
{
    const enum term_mouse before = protocol->mouse;
    protocol->mouse = mouse;
    if (mouse != before)
        switch_modes(protocol, MOUSE_MODES[before].off, MOUSE_MODES[mouse].on);
}

static void offer_keyboard(struct tty_protocol *protocol, enum term_keyboard keyboard)
{
    if (protocol->status->offered_keyboard != TERM_KEYBOARD_PLAIN || !protocol->tty.taken)
        return;
    protocol->status->offered_keyboard = keyboard;
    if (protocol->on_screen) {
        switch_modes(protocol, "", KEYBOARDS[keyboard].on);
    } else if (keyboard == TERM_KEYBOARD_KITTY) { /* on only for as long as it takes to ask */
        queue_text(protocol, KEYBOARDS[keyboard].on);
        queue_text(protocol, KEYBOARDS[keyboard].off);
        ask_attributes(protocol);
    }
}

static void promise_releases(struct tty_protocol *protocol)
{
    if (protocol->releases == RELEASES_UNKNOWN)
        protocol->releases = RELEASES_PROMISED;
}

/* One real release settles the matter for good. */
static void watch_for_release(struct tty_protocol *protocol, const struct key_event *key,
                              double now)
{
    if (key->kind != KEY_KIND_KEY || protocol->releases == RELEASES_UNKNOWN)
        return;
    protocol->last_key_at = now;
    if (key->action == KEY_RELEASE)
        protocol->releases = RELEASES_SEEN;
    else if (key->action == KEY_PRESS && protocol->releases == RELEASES_PROMISED)
        protocol->presses++;
}

/* Unless a key repeats or comes up before then. */
static double promise_lapses_at(const struct tty_protocol *protocol)
{
    if (protocol->releases != RELEASES_PROMISED || protocol->presses == 0)
        return INFINITY;
    return protocol->last_key_at + (protocol->presses > MOST_KEYS_DOWN ? 0 : LONGEST_SILENCE_S);
}

static void update_keyboard(struct tty_protocol *protocol, double now)
{
    struct term_status *status = protocol->status;
    if (now >= promise_lapses_at(protocol))
        protocol->releases = RELEASES_MISSING;
    const bool believed =
        protocol->releases == RELEASES_PROMISED || protocol->releases == RELEASES_SEEN;
    status->keyboard = believed ? status->offered_keyboard : TERM_KEYBOARD_PLAIN;
}

static void take_round_trip(struct tty_protocol *protocol, double seconds)
{
    protocol->status->round_trip = seconds;
    protocol->tty.timeout = RESTORE_TIMEOUT_S + seconds;
}

static void take_status(struct tty_protocol *protocol, double now)
{
    if (is_multiplexed(protocol)) {
        rate_pacer_answered(&protocol->rate_pacer, now);
        take_round_trip(protocol, protocol->rate_pacer.round_trip);
    } else if (protocol->pacer.count > 0) {
        const struct pacer_delivery delivery = pacer_answered(&protocol->pacer, now);
        const double rate = pacer_rate(&protocol->pacer);
        adaptive_detail_record(&protocol->adaptive_detail, now, delivery, rate);
        protocol->answers_status = true;
        take_round_trip(protocol, protocol->pacer.round_trip);
        if (protocol->adaptive_detail.slow || protocol->status->throughput > 0)
            protocol->status->throughput = rate;
    }
}

static void take_attributes(struct tty_protocol *protocol, double now)
{
    if (protocol->tty.attributes_owed > 0)
        protocol->tty.attributes_owed--;
    if (protocol->asked_utf8 && protocol->tty.attributes_owed == 0)
        protocol->status->may_be_utf8 = false;
    if (!protocol->resyncing)
        return;
    protocol->resyncing = false;
    pacer_clear(&protocol->pacer, now);
    protocol->paced = protocol->answers_status;
}

static void take_reply(struct tty_protocol *protocol, const struct parsed *reply, double now)
{
    const bool asked = protocol->tty.attributes_owed > 0;
    const bool pushed = protocol->status->offered_keyboard == TERM_KEYBOARD_KITTY;
    const bool has_mode = asked && reply->kind == PARSED_MODE && reply->supported;
    if (reply->kind == PARSED_STATUS) {
        take_status(protocol, now);
    } else if (reply->kind == PARSED_ATTRIBUTES) {
        take_attributes(protocol, now);
    } else if (asked && reply->kind == PARSED_CURSOR) {
        protocol->status->wide_blocks |= reply->column == AFTER_WIDE_BLOCK;
        protocol->status->utf8 |= protocol->asked_utf8 && reply->column == AFTER_UTF8;
        protocol->status->repeats |= reply->column == AFTER_REPEAT;
    } else if (asked && reply->kind == PARSED_LAST_COLOR) {
        protocol->status->has_256_colors = true;
    } else if (pushed && reply->kind == PARSED_KEYBOARD_FLAGS) {
        if (reply->keyboard_flags & KITTY_FLAG_RELEASES)
            promise_releases(protocol);
    } else if (asked && reply->kind == PARSED_KEYBOARD_FLAGS) {
        offer_keyboard(protocol, TERM_KEYBOARD_KITTY);
    } else if (has_mode && reply->mode == MODE_WIN32_INPUT) {
        offer_keyboard(protocol, TERM_KEYBOARD_WIN32);
    } else if (has_mode && reply->mode == MODE_SYNCHRONIZED) {
        protocol->status->synchronized = true;
        update_restore(protocol);
    } else if (asked && reply->kind == PARSED_MODE && reply->mode == MODE_MARGINS) {
        protocol->status->margins = has_mode;
        update_restore(protocol);
    }
}

bool tty_protocol_next_key(struct tty_protocol *protocol, double now, struct key_event *key)
{
    struct parsed parsed;
    while (
        parser_next(&protocol->parser, &protocol->unread, &protocol->unread_size, now, &parsed)) {
        if (parsed.kind != PARSED_KEY) {
            take_reply(protocol, &parsed, now);
            update_link(protocol);
            continue;
        }
        /* Frames go on unpaced. A terminal attached in the old one's place answers anew. */
        if (protocol->paced && protocol->status->stalled &&
            now - protocol->stalled_at > STOPPED_ANSWERING_S) {
            protocol->paced = false;
            pacer_clear(&protocol->pacer, now);
            ask_attributes(protocol);
        }
        if (parsed.win32)
            promise_releases(protocol);
        watch_for_release(protocol, &parsed.key, now);
        update_keyboard(protocol, now);
        if (parsed.key.kind != KEY_KIND_FOCUS_OUT)
            rate_pacer_heard_key(&protocol->rate_pacer);
        *key = parsed.key;
        return true;
    }
    update_keyboard(protocol, protocol->polled_at);
    return false;
}

static double stalls_at(const struct tty_protocol *protocol)
{
    /* No frame can go while it resyncs, so the stall is not over. */
    if (protocol->paced && protocol->resyncing)
        return protocol->stalled_at;
    /* A frame that curses wrote has no queries within it. */
    const double oversize = real_max(pacer_owed_bytes(&protocol->pacer) - 2 * BYTES_PER_QUERY, 0);
    const double owed =
        protocol->paced ? pacer_owed_since(&protocol->pacer) + oversize / BYTES_PER_QUERY * STALL_S
                        : INFINITY;
    const double blocked = protocol->tty.unsent.size ? protocol->tty.blocked_since : INFINITY;
    return real_min(owed, blocked) + STALL_S;
}

bool tty_protocol_check_stall(struct tty_protocol *protocol)
{
    const double now = protocol->polled_at;
    const bool reply_lost = rate_pacer_check_loss(&protocol->rate_pacer, now);
    update_link(protocol);
    const bool before = protocol->status->stalled;
    protocol->status->stalled = now >= stalls_at(protocol);
    if (before || !protocol->status->stalled)
        return reply_lost;
    protocol->stalled_at = now;
    if (protocol->paced) /* in case an answer was only lost */
        ask_attributes(protocol);
    return true;
}

void tty_protocol_wait(struct tty_protocol *protocol, int other, double deadline)
{
    deadline = real_min(deadline, rate_pacer_lost_at(&protocol->rate_pacer));
    deadline = real_min(deadline, parser_deadline(&protocol->parser));
    deadline = real_min(deadline, promise_lapses_at(protocol));
    if (!protocol->status->stalled)
        deadline = real_min(deadline, stalls_at(protocol));
    protocol->unread = protocol->input;
    protocol->unread_size =
        tty_wait(&protocol->tty, other, deadline, protocol->input, sizeof protocol->input);
    protocol->polled_at = clock_now();
}

double tty_protocol_ready_at(const struct tty_protocol *protocol, double now)
{
    if (protocol->tty.unsent.size > 0)
        return INFINITY;
    if (!protocol->paced)
        return rate_pacer_ready_at(&protocol->rate_pacer, now);
    return protocol->resyncing ? INFINITY : pacer_ready_at(&protocol->pacer, now);
}

static bool can_ask(const struct tty_protocol *protocol)
{
    return protocol->paced && !protocol->resyncing;
}

bool tty_protocol_measure(struct tty_protocol *protocol, double now)
{
    if (!can_ask(protocol) || !pacer_wants_measure(&protocol->pacer, now))
        return ask_through_multiplexer(protocol, now);
    ask_status(protocol, now, 0, false);
    tty_flush(&protocol->tty);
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
static void count_unanswered(struct tty_protocol *protocol, double now, size_t bytes)
{
    if (protocol->paced)
        return;
    const double rate = rate_pacer_rate(&protocol->rate_pacer);
    const struct pacer_delivery delivery = {rate_pacer_sent(&protocol->rate_pacer, now, bytes),
                                            true};
    adaptive_detail_record(&protocol->adaptive_detail, now, delivery, isinf(rate) ? 0 : rate);
    if (protocol->adaptive_detail.slow && !isinf(rate))
        protocol->status->throughput = rate;
}

void tty_protocol_send_frame(struct tty_protocol *protocol, const struct buffer *frame)
{
    const double now = clock_now();
    const bool synchronized = protocol->status->synchronized;
    queue_text(protocol, synchronized ? FRAME_BEGIN : "");
    for (size_t at = 0; at < frame->size;) {
        const size_t size = piece_size(frame->data + at, frame->size - at);
        buffer_add(&protocol->tty.unsent, frame->data + at, size);
        at += size;
        queue_text(protocol, synchronized && at == frame->size ? FRAME_END : "");
        if (can_ask(protocol))
            ask_status(protocol, now, size + strlen(ASK_STATUS), at == frame->size);
    }
    count_unanswered(protocol, now, frame->size);
    tty_flush(&protocol->tty);
}

void tty_protocol_before_curses(struct tty_protocol *protocol)
{
    queue_text(protocol, protocol->status->synchronized ? FRAME_BEGIN : "");
    tty_set_blocking(&protocol->tty, true);
}

void tty_protocol_after_curses(struct tty_protocol *protocol, size_t bytes)
{
    tty_set_blocking(&protocol->tty, false);
    queue_text(protocol, protocol->status->synchronized ? FRAME_END : "");
    if (can_ask(protocol))
        ask_status(protocol, clock_now(), bytes + strlen(ASK_STATUS), true);
    count_unanswered(protocol, clock_now(), bytes);
    tty_flush(&protocol->tty);
}
