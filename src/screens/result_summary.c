#include "screens/result_summary.h"

#include <stdio.h>

#include "driftty/base/number.h"

#define SAY(field, ...) snprintf(field, sizeof(field), __VA_ARGS__)

/* The place of the player who did best. */
static int players_place(const struct results_table *table)
{
    const struct rules *rules = &table->session->race->plan.rules;
    int place = 1;
    while (place < rules->cars && results_table_car(table, place) >= rules->players)
        place++;
    return place;
}

/* How far apart two cars ended, in whatever decided it. */
static void tell_margin(struct result_summary *result_summary, const struct results_table *table,
                        int place)
{
    const struct race *race = table->session->race;
    const struct world *world = &race->world;
    const int first = results_table_car(table, 1);
    const int other = results_table_car(table, int_max(place, 2));
    const char *side = place == 1 ? "ahead of" : "behind";
    const char *name = race->roster.names[place == 1 ? other : first];
    if (table->standings || modes[world->rules.mode].ranking == RANK_BY_DRIFT) {
        const struct cup *cup = &table->session->cup;
        const int points = table->standings
                               ? cup_total(cup, first) - cup_total(cup, other)
                               : world->drifts[first].score - world->drifts[other].score;
        if (points > 0)
            SAY(result_summary->detail, "%s point%s %s %s", number_grouped(points).text,
                points == 1 ? "" : "s", side, name);
    } else if (world->progress[other].car_state == CAR_FINISHED) {
        SAY(result_summary->detail, "%.2f s %s %s",
            world->progress[other].lap_began - world->progress[first].lap_began, side, name);
    }
}

static struct result_summary of_contest(const struct results_table *table)
{
    const struct race *race = table->session->race;
    const struct rules *rules = &race->plan.rules;
    const int place = players_place(table);
    const int rounds = table->session->cup.rounds;
    const char *winner = race->roster.names[results_table_car(table, 1)];
    struct result_summary result_summary = {.medal =
                                                (enum medal)int_max(MEDALS - place, MEDAL_NONE)};
    SAY(result_summary.figure, "%s", number_ordinal(place).text);
    if (table->standings && rounds < CUP_ROUNDS)
        SAY(result_summary.headline, "Standings after race %d of %d", rounds, CUP_ROUNDS);
    else if (place == 1 && rules->players == 1)
        SAY(result_summary.headline, table->standings ? "The cup is yours!" : "You win!");
    else if (table->standings)
        SAY(result_summary.headline, "The cup goes to %s", winner);
    else if (place == 1)
        SAY(result_summary.headline, "%s wins!", winner);
    else
        SAY(result_summary.headline, "%s finished %s of %d",
            rules->players > 1 ? race->roster.names[results_table_car(table, place)] : "You",
            number_ordinal(place).text, rules->cars);
    if (rules->cars > 1)
        tell_margin(&result_summary, table, place);
    return result_summary;
}

static struct result_summary of_laps(const struct results_table *table)
{
    static const char *const headlines[MEDALS] = {"Best lap", "Bronze medal", "Silver medal",
                                                  "Gold medal!"};
    const struct race_session *session = table->session;
    const struct race *race = session->race;
    const int quickest = results_table_quickest(table);
    const double lap = progress_best_lap(&race->world.progress[quickest]);
    struct result_summary result_summary = {.medal = medals_award(&session->medals, lap)};
    const int next = (int)result_summary.medal + 1;
    if (lap > 0 && race->plan.rules.players > 1)
        SAY(result_summary.headline, "%s: %s", race->roster.names[quickest],
            headlines[result_summary.medal]);
    else
        SAY(result_summary.headline, "%s",
            lap > 0 ? headlines[result_summary.medal] : "No lap finished");
    if (lap > 0)
        SAY(result_summary.figure, "%s", number_time(lap).text);
    if (lap > 0 && next < MEDALS && session->medals.lap[next] > 0)
        SAY(result_summary.detail, "%.2f s short of %s", lap - session->medals.lap[next],
            medal_names[next]);
    return result_summary;
}

/* A score has no rival to be measured by, so its medal is its rank in the records. */
static struct result_summary of_score(const struct results_table *table)
{
    const struct race_session *session = table->session;
    const struct world *world = &session->race->world;
    const struct pursuit *pursuit = &world->pursuit;
    const bool chased = modes[world->rules.mode].ranking == RANK_BY_KILLS;
    const int best = results_table_car(table, 1);
    const int rank = session->outcomes[best].ranks[chased ? RECORD_PURSUIT : RECORD_DRIFT];
    struct result_summary result_summary = {
        .headline = "Drift score", .medal = (enum medal)(rank ? int_max(MEDALS - rank, 0) : 0)};
    int score = 0;
    bool alive = false;
    for (int player = 0; player < world->rules.players; player++) {
        score += chased ? pursuit->players[player].score : world->drifts[player].score;
        alive |= pursuit->players[player].lives > 0;
    }
    SAY(result_summary.figure, "%d", score);
    if (chased) {
        SAY(result_summary.headline, "%s in wave %d", alive ? "Time up" : "Caught", pursuit->wave);
        SAY(result_summary.detail, "with %d hunter%s to go", pursuit->hunters_left,
            pursuit->hunters_left == 1 ? "" : "s");
    }
    return result_summary;
}

struct result_summary result_summary_of(const struct results_table *table)
{
    const struct rules *rules = &table->session->race->plan.rules;
    if (modes[rules->mode].ranking == RANK_BY_KILLS ||
        (modes[rules->mode].ranking == RANK_BY_DRIFT && rules->cars == 1))
        return of_score(table);
    if (!table->standings && (modes[rules->mode].has_medals || rules->cars == 1))
        return of_laps(table);
    return of_contest(table);
}

static void add_record(const struct race_session *session, int player, enum record_kind kind,
                       struct buffer *out)
{
    static const char *const kinds[RECORD_KINDS] = {"lap", "race time", "drift score", "score"};
    const struct race *race = session->race;
    const struct record_outcome *outcome = &session->outcomes[player];
    const double best = outcome->previous[kind];
    const bool beaten = outcome->ranks[kind] == 1;
    buffer_add_text(out, kinds[kind]);
    if (!beaten)
        buffer_printf(out, " %s", number_ordinal(outcome->ranks[kind]).text);
    if (race->plan.rules.players > 1)
        buffer_printf(out, " (%s)", race->roster.names[player]);
    else if (best > 0)
        buffer_printf(out, " (%s %s)", beaten ? "was" : "best",
                      record_is_time(kind) ? number_time(best).text
                                           : number_grouped(int_round(best)).text);
}

/* Those that were beaten, or else those that only ranked. Returns how many. */
static int list_records(const struct race_session *session, bool beaten, struct buffer *out)
{
    int count = 0;
    for (int player = 0; player < session->race->plan.rules.players; player++) {
        for (int kind = 0; kind < RECORD_KINDS; kind++) {
            const int rank = session->outcomes[player].ranks[kind];
            if (rank == 0 || (rank == 1) != beaten)
                continue;
            buffer_add_text(out, count++ ? ", " : beaten ? "New record: " : "Top ten: ");
            add_record(session, player, (enum record_kind)kind, out);
        }
    }
    return count;
}

bool result_summary_records(const struct race_session *session, struct buffer *out)
{
    if (list_records(session, true, out) > 0)
        return true;
    list_records(session, false, out);
    return false;
}
