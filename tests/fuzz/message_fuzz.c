/* A room's messages alone, with no room and no track to build, which is thousands of times faster
 * than room_fuzz.c. Whatever is read must be harmless, and must read the same once written again.
 *
 * The input is a byte that picks the message, and then its fields. */
#include "driftty/room/wire.h"
#include "fuzz/fuzz.h"
#include "room/protocol.h"

/* Reads a message, and writes it to `out` if it was good. */
#define COPY(function, in, out, ...)                \
    do {                                            \
        function(in, __VA_ARGS__);                  \
        if (!(in)->bits.failed)                     \
            function(MESSAGE_TO(out), __VA_ARGS__); \
    } while (0)

static void copy_join(struct message *in, struct buffer *out)
{
    struct join_request join = {0};
    struct offer terms = {0};
    COPY(wire_join, in, out, &join, &terms);
    fuzz_require_harmless(join.name);
    buffer_free(&terms.text);
}

static void copy_proposal(struct message *in, struct buffer *out)
{
    struct offer offer = {0};
    COPY(wire_proposal, in, out, &offer);
    fuzz_require_harmless(offer.setup.track);
    buffer_free(&offer.text);
}

static void copy_request(struct message *in, struct buffer *out)
{
    struct member_request request = {0};
    COPY(wire_request, in, out, &request);
    fuzz_require_harmless(request.name);
}

static void copy_choices(struct message *in, struct buffer *out)
{
    struct dated_choices choices = {0};
    COPY(wire_dated_choices, in, out, &choices);
}

static void copy_chat(struct message *in, struct buffer *out)
{
    struct chat_line line = {0};
    COPY(wire_chat_line, in, out, &line);
    fuzz_require_harmless(line.text);
}

static void copy_lobby(struct message *in, struct buffer *out)
{
    struct lobby_update update = {0};
    COPY(wire_lobby_update, in, out, &update);
    fuzz_require_harmless(update.question);
    for (int i = 0; i < update.lobby.member_count; i++)
        fuzz_require_harmless(update.lobby.members[i].name);
    ballot_free(&update.ballot);
}

static void copy_start(struct message *in, struct buffer *out)
{
    struct race_start start = {0};
    COPY(wire_race_start, in, out, &start);
    for (int car = 0; car < start.entrants.count; car++)
        fuzz_require_harmless(start.entrants.names[car]);
    buffer_free(&start.offer.text);
}

static void wire_standings_as_message(struct message *message, struct lobby *lobby)
{
    message_begin(message, MESSAGE_LOBBY);
    wire_saved_standings(message, lobby);
    message_end(message);
}

static void copy_standings(struct message *in, struct buffer *out)
{
    struct lobby lobby = {0};
    COPY(wire_standings_as_message, in, out, &lobby);
}

static void (*const copiers[])(struct message *, struct buffer *) = {
    copy_join, copy_proposal, copy_request, copy_choices,
    copy_chat, copy_lobby,    copy_start,   copy_standings,
};

static struct buffer copy(int pick, const struct buffer *bytes)
{
    struct inbox inbox = {0};
    struct message message;
    struct buffer out = {0};
    inbox_add(&inbox, bytes->data, bytes->size);
    FUZZ_REQUIRE(inbox_take_message(&inbox, WIRE_MAX_MESSAGE, &message) == INBOX_TAKEN);
    copiers[pick](&message, &out);
    buffer_free(&inbox.bytes);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || size > WIRE_MAX_MESSAGE)
        return 0;
    const int pick = data[0] % COUNT_OF(copiers);
    struct buffer given = {0};
    struct message *message = MESSAGE_TO(&given);
    message_begin(message, MESSAGE_CHAT);
    buffer_add(&given, data + 1, size - 1);
    message_end(message);

    struct buffer once = copy(pick, &given);
    if (once.size > 0) {
        struct buffer twice = copy(pick, &once);
        FUZZ_REQUIRE(fuzz_same(&once, &twice));
        buffer_free(&twice);
    }
    buffer_free(&once);
    buffer_free(&given);
    return 0;
}
