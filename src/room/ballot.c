#include "room/ballot.h"

#include <string.h>

#include "driftty/base/text.h"
#include "driftty/store/catalog.h"
#include "driftty/store/track_file.h"

enum { SEED_LOW = 1000000, SEEDS = 9000000 };
enum { DEFAULT_LAPS = 3, DEFAULT_CARS = 5 }; /* as in the settings */
/* Of a track that an arcade's visitor brings. */
enum { MAX_LAP_M = 15000, MAX_SHAPES = 64, MAX_POINTS = 512, MAX_OVERLAP = 6 };

static bool load_text(const struct offer *offer, struct track *track, struct error *error)
{
    return track_file_load_bytes("the room's track", buffer_text(&offer->text), offer->text.size,
                                 track, NULL, error);
}

static bool suits_mode(const struct offer *offer, const struct track_source *source)
{
    const struct mode_traits *mode = &modes[offer->setup.plan.rules.mode];
    return source->kind == TRACK_ARENA ? mode->in_arena : mode->has_rivals;
}

bool offer_build_track(const struct offer *offer, struct track *track, struct error *error)
{
    if (!load_text(offer, track, error))
        return false;
    if (suits_mode(offer, &track->source))
        return true;
    track_free(track);
    return error_set(error, "the room's race does not fit its track");
}

static void set_text(struct offer *offer, const struct track_source *source)
{
    buffer_clear(&offer->text);
    track_file_write(source, &offer->text);
}

static void generate(struct offer *offer)
{
    offer->setup.track[0] = '\0';
    struct track_source source = race_setup_generate(&offer->setup);
    set_text(offer, &source);
    source_free(&source);
}

bool offer_settle(struct offer *terms, struct error *error)
{
    struct race_setup *setup = &terms->setup;
    struct rules *rules = &setup->plan.rules;
    setup->round = 0;
    if (terms->text.size == 0)
        generate(terms);
    else if (!setup->track[0])
        text_copy(setup->track, sizeof setup->track, "track");
    struct track track;
    if (!load_text(terms, &track, error))
        return false;
    if (!suits_mode(terms, &track.source))
        rules->mode = track.source.kind == TRACK_ARENA ? MODE_PURSUIT : MODE_RACE;
    const bool playable = race_setup_check_track(setup, &track, error);
    track_free(&track);
    return playable;
}

/* The most shapes whose bounds share a point. One such point is at two of the bounds' edges. */
static int deepest_overlap(const struct track_source *source)
{
    struct box bounds[MAX_SHAPES];
    const int count = source->shape_count;
    for (int i = 0; i < count; i++)
        bounds[i] = polygon_bounds(
            (struct polygon){source->shapes[i].points, source->shapes[i].point_count});
    int deepest = 0;
    for (int pair = 0; pair < count * count; pair++) {
        const vec2 corner = {bounds[pair / count].min.x, bounds[pair % count].min.y};
        int depth = 0;
        for (int i = 0; i < count; i++)
            depth += box_contains(bounds[i], corner);
        deepest = int_max(deepest, depth);
    }
    return deepest;
}

bool offer_check_cost(const struct offer *terms, const char *place, struct error *error)
{
    struct track track;
    if (terms->text.size == 0)
        return true;
    if (!load_text(terms, &track, error))
        return false;
    const bool affordable = track.length <= MAX_LAP_M && track.source.shape_count <= MAX_SHAPES &&
                            source_point_count(&track.source) <= MAX_POINTS &&
                            deepest_overlap(&track.source) <= MAX_OVERLAP;
    track_free(&track);
    return affordable ||
           error_set(error,
                     "that track is too large for %s; the limits are a lap of %d km, and %d "
                     "shapes with %d points in all, of which at most %d overlap",
                     place, MAX_LAP_M / 1000, MAX_SHAPES, MAX_POINTS, MAX_OVERLAP);
}

struct race_setup offer_default_terms(void)
{
    struct race_setup setup = {
        .plan = {.rules = {.mode = MODE_RACE, .laps = DEFAULT_LAPS, .cars = DEFAULT_CARS},
                 .difficulty = DIFFICULTY_NORMAL},
        .layout = LAYOUT_MIXED,
        .bubble = BUBBLE_DEFAULTS,
        .shuffle = true,
        .hills = HILLS_ON,
    };
    rules_set_car(&setup.plan.rules, CAR_DRIFTER);
    return setup;
}

int offer_most_drivers(const struct offer *offer)
{
    return modes[offer->setup.plan.rules.mode].has_hunters ? PURSUIT_MAX_PLAYERS : ROOM_DRIVERS;
}

/* The seed's rivals, with those of the standings first, so that an evening keeps its rivals. */
static struct field known_rivals_first(uint64_t seed, int known_rivals)
{
    const struct field shuffled = field_shuffled(seed);
    struct field field = {0};
    for (int known = 1; known >= 0; known--)
        for (int i = 0; i < shuffled.count; i++)
            if ((known_rivals >> shuffled.rivals[i] & 1) == known)
                field.rivals[field.count++] = shuffled.rivals[i];
    return field;
}

bool offer_start(const struct offer *offer, const struct entrants *entrants,
                 struct race_session *session, struct error *error)
{
    struct track track;
    if (entrants->count > offer_most_drivers(offer))
        return error_set(error, "the room's race has too many drivers");
    if (!offer_build_track(offer, &track, error))
        return false;
    struct race_setup setup = offer->setup;
    setup.plan.rules.players = entrants->count;
    memcpy(setup.plan.names, entrants->names, sizeof entrants->names);
    memcpy(setup.plan.rules.looks, entrants->looks, sizeof entrants->looks);
    if (setup.shuffle && !setup.day.text[0])
        setup.plan.rules.field = known_rivals_first(setup.plan.rules.seed, entrants->known_rivals);
    setup.shuffle = false;
    setup.plan.mixed &= !offer->one_car;
    for (int car = 0; car < entrants->count && !offer->one_car; car++)
        setup.plan.rules.models[car] = entrants->cars[car];
    race_session_start(session, &setup, &track);
    session->seating.count = 0;
    return true;
}

static void reseed(struct offer *offer, const struct offer *terms, struct rng *rng)
{
    offer->setup = terms->setup;
    offer->setup.plan.rules.seed = SEED_LOW + (uint64_t)rng_below(rng, SEEDS);
    offer->setup.day = (struct clock_date){{0}};
}

/* Another than the terms name. Roads and arenas are both shipped, so the search ends. */
static void pick_shipped(struct offer *offer, const struct offer *terms, struct rng *rng)
{
    offer->setup.reverse = false;
    int count = 0;
    while (shipped_tracks[count].name)
        count++;
    for (bool found = false; !found;) {
        const struct shipped_track *shipped = &shipped_tracks[rng_below(rng, count)];
        struct track_source source;
        if (text_same(shipped->name, terms->setup.track) ||
            !track_file_parse(shipped->name, shipped->bytes, shipped->size, &source, NULL, NULL))
            continue;
        found = suits_mode(offer, &source);
        text_copy(offer->setup.track, sizeof offer->setup.track, shipped->name);
        race_setup_alter(&offer->setup, &source);
        set_text(offer, &source);
        source_free(&source);
    }
}

void ballot_draw(struct ballot *ballot, const struct offer *terms, bool again, struct rng *rng)
{
    struct offer *own = &ballot->offers[0], *shipped = &ballot->offers[1];
    struct offer *generated = &ballot->offers[2];
    ballot->count = ROOM_CHOICES;
    for (int i = 0; i < ballot->count; i++)
        reseed(&ballot->offers[i], terms, rng);
    if (!again || terms->setup.day.text[0])
        own->setup = terms->setup;
    buffer_clear(&own->text);
    if (own->setup.track[0])
        buffer_add(&own->text, terms->text.data, terms->text.size);
    else
        generate(own);
    /* The daily is flat for its own sake, and not by anyone's choice. */
    if (terms->setup.hills == HILLS_AUTO || terms->setup.day.text[0])
        shipped->setup.hills = generated->setup.hills = HILLS_ON;
    pick_shipped(shipped, terms, rng);
    generated->setup.layout = LAYOUT_MIXED;
    generate(generated);
}

/* Past its first round a cup's track is generated or shipped, so no file is read. One that cannot
 * be built is replaced by a generated one. */
void ballot_next_round(struct ballot *ballot, struct race_setup setup)
{
    struct offer *next = &ballot->offers[0];
    setup.round++;
    next->setup = setup;
    ballot->count = 1;
    struct track track;
    if (!setup.track[0] || !race_setup_build_track(&setup, &track, NULL, NULL)) {
        generate(next);
        return;
    }
    set_text(next, &track.source);
    track_free(&track);
}

void ballot_free(struct ballot *ballot)
{
    for (int i = 0; i < ROOM_MOST_CHOICES; i++)
        buffer_free(&ballot->offers[i].text);
}
