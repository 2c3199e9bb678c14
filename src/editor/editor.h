/* What the editor's screens share: the track in hand, what is known about it, and where the player
 * is looking. */
#ifndef DRIFTTY_EDITOR_EDITOR_H
#define DRIFTTY_EDITOR_EDITOR_H

#include "driftty/app/app.h"
#include "driftty/draw/camera.h"
#include "driftty/edit/history.h"
#include "driftty/edit/lap_log.h"
#include "driftty/edit/part.h"
#include "driftty/edit/road_outline.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/os/paths.h"

enum tool {
    TOOL_SELECT,
    TOOL_GROUND, /* the road, or an arena's boundary */
    TOOL_START,  /* the finish, or an arena's player */
    TOOL_WALL,
    TOOL_OBSTACLE,
    TOOL_SURFACE,
    TOOL_MOVER,
    TOOL_BOX,
    TOOL_ERASE,
    TOOL_HUNTER,
    TOOLS,
};

/* What moving the cursor does just now. */
enum gesture {
    GESTURE_NONE,
    GESTURE_CARRY, /* the subject follows it */
    GESTURE_CHAIN, /* it picks the point to come after the subject */
    GESTURE_PAVE,
    GESTURE_ERASE,
    GESTURE_PAN, /* the map follows the mouse */
};

/* How closely the source has been looked at since it changed. Each costs more than the last. */
enum review { REVIEW_NONE, REVIEW_SKETCHED, REVIEW_BUILT, REVIEW_DRIVEN };

/* What a save was for. */
enum after_save { AFTER_SAVE_NONE, AFTER_SAVE_RACE, AFTER_SAVE_OPEN, AFTER_SAVE_LEAVE };

struct editor_file {
    struct path path;     /* empty until it has one */
    struct path recovery; /* the file of unsaved work that it came from, or empty */
    struct buffer saved;  /* the snapshot that need not be saved */
    uint64_t digest;      /* of the bytes last written; 0 before that */
    /* Of a save that is still asking questions. */
    struct path target;
    char title[SOURCE_NAME_SIZE];
    enum after_save after_save;
};

struct editor {
    struct app *app;
    bool has_track; /* false until one is chosen, and again once it is discarded */
    struct track_source source;
    struct history history;
    struct editor_file file;
    struct lap_log lap; /* of the last test drive */

    enum review review;
    struct road_outline road_outline;
    struct track_faults faults;
    int fault;          /* the one whose text is shown */
    double length;      /* 0 when it does not build */
    double driven_s;    /* a rival's lap, or the hunters' chase; 0 when not known */
    double changed_at;  /* by the app's clock */
    bool slow_to_build; /* so that waits for a pause in the editing */

    vec2 centre, cursor;
    int zoom;
    struct part subject; /* under the cursor, or in hand */
    enum tool tool;
    enum surface surface; /* for the next patch */
    enum gesture gesture;
    const char *undo_label; /* what undo will call the gesture */
    struct tile_brush tile_brush;
    bool by_mouse; /* the last input came from it */
    bool dragged;  /* since the button went down */
};

enum { EDITOR_SIDEBAR = 16, EDITOR_STATUS_ROWS = 3 };

/* Takes the source over, in place of the track in hand. */
void editor_load(struct editor *self, struct track_source source, const char *path);
void editor_unload(struct editor *self);
bool editor_is_dirty(const struct editor *self);

/* Call one of these after each change to the source. Until a commit, or any other command, the
 * changes with one `what` are a single step to undo. */
void editor_amend(struct editor *self, const char *what);
void editor_commit(struct editor *self, const char *what);
/* For when the history has changed the source. */
void editor_refresh(struct editor *self);
void editor_review(struct editor *self, enum review level);
/* False, after showing why, when the track cannot be driven. */
bool editor_require_drivable(struct editor *self);

/* Where the map lies on the screen, and what it shows. */
struct rect editor_map_area(const struct editor *self);
struct camera editor_camera(const struct editor *self);
/* How near the cursor must be to a thing, in metres. */
double editor_reach(const struct editor *self);
/* Both keep the cursor's point where it is on the screen, or at least in sight. */
void editor_zoom(struct editor *self, int direction);
void editor_fit(struct editor *self);
/* Puts the cursor there, whatever gesture is under way, and brings it into sight. */
void editor_look_at(struct editor *self, vec2 point);
void editor_find_subject(struct editor *self);

#endif
