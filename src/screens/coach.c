#include "screens/results.h"

#include <stdlib.h>

#include "driftty/base/memory.h"
#include "driftty/draw/colors.h"
#include "driftty/draw/minimap.h"

/* A corner is timed from this far before it to this far after, unless the next begins sooner. */
#define APPROACH_M 25.0
#define EXIT_M 40.0
#define LEAST_EXIT_M 3.0 /* a corner's grade may come as the car leaves it */
#define LEAST_LOSS_S 0.1

/* The first laps of a long race stand for it. The expert has a standing start and a flying lap. */
enum { MOST_LAPS = 10, EXPERT_LAPS = 2 };

/* What one car did in a corner, over all its laps. */
struct corner_totals {
    int ticks, braking_ticks, boosting_ticks;
    int early, late, wall_hits, car_hits;
};

struct timed_corner {
    double from, to; /* metres along the lap */
    vec2 middle;
    struct corner_totals player, expert;
};

struct timed_lap {
    struct timed_corner *corners;
    int count;
    int laps, expert_laps; /* that the totals are of */
};

static struct timed_lap find_corners(const struct track *track, int laps)
{
    struct timed_lap lap = {.laps = laps, .expert_laps = int_min(laps, EXPERT_LAPS)};
    double end = 0;
    for (struct corner corner = corner_after(track, 0); corner.side && corner.entry < track->length;
         corner = corner_after(track, corner.end_gate)) {
        const double from = real_max(corner.entry - APPROACH_M, end + LEAST_EXIT_M);
        end = real_min(corner.exit, track->length);
        *LIST_PUSH(lap.corners, lap.count) = (struct timed_corner){
            from, end + EXIT_M, .middle = track_spot_at(track, (corner.entry + end) / 2).centre};
    }
    return lap;
}

/* The corner that holds a distance from the start, or null. */
static struct timed_corner *corner_at(const struct timed_lap *lap, const struct track *track,
                                      double distance)
{
    distance = fmod(distance, track->length);
    for (int i = lap->count - 1; i >= 0; i--)
        if (distance >= lap->corners[i].from)
            return distance < lap->corners[i].to ? &lap->corners[i] : NULL;
    return NULL;
}

static void add_step(struct corner_totals *totals, const struct world *world, int car,
                     const struct events *events)
{
    totals->ticks++;
    totals->braking_ticks += world->cars[car].command.brake > 0;
    totals->boosting_ticks += world->cars[car].boost.burning;
    for (const struct event *event = events->list; event < events->list + events->count; event++) {
        if (event->car != car)
            continue;
        totals->early += event->kind == EVENT_CORNER && event->value == CORNER_EARLY;
        totals->late += event->kind == EVENT_CORNER && event->value == CORNER_LATE;
        totals->wall_hits += event->kind == EVENT_WALL_HIT;
        totals->car_hits += event->kind == EVENT_CAR_HIT;
    }
}

/* Time spent going backwards counts for the corner where the car turned round. */
static void time_player(const struct timed_lap *lap, const struct race_session *session, int car)
{
    struct playback *playback = playback_new(session->replay, NULL);
    if (!playback)
        return;
    const struct world *world = &playback->world;
    double furthest = -INFINITY;
    for (int tick = 1; tick <= session->replay->ticks && world->progress[car].laps < lap->laps;
         tick++) {
        playback_seek(playback, tick);
        furthest = real_max(furthest, world->progress[car].distance);
        struct timed_corner *corner = corner_at(lap, &session->track, furthest);
        if (corner)
            add_step(&corner->player, world, car, &playback->events);
    }
    playback_free(playback);
}

/* False if the expert does not get round. */
static bool time_expert(const struct timed_lap *lap, const struct track *track, enum car_kind car)
{
    struct race *race = race_new_alone(track, car, DIFFICULTY_EXPERT, lap->expert_laps);
    const struct progress *progress = &race->world.progress[0];
    for (; !race->world.over; race_step(race, NULL)) {
        struct timed_corner *corner = corner_at(lap, track, progress->furthest);
        if (corner && progress->distance > 0 && progress->car_state == CAR_RACING)
            add_step(&corner->expert, &race->world, 0, &race->events);
    }
    const bool finished = progress->car_state == CAR_FINISHED;
    race_free(race);
    return finished;
}

/* Each says what was seen to happen there, and what to do about it. */
static const char *tip_for(const struct timed_corner *corner, int laps, int expert_laps)
{
    enum { NOTICEABLE_TICKS = TICKS_PER_SECOND / 4 };
    const struct corner_totals *player = &corner->player, *expert = &corner->expert;
    if (2 * player->late >= laps && player->late >= player->early)
        return "You turned in late at corner A. Start to turn before the road does.";
    if (2 * player->early >= laps)
        return "You turned in early at corner A. Wait longer, and come from the outside.";
    if (player->wall_hits > 0)
        return "You hit the wall at corner A. Brake a little before it, or turn harder.";
    if (player->braking_ticks / laps > expert->braking_ticks / expert_laps + NOTICEABLE_TICKS)
        return "You braked for longer at corner A than an expert does. Enter it faster.";
    if (expert->boosting_ticks / expert_laps > player->boosting_ticks / laps + NOTICEABLE_TICKS)
        return "An expert has more boost at corner A. Use yours as the road straightens.";
    if (player->car_hits > 0)
        return "You hit other cars at corner A. Pass them on the straight instead.";
    return "An expert is faster through corner A. Use the whole width of the road.";
}

static double loss_at(const struct timed_lap *lap, const struct timed_corner *corner)
{
    return TICK_S * ((double)corner->player.ticks / lap->laps -
                     (double)corner->expert.ticks / lap->expert_laps);
}

struct coach_review coach_review(const struct race_session *session)
{
    struct coach_review review = {0};
    const struct world *world = &session->race->world;
    const int car = race_session_own_car(session);
    const int laps = car == NO_CAR ? 0 : int_min(world->progress[car].laps, MOST_LAPS);
    if (laps == 0 || !session->replay || modes[world->rules.mode].ranking != RANK_BY_TIME)
        return review;
    const struct timed_lap lap = find_corners(&session->track, laps);
    if (lap.count > 0 && time_expert(&lap, &session->track, world->rules.models[car])) {
        time_player(&lap, session, car);
        review.tip = "You kept up with an expert through every corner.";
    }
    while (review.tip && review.count < COACH_CORNERS) {
        struct timed_corner *worst = lap.corners;
        for (struct timed_corner *corner = worst; corner < lap.corners + lap.count; corner++)
            if (loss_at(&lap, corner) > loss_at(&lap, worst))
                worst = corner;
        if (loss_at(&lap, worst) < LEAST_LOSS_S)
            break;
        if (review.count == 0)
            review.tip = tip_for(worst, laps, lap.expert_laps);
        review.corners[review.count++] =
            (struct costly_corner){worst->middle, loss_at(&lap, worst)};
        worst->player.ticks = 0;
    }
    free(lap.corners);
    return review;
}

void coach_draw(const struct coach_review *review, const struct track *track,
                enum raster_glyphs glyphs, const struct canvas *canvas, struct rect map_area,
                struct rect area)
{
    const struct grid map = grid_window(&canvas->grid, map_area);
    const struct camera camera = minimap_draw(&map, track, glyphs, pens[ROLE_TEXT].bg);
    for (int i = review->count - 1; i >= 0; i--) {
        const struct cell_index cell = camera_cell(&camera, review->corners[i].at);
        grid_put(&map, cell.x, cell.y, (uint32_t)('A' + i),
                 pen_black_on(i ? COLOR_CYAN : COLOR_PINK));
    }
    struct buffer text = {0};
    for (int i = 0; i < review->count; i++)
        buffer_printf(&text, i == 0 ? "You lost %.1fs a lap at %c%c" : " %.1fs at %c%c",
                      review->corners[i].seconds, 'A' + i, i + 1 < review->count ? ',' : '.');
    rect_cut_top(&area, canvas_paragraph(canvas, area, pens[ROLE_TEXT], buffer_text(&text)));
    canvas_paragraph(canvas, area, pens[ROLE_STRONG], review->tip);
    buffer_free(&text);
}
