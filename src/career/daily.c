#include "driftty/career/daily.h"

#include <stdio.h>

enum { DAILY_LAPS = CORNER_LOG_LAPS, DAILY_CARS = 6 };
/* How far back daily_recover looks. */
enum { RECOVERED_DAYS = 4000 };

/* They take turns. The list is fixed, so that a date keeps its car when more are added. */
static const enum car_kind daily_cars[] = {CAR_DRIFTER, CAR_GRIPPER, CAR_DRIFTER, CAR_MUSCLE,
                                           CAR_RALLY};

struct race_setup daily_setup(struct clock_date day)
{
    struct race_setup setup = {
        .plan.rules = {.mode = MODE_RACE, .laps = DAILY_LAPS, .cars = DAILY_CARS, .players = 1},
        .plan.difficulty = DIFFICULTY_NORMAL,
        .fixed_laps = true,
        .fixed_terms = true,
    };
    race_setup_make_daily(&setup, day);
    setup.layout = LAYOUT_MIXED;
    rules_set_car(&setup.plan.rules,
                  daily_cars[int_wrap(date_day_number(day), COUNT_OF(daily_cars))]);
    return setup;
}

static int last_day(const struct daily_span *span)
{
    return date_day_number(span->day);
}

static int first_day(const struct daily_span *span)
{
    return last_day(span) - span->days + 1;
}

static const struct daily_span *latest_span(const struct daily *daily)
{
    const struct daily_span *latest = daily->spans;
    for (int i = 1; i < DAILY_SPANS; i++)
        if (daily->spans[i].number > latest->number)
            latest = &daily->spans[i];
    return latest;
}

/* That span's streak as of yesterday, or 0. Days that were played after it, under dates that are
 * not between it and today, make up for those that it seems to have missed. */
static int carried_streak(const struct daily *daily, const struct daily_span *span, int today)
{
    int played = 0, misdated = 0;
    for (const struct daily_span *later = daily->spans; later < daily->spans + DAILY_SPANS;
         later++) {
        if (later->number <= span->number)
            continue;
        played += later->days;
        if (first_day(later) <= last_day(span) || last_day(later) > today)
            misdated += later->days;
    }
    /* If an earlier streak went on past it, this span is the one with the wrong dates. */
    const bool passed_over = latest_span(daily)->streak > span->streak + played;
    const int missed = today - 1 - last_day(span);
    return passed_over || missed > misdated ? 0 : span->streak + missed;
}

/* The longest that any span carries up to yesterday. If the latest span is in the future, the clock
 * has been put back, and its streak goes on from here. */
static int streak_before(const struct daily *daily, int today)
{
    const struct daily_span *latest = latest_span(daily);
    int streak = last_day(latest) > today ? latest->streak : 0;
    for (const struct daily_span *span = daily->spans; span < daily->spans + DAILY_SPANS; span++)
        if (span->number && last_day(span) <= today)
            streak = int_max(streak, carried_streak(daily, span, today));
    return streak;
}

/* If yesterday was the last to be played, a finish with today's date was under a wrong clock. */
static const struct daily_span *span_of_today(const struct daily *daily, int today)
{
    if (last_day(latest_span(daily)) == today - 1)
        return NULL;
    const struct daily_span *found = NULL;
    for (const struct daily_span *span = daily->spans; span < daily->spans + DAILY_SPANS; span++)
        if (span->number > (found ? found->number : 0) && last_day(span) == today)
            found = span;
    return found;
}

int daily_streak(const struct daily *daily, struct clock_date today)
{
    const int day = date_day_number(today);
    return streak_before(daily, day) + (span_of_today(daily, day) != NULL);
}

const struct daily_span *daily_result(const struct daily *daily, struct clock_date today)
{
    const struct daily_span *span = span_of_today(daily, date_day_number(today));
    return span && span->finishes > 0 ? span : NULL;
}

void daily_merge(struct daily *daily, const struct daily *other)
{
    for (int i = 0; i < DAILY_SPANS; i++) {
        const struct daily_span ours = daily->spans[i], theirs = other->spans[i];
        const int later = theirs.number != ours.number ? theirs.number - ours.number
                                                       : last_day(&theirs) - last_day(&ours);
        if (later > 0 || (later == 0 && theirs.time < ours.time))
            daily->spans[i] = theirs;
        if (later == 0) {
            daily->spans[i].streak = int_max(ours.streak, theirs.streak);
            daily->spans[i].finishes = int_max(ours.finishes, theirs.finishes);
        }
    }
}

void daily_add_race(struct daily *daily, struct clock_date day, const struct world *world)
{
    const struct progress *progress = &world->progress[0];
    struct daily_span span = {.day = day,
                              .place = progress->place,
                              .drift_score = world->drifts[0].score,
                              .time = progress->lap_began,
                              .best_lap = laps_best_time(progress),
                              .corners = world->corner_log};
    const struct daily_span *earlier = daily_result(daily, day), *latest = latest_span(daily);
    if (earlier && earlier->time <= span.time)
        span = *earlier;
    span.finishes = earlier ? earlier->finishes + 1 : 1;
    span.streak = streak_before(daily, last_day(&span)) + 1;
    const int days_later = last_day(&span) - last_day(latest);
    const bool goes_on = latest->number && (days_later == 0 || days_later == 1);
    span.number = latest->number + !goes_on;
    span.days = goes_on ? latest->days + days_later : 1;
    daily->spans[span.number % DAILY_SPANS] = span;
}

/* Whether that label is of a daily's seed, and its race was finished on the daily's terms. */
static bool is_finished_daily(const struct track_records *track, const char *label,
                              struct clock_date *day)
{
    char year[5], month[3], day_of_month[3];
    if (sscanf(label, "seed %4[0-9]%2[0-9]%2[0-9]", year, month, day_of_month) != 3)
        return false;
    snprintf(day->text, sizeof day->text, "%s-%s-%s", year, month, day_of_month);
    const struct race_setup setup = daily_setup(*day);
    const struct record_category category = records_category(RECORD_TIME, &setup.plan, 0);
    return track_records_find(track, &category) != NULL;
}

/* Marks the dailies before the day `end` that are on record, by how many days ago they were.
 * Returns the date of the latest, or an empty one. */
static struct clock_date find_finishes(const struct storage *storage, int today, int end,
                                       bool finished[RECOVERED_DAYS])
{
    struct record_list list = records_load(storage, NULL);
    struct clock_date day, latest = {""};
    for (int i = 0; i < list.count; i++) {
        for (int label = 0; label < list.tracks[i].label_count; label++) {
            if (!is_finished_daily(&list.tracks[i], list.tracks[i].labels[label], &day))
                continue;
            const int ago = today - date_day_number(day);
            if (ago < 0 || ago >= RECOVERED_DAYS || date_day_number(day) >= end)
                continue;
            finished[ago] = true;
            latest = date_day_number(day) > date_day_number(latest) ? day : latest;
        }
    }
    record_list_free(&list);
    return latest;
}

void daily_recover(struct daily *daily, struct clock_date today, const struct storage *storage)
{
    const struct daily_span *future = &daily->spans[DAILY_FORMAT_1_SPAN];
    struct daily_span *lost = &daily->spans[DAILY_FORMAT_1_SPAN - 1];
    const int now = date_day_number(today);
    if (lost->number || future->number != DAILY_FORMAT_1_SPAN || last_day(future) <= now)
        return;
    bool finished[RECOVERED_DAYS] = {false};
    const struct clock_date latest = find_finishes(storage, now, first_day(future), finished);
    if (!latest.text[0])
        return;
    *lost = (struct daily_span){.number = DAILY_FORMAT_1_SPAN - 1, .day = latest, .days = 1};
    /* The future's days make up for those since the latest finish, and then for earlier gaps. */
    const int start = now - last_day(lost);
    int spare = int_max(future->days - int_max(start - 1, 0), 0);
    for (int ago = start; ago < RECOVERED_DAYS && (finished[ago] || spare-- > 0); ago++)
        lost->streak = finished[ago] ? ago - start + 1 : lost->streak;
}

/* A row for each lap. Its label keeps a chat from taking a mark for a quotation. */
static void write_corners(const struct corner_log *log, bool emoji, struct buffer *out)
{
    static const char *const plain[CORNER_GRADES + 1] = {"<", "O", ">", "."};
    static const char *const squares[CORNER_GRADES + 1] = {"🟦", "🟩", "🟥", "⬜"};
    const char *const *marks = emoji ? squares : plain;
    for (int lap = 0; lap < DAILY_LAPS; lap++) {
        buffer_printf(out, "Lap %d ", lap + 1);
        for (int i = 0; i < log->counts[lap]; i++)
            buffer_printf(out, emoji ? "%s" : " %s", marks[log->grades[lap][i]]);
        buffer_add_char(out, '\n');
    }
    buffer_printf(out, "Corners: %s early, %s perfect, %s late, %s slow\n", marks[CORNER_EARLY],
                  marks[CORNER_PERFECT], marks[CORNER_LATE], marks[CORNER_GRADES]);
}

void daily_write_result(const struct daily_span *span, bool emoji, struct buffer *out)
{
    const struct race_setup setup = daily_setup(span->day);
    buffer_printf(out, "driftty daily %s, %s\n", span->day.text,
                  car_models[setup.plan.rules.models[0]].label);
    buffer_printf(out, "%s of %d in %s", number_ordinal(span->place).text, DAILY_CARS,
                  number_time(span->time).text);
    if (span->finishes > 1)
        buffer_printf(out, ", best of %d", span->finishes);
    buffer_printf(out, "\nBest lap %s, drift %s\nStreak: %d day%s\n",
                  number_time(span->best_lap).text, number_grouped(span->drift_score).text,
                  span->streak, span->streak == 1 ? "" : "s");
    if (span->corners.counts[0] > 0)
        write_corners(&span->corners, emoji, out);
    buffer_add_text(out, "To race it today, run driftty and choose Daily.\n");
}
