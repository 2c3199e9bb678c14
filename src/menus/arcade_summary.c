/* What an arcade's title says of its people: today's best, who is online, and who has beaten the
 * visitor. */
#include "menus/screens.h"

#include <stdlib.h>

#include "driftty/career/leaderboards.h"
#include "driftty/draw/colors.h"

#define REFRESH_S 5.0

enum { NAMED_ONLINE = 3, WATCHED_DAILIES = 2, LEADERS_WIDTH = 25 };

static void find_leaders(struct arcade_summary *self)
{
    struct leaderboard today;
    leaderboard_load(&today, clock_today().text, NULL);
    self->leader_count = int_min(today.count, COUNT_OF(self->leaders));
    for (int i = 0; i < self->leader_count; i++) {
        text_copy(self->leaders[i].name, NAME_SIZE, visitor_load(today.lines[i].visitor).name);
        self->leaders[i].lap = leaderboard_seconds(&today.lines[i]);
    }
    free(today.lines);
}

static void find_online(struct arcade_summary *self, const struct visit *visit)
{
    uint64_t seen[VISITS_MAX + 1] = {visit->visitor.id};
    int count = 1, named = 0;
    buffer_clear(&self->online);
    for (struct login login = {0}; visit_next_login(visit, &login);) {
        bool again = false;
        for (int i = 0; i < count; i++)
            again |= login.visitor != 0 && seen[i] == login.visitor;
        if (again)
            continue;
        seen[count++] = login.visitor;
        const struct visitor other = visitor_load(login.visitor);
        if (other.name[0] && named < NAMED_ONLINE)
            buffer_printf(&self->online, "%s%s", named++ ? ", " : "", other.name);
    }
    const int rest = count - 1 - named;
    if (rest > 0 && named > 0)
        buffer_printf(&self->online, " and %d more", rest);
    else if (rest > 0)
        buffer_printf(&self->online, "%d guest%s", rest, rest == 1 ? "" : "s");
}

/* On the shipped tracks, and on the visitor's latest dailies. */
static void find_beaten(struct arcade_summary *self, uint64_t visitor)
{
    struct file_list names = leaderboards_list();
    file_list_free(&self->beaten_on);
    buffer_clear(&self->beaten);
    for (int i = names.count - 1, dailies = 0; i >= 0 && dailies < WATCHED_DAILIES; i--) {
        const char *name = names.names[i];
        if (!file_exists(leaderboard_ghost_path(name, visitor).text))
            continue;
        dailies += date_parse(name, &(struct clock_date){""});
        const struct visitor winner = visitor_load(leaderboard_beaten_by(name, visitor));
        if (!winner.name[0])
            continue;
        file_list_add(&self->beaten_on, name);
        struct leaderboard_track listed = {0};
        if (self->beaten.size == 0 && leaderboard_track_load(&listed, name))
            buffer_printf(&self->beaten, "%s beat you on %s", winner.name, listed.title);
        track_free(&listed.track);
    }
    if (self->beaten.size > 0 && self->beaten_on.count > 1)
        buffer_printf(&self->beaten, " (+%d more)", self->beaten_on.count - 1);
    file_list_free(&names);
}

/* Another login may have renamed the visitor. */
double arcade_summary_update(struct app *app, struct arcade_summary *self)
{
    struct visit *visit = app->profile.visit;
    if (!visit)
        return TERM_FOREVER;
    if (app->now < self->refresh_at && self->visitor == visit->visitor.id)
        return self->refresh_at;
    self->visitor = visit->visitor.id;
    const struct visitor stored = visitor_load(self->visitor);
    if (app_has_visitor(app) && stored.name[0]) {
        visit->visitor = stored;
        text_copy(app->config.settings.game.names[0], NAME_SIZE, stored.name);
    }
    find_leaders(self);
    find_online(self, visit);
    find_beaten(self, self->visitor);
    app->stale = true;
    return self->refresh_at = app->now + REFRESH_S;
}

void arcade_summary_draw(const struct arcade_summary *self, const struct grid *grid, int y)
{
    if (self->online.size > 0)
        grid_printf(grid, 0, y++, pen_black_on(COLOR_GREEN), " Online: %s ", self->online.data);
    if (self->beaten.size > 0)
        grid_printf(grid, 0, y, pen_black_on(COLOR_GOLD), " %s ", self->beaten.data);
    if (self->leader_count == 0)
        return;
    const int rows = 1 + self->leader_count;
    const struct grid box = grid_window(
        grid, (struct rect){grid->width - LEADERS_WIDTH, grid->height - rows, LEADERS_WIDTH, rows});
    grid_clear(&box, pens[ROLE_TEXT]);
    grid_text(&box, 1, 0, pens[ROLE_ACCENT], "Today's best laps");
    for (int i = 0; i < self->leader_count; i++) {
        grid_printf(&box, 1, i + 1, pens[ROLE_TEXT], "%d %s", i + 1, self->leaders[i].name);
        grid_text_right(&box, box.width, i + 1, pens[ROLE_STRONG],
                        number_time(self->leaders[i].lap).text);
    }
}

void arcade_summary_close(struct arcade_summary *self)
{
    for (int i = 0; i < self->beaten_on.count; i++)
        leaderboard_update(self->beaten_on.names[i], self->visitor, NULL);
    file_list_free(&self->beaten_on);
    buffer_free(&self->online);
    buffer_free(&self->beaten);
}
