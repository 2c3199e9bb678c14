/* The bytes between a client and a room: a line of greeting each way, and then framed messages.
 * ARCHITECTURE.md describes the protocol. */
#ifndef DRIFTTY_ROOM_WIRE_H
#define DRIFTTY_ROOM_WIRE_H

#include "driftty/replay/bits.h"
#include "driftty/room/lobby.h"

/* Goes up whenever a message changes, or the same commands would give another race. */
enum { WIRE_PROTOCOL = 1 };

enum { WIRE_VERSION_SIZE = 32, WIRE_HEADER_SIZE = 3, WIRE_MAX_MESSAGE = (1 << 20) - 1 };

enum message_kind {
    MESSAGE_HEARTBEAT,
    MESSAGE_CHAT,
    /* From a client */
    MESSAGE_JOIN,
    MESSAGE_CHOICES,
    MESSAGE_INPUT,
    /* From a room */
    MESSAGE_REFUSAL,
    MESSAGE_LOBBY,
    MESSAGE_START,
    MESSAGE_STEPS,
    MESSAGE_HASH,
    MESSAGE_END, /* of a race, or of a list of rooms */
    MESSAGE_CLOCK,
    MESSAGE_KINDS,
};

enum greeting_kind { GREETING_JOIN, GREETING_LIST, GREETING_ANSWER, GREETING_KINDS };

/* "driftty-room PROTOCOL VERSION KIND [ROOM]", which every version must be able to read. */
struct greeting {
    int protocol;
    char version[WIRE_VERSION_SIZE];
    enum greeting_kind kind;
    char room[ROOM_NAME_SIZE]; /* to join */
};

/* Bytes that have arrived. Starts zeroed; free `bytes`. */
struct inbox {
    struct buffer bytes;
    size_t taken;
};

enum inbox_status { INBOX_TAKEN, INBOX_WAITING, INBOX_BAD };

/* It points into its inbox, until more is added to that. */
struct message {
    enum message_kind kind;
    struct bit_reader bits;
};

struct message_writer {
    struct bit_writer bits;
    size_t start;
};

void inbox_add(struct inbox *inbox, const void *bytes, size_t size);
/* Gives back the memory of a large message that has been taken. */
void inbox_shrink(struct inbox *inbox);
/* Skips a few kilobytes of whatever a login shell has printed first. */
enum inbox_status inbox_take_greeting(struct inbox *inbox, struct greeting *greeting);
/* A message of more than `max_size` is bad as soon as its header has come. */
enum inbox_status inbox_take_message(struct inbox *inbox, size_t max_size, struct message *message);

/* `room` is empty but for GREETING_JOIN. */
void greeting_write(struct buffer *out, enum greeting_kind kind, const char *room);
/* Whether a client can go on after this greeting. The error names both versions. */
bool greeting_check_answer(const struct greeting *greeting, struct error *error);

struct message_writer message_begin(struct buffer *out, enum message_kind kind);
void message_end(const struct message_writer *writer);
/* Of the message whose header is there, with that header. */
size_t message_size(const char *header);
void message_write_empty(struct buffer *out, enum message_kind kind);
void message_write_text(struct buffer *out, enum message_kind kind, const char *text);
/* Sets the error to the refusal's text, and returns false. */
bool message_read_refusal(struct message *message, struct error *error);

void wire_put_text(struct bit_writer *bits, const char *text);
/* As text_clean leaves it. */
void wire_get_text(struct bit_reader *bits, char *text, size_t size, int max_width);
void wire_put_word(struct bit_writer *bits, uint64_t word);
uint64_t wire_get_word(struct bit_reader *bits);

void wire_put_choices(struct bit_writer *bits, const struct member_choices *choices);
struct member_choices wire_get_choices(struct bit_reader *bits);
void wire_put_lobby(struct bit_writer *bits, const struct lobby *lobby);
void wire_get_lobby(struct bit_reader *bits, struct lobby *lobby);

/* What follows the greeting in the answer to GREETING_LIST. */
void wire_write_list(struct buffer *out, const struct lobby *rooms, int count);
/* Reads a whole such answer, from its greeting on. Returns how many rooms it has kept, or -1. */
int wire_read_list(struct inbox *answer, struct lobby *rooms, int most, struct error *error);

#endif
