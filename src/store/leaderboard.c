#include "driftty/store/leaderboard.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driftty/base/memory.h"
#include "driftty/base/text.h"
#include "driftty/store/ghost_file.h"
#include "driftty/store/visitor.h"
#include "store/container.h"

#define FILE_NAME "lines.leaderboard"

/* A line is three words: the visitor, who has beaten them, and the
 * milliseconds above a byte for the car. Words of one size keep a long file quick to read. */
enum { LINE_BYTES = 3 * CONTAINER_WORD_BYTES, MAX_MILLISECONDS = 24 * 3600 * 1000 };

static const struct container_kind leaderboard_kind = {
    .noun = "leaderboard", .oldest_format = 1, .format = 1, .max_bytes = 4 << 20};

static struct path path_in(const char *name, const char *file)
{
    return paths_join(paths_join(visitors_path("leaderboards").text, name).text, file);
}

struct file_list leaderboards_list(void)
{
    return file_list_folders(visitors_path("leaderboards").text);
}

struct path leaderboard_ghost_path(const char *name, uint64_t visitor)
{
    return path_in(name, text_format("%016" PRIx64 ".ghost", visitor).text);
}

bool leaderboard_read(struct leaderboard *leaderboard, const char *path, struct error *error)
{
    *leaderboard = (struct leaderboard){0};
    struct buffer file = {0};
    struct container container;
    bool good = container_open(&leaderboard_kind, path, &file, &container, error);
    const struct bits in = container.bits;
    leaderboard->lines = MEMORY_NEW(struct leaderboard_line, in.size / LINE_BYTES);
    uint64_t least = 1;
    for (size_t at = 0; good && at < in.size; at += LINE_BYTES) {
        const char *line = in.bytes + at;
        const uint64_t lap =
            in.size - at < LINE_BYTES ? 0 : container_get_word(line + 2 * CONTAINER_WORD_BYTES);
        const uint64_t milliseconds = lap >> 8, car = lap & UINT8_MAX;
        if (milliseconds < least || milliseconds > MAX_MILLISECONDS || car >= CAR_MODELS)
            good = error_at(error, path, 0, "its line %d is damaged", leaderboard->count + 1);
        else
            leaderboard->lines[leaderboard->count++] = (struct leaderboard_line){
                container_get_word(line), container_get_word(line + CONTAINER_WORD_BYTES),
                (int)milliseconds, (enum car_kind)car};
        least = milliseconds;
    }
    buffer_free(&file);
    leaderboard->count = good ? leaderboard->count : 0;
    return good;
}

uint64_t leaderboard_beaten_by(const char *name, uint64_t visitor)
{
    struct buffer file = {0};
    file_read(path_in(name, FILE_NAME).text, leaderboard_kind.max_bytes, &file, NULL);
    uint64_t winner = 0;
    for (size_t at = sizeof "driftty leaderboard\n"; at + LINE_BYTES <= file.size; at += LINE_BYTES)
        if (container_get_word(file.data + at) == visitor)
            winner = container_get_word(file.data + at + CONTAINER_WORD_BYTES);
    buffer_free(&file);
    return winner;
}

static bool save(const struct leaderboard *leaderboard, const char *path, struct error *error)
{
    struct buffer file = {0};
    container_begin(&leaderboard_kind, &file);
    for (int i = 0; i < leaderboard->count; i++) {
        const struct leaderboard_line *line = &leaderboard->lines[i];
        container_put_word(&file, line->visitor);
        container_put_word(&file, line->beaten_by);
        container_put_word(&file, (uint64_t)line->milliseconds << 8 | line->car);
    }
    return container_end_and_save(&file, path, error);
}

int leaderboard_find(const struct leaderboard *leaderboard, uint64_t visitor)
{
    for (int i = 0; i < leaderboard->count; i++)
        if (leaderboard->lines[i].visitor == visitor)
            return i;
    return -1;
}

/* The line that a visitor should have. It has no time if they should have none. */
static struct leaderboard_line line_of_ghost(const char *name, uint64_t id)
{
    struct leaderboard_line line = {.visitor = id};
    struct ghost ghost;
    if (ghost_file_read(leaderboard_ghost_path(name, id).text, &ghost, NULL, NULL) &&
        !visitor_load(id).banned) {
        line.milliseconds = int_round(ghost.lap_time * 1000);
        line.car = ghost.car;
    }
    ghost_free(&ghost);
    return line;
}

/* Those whom it passes, above the index `was`, are marked as beaten. */
static void insert(struct leaderboard *leaderboard, struct leaderboard_line line, int was)
{
    if (line.milliseconds == 0)
        return;
    leaderboard->lines =
        memory_resize(leaderboard->lines, (size_t)(leaderboard->count + 1) * sizeof line);
    struct leaderboard_line *at = &leaderboard->lines[leaderboard->count++];
    for (; at > leaderboard->lines && at[-1].milliseconds > line.milliseconds; at--) {
        at[0] = at[-1];
        if (at - leaderboard->lines <= was)
            at->beaten_by = line.visitor;
    }
    *at = line;
}

/* Returns whether that changed anything. */
static bool set_line(struct leaderboard *leaderboard, struct leaderboard_line line)
{
    const int was = leaderboard_find(leaderboard, line.visitor);
    if (was >= 0 && leaderboard->lines[was].milliseconds == line.milliseconds) {
        const bool beaten = leaderboard->lines[was].beaten_by != 0;
        leaderboard->lines[was] = line;
        return beaten;
    }
    if (was >= 0)
        LIST_DROP(leaderboard->lines, leaderboard->count, was);
    insert(leaderboard, line, was >= 0 ? was : leaderboard->count);
    for (int i = 0; line.milliseconds == 0 && i < leaderboard->count; i++)
        if (leaderboard->lines[i].beaten_by == line.visitor)
            leaderboard->lines[i].beaten_by = 0;
    return was >= 0 || line.milliseconds > 0;
}

/* Dates sort as they pass. The daily that is being started stays, whatever the clock says. */
static void remove_old_dailies(const char *started)
{
    struct file_list names = leaderboards_list();
    for (int i = names.count - 1, dailies = 0; i >= 0; i--)
        if (date_parse(names.names[i], &(struct clock_date){""}) &&
            strcmp(names.names[i], started) != 0 && ++dailies >= LEADERBOARD_MAX_DAILIES)
            file_remove_folder(path_in(names.names[i], "").text, NULL);
    file_list_free(&names);
}

/* Makes a missing or damaged file again. For a daily, that is when it is started. */
static void rebuild(struct leaderboard *leaderboard, const char *name)
{
    struct file_list ghosts = file_list(path_in(name, "").text, ".ghost");
    for (int i = 0; i < ghosts.count; i++)
        insert(leaderboard, line_of_ghost(name, strtoull(ghosts.names[i], NULL, 16)), 0);
    file_list_free(&ghosts);
    if (date_parse(name, &(struct clock_date){""}))
        remove_old_dailies(name);
}

bool leaderboard_update(const char *name, uint64_t visitor, struct error *error)
{
    const struct path path = path_in(name, FILE_NAME);
    struct file_lock lock;
    if (!file_lock(&lock, path.text, error))
        return false;
    struct leaderboard leaderboard;
    const bool whole = leaderboard_read(&leaderboard, path.text, error);
    bool saved = whole || container_format(&leaderboard_kind, path.text) <= leaderboard_kind.format;
    if (saved && !whole)
        rebuild(&leaderboard, name);
    if (saved && (set_line(&leaderboard, line_of_ghost(name, visitor)) || !whole))
        saved = save(&leaderboard, path.text, error);
    free(leaderboard.lines);
    file_unlock(&lock);
    return saved;
}

bool leaderboard_load(struct leaderboard *leaderboard, const char *name, struct error *error)
{
    const struct path path = path_in(name, FILE_NAME);
    if (leaderboard_read(leaderboard, path.text, error) || !file_exists(path_in(name, "").text))
        return true;
    free(leaderboard->lines);
    leaderboard->lines = NULL;
    return leaderboard_update(name, 0, error) && leaderboard_read(leaderboard, path.text, error);
}

bool leaderboards_update(uint64_t visitor, bool remove, struct error *error)
{
    struct file_list list = leaderboards_list();
    bool updated = true;
    for (int i = 0; i < list.count; i++) {
        if (remove)
            unlink(leaderboard_ghost_path(list.names[i], visitor).text);
        updated &= leaderboard_update(list.names[i], visitor, error);
    }
    file_list_free(&list);
    return updated;
}
