/* A race that runs in real time and is drawn: for play, for the title's demo, for a test drive. */
#ifndef DRIFTTY_UI_STAGE_H
#define DRIFTTY_UI_STAGE_H

#include "driftty/ui/app.h"
#include "driftty/view/view.h"

/* Zeroed, it is closed. It must stay where it is while it is open. */
struct stage {
    struct track track;
    struct race *race;
    struct view *view;
    double clock;                       /* the time that the race has been run up to */
    int camera;                         /* cars on from the one that the settings follow */
    int stuck_ticks[RULES_MAX_PLAYERS]; /* spent on the throttle, and going nowhere */
    bool overlay;                       /* pursuit's mesh and paths */
    bool pointer_seen;
    struct cell_index pointer;
};

/* Takes the track over. A plan with players also starts the controls. */
void stage_open(struct app *app, struct stage *stage, const struct track *track,
                const struct race_plan *plan);
void stage_close(struct stage *stage);

/* Takes the next step if it is due by now. Time that was lost to a long gap is skipped, not raced.
 * With `live` the players' controls drive and the race is heard. */
bool stage_step(struct app *app, struct stage *stage, bool live);
/* For a screen's update to return, once it has taken all the steps that are due. */
double stage_keep_running(struct app *app, const struct stage *stage);
/* Whether the program has been kept from running for so long that a player has lost the car. */
bool stage_fell_behind(const struct app *app, const struct stage *stage);
void stage_pause(struct app *app);
void stage_resume(struct app *app, struct stage *stage);

/* Both work the controls and the camera, and return a request for a pause or help, if any. */
enum action stage_key(struct app *app, struct stage *stage, const struct key_event *event);
enum action stage_pad(struct app *app, struct stage *stage, int index);

/* `scene` brings what is the caller's to choose: the HUD, a ghost, the caption and the hints. */
void stage_draw(const struct app *app, struct stage *stage, const struct grid *grid,
                struct view_scene scene);

#endif
