#include "driftty/room/wire.h"

#include <limits.h>
#include <string.h>

#include "config.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/race/cup.h"

#define GREETING_START "driftty-room "

enum { GREETING_WITHIN_BYTES = 8192, GREETING_WORD_SIZE = 32 };
enum { SIZE_BITS = 20, HALF_WORD_BITS = 32, MOST_SECONDS = 3600 };

static const char *const greeting_names[GREETING_KINDS] = {"join", "list", "answer"};

void inbox_add(struct inbox *inbox, const void *bytes, size_t size)
{
    buffer_drop_front(&inbox->bytes, inbox->taken);
    inbox->taken = 0;
    buffer_add(&inbox->bytes, bytes, size);
}

void inbox_shrink(struct inbox *inbox)
{
    if (inbox->taken < GREETING_WITHIN_BYTES)
        return;
    inbox_add(inbox, "", 0);
    buffer_trim(&inbox->bytes);
}

static const char *take_word(const char *line, char word[GREETING_WORD_SIZE])
{
    const size_t length = strcspn(line, " ");
    text_copy(word, length < GREETING_WORD_SIZE ? length + 1 : GREETING_WORD_SIZE, line);
    return line + length + (line[length] == ' ');
}

static bool parse_greeting(const char *line, struct greeting *greeting)
{
    char protocol[GREETING_WORD_SIZE], version[GREETING_WORD_SIZE], name[GREETING_WORD_SIZE];
    const char *room = take_word(take_word(take_word(line, protocol), version), name);
    const int kind = text_find(name, greeting_names, GREETING_KINDS);
    if (kind < 0)
        return false;
    *greeting = (struct greeting){.kind = (enum greeting_kind)kind};
    text_clean(greeting->version, WIRE_VERSION_SIZE, version, WIRE_VERSION_SIZE);
    return number_parse_int(protocol, &greeting->protocol) &&
           (kind != GREETING_JOIN || room_name_parse(greeting->room, room, NULL));
}

enum inbox_status inbox_take_greeting(struct inbox *inbox, struct greeting *greeting)
{
    const char *text = buffer_text(&inbox->bytes);
    const char *start = strstr(text, GREETING_START);
    const char *end = start ? strchr(start, '\n') : NULL;
    if (!end)
        return inbox->bytes.size > GREETING_WITHIN_BYTES ? INBOX_BAD : INBOX_WAITING;
    start += strlen(GREETING_START);
    struct buffer line = {0};
    buffer_add(&line, start, (size_t)(end - start));
    const bool parsed = parse_greeting(buffer_text(&line), greeting);
    buffer_free(&line);
    inbox->taken = (size_t)(end - text) + 1;
    return parsed ? INBOX_TAKEN : INBOX_BAD;
}

void greeting_write(struct buffer *out, enum greeting_kind kind, const char *room)
{
    buffer_printf(out, GREETING_START "%d " DRIFTTY_VERSION " %s %s\n", WIRE_PROTOCOL,
                  greeting_names[kind], room);
}

bool greeting_check_answer(const struct greeting *greeting, struct error *error)
{
    if (greeting->kind != GREETING_ANSWER)
        return error_set(error, "what answered is not a driftty room");
    return greeting->protocol == WIRE_PROTOCOL ||
           error_set(error,
                     "the room runs driftty %s (protocol %d) and this is driftty " DRIFTTY_VERSION
                     " (protocol %d), so they cannot race together",
                     greeting->version, greeting->protocol, WIRE_PROTOCOL);
}

/* Four bits of kind and twenty of size, the high byte first. */
static uint32_t header_value(const char *header)
{
    uint32_t value = 0;
    for (int i = 0; i < WIRE_HEADER_SIZE; i++)
        value = value << CHAR_BIT | (unsigned char)header[i];
    return value;
}

size_t message_size(const char *header)
{
    return WIRE_HEADER_SIZE + (header_value(header) & WIRE_MAX_MESSAGE);
}

enum inbox_status inbox_take_message(struct inbox *inbox, size_t max_size, struct message *message)
{
    const size_t left = inbox->bytes.size - inbox->taken;
    if (left < WIRE_HEADER_SIZE)
        return INBOX_WAITING;
    const char *header = inbox->bytes.data + inbox->taken;
    const uint32_t kind = header_value(header) >> SIZE_BITS;
    const size_t size = message_size(header);
    if (kind >= MESSAGE_KINDS || size - WIRE_HEADER_SIZE > max_size)
        return INBOX_BAD;
    if (left < size)
        return INBOX_WAITING;
    *message = (struct message){
        (enum message_kind)kind,
        {.bytes = header + WIRE_HEADER_SIZE, .size = size - WIRE_HEADER_SIZE},
    };
    inbox->taken += size;
    return INBOX_TAKEN;
}

struct message_writer message_begin(struct buffer *out, enum message_kind kind)
{
    const unsigned char header[WIRE_HEADER_SIZE] = {(unsigned char)(kind << SIZE_BITS % CHAR_BIT)};
    buffer_add(out, header, sizeof header);
    return (struct message_writer){{.out = out}, out->size - sizeof header};
}

void message_end(const struct message_writer *writer)
{
    unsigned char *header = (unsigned char *)writer->bits.out->data + writer->start;
    size_t size = writer->bits.out->size - writer->start - WIRE_HEADER_SIZE;
    for (int i = WIRE_HEADER_SIZE - 1; i >= 0; i--, size >>= CHAR_BIT)
        header[i] |= (unsigned char)size;
}

void message_write_empty(struct buffer *out, enum message_kind kind)
{
    message_begin(out, kind);
}

void message_write_text(struct buffer *out, enum message_kind kind, const char *text)
{
    struct message_writer writer = message_begin(out, kind);
    wire_put_text(&writer.bits, text);
    message_end(&writer);
}

bool message_read_refusal(struct message *message, struct error *error)
{
    char text[ERROR_SIZE];
    wire_get_text(&message->bits, text, sizeof text, ERROR_SIZE);
    return error_set(error, "%s", text[0] ? text : "the room refused, and did not say why");
}

void wire_put_text(struct bit_writer *bits, const char *text)
{
    bits_put_bytes(bits, text, strlen(text));
}

void wire_get_text(struct bit_reader *bits, char *text, size_t size, int max_width)
{
    struct buffer bytes = {0};
    bits_get_bytes(bits, &bytes);
    text_clean(text, size, buffer_text(&bytes), max_width);
    buffer_free(&bytes);
}

void wire_put_word(struct bit_writer *bits, uint64_t word)
{
    bits_put(bits, (int64_t)(word >> HALF_WORD_BITS));
    bits_put(bits, (uint32_t)word);
}

uint64_t wire_get_word(struct bit_reader *bits)
{
    const uint64_t high = (uint32_t)bits_get(bits);
    return high << HALF_WORD_BITS | (uint32_t)bits_get(bits);
}

void wire_put_choices(struct bit_writer *bits, const struct member_choices *choices)
{
    bits_put(bits, choices->presence);
    bits_put(bits, choices->car);
    bits_put(bits, choices->ready);
    bits_put(bits, choices->vote - ROOM_NO_VOTE);
}

struct member_choices wire_get_choices(struct bit_reader *bits)
{
    struct member_choices choices;
    choices.presence = (enum presence)bits_get_within(bits, 0, PRESENCES - 1);
    choices.car = (enum car_kind)bits_get_within(bits, 0, CAR_MODELS - 1);
    choices.ready = bits_get_within(bits, false, true);
    choices.vote = bits_get_within(bits, 0, ROOM_CHOICES) + ROOM_NO_VOTE;
    return choices;
}

void wire_put_lobby(struct bit_writer *bits, const struct lobby *lobby)
{
    wire_put_text(bits, lobby->name);
    bits_put(bits, lobby->phase);
    bits_put(bits, lobby->races);
    bits_put(bits, lobby->start_at);
    bits_put(bits, lobby->starts_in);
    bits_put(bits, lobby->cup_round);
    bits_put(bits, lobby->choice_count);
    bits_put(bits, lobby->member_count);
    for (int i = 0; i < lobby->member_count; i++) {
        const struct lobby_member *member = &lobby->members[i];
        wire_put_text(bits, member->name);
        bits_put(bits, member->watching);
        wire_put_choices(bits, &member->choices);
    }
    bits_put(bits, lobby->standing_count);
    for (int i = 0; i < lobby->standing_count; i++) {
        const struct standing *standing = &lobby->standings[i];
        wire_put_text(bits, standing->name);
        bits_put(bits, standing->rival);
        bits_put(bits, standing->points);
        bits_put(bits, standing->wins);
        bits_put(bits, standing->cup_points);
    }
}

void wire_get_lobby(struct bit_reader *bits, struct lobby *lobby)
{
    wire_get_text(bits, lobby->name, ROOM_NAME_SIZE, ROOM_NAME_WIDTH);
    lobby->phase = (enum room_phase)bits_get_within(bits, 0, ROOM_PHASES - 1);
    lobby->races = bits_get_within(bits, 0, ROOM_MOST_COUNTED);
    lobby->start_at = bits_get_within(bits, 0, ROOM_DRIVERS);
    lobby->starts_in = bits_get_within(bits, 0, MOST_SECONDS);
    lobby->cup_round = bits_get_within(bits, 0, CUP_ROUNDS);
    lobby->choice_count = bits_get_within(bits, 1, ROOM_CHOICES);
    lobby->member_count = bits_get_within(bits, 0, ROOM_MEMBERS);
    for (int i = 0; i < lobby->member_count; i++) {
        struct lobby_member *member = &lobby->members[i];
        wire_get_text(bits, member->name, NAME_SIZE, NAME_WIDTH);
        member->watching = bits_get_within(bits, false, true);
        member->choices = wire_get_choices(bits);
        bits->failed |= member->choices.vote >= lobby->choice_count;
    }
    bits->failed |= lobby_drivers(lobby) > ROOM_DRIVERS;
    lobby->standing_count = bits_get_within(bits, 0, ROOM_STANDINGS);
    for (int i = 0; i < lobby->standing_count; i++) {
        struct standing *standing = &lobby->standings[i];
        wire_get_text(bits, standing->name, NAME_SIZE, NAME_WIDTH);
        standing->rival = bits_get_within(bits, false, true);
        standing->points = bits_get_within(bits, 0, ROOM_MOST_COUNTED);
        standing->wins = bits_get_within(bits, 0, ROOM_MOST_COUNTED);
        standing->cup_points = bits_get_within(bits, 0, ROOM_MOST_COUNTED);
    }
}

void wire_write_list(struct buffer *out, const struct lobby *rooms, int count)
{
    for (int i = 0; i < count; i++) {
        struct message_writer writer = message_begin(out, MESSAGE_LOBBY);
        wire_put_lobby(&writer.bits, &rooms[i]);
        message_end(&writer);
    }
    message_write_empty(out, MESSAGE_END);
}

int wire_read_list(struct inbox *answer, struct lobby *rooms, int most, struct error *error)
{
    struct greeting greeting = {0};
    if (inbox_take_greeting(answer, &greeting) != INBOX_TAKEN)
        greeting.kind = GREETING_KINDS;
    if (!greeting_check_answer(&greeting, error))
        return -1;
    struct message message = {0};
    for (int count = 0; !message.bits.failed &&
                        inbox_take_message(answer, WIRE_MAX_MESSAGE, &message) == INBOX_TAKEN;) {
        if (message.kind == MESSAGE_END)
            return count;
        if (message.kind == MESSAGE_REFUSAL) {
            message_read_refusal(&message, error);
            return -1;
        }
        if (message.kind == MESSAGE_LOBBY && count < most)
            wire_get_lobby(&message.bits, &rooms[count++]);
    }
    error_set(error, "the list of rooms cannot be understood");
    return -1;
}
