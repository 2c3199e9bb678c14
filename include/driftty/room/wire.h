/* The bytes between a client and a room: a line of greeting each way, and then framed messages.
 * What each message holds is in room/protocol.h, and ARCHITECTURE.md describes the whole. */
#ifndef DRIFTTY_ROOM_WIRE_H
#define DRIFTTY_ROOM_WIRE_H

#include "driftty/replay/bits.h"
#include "driftty/room/lobby.h"
#include "driftty/session/race_setup.h"

/* Goes up whenever a message changes, or the same commands would give another race. */
enum { WIRE_PROTOCOL = 2 };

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
    /* From a client again */
    MESSAGE_PROPOSAL,
    MESSAGE_REQUEST,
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

/* A message that is being written or read. One that is read points into its inbox, until more is
 * added to that. */
struct message {
    enum message_kind kind;
    struct bits bits;
    size_t start; /* in the buffer that it is written to */
};

/* A message to be appended to that buffer. */
#define MESSAGE_TO(buffer) (&(struct message){.bits.out = (buffer)})

void inbox_add(struct inbox *inbox, const void *bytes, size_t size);
/* Gives back the memory of a large message that has been taken. */
void inbox_shrink(struct inbox *inbox);
/* Skips a few kilobytes of whatever a login shell has printed first. */
enum inbox_status inbox_take_greeting(struct inbox *inbox, struct greeting *greeting);
/* The same for a room's answer, which is also bad if it is of another protocol. */
enum inbox_status inbox_take_answer(struct inbox *inbox, struct error *error);
/* A message of more than `max_size` is bad as soon as its header has come. */
enum inbox_status inbox_take_message(struct inbox *inbox, size_t max_size, struct message *message);

/* `room` is empty but for GREETING_JOIN. */
void greeting_write(struct buffer *out, enum greeting_kind kind, const char *room);

/* These go around a message's fields, and do nothing when it is read. An empty one needs no end. */
void message_begin(struct message *message, enum message_kind kind);
void message_end(const struct message *message);
/* Of the message whose header is there, with that header. */
size_t message_size(const char *header);
void message_write_text(struct buffer *out, enum message_kind kind, const char *text);
/* Sets the error to the refusal's text, and returns false. */
bool message_read_refusal(struct message *message, struct error *error);

/* Each of these writes a field or reads it, so one function describes a message in both directions.
 * A field that is read is always within its range, even once `bits.failed` is set. */
int wire_int(struct message *message, int value, int low, int high);
/* For an int, an enum or a bool. */
#define WIRE_INT(message, field, low, high) \
    ((field) = (__typeof__(field))wire_int(message, (int)(field), low, high))
#define WIRE_BOOL(message, field) WIRE_INT(message, field, false, true)
void wire_count(struct message *message, int64_t *count, int64_t most);
void wire_word(struct message *message, uint64_t *word);
void wire_real(struct message *message, double *value, double low, double high);
/* It is read as text_clean leaves it. */
void wire_text(struct message *message, char *text, size_t size, int max_width);

/* Appends a MESSAGE_JOIN that has been taken from an inbox, with the name that `identify` leaves
 * and the visitor's id that it returns. With `host_terms`, the visitor's own are only a proposal.
 * It fails if the message cannot be read, or if its track would cost an arcade too much. */
bool wire_rewrite_join(struct message *message,
                       uint64_t (*identify)(void *context, char name[NAME_SIZE]), void *context,
                       const struct race_setup *host_terms, struct buffer *out,
                       struct error *error);

/* What follows the greeting in the answer to GREETING_LIST. `warnings` may be null. */
void wire_write_list(struct buffer *out, const struct lobby *rooms, int count,
                     const struct warnings *warnings);
/* Reads a whole such answer, from its greeting on, and adds to the list as much as fits. */
bool wire_read_list(struct inbox *answer, struct room_list *list, struct error *error);

#endif
