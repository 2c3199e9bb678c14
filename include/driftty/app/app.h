/* The running game: a stack of screens, and what they share. It is fed events and draws into a
 * grid; app_run connects it to a terminal. */
#ifndef DRIFTTY_APP_APP_H
#define DRIFTTY_APP_APP_H

#include "driftty/audio/audio.h"
#include "driftty/input/controls.h"
#include "driftty/input/gamepad.h"
#include "driftty/settings/config.h"
#include "driftty/store/storage.h"
#include "driftty/store/visit.h"
#include "driftty/term/term.h"
#include "driftty/widgets/canvas.h"

enum { APP_MIN_WIDTH = 60, APP_MIN_HEIGHT = 18, APP_SCREENS = 16, APP_WARNINGS = 12 };

struct app;
struct career;
struct telemetry;

/* Only `key` and `draw` are required. The picture is drawn again after every key;
 * for any other change, set the app's `stale`. */
struct screen_kind {
    void (*key)(struct app *app, void *state, const struct key_event *event);
    void (*draw)(struct app *app, void *state, const struct canvas *canvas);
    /* Called whenever the loop wakes: `update` for the top screen, `wait` for those under it. Each
     * returns when it must be called next, by the clock of `now`, or TERM_FOREVER. */
    double (*update)(struct app *app, void *state);
    double (*wait)(struct app *app, void *state);
    /* Sees each gamepad after each poll. Returning true keeps its input from the menu. */
    bool (*pad)(struct app *app, void *state, int index);
    /* The player can no longer see or steer: focus, the link or the window's size has gone. */
    void (*interrupt)(struct app *app, void *state);
    /* The screen above it has closed. */
    void (*uncover)(struct app *app, void *state);
    /* Also when the game is ended from outside, so this is where unsaved work is kept. */
    void (*destroy)(struct app *app, void *state);
    /* Whether ending the game now would lose something that `destroy` cannot keep. */
    bool (*has_progress)(const void *state);
    /* Whether its keys go to a text field. The screen then stays on top, and any that open or close
     * by themselves do so under it. If any did, it closes when the typing ends. So it must not
     * borrow from a screen that can close by itself. */
    bool (*is_typing)(const void *state);
    bool overlay;            /* drawn over the screen below */
    bool takes_driving_keys; /* its keys make no menu sounds, nor repeat into the next menu */
};

struct open_screen {
    const struct screen_kind *kind;
    void *state;
    bool owns_state;
};

/* Where the files of whoever is playing are kept, and what they may do. */
struct profile {
    struct storage storage;
    struct visit *visit;                /* in an arcade; otherwise null */
    bool keeps_career;                  /* or else it lasts until the game ends */
    bool shares_records, shares_ghosts; /* other people's are among them */
    bool may_see_host;                  /* its paths, its files' faults and its command line */
    bool may_use_devices;               /* the host's gamepads, and the settings for its devices */
    bool may_suspend, may_edit_tracks, may_save_replays;
    bool starts_at_title;      /* and gives a name there, whatever the command line opens */
    int max_width, max_height; /* as in `term_options` */
    double frame_cpu_fraction; /* likewise */
};

/* What the command line asked for, beyond settings. */
struct app_options {
    double idle_limit;                   /* seconds without a key that end the game; 0 for never */
    const char *record_path;             /* each race is also saved here, or null */
    struct telemetry *telemetry;         /* or null */
    const char *program;                 /* to start a room's server with; null if none may be */
    const struct race_setup *host_terms; /* of an arcade's main room, or null */
    int arcade_port;                     /* on which this account hosts one, or 0 */
};

/* What being in a room asks of the loop. */
struct app_room {
    int descriptor;    /* it wakes the loop; 0 outside a room */
    double idle_limit; /* the least that the limit of the options becomes */
};

struct app_warning {
    const char *subject; /* null for a free slot */
    struct error message;
    double until; /* it is on screen until then */
    bool fails_run;
};

/* Private to key_guard.c. */
struct key_guard {
    double all_until, driving_until, text_until; /* such keys are ignored until then */
    bool waits_to_be_seen, has_ignored;
    uint32_t held_code; /* the last key that went to a driving screen, while it may be down */
    double held_until;
};

struct app {
    struct config config;
    struct profile profile;
    struct app_options options;
    const struct term_status *terminal;
    const struct log *log;
    struct audio *audio;
    struct controls *controls;
    struct gamepads *gamepads; /* null while they are turned off */
    struct pad_state pads[PADS];
    struct pad_menu pad_menus[PADS];

    double now, last_input;         /* by clock_now */
    int fps;                        /* frames drawn in the last second */
    bool stale;                     /* the picture needs drawing */
    bool moving;                    /* it will again at once; a screen says so in each update */
    bool track_mouse;               /* the top screen's update sets it to get mouse motion events */
    bool wants_blocks;              /* a screen has offered them, whatever the style */
    struct app_room room;           /* the lobby sets it in each update */
    uint64_t known_keys[MAX_SEATS]; /* a digest of the card of keys that each seat last drove by */
    int bends_pressed[MAX_SEATS];   /* in a row, while a seat is shown the key for each */
    bool recorded_finish;           /* `record_path` holds a race that was driven to its end */
    struct career *career;          /* null until a menu needs it */
    struct {
        void (*call)(struct app *app, const void *owner);
        const void *owner;
    } after_name; /* what a kiosk opens once its visitor has given a name */
    bool muted;
    bool done;
    struct error exit_message; /* for the command line to print afterwards; empty for nothing */
    struct buffer exit_text;   /* likewise, but for standard output */
    bool failed;

    /* Private. */
    struct open_screen screens[APP_SCREENS], closed[APP_SCREENS];
    int screen_count, closed_count;
    struct error notice;
    struct app_warning warnings[APP_WARNINGS];
    double notice_until, fps_counted_from;
    double unfocused_at; /* when a loss of focus takes effect, or TERM_FOREVER */
    int frames;
    bool unasked;                    /* screens that open or close now do so by themselves */
    const void *closes_after_typing; /* the state of the top screen, if those under it changed */
    bool told_of_ascii;
    struct key_guard guard;
};

/* For the owner of the account, who may do everything. */
struct profile app_default_profile(void);
/* It has no screen yet. The terminal's status and the log must outlive it. */
struct app *app_new(const struct config *config, const struct profile *profile,
                    const struct app_options *options, const struct term_status *terminal,
                    const struct log *log);
/* Closes every screen, from the top down, and ends the game. */
void app_quit(struct app *app);
void app_free(struct app *app);

/* Opens a screen, and returns its zeroed state for the caller to fill in. The app frees that after
 * `destroy`. */
void *app_open(struct app *app, const struct screen_kind *kind, size_t state_size);
/* Opens a screen on a state that the app does not free. */
void app_push(struct app *app, const struct screen_kind *kind, void *state);
/* The top screen is destroyed after the current event, so its state is valid until then. */
void app_pop(struct app *app);
/* Likewise all the screens above the one with that state. */
void app_pop_above(struct app *app, const void *state);

/* Ignores the keys that are already on their way. The app does this whenever a screen opens or
 * closes in `update`, `wait` or `interrupt`; a screen need call it only when it changes what its
 * own keys mean. A text field is never guarded, nor are the keys that drive a car. */
void app_guard_keys(struct app *app);
bool app_guards_keys(const struct app *app);

bool app_is_typing(const struct app *app);
bool app_is_too_small(const struct app *app);

/* Brings the game up to that time, and returns when it must be called again. */
double app_update(struct app *app, double now);
void app_key(struct app *app, const struct key_event *event);
void app_interrupt(struct app *app);
/* The grid is the size of the terminal. */
void app_draw(struct app *app, const struct grid *grid);

/* Runs the game on a terminal until it ends. */
void app_run(struct app *app, struct term *term);
struct term_options app_term_options(const struct settings *settings,
                                     const struct profile *profile);

/* Puts a changed copy of the settings in force and saves it. A failure to save is only a warning.
 */
void app_change_settings(struct app *app, const struct settings *wanted);
/* What the player has bound that key to. */
enum action app_key_action(const struct app *app, const struct key_event *event);
/* Does the actions that mean the same everywhere: style, mute and zoom. False for any other. */
bool app_global_action(struct app *app, enum action action);
/* The same for a key that a menu has no use for. */
bool app_global_key(struct app *app, const struct key_event *event);
/* The same, and a key that means "back" closes the top screen. */
bool app_back_or_global_key(struct app *app, const struct key_event *event);

/* Gives a profile whose visitor is on file that visitor's files, settings and name. */
void profile_use_visitor_files(struct profile *profile, struct config *config);
/* Whether the player is on an arcade's file, as a guest is not. */
bool app_has_visitor(const struct app *app);
/* As visit_take_name. Outside an arcade any name will do. */
bool app_take_name(struct app *app, const char *name, struct error *error);
/* Takes the names that have changed in those settings, and puts back any that is refused. */
void app_check_names(struct app *app, struct settings *wanted);
/* The text to show for an error of store/visit.h. */
const char *app_visit_error(const struct app *app, const struct error *error);

/* With the style that this terminal can show. */
struct view_options app_view_options(const struct app *app);
/* Also true while the terminal has yet to show that it reads UTF-8. */
bool app_may_have_blocks(const struct app *app);
enum view_detail app_link_detail(const struct app *app);

/* Shows a line for a moment, over any screen. */
void app_notice(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);
/* Logs and shows "subject: cause". Unlike a notice it replaces only a warning of the same subject,
 * which must outlive the app. If the game ends while it is shown, it is printed afterwards. */
void app_warn(struct app *app, const char *subject, const struct error *cause);
/* The same for what the command line asked for: unless withdrawn, it is printed however long ago it
 * was shown, and the program fails. */
void app_fail(struct app *app, const char *subject, const struct error *cause);
void app_withdraw_warning(struct app *app, const char *subject);
/* Once the game has ended: adds all that is to be printed. False if the program has failed. */
bool app_exit_report(const struct app *app, struct warnings *report);
/* Logs a failure, and gives the text to show for it: for a visitor, one that names no file. */
const char *app_log_error(const struct app *app, const struct error *error);

#endif
