/* What each side does with bytes that the other should never send. */
#include "driftty/room/wire.h"

#include "config.h"
#include "driftty/base/text.h"
#include "room/protocol.h"
#include "room/room.h"
#include "support/room_sim.h"
#include "support/suite.h"

static const char *client_error_after(const char *answer, size_t size)
{
    static struct error error;
    const struct join_request request = room_sim_request("Ann");
    struct room_client *client = room_client_new(&request, 0);
    room_client_receive(client, answer, size);
    if (room_client_update(client, 0, &error))
        error.text[0] = '\0';
    room_client_free(client);
    return error.text;
}

static const char *client_error(const char *answer)
{
    return client_error_after(answer, strlen(answer));
}

START_TEST(versions_that_cannot_race_together_are_both_named)
{
    const char *error = client_error("driftty-room 99 7.1\033 answer \n");
    ck_assert_contains(error, "the room runs driftty 7.1 (protocol 99)");
    ck_assert_contains(error, "this is driftty " DRIFTTY_VERSION);
    ck_assert_contains(client_error("driftty-room 0 0.9 answer \n"), "driftty 0.9 (protocol 0)");
    ck_assert_contains(client_error("driftty-room 1 1.1.0 answer \n"),
                       "the room runs driftty 1.1.0 (protocol 1)");

    static const char greeting[] = "driftty-room 1 1.1.0 join main\nanything at all";
    struct room *room = room_new(1);
    struct room_peer *peer = room_connect(room, 0);
    struct buffer out = {0};
    room_receive(room, peer, greeting, strlen(greeting), 0);
    room_output(room, peer, 0, &out);
    ck_assert_str_eq(out.data, "driftty-room 2 " DRIFTTY_VERSION " answer \n");
    ck_assert(room_peer_is_dropped(peer));
    buffer_free(&out);
    room_free(room);
}
END_TEST

START_TEST(what_a_login_shell_prints_first_is_skipped)
{
    ck_assert_str_eq(client_error("You have mail.\r\ndriftty-room 2 1.0 answer \n"), "");
    struct buffer refused = {0};
    buffer_add_text(&refused, "You have mail.\r\n");
    greeting_write(&refused, GREETING_ANSWER, "");
    message_write_text(&refused, MESSAGE_REFUSAL, "the room is full");
    ck_assert_str_eq(client_error_after(refused.data, refused.size), "the room is full");
    buffer_free(&refused);
    char endless[10000] = {0};
    memset(endless, 'y', sizeof endless - 1);
    ck_assert_contains(client_error(endless), "not a driftty room");
    ck_assert_contains(client_error("driftty-room 2 1.0 answer \n\xff\xff\xff"),
                       "cannot understand");
}
END_TEST

START_TEST(a_rooms_name_is_any_short_plain_text)
{
    char name[ROOM_NAME_SIZE];
    ck_assert(room_name_parse(name, "../-O Caf\xc3\xa9", NULL));
    ck_assert_str_eq(name, "../-o caf\xc3\xa9");
    static const char *const bad[] = {"",      " a", "a\nb", "\033[m", "123456789012345678901",
                                      "\u3164"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert(!room_name_parse(name, bad[i], NULL));
}
END_TEST

START_TEST(commands_read_back_as_they_were_written)
{
    struct rng rng = rng_make(1, 0);
    struct command written = {0}, read = {0};
    for (int i = 0; i < 2000; i++) {
        struct command command = written;
        command.steer = (int8_t)(rng_below(&rng, 255) - COMMAND_FULL_STEER);
        command.throttle = (uint8_t)rng_below(&rng, i % 2 * 255 + 1);
        command.brake = (uint8_t)rng_below(&rng, 256);
        command.buttons = (uint8_t)rng_below(&rng, 2 * COMMAND_BOOST);
        command.aim = (uint8_t)rng_below(&rng, 256);
        struct buffer bytes = {0};
        const struct command before = written;
        written = command;
        wire_step(MESSAGE_TO(&bytes), &(struct step){.cars = 1, &before, &command});
        struct message message = {.bits = bits_read(&bytes)};
        wire_step(&message, &(struct step){.cars = 1, &read, &read});
        ck_require(!message.bits.failed && memcmp(&read, &written, sizeof read) == 0, "command %d",
                   i);
        buffer_free(&bytes);
    }
}
END_TEST

START_TEST(a_bad_message_drops_only_its_sender)
{
    enum { TOO_LARGE, WRONG_WAY, CUT_SHORT, FLOOD, FAULTS };
    for (int fault = 0; fault < FAULTS; fault++) {
        struct room_sim *sim = room_sim_new(1);
        const struct join_request request = room_sim_request("Ann");
        const struct sim_player *good = room_sim_join(sim, &request);
        const struct sim_player *bad = room_sim_join(sim, &request);
        struct buffer *out = room_client_output(bad->client);
        if (fault == TOO_LARGE)
            buffer_add_text(out, "\x1f\xff\xff");
        else if (fault != FLOOD)
            message_begin(MESSAGE_TO(out), fault == WRONG_WAY ? MESSAGE_END : MESSAGE_INPUT);
        for (int i = 0; fault == FLOOD && i < 3000; i++)
            message_begin(MESSAGE_TO(out), MESSAGE_HEARTBEAT);
        room_sim_run(sim, 0.2);
        ck_assert_contains(bad->lost.text,
                           fault == FLOOD ? "200 messages" : "could not understand");
        ck_assert_int_eq(room_client_lobby(good->client)->member_count, 1);
        room_sim_free(sim);
    }
}
END_TEST

START_TEST(a_spectator_can_move_no_car_and_start_no_race)
{
    struct room_sim *sim = room_sim_new(1);
    struct join_request request = room_sim_request("Ann");
    struct sim_player *driver = room_sim_join(sim, &request);
    request.watching = true;
    const struct sim_player *watcher = room_sim_join(sim, &request);
    wire_dated_choices(MESSAGE_TO(room_client_output(watcher->client)),
                       &(struct dated_choices){.choices.ready = true});
    ck_assert(!room_sim_run_until(sim, ROOM_RACING, 20));

    driver->away = true;
    room_sim_ready(driver);
    room_sim_run(sim, 0.1);
    wire_input(MESSAGE_TO(room_client_output(watcher->client)),
               &(struct input){.race = 1, .first = 30, .count = 1, .commands = {{.aim = 7}}});
    room_sim_run(sim, 0.3);
    const struct race *race = room_client_race(driver->client)->session.race;
    ck_assert(race->world.tick > 30 && race->autopilot[0] && race->commands[0].aim == 0);
    room_sim_free(sim);
}
END_TEST

START_TEST(a_copy_of_the_race_that_differs_is_found_within_a_second)
{
    struct room_sim *sim = room_sim_new(1);
    const struct join_request request = room_sim_request("Ann");
    const struct sim_player *player = room_sim_join(sim, &request);
    room_sim_ready(player);
    room_sim_run(sim, 0.1);
    room_client_race(player->client)->session.race->world.bodies[1].position.x += 1e-9;
    room_sim_run(sim, 1);
    ck_assert_contains(player->lost.text, "differs from the room's at tick 120");
    room_sim_free(sim);
}
END_TEST

struct join {
    struct join_request request;
    struct offer terms;
};

/* Whether it can be read. The copy's track is left out. */
static bool send_join(struct join join, struct join *copy)
{
    struct inbox inbox = {0};
    struct message message;
    wire_join(MESSAGE_TO(&inbox.bytes), &join.request, &join.terms);
    ck_assert_int_eq(inbox_take_message(&inbox, WIRE_MAX_MESSAGE, &message), INBOX_TAKEN);
    *copy = (struct join){0};
    wire_join(&message, &copy->request, &copy->terms);
    buffer_free(&copy->terms.text);
    buffer_free(&inbox.bytes);
    return !message.bits.failed;
}

START_TEST(the_terms_arrive_whole_and_any_that_are_out_of_range_are_refused)
{
    const struct race_setup sent = {
        .plan = {.rules = {.mode = MODE_CUP,
                           .laps = 7,
                           .cars = 5,
                           .items = true,
                           .seed = UINT64_MAX - 1,
                           .models = {CAR_RALLY}},
                 .difficulty = DIFFICULTIES - 1,
                 .mixed = true},
        .fixed_laps = true,
        .track = "mine",
        .layout = LAYOUT_MIXED,
        .bubble = {.width = 6, .height = 5, .detour = 0.3, .tile_size = TILE_MAX_SIZE_M},
        .reverse = true,
        .day = {"2030-01-02"},
        .round = 2,
    };
    const struct join join = {.request.name = "Ann", .terms.setup = sent};
    struct join copy;
    ck_assert(send_join(join, &copy));
    const struct race_setup *got = &copy.terms.setup;
    const struct rules *rules = &got->plan.rules;
    ck_assert(rules->mode == MODE_CUP && rules->laps == 7 && rules->cars == 5 && rules->items);
    ck_assert(rules->seed == UINT64_MAX - 1 && rules->models[4] == CAR_RALLY);
    ck_assert(got->plan.difficulty == DIFFICULTIES - 1 && got->plan.mixed && got->fixed_laps);
    ck_assert(got->layout == LAYOUT_MIXED && got->reverse && got->round == 2);
    ck_assert(got->bubble.width == 6 && got->bubble.height == 5 && got->bubble.detour == 0.3);
    ck_assert_str_eq(got->day.text, sent.day.text);

    static struct join bad[7];
    for (int i = 0; i < COUNT_OF(bad); i++)
        bad[i] = join;
    bad[0].request.car = CAR_AUTO + 1;
    bad[1].request.start_at = ROOM_DRIVERS + 1;
    bad[2].terms.setup.plan.rules.laps = 0;
    bad[3].terms.setup.bubble.detour = NAN;
    bad[4].terms.setup.bubble.tile_size = TILE_MAX_SIZE_M + 1;
    bad[5].terms.setup.track[1] = '/';
    bad[6].terms.setup.day.text[0] = '.';
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!send_join(bad[i], &copy), "request %d was taken", i);
}
END_TEST

START_TEST(a_list_of_rooms_reads_back_as_far_as_there_is_space)
{
    static const struct lobby rooms[] = {{"one", ROOM_RACING, .choice_count = 1},
                                         {"two", .choice_count = 1}};
    static struct warnings warnings = {{{"one is stopped"}}, 1};
    static struct room_list list;
    for (int space = 1; space <= 2; space++) {
        struct inbox answer = {0};
        greeting_write(&answer.bytes, GREETING_ANSWER, "");
        wire_write_list(&answer.bytes, rooms, COUNT_OF(rooms), &warnings);
        list.count = ROOMS_PER_FOLDER - space;
        ck_assert(wire_read_list(&answer, &list, NULL) && list.count == ROOMS_PER_FOLDER);
        ck_assert_str_eq(list.rooms[list.count - 1].name, rooms[space - 1].name);
        ck_assert_int_eq(list.rooms[list.count - space].phase, ROOM_RACING);
        ck_assert_str_eq(list.warnings.kept[space - 1].text, "on the host, one is stopped");
        buffer_free(&answer.bytes);
    }
}
END_TEST

START_TEST(connections_are_limited_and_have_ten_seconds_to_join)
{
    struct room *room = room_new(1);
    const struct room_peer *first = room_connect(room, 0);
    for (int i = 1; i < ROOM_PEERS; i++)
        ck_assert(room_connect(room, 0));
    ck_assert(!room_connect(room, 0));
    room_update(room, 9.9);
    ck_assert(!room_peer_is_dropped(first));
    room_update(room, 10.1);
    ck_assert(room_peer_is_dropped(first));
    room_free(room);
}
END_TEST

START_TEST(a_large_message_is_not_kept_once_taken_and_the_next_is)
{
    static char text[100000];
    memset(text, 'a', sizeof text - 1);
    struct inbox inbox = {0};
    struct message message;
    message_write_text(&inbox.bytes, MESSAGE_CHAT, text);
    message_begin(MESSAGE_TO(&inbox.bytes), MESSAGE_HEARTBEAT);
    ck_assert_int_eq(inbox_take_message(&inbox, WIRE_MAX_MESSAGE, &message), INBOX_TAKEN);
    inbox_shrink(&inbox);
    ck_assert_uint_eq(inbox.bytes.size, WIRE_HEADER_SIZE);
    ck_assert_int_eq(inbox_take_message(&inbox, 0, &message), INBOX_TAKEN);
    ck_assert_int_eq(message.kind, MESSAGE_HEARTBEAT);
    buffer_free(&inbox.bytes);
}
END_TEST

static uint64_t identify_as_seven(void *context, char name[NAME_SIZE])
{
    text_copy(name, NAME_SIZE, context);
    return 7;
}

START_TEST(the_room_learns_the_name_id_and_terms_that_a_relay_gives_and_not_the_clients)
{
    struct join_request request = room_sim_request("Ann");
    request.visitor = 99;
    request.proposes = true;
    request.setup.plan.rules.laps = RULES_MAX_LAPS;
    struct race_setup hosts = request.setup;
    hosts.plan.rules.laps = 2;
    struct room_client *client = room_client_new(&request, 0);
    struct inbox sent = {0};
    inbox_add(&sent, room_client_output(client)->data, room_client_output(client)->size);
    struct greeting greeting;
    struct message message;
    ck_assert(inbox_take_greeting(&sent, &greeting) == INBOX_TAKEN);
    ck_assert(inbox_take_message(&sent, WIRE_MAX_MESSAGE, &message) == INBOX_TAKEN);
    struct buffer relayed = {0};
    greeting_write(&relayed, GREETING_JOIN, greeting.room);
    ck_assert(wire_rewrite_join(&message, identify_as_seven, "Bob", &hosts, &relayed, NULL));

    struct room *room = room_new(1);
    room_receive(room, room_connect(room, 0), relayed.data, relayed.size, 0);
    ck_assert_str_eq(room_lobby(room)->members[0].name, "Bob");
    ck_assert_uint_eq(room->members[0]->identity.visitor, 7);
    ck_assert(room->members[0]->join.in_arcade && !room->has_makers_terms);
    ck_assert_int_eq(room->terms.setup.plan.rules.laps, 2);
    ck_assert_int_eq(room->lobby.members[0].proposal, 2);
    ck_assert_int_eq(room->ballot.offers[2].setup.plan.rules.laps, RULES_MAX_LAPS);
    room_free(room);
    buffer_free(&relayed);
    buffer_free(&sent.bytes);
    room_client_free(client);
}
END_TEST

int main(void)
{
    return SUITE_RUN(versions_that_cannot_race_together_are_both_named,
                     what_a_login_shell_prints_first_is_skipped,
                     a_rooms_name_is_any_short_plain_text, commands_read_back_as_they_were_written,
                     a_bad_message_drops_only_its_sender,
                     a_spectator_can_move_no_car_and_start_no_race,
                     a_copy_of_the_race_that_differs_is_found_within_a_second,
                     the_terms_arrive_whole_and_any_that_are_out_of_range_are_refused,
                     a_list_of_rooms_reads_back_as_far_as_there_is_space,
                     connections_are_limited_and_have_ten_seconds_to_join,
                     a_large_message_is_not_kept_once_taken_and_the_next_is,
                     the_room_learns_the_name_id_and_terms_that_a_relay_gives_and_not_the_clients);
}
