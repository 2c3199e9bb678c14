#include "driftty/career/leaderboards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driftty/career/daily.h"
#include "driftty/store/ghost_file.h"

static bool load_daily(struct leaderboard_track *out, struct clock_date day)
{
    out->setup = daily_setup(day);
    text_copy(out->leaderboard, sizeof out->leaderboard, day.text);
    snprintf(out->title, sizeof out->title, "Daily %s", day.text);
    return race_setup_load_track(&out->setup, &out->track, NULL);
}

static bool load_shipped(struct leaderboard_track *out, const char *name)
{
    char stem[CATALOG_NAME_SIZE] = "";
    for (size_t i = 0; name[i] && name[i] != '.' && i < sizeof stem - 1; i++)
        stem[i] = text_lower(name[i]);
    if (!catalog_load_shipped(stem, &out->track, NULL))
        return false;
    const struct settings defaults = settings_default();
    out->setup = race_setup_make_for_menu(&defaults, 1);
    text_copy(out->setup.track, sizeof out->setup.track, stem);
    snprintf(out->leaderboard, sizeof out->leaderboard, "%s.%016" PRIx64, stem,
             records_digest(&out->track));
    text_copy(out->title, sizeof out->title, out->track.source.title);
    return out->track.source.kind != TRACK_ARENA &&
           (!strchr(name, '.') || strcmp(name, out->leaderboard) == 0);
}

bool leaderboard_track_load(struct leaderboard_track *out, const char *name)
{
    *out = (struct leaderboard_track){0};
    struct clock_date day;
    const bool loaded = date_parse(name, &day) ? load_daily(out, day) : load_shipped(out, name);
    out->setup.plan.rules.mode = MODE_TRIAL;
    out->setup.fixed_terms = true;
    return loaded;
}

/* A room's maker chooses its names and dates, so only the digest shows which track this is. A daily
 * closes with its day, but the race of the menu may be finished after midnight. */
static bool counts_on(const struct race_session *session, struct leaderboard_track *listed)
{
    const struct race_setup *setup = &session->setup;
    const struct rules *rules = &session->race->plan.rules;
    const bool daily = setup->day.text[0] && !setup->track[0];
    const bool open = !daily || strcmp(setup->day.text, clock_today().text) == 0 ||
                      (setup->fixed_terms && rules->mode == MODE_RACE);
    return open && !session->race->assisted && !rules->items &&
           leaderboard_track_load(listed, daily ? setup->day.text : race_setup_track_name(setup)) &&
           records_digest(&listed->track) == records_digest(&session->track) &&
           (!daily ||
            rules->models[session->seating.cars[0]] == listed->setup.plan.rules.models[0]);
}

/* Both are 0 where they have no line. */
static int find_rank(const char *name, uint64_t visitor, int *milliseconds)
{
    struct leaderboard leaderboard;
    leaderboard_load(&leaderboard, name, NULL);
    const int index = leaderboard_find(&leaderboard, visitor);
    *milliseconds = index < 0 ? 0 : leaderboard.lines[index].milliseconds;
    free(leaderboard.lines);
    return index + 1;
}

bool leaderboards_enter(const struct race_session *session, uint64_t visitor, int *rank,
                        struct error *error)
{
    struct leaderboard_track listed = {0};
    struct ghost ghost = {0};
    bool saved = true;
    *rank = 0;
    if (session->replay && session->seating.count > 0 && counts_on(session, &listed))
        ghost_from_replay(&ghost, session->replay, session->seating.cars[0]);
    if (ghost.lap_time > 0) {
        const char *name = listed.leaderboard;
        int before, after;
        find_rank(name, visitor, &before);
        saved = ghost_file_save(leaderboard_ghost_path(name, visitor).text, &ghost, &listed.track,
                                error) &&
                leaderboard_update(name, visitor, error);
        const int now = find_rank(name, visitor, &after);
        *rank = after != before ? now : 0;
    }
    ghost_free(&ghost);
    track_free(&listed.track);
    return saved;
}
