/* What a record is a record of: the track, the terms and the result. */
#include <inttypes.h>

#include "driftty/base/hash.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/store/records.h"

enum { MILLISECONDS = 1000 };

const char *const record_kind_names[RECORD_KINDS] = {"lap", "time", "drift", "pursuit"};

static void hash_points(uint64_t *hash, const vec2 *points, int count, vec2 origin)
{
    hash_int(hash, count);
    for (int i = 0; i < count; i++)
        hash_vec(hash, vec_sub(points[i], origin));
}

static void hash_spots(uint64_t *hash, const struct source_point *spots, int count, vec2 origin)
{
    hash_int(hash, count);
    for (int i = 0; i < count; i++)
        hash_vec(hash, vec_sub(spots[i].at, origin));
}

/* Returns the point that the rest is measured from. A generated track moves when it is saved as a
 * file, and is the same track still. */
static vec2 hash_lanes(uint64_t *hash, const struct track *track)
{
    const struct track_source *source = &track->source;
    if (source->kind == TRACK_TILES) {
        hash_real(hash, source->tile_size);
        for (int i = 0; i < track->tile_count; i++)
            hash_int(hash, track->tiles[i].out);
        return tile_centre(track->tiles[0], source->tile_size);
    }
    if (source->kind == TRACK_CIRCUIT) {
        hash_real(hash, source->runoff);
        for (int i = 0; i < source->node_count; i++) {
            hash_vec(hash, source->nodes[i].at);
            hash_real(hash, source->nodes[i].width);
        }
    } else {
        hash_points(hash, source->boundary, source->boundary_count, vec(0, 0));
        hash_vec(hash, source->player.at);
        hash_spots(hash, source->hunters, source->hunter_count, vec(0, 0));
    }
    return vec(0, 0);
}

/* It digests what the author wrote, so that a better track builder orphans no records. */
uint64_t records_digest(const struct track *track)
{
    const struct track_source *source = &track->source;
    uint64_t hash = HASH_START;
    hash_int(&hash, source->kind);
    const vec2 origin = hash_lanes(&hash, track);
    hash_int(&hash, source->shape_count);
    for (int i = 0; i < source->shape_count; i++) {
        const struct source_shape *shape = &source->shapes[i];
        hash_int(&hash, shape->kind);
        hash_int(&hash, shape->kind == SHAPE_SURFACE ? (int)shape->surface : 0);
        hash_points(&hash, shape->points, shape->point_count, origin);
    }
    for (int i = 0; i < source->mover_count; i++) {
        const struct source_mover *mover = &source->movers[i];
        hash_points(&hash, (const vec2[]){mover->from, mover->to}, 2, origin);
        hash_real(&hash, mover->radius);
        hash_real(&hash, mover->period);
    }
    hash_spots(&hash, source->boxes, source->box_count, origin);
    return hash;
}

static void describe_plan(struct buffer *label, const struct bubble_plan *plan)
{
    const struct bubble_plan usual = BUBBLE_DEFAULTS;
    buffer_printf(label, "seed %" PRIu64, plan->seed);
    if (plan->width != usual.width || plan->height != usual.height)
        buffer_printf(label, ", %dx%d", plan->width, plan->height);
    if (plan->detour != usual.detour)
        buffer_printf(label, ", detour %s", number_real(plan->detour).text);
    if (plan->tile_size != usual.tile_size)
        buffer_printf(label, ", %s m tiles", number_real(plan->tile_size).text);
}

struct record_track records_track(const struct track *track, const struct bubble_plan *plan)
{
    struct record_track out = {.digest = records_digest(track), .generated = plan != NULL};
    struct buffer label = {0};
    if (plan)
        describe_plan(&label, plan);
    else
        buffer_add_text(&label, track->source.title[0] ? track->source.title : "Untitled");
    text_clean(out.label, sizeof out.label, buffer_text(&label), SOURCE_NAME_SIZE);
    buffer_free(&label);
    return out;
}

static double to_milliseconds(double seconds)
{
    return floor(seconds * MILLISECONDS + 0.5) / MILLISECONDS;
}

bool records_result(struct record_result *result, const struct race *race, int player,
                    const char *steering)
{
    *result = (struct record_result){.plan = race->plan, .who.date = clock_today()};
    text_copy(result->who.name, sizeof result->who.name, race->roster.names[player]);
    text_copy(result->who.steering, sizeof result->who.steering, steering);
    if (race->assisted)
        return false;

    const struct world *world = &race->world;
    const struct progress *progress = &world->progress[player];
    const enum mode mode = race->plan.rules.mode;
    double *values = result->values;
    if (modes[mode].ranking == RANK_BY_KILLS) {
        values[RECORD_PURSUIT] = world->pursuit.players[player].score;
        result->who.wave = world->pursuit.wave;
        return values[RECORD_PURSUIT] > 0;
    }
    values[RECORD_LAP] = to_milliseconds(progress_best_lap(progress));
    const bool finished = progress->car_state == CAR_FINISHED;
    const bool out_of_time = modes[mode].has_time_limit && progress->car_state == CAR_OUT;
    if (finished && modes[mode].ranking != RANK_BY_DRIFT)
        values[RECORD_TIME] = to_milliseconds(progress->lap_began);
    if ((finished && modes[mode].scores_drift) || out_of_time)
        values[RECORD_DRIFT] = world->drifts[player].score;
    return values[RECORD_LAP] > 0 || values[RECORD_DRIFT] > 0;
}

struct record_terms records_terms(enum record_kind kind, const struct race_plan *plan)
{
    const struct rules *rules = &plan->rules;
    struct record_terms terms = {
        .kind = kind, .rules_version = RULES_VERSION, .items = rules->items};
    if (kind == RECORD_LAP)
        return terms;
    terms.mode = modes[rules->mode].is_series ? MODE_RACE : rules->mode;
    terms.laps = kind == RECORD_PURSUIT ? 0 : rules->laps;
    terms.cars = rules->cars;
    if (kind == RECORD_PURSUIT || rules->cars > 1)
        terms.difficulty = plan->difficulty;
    return terms;
}
