#include "store/container.h"

#include "driftty/os/file.h"
#include "driftty/store/replay_file.h"
#include "driftty/store/track_file.h"
#include "support/suite.h"

#define PATH "a.sample"
enum { CONTENTS = 1234 };

static void sample_fields(struct container *file, void *format)
{
    ck_assert_int_eq(bits_count(&file->bits, 0), CONTENTS);
    *(int *)format = file->format;
}

static const struct container_kind reader = {
    .noun = "sample", .oldest_format = 2, .format = 4, .max_bytes = 100, .fields = sample_fields};
static struct error error;

static void save_in_format(int format)
{
    struct buffer file = {0};
    struct bits bits =
        container_begin(&(struct container_kind){.noun = "sample", .format = format}, &file);
    bits_count(&bits, CONTENTS);
    container_end(&file);
    ck_assert(file_save(PATH, file.data, file.size, &error));
    buffer_free(&file);
}

/* 0 when the file is refused. */
static int read_format(void)
{
    int format = 0;
    return container_load(&reader, PATH, &format, NULL, &error) ? format : 0;
}

START_TEST(every_format_in_the_range_opens_and_is_told_to_the_caller)
{
    for (int format = reader.oldest_format; format <= reader.format; format++) {
        save_in_format(format);
        ck_assert_int_eq(read_format(), format);
        ck_assert_int_eq(container_format(&reader, PATH), format);
    }
}
END_TEST

START_TEST(a_format_outside_the_range_is_refused_as_too_new_or_too_old)
{
    save_in_format(5);
    ck_assert_int_eq(read_format(), 0);
    ck_assert_contains(error.text, PATH ": the sample is in format 5");
    ck_assert_contains(error.text, "try a newer one");
    ck_assert_int_eq(container_format(&reader, PATH), 5);

    save_in_format(1);
    ck_assert_int_eq(read_format(), 0);
    ck_assert_contains(error.text, "in format 1 and this driftty reads none before format 2");
    ck_assert_int_eq(container_format(&reader, PATH), 1);
}
END_TEST

START_TEST(a_ghost_or_a_replay_in_the_wrong_place_is_named_with_its_command)
{
    static const char ghost[] = TEST_SOURCE_DIR "/tests/fixtures/format3.ghost";
    ck_assert(!replay_file_load(&(struct replay){0}, ghost, &error));
    ck_assert_contains(error.text, "this is a ghost; race it with \"driftty play --ghost FILE\"");
    ck_assert(!track_file_read(TEST_SOURCE_DIR "/tests/fixtures/format3.replay",
                               &(struct track_source){0}, NULL, &error));
    ck_assert_contains(error.text, "this is a replay; watch it");
}
END_TEST

START_TEST(a_file_that_was_copied_as_text_is_said_to_be_changed)
{
    static const char text[] = "driftty sample\r\n\3 and the rest of it";
    ck_assert(file_save(PATH, text, sizeof text, &error));
    ck_assert_int_eq(read_format(), 0);
    ck_assert_contains(error.text, "has been changed");
}
END_TEST

int main(void)
{
    return SUITE_RUN(every_format_in_the_range_opens_and_is_told_to_the_caller,
                     a_format_outside_the_range_is_refused_as_too_new_or_too_old,
                     a_ghost_or_a_replay_in_the_wrong_place_is_named_with_its_command,
                     a_file_that_was_copied_as_text_is_said_to_be_changed);
}
