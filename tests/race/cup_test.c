#include "driftty/race/awards.h"

#include "support/suite.h"

static void score(struct cup *cup, int first, int second, int out)
{
    static struct world world = {.car_count = 3};
    world.progress[first] = (struct progress){.car_state = CAR_FINISHED, .place = 1};
    world.progress[second] = (struct progress){.car_state = CAR_FINISHED, .place = 2};
    world.progress[out] = (struct progress){.car_state = CAR_OUT, .place = 3};
    cup_score(cup, &world);
}

START_TEST(only_finishers_score_and_a_tie_goes_to_the_later_winner)
{
    struct cup cup = {0};
    score(&cup, 0, 1, 2);
    score(&cup, 1, 0, 2);
    ck_assert_int_eq(cup_total(&cup, 0), 27);
    ck_assert_int_eq(cup_total(&cup, 2), 0);
    ck_assert_int_eq(cup_car_in_place(&cup, 1), 1);
    ck_assert_int_eq(cup_place(&cup, 0), 2);
}
END_TEST

int main(void)
{
    return SUITE_RUN(only_finishers_score_and_a_tie_goes_to_the_later_winner);
}
