/* The protocol in this process, with an emulated terminal at the other end of a pipe. */
#include "term/tty_protocol.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <vterm.h>

#include "driftty/os/clock.h"
#include "support/emulator.h"
#include "support/suite.h"

#define ASK_STATUS "\033[5n"
#define ALTERNATE_SCREEN "\033[?1049h"
#define KITTY_PRESS "\033[119u"
#define KITTY_REPEAT "\033[119;1:2u"
#define KITTY_RELEASE "\033[119;1:3u"

static struct tty_protocol protocol;
static struct term_status status;
static struct emulator emulator;
static struct buffer sent; /* to the terminal, since the last exchange began */
static int far_end;

static void receive(const char *bytes, double now)
{
    struct key_event key;
    protocol.unread = bytes;
    protocol.unread_size = strlen(bytes);
    protocol.polled_at = now;
    while (tty_protocol_next_key(&protocol, now, &key))
        continue;
}

/* Goes on until neither side has more to say. */
static const char *exchange(void)
{
    char bytes[1024];
    buffer_clear(&sent);
    for (ssize_t count; (count = read(far_end, bytes, sizeof bytes)) > 0;) {
        buffer_add(&sent, bytes, (size_t)count);
        emulator_write(&emulator, bytes, (size_t)count);
        receive(buffer_text(&emulator.answers), clock_now());
        buffer_clear(&emulator.answers);
    }
    return buffer_text(&sent);
}

static void begin(struct emulator_features features, struct multiplexer multiplexer)
{
    int ends[2];
    struct terminfo terminfo;
    setenv("TERM", "xterm-256color", 1);
    ck_assert(pipe(ends) == 0 && terminfo_read(&terminfo, 0, NULL));
    far_end = ends[0];
    fcntl(far_end, F_SETFL, O_NONBLOCK);
    status = (struct term_status){.utf8 = true};
    protocol = (struct tty_protocol){
        .tty = {.descriptor = ends[1], .taken = true, .multiplexer = multiplexer},
        .status = &status,
        .fallback_rate = 1000};
    emulator_init(&emulator, 80, 24, features);
    emulator_write(&emulator, ALTERNATE_SCREEN, strlen(ALTERNATE_SCREEN));
    tty_protocol_begin(&protocol, &terminfo, true);
    exchange();
}

static void begin_direct(struct emulator_features features)
{
    begin(features, (struct multiplexer){0});
}

static void end(void)
{
    tty_close(&protocol.tty);
    close(far_end);
    emulator_free(&emulator);
    buffer_free(&sent);
}

static const char *send_frame(const char *piece, int count)
{
    struct buffer frame = {0};
    for (int i = 0; i < count; i++)
        buffer_add_text(&frame, piece);
    tty_protocol_send_frame(&protocol, &frame);
    buffer_free(&frame);
    return exchange();
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

START_TEST(only_what_the_terminal_shows_that_it_has_is_believed)
{
    for (int bits = 0; bits < 16; bits++) {
        const struct emulator_features features = {.margins = bits & 1,
                                                   .synchronized = bits & 2,
                                                   .wide_blocks = bits & 4,
                                                   .quirks = bits & 8 ? QUIRK_NO_REPEAT : 0};
        begin_direct(features);
        ck_assert(tty_protocol_ask_block_width(&protocol));
        exchange();
        ck_assert(!tty_protocol_ask_block_width(&protocol));
        ck_assert(status.margins == features.margins && status.repeats == !features.quirks);
        ck_assert(status.synchronized == features.synchronized && status.answers);
        ck_assert(status.wide_blocks == features.wide_blocks);
        ck_assert_int_eq(protocol.tty.attributes_owed, 0);
        end();
    }
}
END_TEST

START_TEST(a_reply_that_was_not_asked_for_changes_nothing)
{
    begin_direct((struct emulator_features){.quirks = QUIRK_NO_REPEAT});
    receive("\033[?69;2$y\033[?2026;2$y\033[?9001;2$y\033[?0u\033[1;3R\033[1;9R", clock_now());
    ck_assert(!status.margins && !status.synchronized && !status.wide_blocks && !status.repeats);
    ck_assert_int_eq(status.offered_keyboard, TERM_KEYBOARD_PLAIN);
    end();
}
END_TEST

START_TEST(a_crash_in_the_middle_of_a_frame_undoes_every_mode)
{
    begin_direct((struct emulator_features){.kitty = true, .margins = true, .synchronized = true});
    tty_protocol_set_mouse(&protocol, TERM_MOUSE_MOTION);
    exchange();
    ck_assert(emulator.modes[1003] && emulator.modes[1004] && emulator.modes[2004]);
    tty_protocol_set_mouse(&protocol, TERM_MOUSE_CLICKS);
    exchange();
    ck_assert(emulator.modes[1002] && emulator.modes[1006] && !emulator.modes[1003]);
    const char *const cut_short = "\033[?2026h\033[41m\033[?69h\033[3;9r";
    emulator_write(&emulator, cut_short, strlen(cut_short));
    emulator_write(&emulator, protocol.tty.restore_sequence, strlen(protocol.tty.restore_sequence));
    ck_assert_str_eq(emulator_damage(&emulator), "");
    ck_assert_int_ge(emulator.region_bottom, emulator.height);
    end();
}
END_TEST

START_TEST(a_large_frame_has_queries_between_its_sequences)
{
    for (int padding = 0; padding < 2; padding++) {
        begin_direct((struct emulator_features){.synchronized = true});
        const char *frame = send_frame(padding ? "\033[Hxx\033[5b" : "\033[Hx\033[5b", 700);
        ck_assert_int_ge(count_of(frame, ASK_STATUS), 3);
        ck_assert_int_eq(count_of(frame, "x\033[5b"), 700);
        ck_assert_int_eq(count_of(frame, "\033[?2026l"), 1);
        ck_assert_contains(frame, "b\033[?2026l" ASK_STATUS);
        ck_assert_str_eq(send_frame("x", 1), "\033[?2026hx\033[?2026l" ASK_STATUS);
        end();
    }
}
END_TEST

static bool stalls_after(double seconds)
{
    protocol.polled_at = clock_now() + seconds;
    return tty_protocol_check_stall(&protocol);
}

START_TEST(a_stall_is_told_once_and_a_large_still_frame_gets_longer)
{
    begin_direct((struct emulator_features){0});
    ck_assert(!stalls_after(100));
    tty_protocol_before_curses(&protocol);
    tty_protocol_after_curses(&protocol, 100000);
    ck_assert(!stalls_after(10));
    ck_assert(stalls_after(100) && !stalls_after(101) && status.stalled);
    ck_assert(isinf(tty_protocol_ready_at(&protocol, clock_now())));
    exchange();
    ck_assert(!stalls_after(102) && !status.stalled);
    end();
}
END_TEST

START_TEST(the_answers_of_zellij_say_nothing_of_the_link)
{
    for (int over_ssh = 0; over_ssh < 2; over_ssh++) {
        begin((struct emulator_features){0},
              (struct multiplexer){.kind = TERM_MULTIPLEXER_ZELLIJ, .over_ssh = over_ssh});
        ck_assert_ptr_null(strstr(sent.data, ASK_STATUS));
        ck_assert(!tty_protocol_measure(&protocol, clock_now() + 100));
        const double before = clock_now();
        ck_assert_ptr_null(strstr(send_frame("x", 8000), ASK_STATUS));
        ck_assert(!status.answers && status.round_trip == 0);
        ck_assert((tty_protocol_ready_at(&protocol, before) > before + 7) == over_ssh);
        end();
    }
}
END_TEST

START_TEST(a_quick_reply_through_screen_over_ssh_is_not_from_the_real_terminal)
{
    for (int far = 0; far < 2; far++) {
        begin(
            (struct emulator_features){.mute = true},
            (struct multiplexer){TERM_MULTIPLEXER_SCREEN, .over_ssh = true, .may_be_nested = true});
        ck_assert_contains(sent.data, "\033P" ASK_STATUS "\033\\");
        receive("\033[0n", protocol.rate_pacer.asked_at + (far ? 0.1 : 0.001));
        ck_assert(status.answers == far);
        end();
    }
}
END_TEST

static bool releases_believed_at(double now)
{
    receive("", now);
    return status.keyboard == TERM_KEYBOARD_KITTY;
}

START_TEST(a_key_that_never_comes_up_ends_the_belief_until_one_does)
{
    begin_direct((struct emulator_features){.kitty = true});
    receive("\033[<0;1;1M", 1);
    ck_assert(releases_believed_at(100));
    receive(KITTY_PRESS, 100);
    ck_assert(releases_believed_at(100.9));
    ck_assert(!releases_believed_at(101));
    receive("\033[?15u", 102);
    ck_assert_int_eq(protocol.releases, RELEASES_MISSING);
    receive(KITTY_RELEASE KITTY_PRESS, 103);
    ck_assert(releases_believed_at(1000));
    end();
}
END_TEST

START_TEST(repeats_keep_the_belief_and_endless_presses_end_it)
{
    begin_direct((struct emulator_features){.kitty = true});
    for (int i = 0; i < 50; i++) {
        receive(i ? KITTY_REPEAT : KITTY_PRESS, i * 0.1);
        ck_assert(releases_believed_at(i * 0.1));
    }
    for (int i = 0; i < 6; i++)
        receive(KITTY_PRESS, 5);
    ck_assert(!releases_believed_at(5));
    end();
}
END_TEST

START_TEST(a_multiplexer_whose_replies_are_lost_is_asked_again_after_a_key)
{
    begin((struct emulator_features){.mute = true},
          (struct multiplexer){TERM_MULTIPLEXER_SCREEN, .over_ssh = true});
    ck_assert_int_eq(protocol.tty.replies_owed, 1);
    receive("\033[0n", protocol.rate_pacer.asked_at + 0.1);
    ck_assert(status.answers && status.round_trip > 0.09 && protocol.tty.timeout > 0.59);
    for (int loss = 0; loss < 2; loss++) {
        ck_assert(tty_protocol_measure(&protocol, clock_now() + 100));
        ck_assert(stalls_after(10) == (loss == 0) && !status.answers);
    }
    receive("\033[O", clock_now());
    ck_assert(!tty_protocol_measure(&protocol, clock_now() + 100));
    receive("w", clock_now());
    ck_assert(tty_protocol_measure(&protocol, clock_now() + 100));
    end();
}
END_TEST

START_TEST(a_slow_link_is_reported_with_its_rate)
{
    begin((struct emulator_features){.mute = true}, (struct multiplexer){.over_ssh = true});
    protocol.adaptive_detail.slow = true;
    ck_assert_str_eq(send_frame("x", 2), "xx");
    ck_assert(status.throughput == 1000 && !status.answers);
    buffer_add_char(&protocol.tty.unsent, 'x');
    ck_assert(isinf(tty_protocol_ready_at(&protocol, clock_now())));
    end();
}
END_TEST

START_TEST(a_terminal_that_is_not_ansi_is_sent_no_query_or_mode)
{
    struct terminfo terminfo;
    begin_direct((struct emulator_features){0});
    setenv("TERM", "vt52", 1);
    ck_assert(terminfo_read(&terminfo, 0, NULL));
    tty_protocol_begin(&protocol, &terminfo, true);
    tty_protocol_set_mouse(&protocol, TERM_MOUSE_CLICKS);
    ck_assert(!tty_protocol_ask_block_width(&protocol) && protocol.tty.timeout == 0);
    ck_assert_str_eq(exchange(), "");
    ck_assert_ptr_null(strstr(protocol.tty.restore_sequence, "\033["));
    end();
}
END_TEST

START_TEST(a_terminal_that_may_read_utf8_shows_whether_it_does)
{
    for (int utf8 = 0; utf8 < 2; utf8++) {
        begin_direct((struct emulator_features){0});
        vterm_set_utf8(emulator.vterm, utf8);
        vterm_state_reset(vterm_obtain_state(emulator.vterm), 1);
        status.utf8 = false;
        status.may_be_utf8 = true;
        ck_assert(tty_protocol_ask_block_width(&protocol));
        exchange();
        ck_assert(status.utf8 == utf8 && !status.may_be_utf8);
        ck_assert(tty_protocol_ask_block_width(&protocol) == utf8);
        exchange();
        end();
    }
}
END_TEST

START_TEST(blocks_are_not_tried_where_they_cannot_show)
{
    begin_direct((struct emulator_features){.kitty = true, .win32 = true});
    ck_assert(status.offered_keyboard == TERM_KEYBOARD_KITTY && !emulator.modes[9001]);
    status.utf8 = false;
    ck_assert(!tty_protocol_ask_block_width(&protocol));
    ck_assert_contains(term_why_no_blocks(&status), "UTF-8");
    ck_assert_contains(term_why_no_blocks(&(struct term_status){"linux-16color", .utf8 = true}),
                       "console");
    ck_assert_contains(term_why_no_blocks(&(struct term_status){.utf8 = true, .wide_blocks = true}),
                       "wide");
    end();
}
END_TEST

START_TEST(the_shell_gets_a_cleared_screen_and_no_late_answer)
{
    begin_direct((struct emulator_features){.win32 = true});
    ck_assert(protocol.tty.timeout >= 0.5 && status.round_trip > 0);
    ck_assert_contains(term_describe_keyboard(&status), "no key releases so far");
    protocol.resets_scroll_region = true;
    send_frame("picture", 1);
    tty_protocol_leave_screen(&protocol);
    ck_assert(strncmp(exchange(), "\033[r", strlen("\033[r")) == 0);
    ck_assert(!strstr(emulator_text(&emulator), "picture") && !emulator.modes[9001]);
    ck_assert(!emulator.modes[2004] && !*protocol.tty.restore_sequence);
    end();
}
END_TEST

START_TEST(curses_frames_are_synchronized_and_the_round_trip_is_measured_again)
{
    begin_direct((struct emulator_features){.synchronized = true});
    tty_protocol_before_curses(&protocol);
    tty_protocol_after_curses(&protocol, 10);
    ck_assert(!tty_protocol_measure(&protocol, protocol.began_at));
    ck_assert(tty_protocol_measure(&protocol, clock_now() + 100));
    ck_assert_str_eq(exchange(), "\033[?2026h\033[?2026l" ASK_STATUS ASK_STATUS);
    end();
}
END_TEST

START_TEST(kitty_flags_without_releases_promise_none)
{
    begin_direct((struct emulator_features){.kitty = true, .kitty_presses_only = true});
    ck_assert(status.offered_keyboard == TERM_KEYBOARD_KITTY && !releases_believed_at(0));
    end();
}
END_TEST

START_TEST(each_mode_that_turns_up_is_undone_by_itself)
{
    begin_direct((struct emulator_features){.mute = true});
    ck_assert_ptr_null(strstr(protocol.tty.restore_sequence, "2026"));
    receive("\033[?2026;2$y", clock_now());
    ck_assert_contains(protocol.tty.restore_sequence, "\033[?2026l");
    ck_assert_ptr_null(strstr(protocol.tty.restore_sequence, "69"));
    receive("\033[?69;2$y", clock_now());
    ck_assert_contains(protocol.tty.restore_sequence, "\033[?69l");
    end();
}
END_TEST

START_TEST(a_multiplexer_is_not_asked_about_utf8_and_is_named_in_the_status)
{
    for (int inside = 0; inside < 2; inside++) {
        begin((struct emulator_features){0},
              (struct multiplexer){inside ? TERM_MULTIPLEXER_ZELLIJ : TERM_MULTIPLEXER_NONE,
                                   .over_ssh = true});
        status.may_be_utf8 = true;
        const struct terminfo terminfo = protocol.terminfo;
        tty_protocol_begin(&protocol, &terminfo, true);
        ck_assert(status.may_be_utf8 == !inside && status.over_ssh);
        ck_assert_int_eq(status.multiplexer, protocol.tty.multiplexer.kind);
        end();
    }
}
END_TEST

START_TEST(after_a_suspend_the_modes_return_and_nothing_old_is_trusted)
{
    begin_direct((struct emulator_features){.win32 = true});
    tty_protocol_set_mouse(&protocol, TERM_MOUSE_CLICKS);
    receive("\033[200~", clock_now());
    tty_protocol_after_curses(&protocol, 10);
    ck_assert(stalls_after(100));
    tty_protocol_leave_screen(&protocol);
    emulator.features.mute = true;
    exchange();
    protocol.unread = "x";
    protocol.unread_size = 1;
    const struct terminfo terminfo = protocol.terminfo;
    tty_protocol_begin(&protocol, &terminfo, true);
    ck_assert(!status.stalled && !status.repeats && !status.answers && !protocol.parser.pasting);
    ck_assert(protocol.unread_size == 0 && protocol.pacer.count == 1);
    exchange();
    ck_assert(emulator.modes[9001] && emulator.modes[1002] && emulator.modes[2004]);
    end();
}
END_TEST

START_TEST(the_rate_of_a_link_that_answers_is_reported_once_it_has_been_the_limit)
{
    begin_direct((struct emulator_features){0});
    emulator.features.mute = true;
    for (int i = 0; i < 3; i++) {
        protocol.adaptive_detail = (struct adaptive_detail){.slow = i == 1};
        const double before = status.throughput;
        send_frame("x", 1000 - 400 * i);
        receive("\033[0n", pacer_owed_since(&protocol.pacer) + 0.1);
        ck_assert(i == 0 ? status.throughput == 0
                         : status.throughput > 1000 && status.throughput != before);
    }
    end();
}
END_TEST

START_TEST(a_still_frame_counts_against_the_fallback_rate_too)
{
    begin((struct emulator_features){.mute = true}, (struct multiplexer){.over_ssh = true});
    const double before = clock_now();
    tty_protocol_before_curses(&protocol);
    tty_protocol_after_curses(&protocol, 5000);
    ck_assert_double_gt(tty_protocol_ready_at(&protocol, before), before + 4.9);
    ck_assert(status.throughput == 0 && protocol.adaptive_detail.window.start > 0);
    end();
}
END_TEST

START_TEST(an_answer_is_overdue_after_a_second)
{
    begin_direct((struct emulator_features){0});
    emulator.features.mute = true;
    send_frame("x", 1);
    const double owed_since = pacer_owed_since(&protocol.pacer);
    protocol.polled_at = owed_since + 0.95;
    ck_assert(!tty_protocol_check_stall(&protocol));
    protocol.polled_at = owed_since + 1.05;
    ck_assert(tty_protocol_check_stall(&protocol));
    ck_assert_str_eq(exchange(), TTY_ASK_ATTRIBUTES);
    receive("w", owed_since + 2.9);
    ck_assert(isinf(tty_protocol_ready_at(&protocol, owed_since + 2.9)));
    receive("w", owed_since + 3.1);
    ck_assert(!isinf(tty_protocol_ready_at(&protocol, owed_since + 3.1)));
    ck_assert(strcmp(exchange(), TTY_ASK_ATTRIBUTES) == 0 && protocol.pacer.count == 0);
    end();
}
END_TEST

START_TEST(a_terminal_that_has_long_been_silent_is_not_waited_for_at_the_end)
{
    for (int i = 0; i < 3; i++) {
        begin_direct((struct emulator_features){.mute = i > 0});
        protocol.began_at -= i == 1 ? -100 : 3.1;
        protocol.tty.taken = false;
        protocol.unread = "w\033[?62c";
        protocol.unread_size = strlen(protocol.unread);
        tty_protocol_end(&protocol);
        ck_assert((protocol.tty.timeout == 0) == (i == 2) && protocol.tty.attributes_owed == 0);
        end();
    }
}
END_TEST

START_TEST(the_status_says_what_a_picture_and_a_player_can_count_on)
{
    static const int ANSI[][3] = {{256, 0, 8}, {16, 16, 8}, {8, 8, 8}, {0, 0, 0}};
    for (int i = 0; i < COUNT_OF(ANSI); i++) {
        status = (struct term_status){.colors = ANSI[i][0], .detail = TERM_DETAIL_NO_EFFECTS};
        ck_assert_int_eq(term_ansi_colors(&status), ANSI[i][1]);
        status.detail = TERM_DETAIL_NO_BACKGROUNDS;
        ck_assert_int_eq(term_ansi_colors(&status), ANSI[i][2]);
        status.detail = TERM_DETAIL_NO_COLOR;
        ck_assert_int_eq(term_ansi_colors(&status), 0);
    }
    ck_assert_str_eq(term_describe_keyboard(&status), "no key releases");
    status.offered_keyboard = TERM_KEYBOARD_KITTY;
    ck_assert_contains(term_describe_keyboard(&status), "protocol, but no");
    status.keyboard = TERM_KEYBOARD_KITTY;
    ck_assert_contains(term_describe_keyboard(&status), "by the kitty");
    status.keyboard = TERM_KEYBOARD_WIN32;
    ck_assert_contains(term_describe_keyboard(&status), "by win32");
}
END_TEST

int main(void)
{
    return SUITE_RUN(
        only_what_the_terminal_shows_that_it_has_is_believed,
        a_reply_that_was_not_asked_for_changes_nothing,
        a_crash_in_the_middle_of_a_frame_undoes_every_mode,
        a_large_frame_has_queries_between_its_sequences,
        a_stall_is_told_once_and_a_large_still_frame_gets_longer,
        the_answers_of_zellij_say_nothing_of_the_link,
        a_quick_reply_through_screen_over_ssh_is_not_from_the_real_terminal,
        a_key_that_never_comes_up_ends_the_belief_until_one_does,
        repeats_keep_the_belief_and_endless_presses_end_it,
        a_multiplexer_whose_replies_are_lost_is_asked_again_after_a_key,
        a_slow_link_is_reported_with_its_rate, a_terminal_that_is_not_ansi_is_sent_no_query_or_mode,
        a_terminal_that_may_read_utf8_shows_whether_it_does,
        blocks_are_not_tried_where_they_cannot_show,
        the_shell_gets_a_cleared_screen_and_no_late_answer,
        curses_frames_are_synchronized_and_the_round_trip_is_measured_again,
        kitty_flags_without_releases_promise_none, each_mode_that_turns_up_is_undone_by_itself,
        a_multiplexer_is_not_asked_about_utf8_and_is_named_in_the_status,
        after_a_suspend_the_modes_return_and_nothing_old_is_trusted,
        the_rate_of_a_link_that_answers_is_reported_once_it_has_been_the_limit,
        a_still_frame_counts_against_the_fallback_rate_too, an_answer_is_overdue_after_a_second,
        a_terminal_that_has_long_been_silent_is_not_waited_for_at_the_end,
        the_status_says_what_a_picture_and_a_player_can_count_on);
}
