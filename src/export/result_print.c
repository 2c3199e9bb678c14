#include "driftty/export/result_print.h"

#include <inttypes.h>

#include "driftty/base/number.h"
#include "driftty/export/json.h"
#include "driftty/export/track_json.h"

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
    json_add_string(json, "name", character ? character->paint : race->roster.names[car]);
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
    if (!is_pursuit(race))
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
                      progress->car_state == CAR_FINISHED ? number_time(progress->lap_began).text
                                                          : "out",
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
    if (!is_pursuit(race))
        buffer_printf(out, "%d lap%s, ", rules->laps, rules->laps == 1 ? "" : "s");
    buffer_printf(out, "%s%s, hash %016" PRIx64 "\n", difficulty_names[race->plan.difficulty],
                  rules->items ? ", items" : "", world_hash(&race->world));
    if (is_pursuit(race))
        text_pursuit(race, setup ? "the autopilot" : race->roster.names[0], out);
    else
        text_cars(race, cup, out);
}
