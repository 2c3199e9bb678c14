/* Any career file: what is legible of it gives a next goal, and is saved again without loss. */
#include "driftty/career/career.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0}, first = {0}, second = {0};
    struct career career = {0}, again = {0};
    struct error error = {{0}};
    buffer_add(&file, data, size);
    const enum shared_file_state state =
        shared_file_parse(&career_file_kind, &career, &file, "fuzz", &error);
    FUZZ_REQUIRE((state == SHARED_FILE_WHOLE) == !error.text[0]);
    const struct goal goal = career_next_goal(&career);
    FUZZ_REQUIRE(goal.round < (goal.kind == GOAL_CONTEST ? CUP_MEDALS : CUP_ROUNDS));
    buffer_clear(&file);
    for (const struct daily_span *span = career.daily.spans;
         span < career.daily.spans + DAILY_SPANS; span++)
        if (span->number && daily_streak(&career.daily, span->day) > 0)
            daily_write_result(span, true, &file);
    fuzz_require_harmless(buffer_text(&file));

    shared_file_write(&career_file_kind, &career, &first);
    FUZZ_REQUIRE(shared_file_parse(&career_file_kind, &again, &first, "again", NULL) ==
                 SHARED_FILE_WHOLE);
    shared_file_write(&career_file_kind, &again, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    buffer_free(&file);
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
