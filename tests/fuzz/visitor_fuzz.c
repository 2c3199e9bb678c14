/* Any visitor's file: what is legible of it is harmless, and is saved again without loss. */
#include "driftty/store/visitor.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = {0}, first = {0}, second = {0};
    struct visitor visitor = {0}, again = {0};
    struct error error = {{0}};
    buffer_add(&file, data, size);
    const enum shared_file_state state =
        shared_file_parse(&visitor_file_kind, &visitor, &file, "fuzz", &error);
    FUZZ_REQUIRE((state == SHARED_FILE_WHOLE) == !error.text[0]);
    FUZZ_REQUIRE(visitor.key_count <= VISITOR_MAX_KEYS);
    fuzz_require_harmless(visitor.name);
    visitor_hash("name", visitor.name);

    shared_file_write(&visitor_file_kind, &visitor, &first);
    FUZZ_REQUIRE(shared_file_parse(&visitor_file_kind, &again, &first, "again", NULL) ==
                 SHARED_FILE_WHOLE);
    shared_file_write(&visitor_file_kind, &again, &second);
    FUZZ_REQUIRE(fuzz_same(&first, &second));
    buffer_free(&file);
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
