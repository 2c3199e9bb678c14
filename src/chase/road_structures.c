#include "chase/layers.h"

#include "driftty/draw/colors.h"

#define BARRIER_M 1.1
#define BARRIER_STRIPE_M 16.0
#define OBSTACLE_M 2.2
/* A far barrier is drawn taller, so that it stays an unbroken line. */
#define LEAST_BARRIER_SAMPLES 2.4
#define LEAST_UNFADED_SCALE 1.7
#define LEAST_STRIPED_SCALE 3.2 /* samples a metre */

#define BOARD_GAP_M 16.0
#define BOARD_RADIUS_M 70.0 /* a wider bend needs no warning */
#define BOARD_HALF_WIDTH_M 1.9
#define BOARD_BOTTOM_M 1.2
#define BOARD_TOP_M 4.0
#define BOARD_APPROACH_M 25.0
#define LEAST_BOARD_SCALE 1.6
#define LEAST_CHEVRON_SCALE 7.0

/* The road that the player is about to drive. Other barriers are faint, so that they do not merge
 * with its own. */
#define OWN_ROAD_BEHIND_M 60.0
#define OWN_ROAD_AHEAD_M 170.0

/* Behind a crest even a wide bend has boards, which are lifted into sight. */
#define HIDDEN_RADIUS_M 150.0
#define HIDDEN_AHEAD_M 130.0
#define HIDDEN_BOARD_SCALE 3.0

#define DECK_M 1.2
#define PIER_GAP_M 24.0
#define PIER_TOP_M 3.2 /* above the deck */
#define PIER_HALF_WIDTH_M 0.9

/* The gantry's beam is just above the camera, within these heights, so it never hides the road. */
#define LOWEST_BEAM_M 6.5
#define HIGHEST_BEAM_M 15.0
#define BEAM_M 3.6
#define POST_M 1.2
#define LAMP_RADIUS_M 1.5

enum { LAMPS = COUNTDOWN_TICKS / TICKS_PER_SECOND, COLOR_CONCRETE = 250, COLOR_UNDERSIDE = 235 };

static double metres_ahead(const struct road *road, const struct gate *gate)
{
    const double ahead = gate->distance - road->distance + OWN_ROAD_BEHIND_M;
    return ahead - floor(ahead / road->track->length) * road->track->length - OWN_ROAD_BEHIND_M;
}

static void draw_barrier(const struct road *road, struct segment wall, double distance, bool own)
{
    const double scale = projection_scale(road->projection, wall.a);
    const bool far = scale < (own ? LEAST_UNFADED_SCALE : LEAST_STRIPED_SCALE);
    if (!own && scale < LEAST_UNFADED_SCALE)
        return;
    const bool other =
        road->striped && scale >= LEAST_STRIPED_SCALE && int_floor(distance / BARRIER_STRIPE_M) % 2;
    projection_wall(road->projection, wall, 0, real_max(BARRIER_M, LEAST_BARRIER_SAMPLES / scale),
                    (struct paint){.color = far ? road->colors->far_barrier
                                                : road->colors->barrier_stripes[other],
                                   .glyph = '=',
                                   .emphasis = !far && scale < LEAST_STRIPED_SCALE});
}

static void draw_barriers(const struct road *road, const struct road_strip *strip)
{
    const struct gate *gate = strip->gate, *next = strip->next;
    const bool own = metres_ahead(road, gate) < OWN_ROAD_AHEAD_M;
    draw_barrier(road, (struct segment){gate->left, next->left}, gate->distance, own);
    draw_barrier(road, (struct segment){gate->right, next->right}, gate->distance, own);
}

static void draw_obstacle_side(const struct road *road, struct segment wall)
{
    const struct material material = material_of(road->colors->barrier_stripes[1]);
    const bool lit = fabs(wall.b.x - wall.a.x) > fabs(wall.b.y - wall.a.y);
    projection_wall(road->projection, wall, 0, OBSTACLE_M,
                    (struct paint){lit ? material.top : material.end, '#', .emphasis = 1});
}

/* In stripes, which follow the ground. Only those that may be in sight are drawn. */
static void draw_long_wall(const struct road *road, struct segment wall, bool barrier)
{
    const double length = vec_distance(wall.a, wall.b);
    const double nearest = segment_fraction(wall, road->projection->at) * length;
    const double draw_distance = 2 * road->projection->draw_distance;
    for (int i = int_floor(real_max(nearest - draw_distance, 0) / BARRIER_STRIPE_M);
         i * BARRIER_STRIPE_M < real_min(nearest + draw_distance, length); i++) {
        const struct segment stripe = {
            vec_lerp(wall.a, wall.b, i * BARRIER_STRIPE_M / length),
            vec_lerp(wall.a, wall.b, real_min((i + 1) * BARRIER_STRIPE_M / length, 1))};
        if (!projection_shows(road->projection, stripe.a, BARRIER_STRIPE_M))
            continue;
        if (barrier)
            draw_barrier(road, stripe, (i + 0.5) * BARRIER_STRIPE_M, true);
        else
            draw_obstacle_side(road, stripe);
    }
}

static void draw_walls(const struct road *road)
{
    const struct track *track = road->track;
    const struct box bounds = projection_bounds(road->projection);
    FOR_EACH_NEAR (i, &track->wall_index, bounds)
        if (i >= track->barrier_count || track->gate_count == 0)
            draw_long_wall(road, track->walls[i], i < track->barrier_count);
    FOR_EACH_NEAR (i, &track->obstacle_index, bounds)
        projection_top(road->projection, track->obstacles[i], OBSTACLE_M,
                       (struct paint){.color = road->colors->barrier_stripes[0], .glyph = ':'});
}

/* The point that far outside the gate's end, on the right for a `side` of 1 and the left for -1. */
static vec2 outside(const struct gate *gate, int side, double metres)
{
    return road_beside(gate, side > 0 ? gate->right : gate->left, side * metres);
}

/* Whether one of some things that stand at even gaps along the road falls in the strip. */
static bool is_due(const struct road_strip *strip, double gap)
{
    return int_floor(strip->gate->distance / gap) != int_floor(strip->next->distance / gap);
}

/* They stand at even gaps and on either side of a road below, and never on it. */
static void draw_pier(const struct road *road, const struct road_strip *strip, int side)
{
    const struct ground *ground = &road->projection->ground;
    const double half = PIER_HALF_WIDTH_M;
    const vec2 first = outside(strip->gate, side, half), second = outside(strip->next, side, half);
    const bool blocked = track_encloses(road->track, first);
    if (blocked == track_encloses(road->track, second) && (blocked || !is_due(strip, PIER_GAP_M)))
        return;
    const vec2 at = blocked ? second : first;
    const double foot =
        real_max(ground_height(ground, at), ground->lowest) - strip->gate->height - DECK_M;
    const struct solid pier[MODEL_SOLIDS] = {
        BOX(SOLID_BOX, 0, foot, PIER_TOP_M, -half, half, half, 0)};
    const struct material concrete = material_of(COLOR_CONCRETE);
    model_draw(road->projection, pier, &concrete,
               &(struct model_pose){at, strip->gate->forward, .size = 1});
}

/* A tray, in which the road then lies. */
void road_draw_deck(const struct road *road, const struct road_strip *strip)
{
    if (!strip->gate->deck)
        return;
    const struct polygon outline = {strip->corners, COUNT_OF(strip->corners)};
    projection_top(road->projection, outline, -DECK_M, (struct paint){.color = COLOR_UNDERSIDE});
    for (int side = -1; side <= 1; side += 2) {
        projection_wall(road->projection, polygon_edge(outline, side + 1), -DECK_M, 0,
                        (struct paint){COLOR_CONCRETE, '#', .emphasis = 1});
        draw_pier(road, strip, side);
    }
}

/* Two slanted bars just in front of a board, which point right when `side` is 1 and left for -1. */
static void draw_chevron(const struct projection *projection, vec2 middle, vec2 away, int side)
{
    const double half = BOARD_HALF_WIDTH_M * 0.36, tip = side * BOARD_HALF_WIDTH_M * 0.45;
    const double heights[] = {BOARD_BOTTOM_M, (BOARD_BOTTOM_M + BOARD_TOP_M) / 2, BOARD_TOP_M};
    const vec2 front = vec_step(middle, away, -0.1), right = vec_right(away);
    for (int bar = 0; bar < 2; bar++) {
        const double low = bar ? tip : -tip, high = -low;
        const struct camera_point corners[] = {
            projection_point(projection, vec_step(front, right, low - half), heights[bar]),
            projection_point(projection, vec_step(front, right, high - half), heights[bar + 1]),
            projection_point(projection, vec_step(front, right, high + half), heights[bar + 1]),
            projection_point(projection, vec_step(front, right, low + half), heights[bar])};
        projection_face(projection, corners, (struct paint){.color = COLOR_BLACK, .emphasis = 1});
    }
}

/* How far a board at that point must be lifted to show over a crest on the road ahead. */
static double lift_over_crest(const struct road *road, const struct gate *gate, vec2 at)
{
    const double ahead = metres_ahead(road, gate);
    if (ahead < 0 || ahead > HIDDEN_AHEAD_M || !track_has_heights(road->track))
        return 0;
    const double hidden = chase_camera_hidden_below(road->camera, &road->projection->ground, at);
    return real_max(hidden - track_height(road->track, road->projection->gate, at), 0);
}

/* On the outside of a bend, facing those who come up to it. It has no back. */
static void draw_board(const struct road *road, const struct road_strip *strip)
{
    const struct gate *gate = strip->gate;
    if (fabs(gate->curvature) < 1 / HIDDEN_RADIUS_M || !is_due(strip, BOARD_GAP_M))
        return;
    const int side = gate->curvature > 0 ? 1 : -1;
    const vec2 middle = outside(gate, -side, BOARD_HALF_WIDTH_M);
    const vec2 approach = track_spot_at(road->track, gate->distance - BOARD_APPROACH_M).centre;
    const vec2 sight = vec_unit(vec_sub(middle, road->projection->at));
    const double lift = lift_over_crest(road, gate, middle);
    const vec2 away = lift > 0 ? sight : vec_unit(vec_sub(middle, approach));
    const double scale = projection_scale(road->projection, middle);
    if (lift == 0 && (fabs(gate->curvature) < 1 / BOARD_RADIUS_M || vec_dot(sight, away) < 0.5 ||
                      scale < LEAST_BOARD_SCALE))
        return;
    const bool chevron = scale >= LEAST_CHEVRON_SCALE && !road->projection->ascii && lift == 0;
    const double size = lift > 0 ? real_max(HIDDEN_BOARD_SCALE / scale, 1) : 1;
    const vec2 across = vec_scale(vec_right(away), BOARD_HALF_WIDTH_M * size);
    const struct paint paint = {COLOR_GOLD, side > 0 ? '>' : '<',
                                .use = chevron ? PAINT_SHAPE : PAINT_SIGN, .emphasis = 1};
    projection_wall(road->projection,
                    (struct segment){vec_sub(middle, across), vec_add(middle, across)},
                    lift + BOARD_BOTTOM_M,
                    lift + BOARD_BOTTOM_M + (BOARD_TOP_M - BOARD_BOTTOM_M) * size, paint);
    if (chevron)
        draw_chevron(road->projection, middle, away, side);
}

static void draw_lamps(const struct projection *projection, const struct gate *gate, double bottom,
                       int tick)
{
    const vec2 panel = vec_step(gate->centre, gate->forward, -0.2),
               front = vec_step(panel, gate->forward, -0.5);
    const double half = LAMPS * 1.35 * LAMP_RADIUS_M;
    projection_wall(
        projection,
        (struct segment){road_beside(gate, panel, -half), road_beside(gate, panel, half)}, bottom,
        bottom + BEAM_M, (struct paint){.color = COLOR_BLACK});
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        const uint8_t color = tick >= COUNTDOWN_TICKS           ? 46
                              : tick >= lamp * TICKS_PER_SECOND ? COLOR_RED
                                                                : COLOR_RULE;
        const vec2 at = road_beside(gate, front, (lamp - (LAMPS - 1) / 2.0) * 2.6 * LAMP_RADIUS_M);
        projection_sphere(projection, projection_point(projection, at, bottom + BEAM_M / 2),
                          LAMP_RADIUS_M, (struct paint){color, '#', .emphasis = 1});
    }
}

static void draw_gantry(const struct road *road, int tick)
{
    const struct projection start = projection_on_road(road->projection, road->track, 0);
    const struct gate *gate = &road->track->gates[0];
    const double width = vec_distance(gate->left, gate->right), square = BEAM_M / 2;
    if (!projection_shows(&start, gate->centre, width))
        return;
    const double bottom =
        real_clamp(start.height - projection_point(&start, gate->centre, 0).height, LOWEST_BEAM_M,
                   HIGHEST_BEAM_M);
    for (int side = -1; side <= 1; side += 2)
        projection_wall(&start,
                        (struct segment){outside(gate, side, 0), outside(gate, side, POST_M)}, 0,
                        bottom + BEAM_M, (struct paint){COLOR_KERB, '#', .emphasis = 1});

    const bool chequered = projection_scale(&start, gate->centre) * square >= RASTER_CELL_HEIGHT;
    const int columns = chequered ? int_round(width / square) : 1;
    for (int i = 0; i < 2 * columns; i++) {
        const int column = i / 2, row = i % 2;
        const uint8_t color = chequered && (column + row) % 2 ? COLOR_BLACK : COLOR_INDEX_WHITE;
        projection_wall(
            &start,
            (struct segment){vec_lerp(gate->left, gate->right, (double)column / columns),
                             vec_lerp(gate->left, gate->right, (column + 1.0) / columns)},
            bottom + row * square, bottom + (row + 1) * square, (struct paint){.color = color});
    }
    draw_lamps(&start, gate, bottom, tick);
}

void road_draw_structures(const struct road *road, int tick)
{
    if (road->track->gate_count == 0 || road->track->wall_count > road->track->barrier_count)
        draw_walls(road);
    if (road->track->gate_count == 0)
        return;
    road_each_strip(road, draw_barriers);
    road_each_strip(road, draw_board);
    draw_gantry(road, tick);
}
