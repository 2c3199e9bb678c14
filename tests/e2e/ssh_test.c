/* The game at the far end of a real OpenSSH connection. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "driftty/os/clock.h"
#include "driftty/store/replay_file.h"
#include "support/quick_race.h"
#include "support/ssh_server.h"
#include "support/suite.h"
#include "support/text_file.h"

#define GAME "'" TEST_PROGRAM "'"
#define LAST_REPLAY ".local/share/driftty/replays/last.replay"
#define POLL_S 0.02

static void expect_a_valid_last_replay(void)
{
    struct replay replay;
    struct error error;
    ck_assert_msg(replay_file_load(&replay, LAST_REPLAY, &error), "%s", error.text);
    ck_assert_int_gt(replay.ticks, COUNTDOWN_TICKS);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

START_TEST(a_race_is_driven_to_the_end_over_a_laggy_link)
{
    quick_race_configure();
    struct screen *server = ssh_server_start("");
    const struct screen_options far = {.kbit = 256, .round_trip = 0.1, .term = "xterm-unheard-of"};
    struct screen *screen = SCREEN_START(far, SSH_CLIENT, "-t", SSH_SERVER, (GAME " play"));
    screen_expect(screen, "LAP 1/1");
    screen_resize(screen, 40, 12);
    screen_expect(screen, "40x12");
    screen_resize(screen, 80, 24);
    screen_expect(screen, "Resume");
    quick_race_resume(screen);

    quick_race_drive(screen);
    screen_expect(screen, "First on record here: lap");
    screen_type(screen, "\003");
    ck_assert_int_eq(screen_wait_for_exit(screen), 0);
    ck_assert_str_eq(screen_damage(screen), "");
    expect_a_valid_last_replay();
    screen_close(screen);
    screen_close(server);
}
END_TEST

/* A named pipe reads as ended once no process has it open, which tells a game that has gone from
 * one that lingers, even where nothing reaps orphans. */
static void expect_pipe_closed(int pipe)
{
    const double deadline = clock_now() + SCREEN_TIMEOUT_S;
    for (char byte; read(pipe, &byte, 1) != 0;) {
        ck_require(clock_now() < deadline, "the game outlives its connection");
        nanosleep(&(struct timespec){.tv_nsec = (long)(POLL_S * 1e9)}, NULL);
    }
}

START_TEST(when_the_connection_drops_the_game_saves_and_goes)
{
    quick_race_configure();
    text_file_write("play", "exec " GAME " play --laps 9 --autopilot 9>\"$HOME/alive\"\n");
    ck_assert_int_eq(mkfifo("alive", 0600), 0);
    const int alive = open("alive", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ck_assert_int_ge(alive, 0);
    struct screen *server = ssh_server_start("");
    struct screen *screen =
        SCREEN_START((struct screen_options){0}, SSH_CLIENT, "-t", SSH_SERVER, "exec sh ~/play");
    screen_expect(screen, "gear 2");
    char byte;
    ck_assert_int_eq(read(alive, &byte, 1), -1);

    pty_signal(&screen->pty, SIGKILL);
    expect_pipe_closed(alive);
    expect_a_valid_last_replay();
    close(alive);
    screen_close(screen);
    screen_close(server);
}
END_TEST

int main(void)
{
    ssh_server_require();
    return SUITE_RUN(a_race_is_driven_to_the_end_over_a_laggy_link,
                     when_the_connection_drops_the_game_saves_and_goes);
}
