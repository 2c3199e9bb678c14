#include "driftty/track/source.h"

#include "support/suite.h"
#include "support/track_check.h"

START_TEST(every_fault_is_kept_with_its_position)
{
    struct track_source source = track_check_ring(8, 100);
    struct track_faults faults = {0};
    ck_assert(source_validate(&source, &faults));
    source.nodes[0].width = 4;
    source.nodes[4].width = 400;
    ck_assert(!source_validate(&source, &faults));
    ck_assert_int_eq(faults.count, 2);
    ck_assert_contains(faults.list[0].text, "too narrow");
    ck_assert_double_eq_tol(faults.list[0].at.x, 100, 1e-6);
    ck_assert_contains(faults.list[1].text, "too wide");
    ck_assert_double_eq_tol(faults.list[1].at.x, -100, 1e-6);
    source_free(&source);
}

START_TEST(a_number_that_is_not_finite_never_reaches_a_builder)
{
    struct track_source source = track_check_ring(8, 100);
    source.has_gains = true;
    double *const numbers[] = {&source.runoff, &source.nodes[1].at.y, &source.nodes[2].width,
                               &source.nodes[3].speed_kmh, &source.gains.ki};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        const double was = *numbers[i];
        struct track_faults faults = {0};
        *numbers[i] = NAN;
        ck_assert(!source_validate(&source, &faults));
        ck_assert(isfinite(faults.list[0].at.x) && isfinite(faults.list[0].at.y));
        *numbers[i] = was;
    }
    source_free(&source);
}

int main(void)
{
    return SUITE_RUN(every_fault_is_kept_with_its_position,
                     a_number_that_is_not_finite_never_reaches_a_builder);
}
