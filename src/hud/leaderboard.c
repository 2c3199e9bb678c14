#include "driftty/hud/hud.h"

#include <stdlib.h>

#include "driftty/draw/colors.h"

#define MARK_M 10.0
#define SLOWEST_MEAN_MPS 15.0

void gaps_observe(struct gaps *gaps, const struct world *world)
{
    double distance = 0;
    for (int car = 0; car < world->car_count; car++)
        distance = real_max(distance, world->progress[car].distance);
    const double time = world_time(world);
    if (gaps->end == 0)
        gaps->first = gaps->end = int_floor(distance / MARK_M) + 1;
    for (; gaps->end * MARK_M <= distance; gaps->end++) {
        const double fraction = (gaps->end * MARK_M - gaps->distance) / (distance - gaps->distance);
        gaps->times[gaps->end % GAPS_MARKS] = real_lerp(gaps->time, time, fraction);
    }
    gaps->first = int_max(gaps->first, gaps->end - GAPS_MARKS);
    if (distance >= gaps->distance) {
        gaps->distance = distance;
        gaps->time = time;
    }
}

/* When the leader would have been there, had it kept one speed. */
static double estimate_passing(const struct world *world, int leader, double distance)
{
    const struct progress *progress = &world->progress[leader];
    const bool finished = progress->car_state == CAR_FINISHED;
    const double reached = finished ? world->rules.laps * world->track->length : progress->distance;
    const double time = finished ? progress->lap_began : world_time(world);
    return time - (reached - distance) / real_max(reached / real_max(time, 1), SLOWEST_MEAN_MPS);
}

double gaps_seconds(const struct gaps *gaps, const struct world *world, int car, int leader)
{
    const struct progress *progress = &world->progress[car];
    if (progress->car_state == CAR_FINISHED)
        return real_max(progress->lap_began - world->progress[leader].lap_began, 0);
    const int mark = int_floor(progress->distance / MARK_M);
    const double passed =
        mark >= gaps->first && mark + 1 < gaps->end
            ? real_lerp(gaps->times[mark % GAPS_MARKS], gaps->times[(mark + 1) % GAPS_MARKS],
                        progress->distance / MARK_M - mark)
            : estimate_passing(world, leader, progress->distance);
    return real_max(world_time(world) - passed, 0);
}

enum { COLOR_OWN_ROW = 238, LEAST_LAP_ROWS = 4, MOST_LAP_ROWS = 11 };
enum { DRIFT_COLUMNS = 7, NARROWEST_WITH_BOTH = 24 };

#define TENTHS_BELOW_S 99.95

static void draw_heading(const struct grid *grid, const char *left, const char *right)
{
    const struct pen pen = {COLOR_DIM, COLOR_HEADING, 0};
    grid_fill(grid, (struct rect){0, 0, grid->width, 1}, ' ', pen);
    grid_text(grid, 0, 0, pen, left);
    grid_text_right(grid, grid->width, 0, pen, right);
}

static bool is_followed(const struct view_scene *scene, int car)
{
    return car == scene->follow[0] || (scene->split && car == scene->follow[1]);
}

/* From column x: the car's mark, its name as far as it fits, and a figure. */
static void draw_driver(const struct grid *grid, int x, int y, const struct view_scene *scene,
                        int car, const char *figure)
{
    const struct livery livery = scene_livery(scene, car);
    const int end = grid_text_right(
        grid, grid->width, y, pen_over(is_followed(scene, car) ? COLOR_WHITE : COLOR_TEXT), figure);
    grid_put(grid, x, y, (uint32_t)livery.mark, livery_badge(livery));
    if (roster_is_top_rival(&scene->world->rules, car))
        grid_put(grid, x + 1, y, '*', pen_bold_over(COLOR_GOLD));
    const struct grid name = grid_window(grid, (struct rect){x + 2, y, end - x - 3, 1});
    const bool remote = scene_is_remote(scene, car);
    const struct pen pen = remote ? livery_badge(livery) : pen_over(livery.color);
    if (remote)
        grid_put(grid, x + 1, y, ' ', pen);
    grid_text(&name, 0, 0, pen, scene->roster->names[car]);
}

static bool is_by_score(const struct view_scene *scene)
{
    const enum view_order wanted = scene->options->order;
    return wanted == VIEW_ORDER_SCORE ||
           (wanted == VIEW_ORDER_AUTO && modes[scene->world->rules.mode].ranking == RANK_BY_DRIFT);
}

static bool shows_gaps(const struct view_scene *scene)
{
    return modes[scene->world->rules.mode].ranking == RANK_BY_TIME && !is_by_score(scene) &&
           scene->world->car_count > 1;
}

bool leaderboard_shows_drift(const struct view_scene *scene, int width)
{
    return !shows_gaps(scene) || width >= NARROWEST_WITH_BOTH;
}

static void rank_cars(const struct view_scene *scene, int *order)
{
    for (int car = 0; car < scene->world->car_count; car++) {
        int at = car;
        for (; at > 0 && laps_is_ahead(scene->world, car, order[at - 1], is_by_score(scene)); at--)
            order[at] = order[at - 1];
        order[at] = car;
    }
}

/* Lower is kept first: followed cars, then the leader, then by distance from a followed car. */
static int drop_order(const bool *followed, int count, int rank)
{
    int nearest = WORLD_CARS;
    for (int other = 0; other < count; other++)
        if (followed[other])
            nearest = int_min(nearest, abs(other - rank));
    const int tier = nearest == 0 ? 0 : rank == 0 ? 1 : nearest + 1;
    return tier * WORLD_CARS + rank;
}

static bool is_kept(const bool *followed, int count, int kept, int rank)
{
    const int own = drop_order(followed, count, rank);
    int nearer = 0;
    for (int other = 0; other < count; other++)
        nearer += drop_order(followed, count, other) < own;
    return nearer < kept;
}

/* A gap of one car shows that car, which takes no more space than a mark. */
static struct leaderboard_rows list_rows(const bool *followed, int count, int kept, int most_gaps)
{
    struct leaderboard_rows rows = {0};
    for (int rank = 0; rank < count;) {
        int gap = 0;
        while (rank + gap < count && !is_kept(followed, count, kept, rank + gap))
            gap++;
        if (gap == 0 || most_gaps-- > 0)
            rows.list[rows.count++] = (struct leaderboard_row){rank, gap > 1 ? gap : 0};
        rank += int_max(gap, 1);
    }
    return rows;
}

struct leaderboard_rows leaderboard_fit(const bool *followed, int count, int most_rows)
{
    int needed = 1;
    for (int rank = 1; rank < count; rank++)
        needed += followed[rank];
    int kept = int_min(count, most_rows);
    while (kept > needed && list_rows(followed, count, kept, count).count > most_rows)
        kept--;
    return list_rows(followed, count, kept, most_rows - kept);
}

void leaderboard_draw_gap(const struct grid *grid, int x, int y, struct pen pen, int hidden)
{
    grid_printf(grid, x, y, pen, ".. %d more", hidden);
}

static struct formatted_text gap_text(const struct gaps *gaps, const struct world *world, int car,
                                      int leader)
{
    if (world->progress[car].car_state == CAR_OUT)
        return text_format("out");
    if (car == leader || world_time(world) <= 0)
        return text_format("-");
    const double seconds = gaps_seconds(gaps, world, car, leader);
    return text_format("+%.*f", seconds < TENTHS_BELOW_S, seconds);
}

static void draw_leaders(const struct grid *grid, const struct view_scene *scene,
                         const struct gaps *gaps)
{
    const struct world *world = scene->world;
    int order[WORLD_CARS] = {0};
    bool followed[WORLD_CARS] = {0};
    rank_cars(scene, order);
    for (int rank = 0; rank < world->car_count; rank++)
        followed[rank] = is_followed(scene, order[rank]);

    const bool timed = shows_gaps(scene);
    const bool both = timed && leaderboard_shows_drift(scene, grid->width);
    const struct grid left =
        grid_window(grid, (struct rect){0, 0, grid->width - both * DRIFT_COLUMNS, grid->height});
    draw_heading(grid, "POS", "DRIFT");
    if (timed)
        draw_heading(&left, "POS", "GAP");
    const int digits = world->car_count > 9 ? 2 : 1;
    const struct leaderboard_rows rows =
        leaderboard_fit(followed, world->car_count, grid->height - 1);
    for (int y = 1; y <= rows.count; y++) {
        const int rank = rows.list[y - 1].rank, hidden = rows.list[y - 1].hidden;
        if (hidden) {
            leaderboard_draw_gap(grid, digits, y, pen_over(COLOR_DIM), hidden);
            continue;
        }
        const int car = order[rank];
        if (followed[rank])
            grid_fill(grid, (struct rect){0, y, grid->width, 1}, ' ',
                      (struct pen){COLOR_WHITE, COLOR_OWN_ROW, 0});
        if (world->progress[car].car_state == CAR_FINISHED)
            grid_printf(grid, 0, y, pen_over(COLOR_GOLD), "%*d#", digits, rank + 1);
        else if (car == knockout_last_car(world))
            grid_printf(grid, 0, y, pen_black_on(COLOR_RED), "%*d!", digits, rank + 1);
        else
            grid_printf(grid, 0, y, pen_over(COLOR_TEXT), "%*d", digits, rank + 1);
        const struct number_text score = number_grouped(world->drifts[car].score);
        draw_driver(&left, digits + 1, y, scene, car,
                    timed ? gap_text(gaps, world, car, order[0]).text : score.text);
        if (both)
            grid_text_right(grid, grid->width, y, pen_over(COLOR_DIM), score.text);
    }
}

/* Returns the rows that it took. */
static int draw_laps(const struct grid *grid, const struct world *world, int car, int most_rows)
{
    const struct progress *progress = &world->progress[car];
    const int rows = int_min(most_rows - 1, int_max(laps_listed(world), laps_current(world, car)));
    const int first = int_max(progress->laps - rows, 0);
    const double best = laps_best_time(progress);
    draw_heading(grid, "LAP", "TIME");
    for (int row = 0; row < rows; row++) {
        const int lap = first + row;
        const bool done = lap < progress->laps;
        const bool fastest = done && progress->lap_times[lap] == best;
        const struct pen pen = pen_on_panel(fastest ? COLOR_GREEN : done ? COLOR_TEXT : COLOR_DIM);
        grid_printf(grid, 0, row + 1, pen, "%d%s", lap + 1, fastest ? " best" : "");
        grid_text_right(grid, grid->width, row + 1, pen,
                        done ? number_time(progress->lap_times[lap]).text : "-");
    }
    return rows + 1;
}

static void draw_figure(const struct grid *grid, int y, const char *label,
                        struct number_text figure)
{
    grid_text(grid, 0, y, pen_on_panel(COLOR_DIM), label);
    grid_text_right(grid, grid->width, y, pen_on_panel(COLOR_TEXT), figure.text);
}

static void draw_players(const struct grid *grid, const struct view_scene *scene)
{
    const struct world *world = scene->world;
    const int players = world->rules.players;
    int kills = 0;
    draw_heading(grid, "DRIVER", "SCORE");
    for (int car = 0; car < players; car++) {
        draw_driver(grid, 0, car + 1, scene, car,
                    number_grouped(world->pursuit.players[car].score).text);
        kills += world->pursuit.players[car].kills;
    }
    draw_figure(grid, players + 1, "hunters left", number_grouped(world->pursuit.hunters_left));
    draw_figure(grid, players + 2, "destroyed", number_grouped(kills));
}

void leaderboard_draw(const struct grid *grid, const struct view_scene *scene,
                      const struct gaps *gaps)
{
    const struct world *world = scene->world;
    if (modes[world->rules.mode].ranking == RANK_BY_KILLS) {
        draw_players(grid, scene);
    } else if (world->car_count == 1) {
        const double ideal = scene->splits[0] ? best_sectors_sum(&scene->splits[0]->best) : 0;
        int y = draw_laps(grid, world, 0, grid->height - 1 - (ideal > 0));
        if (ideal > 0)
            draw_figure(grid, y++, "ideal lap", number_time(ideal));
        draw_figure(grid, y, "drift", number_grouped(world->drifts[0].score));
    } else {
        const struct grid below =
            grid_window(grid, (struct rect){0, world->car_count + 2, grid->width, grid->height});
        draw_leaders(grid, scene, gaps);
        if (below.height >= LEAST_LAP_ROWS && !scene->split)
            draw_laps(&below, world, scene->follow[0], int_min(below.height, MOST_LAP_ROWS));
    }
}
