#include "driftty/store/records.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/hash.h"
#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"

enum { MILLISECONDS = 1000 };

const char *const record_kind_names[RECORD_KINDS] = {"lap", "time", "drift", "pursuit", "knockout"};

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
static vec2 hash_road(uint64_t *hash, const struct track *track)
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
    const vec2 origin = hash_road(&hash, track);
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
    /* Beside nodes with heights, the hills are only scenery. */
    const bool own_heights = source_has_node_heights(source);
    if (source_has_heights(source) && !own_heights)
        hash_int(&hash, source->hills);
    for (int i = 0; own_heights && i < source->node_count; i++) {
        hash_real(&hash, source->nodes[i].height);
        hash_int(&hash, source->nodes[i].bridge);
    }
    return hash;
}

/* The title of a generated track gives its seed, layout and direction. */
static void describe_plan(struct buffer *label, const struct track_source *source,
                          const struct bubble_plan *plan)
{
    const struct bubble_plan usual = BUBBLE_DEFAULTS;
    buffer_printf(label, "seed%s", source->title + strcspn(source->title, " "));
    if (source->kind != TRACK_TILES)
        return;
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
        describe_plan(&label, &track->source, plan);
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
    *result =
        (struct record_result){.plan = race->plan, .player = player, .who.date = clock_today()};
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
    values[RECORD_LAP] = to_milliseconds(laps_best_time(progress));
    const bool finished = progress->car_state == CAR_FINISHED;
    const bool out_of_time = modes[mode].has_time_limit && progress->car_state == CAR_OUT;
    if (modes[mode].has_knockouts && progress->car_state != CAR_RACING)
        values[RECORD_KNOCKOUT] = floor(real_max(progress->furthest, 0));
    else if (finished && modes[mode].ranking != RANK_BY_DRIFT)
        values[RECORD_TIME] = to_milliseconds(progress->lap_began);
    if ((finished && modes[mode].scores_drift) || out_of_time)
        values[RECORD_DRIFT] = world->drifts[player].score;
    return values[RECORD_LAP] > 0 || values[RECORD_DRIFT] > 0 || values[RECORD_KNOCKOUT] > 0;
}

struct record_category records_category(enum record_kind kind, const struct race_plan *plan,
                                        int player)
{
    const struct rules *rules = &plan->rules;
    struct record_category category = {.kind = kind,
                                       .rules_version = RULES_VERSION,
                                       .car = rules->models[player],
                                       .items = rules->items};
    if (kind == RECORD_LAP)
        return category;
    category.mode = modes[rules->mode].is_series ? MODE_RACE : rules->mode;
    category.laps = modes[rules->mode].has_laps ? rules->laps : 0;
    category.cars = rules->cars;
    category.mixed = plan->mixed && rules->cars > rules->players;
    if (kind == RECORD_PURSUIT || rules->cars > 1)
        category.difficulty = plan->difficulty;
    return category;
}

static bool same_category(const struct record_category *a, const struct record_category *b)
{
    return a->kind == b->kind && a->rules_version == b->rules_version && a->mode == b->mode &&
           a->laps == b->laps && a->cars == b->cars && a->difficulty == b->difficulty &&
           a->items == b->items && a->car == b->car && a->mixed == b->mixed;
}

struct record_table *track_records_find(const struct track_records *stored,
                                        const struct record_category *category)
{
    for (int i = stored->table_count - 1; i >= 0; i--)
        if (same_category(&stored->tables[i].category, category))
            return &stored->tables[i];
    return NULL;
}

/* The present rules first, then by car and by kind, and otherwise in the order of being raced. */
static bool stays_above(const struct record_category *older, const struct record_category *added)
{
    if (older->rules_version != added->rules_version)
        return older->rules_version > added->rules_version;
    return older->car != added->car ? older->car < added->car : older->kind <= added->kind;
}

static struct record_table *add_table(struct track_records *stored,
                                      const struct record_category *category)
{
    struct record_table *table = LIST_PUSH(stored->tables, stored->table_count);
    for (; table > stored->tables && !stays_above(&table[-1].category, category); table--)
        table[0] = table[-1];
    *table = (struct record_table){.category = *category};
    return table;
}

int track_records_enter(struct track_records *stored, const struct record_category *category,
                        const struct record_entry *entry)
{
    struct record_table *table = track_records_find(stored, category);
    if (!table)
        table = add_table(stored, category);
    const double sign = record_is_time(category->kind) ? -1 : 1;
    int at = table->count;
    while (at > 0 && sign * entry->value > sign * table->entries[at - 1].value)
        at--;
    if (at == RECORDS_KEPT)
        return 0;
    if (table->count < RECORDS_KEPT)
        (void)LIST_PUSH(table->entries, table->count);
    for (int i = table->count - 1; i > at; i--)
        table->entries[i] = table->entries[i - 1];
    table->entries[at] = *entry;
    return at + 1;
}

void track_records_free(struct track_records *stored)
{
    for (int i = 0; i < stored->table_count; i++)
        free(stored->tables[i].entries);
    free(stored->tables);
    stored->tables = NULL;
    stored->table_count = 0;
}

static void add_label(struct track_records *stored, const struct record_track *track)
{
    if (!track->generated || stored->track.generated || !stored->track.label[0])
        stored->track = *track;
    for (int i = 0; i < stored->label_count; i++)
        if (strcmp(stored->labels[i], track->label) == 0)
            return;
    stored->label_count = int_min(stored->label_count + 1, RECORDS_MAX_LABELS);
    const int last = stored->label_count - 1;
    if (!track->generated)
        memmove(stored->labels + 1, stored->labels, (size_t)last * sizeof *stored->labels);
    text_copy(stored->labels[track->generated ? last : 0], SOURCE_NAME_SIZE, track->label);
}

void track_records_add_result(struct track_records *stored, const struct record_track *track,
                              const struct record_result *result, struct record_outcome *outcome)
{
    add_label(stored, track);
    stored->results = int_max(stored->results, stored->table_count > 0) + 1;
    stored->date = result->who.date;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        if (result->values[kind] <= 0)
            continue;
        const struct record_category category =
            records_category((enum record_kind)kind, &result->plan, result->player);
        const struct record_table *table = track_records_find(stored, &category);
        struct record_entry entry = result->who;
        entry.value = result->values[kind];
        outcome->previous[kind] = table ? table->entries[0].value : 0;
        outcome->ranks[kind] = track_records_enter(stored, &category, &entry);
        if (kind == RECORD_LAP)
            best_sectors_merge(&track_records_find(stored, &category)->sectors, &result->sectors);
    }
}
