/* What a finished race comes to, in words and figures, for the results screen. */
#ifndef DRIFTTY_SCREENS_RESULT_SUMMARY_H
#define DRIFTTY_SCREENS_RESULT_SUMMARY_H

#include "screens/results_table.h"

struct result_summary {
    char headline[NAME_SIZE + 32]; /* "YOU WIN!" */
    char detail[NAME_SIZE + 48];   /* "0.22 s ahead of Blue"; may be empty */
    char figure[32];               /* "1st", a lap time or a score, to be drawn large */
    enum medal medal;              /* the colour that the figure has earned */
};

/* Of the race, or of the cup while the table shows its standings. */
struct result_summary result_summary_of(const struct results_table *table);
/* Appends what the players set or came near in the records. Returns whether any is a new best. */
bool result_summary_records(const struct race_session *session, struct buffer *out);

#endif
