#include "driftty/hud/hud.h"

#include "driftty/draw/colors.h"

/* Guided steering takes a press at any time after the first, and one that answers the second is
 * well timed. */
#define SHOWN_S 1.9
#define LIT_S 1.1
/* A slower car is taken to be about to go this fast. */
#define SLOW_MPS 15.0
/* A slower car that heads this far from the road has yet to get round the last bend. */
#define ACROSS_ROAD_RAD (45 * TRIG_DEGREE)
/* A bend is as sharp as the most that it turns in any stretch of this length. */
#define STRETCH_M 60.0
#define STRETCH_STEP_M 6.0

/* The columns on each side of the middle are left to the notices. */
enum { CHEVRON_ROWS = 3, CHEVRON_COLUMNS = 5, LEAST_COLUMNS = 13, FROM_MIDDLE = 13 };

static const struct {
    const char *word;
    double least_turn; /* radians */
    uint8_t color;
} sharpnesses[BEND_SHARPNESSES] = {
    [BEND_GENTLE] = {"gentle", 0, COLOR_GREEN},
    [BEND_SHARP] = {"sharp", 55 * TRIG_DEGREE, COLOR_GOLD},
    [BEND_HAIRPIN] = {"hairpin", 110 * TRIG_DEGREE, COLOR_RED},
};

/* To the left, and to the right. */
static const char *const chevrons[VIEW_STYLES][2][CHEVRON_ROWS] = {
    [VIEW_STYLE_ASCII] = {{"  //", " << ", "  \\\\"}, {"\\\\  ", " >> ", "//  "}},
    [VIEW_STYLE_BLOCKS] = {{"  ▄▄", "▄█▀ ", " ▀█▄"}, {"▄▄  ", " ▀█▄", "▄█▀ "}},
};

static enum bend_sharpness sharpness_of(const struct track *track, struct corner bend)
{
    enum bend_sharpness sharpness = BEND_GENTLE;
    for (int step = 0; bend.entry + step * STRETCH_STEP_M < bend.exit; step++) {
        const double from = bend.entry + step * STRETCH_STEP_M;
        const double turn =
            fabs(trig_between(corner_road_course(track, from, 1),
                              corner_road_course(track, real_min(from + STRETCH_M, bend.exit), 1)));
        while (sharpness < BEND_HAIRPIN && turn >= sharpnesses[sharpness + 1].least_turn)
            sharpness++;
    }
    return sharpness;
}

/* A replay's world has distances but no gates. */
static void find_bend(struct bend_arrow *arrow, const struct track *track, double distance)
{
    const int gate = track_spot_at(track, distance).gate +
                     int_floor(distance / track->length) * track->gate_count;
    arrow->bend = corner_after(track, gate);
    if (arrow->bend.side && arrow->bend.entry <= distance)
        arrow->bend = corner_after(track, arrow->bend.end_gate);
    arrow->from = distance;
    arrow->until = arrow->bend.side ? arrow->bend.entry : (double)INFINITY;
    arrow->sharpness = sharpness_of(track, arrow->bend);
}

static bool is_across_road(const struct world *world, int car)
{
    const vec2 road = track_gate(world->track, world->progress[car].gate)->direction;
    return world_speed(world, car) < SLOW_MPS &&
           fabs(trig_between(world->cars[car].facing, road)) > ACROSS_ROAD_RAD;
}

void bend_arrow_update(struct bend_arrow *arrow, const struct world *world, int car)
{
    const struct progress *progress = &world->progress[car];
    arrow->state = BEND_ARROW_HIDDEN;
    if (world->track->gate_count == 0 || world_time(world) < 0 ||
        progress->car_state != CAR_RACING || laps_wrong_way(progress) || is_across_road(world, car))
        return;
    if (progress->distance < arrow->from || progress->distance >= arrow->until)
        find_bend(arrow, world->track, progress->distance);
    const double due_in =
        (arrow->until - progress->distance) / real_max(world_speed(world, car), SLOW_MPS);
    if (due_in < SHOWN_S)
        arrow->state = due_in < LIT_S ? BEND_ARROW_LIT : BEND_ARROW_SHOWN;
}

void bend_arrow_draw(const struct bend_arrow *arrow, const struct grid *grid, enum view_style style,
                     const char *prompt)
{
    if (arrow->state == BEND_ARROW_HIDDEN)
        return;
    const bool lit = arrow->state == BEND_ARROW_LIT;
    const bool left = arrow->bend.side < 0;
    const uint8_t color = sharpnesses[arrow->sharpness].color;
    const struct pen pen = lit ? pen_black_on(color) : (struct pen){color, COLOR_PANEL, PEN_BOLD};
    const char *text = lit && prompt ? prompt : sharpnesses[arrow->sharpness].word;
    const int count = (int)arrow->sharpness + 1;
    const int width =
        int_max(int_max(count * CHEVRON_COLUMNS + 1, text_width(text) + 2), LEAST_COLUMNS);
    const int margin = int_max(grid->width / 2 - FROM_MIDDLE - width, 0);
    const struct grid sign =
        grid_window(grid, (struct rect){left ? margin : grid->width - margin - width, 0, width,
                                        CHEVRON_ROWS + 1});
    grid_clear(&sign, pen);
    for (int i = 0; i < count; i++)
        for (int row = 0; row < CHEVRON_ROWS; row++)
            grid_text(&sign, (width + 1 + (2 * i - count) * CHEVRON_COLUMNS) / 2, row, pen,
                      chevrons[style][!left][row]);
    grid_text_centred(&sign, CHEVRON_ROWS, pen, text);
}
