#include "driftty/hud/hud.h"

#include <string.h>

#include "driftty/base/hints.h"
#include "driftty/draw/colors.h"

enum { CAPTION_SIZE = 160, CAPTION_BELOW_COLUMNS = 100 };

#define LOW_TIME_S 10.0

enum { ROULETTE_FLIP_TICKS = TICKS_PER_SECOND / 12, SLOT_COLUMNS = 9, WIDE_COLUMNS = 56 };

static const uint8_t item_colors[ITEMS] = {COLOR_DIM, COLOR_GOLD, 141, COLOR_CYAN};

/* Figures go in from the left, each only if all of it fits. */
struct line {
    const struct grid *grid;
    int x, end, gap;
};

static void add(struct line *line, const char *label, struct pen pen, const char *value)
{
    if (line->x + text_width(label) + text_width(value) > line->end)
        return;
    line->x = grid_text(line->grid, line->x, 0, pen_on_panel(COLOR_DIM), label);
    line->x = grid_text(line->grid, line->x, 0, pen, value) + line->gap;
}

static bool is_in_knockout(const struct world *world, int car)
{
    return modes[world->rules.mode].has_knockouts && world->progress[car].car_state == CAR_RACING;
}

static void add_place(struct line *line, const struct world *world, int car)
{
    const int place = world->progress[car].place;
    const int gap = line->gap;
    line->gap = 0;
    add(line, "", pen_black_on(place == 1 ? COLOR_GOLD : COLOR_TEXT),
        text_format(" %s ", number_ordinal(place).text).text);
    line->gap = gap;
    const int cars = is_in_knockout(world, car) ? knockout_cars_left(world) : world->car_count;
    add(line, "/", pen_on_panel(COLOR_DIM), number_grouped(cars).text);
}

static void add_clock(struct line *line, const struct world *world, int car)
{
    const struct progress *progress = &world->progress[car];
    const double time =
        laps_has_time(world, car) ? progress->lap_began : real_max(world_time(world), 0);
    if (modes[world->rules.mode].ranking == RANK_BY_DRIFT) {
        const double left = real_max(laps_time_limit(world) - time, 0);
        add(line, "LEFT ", pen_on_panel(left < LOW_TIME_S ? COLOR_RED : COLOR_WHITE),
            text_format("%5s", number_time(left).text).text);
        add(line, "SCORE ", pen_on_panel(COLOR_GOLD),
            number_grouped(world->drifts[car].score).text);
    } else {
        add(line, line->gap > 2 ? "TIME " : "", pen_on_panel(COLOR_WHITE),
            text_format("%5s", number_time(time).text).text);
    }
}

static void draw_slot(struct line *line, const struct world *world, int car)
{
    const struct slot *slot = &world->slots[car];
    const enum item item = slot->roulette_ticks
                               ? (enum item)(1 + world->tick / ROULETTE_FLIP_TICKS % (ITEMS - 1))
                               : slot->item;
    const bool ready = item != ITEM_NONE && !slot->roulette_ticks;
    const struct pen pen =
        ready ? pen_black_on(item_colors[item]) : pen_on_panel(item_colors[item]);
    line->end -= SLOT_COLUMNS + 1;
    const struct grid box =
        grid_window(line->grid, (struct rect){line->end + 1, 0, SLOT_COLUMNS, 1});
    grid_printf(&box, 0, 0, pen, "[%*s]", SLOT_COLUMNS - 2, "");
    grid_text_centred(&box, 0, pen, item == ITEM_NONE ? "no item" : item_name(item));
}

/* Its initial stands for a label that does not fit. */
static void add_target(struct line *line, const struct scene_target *target)
{
    const char *value = target->value.text;
    const bool fits = line->x + text_width(target->label) + 1 + text_width(value) <= line->end;
    add(line, "", pen_on_panel(target->color),
        text_format(fits ? "%s %s" : "%.1s %s", target->label, value).text);
}

static void add_race(struct line *line, const struct view_scene *scene, int car, bool with_drift)
{
    const struct world *world = scene->world;
    const struct progress *progress = &world->progress[car];
    if (world->rules.items)
        draw_slot(line, world, car);
    if (world->car_count > 1)
        add_place(line, world, car);
    if (modes[world->rules.mode].has_laps)
        add(line, "LAP ", pen_on_panel(COLOR_WHITE),
            text_format("%d/%d", laps_current(world, car), world->rules.laps).text);
    else if (is_in_knockout(world, car))
        add(line, "NEXT OUT ",
            pen_on_panel(knockout_last_car(world) == car ? COLOR_RED : COLOR_WHITE),
            text_format("%2d", knockout_seconds_left(world)).text);
    add_clock(line, world, car);
    const double *gap = car < RULES_MAX_PLAYERS ? scene->ghost_gaps[car] : NULL;
    if (gap)
        add(line, "GHOST ", pen_on_panel(*gap > 0 ? COLOR_ORANGE : COLOR_GREEN),
            text_format("%+.2f", *gap).text);
    if (scene->target)
        add_target(line, scene->target);
    if (with_drift && world_time(world) > 0 && modes[world->rules.mode].ranking != RANK_BY_DRIFT)
        add(line, "DRIFT ", pen_on_panel(COLOR_TEXT),
            number_grouped(world->drifts[car].score).text);
    if (progress->laps > 0) {
        add(line, "BEST ", pen_on_panel(COLOR_GREEN), number_time(laps_best_time(progress)).text);
        add(line, "LAST ", pen_on_panel(COLOR_TEXT),
            number_time(progress->lap_times[progress->laps - 1]).text);
    }
}

/* A shot that is being reloaded is drawn as a growing glyph in the magazine. */
static void add_magazine(struct line *line, const struct pursuit_player *player, const char *label)
{
    static const char growing[] = "_.:!";
    char rounds[PURSUIT_MAGAZINE + 1] = "";
    for (int i = 0; i < PURSUIT_MAGAZINE; i++)
        rounds[i] = i < player->shots ? '|' : '_';
    if (player->shots < PURSUIT_MAGAZINE)
        rounds[int_max(player->shots, 0)] = growing[int_clamp(int_floor(player->reload * 4), 0, 3)];
    add(line, label, (struct pen){player->shots ? COLOR_GOLD : COLOR_RED, COLOR_PANEL, PEN_BOLD},
        text_format("[%s]", rounds).text);
}

static void add_pursuit(struct line *line, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const bool wide = line->gap > 2;
    add(line, "", pen_black_on(COLOR_TEXT),
        text_format(" WAVE %d ", int_max(world->pursuit.wave, 1)).text);
    if (car >= world->rules.players)
        return;
    const struct pursuit_player *player = &world->pursuit.players[car];
    char lives[2 * PURSUIT_LIVES + 1] = "";
    for (int i = 0; i < 2 * PURSUIT_LIVES; i++)
        lives[i] = (i / 2 < player->lives ? "<3" : "..")[i % 2];
    add(line, wide ? "LIVES " : "", (struct pen){COLOR_RED, COLOR_PANEL, PEN_BOLD}, lives);
    add_magazine(line, player, wide ? "SHOTS " : "");
    if (scene->target)
        add_target(line, scene->target);
    add(line, wide ? "SCORE " : "", pen_on_panel(COLOR_WHITE), number_grouped(player->score).text);
}

/* All of it, or else as far as its first comma, or else at least two words, or else nothing. */
static void draw_caption(const struct line *line, const char *caption)
{
    char shown[CAPTION_SIZE];
    text_copy(shown, sizeof shown, caption);
    if (line->x + text_width(shown) > line->end)
        shown[strcspn(shown, ",")] = '\0';
    while (line->x + text_width(shown) > line->end && strchr(shown, ' ') != strrchr(shown, ' '))
        *strrchr(shown, ' ') = '\0';
    if (line->x + text_width(shown) <= line->end)
        grid_text_right(line->grid, line->end, 0, pen_on_panel(COLOR_DIM), shown);
}

void status_line_draw(const struct grid *grid, const struct view_scene *scene, int car,
                      bool with_drift)
{
    struct line line = {grid, 0, grid->width, grid->width >= WIDE_COLUMNS ? 3 : 2};
    if (modes[scene->world->rules.mode].has_hunters)
        add_pursuit(&line, scene, car);
    else
        add_race(&line, scene, car, with_drift);
    /* In a narrow window the hints may leave it no space, and this line is short before the start.
     */
    if (scene->caption && !scene->split && grid->width < CAPTION_BELOW_COLUMNS &&
        scene->world->tick < COUNTDOWN_TICKS) {
        line.end--;
        draw_caption(&line, scene->caption);
    }
}

void status_line_draw_hints(const struct grid *grid, const struct view_scene *scene)
{
    const struct hint_style style = {.key = pen_on_panel(COLOR_WHITE),
                                     .text = pen_on_panel(COLOR_DIM)};
    struct line line = {grid, 1, grid->width - 1, 2};
    if (scene->options->fps_counter) {
        const struct formatted_text rate = text_format("%3d fps", scene->fps);
        line.end =
            grid_text_right(grid, line.end, 0, pen_on_panel(COLOR_GREEN), rate.text) - line.gap;
    }
    if (scene->hints)
        line.x = hints_draw(grid, line.x, line.end, style, scene->hints);
    if (scene->caption)
        draw_caption(&line, scene->caption);
}
