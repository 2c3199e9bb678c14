#include "room/protocol.h"

#include <string.h>

#include "driftty/base/text.h"
#include "driftty/store/catalog.h"

/* Less than this is no progress: a car that creeps or circles gains a little. */
#define PROGRESS_M 20.0

enum { COMMAND_BYTES = sizeof(struct command), MOST_SECONDS = 3600, STANDINGS_FORMAT = 1 };

static void wire_name(struct message *message, char name[NAME_SIZE])
{
    wire_text(message, name, NAME_SIZE, NAME_WIDTH);
    if (!message->bits.out)
        text_clean_name(name, NAME_SIZE, name, NAME_WIDTH);
}

static void wire_look(struct message *message, struct car_look *look)
{
    WIRE_INT(message, look->paint, 0, CAR_PAINTS - 1);
    WIRE_INT(message, look->number, 0, CAR_MAX_NUMBER);
}

static void wire_offer(struct message *message, struct offer *offer)
{
    struct race_setup *setup = &offer->setup;
    struct rules *rules = &setup->plan.rules;
    rules->players = 1;
    WIRE_INT(message, rules->mode, 0, MODES - 1);
    WIRE_INT(message, rules->laps, 1, RULES_MAX_LAPS);
    WIRE_INT(message, rules->cars, 1, RULES_MAX_CARS);
    WIRE_BOOL(message, rules->items);
    wire_word(message, &rules->seed);
    WIRE_INT(message, rules->models[0], 0, CAR_MODELS - 1);
    rules_set_car(rules, rules->models[0]);
    WIRE_INT(message, setup->plan.difficulty, 0, DIFFICULTIES - 1);
    WIRE_BOOL(message, setup->plan.mixed);
    WIRE_BOOL(message, setup->shuffle);
    WIRE_BOOL(message, setup->fixed_laps);
    wire_text(message, setup->track, CATALOG_NAME_SIZE, CATALOG_NAME_SIZE);
    bits_require(&message->bits, !strchr(setup->track, '/'));
    WIRE_INT(message, setup->layout, 0, LAYOUT_MIXED);
    WIRE_INT(message, setup->bubble.width, BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE);
    WIRE_INT(message, setup->bubble.height, BUBBLE_MIN_SIDE, BUBBLE_MAX_SIDE);
    wire_real(message, &setup->bubble.detour, 0, 1);
    wire_real(message, &setup->bubble.tile_size, TILE_MIN_SIZE_M, TILE_MAX_SIZE_M);
    WIRE_BOOL(message, setup->reverse);
    WIRE_INT(message, setup->hills, 0, HILLS_CHOICES - 1);
    wire_text(message, setup->day.text, sizeof setup->day.text, sizeof setup->day.text);
    bits_require(&message->bits, !setup->day.text[strspn(setup->day.text, "0123456789-")]);
    WIRE_INT(message, setup->round, 0, CUP_ROUNDS - 1);
    WIRE_BOOL(message, offer->one_car);
    bits_bytes(&message->bits, &offer->text);
    bits_require(&message->bits, offer->text.size <= OFFER_TRACK_MAX_BYTES);
}

void wire_join(struct message *message, struct join_request *join, struct offer *terms)
{
    message_begin(message, MESSAGE_JOIN);
    wire_name(message, join->name);
    wire_word(message, &join->visitor);
    wire_word(message, &join->token);
    WIRE_BOOL(message, join->in_arcade);
    WIRE_BOOL(message, join->scripted);
    WIRE_BOOL(message, join->proposes);
    WIRE_BOOL(message, join->host_terms);
    WIRE_BOOL(message, join->watching);
    WIRE_INT(message, join->car, 0, CAR_AUTO);
    wire_look(message, &join->look);
    WIRE_INT(message, join->start_at, 0, ROOM_DRIVERS);
    wire_offer(message, terms);
    message_end(message);
}

void wire_proposal(struct message *message, struct offer *offer)
{
    message_begin(message, MESSAGE_PROPOSAL);
    wire_offer(message, offer);
    message_end(message);
}

void wire_request(struct message *message, struct member_request *request)
{
    message_begin(message, MESSAGE_REQUEST);
    WIRE_INT(message, request->kind, 0, REQUEST_KINDS - 1);
    WIRE_INT(message, request->vote, 0, VOTE_KINDS - 1);
    WIRE_INT(message, request->value, 0, ROOM_MOST_COUNTED);
    wire_name(message, request->name);
    message_end(message);
}

bool wire_rewrite_join(struct message *message,
                       uint64_t (*identify)(void *context, char name[NAME_SIZE]), void *context,
                       const struct race_setup *host_terms, struct buffer *out, struct error *error)
{
    struct join_request join = {0};
    struct offer terms = {0};
    wire_join(message, &join, &terms);
    bool read = message->kind == MESSAGE_JOIN && !message->bits.failed
                    ? offer_check_cost(&terms, "an arcade", error)
                    : error_set(error, "the relay could not understand this program");
    if (read && host_terms && terms.text.size > PROPOSAL_TRACK_MAX_BYTES)
        read = error_set(error, "a track for this room can take %d KiB; name another room",
                         PROPOSAL_TRACK_MAX_BYTES / 1024);
    if (read) {
        const bool proposes_after = host_terms && join.proposes;
        join.visitor = identify(context, join.name);
        join.in_arcade = true;
        join.host_terms = host_terms != NULL;
        join.proposes &= !host_terms;
        wire_join(MESSAGE_TO(out), &join,
                  host_terms ? &(struct offer){.setup = *host_terms} : &terms);
        if (proposes_after)
            wire_proposal(MESSAGE_TO(out), &terms);
    }
    buffer_free(&terms.text);
    return read;
}

static void wire_choices(struct message *message, struct member_choices *choices, int tracks)
{
    WIRE_INT(message, choices->presence, 0, PRESENCES - 1);
    WIRE_INT(message, choices->car, 0, CAR_MODELS - 1);
    WIRE_BOOL(message, choices->ready);
    WIRE_INT(message, choices->vote, ROOM_NO_VOTE, tracks - 1);
}

void wire_dated_choices(struct message *message, struct dated_choices *dated)
{
    message_begin(message, MESSAGE_CHOICES);
    WIRE_INT(message, dated->starts_and_ends, 0, 2 * ROOM_MOST_COUNTED + 1);
    wire_choices(message, &dated->choices, ROOM_MOST_CHOICES);
    message_end(message);
}

/* A bit for each of the command's bytes that differs from before, and then by how much. */
static void wire_command(struct message *message, struct command before, struct command *command)
{
    const uint8_t *old = (const uint8_t *)&before;
    uint8_t *bytes = (uint8_t *)command;
    int changed = 0;
    for (int i = 0; i < COMMAND_BYTES; i++)
        changed |= (old[i] != bytes[i]) << i;
    WIRE_INT(message, changed, 0, (1 << COMMAND_BYTES) - 1);
    for (int i = 0; i < COMMAND_BYTES; i++) {
        int64_t difference = (int64_t)(int8_t)(bytes[i] - old[i]);
        if (changed >> i & 1)
            difference = bits_signed(&message->bits, difference);
        bytes[i] = changed >> i & 1 ? (uint8_t)(old[i] + difference) : old[i];
    }
    bits_require(&message->bits,
                 command->steer >= -COMMAND_FULL_STEER && command->buttons < 2 * COMMAND_BOOST);
}

void wire_input(struct message *message, struct input *input)
{
    message_begin(message, MESSAGE_INPUT);
    WIRE_INT(message, input->race, 0, ROOM_MOST_COUNTED + 1);
    wire_count(message, &input->clock, BITS_LARGEST / 2);
    WIRE_INT(message, input->first, 0, STEPS_LONGEST_RACE + STEPS_KEPT);
    WIRE_INT(message, input->count, 0, STEPS_BATCH);
    for (int i = 0; i < input->count; i++)
        wire_command(message, i ? input->commands[i - 1] : (struct command){0},
                     &input->commands[i]);
    message_end(message);
}

void wire_chat_line(struct message *message, struct chat_line *line)
{
    message_begin(message, MESSAGE_CHAT);
    wire_name(message, line->name);
    WIRE_INT(message, line->id, 0, ROOM_MOST_COUNTED);
    wire_text(message, line->text, sizeof line->text,
              line->name[0] ? ROOM_CHAT_WIDTH : ROOM_CHAT_SIZE);
    message_end(message);
}

static void wire_standing(struct message *message, struct standing *standing)
{
    wire_name(message, standing->name);
    WIRE_BOOL(message, standing->rival);
    WIRE_INT(message, standing->points, 0, ROOM_MOST_COUNTED);
    WIRE_INT(message, standing->wins, 0, ROOM_MOST_COUNTED);
    WIRE_INT(message, standing->cup_points, 0, ROOM_MOST_COUNTED);
}

static void wire_standings(struct message *message, struct lobby *lobby)
{
    WIRE_INT(message, lobby->standing_count, 0, ROOM_STANDINGS);
    for (int i = 0; i < lobby->standing_count; i++)
        wire_standing(message, &lobby->standings[i]);
}

void wire_saved_standings(struct message *message, struct lobby *lobby)
{
    wire_int(message, STANDINGS_FORMAT, STANDINGS_FORMAT, STANDINGS_FORMAT);
    wire_standings(message, lobby);
    for (int i = 0; i < lobby->standing_count; i++) {
        struct standing *standing = &lobby->standings[i];
        struct identity *owner = &standing->owner;
        bits_require(&message->bits, standing->name[0] && standings_find(lobby, standing->name,
                                                                         standing->rival) == i);
        wire_name(message, owner->name);
        wire_word(message, &owner->visitor);
        wire_word(message, &owner->token);
    }
}

static void wire_lobby(struct message *message, struct lobby *lobby)
{
    wire_text(message, lobby->name, ROOM_NAME_SIZE, ROOM_NAME_WIDTH);
    WIRE_INT(message, lobby->phase, 0, ROOM_PHASES - 1);
    WIRE_INT(message, lobby->races, 0, ROOM_MOST_COUNTED);
    WIRE_INT(message, lobby->start_at, 0, ROOM_DRIVERS);
    WIRE_INT(message, lobby->starts_in, 0, MOST_SECONDS);
    WIRE_INT(message, lobby->cup_round, 0, CUP_ROUNDS);
    WIRE_INT(message, lobby->choice_count, 1, ROOM_MOST_CHOICES);
    WIRE_INT(message, lobby->member_count, 0, ROOM_MEMBERS);
    for (int i = 0; i < lobby->member_count; i++) {
        struct lobby_member *member = &lobby->members[i];
        wire_name(message, member->name);
        WIRE_BOOL(message, member->watching);
        wire_choices(message, &member->choices, lobby->choice_count);
        WIRE_INT(message, member->id, 0, ROOM_MOST_COUNTED);
        WIRE_INT(message, member->proposal, ROOM_NO_VOTE, lobby->choice_count - 1);
        for (int kind = 0; kind < VOTE_KINDS; kind++)
            WIRE_INT(message, member->votes[kind], 0, ROOM_MOST_COUNTED);
    }
    bits_require(&message->bits, lobby_drivers(lobby) <= ROOM_DRIVERS);
    wire_standings(message, lobby);
    WIRE_INT(message, lobby->resets, 0, ROOM_MOST_COUNTED);
    for (int i = 0; i < ROOM_PODIUM; i++)
        wire_standing(message, &lobby->podium[i]);
}

void wire_lobby_update(struct message *message, struct lobby_update *update)
{
    message_begin(message, MESSAGE_LOBBY);
    wire_lobby(message, &update->lobby);
    WIRE_INT(message, update->self, 0, update->lobby.member_count - 1);
    wire_name(message, update->question);
    update->ballot.count = update->lobby.choice_count;
    WIRE_INT(message, update->new_offers, 0, (1 << update->ballot.count) - 1);
    for (int i = 0; i < update->ballot.count; i++)
        if (update->new_offers >> i & 1)
            wire_offer(message, &update->ballot.offers[i]);
    message_end(message);
}

void wire_race_start(struct message *message, struct race_start *start)
{
    struct entrants *entrants = &start->entrants;
    message_begin(message, MESSAGE_START);
    WIRE_INT(message, start->number, 1, ROOM_MOST_COUNTED + 1);
    wire_offer(message, &start->offer);
    WIRE_INT(message, entrants->count, 1, ROOM_DRIVERS);
    for (int car = 0; car < entrants->count; car++) {
        wire_name(message, entrants->names[car]);
        WIRE_INT(message, entrants->cars[car], 0, CAR_MODELS - 1);
        wire_look(message, &entrants->looks[car]);
    }
    WIRE_INT(message, entrants->known_rivals, 0, (1 << ROSTER_RIVALS) - 1);
    WIRE_INT(message, start->car, NO_CAR, entrants->count - 1);
    WIRE_INT(message, start->tick, 0, STEPS_LONGEST_RACE);
    message_end(message);
}

void wire_step(struct message *message, struct step *step)
{
    WIRE_INT(message, step->autopilot_changes, 0, (1 << step->players) - 1);
    for (int car = 0; car < step->cars; car++)
        wire_command(message, step->before[car], &step->commands[car]);
    WIRE_BOOL(message, step->last);
}

void wire_hash(struct message *message, enum message_kind kind, uint64_t *hash)
{
    message_begin(message, kind);
    wire_word(message, hash);
    message_end(message);
}

void wire_clock(struct message *message, int64_t *offset)
{
    message_begin(message, MESSAGE_CLOCK);
    *offset = bits_signed(&message->bits, *offset);
    message_end(message);
}

static void wire_listed_room(struct message *message, struct lobby *lobby)
{
    message_begin(message, MESSAGE_LOBBY);
    wire_lobby(message, lobby);
    message_end(message);
}

void wire_write_list(struct buffer *out, const struct lobby *rooms, int count,
                     const struct warnings *warnings)
{
    for (int i = 0; i < count; i++) {
        struct lobby room = rooms[i];
        wire_listed_room(MESSAGE_TO(out), &room);
    }
    for (int i = 0; warnings && i < int_min(warnings->count, WARNINGS_KEPT); i++)
        message_write_text(out, MESSAGE_CHAT, warnings->kept[i].text);
    message_begin(MESSAGE_TO(out), MESSAGE_END);
}

bool wire_read_list(struct inbox *answer, struct room_list *list, struct error *error)
{
    const enum inbox_status greeting = inbox_take_answer(answer, error);
    struct message message = {0};
    while (greeting == INBOX_TAKEN && !message.bits.failed &&
           inbox_take_message(answer, WIRE_MAX_MESSAGE, &message) == INBOX_TAKEN) {
        if (message.kind == MESSAGE_END || message.kind == MESSAGE_REFUSAL)
            return message.kind == MESSAGE_END || message_read_refusal(&message, error);
        if (message.kind == MESSAGE_CHAT) {
            struct error warning;
            message_read_refusal(&message, &warning);
            error_set(warnings_add(&list->warnings), "on the host, %s", warning.text);
        } else if (message.kind == MESSAGE_LOBBY && list->count < ROOMS_PER_FOLDER) {
            wire_listed_room(&message, &list->rooms[list->count]);
            list->count += !message.bits.failed;
        }
    }
    return greeting != INBOX_BAD && error_set(error, "the list of rooms cannot be understood");
}

void command_queue_set(struct command_queue *queue, int tick, struct command command)
{
    queue->commands[tick % STEPS_KEPT] = command;
    queue->ticks_after[tick % STEPS_KEPT] = tick + 1;
}

const struct command *command_queue_at(const struct command_queue *queue, int tick)
{
    const int slot = tick % STEPS_KEPT;
    return queue->ticks_after[slot] == tick + 1 ? &queue->commands[slot] : NULL;
}

void race_end_update(struct race_end *end, const struct world *world)
{
    if (end->fixed || !modes[world->rules.mode].has_laps)
        return;
    const bool first_wins = modes[world->rules.mode].ranking == RANK_BY_TIME;
    double distance = 0;
    for (int car = 0; car < world->car_count; car++) {
        distance += world->progress[car].furthest;
        end->fixed |= first_wins && world->progress[car].car_state == CAR_FINISHED;
    }
    if (end->fixed) {
        end->tick = world->tick + STEPS_AFTER_WINNER;
    } else if (world->tick <= COUNTDOWN_TICKS || distance >= end->distance + PROGRESS_M) {
        *end = (struct race_end){.progress_at = world->tick, .distance = distance};
    } else if (world->tick - end->progress_at >= STEPS_WITHOUT_PROGRESS / 2) {
        end->tick = end->progress_at + STEPS_WITHOUT_PROGRESS;
    }
}
