/* A room's race on the server. It steps the world with whatever commands have come, and logs the
 * ones that it used as messages. Each member reads that log at their own pace, a late one from
 * its start. */
#ifndef DRIFTTY_ROOM_SERVER_RACE_H
#define DRIFTTY_ROOM_SERVER_RACE_H

#include "room/protocol.h"

struct remote_driver {
    struct command_queue queue;
    struct command held;  /* for a step whose own command has not come */
    int held_until;       /* the tick from which the autopilot has the car instead */
    uint8_t late_presses; /* owed to the next step */
    bool driving;
};

/* Starts zeroed, and must not be moved once started. */
struct server_race {
    int number;
    struct offer offer; /* a copy, since the ballot changes during a race */
    struct entrants entrants;
    struct race_session session;
    struct remote_driver drivers[ROOM_DRIVERS];
    struct command logged[WORLD_CARS]; /* the last ones */
    struct buffer log;
    double began; /* when the world was at tick 0 */
    struct race_end end;
    int players_done_ticks;
    bool over;
};

/* Replaces the last race. */
bool server_race_start(struct server_race *race, const struct offer *offer,
                       const struct entrants *entrants, double now);
void server_race_free(struct server_race *race);

void server_race_input(struct server_race *race, int car, const struct input *input);
void server_race_leave_to_autopilot(struct server_race *race, int car);
/* Makes the next step the last. */
void server_race_stop(struct server_race *race);
/* Takes the steps that are due. */
void server_race_update(struct server_race *race, double now);
double server_race_deadline(const struct server_race *race);

/* MESSAGE_START for the member who has that car, or NO_CAR. */
void server_race_write_start(const struct server_race *race, int car, struct buffer *out);
/* Appends a few kilobytes of whole messages from the log, and moves `position` past them. */
void server_race_read_log(const struct server_race *race, size_t *position, struct buffer *out);

#endif
