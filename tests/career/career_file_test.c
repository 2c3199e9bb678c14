#include "driftty/career/career.h"

#include <sys/wait.h>
#include <unistd.h>

#include "support/suite.h"
#include "support/text_file.h"

#define FIXTURE TEST_SOURCE_DIR "/tests/fixtures/format1.career"
#define FORMAT_2 TEST_SOURCE_DIR "/tests/fixtures/format2.career"

static struct career career;
static struct error notice, error;

static struct path stored(void)
{
    return paths_user(PATH_DATA, "progress.career");
}

START_TEST(format_1_opens_and_gains_what_format_2_adds)
{
    text_file_write(stored().text, text_file_read(FIXTURE));
    ck_assert_msg(career_file_load(home_storage(), &career, &error), "%s", error.text);
    ck_assert_int_eq(career.lessons[LESSON_HANDBRAKE], LESSON_SKIPPED);
    ck_assert_int_eq(career.cups[0].trophy, MEDAL_GOLD);
    ck_assert_int_eq(career.cups[1].car, CAR_RALLY);
    ck_assert_int_eq(cup_total(&career.cups[1].standings, 0), 27);
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2026-12-26"}), 12);
    static const struct world world = {
        .progress = {{.place = 4, .laps = 1, .lap_times = {16.25}, .lap_began = 51.5}},
        .drifts = {{.score = 980}}};
    daily_add_race(&career.daily, (struct clock_date){"2027-12-26"}, &world);
    struct buffer text = {0};
    shared_file_write(&career_file_kind, &career, &text);
    ck_assert_str_eq(text.data, text_file_read(FORMAT_2));
    buffer_free(&text);
}

START_TEST(format_2_opens_and_is_written_back_the_same)
{
    text_file_write(stored().text, text_file_read(FORMAT_2));
    ck_assert(career_file_save(home_storage(), &career, &notice, &error));
    ck_assert_str_eq(text_file_read(stored().text), text_file_read(FORMAT_2));
    ck_assert_int_eq(daily_streak(&career.daily, (struct clock_date){"2026-12-27"}), 13);
}

START_TEST(each_contest_keeps_its_own_medal)
{
    for (int i = 0; i < CONTESTS; i++)
        career.cups[i / CUP_CONTESTS].medals[CUP_ROUNDS + i % CUP_CONTESTS] =
            (enum medal)(1 + i % 3);
    ck_assert(career_file_save(home_storage(), &career, &notice, &error));
    ck_assert_contains(text_file_read(stored().text), "drift = bronze\npursuit = silver\n");
    ck_assert_int_eq(career_medal_total(&career), 19);
    struct career loaded = {0};
    ck_assert(career_file_load(home_storage(), &loaded, &error));
    for (int cup = 0; cup < CAREER_CUPS; cup++)
        ck_assert_mem_eq(loaded.cups[cup].medals, career.cups[cup].medals,
                         sizeof loaded.cups[cup].medals);
}

START_TEST(a_damaged_file_is_set_aside_and_what_is_legible_is_kept)
{
    text_file_write(stored().text, "[career]\r\nformat = 1\r\n[pro]\r\nstandings = 1 rally 15 1\r\n"
                                   "Trophy = SILVER\r\n");
    ck_assert(!career_file_load(home_storage(), &career, &error));
    ck_assert_contains(error.text, "progress.career:4: this line is damaged");
    ck_assert(career_file_save(home_storage(), &career, &notice, &error));
    ck_assert_contains(notice.text, "progress.career.damaged-1");
    career = (struct career){0};
    ck_assert(career_file_load(home_storage(), &career, &error));
    ck_assert_int_eq(career.cups[2].trophy, MEDAL_SILVER);
    ck_assert_int_eq(career.cups[2].standings.rounds, 0);
}

START_TEST(a_newer_file_is_left_alone)
{
    static const char newer[] = "[career]\nformat = 3\n[end]\n";
    text_file_write(stored().text, newer);
    ck_assert(!career_file_save(home_storage(), &career, &notice, &error));
    ck_assert_contains(error.text, "from a newer driftty");
    ck_assert_str_eq(text_file_read(stored().text), newer);
}

START_TEST(games_that_save_at_once_lose_nothing)
{
    for (int round = 0; round < CUP_ROUNDS; round++) {
        if (fork() != 0)
            continue;
        bool saved = true;
        for (int cup = 0; cup < CAREER_CUPS; cup++) {
            career.cups[cup].medals[round] = MEDAL_GOLD;
            saved &= career_file_save(home_storage(), &career, &notice, &error);
        }
        _exit(!saved);
    }
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    ck_assert(career_file_load(home_storage(), &career, &error));
    for (int i = 0; i < CAREER_CUPS * CUP_ROUNDS; i++)
        ck_assert_int_eq(career.cups[i / CUP_ROUNDS].medals[i % CUP_ROUNDS], MEDAL_GOLD);
}

START_TEST(a_game_with_older_standings_does_not_bring_them_back)
{
    text_file_write(stored().text, text_file_read(FIXTURE));
    ck_assert(career_file_load(home_storage(), &career, &error));
    struct career stale = career;
    career_restart_cup(&career, 1);
    ck_assert(career_file_save(home_storage(), &career, &notice, &error));
    ck_assert(career_file_save(home_storage(), &stale, &notice, &error));
    ck_assert_int_eq(stale.cups[1].standings.rounds, 0);
}

int main(void)
{
    return SUITE_RUN(each_contest_keeps_its_own_medal, format_2_opens_and_is_written_back_the_same,
                     format_1_opens_and_gains_what_format_2_adds,
                     a_damaged_file_is_set_aside_and_what_is_legible_is_kept,
                     a_newer_file_is_left_alone, games_that_save_at_once_lose_nothing,
                     a_game_with_older_standings_does_not_bring_them_back);
}
