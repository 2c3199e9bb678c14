/* What the editor's files share: the open track, the results of checking it, the cursor and the
 * camera, and what can be done to them. */
#ifndef DRIFTTY_EDITOR_EDITOR_H
#define DRIFTTY_EDITOR_EDITOR_H

#include "driftty/app/app.h"
#include "driftty/base/text.h"
#include "driftty/draw/viewport.h"
#include "driftty/edit/history.h"
#include "driftty/edit/lap_log.h"
#include "driftty/edit/property.h"
#include "driftty/edit/road_outline.h"
#include "driftty/edit/tile_brush.h"
#include "driftty/os/file.h"
#include "driftty/widgets/menu.h"
#include "editor/comments.h"

enum tool {
    TOOL_SELECT,
    TOOL_ROAD,  /* the road, or an arena's boundary */
    TOOL_START, /* the finish, or an arena's player */
    TOOL_WALL,
    TOOL_OBSTACLE,
    TOOL_SURFACE,
    TOOL_MOVER,
    TOOL_BOX,
    TOOL_ERASE,
    TOOL_HUNTER,
    TOOL_LANDMARK,
    TOOLS,
};

/* What moving the cursor does just now. */
enum gesture {
    GESTURE_NONE,
    GESTURE_MOVE,     /* the selection follows it */
    GESTURE_POLYLINE, /* it picks the point to come after the selection */
    GESTURE_PAINT,
    GESTURE_ERASE,
    GESTURE_PAN, /* the map follows the mouse */
};

/* How far the source has been checked since it changed. Each level costs more than the last. */
enum check_level { CHECK_NONE, CHECK_OUTLINED, CHECK_BUILT, CHECK_DRIVEN };

/* Unsaved work is kept in a file as it goes on, in case the game is ended from outside. Each editor
 * has a file of its own, which stays until the player saves or discards what is in it. */
struct autosave {
    struct path path;      /* empty while there is none */
    struct file_lock lock; /* held while there is one, so that no other editor offers it */
    struct buffer written; /* the snapshot that is in it */
    double due;            /* when it is next brought up to date; 0 while nothing has changed */
    bool failing;          /* and the player has been told */
};

struct editor;

struct editor_file {
    struct path path; /* empty until it has one */
    struct comments comments;
    struct buffer saved;   /* the snapshot as last opened or saved */
    struct buffer written; /* the bytes last written; empty before that */
    /* Of a save whose dialogs are still open. */
    struct path target;
    char title[SOURCE_NAME_SIZE];
    void (*after_save)(struct editor *self); /* or null */
};

struct editor {
    struct app *app;
    bool has_track; /* false until one is chosen, and again once it is discarded */
    struct track_source source;
    struct history history;
    struct editor_file file;
    struct autosave autosave;
    struct lap_log lap; /* of the last test drive */

    enum check_level check_level;
    struct road_outline road_outline;
    struct track_faults faults;
    int fault;         /* the one whose text is shown */
    double length;     /* 0 when it does not build */
    double driven_s;   /* a rival's lap, or the hunters' time to arrive; 0 when not known */
    double changed_at; /* by the app's clock */

    vec2 centre, cursor;
    int zoom;
    struct part selection; /* under the cursor, or held by the gesture */
    enum tool tool;
    enum surface surface; /* for the next patch */
    enum gesture gesture;
    const char *undo_label; /* what undo will call the gesture */
    struct tile_brush tile_brush;
    bool by_mouse;    /* the last input came from it */
    bool dragged;     /* since the button went down */
    struct list menu; /* of commands, while that is open */
};

enum { EDITOR_SIDEBAR = 16, EDITOR_STATUS_ROWS = 3, EDITOR_PROFILE_ROWS = 3 };

/* Takes the source over, in place of the open track. `path` is where it is saved, and `origin` the
 * file or the shipped track that it was read from. Either may be empty. */
void editor_load(struct editor *self, struct track_source source, const char *path,
                 const char *origin);
void editor_unload(struct editor *self);
bool editor_is_dirty(const struct editor *self);

/* Call one of these after each change to the source. Until a commit, or any other command, the
 * changes with one `what` are a single step to undo. */
void editor_amend(struct editor *self, const char *what);
void editor_commit(struct editor *self, const char *what);
/* A step of its own, which a notice tells of. False if no crossing was changed. */
bool editor_make_bridges(struct editor *self);
/* For when the history has changed the source. */
void editor_invalidate(struct editor *self);
void editor_check(struct editor *self, enum check_level level);
/* False, after showing why, when the track cannot be driven. */
bool editor_require_drivable(struct editor *self);

/* Where the map lies on the screen, and what it shows. */
struct rect editor_map_area(const struct editor *self);
struct camera editor_camera(const struct editor *self);
/* How near the cursor must be to a thing, in metres. */
double editor_pick_radius(const struct editor *self);
/* Both keep the cursor's point where it is on the screen, or at least in sight. */
void editor_zoom(struct editor *self, int direction);
void editor_fit(struct editor *self);
/* Puts the cursor there, whatever gesture is under way, and brings it into sight. */
void editor_go_to(struct editor *self, vec2 point);
void editor_select_at_cursor(struct editor *self);

struct editor_tool {
    uint32_t key;
    const char *road_name, *arena_name;
    const char *advice; /* null where it depends on the kind of track */
    void (*use)(struct editor *self);
    enum shape_kind shape; /* that it draws */
    enum part_kind part;   /* or that it adds, and what undo calls that */
    const char *undo_label;
};

extern const struct editor_tool editor_tools[TOOLS];

/* tools.c. Null for a tool that this kind of track has no use for. */
const char *editor_tool_name(const struct editor *self, enum tool tool);
/* Whether the cursor goes from tile to tile. */
bool editor_on_tiles(const struct editor *self);

/* Enter, or the mouse button. For a tool, keys and the mouse both come down to these two. */
void editor_press(struct editor *self);
/* Moves the cursor, and with it whatever the gesture holds. It does not scroll. */
void editor_move_cursor(struct editor *self, vec2 to);
/* Both end the gesture. Cancelling puts back what is being moved. */
void editor_end_gesture(struct editor *self);
void editor_cancel_gesture(struct editor *self);
/* The selection, or else the tile under the cursor. */
void editor_delete(struct editor *self);

enum editor_command_flag {
    EDITOR_LISTED = 1,      /* in the sidebar too */
    EDITOR_REPEATS = 2,     /* while its key is held */
    EDITOR_MID_GESTURE = 4, /* it leaves the gesture going */
};

/* One table of these drives the keys, the sidebar and the menu of commands. */
struct editor_command {
    uint32_t key;
    const char *label, *help;
    unsigned flags;
    void (*run)(struct editor *self);
    void (*step)(struct editor *self,
                 int direction); /* or this; with neither, it adjusts the selection */
    int direction;
};

extern const struct editor_command editor_commands[];
extern const int editor_command_count;

/* commands.c. Chooses the tool or runs the command that has this key. False when there is none. */
bool editor_command_run(struct editor *self, uint32_t key, bool repeated);
/* "T", "+" or "Tab" */
struct formatted_text editor_key_name(uint32_t key);
/* The selection's properties, counted from 0; PROPERTIES past the last. */
enum property editor_selection_property(const struct editor *self, int which);

/* map.c. With the handles, the faults and the cursor. */
void editor_map_draw(const struct editor *self, const struct canvas *canvas);
/* The track alone, as large as fits. */
void editor_map_draw_preview(const struct grid *grid, enum raster_glyphs glyphs,
                             const struct track_source *source,
                             const struct road_outline *road_outline);
/* Not while a road is being drawn, when it is bound to be unfinished. */
bool editor_map_shows_faults(const struct editor *self);

/* autosave.c. Schedule after each change. Updating writes the file once that is due, or removes it
 * if nothing is unsaved, and returns when it must be called next. */
void autosave_schedule(struct editor *self);
double autosave_update(struct app *app, void *editor);
/* Writes it at once, as the editor closes. The app's exit message says how that went. */
void autosave_finish(struct editor *self);
/* Takes over the file that the source was recovered from. */
void autosave_adopt(struct editor *self, const struct path *path);
/* Both let go of the file, if there is one. Closing leaves it for another editor. */
void autosave_remove(struct autosave *autosave);
void autosave_close(struct autosave *autosave);
/* The names of the files that no editor has open, oldest first, and where one of them is. */
struct file_list autosave_list(void);
struct path autosave_path(const char *name);
/* "2030-01-31 18:05", from a file's name. */
struct formatted_text autosave_time(const char *name);

/* panels.c. Drawing clears the screen, so it comes before the map. */
void editor_panels_draw(const struct editor *self, const struct canvas *canvas);
/* The key that a row of the screen stands for in the sidebar, or CODE_NONE. */
uint32_t editor_panels_key_at(const struct editor *self, int y);

/* save.c. To switch is to close this track and choose another. */
void editor_save(struct editor *self);
void editor_save_as(struct editor *self);
void editor_race(struct editor *self);
void editor_switch(struct editor *self);
void editor_leave(struct editor *self);

/* The screens of start.c, properties.c and test_drive.c. */
void editor_start_open(struct editor *editor);
/* Asks about the newest file of unsaved work, if there is one. */
void editor_offer_unsaved_work(struct editor *self);
void editor_properties_open(struct editor *editor);
void editor_test_drive(struct editor *editor);
void editor_watch_rival(struct editor *editor);

#endif
