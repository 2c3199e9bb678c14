#include "driftty/store/result_print.h"

#include <inttypes.h>

#include "driftty/base/number.h"
#include "driftty/store/json.h"
#include "driftty/store/track_json.h"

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
static void json_time(struct buffer *out, const char *before, bool known, double seconds)
{
    json_rounded(out, before, known ? seconds : (double)NAN, TIME_DECIMALS);
}

static void json_car(const struct race *race, const struct cup *cup, int place, struct buffer *out)
{
    const struct world *world = &race->world;
    const int car = listed_car(race, place);
    const struct progress *progress = &world->progress[car];
    const bool finished = progress->standing == STANDING_FINISHED;
    json_string(out, place == 1 ? "{\"name\":" : ",{\"name\":", race->roster.names[car]);
    json_int(out, ",\"place\":", place);
    json_bool(out, ",\"finished\":", finished);
    json_time(out, ",\"time\":", finished, progress->lap_began);
    buffer_add_text(out, ",\"laps\":[");
    for (int lap = 0; lap < progress->laps; lap++)
        json_time(out, lap ? "," : "", true, progress->lap_times[lap]);
    json_int(out, "],\"drift_score\":", world->drifts[car].score);
    json_int(out, ",\"wall_hits\":", world->cars[car].wall_hits);
    json_int(out, ",\"car_hits\":", world->cars[car].car_hits);
    json_int(out, ",\"rescues\":", world->cars[car].rescues);
    if (is_pursuit(race)) {
        json_int(out, ",\"score\":", world->pursuit.fighters[car].score);
        json_int(out, ",\"kills\":", world->pursuit.fighters[car].kills);
    } else if (modes[race->plan.rules.mode].is_series) {
        json_int(out, ",\"points\":", cup->points[cup->rounds - 1][car]);
        json_int(out, ",\"cup_points\":", cup_total(cup, car));
        json_int(out, ",\"cup_place\":", cup_place(cup, car));
    }
    buffer_add_char(out, '}');
}

static void json_hunters(const struct world *world, struct buffer *out)
{
    buffer_add_text(out, ",\"hunters\":[");
    for (int i = 0; i < world->track->source.hunter_count; i++) {
        const double reached = world->pursuit.reached[i];
        json_time(out, i ? ",{\"reached\":" : "{\"reached\":", reached > 0, reached);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

void result_print_json(const struct meeting *meeting, const struct race *race,
                       const struct cup *cup, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    json_int(out, "{\"format\":", JSON_FORMAT);
    json_seed(out, ",\"seed\":", rules->seed);
    json_time(out, ",\"time\":", true, world_time(&race->world));
    json_digest(out, ",\"hash\":", world_hash(&race->world));
    json_string(out, ",\"mode\":", mode_names[rules->mode]);
    json_string(out, ",\"difficulty\":", difficulty_names[race->plan.difficulty]);
    json_bool(out, ",\"items\":", rules->items);
    if (!is_pursuit(race))
        json_int(out, ",\"laps\":", rules->laps);
    track_json_origin(meeting, race->world.track, out);
    if (is_pursuit(race) && !rules->parked)
        json_int(out, ",\"wave\":", race->world.pursuit.wave);
    buffer_add_text(out, ",\"cars\":[");
    for (int place = 1; place <= rules->cars; place++)
        json_car(race, cup, place, out);
    buffer_add_char(out, ']');
    if (rules->parked)
        json_hunters(&race->world, out);
    buffer_add_text(out, "}\n");
}

static void text_pursuit(const struct race *race, struct buffer *out)
{
    const struct world *world = &race->world;
    const struct fighter *fighter = &world->pursuit.fighters[0];
    if (!world->rules.parked) {
        buffer_printf(out, "the autopilot lasted %s, to wave %d: %d hunters destroyed, %s points\n",
                      number_time(world_time(world)).text, world->pursuit.wave, fighter->kills,
                      number_grouped(fighter->score).text);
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
    const bool in_cup = modes[world->rules.mode].is_series;
    buffer_printf(out, "pos  driver       time  best lap    drift  walls  cars  rescues%s\n",
                  in_cup ? "  points  total" : "");
    for (int place = 1; place <= world->rules.cars; place++) {
        const int car = listed_car(race, place);
        const struct progress *progress = &world->progress[car];
        const struct car *state = &world->cars[car];
        buffer_printf(
            out, "%3d  %-8s %8s  %8s %8s  %5d %5d  %7d", place, race->roster.names[car],
            progress->standing == STANDING_FINISHED ? number_time(progress->lap_began).text : "out",
            progress->laps ? number_time(progress_best_lap(progress)).text : "-",
            number_grouped(world->drifts[car].score).text, state->wall_hits, state->car_hits,
            state->rescues);
        if (in_cup)
            buffer_printf(out, "  %6d  %5d", cup->points[cup->rounds - 1][car],
                          cup_total(cup, car));
        buffer_add_char(out, '\n');
    }
}

void result_print_text(const struct meeting *meeting, const struct race *race,
                       const struct cup *cup, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    buffer_add_text(out, meeting_caption(meeting, race->world.track).text);
    if (meeting->track[0] || meeting->day.text[0])
        buffer_printf(out, ", seed %" PRIu64, meeting->plan.rules.seed);
    buffer_printf(out, ": %s, ", mode_names[rules->mode]);
    if (!is_pursuit(race))
        buffer_printf(out, "%d lap%s, ", rules->laps, rules->laps == 1 ? "" : "s");
    buffer_printf(out, "%s%s, hash %016" PRIx64 "\n", difficulty_names[race->plan.difficulty],
                  rules->items ? ", items" : "", world_hash(&race->world));
    if (is_pursuit(race))
        text_pursuit(race, out);
    else
        text_cars(race, cup, out);
}
