#include "driftty/export/telemetry.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/suite.h"
#include "support/text_file.h"
#include "support/tracks.h"

static struct world world;

START_TEST(a_line_has_the_players_state)
{
    struct track track = tracks_default(1);
    tracks_start_world(&world, &track, (struct rules){.laps = 3, .cars = 1, .players = 1});
    tracks_put_car(&world, 0, 10, 0, 41);
    struct telemetry *telemetry = telemetry_open("lines", NULL);
    telemetry_write(telemetry, &world, 0, false, "guided");
    ck_assert_str_eq(
        text_file_read("lines"),
        "{\"t\":0,\"state\":\"racing\",\"x\":115,\"y\":15,\"heading\":0,\"speed\":41,\"vx\":41,"
        "\"vy\":0,"
        "\"lap\":1,\"place\":1,\"drift_score\":0,\"wall_hits\":0,\"boost\":0,"
        "\"steering\":\"guided\"}\n");
    ck_assert(telemetry_close(telemetry, NULL));
    track_free(&track);
}
END_TEST

START_TEST(a_late_and_slow_reader_of_a_pipe_gets_whole_lines_and_stalls_nothing)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    struct telemetry *telemetry = telemetry_open("pipe", NULL);
    ck_assert_ptr_nonnull(telemetry);
    telemetry_write(telemetry, &world, 0, true, "hold");
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    for (int i = 0; i < 20000; i++)
        telemetry_write(telemetry, &world, 0, true, "hold");
    static char got[2 << 20];
    const ssize_t size = read(reader, got, sizeof got - 1);
    ck_assert_int_gt(size, 1000);
    ck_assert_int_eq(size % (strchr(got, '\n') + 1 - got), 0);
    ck_assert(telemetry_close(telemetry, NULL));
    close(reader);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_line_has_the_players_state,
                     a_late_and_slow_reader_of_a_pipe_gets_whole_lines_and_stalls_nothing);
}
