#include "driftty/export/print.h"

#include <inttypes.h>

#include "driftty/base/number.h"
#include "driftty/export/track_export.h"

enum { TIME_DECIMALS = 3 };

static bool is_pursuit(const struct race *race)
{
    return modes[race->plan.rules.mode].has_hunters;
}

/* Hunters come and go, so a pursuit lists only its players. */
static int listed_car(const struct race *race, int place)
{
    return is_pursuit(race) ? place - 1 : race_car_in_place(race, place);
}

/* Null for what did not happen. */
static void add_time(struct json *json, const char *key, bool known, double seconds)
{
    json_add_rounded(json, key, known ? seconds : (double)NAN, TIME_DECIMALS);
}

static void add_car(struct json *json, const struct race *race, const struct cup *cup, int place)
{
    const struct world *world = &race->world;
    const int car = listed_car(race, place);
    const struct progress *progress = &world->progress[car];
    const bool finished = progress->car_state == CAR_FINISHED;
    const struct rival *character = roster_character(&world->rules, car);
    json_open_object(json, NULL);
    json_add_string(json, "name", character ? character->color : race->roster.names[car]);
    json_add_int(json, "place", place);
    json_add_bool(json, "finished", finished);
    add_time(json, "time", finished, progress->lap_began);
    json_open_array(json, "laps");
    for (int lap = 0; lap < progress->laps; lap++)
        add_time(json, NULL, true, progress->lap_times[lap]);
    json_close(json);
    json_add_int(json, "drift_score", world->drifts[car].score);
    json_add_int(json, "wall_hits", world->cars[car].wall_hits);
    json_add_int(json, "car_hits", world->cars[car].car_hits);
    json_add_int(json, "rescues", world->cars[car].rescues);
    json_add_string(json, "car", car_names[world->rules.models[car]]);
    json_add_int(json, "boosts", world->cars[car].boost.fired);
    json_add_string(json, "driver", race->roster.names[car]);
    if (is_pursuit(race)) {
        json_add_int(json, "score", world->pursuit.players[car].score);
        json_add_int(json, "kills", world->pursuit.players[car].kills);
    } else if (modes[race->plan.rules.mode].has_knockouts) {
        add_time(json, "out_at", progress->car_state == CAR_OUT, progress->lap_began);
    } else if (cup && modes[race->plan.rules.mode].is_series) {
        json_add_int(json, "points", cup->points[cup->rounds - 1][car]);
        json_add_int(json, "cup_points", cup_total(cup, car));
        json_add_int(json, "cup_place", cup_place(cup, car));
    }
    json_close(json);
}

static void add_hunters(struct json *json, const struct world *world)
{
    json_open_array(json, "hunters");
    for (int i = 0; i < world->track->source.hunter_count; i++) {
        const double reached = world->pursuit.reached[i];
        json_open_object(json, NULL);
        add_time(json, "reached", reached > 0, reached);
        json_close(json);
    }
    json_close(json);
}

void result_print_json(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    json_add_seed(&json, "seed", rules->seed);
    add_time(&json, "time", true, world_time(&race->world));
    json_add_digest(&json, "hash", world_hash(&race->world));
    json_add_string(&json, "mode", mode_names[rules->mode]);
    json_add_string(&json, "difficulty", difficulty_names[race->plan.difficulty]);
    json_add_bool(&json, "items", rules->items);
    if (modes[rules->mode].has_laps)
        json_add_int(&json, "laps", rules->laps);
    if (setup)
        track_json_origin(setup, race->world.track, &json);
    else
        json_add_string(&json, "title", race->world.track->source.title);
    if (is_pursuit(race) && !rules->parked)
        json_add_int(&json, "wave", race->world.pursuit.wave);
    json_open_array(&json, "cars");
    for (int place = 1; place <= rules->cars; place++)
        add_car(&json, race, cup, place);
    json_close(&json);
    if (rules->parked)
        add_hunters(&json, &race->world);
    json_finish(&json);
}

static void text_pursuit(const struct race *race, const char *driver, struct buffer *out)
{
    const struct world *world = &race->world;
    const struct pursuit_player *player = &world->pursuit.players[0];
    if (!world->rules.parked) {
        buffer_printf(out, "%s lasted %s, to wave %d: %d hunters destroyed, %s points\n", driver,
                      number_time(world_time(world)).text, world->pursuit.wave, player->kills,
                      number_grouped(player->score).text);
        return;
    }
    for (int i = 0; i < world->track->source.hunter_count; i++) {
        if (world->pursuit.reached[i] > 0)
            buffer_printf(out, "hunter %d reached the player in %.2f s\n", i + 1,
                          world->pursuit.reached[i]);
        else
            buffer_printf(out, "hunter %d did not arrive\n", i + 1);
    }
}

static void text_cars(const struct race *race, const struct cup *cup, struct buffer *out)
{
    const struct world *world = &race->world;
    const bool in_cup = cup && modes[world->rules.mode].is_series;
    buffer_printf(out, "pos  driver       time  best lap    drift  walls  cars  rescues%s\n",
                  in_cup ? "  points  total" : "");
    for (int place = 1; place <= world->rules.cars; place++) {
        const int car = listed_car(race, place);
        const struct progress *progress = &world->progress[car];
        const struct car *state = &world->cars[car];
        buffer_printf(out, "%3d  %-8s %8s  %8s %8s  %5d %5d  %7d", place, race->roster.names[car],
                      laps_has_time(world, car) ? number_time(progress->lap_began).text : "out",
                      progress->laps ? number_time(laps_best_time(progress)).text : "-",
                      number_grouped(world->drifts[car].score).text, state->wall_hits,
                      state->car_hits, state->rescues);
        if (in_cup)
            buffer_printf(out, "  %6d  %5d", cup->points[cup->rounds - 1][car],
                          cup_total(cup, car));
        buffer_add_char(out, '\n');
    }
}

void result_print_text(const struct race_setup *setup, const struct race *race,
                       const struct cup *cup, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    buffer_add_text(out, setup ? race_setup_heading(setup, race->world.track).text
                               : race->world.track->source.title);
    if (setup && (setup->track[0] || setup->day.text[0]))
        buffer_printf(out, ", seed %" PRIu64, setup->plan.rules.seed);
    buffer_printf(out, ": %s, ", mode_names[rules->mode]);
    if (modes[rules->mode].has_laps)
        buffer_printf(out, "%d lap%s, ", rules->laps, rules->laps == 1 ? "" : "s");
    buffer_printf(out, "%s%s, hash %016" PRIx64 "\n", difficulty_names[race->plan.difficulty],
                  rules->items ? ", items" : "", world_hash(&race->world));
    if (is_pursuit(race))
        text_pursuit(race, setup ? "the autopilot" : race->roster.names[0], out);
    else
        text_cars(race, cup, out);
}

static const char *heading(const struct record_category *category)
{
    static const char *const headings[RECORD_KINDS] = {"Best lap", "Race time", "Drift score",
                                                       "Pursuit", "Knockout"};
    if (category->kind == RECORD_TIME && !modes[category->mode].has_rivals)
        return modes[category->mode].label;
    if (category->kind == RECORD_DRIFT && modes[category->mode].ranking != RANK_BY_DRIFT)
        return "Drift in a race";
    return headings[category->kind];
}

static bool has_opponents(const struct record_category *category)
{
    return category->kind == RECORD_PURSUIT || category->cars > 1;
}

struct record_labels records_print_labels(const struct track_records *stored)
{
    struct buffer list = {0};
    for (int i = 0; i < stored->label_count; i++)
        buffer_printf(&list, "%s%s", i > 0 ? " = " : "", stored->labels[i]);
    struct record_labels labels;
    text_copy(labels.text, sizeof labels.text, list.size > 0 ? list.data : stored->track.label);
    buffer_free(&list);
    return labels;
}

struct formatted_text records_print_title(const struct record_category *category, bool name_classic)
{
    struct buffer details = {0};
    if (category->car != CAR_CLASSIC || name_classic)
        buffer_printf(&details, ", %s", car_names[category->car]);
    if (category->laps > 0)
        buffer_printf(&details, ", %d lap%s", category->laps, category->laps == 1 ? "" : "s");
    if (category->cars > 1)
        buffer_printf(&details, ", %d %s", category->cars, category->mixed ? "mixed" : "cars");
    if (has_opponents(category))
        buffer_printf(&details, ", %s", difficulty_names[category->difficulty]);
    if (category->items)
        buffer_add_text(&details, ", items");
    if (category->rules_version != RULES_VERSION)
        buffer_printf(&details, ", rules version %d", category->rules_version);
    if (details.size > 0)
        details.data[0] = ':';

    const struct formatted_text title =
        text_format("%s%s", heading(category), buffer_text(&details));
    buffer_free(&details);
    return title;
}

struct formatted_text records_print_value(enum record_kind kind, const struct record_entry *entry)
{
    const struct number_text number =
        record_is_time(kind) ? number_time(entry->value) : number_grouped(int_round(entry->value));
    if (kind == RECORD_PURSUIT)
        return text_format("%s (wave %d)", number.text, entry->wave);
    return text_format("%s%s", number.text, kind == RECORD_KNOCKOUT ? " m" : "");
}

/* Scripts read these titles, and expect no car in those of the classic. */
void records_print_text(const struct track_records *stored, struct buffer *out)
{
    buffer_printf(out, "%s\n", records_print_labels(stored).text);
    for (int t = 0; t < stored->table_count; t++) {
        const struct record_table *table = &stored->tables[t];
        const int value_width = table->category.kind == RECORD_PURSUIT ? 17 : 9;
        buffer_printf(out, "  %s\n", records_print_title(&table->category, false).text);
        for (int i = 0; i < table->count; i++) {
            const struct record_entry *entry = &table->entries[i];
            buffer_printf(out, "  %4d %*s  %s%*s  %s  %s\n", i + 1, value_width,
                          records_print_value(table->category.kind, entry).text, entry->name,
                          int_max(NAME_WIDTH - text_width(entry->name), 0), "", entry->date.text,
                          entry->steering);
        }
    }
}

static void add_entry(struct json *json, enum record_kind kind, const struct record_entry *entry)
{
    json_open_object(json, NULL);
    json_add_rounded(json, record_is_time(kind) ? "time" : "score", entry->value, TIME_DECIMALS);
    if (kind == RECORD_PURSUIT)
        json_add_int(json, "wave", entry->wave);
    json_add_string(json, "name", entry->name);
    json_add_string(json, "date", entry->date.text);
    json_add_string(json, "steering", entry->steering);
    json_close(json);
}

static void add_table(struct json *json, const struct record_table *table)
{
    const struct record_category *category = &table->category;
    json_open_object(json, NULL);
    json_add_string(json, "kind", record_kind_names[category->kind]);
    json_add_int(json, "rules", category->rules_version);
    json_add_bool(json, "items", category->items);
    if (category->kind != RECORD_LAP) {
        json_add_string(json, "mode", mode_names[category->mode]);
        if (modes[category->mode].has_laps)
            json_add_int(json, "laps", category->laps);
        json_add_int(json, "cars", category->cars);
        json_add_string(json, "difficulty",
                        has_opponents(category) ? difficulty_names[category->difficulty] : NULL);
    }
    json_open_array(json, "entries");
    for (int i = 0; i < table->count; i++)
        add_entry(json, category->kind, &table->entries[i]);
    json_close(json);
    json_add_string(json, "car", car_names[category->car]);
    if (category->kind != RECORD_LAP)
        json_add_bool(json, "mixed", category->mixed);
    json_close(json);
}

void records_print_json(const struct track_records *stored, struct buffer *out)
{
    struct json json = json_start(out);
    json_add_int(&json, "format", JSON_FORMAT);
    json_add_string(&json, "title", stored->track.label);
    json_add_digest(&json, "digest", stored->track.digest);
    json_open_array(&json, "tables");
    for (int i = 0; i < stored->table_count; i++)
        add_table(&json, &stored->tables[i]);
    json_close(&json);
    json_open_array(&json, "titles");
    for (int i = 0; i < stored->label_count; i++)
        json_add_string(&json, NULL, stored->labels[i]);
    json_finish(&json);
}
