#include "driftty/export/telemetry.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/export/json.h"
#include "driftty/os/paths.h"

struct telemetry {
    struct path path;
    int descriptor; /* -1 while a named pipe has no reader */
    int failure;    /* an errno */
};

static int open_without_waiting(const char *path, int flags)
{
    return open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC | flags, 0666);
}

static bool is_named_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

struct telemetry *telemetry_open(const char *path, struct error *error)
{
    const int descriptor = open_without_waiting(path, O_CREAT | O_TRUNC);
    const int cause = errno;
    if (descriptor < 0 && !(cause == ENXIO && is_named_pipe(path))) {
        error_at(error, path, 0, "cannot be written: %s", strerror(cause));
        return NULL;
    }
    struct telemetry *telemetry = MEMORY_NEW(struct telemetry, 1);
    text_copy(telemetry->path.text, sizeof telemetry->path.text, path);
    telemetry->descriptor = descriptor;
    return telemetry;
}

static const char *state_name(const struct world *world, int car, bool paused)
{
    if (world->progress[car].car_state != CAR_RACING)
        return "finished";
    return paused ? "paused" : world->tick < COUNTDOWN_TICKS ? "countdown" : "racing";
}

static void format_line(struct buffer *line, const struct world *world, int car, bool paused,
                        const char *steering)
{
    const struct body *body = &world->bodies[car];
    /* Rounded first, so that a hair short of a full turn is 0 and not 360. */
    const int heading = int_wrap(int_round(world->cars[car].heading / TRIG_DEGREE * 100), 36000);
    struct json json = json_start(line);
    json_add_rounded(&json, "t", world_time(world), 3);
    json_add_string(&json, "state", state_name(world, car, paused));
    json_add_rounded(&json, "x", body->position.x, 2);
    json_add_rounded(&json, "y", body->position.y, 2);
    json_add_rounded(&json, "heading", heading / 100.0, 2);
    json_add_rounded(&json, "speed", world_speed(world, car), 2);
    json_add_rounded(&json, "vx", body->velocity.x, 2);
    json_add_rounded(&json, "vy", body->velocity.y, 2);
    json_add_int(&json, "lap", laps_current(world, car));
    json_add_int(&json, "place", world->progress[car].place);
    json_add_int(&json, "drift_score", world->drifts[car].score);
    json_add_int(&json, "wall_hits", world->cars[car].wall_hits);
    json_add_rounded(&json, "boost", world->cars[car].boost.charge, 3);
    json_add_string(&json, "steering", steering);
    json_finish(&json);
}

void telemetry_write(struct telemetry *telemetry, const struct world *world, int car, bool paused,
                     const char *steering)
{
    if (telemetry->descriptor < 0)
        telemetry->descriptor = open_without_waiting(telemetry->path.text, 0);
    if (telemetry->descriptor < 0 || telemetry->failure)
        return;
    struct buffer line = {0};
    format_line(&line, world, car, paused, steering);
    /* A line is shorter than PIPE_BUF, so a pipe takes all of it or none. */
    const ssize_t written = write(telemetry->descriptor, line.data, line.size);
    if (written < 0 && errno != EAGAIN && errno != EPIPE && errno != EINTR)
        telemetry->failure = errno;
    buffer_free(&line);
}

bool telemetry_close(struct telemetry *telemetry, struct error *error)
{
    if (!telemetry)
        return true;
    const bool whole =
        !telemetry->failure || error_at(error, telemetry->path.text, 0, "cannot be written: %s",
                                        strerror(telemetry->failure));
    if (telemetry->descriptor >= 0)
        close(telemetry->descriptor);
    free(telemetry);
    return whole;
}
