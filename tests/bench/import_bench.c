/* What importing costs, and how often a tangled loop is refused. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "driftty/base/scalar.h"
#include "driftty/import/import.h"
#include "support/real_loop.h"

enum { SEEDS = 100 };

/* Returns the processor seconds, and frees the loop. */
static double import(struct real_loop loop, struct import_options options, bool *imported)
{
    struct buffer text = {0};
    real_loop_gpx(&loop, &text);
    struct track_source source;
    struct import_report report;
    const clock_t began = clock();
    *imported = import_bytes("loop", &text, &options, &source, &report, NULL);
    const double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    source_free(&source);
    buffer_free(&text);
    free(loop.points);
    return seconds;
}

static void random_loops(const char *what, double wildness, struct import_options options)
{
    int count = 0;
    double longest = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bool imported;
        struct real_loop loop = real_loop_random(seed, wildness, 300);
        real_loop_add(&loop, loop.points[0]);
        longest = real_max(longest, import(loop, options, &imported));
        count += imported;
    }
    printf("%s: %d of %d imported, the slowest in %.2f s\n", what, count, SEEDS, longest);
}

int main(void)
{
    const struct import_options usual = IMPORT_DEFAULTS;
    random_loops("Loops with hairpins and a few crossings", 1, usual);
    random_loops("Tangled loops", 3, usual);
    random_loops("At the longest lap", 1,
                 (struct import_options){IMPORT_SCALE_GIVEN, IMPORT_MAX_LAP_M, 22, NULL});
    struct real_loop loop = real_loop_random(1, 0.3, 400);
    const struct real_loop day = real_loop_recording(&loop, 200, 10, 3);
    bool imported;
    const double seconds = import(day, usual, &imported);
    printf("A noisy GPX recording of %d points and 200 laps: %.2f s\n", day.count, seconds);
    free(loop.points);
    return imported ? EXIT_SUCCESS : EXIT_FAILURE;
}
