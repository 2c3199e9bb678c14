/* Any records file: what is legible of it prints harmlessly, and is saved again without loss.
 */
#include "driftty/export/print.h"
#include "driftty/store/records.h"
#include "fuzz/fuzz.h"

static void print(const struct track_records *records)
{
    struct buffer out = {0};
    records_print_text(records, &out);
    records_print_json(records, &out);
    fuzz_require_harmless(buffer_text(&out));
    buffer_free(&out);
}

static void save_and_read(struct track_records *records)
{
    struct buffer first = {0}, second = {0};
    struct track_records again = {0};
    records_file_write(records, &first);
    FUZZ_REQUIRE(records_file_parse(&again, &first, "again", NULL) == SHARED_FILE_WHOLE);
    records_file_write(&again, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    track_records_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0};
    struct track_records records = {0};
    struct error error = {{0}};
    buffer_add(&file, data, size);
    const enum shared_file_state state = records_file_parse(&records, &file, "fuzz", &error);
    FUZZ_REQUIRE((state == SHARED_FILE_WHOLE) == !error.text[0]);
    FUZZ_REQUIRE(state != SHARED_FILE_NEWER || records.table_count == 0);
    print(&records);

    /* A file is only ever saved with a new result in it, which dates it. */
    const struct record_entry entry = {
        .value = 20, .name = "Ada", .steering = "guided", .date = {"2030-01-31"}};
    records.date = entry.date;
    track_records_enter(&records, &(struct record_category){.rules_version = RULES_VERSION},
                        &entry);
    save_and_read(&records);
    track_records_free(&records);
    buffer_free(&file);
    return 0;
}
