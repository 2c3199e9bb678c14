/* What a room costs and how it plays: over a simulated link, and with a real server. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "driftty/net/connection.h"
#include "support/model_hands.h"
#include "support/room_process.h"
#include "support/room_sim.h"
#include "support/suite.h"
#include "support/tracks.h"
#include "support/usage.h"

#define ROUND_TRIP_S 0.2
#define JITTER_S 0.03
#define CHAOS_EVERY_S 2.0
#define FULL_ROOM_S 15.0

enum { LAP_SEEDS = 20, CHAOS_RACES = 200, CHAOS_RACES_A_ROOM = 11, JOINS = 9 };

/* The modelled player, whose rig is given the predicted world to look at. */
struct modelled {
    struct rig *rig;
    struct hands hands;
    uint64_t seed;
};

static const struct model_habit *const habit = &model_tidy_habits[MODEL_TIDY_HABITS - 1];

static void print(const char *figure, double value, const char *target)
{
    printf("%-62s %8.2f  %s\n", figure, value, target);
    fflush(stdout);
}

static struct command drive(void *owner, const struct room_race *race)
{
    struct modelled *player = owner;
    if (!player->rig) {
        player->rig = rig_new(&race->session.track, STEERING_GUIDED, 1, habit->terminal);
        player->hands = hands_make(habit, player->rig, 0, player->seed);
        player->hands.car = race->car;
        controls_start(player->rig->controls, &race->predicted, race->session.seating);
    }
    struct rig *rig = player->rig;
    rig->world = race->predicted;
    model_play(&player->hands, &rig->world);
    model_deliver(&rig->keyboard, rig->controls, world_time(&rig->world));
    controls_step(rig->controls, &rig->world, rig->commands);
    return rig->commands[0];
}

static struct join_request default_race(uint64_t seed, int drivers, int cars)
{
    struct join_request request = room_sim_request("Ann");
    request.setup.bubble = (struct bubble_plan)BUBBLE_DEFAULTS;
    request.setup.plan.rules.seed = seed;
    request.setup.plan.rules.laps = 2;
    request.setup.plan.rules.cars = cars;
    request.start_at = drivers;
    return request;
}

static struct room_sim *race_modelled(const struct join_request *request)
{
    struct room_sim *sim = room_sim_new(request->setup.plan.rules.seed);
    struct modelled players[ROOM_DRIVERS] = {0};
    for (int i = 0; i < request->start_at; i++) {
        struct sim_player *player = room_sim_connect(sim, request);
        players[i].seed = request->setup.plan.rules.seed + (uint64_t)i;
        player->round_trip = ROUND_TRIP_S;
        player->jitter = JITTER_S;
        player->drive = drive;
        player->owner = &players[i];
    }
    room_sim_run_until(sim, ROOM_RESULTS, 600);
    room_sim_run(sim, 1);
    for (int i = 0; i < request->start_at; i++)
        rig_free(players[i].rig);
    return sim;
}

static void measure_laps(void)
{
    const struct model_trial trial = {.habit = *habit, .steering = STEERING_GUIDED};
    const struct model_tally local = model_race_seeds(&trial, LAP_SEEDS, 0);
    double total = 0;
    for (uint64_t seed = 1; seed <= LAP_SEEDS; seed++) {
        const struct join_request request = default_race(seed, 1, 1);
        struct room_sim *sim = race_modelled(&request);
        total += room_client_race(sim->players[0].client)->predicted.progress[0].lap_times[1];
        room_sim_free(sim);
    }
    print("modelled lap, local, s", model_mean_lap(&local), "");
    print("modelled lap at 200 ms and 30 ms of jitter, % slower",
          100 * (total / LAP_SEEDS / model_mean_lap(&local) - 1), "within 3");
}

static void measure_bytes(int drivers, enum car_kind car)
{
    struct join_request request = default_race(1, drivers, RULES_MAX_CARS);
    request.car = car;
    rules_set_car(&request.setup.plan.rules, car);
    request.setup.plan.rules.items = true;
    struct room_sim *sim = race_modelled(&request);
    const struct sim_player *player = &sim->players[0];
    for (int down = false; down <= true; down++) {
        char figure[80];
        snprintf(figure, sizeof figure, "12 %ss, %d of them players': kB/s %s the room",
                 car_names[car], drivers, down ? "from" : "to");
        print(figure, (double)(down ? &player->down : &player->up)->bytes.size / sim->now / 1000,
              "at most 3");
    }
    room_sim_free(sim);
}

static void measure_chaos(void)
{
    static const enum mode raced[] = {MODE_RACE, MODE_CUP, MODE_DRIFT};
    struct sim_tally tally = {0};
    room_sim_chaos(MODE_PURSUIT, 0, 2, CHAOS_EVERY_S, &tally);
    for (uint64_t seed = 1; tally.races < CHAOS_RACES && !tally.stuck; seed++)
        room_sim_chaos(raced[seed % COUNT_OF(raced)], seed, CHAOS_RACES_A_ROOM, CHAOS_EVERY_S,
                       &tally);
    printf("%d races with %d joins, %d drops and %d stalls; %d replays verified\n", tally.races,
           tally.joins, tally.drops, tally.stalls, tally.ends_seen);
    print("  differing hashes", tally.ends_differing, "0");
    print("  clients that gave up", tally.lost, "0");
    print("  stuck rooms", tally.stuck, "0");
}

static struct room_connection *join(const char *program, const struct join_request *request)
{
    struct error error;
    struct room_connection *connection =
        room_connection_open(&(struct net_address){.program = program}, request, &error);
    if (!connection) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
    return connection;
}

static void measure_joining(void)
{
    double slowest = 0;
    for (uint64_t seed = 1; seed <= JOINS; seed++) {
        struct join_request request = default_race(seed, 0, 5);
        snprintf(request.room, sizeof request.room, "%d", (int)seed);
        const double start = clock_now();
        struct room_connection *connection = join(TEST_PROGRAM, &request);
        slowest = real_max(slowest, clock_now() - start);
        room_connection_close(connection);
    }
    print("making a room and having its lobby, slowest of 9, ms", slowest * 1000, "at most 300");
}

static void run_members(struct room_connection *const *members, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end; poll(NULL, 0, 8)) {
        for (int i = 0; i < ROOM_MEMBERS; i++) {
            struct room_client *client = room_connection_client(members[i]);
            const double now = clock_now();
            if (!room_connection_update(members[i], now, NULL))
                exit(EXIT_FAILURE);
            const struct room_race *race = room_client_race(client);
            while (room_client_step_is_due(client, now)) {
                const struct command command =
                    tracks_follow_road(&race->predicted, int_max(race->car, 0), 24);
                room_client_step(client, &command, now);
            }
            room_connection_flush(members[i]);
        }
    }
}

static void measure_full_room(void)
{
#ifdef __linux__
    /* A process that has ended is listed until it is waited for, and init may take seconds. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    struct room_connection *members[ROOM_MEMBERS];
    struct join_request request = default_race(1, ROOM_DRIVERS, RULES_MAX_CARS);
    request.setup.plan.rules.items = true;
    const char *program = room_process_program();
    for (int i = 0; i < ROOM_MEMBERS; i++) {
        snprintf(request.name, sizeof request.name, "Member %d", i);
        request.watching = i < ROOM_WATCHERS;
        request.car = (enum car_kind)(i % CAR_MODELS);
        members[i] = join(program, &request);
    }
    const pid_t server = room_process_id();
    run_members(members, 3);
    const double before = usage_cpu_seconds(server);
    run_members(members, FULL_ROOM_S);
    print("server of 12 drivers and 32 spectators, % of a core",
          100 * (usage_cpu_seconds(server) - before) / FULL_ROOM_S, "at most 2");
    print("  its peak memory, MiB", usage_peak_mib(server), "at most 10");
    for (int i = 0; i < ROOM_MEMBERS; i++)
        room_connection_close(members[i]);
    const double left = clock_now();
    while (waitpid(server, NULL, WNOHANG) != server && kill(server, 0) == 0 &&
           clock_now() < left + 30)
        poll(NULL, 0, 20);
    print("  from the last leaving in mid-race until it has ended, s", clock_now() - left, "10");
}

int main(void)
{
    char home[] = "/tmp/driftty-rooms-XXXXXX";
    if (!mkdtemp(home) || chdir(home) != 0)
        return EXIT_FAILURE;
    setenv("HOME", home, 1);
    setenv("XDG_RUNTIME_DIR", home, 1);
    measure_joining();
    measure_full_room();
    print("sockets left", rmdir("driftty") != 0, "0");
    suite_remove_folder(home);
    measure_laps();
    measure_bytes(1, CAR_DRIFTER);
    measure_bytes(ROOM_DRIVERS, CAR_CLASSIC);
    measure_bytes(ROOM_DRIVERS, CAR_DRIFTER);
    measure_chaos();
    return EXIT_SUCCESS;
}
