#include "driftty/room/wire.h"

#include <limits.h>
#include <string.h>

#include "config.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"

#define GREETING_START "driftty-room "

enum { GREETING_WITHIN_BYTES = 8192, GREETING_WORD_SIZE = 32 };
enum { SIZE_BITS = 20, HALF_WORD_BITS = 32 };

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
    const bool parsed =
        parse_greeting(text_format("%.*s", (int)(end - start), start).text, greeting);
    inbox->taken = (size_t)(end - text) + 1;
    return parsed ? INBOX_TAKEN : INBOX_BAD;
}

void greeting_write(struct buffer *out, enum greeting_kind kind, const char *room)
{
    buffer_printf(out, GREETING_START "%d " DRIFTTY_VERSION " %s %s\n", WIRE_PROTOCOL,
                  greeting_names[kind], room);
}

enum inbox_status inbox_take_answer(struct inbox *inbox, struct error *error)
{
    struct greeting greeting;
    const enum inbox_status status = inbox_take_greeting(inbox, &greeting);
    if (status == INBOX_WAITING)
        return status;
    if (status == INBOX_BAD || greeting.kind != GREETING_ANSWER)
        error_set(error, "what answered is not a driftty room");
    else if (greeting.protocol != WIRE_PROTOCOL)
        error_set(error,
                  "the room runs driftty %s (protocol %d) and this is driftty " DRIFTTY_VERSION
                  " (protocol %d), so they cannot race together",
                  greeting.version, greeting.protocol, WIRE_PROTOCOL);
    else
        return INBOX_TAKEN;
    return INBOX_BAD;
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
        .kind = (enum message_kind)kind,
        .bits = {.bytes = header + WIRE_HEADER_SIZE, .size = size - WIRE_HEADER_SIZE},
    };
    inbox->taken += size;
    return INBOX_TAKEN;
}

void message_begin(struct message *message, enum message_kind kind)
{
    const unsigned char header[WIRE_HEADER_SIZE] = {(unsigned char)(kind << SIZE_BITS % CHAR_BIT)};
    if (!message->bits.out)
        return;
    message->start = message->bits.out->size;
    buffer_add(message->bits.out, header, sizeof header);
}

void message_end(const struct message *message)
{
    const struct buffer *out = message->bits.out;
    if (!out)
        return;
    unsigned char *header = (unsigned char *)out->data + message->start;
    size_t size = out->size - message->start - WIRE_HEADER_SIZE;
    for (int i = WIRE_HEADER_SIZE - 1; i >= 0; i--, size >>= CHAR_BIT)
        header[i] |= (unsigned char)size;
}

void message_write_text(struct buffer *out, enum message_kind kind, const char *text)
{
    struct message *message = MESSAGE_TO(out);
    message_begin(message, kind);
    bits_put_bytes(&message->bits, text, strlen(text));
    message_end(message);
}

bool message_read_refusal(struct message *message, struct error *error)
{
    char text[ERROR_SIZE] = "";
    wire_text(message, text, sizeof text, ERROR_SIZE);
    return error_set(error, "%s", text[0] ? text : "the room refused, and did not say why");
}

/* A range that begins below zero is moved up, since only counts are sent. */
int wire_int(struct message *message, int value, int low, int high)
{
    const int shift = int_max(-low, 0);
    const int count = message->bits.out ? value + shift : 0;
    return bits_within(&message->bits, count, low + shift, high + shift) - shift;
}

void wire_count(struct message *message, int64_t *count, int64_t most)
{
    *count = bits_count(&message->bits, *count);
    bits_require(&message->bits, *count <= most);
    if (message->bits.failed)
        *count = 0;
}

void wire_word(struct message *message, uint64_t *word)
{
    int64_t high = (int64_t)(*word >> HALF_WORD_BITS), low = (uint32_t)*word;
    wire_count(message, &high, UINT32_MAX);
    wire_count(message, &low, UINT32_MAX);
    *word = (uint64_t)high << HALF_WORD_BITS | (uint64_t)low;
}

void wire_real(struct message *message, double *value, double low, double high)
{
    uint64_t word;
    memcpy(&word, value, sizeof word);
    wire_word(message, &word);
    memcpy(value, &word, sizeof word);
    bits_require(&message->bits, *value >= low && *value <= high);
    if (message->bits.failed)
        *value = low;
}

void wire_text(struct message *message, char *text, size_t size, int max_width)
{
    if (message->bits.out) {
        bits_put_bytes(&message->bits, text, strlen(text));
        return;
    }
    struct buffer bytes = {0};
    bits_bytes(&message->bits, &bytes);
    text_clean(text, size, buffer_text(&bytes), max_width);
    buffer_free(&bytes);
}
