/* The people of an arcade on the command line: the host's list of them, and their leaderboards. */
#include <stdlib.h>
#include <string.h>

#include "cli/request.h"
#include "driftty/base/memory.h"
#include "driftty/career/leaderboards.h"
#include "driftty/export/json.h"

enum { PRINTED_LINES = 10, PRINTED_DAYS = 7 };

static void print_visitor(const struct visitor *visitor, bool online, enum format format,
                          struct buffer *out)
{
    if (format == FORMAT_TEXT) {
        output_add_padded(out, visitor->name, NAME_WIDTH);
        buffer_printf(out, "  %5d visit%s  last %s%s%s\n", visitor->visits,
                      visitor->visits == 1 ? " " : "s", visitor->last.text,
                      online ? "  online" : "", visitor->banned ? "  banned" : "");
        return;
    }
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    json_add_string(&json, "name", visitor->name);
    json_add_int(&json, "visits", visitor->visits);
    json_add_string(&json, "last", visitor->last.text);
    json_add_int(&json, "keys", visitor->key_count);
    json_add_bool(&json, "online", online);
    json_add_bool(&json, "banned", visitor->banned);
    json_finish(&json);
}

/* The latest first. */
static int compare_visitors(const void *first, const void *second)
{
    const struct visitor *a = first, *b = second;
    const int order = strcmp(b->last.text, a->last.text);
    return order ? order : strcmp(a->name, b->name);
}

static enum status list_visitors(enum format format)
{
    struct file_list folders = file_list_folders(visitors_path("visitors").text);
    struct visitor *visitors = MEMORY_NEW(struct visitor, folders.count);
    struct warnings warnings = {0};
    int count = 0;
    for (int i = 0; i < folders.count; i++) {
        struct error error;
        if (!visitor_read(strtoull(folders.names[i], NULL, 16), &visitors[count], &error))
            error_set(warnings_add(&warnings), "%s", error.text);
        count += visitors[count].name[0] != '\0';
    }
    qsort(visitors, (size_t)count, sizeof *visitors, compare_visitors);
    output_warnings(&warnings);
    struct buffer out = {0};
    struct visit host;
    visit_watch(&host);
    for (int i = 0; i < count; i++)
        print_visitor(&visitors[i], visit_sees(&host, visitors[i].id), format, &out);
    if (count == 0 && format == FORMAT_TEXT)
        buffer_add_text(&out, "No visitors yet. \"driftty host\" lets them in.\n");
    visit_end(&host);
    free(visitors);
    file_list_free(&folders);
    return output_finish(&out);
}

/* A ban comes before a removal, so that the two together keep someone out. */
enum status command_visitors(const struct request *request)
{
    static const struct {
        enum flag flag;
        const char *done;
    } changes[] = {[VISITOR_BAN] = {FLAG_BAN, "is banned"},
                   [VISITOR_UNBAN] = {FLAG_UNBAN, "may come back"},
                   [VISITOR_REMOVE] = {FLAG_REMOVE, "is removed, with their records"}};
    bool listing = true;
    for (int action = 0; action < COUNT_OF(changes); action++) {
        const char *name = request->given[changes[action].flag];
        struct error message;
        if (!name)
            continue;
        listing = false;
        if (!visitors_apply((enum visitor_action)action, name, &message))
            return output_error(&message);
        error_set(&message, "%s %s.", name, changes[action].done);
        if (request->format == FORMAT_TEXT)
            output_line(&message);
    }
    return listing ? list_visitors(request->format) : STATUS_DONE;
}

static void print_line(const struct leaderboard_line *line, int rank, struct json *json,
                       struct buffer *out)
{
    const struct visitor visitor = visitor_load(line->visitor);
    if (!json) {
        buffer_printf(out, "%5d  %8s  ", rank, number_time(leaderboard_seconds(line)).text);
        output_add_padded(out, visitor.name, NAME_WIDTH);
        buffer_printf(out, "  %s\n", car_names[line->car]);
        return;
    }
    json_open_object(json, NULL);
    json_add_int(json, "rank", rank);
    json_add_string(json, "name", visitor.name);
    json_add_real(json, "lap", leaderboard_seconds(line));
    json_add_string(json, "car", car_names[line->car]);
    json_close(json);
}

/* Its leaders, and the visitor's own line between its neighbours. */
static void print_leaderboard(const struct request *request, const struct leaderboard_track *listed,
                              const struct leaderboard *leaderboard, struct buffer *out)
{
    const int own = leaderboard_find(leaderboard, request->profile.visit->visitor.id);
    const bool text = request->format == FORMAT_TEXT;
    struct json json = {0};
    if (text) {
        buffer_printf(out, "%s%s\n", out->size ? "\n" : "", listed->title);
    } else {
        json = json_start(out);
        json_add_int(&json, "format", JSON_FORMAT);
        json_add_string(&json, "title", listed->title);
        json_add_string(&json, "daily", listed->setup.track[0] ? NULL : listed->leaderboard);
        json_add_int(&json, "people", leaderboard->count);
        json_open_array(&json, "lines");
    }
    for (int i = 0; i < leaderboard->count; i++)
        if (i < PRINTED_LINES || abs(i - own) <= 1)
            print_line(&leaderboard->lines[i], i + 1, text ? NULL : &json, out);
    if (!text)
        json_finish(&json);
}

enum status request_print_leaderboards(const struct request *request)
{
    struct file_list names = leaderboards_list();
    struct buffer out = {0};
    for (int i = 0; i < names.count; i++) {
        struct clock_date day = clock_today();
        struct leaderboard_track listed = {0};
        struct leaderboard leaderboard = {0};
        date_parse(names.names[i], &day);
        if (date_day_number(clock_today()) - date_day_number(day) < PRINTED_DAYS &&
            leaderboard_track_load(&listed, names.names[i]) &&
            leaderboard_load(&leaderboard, listed.leaderboard, NULL) && leaderboard.count > 0)
            print_leaderboard(request, &listed, &leaderboard, &out);
        free(leaderboard.lines);
        track_free(&listed.track);
    }
    if (out.size == 0 && request->format == FORMAT_TEXT)
        buffer_add_text(&out, "No laps are on the leaderboards yet.\n");
    file_list_free(&names);
    return output_finish(&out);
}
