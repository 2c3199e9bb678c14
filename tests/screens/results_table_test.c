#include "screens/results.h"

#include "support/suite.h"

enum { CARS = RULES_MAX_CARS, ROWS = 6 };

static struct race race;
static const struct race_session session = {.race = &race, .seating = {2, {0, 1}}};

/* Rivals take the places that the players leave. */
static void finish(int first, int second)
{
    race.plan.rules = race.world.rules = (struct rules){.laps = 1, .cars = CARS, .players = 2};
    race.world.car_count = CARS;
    race.roster = (struct roster){.names = {"Ann", "Bob"}};
    for (int place = 1, rival = 2; place <= CARS; place++) {
        const int car = place == first ? 0 : place == second ? 1 : rival++;
        race.world.progress[car].place = place;
    }
}

START_TEST(a_short_table_keeps_the_winner_and_both_players)
{
    struct canvas canvas = {0};
    grid_resize(&canvas.grid, 80, ROWS);
    for (int first = 1; first <= CARS; first++) {
        for (int step = 1; step < CARS; step++) {
            struct buffer text = {0};
            finish(first, (first - 1 + step) % CARS + 1);
            grid_clear(&canvas.grid, pens[ROLE_TEXT]);
            results_table_draw(&(struct results_table){.session = &session}, &canvas,
                               (struct rect){0, 0, canvas.grid.width, ROWS});
            grid_to_text(&canvas.grid, &text);
            ck_assert_contains(text.data, "\n  1 ");
            ck_assert_contains(text.data, "Ann");
            ck_assert_contains(text.data, "Bob");
            buffer_free(&text);
        }
    }
    grid_free(&canvas.grid);
}
END_TEST

START_TEST(a_knockout_that_was_ended_early_lists_no_running_car_as_out)
{
    struct canvas canvas = {0};
    struct buffer text = {0};
    finish(1, 2);
    race.plan.rules.mode = race.world.rules.mode = MODE_KNOCKOUT;
    grid_resize(&canvas.grid, 80, ROWS);
    results_table_draw(&(struct results_table){.session = &session}, &canvas,
                       (struct rect){0, 0, canvas.grid.width, ROWS});
    grid_to_text(&canvas.grid, &text);
    ck_assert_contains(text.data, "LASTED");
    ck_assert_msg(!strstr(text.data, " out"), "%s", text.data);
    buffer_free(&text);
    grid_free(&canvas.grid);
}
END_TEST

int main(void)
{
    return SUITE_RUN(a_short_table_keeps_the_winner_and_both_players,
                     a_knockout_that_was_ended_early_lists_no_running_car_as_out);
}
