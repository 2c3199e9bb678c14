/* Several players' screens round one room, in simulated time. */
#ifndef DRIFTTY_TESTS_PLAYERS_H
#define DRIFTTY_TESTS_PLAYERS_H

#include "driftty/online/screens.h"
#include "driftty/session/live_race.h"
#include "online/simulated_rooms.h"
#include "support/headless.h"
#include "support/suite.h"

#define STEP_S (1.0 / 30)
#define LONGEST_WAIT_S 60.0
#define TAKEN_OVER "Autopilot driving: steer"

enum { PLAYERS = ROOM_DRIVERS + 1 };

extern struct headless games[PLAYERS];
extern struct headless *const ann, *const bob, *const cy; /* the first three */
extern double now;

void run(double seconds);
bool shows(struct headless *game, const char *text);
void wait_for(struct headless *game, const char *text);
/* Waits, as everyone's time goes by, until the keys count. */
void type(struct headless *game, const char *keys);
void log_in(struct headless *game, const char *name);
void log_out(struct headless *game);
void log_all_out(void);
void join(struct headless *game, const char *name);
struct join_request request_of(struct headless *game, enum mode mode);
/* As the command line does. */
void join_with(struct headless *game, struct join_request request,
               struct membership_options options);
const struct live_race *live_race_of(const struct headless *game);

#define expect(game, text) ck_assert_contains(headless_draw(game), text)
#define expect_no(game, part) \
    ck_assert_msg(!shows(game, part), "\"%s\" in:\n%.3000s", part, (game)->text.data)

#endif
