/* What everyone in a room is told about it, and the limits of a room. All its text is clean. */
#ifndef DRIFTTY_ROOM_LOBBY_H
#define DRIFTTY_ROOM_LOBBY_H

#include "driftty/base/buffer.h"
#include "driftty/base/error.h"
#include "driftty/race/race.h"

#define ROOM_DEFAULT_NAME "main"

enum {
    ROOM_DRIVERS = RULES_MAX_CARS,
    ROOM_WATCHERS = 32,
    ROOM_MEMBERS = ROOM_DRIVERS + ROOM_WATCHERS,
    ROOM_CHOICES = 3,    /* tracks in a vote */
    ROOM_STANDINGS = 32, /* past this, whoever has left with the fewest points is forgotten */
    ROOM_CHAT_LINES = 16,
    ROOM_NO_VOTE = -1,
    ROOM_MOST_COUNTED = 100000000, /* races or points */
};

/* Sizes are in bytes, and widths in cells. */
enum { ROOM_NAME_SIZE = 84, ROOM_NAME_WIDTH = 20, ROOM_CHAT_SIZE = 244, ROOM_CHAT_WIDTH = 60 };

enum room_phase { ROOM_LOBBY, ROOM_RACING, ROOM_RESULTS, ROOM_PHASES };

/* "lobby", "racing" and "results" */
extern const char *const room_phase_names[ROOM_PHASES];

/* Only a driver who is here is waited for. */
enum presence {
    PRESENCE_HERE,
    PRESENCE_AWAY,    /* in a menu, or the window is too small */
    PRESENCE_STALLED, /* nothing gets through, so a new login may take over the name and the car */
    PRESENCES,
};

/* What a member decides, and may change at any time. */
struct member_choices {
    enum presence presence;
    enum car_kind car; /* for the next race */
    bool ready;
    int vote; /* a track, or ROOM_NO_VOTE */
};

struct lobby_member {
    char name[NAME_SIZE]; /* no two are the same */
    bool watching;        /* a spectator, who is on no grid */
    struct member_choices choices;
};

struct standing {
    char name[NAME_SIZE];
    bool rival;
    int points, wins; /* since the room was made */
    int cup_points;   /* in the cup under way, or the one that has just ended */
};

struct lobby {
    char name[ROOM_NAME_SIZE];
    enum room_phase phase;
    int races;     /* that have ended */
    int start_at;  /* the drivers that the first race waits for; 0 when it waits for no number */
    int starts_in; /* whole seconds until the start; 0 when none is set */
    int cup_round; /* rounds of the cup that have been scored, up to CUP_ROUNDS */

    struct lobby_member members[ROOM_MEMBERS]; /* in the order in which they came */
    int member_count;
    struct standing standings[ROOM_STANDINGS]; /* the best first; in a cup, by its points */
    int standing_count;
    int choice_count; /* ROOM_CHOICES, but 1 in the middle of a cup */
};

struct chat_line {
    char name[NAME_SIZE]; /* empty when the room itself speaks */
    char text[ROOM_CHAT_SIZE];
};

/* The latest lines. Line n is at n % ROOM_CHAT_LINES. */
struct chat {
    struct chat_line lines[ROOM_CHAT_LINES];
    int count; /* of all the lines so far */
};

int lobby_drivers(const struct lobby *lobby);
/* Appends "Ann, Bob", or "no drivers". */
void lobby_list_drivers(const struct lobby *lobby, struct buffer *out);
int lobby_votes(const struct lobby *lobby, int choice);
/* The track with the most votes; of equals, the first. */
int lobby_leading_choice(const struct lobby *lobby);
/* Goes up at the start and at the end of each race, which both clear ready and the votes. */
int lobby_starts_and_ends(const struct lobby *lobby);

/* Grids change from race to race, so the standings go by name. Gives the row, or -1. */
int standings_find(const struct lobby *lobby, const char *name, bool rival);
/* A cup's points for each place; in pursuit, one for each hunter destroyed. */
void standings_score(struct lobby *lobby, const struct race *race);
void standings_start_cup(struct lobby *lobby);

/* The line to fill in, in place of the oldest. */
struct chat_line *chat_add(struct chat *chat);

/* Fills in the name, or says why that text cannot be one. Compare two with text_same_name. */
bool room_name_parse(char name[ROOM_NAME_SIZE], const char *text, struct error *error);

#endif
