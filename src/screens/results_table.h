/* The tables of the results screen. */
#ifndef DRIFTTY_SCREENS_RESULTS_TABLE_H
#define DRIFTTY_SCREENS_RESULTS_TABLE_H

#include "driftty/session/race_session.h"
#include "driftty/widgets/canvas.h"

enum { RESULTS_LAP_WIDTH = 8 };

struct results_table {
    const struct race_session *session;
    enum view_palette palette;
    bool standings; /* of the cup, in place of the race */
    int first_lap;  /* from 0; drawing keeps it in range */
    bool more_laps; /* drawing sets it when some laps did not fit */
};

/* The car in that place, from 1. */
int results_table_car(const struct results_table *table, int place);
/* The car that drove the fastest lap. */
int results_table_quickest(const struct results_table *table);

/* The rows that it would like. With fewer it keeps the players, the winner and neighbours. */
int results_table_height(const struct results_table *table);
void results_table_draw(struct results_table *table, const struct canvas *canvas, struct rect area);

#endif
