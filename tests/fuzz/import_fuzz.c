/* Any bytes as a map or GPS file. Some inputs are taken as raw points instead, which gets past the
 * parsers to the code that finds a lap and fits its road. */
#include "driftty/import/import.h"
#include "driftty/store/track_file.h"
#include "driftty/track/track.h"
#include "fuzz/fuzz.h"

static void add_points(struct buffer *text, const uint8_t *data, size_t size)
{
    const int scale = 1 << data[0] % 8;
    for (size_t i = 1; i + 1 < size; i += 2)
        buffer_printf(text, "%d,%d\n", scale * data[i], scale * data[i + 1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    if (size > 0 && data[0] < '\t')
        add_points(&text, data, size);
    else
        buffer_add(&text, data, size);
    struct track_source source;
    struct import_report report;
    struct error error;
    if (import_bytes("file", &text, &(struct import_options){.width = ROAD_DEFAULT_WIDTH_M},
                     &source, &report, &error)) {
        fuzz_require_harmless(report.summary.text);
        buffer_clear(&text);
        track_file_write(&source, &text);
        fuzz_require_harmless(text.data);
        struct track track;
        FUZZ_REQUIRE(track_file_load_bytes("file", text.data, text.size, &track, NULL, NULL));
        track_free(&track);
        source_free(&source);
    } else {
        fuzz_require_harmless(error.text);
    }
    buffer_free(&text);
    return 0;
}
