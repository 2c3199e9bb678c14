#include "driftty/draw/terrain.h"

#include "support/suite.h"

/* The metres of dash on 200 m of straight road that has a gate every `gap` metres. */
static double dashed_length(int gap)
{
    double length = 0;
    for (int distance = 0; distance < 200; distance += gap) {
        const struct gate gate = {.centre = {distance, 0}, .distance = distance};
        const struct gate next = {.centre = {distance + gap, 0}};
        struct segment dash;
        for (int i = 0; markings_dash(&gate, &next, i, &dash); i++)
            length += vec_distance(dash.a, dash.b);
    }
    return length;
}

START_TEST(the_dashes_are_the_same_however_far_apart_the_gates_are)
{
    static const int gaps[] = {1, 4, 8, 25, 50, 200};
    for (int i = 0; i < COUNT_OF(gaps); i++)
        ck_assert_double_eq_tol(dashed_length(gaps[i]), 60, 1e-9);
}
END_TEST

int main(void)
{
    return SUITE_RUN(the_dashes_are_the_same_however_far_apart_the_gates_are);
}
