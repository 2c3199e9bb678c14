/* Any sheet of records: what is legible of it prints harmlessly, and is saved again without loss.
 */
#include "driftty/store/records_sheet.h"
#include "fuzz/fuzz.h"

static void print(const struct record_sheet *sheet)
{
    struct buffer out = {0};
    records_print_text(sheet, &out);
    records_print_json(sheet, &out);
    fuzz_require_harmless(buffer_text(&out));
    buffer_free(&out);
}

static void save_and_read(const struct record_sheet *sheet)
{
    struct buffer first = {0}, second = {0};
    struct record_sheet again = {0};
    record_sheet_write(sheet, &first);
    FUZZ_REQUIRE(record_sheet_parse(&again, &first, "again", NULL) == SHEET_SOUND);
    record_sheet_write(&again, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    record_sheet_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0};
    struct record_sheet sheet = {0};
    struct error error = {{0}};
    buffer_add(&file, data, size);
    const enum sheet_state state = record_sheet_parse(&sheet, &file, "fuzz", &error);
    FUZZ_REQUIRE((state == SHEET_SOUND) == !error.text[0]);
    FUZZ_REQUIRE(state != SHEET_NEWER || sheet.table_count == 0);
    print(&sheet);

    /* A sheet is only ever saved with a new result in it, which dates it. */
    const struct record_entry entry = {
        .value = 20, .name = "Ada", .steering = "guided", .date = {"2030-01-31"}};
    sheet.date = entry.date;
    record_sheet_enter(&sheet, &(struct record_terms){.rules_version = RULES_VERSION}, &entry);
    save_and_read(&sheet);
    record_sheet_free(&sheet);
    buffer_free(&file);
    return 0;
}
