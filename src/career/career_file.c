/* The career's file, which any number of games may share. */
#include "driftty/career/career.h"

#include <stdio.h>
#include <string.h>

#include "driftty/os/file.h"

#define OWN_FIELD "own-field"

/* More than any count, score or time. */
enum { LARGEST_VALUE = 1000 * 1000 * 1000, MOST_DAYS = 1000 * 1000, MOST_POINTS = 99 };
enum { WORD_SIZE = 32, MOST_WORDS = 3 + (CUP_ROUNDS - 1) * CAREER_CARS };

static const char *const lesson_state_names[LESSON_STATES] = {"open", "skipped", "passed"};

/* What belongs together is on one line, so that damage cannot leave half of it. */
struct words {
    char list[MOST_WORDS + 1][WORD_SIZE];
    int count;
};

static struct words split(const char *text)
{
    struct words words = {0};
    int used = 0;
    while (words.count <= MOST_WORDS &&
           sscanf(text, "%31s%n", words.list[words.count], &used) == 1) {
        text += used;
        words.count++;
    }
    return words;
}

static bool parse_time(const char *text, double *seconds)
{
    return number_parse_real(text, seconds) && *seconds >= 0 && *seconds <= LARGEST_VALUE;
}

static bool parse_medal(const char *text, enum medal *medal)
{
    const int found = text_find(text, medal_names, MEDALS);
    if (found >= 0)
        *medal = (enum medal)found;
    return found >= 0;
}

static bool parse_lesson(struct career *career, const char *key, const char *value)
{
    const int state = text_find(value, lesson_state_names, LESSON_STATES);
    for (int lesson = 0; lesson < LESSONS && state >= 0; lesson++) {
        if (text_same(key, lessons[lesson].name)) {
            career->lessons[lesson] = (enum lesson_state)state;
            return true;
        }
    }
    return false;
}

/* CHANGES CAR, each car's points in each round so far, and OWN_FIELD if the cup has that */
static bool parse_standings(struct cup_progress *progress, const char *value)
{
    const struct words words = split(value);
    const int car = text_find(words.list[1], car_names, CAR_MODELS);
    const bool has_own_field = words.count > 2 && text_same(words.list[words.count - 1], OWN_FIELD);
    const int scores = words.count - 2 - has_own_field;
    struct cup cup = {.rounds = scores / CAREER_CARS, .cars = scores > 0 ? CAREER_CARS : 0};
    int changes = 0;
    bool valid = car >= 0 && scores % CAREER_CARS == 0 &&
                 shared_file_parse_count(words.list[0], 0, LARGEST_VALUE, &changes);
    for (int i = 0; valid && i < scores; i++)
        valid = shared_file_parse_count(words.list[2 + i], 0, MOST_POINTS,
                                        &cup.points[i / CAREER_CARS][i % CAREER_CARS]);
    if (valid) {
        progress->changes = changes;
        progress->car = (enum car_kind)car;
        progress->has_own_field = has_own_field;
        progress->standings = cup;
    }
    return valid;
}

static const char *medal_key(int cup, int round)
{
    const struct contest *contest = career_contest(career_medal_goal(cup, round));
    return contest ? contest->name : career_cups[cup].tracks[round];
}

static bool parse_cup(struct career *career, int cup, const char *key, const char *value)
{
    struct cup_progress *progress = &career->cups[cup];
    if (text_same(key, "trophy"))
        return parse_medal(value, &progress->trophy);
    if (text_same(key, "standings"))
        return parse_standings(progress, value);
    for (int round = 0; round < CUP_MEDALS; round++)
        if (text_same(key, medal_key(cup, round)))
            return parse_medal(value, &progress->medals[round]);
    return false;
}

/* By enum corner_grade, and then for a corner that had none. */
static const char grade_letters[] = "epls";

static bool parse_corners(const char *word, struct corner_log *log, int lap)
{
    const size_t count = strspn(word, grade_letters);
    if (count > CORNER_LOG_PER_LAP || strcmp(word + count, count > 0 ? "" : "-") != 0)
        return false;
    for (size_t i = 0; i < count; i++)
        log->grades[lap][i] = (uint8_t)(strchr(grade_letters, word[i]) - grade_letters);
    log->counts[lap] = (uint8_t)count;
    return true;
}

static void write_corners(const struct corner_log *log, struct buffer *out)
{
    for (int lap = 0; lap < CORNER_LOG_LAPS && log->counts[0] > 0; lap++) {
        buffer_add_text(out, log->counts[lap] > 0 ? " " : " -");
        for (int i = 0; i < log->counts[lap]; i++)
            buffer_add_char(out, grade_letters[log->grades[lap][i]]);
    }
}

/* DATE STREAK FINISHES PLACE DRIFT TIME LAP NUMBER DAYS, and then perhaps a word of corners for
 * each lap. Format 1 ends at LAP. */
static bool parse_daily(struct career *career, const char *value, int format)
{
    const struct words words = split(value);
    struct daily_span span = {.number = DAILY_FORMAT_1_SPAN};
    bool valid = date_parse(words.list[0], &span.day) &&
                 shared_file_parse_count(words.list[1], 1, MOST_DAYS, &span.streak) &&
                 shared_file_parse_count(words.list[2], 0, LARGEST_VALUE, &span.finishes) &&
                 shared_file_parse_count(words.list[3], 0, RULES_MAX_CARS, &span.place) &&
                 shared_file_parse_count(words.list[4], 0, LARGEST_VALUE, &span.drift_score) &&
                 parse_time(words.list[5], &span.time) && parse_time(words.list[6], &span.best_lap);
    span.days = span.streak;
    if (format >= 2 || words.count != 7)
        valid = valid && (words.count == 9 || words.count == 9 + CORNER_LOG_LAPS) &&
                shared_file_parse_count(words.list[7], 1, LARGEST_VALUE, &span.number) &&
                shared_file_parse_count(words.list[8], 1, MOST_DAYS, &span.days);
    for (int word = 9; valid && word < words.count; word++)
        valid = parse_corners(words.list[word], &span.corners, word - 9);
    if (valid)
        career->daily.spans[span.number % DAILY_SPANS] = span;
    return valid;
}

/* CHANGES PAINT NUMBER */
static bool parse_look(struct career *career, const char *value)
{
    const struct words words = split(value);
    int changes = 0, paint = 0, number = 0;
    if (words.count != 3 || !shared_file_parse_count(words.list[0], 0, LARGEST_VALUE, &changes) ||
        !shared_file_parse_count(words.list[1], 0, CAR_PAINTS - 1, &paint) ||
        !shared_file_parse_count(words.list[2], 0, CAR_MAX_NUMBER, &number))
        return false;
    career->look = (struct car_look){(uint8_t)paint, (uint8_t)number};
    career->look_changes = changes;
    return true;
}

static bool parse_line(void *career, const struct ini_entry *entry, int format)
{
    if (entry->kind == INI_SECTION)
        return true;
    if (text_same(entry->section, "career") && text_same(entry->key, "daily"))
        return parse_daily(career, entry->value, format);
    if (text_same(entry->section, "career") && text_same(entry->key, "look"))
        return parse_look(career, entry->value);
    if (text_same(entry->section, "lessons"))
        return parse_lesson(career, entry->key, entry->value);
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        if (text_same(entry->section, career_cups[cup].name))
            return parse_cup(career, cup, entry->key, entry->value);
    return false;
}

static void write_cup(int cup, const struct cup_progress *progress, struct buffer *out)
{
    buffer_printf(out, "\n[%s]\ntrophy = %s\n", career_cups[cup].name,
                  medal_names[progress->trophy]);
    for (int round = 0; round < CUP_MEDALS; round++)
        if (round < CUP_ROUNDS || progress->medals[round] != MEDAL_NONE)
            buffer_printf(out, "%s = %s\n", medal_key(cup, round),
                          medal_names[progress->medals[round]]);
    buffer_printf(out, "standings = %d %s", progress->changes, car_names[progress->car]);
    for (int round = 0; round < progress->standings.rounds; round++)
        for (int car = 0; car < CAREER_CARS; car++)
            buffer_printf(out, "%s%d", car ? " " : "  ", progress->standings.points[round][car]);
    buffer_add_text(out, progress->has_own_field ? "  " OWN_FIELD "\n" : "\n");
}

static void write_career(const void *contents, struct buffer *out)
{
    const struct career *career = contents;
    for (int i = 0; i < DAILY_SPANS; i++) {
        const struct daily_span *span = &career->daily.spans[i];
        if (!span->number)
            continue;
        buffer_printf(out, "daily = %s %d %d %d %d %s %s %d %d", span->day.text, span->streak,
                      span->finishes, span->place, span->drift_score, number_real(span->time).text,
                      number_real(span->best_lap).text, span->number, span->days);
        write_corners(&span->corners, out);
        buffer_add_char(out, '\n');
    }
    if (career->look_changes)
        buffer_printf(out, "look = %d %d %d\n", career->look_changes, career->look.paint,
                      career->look.number);
    buffer_add_text(out, "\n[lessons]\n");
    for (int lesson = 0; lesson < LESSONS; lesson++)
        buffer_printf(out, "%s = %s\n", lessons[lesson].name,
                      lesson_state_names[career->lessons[lesson]]);
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        write_cup(cup, &career->cups[cup], out);
}

const struct shared_file_kind career_file_kind = {
    .section = "career",
    .format = 2,
    .max_bytes = 64 << 10,
    .read = parse_line,
    .write = write_career,
};

bool career_file_load(const struct storage *storage, struct career *career, struct error *error)
{
    struct career stored = {0};
    const bool whole =
        shared_file_load(&career_file_kind, storage->career.text, &stored, NULL, error);
    career_merge(career, &stored);
    return whole;
}

bool career_file_save(const struct storage *storage, struct career *career, struct error *notice,
                      struct error *error)
{
    const char *path = storage->career.text;
    struct career stored = {0};
    struct file_lock lock;
    notice->text[0] = '\0';
    if (!file_lock(&lock, path, error))
        return false;
    bool saved = shared_file_load(&career_file_kind, path, &stored, notice, error);
    if (saved) {
        career_merge(career, &stored); /* of standings that are equally new, it keeps its own */
        saved = shared_file_save(&career_file_kind, path, career, error);
    }
    file_unlock(&lock);
    return saved;
}
