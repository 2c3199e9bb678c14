/* What importing costs, and how often a tangled loop is refused. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driftty/base/scalar.h"
#include "driftty/import/import.h"
#include "support/real_loop.h"

enum { SEEDS = 100 };

/* Returns the processor seconds, and frees the loop. */
static double import(struct real_loop loop, struct import_options options, bool *imported,
                     int *uncrossed)
{
    struct buffer text = {0};
    real_loop_gpx(&loop, &text);
    struct track_source source;
    struct import_report report;
    const clock_t began = clock();
    *imported = import_bytes("loop", &text, &options, &source, &report, NULL);
    const double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    *uncrossed += *imported && report.warnings.count > 0 &&
                  strstr(report.warnings.kept[report.warnings.count - 1].text, "crosses");
    source_free(&source);
    buffer_free(&text);
    free(loop.points);
    return seconds;
}

static void random_loops(const char *what, double wildness, struct import_options options)
{
    int count = 0, uncrossed = 0;
    double longest = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bool imported;
        struct real_loop loop = real_loop_random(seed, wildness, 300);
        real_loop_add(&loop, loop.points[0]);
        longest = real_max(longest, import(loop, options, &imported, &uncrossed));
        count += imported;
    }
    printf("%s: %d of %d imported, %d with a crossing made into bends, the slowest in %.2f s\n",
           what, count, SEEDS, uncrossed, longest);
}

int main(void)
{
    const struct import_options usual = {.width = ROAD_DEFAULT_WIDTH_M};
    random_loops("Loops with hairpins and a few crossings", 1, usual);
    random_loops("Tangled loops", 3, usual);
    const struct import_options hilly = {.width = ROAD_DEFAULT_WIDTH_M, .hills = true};
    random_loops("A few crossings, with hills", 1, hilly);
    random_loops("Tangled loops, with hills", 3, hilly);
    random_loops("At the longest lap", 1,
                 (struct import_options){.length = IMPORT_MAX_LAP_M, .width = 22});
    struct real_loop loop = real_loop_random(1, 0.3, 400);
    const struct real_loop day = real_loop_recording(&loop, 200, 10, 3);
    bool imported;
    const double seconds = import(day, usual, &imported, &(int){0});
    printf("A noisy GPX recording of %d points and 200 laps: %.2f s\n", day.count, seconds);
    free(loop.points);
    return imported ? EXIT_SUCCESS : EXIT_FAILURE;
}
