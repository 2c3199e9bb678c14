#include "driftty/term/channel.h"

#include <stdio.h>
#include <string.h>

#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/os/clock.h"

#define ASK_STATUS "\033[5n"
#define ASK_FEATURES "\033[?u\033[?9001$p\033[?2026$p"
#define FOCUS_AND_PASTE_ON "\033[?1004h\033[?2004h"
#define FOCUS_AND_PASTE_OFF "\033[?2004l\033[?1004l"
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"
enum { MODE_WIN32_INPUT = 9001, MODE_SYNCHRONIZED = 2026 };

struct switches {
    const char *on, *off;
};

static const struct switches KEYBOARDS[] = {
    [TERM_KEYBOARD_PLAIN] = {"", ""},
    [TERM_KEYBOARD_KITTY] = {"\033[>15u", "\033[<u"},
    [TERM_KEYBOARD_WIN32] = {"\033[?9001h", "\033[?9001l"},
};

static const struct switches MICE[] = {
    [TERM_MOUSE_OFF] = {"", ""},
    [TERM_MOUSE_CLICKS] = {"\033[?1002h\033[?1006h", "\033[?1006l\033[?1002l"},
    [TERM_MOUSE_MOTION] = {"\033[?1003h\033[?1006h", "\033[?1006l\033[?1003l"},
};

#define STALL_S 1.0
/* Keys that still come this long into a stall show a terminal that has merely stopped answering. */
#define GONE_MUTE_S 2.0
#define FAREWELL_PATIENCE_S 0.5
/* A terminal that has not answered by now never will, and need not be waited for at the end. */
#define NEVER_ANSWERS_S 3.0
/* A large frame has queries within it, so that a slow link is not taken for a stalled one. */
enum { BYTES_PER_QUERY = 2048 };

static void say(struct channel *channel, const char *text)
{
    buffer_add_text(&channel->tty.unsent, text);
}

/* The kitty mode is popped before `leave`, since the alternate screen has a stack of its own. */
static void write_farewell(struct channel *channel)
{
    const bool modes = channel->on_screen && channel->ansi;
    const struct term_status *status = channel->status;
    snprintf(channel->tty.farewell, sizeof channel->tty.farewell, "%s%s%s%s%s",
             modes && status->synchronized ? FRAME_END : "",
             modes ? KEYBOARDS[status->keyboard].off : "", modes ? MICE[channel->mouse].off : "",
             modes ? FOCUS_AND_PASTE_OFF : "", channel->leave);
}

static void switch_modes(struct channel *channel, const char *off, const char *on)
{
    write_farewell(channel);
    if (!channel->on_screen || !channel->ansi)
        return;
    say(channel, off);
    say(channel, on);
    tty_flush(&channel->tty);
}

static void ask_status(struct channel *channel, double now, size_t bytes, bool ends_frame)
{
    if (!pacer_can_ask(&channel->pacer))
        return;
    say(channel, ASK_STATUS);
    pacer_asked(&channel->pacer, now, bytes, ends_frame);
}

/* Every terminal that answers anything answers this, and in turn; so it marks a point up to which
 * all other answers have come or never will. */
static void ask_attributes(struct channel *channel)
{
    say(channel, TTY_ASK_ATTRIBUTES);
    channel->tty.attributes_owed++;
    channel->in_doubt = true;
}

void channel_begin(struct channel *channel, bool ansi, const char *enter, const char *leave)
{
    const double now = clock_now();
    channel->ansi = ansi;
    channel->on_screen = enter != NULL;
    text_copy(channel->leave, sizeof channel->leave, leave);
    channel->parser = (struct parser){0};
    channel->unread_size = 0;
    channel->greeted_at = now;
    channel->status->answers = channel->status->stalled = false;
    channel->tty.patience = ansi ? FAREWELL_PATIENCE_S + channel->pacer.round_trip : 0;
    pacer_clear(&channel->pacer, now);
    write_farewell(channel);

    tty_take(&channel->tty);
    say(channel, enter ? enter : "");
    if (ansi) {
        /* Some terminals print the tail of a query that they do not know. */
        say(channel, ASK_FEATURES "\r\033[K");
        ask_status(channel, now, 0, false);
        ask_attributes(channel);
    }
    if (ansi && enter) {
        say(channel, FOCUS_AND_PASTE_ON);
        say(channel, KEYBOARDS[channel->status->keyboard].on);
        say(channel, MICE[channel->mouse].on);
    }
    tty_flush(&channel->tty);
}

void channel_end(struct channel *channel)
{
    channel->on_screen = false;
    struct key_event unwanted;
    while (channel_next_key(channel, clock_now(), &unwanted))
        continue;
    if (channel->pacer.round_trip == 0 && clock_now() - channel->greeted_at > NEVER_ANSWERS_S)
        channel->tty.patience = 0;
    tty_finish(&channel->tty);
    tty_restore(&channel->tty);
}

void channel_set_mouse(struct channel *channel, enum term_mouse mouse)
{
    const enum term_mouse before = channel->mouse;
    channel->mouse = mouse;
    if (mouse != before)
        switch_modes(channel, MICE[before].off, MICE[mouse].on);
}

static void offer_keyboard(struct channel *channel, enum term_keyboard keyboard)
{
    if (channel->status->keyboard != TERM_KEYBOARD_PLAIN || !channel->tty.taken)
        return;
    channel->status->keyboard = keyboard;
    if (channel->on_screen)
        switch_modes(channel, "", KEYBOARDS[keyboard].on);
}

static void take_status(struct channel *channel, double now)
{
    struct term_status *status = channel->status;
    if (channel->pacer.count == 0)
        return;
    const struct pacer_delivery delivery = pacer_answered(&channel->pacer, now);
    const double rate = pacer_rate(&channel->pacer);
    governor_record(&channel->governor, now, delivery, rate);
    channel->answers_status = true;
    channel->tty.patience = FAREWELL_PATIENCE_S + channel->pacer.round_trip;
    status->round_trip = channel->pacer.round_trip;
    if (channel->governor.slow || status->throughput > 0)
        status->throughput = rate;
}

static void take_attributes(struct channel *channel, double now)
{
    if (channel->tty.attributes_owed > 0)
        channel->tty.attributes_owed--;
    if (!channel->in_doubt)
        return;
    channel->in_doubt = false;
    pacer_clear(&channel->pacer, now);
    channel->status->answers = channel->answers_status;
}

static void take_reply(struct channel *channel, const struct parsed *reply, double now)
{
    const bool asked = channel->tty.attributes_owed > 0;
    const bool has_mode = asked && reply->kind == PARSED_MODE && reply->supported;
    if (reply->kind == PARSED_STATUS) {
        take_status(channel, now);
    } else if (reply->kind == PARSED_ATTRIBUTES) {
        take_attributes(channel, now);
    } else if (asked && reply->kind == PARSED_KEYBOARD_FLAGS) {
        offer_keyboard(channel, TERM_KEYBOARD_KITTY);
    } else if (has_mode && reply->mode == MODE_WIN32_INPUT) {
        offer_keyboard(channel, TERM_KEYBOARD_WIN32);
    } else if (has_mode && reply->mode == MODE_SYNCHRONIZED) {
        channel->status->synchronized = true;
        if (channel->on_screen)
            write_farewell(channel);
    }
}

/* Frames go on unpaced. A terminal that has been attached in the old one's place answers anew. */
static void give_up_on_answers(struct channel *channel, double now)
{
    channel->status->answers = false;
    pacer_clear(&channel->pacer, now);
    ask_attributes(channel);
    tty_flush(&channel->tty);
}

bool channel_next_key(struct channel *channel, double now, struct key_event *key)
{
    struct parsed parsed;
    while (parser_next(&channel->parser, &channel->unread, &channel->unread_size, now, &parsed)) {
        if (parsed.kind != PARSED_KEY) {
            take_reply(channel, &parsed, now);
            continue;
        }
        if (channel->status->answers && channel->status->stalled &&
            now - channel->stalled_at > GONE_MUTE_S)
            give_up_on_answers(channel, now);
        *key = parsed.key;
        return true;
    }
    return false;
}

static double stalls_at(const struct channel *channel)
{
    if (channel->status->answers && channel->in_doubt) /* no frame can go, so it is not over */
        return channel->stalled_at;
    const double owed = channel->status->answers ? pacer_owed_since(&channel->pacer) : INFINITY;
    const double blocked = channel->tty.unsent.size ? channel->tty.blocked_since : INFINITY;
    return real_min(owed, blocked) + STALL_S;
}

bool channel_check_stall(struct channel *channel)
{
    const double now = channel->looked_at;
    const bool before = channel->status->stalled;
    channel->status->stalled = now >= stalls_at(channel);
    if (before || !channel->status->stalled)
        return false;
    channel->stalled_at = now;
    if (channel->status->answers) { /* in case an answer was only lost */
        ask_attributes(channel);
        tty_flush(&channel->tty);
    }
    return true;
}

void channel_wait(struct channel *channel, int other, double deadline)
{
    deadline = real_min(deadline, parser_deadline(&channel->parser));
    if (!channel->status->stalled)
        deadline = real_min(deadline, stalls_at(channel));
    channel->unread = channel->input;
    channel->unread_size =
        tty_wait(&channel->tty, other, deadline, channel->input, sizeof channel->input);
    channel->looked_at = clock_now();
}

double channel_ready_at(const struct channel *channel, double now)
{
    if (channel->tty.unsent.size > 0)
        return INFINITY;
    if (!channel->status->answers)
        return 0;
    return channel->in_doubt ? INFINITY : pacer_ready_at(&channel->pacer, now);
}

static bool is_paced(const struct channel *channel)
{
    return channel->status->answers && !channel->in_doubt;
}

bool channel_measure(struct channel *channel, double now)
{
    if (!is_paced(channel) || !pacer_wants_measure(&channel->pacer, now))
        return false;
    ask_status(channel, now, 0, false);
    tty_flush(&channel->tty);
    return true;
}

/* How much to send before the next query, which must not land within a sequence or a character. */
static size_t piece_size(const char *bytes, size_t size)
{
    if (size < BYTES_PER_QUERY + BYTES_PER_QUERY / 2)
        return size;
    return BYTES_PER_QUERY + strcspn(bytes + BYTES_PER_QUERY, "\033");
}

void channel_send_frame(struct channel *channel, const struct buffer *frame)
{
    const double now = clock_now();
    const bool paced = is_paced(channel);
    const bool synchronized = channel->status->synchronized;
    say(channel, synchronized ? FRAME_BEGIN : "");
    for (size_t at = 0; at < frame->size;) {
        const size_t size = piece_size(frame->data + at, frame->size - at);
        buffer_add(&channel->tty.unsent, frame->data + at, size);
        at += size;
        say(channel, synchronized && at == frame->size ? FRAME_END : "");
        if (paced)
            ask_status(channel, now, size + strlen(ASK_STATUS), at == frame->size);
    }
    tty_flush(&channel->tty);
}
