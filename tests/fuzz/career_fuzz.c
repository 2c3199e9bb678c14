/* Any career file: what is legible of it gives a next goal, and is saved again without loss. */
#include "driftty/career/career_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0}, first = {0}, second = {0};
    struct career career;
    struct error error = {{0}};
    buffer_add(&file, data, size);
    const enum career_file_state state = career_file_parse(&career, &file, "fuzz", &error);
    FUZZ_REQUIRE((state == CAREER_FILE_WHOLE) == !error.text[0]);
    FUZZ_REQUIRE(career_next_goal(&career).round < CUP_ROUNDS);
    buffer_clear(&file);
    if (career.daily.streak)
        daily_write_result(&career.daily, &file);
    fuzz_require_harmless(buffer_text(&file));

    career_file_write(&career, &first);
    FUZZ_REQUIRE(career_file_parse(&career, &first, "again", NULL) == CAREER_FILE_WHOLE);
    career_file_write(&career, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    buffer_free(&file);
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
