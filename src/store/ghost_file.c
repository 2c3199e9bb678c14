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

/* Format 1 has no car, which is the classic, no name and no track. Format 2 has no look. */
static const struct container_kind ghost_kind = {.noun = "ghost",
                                                 .oldest_format = 1,
                                                 .format = 3,
                                                 .max_bytes = TRACK_FILE_MAX_BYTES + (1 << 20)};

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

static void start_delta_coder(struct delta_coder *coder)
{
    delta_coder_init(coder, PARTS);
    for (int part = 0; part < PARTS; part++)
        coder->moving[part] = true;
}

static void write_points(struct bit_writer *bits, const struct ghost *ghost)
{
    struct delta_coder coder;
    start_delta_coder(&coder);
    bits_put(bits, ghost->point_count);
    for (int i = 0; i < ghost->point_count; i++) {
        const struct ghost_point *point = &ghost->points[i];
        const double values[PARTS] = {point->time, point->distance, point->pose.at.x,
                                      point->pose.at.y, point->pose.heading};
        int64_t row[PARTS];
        for (int part = 0; part < PARTS; part++)
            row[part] = bits_units(values[part], units[part]);
        delta_coder_write(&coder, bits, row, i > 0);
    }
    delta_coder_free(&coder);
}

static void read_points(struct bit_reader *bits, struct ghost *ghost)
{
    struct delta_coder coder;
    start_delta_coder(&coder);
    const int count = bits_get_within(bits, 1, GHOST_MAX_POINTS);
    for (int i = 0; i < count && !bits->failed; i++) {
        delta_coder_read(&coder, bits, i > 0);
        double values[PARTS];
        for (int part = 0; part < PARTS; part++) {
            values[part] = (double)coder.row[part] * units[part];
            bits->failed |= fabs(values[part]) > FAR_M;
        }
        bits->failed |= i > 0 && (coder.row[TIME] < coder.before[TIME] ||
                                  coder.row[DISTANCE] < coder.before[DISTANCE]);
        *LIST_PUSH(ghost->points, ghost->point_count) = (struct ghost_point){
            values[TIME], values[DISTANCE], {vec(values[X], values[Y]), values[HEADING]}};
    }
    delta_coder_free(&coder);
}

static void read_origin(struct bit_reader *bits, struct ghost *ghost, struct buffer *track)
{
    struct buffer name = {0};
    ghost->car = (enum car_kind)bits_get_within(bits, 0, CAR_MODELS - 1);
    bits_get_bytes(bits, &name);
    text_clean(ghost->name, sizeof ghost->name, buffer_text(&name), NAME_WIDTH);
    buffer_free(&name);
    bits_get_bytes(bits, track);
}

bool ghost_file_read(const char *path, struct ghost *ghost, struct track_source *source,
                     struct error *error)
{
    *ghost = (struct ghost){0};
    struct buffer file = {0}, track = {0};
    struct bit_reader bits;
    int format = 0;
    bool good = container_open(&ghost_kind, path, &file, &bits, &format, error);
    if (good) {
        ghost->rules_version = bits_get_within(&bits, 0, INT_MAX);
        if (format >= 2)
            read_origin(&bits, ghost, &track);
        if (format >= 3) {
            ghost->look.paint = (uint8_t)bits_get_within(&bits, 0, CAR_PAINTS - 1);
            ghost->look.number = (uint8_t)bits_get_within(&bits, 0, CAR_MAX_NUMBER);
        }
        ghost->lap_time = bits_get_real(&bits, LAP_TIME_UNIT_S);
        bits.failed |= ghost->lap_time <= 0 || ghost->lap_time > LONGEST_LAP_S;
        read_points(&bits, ghost);
        good = container_check(&ghost_kind, path, &bits, error);
    }
    struct error cause;
    if (good && source && format >= 2 &&
        !track_file_parse("its track", buffer_text(&track), track.size, source, NULL, &cause))
        good = error_at(error, path, 0, "the ghost is damaged: %s", cause.text);
    buffer_free(&track);
    buffer_free(&file);
    if (!good)
        ghost_free(ghost);
    return good;
}

static bool read_ghost(struct ghost *ghost, const char *path, struct error *error)
{
    *ghost = (struct ghost){0};
    return !*path || !file_exists(path) || ghost_file_read(path, ghost, NULL, error);
}

static bool write_ghost(const struct ghost *ghost, const struct track *track, const char *path,
                        struct error *error)
{
    struct buffer file = {0};
    struct bit_writer bits = container_begin(&ghost_kind, &file);
    bits_put(&bits, ghost->rules_version);
    bits_put(&bits, ghost->car);
    bits_put_bytes(&bits, ghost->name, strlen(ghost->name));
    struct buffer text = {0};
    track_file_write(&track->source, &text);
    bits_put_bytes(&bits, text.data, text.size);
    buffer_free(&text);
    bits_put(&bits, ghost->look.paint);
    bits_put(&bits, ghost->look.number);
    bits_put_real(&bits, ghost->lap_time, LAP_TIME_UNIT_S);
    write_points(&bits, ghost);
    return container_save(&file, path, error);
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

bool ghost_file_load(const struct storage *storage, struct ghost *ghost, const struct track *track,
                     enum car_kind car, struct error *error)
{
    return read_ghost(ghost, ghost_file_path(storage, track, car).text, error);
}

bool ghost_file_save_as(const char *path, const struct ghost *ghost, const struct track *track,
                        struct error *error)
{
    struct file_lock lock;
    if (!file_lock(&lock, path, error))
        return false;
    struct ghost stored;
    bool saved = read_ghost(&stored, path, error) ||
                 (!container_is_newer(&ghost_kind, path) && set_aside(path, error));
    if (saved && ghost_beats(ghost, &stored))
        saved = write_ghost(ghost, track, path, error);
    ghost_free(&stored);
    file_unlock(&lock);
    return saved;
}

bool ghost_file_save(const struct storage *storage, const struct ghost *ghost,
                     const struct track *track, struct error *error)
{
    return ghost_file_save_as(ghost_file_path(storage, track, ghost->car).text, ghost, track,
                              error);
}
