#include "driftty/session/race_setup.h"

#include <inttypes.h>
#include <string.h>

#include "driftty/import/import.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"

enum { FRESH_SEED_LOW = 1000000, FRESH_SEEDS = 9000000 };
enum { DAILY_STREAM = 11, CUP_STREAM = 12, CIRCUITS_PER_EIGHT = 5 };

/* The minimum of each dimension of a daily track, and how many choices there are from there up. A
 * date must always give the same track. */
enum { DAILY_WIDTH = 4, DAILY_WIDTHS = 6, DAILY_HEIGHT = 7, DAILY_HEIGHTS = 7 };
enum { DAILY_TILE_M = 26, DAILY_TILE_STEP_M = 2, DAILY_TILE_SIZES = 5 };

/* What each round of a cup adds to the width and the height, so that no two are alike. */
static const int cup_growth[CUP_ROUNDS][2] = {{0, 0}, {-2, 2}, {2, -1}, {-1, 4}, {1, 3}};

uint64_t race_setup_fresh_seed(void)
{
    return FRESH_SEED_LOW + clock_fresh_seed() % FRESH_SEEDS;
}

static uint64_t seed_of(const struct settings *settings)
{
    return settings->game.seed[0] ? number_parse_seed(settings->game.seed)
                                  : race_setup_fresh_seed();
}

enum car_kind race_setup_car(const struct settings *settings, bool from_menu)
{
    if (settings->game.car != CAR_AUTO)
        return settings->game.car;
    return from_menu ? CAR_DRIFTER : CAR_CLASSIC;
}

/* A seed in the settings keeps the track that it has on a command line. */
static enum layout layout_of(const struct settings *settings, bool from_menu)
{
    if (settings->game.layout != LAYOUT_AUTO)
        return settings->game.layout;
    return from_menu && !settings->game.seed[0] ? LAYOUT_MIXED : LAYOUT_RING;
}

static enum hills hills_of(const struct settings *settings, bool from_menu)
{
    const bool keeps_track = from_menu && settings->game.seed[0];
    return settings->game.hills == HILLS_AUTO && keeps_track ? HILLS_OFF : settings->game.hills;
}

static struct bubble_plan size_of(const struct settings *settings)
{
    const struct game_options *game = &settings->game;
    return (struct bubble_plan){0, game->width, game->height, game->detour, game->tile_size};
}

struct race_setup race_setup_make(const struct settings *settings, int players)
{
    const struct game_options *game = &settings->game;
    struct race_setup setup = {
        .plan.rules = {.mode = game->mode,
                       .laps = game->laps,
                       .cars = game->cars,
                       .players = players,
                       .items = game->items,
                       .seed = seed_of(settings)},
        .plan.difficulty = game->difficulty,
        .plan.mixed = game->mixed,
        .layout = layout_of(settings, false),
        .bubble = size_of(settings),
        .hills = game->hills,
    };
    rules_set_car(&setup.plan.rules, race_setup_car(settings, false));
    memcpy(setup.plan.names, game->names, sizeof game->names);
    return setup;
}

struct race_setup race_setup_make_for_menu(const struct settings *settings, int players)
{
    struct race_setup setup = race_setup_make(settings, players);
    setup.from_menu = setup.shuffle = true;
    setup.layout = layout_of(settings, true);
    setup.hills = hills_of(settings, true);
    rules_set_car(&setup.plan.rules, race_setup_car(settings, true));
    return setup;
}

void race_setup_default_to_easy(struct config *config)
{
    if (!config_chosen(config, "game.difficulty"))
        config->settings.game.difficulty = DIFFICULTY_EASY;
}

void race_setup_apply_changes(struct race_setup *setup, const struct settings *before,
                              const struct settings *after)
{
    const struct game_options *was = &before->game;
    const struct game_options *now = &after->game;
    struct rules *rules = &setup->plan.rules;
    if (strcmp(was->seed, now->seed) != 0)
        rules->seed = seed_of(after);
    if (settings_differ(before, after, SETTING_SHAPES_TRACK)) {
        if (was->layout != now->layout || setup->day.text[0])
            setup->layout = layout_of(after, setup->from_menu);
        setup->bubble = size_of(after);
        setup->track[0] = setup->day.text[0] = '\0';
    }
    if (was->hills != now->hills)
        setup->hills = hills_of(after, setup->from_menu);
    if (was->laps != now->laps) {
        rules->laps = now->laps;
        setup->fixed_laps = true;
    }
    if (was->mode != now->mode)
        rules->mode = now->mode;
    if (was->car != now->car)
        rules_set_car(rules, race_setup_car(after, setup->from_menu));
    setup->plan.mixed = now->mixed;
    rules->cars = now->cars;
    rules->items = now->items;
    setup->plan.difficulty = now->difficulty;
    if (settings_differ(before, after, SETTING_DEFINES_RACE))
        setup->round = 0; /* changed settings start a new cup */
}

void race_setup_reseed(struct race_setup *setup, const struct settings *settings)
{
    setup->round = 0;
    /* Odd follows even, and even odd. */
    setup->plan.rules.seed = race_setup_fresh_seed() / 2 * 2 + (setup->plan.rules.seed + 1) % 2;
    if (setup->day.text[0]) {
        setup->layout = layout_of(settings, setup->from_menu);
        setup->bubble = size_of(settings);
        setup->hills = hills_of(settings, setup->from_menu);
    }
    setup->day = (struct clock_date){{0}};
}

void race_setup_make_daily(struct race_setup *setup, struct clock_date day)
{
    uint64_t seed = 0;
    for (const char *c = day.text; *c; c++)
        if (*c != '-')
            seed = seed * 10 + (uint64_t)(*c - '0');
    struct rng rng = rng_make(seed, DAILY_STREAM);
    setup->plan.rules.seed = seed;
    setup->track[0] = '\0';
    setup->day = day;
    setup->layout = LAYOUT_RING;
    setup->hills = HILLS_OFF;
    setup->bubble = (struct bubble_plan)BUBBLE_DEFAULTS;
    setup->bubble.width = DAILY_WIDTH + rng_below(&rng, DAILY_WIDTHS);
    setup->bubble.height = DAILY_HEIGHT + rng_below(&rng, DAILY_HEIGHTS);
    setup->bubble.tile_size = DAILY_TILE_M + DAILY_TILE_STEP_M * rng_below(&rng, DAILY_TILE_SIZES);
}

static int cup_round(const struct race_setup *setup)
{
    return modes[setup->plan.rules.mode].is_series ? setup->round : 0;
}

static uint64_t round_seed(const struct race_setup *setup)
{
    uint64_t seed = setup->plan.rules.seed;
    struct rng rng = rng_make(seed, CUP_STREAM);
    for (int round = 0; round < cup_round(setup); round++)
        seed = FRESH_SEED_LOW + (uint64_t)rng_below(&rng, FRESH_SEEDS);
    return seed;
}

bool race_setup_has_layout(const struct race_setup *setup)
{
    return !setup->track[0] && !modes[setup->plan.rules.mode].in_arena;
}

bool race_setup_has_hills(const struct race_setup *setup)
{
    if (setup->hills == HILLS_AUTO)
        return setup->from_menu && race_setup_has_layout(setup);
    return setup->hills == HILLS_ON && !modes[setup->plan.rules.mode].in_arena;
}

enum layout race_setup_layout(const struct race_setup *setup)
{
    if (setup->layout != LAYOUT_MIXED)
        return setup->layout;
    const uint64_t turn = setup->plan.rules.seed + (uint64_t)cup_round(setup);
    if (turn % (2 * CIRCUITS_PER_EIGHT) == 2 * CIRCUITS_PER_EIGHT - 1 &&
        race_setup_has_hills(setup))
        return LAYOUT_EIGHT;
    return turn % 2 ? LAYOUT_CIRCUIT : LAYOUT_BUBBLES;
}

/* The layout that gives this race from its seed, or this whole cup. */
static enum layout shared_layout(const struct race_setup *setup)
{
    return modes[setup->plan.rules.mode].is_series ? setup->layout : race_setup_layout(setup);
}

bool race_setup_is_bubble(const struct race_setup *setup)
{
    return race_setup_has_layout(setup) && layout_has_tiles(race_setup_layout(setup));
}

bool race_setup_is_cup(const struct race_setup *setup, const struct track *track)
{
    return modes[setup->plan.rules.mode].is_series && track->source.kind != TRACK_ARENA;
}

/* Only a ring needs a size of its own for each day, and for each round, to be a new track. */
static struct bubble_plan first_size(const struct race_setup *setup)
{
    const bool usual = setup->day.text[0] && setup->layout != LAYOUT_RING;
    return usual ? (struct bubble_plan)BUBBLE_DEFAULTS : setup->bubble;
}

struct bubble_plan race_setup_bubble(const struct race_setup *setup)
{
    const int *growth = cup_growth[setup->layout == LAYOUT_RING ? cup_round(setup) : 0];
    struct bubble_plan plan = first_size(setup);
    plan.seed = round_seed(setup);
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

const char *race_setup_track_name(const struct race_setup *setup)
{
    if (!setup->track[0] || cup_round(setup) == 0 || setup->fixed_terms)
        return setup->track;
    int order[COUNT_OF(cup_tracks)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(cup_tracks); i++)
        if (!text_same(cup_tracks[i], setup->track))
            order[count++] = i;
    struct rng rng = rng_make(setup->plan.rules.seed, CUP_STREAM);
    rng_shuffle(&rng, order, count);
    return cup_tracks[order[setup->round - 1]];
}

struct track_source race_setup_generate(const struct race_setup *setup)
{
    const struct bubble_plan plan = race_setup_bubble(setup);
    if (!race_setup_has_layout(setup))
        return arena_generate(plan.seed);
    struct track_source source = layout_source(race_setup_layout(setup), &plan);
    if (race_setup_has_hills(setup))
        source_add_hills(&source, plan.seed);
    if (setup->reverse)
        reverse_source(&source);
    return source;
}

/* A designed track's hills come from its digest, so they are the same in either direction. */
bool race_setup_alter(const struct race_setup *setup, struct track_source *source)
{
    const int hills = source->hills;
    struct track flat;
    if (race_setup_has_hills(setup) && track_build(&flat, source, NULL)) {
        source_add_hills(source, records_digest(&flat));
        track_free(&flat);
    }
    if (setup->reverse)
        reverse_source(source);
    return setup->reverse || source->hills != hills;
}

/* On failure there is nothing to free. */
static bool rebuild_altered(const struct race_setup *setup, struct track *track,
                            struct error *error)
{
    struct track_source source = source_clone(&track->source);
    bool built = true;
    if (race_setup_alter(setup, &source)) {
        track_free(track);
        built = track_file_build(race_setup_track_name(setup), &source, track, error);
    }
    source_free(&source);
    return built || error_set(error, "%s (%s)", error ? error->text : "",
                              setup->reverse ? "when reversed" : "on hills");
}

static bool load_named(const struct race_setup *setup, struct track *track,
                       struct warnings *warnings, struct error *error)
{
    const char *name = race_setup_track_name(setup);
    if (cup_round(setup) > 0)
        return catalog_load_shipped(name, track, error);
    if (!import_applies(name))
        return catalog_load(name, track, warnings, error);
    struct track_source source;
    const bool built =
        import_as_track(name, race_setup_has_hills(setup), &source, warnings, error) &&
        track_file_build(name, &source, track, error);
    source_free(&source);
    return built;
}

bool race_setup_build_track(const struct race_setup *setup, struct track *track,
                            struct warnings *warnings, struct error *error)
{
    if (setup->track[0])
        return load_named(setup, track, warnings, error) && rebuild_altered(setup, track, error);
    struct track_source source = race_setup_generate(setup);
    const bool built = track_file_build(source.title, &source, track, error);
    source_free(&source);
    return built;
}

bool race_setup_check_track(const struct race_setup *setup, const struct track *track,
                            struct error *error)
{
    struct track_faults faults = {0};
    /* A parked run is how to find out which hunters arrive. */
    return !setup->track[0] || setup->plan.rules.parked ||
           playability_check_routes(track, &faults) ||
           error_at(error, race_setup_track_name(setup), faults.list[0].line, "%s",
                    faults.list[0].text);
}

bool race_setup_load_track(const struct race_setup *setup, struct track *track, struct error *error)
{
    if (!race_setup_build_track(setup, track, NULL, error))
        return false;
    const bool playable = race_setup_check_track(setup, track, error);
    if (!playable)
        track_free(track);
    return playable;
}

struct race_plan race_setup_plan(const struct race_setup *setup, const struct track *track)
{
    struct race_plan plan = setup->plan;
    plan.rules.seed = round_seed(setup);
    if (setup->shuffle && !setup->day.text[0])
        plan.rules.field = field_shuffled(setup->plan.rules.seed);
    if (track->source.laps && !setup->fixed_laps)
        plan.rules.laps = track->source.laps;
    race_plan_normalise(&plan, track->source.kind);
    return plan;
}

static struct race_caption describe(const struct race_setup *setup, const struct track *track,
                                    bool on_screen)
{
    struct buffer text = {0};
    if (race_setup_is_cup(setup, track))
        buffer_printf(&text, "cup %d/%d%s ", setup->round + 1, CUP_ROUNDS, on_screen ? "," : "");
    if (setup->track[0])
        buffer_add_text(&text, track->source.title);
    else if (setup->day.text[0])
        buffer_printf(&text, "daily %s", setup->day.text);
    else
        buffer_printf(&text, "seed %" PRIu64, setup->plan.rules.seed);
    if (race_setup_has_layout(setup)) {
        if (on_screen || setup->layout != LAYOUT_RING)
            buffer_printf(&text, " %s", layout_names[shared_layout(setup)]);
        if (race_setup_has_hills(setup) && shared_layout(setup) != LAYOUT_EIGHT)
            buffer_add_text(&text, HILLS_TITLE_SUFFIX);
        buffer_add_text(&text, setup->reverse ? REVERSE_TITLE_SUFFIX : "");
    }
    struct race_caption caption;
    text_copy(caption.text, sizeof caption.text, buffer_text(&text));
    buffer_free(&text);
    return caption;
}

struct race_caption race_setup_caption(const struct race_setup *setup, const struct track *track)
{
    return describe(setup, track, true);
}

struct race_caption race_setup_heading(const struct race_setup *setup, const struct track *track)
{
    return describe(setup, track, false);
}

void shell_add_word(struct buffer *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (word[strspn(word, plain)] == '\0') {
        buffer_add_text(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (; *word; word++)
        buffer_add_text(out, *word == '\'' ? "'\\''" : (char[]){*word, 0});
    buffer_add_char(out, '\'');
}

/* `value` is null for a switch. */
static void add_flag(struct buffer *out, bool wanted, const char *flag, const char *value)
{
    if (wanted)
        buffer_printf(out, " --%s%s", flag, value ? " " : "");
    if (wanted && value)
        shell_add_word(out, value);
}

static void add_number(struct buffer *out, const char *flag, double value, double default_value)
{
    add_flag(out, value != default_value, flag, number_real(value).text);
}

static void add_layout_flags(const struct race_setup *setup, struct buffer *out)
{
    const struct bubble_plan size = first_size(setup), defaults = BUBBLE_DEFAULTS;
    add_flag(out, setup->layout != LAYOUT_RING, "layout", layout_names[shared_layout(setup)]);
    if (shared_layout(setup) == LAYOUT_MIXED || layout_has_tiles(shared_layout(setup))) {
        add_number(out, "width", size.width, defaults.width);
        add_number(out, "height", size.height, defaults.height);
        add_number(out, "detour", size.detour, defaults.detour);
        add_number(out, "tile-size", size.tile_size, defaults.tile_size);
    }
}

/* The laps that the command gives without the flag; 0 where they change from round to round. */
static int default_laps(const struct race_setup *setup, const struct race *race)
{
    const int own = race->world.track->source.laps;
    if (setup->fixed_laps && setup->track[0] && modes[race->plan.rules.mode].is_series)
        return 0;
    return own ? own : settings_default().game.laps;
}

void race_setup_command(const struct race_setup *setup, const struct race *race, struct buffer *out)
{
    const struct rules *rules = &race->plan.rules;
    const enum car_kind car = setup->plan.rules.models[0];
    const enum difficulty difficulty = race->plan.difficulty;
    const bool on_road = race->world.track->source.kind != TRACK_ARENA;
    buffer_printf(out, "driftty play --defaults --seed %" PRIu64, setup->plan.rules.seed);
    add_flag(out, setup->track[0], "track", setup->track);
    if (race_setup_has_layout(setup))
        add_layout_flags(setup, out);
    add_flag(out, setup->reverse && !modes[rules->mode].in_arena, "reverse", NULL);
    add_flag(out, race_setup_has_hills(setup) && on_road, "hills", NULL);
    add_flag(out, rules->mode != MODE_RACE, "mode", mode_names[rules->mode]);
    if (modes[rules->mode].has_laps)
        add_number(out, "laps", rules->laps, default_laps(setup, race));
    if (modes[rules->mode].has_rivals)
        add_number(out, "cars", rules->cars, settings_default().game.cars);
    if (modes[rules->mode].has_difficulty)
        add_flag(out, difficulty != DIFFICULTY_NORMAL, "difficulty", difficulty_names[difficulty]);
    add_flag(out, car != CAR_CLASSIC, "car", car_names[car]);
    add_flag(out, race->plan.mixed, "mixed", NULL);
    add_flag(out, setup->shuffle && rules->field.count > 0, "shuffle", NULL);
    add_flag(out, rules->items, "items", NULL);
    add_number(out, "players", rules->players, 1);
}

void track_summary_load(struct track_summary *summary, const struct race_setup *setup,
                        const struct storage *storage)
{
    track_summary_free(summary);
    summary->built = race_setup_load_track(setup, &summary->track, &summary->error);
    if (!summary->built)
        return;
    summary->plan = race_setup_plan(setup, &summary->track);
    summary->caption = race_setup_caption(setup, &summary->track);
    /* Laps with and without items are recorded apart. Those like the coming race come first. */
    const uint64_t digest = records_digest(&summary->track);
    const bool items = summary->plan.rules.items;
    const enum car_kind car = summary->plan.rules.models[0];
    const struct record_entry alike = records_best_lap(storage, digest, car, items).entry;
    summary->best = alike.value > 0 ? alike : records_best_lap(storage, digest, car, !items).entry;
    summary->best_had_items = summary->best.value > 0 && (alike.value > 0 ? items : !items);
    if (summary->best.value > 0 || modes[summary->plan.rules.mode].has_medals)
        summary->medals = medals_for_track(&summary->track, car);
}

void track_summary_free(struct track_summary *summary)
{
    track_free(&summary->track);
    *summary = (struct track_summary){0};
}
