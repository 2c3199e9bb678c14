#include "driftty/store/meeting.h"

#include <inttypes.h>
#include <stdio.h>

#include "driftty/base/text.h"
#include "driftty/settings/meetings.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/text_file.h"

static struct meeting usual(void)
{
    const struct settings settings = settings_default();
    return meetings_from(&settings, 1);
}

/* Runs the command that the results screen would give through `sim`, under a hostile config. */
static void expect_command_reproduces(struct meeting meeting)
{
    struct track track;
    struct race_plan plan;
    ck_assert(meeting_open(&meeting, &track, &plan, NULL, NULL));
    struct race *race = race_new(&track, &plan);
    struct buffer command = {0};
    meeting_command(&meeting, race, &command);
    race_free(race);

    plan.rules.players = 0;
    race = race_new(&track, &plan);
    while (!race->world.over)
        race_step(race, NULL);
    char hash[32];
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(&race->world));
    text_file_write("other.ini",
                    "[game]\nwidth=9\ndetour=0\nlaps=7\ncars=2\nitems=on\nmode=drift\n");
    ck_assert_contains(
        shell_expect("driftty sim --config other.ini%s", command.data + strlen("driftty play")),
        hash);
    buffer_free(&command);
    race_free(race);
    track_free(&track);
}

START_TEST(the_command_gives_anyone_the_same_race)
{
    struct meeting meeting = usual();
    expect_command_reproduces(meeting);
    meeting_make_daily(&meeting, (struct clock_date){"2031-02-03"});
    meeting.plan.rules.laps = 1;
    meeting.plan.rules.items = true;
    meeting.plan.difficulty = DIFFICULTY_HARD;
    expect_command_reproduces(meeting);

    meeting = usual();
    text_file_write("it's $HOME.track",
                    "[track]\nlaps = 2\n[tiles]\nrow = \"/>\\\"\nrow = \"\\-/\"\n");
    text_copy(meeting.track, sizeof meeting.track, "./it's $HOME.track");
    expect_command_reproduces(meeting);
    meeting.fixed_laps = true;
    expect_command_reproduces(meeting);
}
END_TEST

START_TEST(a_date_and_a_cup_give_the_tracks_that_they_always_have)
{
    struct meeting meeting = usual();
    meeting_make_daily(&meeting, (struct clock_date){"2031-02-03"});
    meeting.plan.rules.mode = MODE_CUP;
    struct buffer text = {0};
    for (meeting.round = 0; meeting.round < 5; meeting.round++) {
        const struct bubble_plan plan = meeting_bubble(&meeting);
        buffer_printf(&text, "%" PRIu64 " %dx%d %g; ", plan.seed, plan.width, plan.height,
                      plan.tile_size);
    }
    ck_assert_str_eq(
        text.data,
        "20310203 7x13 30; 5313786 5x15 30; 5221218 9x12 30; 7421895 6x17 30; 8394695 8x16 30; ");
    buffer_free(&text);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_command_gives_anyone_the_same_race,
                     a_date_and_a_cup_give_the_tracks_that_they_always_have);
}
