#include "screens/results.h"

#include <stdio.h>
#include <string.h>

#include "driftty/hud/hud.h"

enum { NAME_COLUMN = 8, FIRST_DATA_COLUMN = NAME_COLUMN + NAME_WIDTH, ROUND_WIDTH = 5 };
enum { NARROWEST_WITH_GAP = 70 };

/* One row of the table, written from left to right. Row 0 has the headings. */
struct line {
    const struct grid *grid;
    const struct race *race;
    int car;
    int x, y;
    struct pen pen;
};

static void draw_column(struct line *line, int width, const char *heading, const char *text,
                        struct pen pen)
{
    const bool is_heading = line->y == 0;
    line->x += width;
    grid_text_right(line->grid, line->x, line->y, is_heading ? pens[ROLE_DIM] : pen,
                    is_heading ? heading : text);
}

static void draw_laps(struct results_table *table, struct line *line,
                      const struct progress *progress)
{
    const struct world *world = &line->race->world;
    const int laps = laps_listed(world);
    const int shown = int_min((line->grid->width - line->x) / RESULTS_LAP_WIDTH, laps);
    const double fastest =
        laps_best_time(&world->progress[laps_fastest_car(world, world->car_count)]);
    table->first_lap = int_clamp(table->first_lap, 0, laps - shown);
    table->more_laps = shown < laps;
    for (int lap = table->first_lap; lap < table->first_lap + shown; lap++) {
        const double time = progress->lap_times[lap];
        const bool driven = lap < progress->laps;
        draw_column(line, RESULTS_LAP_WIDTH, text_format("LAP %d", lap + 1).text,
                    driven ? number_time(time).text : "-",
                    driven && time == fastest ? pens[ROLE_GOOD] : line->pen);
    }
}

static void draw_race(struct results_table *table, struct line *line)
{
    const struct world *world = &line->race->world;
    const struct progress *progress = &world->progress[line->car];
    const struct progress *winner = &world->progress[race_car_in_place(line->race, 1)];
    const struct mode_traits *mode = &modes[world->rules.mode];
    draw_column(line, 9, mode->has_knockouts ? "LASTED" : "TIME",
                laps_has_time(world, line->car) ? number_time(progress->lap_began).text
                : mode->has_knockouts           ? "-"
                                                : "out",
                line->pen);
    if (mode->has_laps && mode->ranking != RANK_BY_DRIFT && world->car_count > 1 &&
        line->grid->width >= NARROWEST_WITH_GAP) {
        const struct formatted_text gap = text_format(
            "+%s", number_time(real_max(progress->lap_began - winner->lap_began, 0)).text);
        const bool has_gap = progress->car_state == CAR_FINISHED && progress != winner;
        draw_column(line, 9, "GAP", has_gap ? gap.text : "", pens[ROLE_DIM]);
    }
    draw_column(line, 9, "DRIFT", number_grouped(world->drifts[line->car].score).text, line->pen);
    line->x++;
    draw_laps(table, line, progress);
}

static void draw_pursuit(struct line *line)
{
    const struct world *world = &line->race->world;
    const struct pursuit_player *player = &world->pursuit.players[line->car];
    draw_column(line, 9, "SCORE", number_grouped(player->score).text, line->pen);
    draw_column(line, 9, "HUNTERS", number_grouped(player->kills).text, line->pen);
    draw_column(line, 8, "WAVES", number_grouped(world->pursuit.cleared).text, line->pen);
    const double survived =
        player->lives > 0 ? world_time(world) : world->progress[line->car].lap_began;
    draw_column(line, 11, "SURVIVED", number_time(survived).text, line->pen);
}

static void draw_standing(struct line *line, const struct cup *cup)
{
    for (int round = 0; round < CUP_ROUNDS; round++)
        draw_column(line, ROUND_WIDTH, text_format("R%d", round + 1).text,
                    round < cup->rounds ? number_grouped(cup->points[round][line->car]).text : "-",
                    line->pen);
    draw_column(line, 10, "POINTS", number_grouped(cup_total(cup, line->car)).text,
                pens[ROLE_ACCENT]);
}

static bool is_seated(const struct race_session *session, int car)
{
    for (int seat = 0; seat < session->seating.count; seat++)
        if (session->seating.cars[seat] == car)
            return true;
    return false;
}

static void draw_line(struct results_table *table, const struct grid *grid, int y, int place)
{
    const struct race *race = table->session->race;
    const int car = results_car_in_place(table, place);
    const bool player = car < race->plan.rules.players;
    const enum role role = is_seated(table->session, car) ? ROLE_ACCENT
                           : player                       ? ROLE_STRONG
                                                          : ROLE_TEXT;
    struct line line = {grid, race, car, 0, y, pens[role]};
    draw_column(&line, 3, "POS", number_grouped(place).text, line.pen);
    if (y == 0) {
        grid_text(grid, NAME_COLUMN, y, pens[ROLE_DIM], "DRIVER");
    } else {
        const struct livery livery = results_livery(table, car);
        grid_printf(grid, NAME_COLUMN - 4, y, livery_badge(livery), " %c ", livery.mark);
        if (roster_is_top_rival(&race->plan.rules, car))
            grid_put(grid, NAME_COLUMN - 1, y, '*', pens[ROLE_ACCENT]);
        const struct grid name = grid_window(grid, (struct rect){NAME_COLUMN, y, NAME_WIDTH, 1});
        grid_text(&name, 0, 0, line.pen, race->roster.names[car]);
    }
    line.x = FIRST_DATA_COLUMN;
    if (table->standings)
        draw_standing(&line, &table->session->cup);
    else if (modes[race->plan.rules.mode].ranking == RANK_BY_KILLS)
        draw_pursuit(&line);
    else
        draw_race(table, &line);
}

int results_car_in_place(const struct results_table *table, int place)
{
    const struct race *race = table->session->race;
    if (table->standings)
        return cup_car_in_place(&table->session->cup, place);
    return race_car_in_place(race, place);
}

struct livery results_livery(const struct results_table *table, int car)
{
    return livery_seen_from(&table->session->race->plan.rules, car,
                            race_session_own_car(table->session), table->palette);
}

void results_table_draw(struct results_table *table, const struct canvas *canvas, struct rect area)
{
    const struct grid grid = grid_window(&canvas->grid, area);
    const struct rules *rules = &table->session->race->plan.rules;
    bool seated[RULES_MAX_CARS] = {0};
    for (int place = 1; place <= rules->cars; place++)
        seated[place - 1] = is_seated(table->session, results_car_in_place(table, place));
    table->more_laps = false;
    draw_line(table, &grid, 0, 1);
    const struct leaderboard_rows rows = leaderboard_fit(seated, rules->cars, area.height - 1);
    for (int y = 1; y <= rows.count; y++) {
        const int place = rows.list[y - 1].rank + 1, hidden = rows.list[y - 1].hidden;
        if (hidden)
            leaderboard_draw_gap(&grid, NAME_COLUMN - 3, y, pens[ROLE_DIM], hidden);
        else
            draw_line(table, &grid, y, place);
    }
}

#define FORMAT_INTO(field, ...) snprintf(field, sizeof(field), __VA_ARGS__)

/* The place of the player at this terminal who did best; for a spectator, the winner's. */
static int best_player_place(const struct results_table *table)
{
    const struct rules *rules = &table->session->race->plan.rules;
    int place = 1;
    while (table->session->seating.count > 0 && place < rules->cars &&
           !is_seated(table->session, results_car_in_place(table, place)))
        place++;
    return place;
}

/* How far apart two cars ended, in whatever decided it. */
static void describe_margin(struct results_summary *summary, const struct results_table *table,
                            int place)
{
    const struct race *race = table->session->race;
    const struct world *world = &race->world;
    const int first = results_car_in_place(table, 1);
    const int other = results_car_in_place(table, int_max(place, 2));
    const char *side = place == 1 ? "ahead of" : "behind";
    const char *name = race->roster.names[place == 1 ? other : first];
    if (table->standings || modes[world->rules.mode].ranking == RANK_BY_DRIFT) {
        const struct cup *cup = &table->session->cup;
        const int points = table->standings
                               ? cup_total(cup, first) - cup_total(cup, other)
                               : world->drifts[first].score - world->drifts[other].score;
        if (points > 0)
            FORMAT_INTO(summary->detail, "%s point%s %s %s", number_grouped(points).text,
                        points == 1 ? "" : "s", side, name);
        else if (table->standings)
            FORMAT_INTO(summary->detail, "Tied with %s", name);
        /* The latest race in which their points differed puts one ahead. */
        for (int round = 0; table->standings && points == 0 && round < cup->rounds; round++)
            if (cup->points[round][first] != cup->points[round][other])
                FORMAT_INTO(summary->detail, "Tied, but %s %s in race %d", side, name, round + 1);
    } else if (modes[world->rules.mode].has_knockouts) {
        if (world->progress[first].car_state != CAR_RACING) /* a room may end it early */
            FORMAT_INTO(summary->detail,
                        place == 1 ? "%s was the last to go out" : "%s was the last car left",
                        name);
    } else if (world->progress[other].car_state == CAR_FINISHED) {
        const double gap = world->progress[other].lap_began - world->progress[first].lap_began;
        const struct number_text time = number_time(gap);
        FORMAT_INTO(summary->detail, "%s%s %s %s", time.text, strchr(time.text, ':') ? "" : " s",
                    side, name);
    }
}

static struct results_summary summarize_places(const struct results_table *table)
{
    const struct race *race = table->session->race;
    const struct rules *rules = &race->plan.rules;
    const int place = best_player_place(table);
    const int rounds = table->session->cup.rounds, seats = table->session->seating.count;
    const int own = race_session_own_car(table->session);
    const char *winner = race->roster.names[results_car_in_place(table, 1)];
    struct results_summary summary = {.medal = medals_for_place(place)};
    FORMAT_INTO(summary.big_text, "%s", number_ordinal(place).text);
    if (table->standings && rounds < CUP_ROUNDS)
        FORMAT_INTO(summary.headline, "Standings after race %d of %d", rounds, CUP_ROUNDS);
    else if (own != NO_CAR && race->world.progress[own].car_state == CAR_RACING)
        FORMAT_INTO(summary.headline, "The race ended before you finished");
    else if (place == 1 && seats == 1)
        FORMAT_INTO(summary.headline, table->standings ? "The cup is yours!" : "You win!");
    else if (table->standings)
        FORMAT_INTO(summary.headline, "The cup goes to %s", winner);
    else if (place == 1)
        FORMAT_INTO(summary.headline, "%s wins!", winner);
    else
        FORMAT_INTO(summary.headline, "%s finished %s of %d",
                    seats > 1 ? race->roster.names[results_car_in_place(table, place)] : "You",
                    number_ordinal(place).text, rules->cars);
    if (rules->cars > 1)
        describe_margin(&summary, table, place);
    return summary;
}

static const char *const headlines[MEDALS] = {"Best lap", "Bronze medal", "Silver medal",
                                              "Gold medal!"};

static struct results_summary summarize_laps(const struct results_table *table)
{
    const struct race_session *session = table->session;
    const struct race *race = session->race;
    const int fastest_car = laps_fastest_car(&race->world, race->world.car_count);
    const double lap = laps_best_time(&race->world.progress[fastest_car]);
    struct results_summary summary = {.medal = medals_award(&session->medals, lap)};
    if (lap == 0)
        return (struct results_summary){.headline = "No lap finished"};
    if (race->plan.rules.players > 1)
        FORMAT_INTO(summary.headline, "%s: %s", race->roster.names[fastest_car],
                    headlines[summary.medal]);
    else
        FORMAT_INTO(summary.headline, "%s", headlines[summary.medal]);
    FORMAT_INTO(summary.big_text, "%s", number_time(lap).text);
    /* The target that the next trial shows, which an earlier and better lap may have moved. */
    const double best = session->earlier_lap > 0 ? real_min(session->earlier_lap, lap) : lap;
    const double target = medals_next_lap(&session->medals, best);
    const int next = (int)medals_award(&session->medals, best) + 1;
    if (target > 0)
        FORMAT_INTO(summary.detail, "%.2f s short of %s", lap - target,
                    target > session->medals.values[next] ? "the next target" : medal_names[next]);
    const struct ghost *challenge = session->setup.challenge;
    if (challenge) {
        const bool won = lap < challenge->lap_time;
        FORMAT_INTO(summary.headline, won ? "You beat %s!" : "Beaten by %s",
                    ghost_driver(challenge));
        FORMAT_INTO(summary.detail, "by %.2f s", fabs(lap - challenge->lap_time));
    }
    return summary;
}

/* A score has no rival to be compared with, so its rank in the records decides its medal. The
 * first on a track has beaten nothing. */
static struct results_summary summarize_score(const struct results_table *table)
{
    const struct race_session *session = table->session;
    const struct world *world = &session->race->world;
    const struct pursuit *pursuit = &world->pursuit;
    const bool is_pursuit = modes[world->rules.mode].ranking == RANK_BY_KILLS;
    const int best = results_car_in_place(table, best_player_place(table));
    const struct record_outcome *outcome = &session->outcomes[best];
    const enum record_kind kind = is_pursuit ? RECORD_PURSUIT : RECORD_DRIFT;
    const int rank = outcome->previous[kind] > 0 ? outcome->ranks[kind] : 0;
    struct results_summary summary = {.headline = "Drift score", .medal = medals_for_place(rank)};
    int score = 0;
    bool alive = false;
    for (int player = 0; player < world->rules.players; player++) {
        score += is_pursuit ? pursuit->players[player].score : world->drifts[player].score;
        alive |= pursuit->players[player].lives > 0;
    }
    FORMAT_INTO(summary.big_text, "%d", score);
    if (is_pursuit) {
        FORMAT_INTO(summary.headline, "%s in wave %d", alive ? "Time up" : "Caught", pursuit->wave);
        FORMAT_INTO(summary.detail, "with %d hunter%s to go", pursuit->hunters_left,
                    pursuit->hunters_left == 1 ? "" : "s");
    }
    return summary;
}

bool results_targets(const struct race_session *session, struct targets *targets)
{
    const struct targets *contest = session->setup.targets;
    *targets = contest ? *contest : session->medals;
    return contest || modes[session->race->plan.rules.mode].has_medals;
}

struct results_summary results_summarize(const struct results_table *table)
{
    const struct targets *targets = table->session->setup.targets;
    const struct world *world = &table->session->race->world;
    const struct mode_traits *mode = &modes[world->rules.mode];
    const bool alone = world->rules.cars == 1;
    const bool by_score =
        mode->ranking == RANK_BY_KILLS || (mode->ranking == RANK_BY_DRIFT && alone);
    const bool by_lap = !table->standings && (mode->has_medals || alone);
    struct results_summary summary = by_score ? summarize_score(table)
                                     : by_lap ? summarize_laps(table)
                                              : summarize_places(table);
    if (!targets)
        return summary;
    summary.medal = targets_award(targets, world);
    FORMAT_INTO(summary.headline, "%s", summary.medal ? headlines[summary.medal] : "No medal");
    if (targets->measure == MEASURE_WAVES)
        FORMAT_INTO(summary.detail, "Waves cleared: %d", world->pursuit.cleared);
    return summary;
}

static void add_record(const struct race_session *session, int player, enum record_kind kind,
                       struct buffer *out)
{
    static const char *const kinds[RECORD_KINDS] = {"lap", "race time", "drift score", "score",
                                                    "metres driven"};
    const struct race *race = session->race;
    const struct record_outcome *outcome = &session->outcomes[player];
    const double best = outcome->previous[kind];
    const bool beaten = outcome->ranks[kind] == 1;
    buffer_add_text(out, kinds[kind]);
    if (!beaten)
        buffer_printf(out, " %s", number_ordinal(outcome->ranks[kind]).text);
    if (session->seating.count > 1)
        buffer_printf(out, " (%s)", race->roster.names[player]);
    else if (best > 0)
        buffer_printf(out, " (%s %s)", beaten ? "was" : "best",
                      record_is_time(kind) ? number_time(best).text
                                           : number_grouped(int_round(best)).text);
}

bool results_list_records(const struct race_session *session, struct buffer *out)
{
    enum news { BEATEN, RANKED, FIRST, NEWS };
    static const char *const headings[NEWS] = {
        "New record: ", "Top ten: ", "First on record here: "};
    for (enum news news = BEATEN; news < NEWS; news++) {
        int count = 0;
        for (int player = 0; player < session->race->plan.rules.players; player++) {
            const struct record_outcome *outcome = &session->outcomes[player];
            for (enum record_kind kind = 0; kind < RECORD_KINDS; kind++) {
                const enum news of_first = outcome->previous[kind] > 0 ? BEATEN : FIRST;
                if (outcome->ranks[kind] == 0 ||
                    news != (outcome->ranks[kind] > 1 ? RANKED : of_first))
                    continue;
                buffer_add_text(out, count++ ? ", " : headings[news]);
                add_record(session, player, kind, out);
            }
        }
        if (count > 0)
            return news == BEATEN;
    }
    return false;
}

/* Of the winner's time or score, by how much a car is behind it. */
static double margin_of(const struct world *world, int winner, int car)
{
    if (modes[world->rules.mode].ranking == RANK_BY_DRIFT)
        return 1 - world->drifts[car].score / real_max(world->drifts[winner].score, 1);
    const struct progress *progress = world->progress;
    if (modes[world->rules.mode].has_knockouts)
        return 1 - progress[car].furthest / real_max(progress[winner].furthest, 1);
    if (progress[car].car_state != CAR_FINISHED)
        return 1;
    return progress[car].lap_began / progress[winner].lap_began - 1;
}

int results_difficulty_step(const struct race_session *session)
{
    static const struct {
        double runaway, heavy;
    } margins[] = {[RANK_BY_TIME] = {0.05, 0.1}, [RANK_BY_DRIFT] = {0.25, 0.5}};
    const struct race *race = session->race;
    const struct world *world = &race->world;
    const struct rules *rules = &world->rules;
    const struct mode_traits *mode = &modes[rules->mode];
    if (!mode->has_rivals || mode->is_series || race->assisted || rules->players == 0 ||
        rules->cars == rules->players)
        return 0;
    int player = 0, rival = rules->players;
    for (int car = 0; car < rules->cars; car++) {
        int *best = car < rules->players ? &player : &rival;
        if (world->progress[car].place < world->progress[*best].place)
            *best = car;
    }
    const int place = world->progress[player].place;
    if (place == 1)
        return race->plan.difficulty < DIFFICULTIES - 1 &&
               margin_of(world, player, rival) >= margins[mode->ranking].runaway;
    return -(race->plan.difficulty > 0 && 2 * place > rules->cars + 1 &&
             margin_of(world, rival, player) >= margins[mode->ranking].heavy);
}
