#include "screens/results_table.h"

#include <stdio.h>

#include "driftty/base/number.h"
#include "driftty/draw/livery.h"
#include "driftty/hud/leaderboard.h"

enum { NAME_COLUMN = 8, FIRST_FIGURE = NAME_COLUMN + NAME_WIDTH, ROUND_WIDTH = 5 };
enum { NARROWEST_WITH_GAP = 70 };

/* One row of the table, written from left to right. A car of NO_CAR makes it the heading. */
struct line {
    const struct grid *grid;
    const struct race *race;
    int car;
    int x, y;
    struct pen pen;
};

static void figure(struct line *line, int width, const char *heading, const char *text,
                   struct pen pen)
{
    line->x += width;
    if (line->car == NO_CAR)
        grid_text_right(line->grid, line->x, line->y, pens[ROLE_DIM], heading);
    else
        grid_text_right(line->grid, line->x, line->y, pen, text);
}

int results_table_quickest(const struct results_table *table)
{
    const struct world *world = &table->session->race->world;
    int quickest = 0;
    for (int car = 1; car < world->car_count; car++) {
        const double lap = progress_best_lap(&world->progress[car]);
        const double best = progress_best_lap(&world->progress[quickest]);
        if (lap > 0 && (best == 0 || lap < best))
            quickest = car;
    }
    return quickest;
}

static void draw_laps(struct results_table *table, struct line *line,
                      const struct progress *progress)
{
    const int laps = line->race->plan.rules.laps;
    const int shown = int_min((line->grid->width - line->x) / RESULTS_LAP_WIDTH, laps);
    const double fastest =
        progress_best_lap(&line->race->world.progress[results_table_quickest(table)]);
    table->first_lap = int_clamp(table->first_lap, 0, laps - shown);
    table->more_laps = shown < laps;
    for (int lap = table->first_lap; lap < table->first_lap + shown; lap++) {
        char heading[16];
        snprintf(heading, sizeof heading, "LAP %d", lap + 1);
        const double time = progress->lap_times[lap];
        const bool driven = lap < progress->laps;
        figure(line, RESULTS_LAP_WIDTH, heading, driven ? number_time(time).text : "-",
               driven && time == fastest ? pens[ROLE_GOOD] : line->pen);
    }
}

static void draw_race(struct results_table *table, struct line *line)
{
    const struct world *world = &line->race->world;
    const int car = int_max(line->car, 0);
    const struct progress *progress = &world->progress[car];
    const struct progress *winner = &world->progress[race_car_in_place(line->race, 1)];
    const bool finished = progress->car_state == CAR_FINISHED;
    figure(line, 9, "TIME", finished ? number_time(progress->lap_began).text : "out", line->pen);
    if (modes[world->rules.mode].ranking != RANK_BY_DRIFT && world->car_count > 1 &&
        line->grid->width >= NARROWEST_WITH_GAP) {
        char gap[40] = "";
        if (finished && progress != winner)
            snprintf(gap, sizeof gap, "+%s",
                     number_time(progress->lap_began - winner->lap_began).text);
        figure(line, 9, "GAP", gap, pens[ROLE_DIM]);
    }
    figure(line, 9, "DRIFT", number_grouped(world->drifts[car].score).text, line->pen);
    line->x++;
    draw_laps(table, line, progress);
}

static void draw_pursuit(struct line *line)
{
    const struct world *world = &line->race->world;
    const int car = int_max(line->car, 0);
    const struct pursuit_player *pursuit_player = &world->pursuit.players[car];
    figure(line, 9, "SCORE", number_grouped(pursuit_player->score).text, line->pen);
    figure(line, 9, "HUNTERS", number_grouped(pursuit_player->kills).text, line->pen);
    figure(line, 8, "WAVES", number_grouped(world->pursuit.cleared).text, line->pen);
    figure(line, 11, "SURVIVED", number_time(world->progress[car].lap_began).text, line->pen);
}

static void draw_standing(struct line *line, const struct cup *cup)
{
    const int car = int_max(line->car, 0);
    for (int round = 0; round < CUP_ROUNDS; round++) {
        char heading[16];
        snprintf(heading, sizeof heading, "R%d", round + 1);
        figure(line, ROUND_WIDTH, heading,
               round < cup->rounds ? number_grouped(cup->points[round][car]).text : "-", line->pen);
    }
    figure(line, 10, "POINTS", number_grouped(cup_total(cup, car)).text, pens[ROLE_ACCENT]);
}

static void draw_line(struct results_table *table, const struct grid *grid, int y, int car,
                      int place)
{
    const struct race *race = table->session->race;
    const bool player = car != NO_CAR && car < race->plan.rules.players;
    struct line line = {grid, race, car, 0, y, pens[player ? ROLE_ACCENT : ROLE_TEXT]};
    figure(&line, 3, "POS", number_grouped(place).text, line.pen);
    if (car == NO_CAR) {
        grid_text(grid, NAME_COLUMN, y, pens[ROLE_DIM], "DRIVER");
    } else {
        const struct livery livery = livery_of(&race->plan.rules, car, table->palette);
        grid_printf(grid, NAME_COLUMN - 4, y, livery_badge(livery), " %c ", livery.mark);
        grid_text(grid, NAME_COLUMN, y, line.pen, race->roster.names[car]);
    }
    line.x = FIRST_FIGURE;
    if (table->standings)
        draw_standing(&line, &table->session->cup);
    else if (modes[race->plan.rules.mode].ranking == RANK_BY_KILLS)
        draw_pursuit(&line);
    else
        draw_race(table, &line);
}

int results_table_car(const struct results_table *table, int place)
{
    const struct race *race = table->session->race;
    if (table->standings)
        return cup_car_in_place(&table->session->cup, place);
    return race_car_in_place(race, place);
}

int results_table_height(const struct results_table *table)
{
    return 1 + table->session->race->plan.rules.cars;
}

void results_table_draw(struct results_table *table, const struct canvas *canvas, struct rect area)
{
    const struct grid grid = grid_window(&canvas->grid, area);
    const struct rules *rules = &table->session->race->plan.rules;
    bool players[RULES_MAX_CARS] = {0};
    for (int place = 1; place <= rules->cars; place++)
        players[place - 1] = results_table_car(table, place) < rules->players;
    table->more_laps = false;
    draw_line(table, &grid, 0, NO_CAR, 0);
    for (int place = 1, y = 1; place <= rules->cars; place++)
        if (leaderboard_keeps(players, rules->cars, area.height - 1, place - 1))
            draw_line(table, &grid, y++, results_table_car(table, place), place);
}
