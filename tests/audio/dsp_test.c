#include "audio/dsp.h"

#include "driftty/base/trig.h"
#include "support/suite.h"

START_TEST(the_quick_sine_is_as_true_as_it_says)
{
    for (int step = -1000; step < 20000; step++) {
        const double turns = step / 1000.0;
        ck_require(fabs(dsp_sine(turns) - sin(TRIG_TURN * turns)) < 1e-5, "at %g turns", turns);
    }
}

int main(void)
{
    return SUITE_RUN(the_quick_sine_is_as_true_as_it_says);
}
