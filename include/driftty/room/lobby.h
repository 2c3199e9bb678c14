/* What everyone in a room is told about it, and the limits of a room. All its text is clean. */
#ifndef DRIFTTY_ROOM_LOBBY_H
#define DRIFTTY_ROOM_LOBBY_H

#include "driftty/base/text.h"
#include "driftty/race/race.h"

#define ROOM_DEFAULT_NAME "main"
#define ROOM_RACE_OVER_NOTICE "The race is over"
#define ROOM_GUEST_NAME "Guest" /* for one whose name belongs to someone else in an arcade */

enum {
    ROOM_DRIVERS = RULES_MAX_CARS,
    ROOM_WATCHERS = 32,
    ROOM_MEMBERS = ROOM_DRIVERS + ROOM_WATCHERS,
    ROOM_CHOICES = 3,      /* races that the room itself puts on the ballot */
    ROOM_MOST_CHOICES = 9, /* with the drivers' proposals */
    ROOM_PODIUM = 3,
    ROOM_STANDINGS = 32, /* past this, whoever has left with the fewest points is forgotten */
    ROOM_CHAT_LINES = 16,
    ROOM_NO_VOTE = -1,
    ROOM_MOST_COUNTED = 100000000, /* races or points */
    ROOMS_PER_FOLDER = 16,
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
    PRESENCE_STALLED, /* nothing gets through, so its driver may come back by a new login */
    PRESENCES,
};

/* What a member decides, and may change at any time. */
struct member_choices {
    enum presence presence;
    enum car_kind car; /* for the next race */
    bool ready;
    int vote; /* a track, or ROOM_NO_VOTE */
};

/* What a majority can decide, besides the next race. */
enum vote_kind { VOTE_END_RACE, VOTE_RESET, VOTE_REMOVE, VOTE_KINDS };

struct lobby_member {
    char name[NAME_SIZE]; /* no two are the same */
    int id;               /* above 0, and the same after a new name or a return */
    bool watching;        /* a spectator, who is on no grid */
    struct member_choices choices;
    int proposal;          /* their race on the ballot, or ROOM_NO_VOTE */
    int votes[VOTE_KINDS]; /* 0 for none; for a removal, the other member's id */
};

/* Who someone is. The room tells this to nobody. */
struct identity {
    char name[NAME_SIZE]; /* as they chose it; empty for a default name */
    uint64_t visitor;     /* the same for every login of one person to an arcade; otherwise 0 */
    uint64_t token;       /* the same for as long as their program runs, or 0 */
};

struct standing {
    char name[NAME_SIZE];
    bool rival;
    int points, wins; /* since the last reset */
    int cup_points;   /* in the cup under way, or the one that has just ended */
    struct identity owner;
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
    int resets;                          /* of the standings, by a vote */
    struct standing podium[ROOM_PODIUM]; /* before the last reset; an empty step has no name */
    int choice_count; /* on the ballot; in the middle of a cup the room offers only its round */
};

struct room_list {
    struct lobby rooms[ROOMS_PER_FOLDER];
    int count;
    struct warnings warnings; /* one for each room that is left out */
};

struct driver_names {
    char text[ROOM_DRIVERS * (NAME_SIZE + 2)];
};

struct chat_line {
    char name[NAME_SIZE]; /* empty in a notice, which is from the room itself */
    int id;               /* of the member who said it */
    char text[ROOM_CHAT_SIZE];
};

/* The latest lines. Line n is at n % ROOM_CHAT_LINES. */
struct chat {
    struct chat_line lines[ROOM_CHAT_LINES];
    int count; /* of all the lines so far */
};

int lobby_drivers(const struct lobby *lobby);
/* "Ann, Bob", or "no drivers". */
struct driver_names lobby_list_drivers(const struct lobby *lobby);
/* The member of that name, or null. */
const struct lobby_member *lobby_find(const struct lobby *lobby, const char *name);
/* The member whose proposal that is, or null. */
const struct lobby_member *lobby_proposer(const struct lobby *lobby, int choice);
bool lobby_is_in_cup(const struct lobby *lobby);
/* Of several logins of one person, only the first that has voted counts. */
int lobby_votes(const struct lobby *lobby, int choice);
/* The race with the most votes. Of equals it is the first proposal, or else the first of all. */
int lobby_leading_choice(const struct lobby *lobby);
/* How many drivers are ready, and how many others are here. Several logins of one person count
 * once, and as ready if any of them is. */
void lobby_count_ready(const struct lobby *lobby, int *ready, int *awaited);
/* Goes up at the start and at the end of each race, which both clear ready and the votes. */
int lobby_starts_and_ends(const struct lobby *lobby);

/* Grids change from race to race, so the standings go by name. Gives the row, or -1. */
int standings_find(const struct lobby *lobby, const char *name, bool rival);
/* A cup's points for each place; in pursuit, one for each hunter destroyed. */
void standings_score(struct lobby *lobby, const struct race *race);
void standings_start_cup(struct lobby *lobby);

/* The line to fill in, in place of the oldest. */
struct chat_line *chat_add(struct chat *chat);
/* An empty line before there is any. */
const struct chat_line *chat_latest(const struct chat *chat);

/* Fills in the name, or says why that text cannot be one. Compare two with text_same_name. */
bool room_name_parse(char name[ROOM_NAME_SIZE], const char *text, struct error *error);

#endif
