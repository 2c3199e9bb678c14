/* Whatever a terminal sends: the events are valid, they do not depend on how the bytes were split
 * between reads, and the keyboard works again afterwards. */
#include <math.h>

#include "driftty/base/rng.h"
#include "driftty/base/text.h"
#include "driftty/input/bindings.h"
#include "fuzz/fuzz.h"
#include "term/parser.h"

#define LONG_SILENCE_S 10.0
enum { LONGEST_READ = 9 };

static void require_valid(const struct key_event *key)
{
    FUZZ_REQUIRE(key->code <= CODE_WHEEL_DOWN);
    FUZZ_REQUIRE(key->text == 0 || text_char_width(key->text) >= 0);
    FUZZ_REQUIRE(key->text == 0 || !(key->modifiers & (MODIFIER_CONTROL | MODIFIER_ALT)));
    FUZZ_REQUIRE(key->kind != KEY_KIND_PASTE || key->code == CODE_NONE);
    FUZZ_REQUIRE(key->x >= 0 && key->y >= 0);

    /* Whatever can be bound can be saved. */
    const uint32_t bound = binding_code_of(key);
    fuzz_require_harmless(key_label(bound).text);
    FUZZ_REQUIRE(bound == CODE_NONE || key_from_name(key_label(bound).text) == bound);
}

static void feed(struct parser *parser, const void *data, size_t size, double now,
                 struct buffer *events)
{
    const char *bytes = data;
    struct parsed parsed;
    while (parser_next(parser, &bytes, &size, now, &parsed)) {
        FUZZ_REQUIRE(parsed.kind < PARSED_NOTHING);
        buffer_add(events, &parsed.kind, sizeof parsed.kind);
        if (parsed.kind == PARSED_KEY) {
            require_valid(&parsed.key);
            buffer_add(events, &parsed.key, sizeof parsed.key);
        }
    }
    FUZZ_REQUIRE(size == 0);
}

static void require_recovery(struct parser *parser, struct buffer *events)
{
    feed(parser, "", 0, LONG_SILENCE_S, events);
    FUZZ_REQUIRE(isinf(parser_deadline(parser)));
    const char *key = "w";
    struct parsed parsed;
    FUZZ_REQUIRE(parser_next(parser, &key, &(size_t){1}, 2 * LONG_SILENCE_S, &parsed));
    FUZZ_REQUIRE(parsed.kind == PARSED_KEY && parsed.key.code == 'w');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct parser whole = {0}, split = {0};
    struct buffer whole_events = {0}, split_events = {0};
    feed(&whole, data, size, 0, &whole_events);
    require_recovery(&whole, &whole_events);

    struct rng rng = rng_make(fuzz_seed(data, size), 0);
    for (size_t at = 0, length; at < size; at += length) {
        length = 1 + (size_t)rng_below(&rng, LONGEST_READ);
        length = length < size - at ? length : size - at;
        feed(&split, data + at, length, 0, &split_events);
    }
    require_recovery(&split, &split_events);

    FUZZ_REQUIRE(fuzz_same(&whole_events, &split_events));
    buffer_free(&whole_events);
    buffer_free(&split_events);
    return 0;
}
