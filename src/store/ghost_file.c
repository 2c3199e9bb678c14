#include "driftty/store/ghost_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/os/file.h"
#include "driftty/store/records.h"
#include "driftty/store/track_file.h"
#include "store/container.h"

#define LAP_TIME_UNIT_S 1e-6
#define LONGEST_LAP_S (GHOST_MAX_POINTS * GHOST_POINT_TICKS * TICK_S)
#define FAR_M 1e6

/* A point is a row for the delta coder. */
enum { TIME, DISTANCE, X, Y, HEADING, PARTS };
static const double units[PARTS] = {1e-4, 0.01, 0.01, 0.01, 0.002};

static struct path path_of(const struct storage *storage, uint64_t digest, enum car_kind car)
{
    const bool named = car != CAR_CLASSIC;
    return paths_join(storage->ghosts.text,
                      text_format("%016" PRIx64 "%s%s.ghost", digest, named ? "-" : "",
                                  named ? car_names[car] : "")
                          .text);
}

struct path ghost_file_path(const struct storage *storage, const struct track *track,
                            enum car_kind car)
{
    return path_of(storage, records_digest(track), car);
}

void ghost_file_delete(const struct storage *storage, uint64_t digest)
{
    for (enum car_kind car = 0; car < CAR_MODELS; car++)
        unlink(path_of(storage, digest, car).text);
}

bool ghost_file_digest(const char *path, uint64_t *digest)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    *digest = strtoull(name, NULL, 16);
    return strspn(name, "0123456789abcdef") == 2 * sizeof *digest;
}

static void write_point(struct delta_coder *coder, struct bits *bits,
                        const struct ghost_point *point, bool first)
{
    const double values[PARTS] = {point->time, point->distance, point->pose.at.x, point->pose.at.y,
                                  point->pose.heading};
    int64_t row[PARTS];
    for (int part = 0; part < PARTS; part++)
        row[part] = bits_units(values[part], units[part]);
    delta_coder_next(coder, bits, row, !first);
}

static struct ghost_point read_point(struct delta_coder *coder, struct bits *bits, bool first)
{
    delta_coder_next(coder, bits, NULL, !first);
    double values[PARTS];
    for (int part = 0; part < PARTS; part++) {
        values[part] = (double)coder->row[part] * units[part];
        bits->failed |= fabs(values[part]) > FAR_M;
    }
    bits->failed |= !first && (coder->row[TIME] < coder->before[TIME] ||
                               coder->row[DISTANCE] < coder->before[DISTANCE]);
    return (struct ghost_point){
        values[TIME], values[DISTANCE], {vec(values[X], values[Y]), values[HEADING]}};
}

static void lap_fields(struct container *file, struct ghost *ghost)
{
    ghost->lap_time = bits_real(&file->bits, ghost->lap_time, LAP_TIME_UNIT_S);
    bits_require(&file->bits, ghost->lap_time > 0 && ghost->lap_time <= LONGEST_LAP_S);
    struct delta_coder coder;
    delta_coder_init(&coder, PARTS);
    memset(coder.moving, true, PARTS * sizeof *coder.moving);
    const int count = bits_within(&file->bits, ghost->point_count, 1, GHOST_MAX_POINTS);
    for (int i = 0; i < count && !file->bits.failed; i++) {
        if (file->bits.out)
            write_point(&coder, &file->bits, &ghost->points[i], i == 0);
        else
            *LIST_PUSH(ghost->points, ghost->point_count) = read_point(&coder, &file->bits, i == 0);
    }
    delta_coder_free(&coder);
}

static void ghost_fields(struct container *file, void *contents)
{
    struct ghost *ghost = contents;
    CONTAINER_FIELD(file, ghost->rules_version, 0, INT_MAX);
    if (file->format >= 2) { /* before that, the car is the classic */
        CONTAINER_FIELD(file, ghost->car, 0, CAR_MODELS - 1);
        container_name(file, ghost->name);
        bits_bytes(&file->bits, &file->track);
    }
    if (file->format >= 3)
        container_look(file, &ghost->look);
    lap_fields(file, ghost);
}

static const struct container_kind ghost_kind = {.noun = "ghost",
                                                 .oldest_format = 1,
                                                 .oldest_with_track = 2,
                                                 .format = 3,
                                                 .max_bytes = TRACK_FILE_MAX_BYTES + (1 << 20),
                                                 .fields = ghost_fields};

bool ghost_file_read(const char *path, struct ghost *ghost, struct track_source *source,
                     struct error *error)
{
    *ghost = (struct ghost){0};
    const bool good = container_load(&ghost_kind, path, ghost, source, error);
    if (!good)
        ghost_free(ghost);
    return good;
}

bool ghost_file_load(const char *path, struct ghost *ghost, struct error *error)
{
    *ghost = (struct ghost){0};
    return !*path || !file_exists(path) || ghost_file_read(path, ghost, NULL, error);
}

static bool set_aside(const char *path, struct error *error)
{
    struct buffer aside = {0};
    file_name_for_damaged(path, &aside);
    const bool moved = rename(path, aside.data) == 0 ||
                       error_at(error, path, 0, "cannot set it aside: %s", strerror(errno));
    buffer_free(&aside);
    return moved;
}

bool ghost_file_save(const char *path, const struct ghost *ghost, const struct track *track,
                     struct error *error)
{
    struct file_lock lock;
    if (!file_lock(&lock, path, error))
        return false;
    struct ghost stored, copy = *ghost;
    bool saved =
        ghost_file_load(path, &stored, error) ||
        (container_format(&ghost_kind, path) <= ghost_kind.format && set_aside(path, error));
    if (saved && ghost_beats(ghost, &stored))
        saved = container_save(&ghost_kind, path, &copy, &track->source, error);
    ghost_free(&stored);
    file_unlock(&lock);
    return saved;
}
