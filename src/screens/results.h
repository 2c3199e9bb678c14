/* The content of the results screen: the table of a race or a cup, and a summary in words. */
#ifndef DRIFTTY_SCREENS_RESULTS_H
#define DRIFTTY_SCREENS_RESULTS_H

#include "driftty/draw/livery.h"
#include "driftty/draw/raster.h"
#include "driftty/session/race_session.h"
#include "driftty/widgets/canvas.h"

enum { RESULTS_LAP_WIDTH = 8, RESULTS_PODIUM_ROWS = 5 };

struct results_table {
    const struct race_session *session;
    enum view_palette palette;
    bool standings; /* of the cup, in place of the race */
    int first_lap;  /* from 0; drawing keeps it in range */
    bool more_laps; /* drawing sets it when some laps did not fit */
};

/* The car in that place, from 1. */
int results_car_in_place(const struct results_table *table, int place);
struct livery results_livery(const struct results_table *table, int car);

/* A heading and a row for each car. With fewer rows it keeps the players, winner and neighbours. */
void results_table_draw(struct results_table *table, const struct canvas *canvas, struct rect area);

struct results_summary {
    char headline[NAME_SIZE + 32]; /* "YOU WIN!" */
    char detail[NAME_SIZE + 48];   /* "0.22 s ahead of Blue"; may be empty */
    char big_text[32];             /* "1st", a lap time or a score, to be drawn large */
    enum medal medal;              /* decides the colour of the big text */
};

/* What each medal takes, in a contest or a time trial. False in any other race. */
bool results_targets(const struct race_session *session, struct targets *targets);
/* Of the race, or of the cup while the table shows its standings. */
struct results_summary results_summarize(const struct results_table *table);
/* Appends the players' new records, or else their top-ten ranks, or else the results that are the
 * first on this track. True for a new record. */
bool results_list_records(const struct race_session *session, struct buffer *out);
/* The change of difficulty to offer: 1 after a runaway win, -1 after a heavy loss, and otherwise 0.
 * A cup keeps its level. */
int results_difficulty_step(const struct race_session *session);

/* Where a player lost time: each corner of a race is compared with an expert rival's, who drives
 * the same car alone. */
enum { COACH_CORNERS = 3 };

struct coach_review {
    struct costly_corner {
        vec2 at;
        double seconds;       /* lost in a lap, on average */
    } corners[COACH_CORNERS]; /* the worst first */
    int count;
    const char *tip; /* about the worst; null when there is no review */
};

/* Of a finished session, which needs one player here and a lap that was raced for time. */
struct coach_review coach_review(const struct race_session *session);
/* The track with a letter on each of those corners, and in `area` their costs and the tip. */
void coach_draw(const struct coach_review *review, const struct track *track,
                enum raster_glyphs glyphs, const struct canvas *canvas, struct rect map_area,
                struct rect area);

/* The picture over the table: the summary's big text, and the cars on the steps. */
void results_draw_podium(const struct results_table *table, const struct results_summary *summary,
                         const struct canvas *canvas, struct rect area);

#endif
