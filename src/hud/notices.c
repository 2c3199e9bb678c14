#include "driftty/hud/hud.h"

#include <stdarg.h>
#include <stdio.h>

#include "driftty/draw/colors.h"

enum { LAMPS = COUNTDOWN_TICKS / TICKS_PER_SECOND, GO_TICKS = TICKS_PER_SECOND * 2 / 3 };
enum { LAMP_COLUMNS = 7, LAMP_ROWS = 3, LAMP_PITCH = LAMP_COLUMNS + 2 };

static const char *const lamp_glyphs[VIEW_STYLES][LAMP_ROWS] = {
    [VIEW_STYLE_ASCII] = {" .---. ", "(     )", " '---' "},
    [VIEW_STYLE_BLOCKS] = {" ▄▄▄▄▄ ", "███████", " ▀▀▀▀▀ "},
};

/* Smaller chains come and go too often to be worth a notice. */
enum { LEAST_CHAIN = 10 };
enum { OUT_SHOWN_S = 2 };
enum { ROWS_PER_MARGIN = 14, TALL_PANE_ROWS = 40 };

static const int duration_ticks[NOTICE_SLOTS] = {2 * TICKS_PER_SECOND, 5 * TICKS_PER_SECOND / 2,
                                                 5 * TICKS_PER_SECOND / 4, TICKS_PER_SECOND};

static const struct {
    const char *word;
    uint8_t color;
} chain_grades[DRIFT_MAX_MULTIPLIER] = {
    {"DRIFT", COLOR_TEXT},        {"NICE DRIFT", COLOR_CYAN}, {"GREAT DRIFT", COLOR_GOLD},
    {"WILD DRIFT", COLOR_ORANGE}, {"LEGENDARY", COLOR_PINK},
};

/* Events that need only a fixed text, with the event's value between its two parts. */
static const struct {
    const char *before, *after;
    enum notice_slot slot;
    uint8_t color;
    double least; /* value */
} plain_notices[EVENT_KINDS] = {
    [EVENT_CHAIN_BANKED] = {"BANKED +", "", NOTICE_CHAIN, COLOR_GREEN, LEAST_CHAIN},
    [EVENT_CHAIN_LOST] = {"CHAIN LOST -", "", NOTICE_CHAIN, COLOR_RED, LEAST_CHAIN},
    [EVENT_BOOST_LOST] = {"BOOST LOST", NULL, NOTICE_DETAIL, COLOR_RED, BOOST_READY_CHARGE},
    [EVENT_OILED] = {"OIL!", NULL, NOTICE_HEADLINE, COLOR_PINK, 0},
    [EVENT_SPUN] = {"HIT BY A DART!", NULL, NOTICE_HEADLINE, COLOR_CYAN, 0},
    [EVENT_WAVE] = {"WAVE ", "", NOTICE_HEADLINE, COLOR_GOLD, 0},
    [EVENT_WAVE_CLEARED] = {"WAVE CLEARED +", "", NOTICE_HEADLINE, COLOR_GREEN, 0},
    [EVENT_HUNTER_DESTROYED] = {"HUNTER DOWN +", "", NOTICE_DETAIL, COLOR_GOLD, 0},
    [EVENT_LIFE_LOST] = {"RAMMED! ", " LEFT", NOTICE_HEADLINE, COLOR_RED, 1},
};

PRINTF_LIKE(2, 3)
static struct notice notice_of(uint8_t color, const char *format, ...)
{
    struct notice notice = {.color = color};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice.text, sizeof notice.text, format, arguments);
    va_end(arguments);
    return notice;
}

static void set_notice(struct notice *slots, enum notice_slot slot, int tick, struct notice notice)
{
    slots[slot] = notice;
    slots[slot].end_tick = tick + duration_ticks[slot];
}

/* The lap's time, against the best of those before it. */
static struct notice lap_notice(const struct progress *progress, double time)
{
    if (progress->laps < 2)
        return notice_of(COLOR_WHITE, "LAP 1  %s", number_time(time).text);
    double best = progress->lap_times[0];
    for (int lap = 1; lap < progress->laps - 1; lap++)
        best = real_min(best, progress->lap_times[lap]);
    return notice_of(time < best ? COLOR_GREEN : COLOR_ORANGE, "LAP %d  %s  %+.2f", progress->laps,
                     number_time(time).text, time - best);
}

static struct notice grade_corner(int *perfect_corners, double grade)
{
    *perfect_corners = grade == CORNER_PERFECT ? *perfect_corners + 1 : 0;
    if (*perfect_corners > 1)
        return notice_of(COLOR_GREEN, "PERFECT x%d", *perfect_corners);
    if (*perfect_corners == 1)
        return notice_of(COLOR_GREEN, "PERFECT");
    return grade == CORNER_EARLY ? notice_of(COLOR_CYAN, "EARLY") : notice_of(COLOR_ORANGE, "LATE");
}

static void handle_event(struct notices *notices, const struct world *world, int car,
                         const struct event *event)
{
    struct notice *slots = notices->cars[car];
    const char *before = plain_notices[event->kind].before;
    const char *after = plain_notices[event->kind].after;
    if (event->kind == EVENT_LAP) {
        set_notice(slots, NOTICE_DETAIL, world->tick,
                   lap_notice(&world->progress[car], event->value));
        if (world->progress[car].laps == world->rules.laps - 1)
            set_notice(slots, NOTICE_HEADLINE, world->tick, notice_of(COLOR_GOLD, "FINAL LAP"));
    } else if (event->kind == EVENT_CORNER) {
        set_notice(slots, NOTICE_GRADE, world->tick,
                   grade_corner(&notices->perfect_corners[car], event->value));
    } else if (before && event->value >= plain_notices[event->kind].least) {
        set_notice(slots, plain_notices[event->kind].slot, world->tick,
                   notice_of(plain_notices[event->kind].color, "%s%s%s", before,
                             after ? number_grouped(int_round(event->value)).text : "",
                             after ? after : ""));
    }
}

void notices_observe(struct notices *notices, const struct world *world,
                     const struct events *events)
{
    for (int i = 0; i < events->count; i++) {
        const struct event *event = &events->list[i];
        for (int car = 0; car < world->car_count; car++)
            if (event->car == car || event->car == NO_CAR)
                handle_event(notices, world, car, event);
    }
}

static struct notice active_notice(const struct notice *slots, enum notice_slot slot, int tick)
{
    return tick < slots[slot].end_tick ? slots[slot] : (struct notice){0};
}

/* Who has just gone out, or else who is about to. */
static struct notice knockout_news(const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const int last = knockout_last_car(world), seconds = knockout_seconds_left(world);
    if (last == NO_CAR)
        return (struct notice){0};
    for (int other = 0; other < world->car_count; other++) {
        const struct progress *progress = &world->progress[other];
        if (progress->car_state == CAR_OUT && world_time(world) < progress->lap_began + OUT_SHOWN_S)
            return notice_of(COLOR_GOLD, "OUT: %s", scene->roster->names[other]);
    }
    if (seconds > KNOCKOUT_WARNING_S)
        return last == car ? notice_of(COLOR_ORANGE, "LAST: OUT IN %d", seconds)
                           : (struct notice){0};
    return last == car ? notice_of(COLOR_RED, "!! LAST: OUT IN %d !!", seconds)
                       : notice_of(COLOR_TEXT, "%s OUT IN %d", scene->roster->names[last], seconds);
}

/* A lasting state, such as the wrong way, takes priority over a timed notice. */
static struct notice headline(const struct notice *slots, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    const struct progress *progress = &world->progress[car];
    if (modes[world->rules.mode].has_hunters) {
        if (car < world->rules.players && world->pursuit.players[car].lives == 0)
            return notice_of(COLOR_RED, "WRECKED");
    } else if (progress->car_state == CAR_FINISHED) {
        return notice_of(COLOR_WHITE, "*  FINISH  %s  *",
                         world->car_count > 1 ? number_ordinal(progress->place).text
                                              : number_time(progress->lap_began).text);
    } else if (progress->car_state == CAR_OUT) {
        return modes[world->rules.mode].has_knockouts
                   ? notice_of(COLOR_RED, "KNOCKED OUT  %s", number_ordinal(progress->place).text)
                   : notice_of(COLOR_RED, "TIME UP");
    } else if (laps_wrong_way(progress)) {
        return notice_of(COLOR_RED, "!! WRONG WAY !!");
    }
    const struct notice news = knockout_news(scene, car);
    return news.text[0] ? news : active_notice(slots, NOTICE_HEADLINE, world->tick);
}

/* A split against the best lap on record, unless there is later news. */
static struct notice detail(const struct notice *slots, const struct view_scene *scene, int car)
{
    const struct splits *splits = car < RULES_MAX_PLAYERS ? scene->splits[car] : NULL;
    const int tick = scene->world->tick;
    const struct notice other = active_notice(slots, NOTICE_DETAIL, tick);
    if (!splits || splits->gap == 0 || tick >= splits->tick + duration_ticks[NOTICE_DETAIL] ||
        other.end_tick > splits->tick + duration_ticks[NOTICE_DETAIL])
        return other;
    const int sector = splits->passed % SECTORS;
    const uint8_t color = splits->gap < 0 ? COLOR_GREEN : COLOR_ORANGE;
    if (sector == 0)
        return notice_of(color, "LAP %d  %s  %+.2f", splits->passed / SECTORS,
                         number_time(splits->time).text, splits->gap);
    return notice_of(splits->best_sector ? COLOR_PINK : color, "SPLIT %d  %+.2f%s", sector,
                     splits->gap, splits->best_sector ? " *" : "");
}

static struct notice footer(const struct notice *slots, const struct world *world, int car)
{
    const struct drift *drift = &world->drifts[car];
    if (modes[world->rules.mode].has_guns && car < world->rules.players) {
        const struct pursuit_player *player = &world->pursuit.players[car];
        if (player->lives > 0 && player->shots == 0)
            return notice_of(COLOR_GOLD, "DRIFT TO RELOAD");
        return player->chain > 1 ? notice_of(COLOR_PINK, "CHAIN x%d", player->chain)
                                 : (struct notice){0};
    }
    if (drift->chain >= LEAST_CHAIN) {
        const int multiplier = int_clamp(drift_multiplier(drift), 1, DRIFT_MAX_MULTIPLIER);
        return notice_of(chain_grades[multiplier - 1].color, "%s x%d  +%s",
                         chain_grades[multiplier - 1].word, multiplier,
                         number_grouped(int_floor(drift->chain)).text);
    }
    return active_notice(slots, NOTICE_CHAIN, world->tick);
}

static struct notice countdown(int tick)
{
    return tick < COUNTDOWN_TICKS ? notice_of(COLOR_RED, "  %d  ", LAMPS - tick / TICKS_PER_SECOND)
                                  : notice_of(COLOR_GREEN, " GO! ");
}

static void draw_start_lights(const struct grid *grid, enum view_style style, int y, int tick)
{
    const int left = (grid->width - LAMPS * LAMP_PITCH) / 2;
    grid_fill(grid, (struct rect){left, y, LAMPS * LAMP_PITCH, LAMP_ROWS}, ' ',
              pen_on_panel(COLOR_DIM));
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        const int x = left + 1 + lamp * LAMP_PITCH;
        const bool lit = tick >= lamp * TICKS_PER_SECOND;
        const struct notice count =
            countdown(tick < COUNTDOWN_TICKS ? lamp * TICKS_PER_SECOND : tick);
        for (int row = 0; row < LAMP_ROWS; row++)
            grid_text(grid, x, y + row, pen_bold_over(lit ? count.color : COLOR_RULE),
                      lamp_glyphs[style][row]);
        if (lit)
            grid_text(grid, x + 1, y + 1, pen_black_on(count.color), count.text);
    }
}

enum side { SIDE_LEFT, SIDE_MIDDLE, SIDE_RIGHT };

static void draw_line(const struct grid *grid, int y, enum side side, struct notice notice,
                      bool highlighted)
{
    const struct pen pen = highlighted ? pen_black_on(notice.color)
                                       : (struct pen){notice.color, COLOR_PANEL, PEN_BOLD};
    const int pad = highlighted ? 2 : 1;
    const int spare = grid->width - text_width(notice.text) - 2 * pad;
    if (notice.text[0])
        grid_printf(grid, spare * (int)side / SIDE_RIGHT, y, pen, "%*s%s%*s", pad, "", notice.text,
                    pad, "");
}

void notices_draw(const struct notices *notices, const struct grid *grid,
                  const struct view_scene *scene, int pane)
{
    const struct world *world = scene->world;
    const int car = scene->follow[pane];
    /* The chase view of a road has the lamps on its gantry. */
    const bool lamps = scene->options->kind == VIEW_OVERHEAD || world->track->gate_count == 0;
    const struct notice *slots = notices->cars[car];
    const int margin = grid->height / ROWS_PER_MARGIN;
    if (world->tick >= COUNTDOWN_TICKS + GO_TICKS) {
        draw_line(grid, margin, SIDE_MIDDLE, headline(slots, scene, car), true);
        draw_line(grid, margin + 1, SIDE_MIDDLE, detail(slots, scene, car), false);
    } else if (lamps) {
        draw_start_lights(grid, scene->options->style, margin, world->tick);
    } else {
        draw_line(grid, 0, SIDE_MIDDLE, countdown(world->tick), true);
    }
    const enum side side = grid->height >= TALL_PANE_ROWS ? SIDE_MIDDLE
                           : pane > 0                     ? SIDE_RIGHT
                                                          : SIDE_LEFT;
    draw_line(grid, grid->height - 1 - margin, side, footer(slots, world, car), false);
}

void notices_draw_grade(const struct notices *notices, const struct grid *grid,
                        const struct world *world, int car)
{
    /* Above the headline it hides no road. A low pane has no such row. */
    const int margin = grid->height / ROWS_PER_MARGIN;
    draw_line(grid, margin ? margin - 1 : 2, SIDE_MIDDLE,
              active_notice(notices->cars[car], NOTICE_GRADE, world->tick), true);
}

/* A mark and an arrow where the line from the car to the target leaves the pane. */
static void point_at(const struct viewport *viewport, vec2 from, vec2 target, char mark,
                     struct pen pen)
{
    if (viewport_shows(viewport, target, 0))
        return;
    const struct box sight = camera_bounds(&viewport->camera);
    const vec2 offset = vec_sub(target, from);
    const vec2 space = {offset.x > 0 ? sight.max.x - from.x : from.x - sight.min.x,
                        offset.y > 0 ? sight.max.y - from.y : from.y - sight.min.y};
    const bool sideways = space.x * fabs(offset.y) < space.y * fabs(offset.x);
    const double fraction = sideways ? space.x / fabs(offset.x) : space.y / fabs(offset.y);
    const char arrow = stroke_arrow(sideways ? vec(offset.x, 0) : vec(0, offset.y));
    const struct grid *grid = &viewport->grid;
    const struct cell_index at = camera_cell(&viewport->camera, vec_step(from, offset, fraction));
    grid_printf(grid, int_clamp(at.x - 1, 0, grid->width - 2), int_clamp(at.y, 0, grid->height - 1),
                pen, "%c%c", arrow == '<' ? arrow : mark, arrow == '<' ? mark : arrow);
}

void edge_arrows_draw(const struct viewport *viewport, const struct view_scene *scene, int car)
{
    const struct world *world = scene->world;
    if (world->track->gate_count > 0)
        return;
    const vec2 from = world->bodies[car].position;
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.spawns[i].ticks > 0)
            point_at(viewport, from, world->pursuit.spawns[i].at, '!', pen_black_on(COLOR_GOLD));
    for (int other = 0; other < world->car_count; other++) {
        const struct livery livery = scene_livery(scene, other);
        if (other != car && world_has(world, other))
            point_at(viewport, from, world->bodies[other].position, livery.mark,
                     livery_badge(livery));
    }
}
