/* A race with its picture, for tests of what the player sees. */
#ifndef DRIFTTY_TESTS_VIEW_RIG_H
#define DRIFTTY_TESTS_VIEW_RIG_H

#include "driftty/draw/viewport.h"
#include "driftty/race/race.h"
#include "driftty/view/view.h"

struct view_rig {
    struct track track;
    struct race *race;
    struct world *world;
    struct view *view;
    struct view_options options;
    struct view_scene scene;
    struct grid grid;
    struct buffer text;
};

/* On a shipped track, or with a null name on the seed's. Rules left at 0 take the game's defaults,
 * and the window is 80x24. */
struct view_rig *view_rig_new(const char *name, struct rules rules);
struct view_rig *view_rig_new_on(const struct track_source *source, struct rules rules);
void view_rig_free(struct view_rig *rig);
/* Lets the autopilot drive. */
void view_rig_run(struct view_rig *rig, double seconds);
/* Shows the view an event, in a world that the test has set up to suit. */
void view_rig_send_event(struct view_rig *rig, enum event_kind kind, int car, double value);
/* Draws a frame, and returns it as text that lasts until the next call. */
const char *view_rig_draw(struct view_rig *rig);
/* The same for a grid that the test has drawn on itself. */
const char *view_rig_text(struct view_rig *rig);
/* A blank grid with only the first car's surroundings in sight. */
struct viewport view_rig_viewport(struct view_rig *rig, double scale, bool blocks);

/* Whether two grids of one size look alike. */
bool view_grids_match(const struct grid *a, const struct grid *b);
/* The cells of the area that show the colour, in a glyph or behind it. */
int view_count_color(const struct grid *grid, struct rect area, uint8_t color);
int view_count_glyphs(const struct grid *grid, const char *glyphs);

#endif
