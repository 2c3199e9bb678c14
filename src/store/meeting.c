#include "driftty/store/meeting.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/race/cup.h"
#include "driftty/race/inspection.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"
#include "driftty/track/arena_generator.h"

enum { FRESH_SEED_LOW = 1000000, FRESH_SEEDS = 9000000 };
enum { DAILY_STREAM = 11, CUP_STREAM = 12 };

/* The least of each measure of a daily track, and how many choices there are from there up. A date
 * must always give the same track. */
enum { DAILY_WIDTH = 4, DAILY_WIDTHS = 6, DAILY_HEIGHT = 7, DAILY_HEIGHTS = 7 };
enum { DAILY_TILE_M = 26, DAILY_TILE_STEP_M = 2, DAILY_TILE_SIZES = 5 };

/* What each round of a cup adds to the width and the height, so that no two are alike. */
static const int cup_growth[CUP_ROUNDS][2] = {{0, 0}, {-2, 2}, {2, -1}, {-1, 4}, {1, 3}};

uint64_t meeting_fresh_seed(void)
{
    return FRESH_SEED_LOW + clock_fresh_seed() % FRESH_SEEDS;
}

void meeting_make_daily(struct meeting *meeting, struct clock_date day)
{
    uint64_t seed = 0;
    for (const char *c = day.text; *c; c++)
        if (*c != '-')
            seed = seed * 10 + (uint64_t)(*c - '0');
    struct rng rng = rng_make(seed, DAILY_STREAM);
    meeting->plan.rules.seed = seed;
    meeting->track[0] = '\0';
    meeting->day = day;
    meeting->bubble = (struct bubble_plan)BUBBLE_DEFAULTS;
    meeting->bubble.width = DAILY_WIDTH + rng_below(&rng, DAILY_WIDTHS);
    meeting->bubble.height = DAILY_HEIGHT + rng_below(&rng, DAILY_HEIGHTS);
    meeting->bubble.tile_size =
        DAILY_TILE_M + DAILY_TILE_STEP_M * rng_below(&rng, DAILY_TILE_SIZES);
}

static int cup_round(const struct meeting *meeting)
{
    return meeting->plan.rules.mode == MODE_CUP ? meeting->round : 0;
}

static uint64_t round_seed(const struct meeting *meeting)
{
    uint64_t seed = meeting->plan.rules.seed;
    struct rng rng = rng_make(seed, CUP_STREAM);
    for (int round = 0; round < cup_round(meeting); round++)
        seed = FRESH_SEED_LOW + (uint64_t)rng_below(&rng, FRESH_SEEDS);
    return seed;
}

bool meeting_is_bubble(const struct meeting *meeting)
{
    return !meeting->track[0] && meeting->plan.rules.mode != MODE_PURSUIT;
}

bool meeting_is_cup(const struct meeting *meeting, const struct track *track)
{
    return meeting->plan.rules.mode == MODE_CUP && track->source.kind != TRACK_ARENA;
}

struct bubble_plan meeting_bubble(const struct meeting *meeting)
{
    const int *growth = cup_growth[cup_round(meeting)];
    struct bubble_plan plan = meeting->bubble;
    plan.seed = round_seed(meeting);
    plan.width = int_clamp(plan.width + growth[0], BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE);
    plan.height = int_clamp(plan.height + growth[1], BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE);
    return plan;
}

/* A cup that starts on a named track goes on to four of these. The list is fixed, so that a seed
 * gives the same cup when more tracks are shipped. */
static const char *const cup_tracks[] = {
    "airfield",  "block",    "canyon",  "castle",  "clover",  "dunes",  "foundry",
    "grandprix", "hairpins", "harbour", "icelake", "islands", "meadow", "oldtown",
    "orchard",   "oval",     "rink",    "serpent", "spiral",  "yard",
};

static const char *cup_track(const struct meeting *meeting)
{
    int order[COUNT_OF(cup_tracks)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(cup_tracks); i++)
        if (!text_same(cup_tracks[i], meeting->track))
            order[count++] = i;
    struct rng rng = rng_make(meeting->plan.rules.seed, CUP_STREAM);
    rng_shuffle(&rng, order, count);
    return cup_tracks[order[meeting->round - 1]];
}

const char *meeting_track(const struct meeting *meeting)
{
    return meeting->track[0] && cup_round(meeting) > 0 ? cup_track(meeting) : meeting->track;
}

bool meeting_build(const struct meeting *meeting, struct track *track, struct warnings *warnings,
                   struct error *error)
{
    if (meeting->track[0] && cup_round(meeting) > 0)
        return catalog_load_shipped(cup_track(meeting), track, error);
    if (meeting->track[0])
        return catalog_load(meeting->track, track, warnings, error);
    const struct bubble_plan plan = meeting_bubble(meeting);
    struct track_source source =
        meeting_is_bubble(meeting) ? bubble_source(&plan) : arena_generate(plan.seed);
    const bool built = track_file_build(source.title, &source, track, error);
    source_free(&source);
    return built;
}

bool meeting_admits(const struct meeting *meeting, const struct track *track, struct error *error)
{
    struct track_faults faults = {0};
    /* A parked run is how to find out which hunters arrive. */
    return !meeting->track[0] || meeting->plan.rules.parked || inspection_routes(track, &faults) ||
           error_at(error, meeting_track(meeting), faults.list[0].line, "%s", faults.list[0].text);
}

struct race_plan meeting_plan(const struct meeting *meeting, const struct track *track)
{
    struct race_plan plan = meeting->plan;
    plan.rules.seed = round_seed(meeting);
    if (track->source.laps && !meeting->fixed_laps)
        plan.rules.laps = track->source.laps;
    race_plan_settle(&plan, track->source.kind);
    return plan;
}

bool meeting_open(const struct meeting *meeting, struct track *track, struct race_plan *plan,
                  struct warnings *warnings, struct error *error)
{
    if (!meeting_build(meeting, track, warnings, error))
        return false;
    if (!meeting_admits(meeting, track, error)) {
        track_free(track);
        return false;
    }
    *plan = meeting_plan(meeting, track);
    return true;
}

struct meeting_text meeting_caption(const struct meeting *meeting, const struct track *track)
{
    struct meeting_text caption = {{0}};
    if (meeting_is_cup(meeting, track))
        snprintf(caption.text, sizeof caption.text, "cup %d/%d ", meeting->round + 1, CUP_ROUNDS);
    const size_t used = strlen(caption.text);
    char *rest = caption.text + used;
    const size_t room = sizeof caption.text - used;
    if (meeting->track[0])
        text_copy(rest, room, track->source.title);
    else if (meeting->day.text[0])
        snprintf(rest, room, "daily %s", meeting->day.text);
    else
        snprintf(rest, room, "seed %" PRIu64, meeting->plan.rules.seed);
    return caption;
}

static void add_shell_word(struct buffer *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (word[strspn(word, plain)] == '\0') {
        buffer_add_text(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_add_text(out, "'\\'");
        buffer_add_char(out, *word);
    }
    buffer_add_char(out, '\'');
}

static void add_unless(struct buffer *out, const char *flag, double value, double usual)
{
    if (value != usual)
        buffer_printf(out, " %s %s", flag, number_real(value).text);
}

static void add_track_flags(const struct meeting *meeting, struct buffer *out)
{
    const struct bubble_plan usual = BUBBLE_DEFAULTS;
    buffer_printf(out, " --seed %" PRIu64, meeting->plan.rules.seed);
    if (meeting->track[0]) {
        buffer_add_text(out, " --track ");
        add_shell_word(out, meeting->track);
    } else if (meeting_is_bubble(meeting)) {
        add_unless(out, "--width", meeting->bubble.width, usual.width);
        add_unless(out, "--height", meeting->bubble.height, usual.height);
        add_unless(out, "--detour", meeting->bubble.detour, usual.detour);
        add_unless(out, "--tile-size", meeting->bubble.tile_size, usual.tile_size);
    }
}

/* The laps that the command gives without the flag; 0 where they change from round to round. */
static int usual_laps(const struct meeting *meeting, const struct race *race)
{
    const int own = race->world.track->source.laps;
    if (meeting->fixed_laps && meeting->track[0] && race->plan.rules.mode == MODE_CUP)
        return 0;
    return own ? own : MEETING_DEFAULT_LAPS;
}

void meeting_command(const struct meeting *meeting, const struct race *race, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    buffer_add_text(out, "driftty play --defaults");
    add_track_flags(meeting, out);
    if (rules->mode != MODE_RACE)
        buffer_printf(out, " --mode %s", mode_names[rules->mode]);
    if (rules->mode != MODE_PURSUIT)
        add_unless(out, "--laps", rules->laps, usual_laps(meeting, race));
    if (rules->mode != MODE_PURSUIT && rules->mode != MODE_TRIAL)
        add_unless(out, "--cars", rules->cars, MEETING_DEFAULT_CARS);
    if (rules->mode != MODE_TRIAL && race->plan.difficulty != DIFFICULTY_NORMAL)
        buffer_printf(out, " --difficulty %s", difficulty_names[race->plan.difficulty]);
    if (rules->items)
        buffer_add_text(out, " --items");
    add_unless(out, "--players", rules->players, 1);
}
