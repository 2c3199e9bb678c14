#include "support/visitors.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/career/leaderboards.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/visit.h"
#include "store/container.h"

static void require(bool holds, const struct error *error)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", error->text);
    abort();
}

uint64_t visitors_add(const char *key, const char *name)
{
    struct visit visit;
    struct error error;
    visit_identify(&visit, key);
    require(visit_take_name(&visit, name, &error), &error);
    return visit.visitor.id;
}

void visitors_add_lap(const char *track, uint64_t visitor, double seconds)
{
    struct leaderboard_track listed;
    struct error error = {"no such leaderboard"};
    require(leaderboard_track_load(&listed, track), &error);
    const struct ghost ghost = {.rules_version = RULES_VERSION,
                                .lap_time = seconds,
                                .points = (struct ghost_point[]){{.time = 0}, {.time = seconds}},
                                .point_count = 2,
                                .car = listed.setup.plan.rules.models[0]};
    const struct path path = leaderboard_ghost_path(listed.leaderboard, visitor);
    require(ghost_file_save(path.text, &ghost, &listed.track, &error) &&
                leaderboard_update(listed.leaderboard, visitor, &error),
            &error);
    track_free(&listed.track);
}

static void write_quickly(struct path path, struct buffer *bytes)
{
    struct error error = {"cannot write a file"};
    require(paths_make_folder(paths_parent(path.text).text, &error), &error);
    FILE *file = fopen(path.text, "w");
    require(file && fwrite(bytes->data, bytes->size, 1, file) == 1 && fclose(file) == 0, &error);
    buffer_free(bytes);
}

void visitors_use_key(const char *key)
{
    struct buffer text = {0};
    buffer_printf(&text, "publickey %s\n", key);
    const struct path path = paths_join(getenv("HOME"), sha256_of(key).text);
    write_quickly(path, &text);
    setenv("SSH_USER_AUTH", path.text, 1);
}

static void index_quickly(struct sha256 hash, uint64_t id)
{
    struct buffer text = {0};
    buffer_printf(&text, "%016" PRIx64, id);
    write_quickly(paths_join(visitors_path("index").text, hash.text), &text);
}

void visitors_fill(int count)
{
    for (int i = 1; i <= count; i++) {
        struct visitor visitor = {.id = (uint64_t)i, .key_count = 1, .last = clock_today()};
        snprintf(visitor.name, sizeof visitor.name, "Driver%d", i);
        visitor.keys[0] = visitor_hash("key", visitor.name);
        struct buffer text = {0};
        shared_file_write(&visitor_file_kind, &visitor, &text);
        write_quickly(visitor_path(visitor.id, "about.visitor"), &text);
        index_quickly(visitor.keys[0], visitor.id);
        index_quickly(visitor_hash("name", visitor.name), visitor.id);
    }
}

void visitors_fill_leaderboard(const char *track, int count)
{
    struct leaderboard_track listed;
    if (leaderboard_track_load(&listed, track)) {
        struct buffer file = {0};
        container_begin(&(struct container_kind){.noun = "leaderboard", .format = 1}, &file);
        for (uint64_t id = 1; id <= (uint64_t)count; id++) {
            const uint64_t words[] = {id, 0, (20000 + 10000 * id / (uint64_t)count) << 8};
            for (int byte = 0; byte < (int)sizeof words; byte++)
                buffer_add_char(&file, (char)(words[byte / 8] >> byte % 8 * 8));
        }
        container_end(&file);
        const struct path folder = paths_parent(leaderboard_ghost_path(listed.leaderboard, 0).text);
        write_quickly(paths_join(folder.text, "lines.leaderboard"), &file);
    }
    track_free(&listed.track);
}
