/* What races and menus share: the picture of a live race, a track's card, and the screens that open
 * over either. */
#ifndef DRIFTTY_SCREENS_SCREENS_H
#define DRIFTTY_SCREENS_SCREENS_H

#include "driftty/app/app.h"
#include "driftty/input/key_help.h"
#include "driftty/session/live_race.h"
#include "driftty/widgets/menu.h"

/* A live race on a screen, whether someone drives in it or not. */

/* For a screen's update to return, once it has taken all the steps that are due. */
double race_view_keep_running(struct app *app, const struct live_race *live);

/* `scene` holds what the caller chooses: the HUD, a ghost, the caption, the hints, and options
 * in place of the player's. */
void race_view_draw(const struct app *app, struct live_race *live, const struct grid *grid,
                    struct view_scene scene);

struct key_help race_view_key_help(const struct app *app, const struct rules *rules,
                                   const struct seating *seating, int seat);

/* The box in which a menu shows a track: its outline, its length, and the player's best there. */

extern const uint8_t track_card_medal_colors[MEDALS];

void track_card_draw(const struct track_summary *summary, const struct app *app,
                     const struct canvas *canvas, struct rect area);
/* Only the map, in the player's style. The seed picks its landscape. */
void track_card_draw_map(const struct app *app, const struct canvas *canvas, struct rect area,
                         const struct track *track, uint64_t seed);
/* "bronze 21.50  silver 18.20  gold 15.90", with the one that was earned standing out. */
void track_card_draw_targets(const struct targets *targets, enum medal earned,
                             const struct canvas *canvas, struct rect line);

/* The help screen: the current keys, and the aim of the game. */

/* For that race; with null, for a race that one player might start. */
void help_screen_open(struct app *app, const struct live_race *live);
/* For one player in a race of that mode, car and items, which has not started. */
void help_screen_open_for(struct app *app, enum mode mode, enum car_kind car, bool items);

/* Introduces a rival in one line: the mark on its car, its name and its habit.
 * `rival` is an index of roster_rivals. */
void help_screen_draw_rival(const struct app *app, const struct canvas *canvas, struct rect line,
                            int rival);

/* The screen that shows and changes the settings, in tabs. */

/* During a race, `restart` begins it again with the settings now in force. It is called just after
 * this screen has closed itself. Elsewhere it is null. */
void settings_screen_open(struct app *app, void (*restart)(struct app *app, void *owner),
                          void *owner);

/* A setting as a row of any list. */
void setting_row_describe(const struct setting *setting, const struct settings *settings,
                          struct row *row);
/* Applies the list's result to a toggle, a number or a choice. False when nothing changed. */
bool setting_row_apply(const struct setting *setting, struct settings *settings,
                       const struct list *list, enum list_result result);

/* The pause menu and the results, which ask what to do next. */

/* What the race screen is to do once the screen that covers it has closed. */
enum race_request {
    RACE_RESUME,
    RACE_RESTART,
    RACE_RESTART_WITH_SETTINGS, /* the changed ones, even if that restarts a cup */
    RACE_NEXT,                  /* the cup's next round, or a new track */
    RACE_LEAVE,
};

/* Each sets `request` before it closes. With `by_key`, the cursor starts on any offer to end. */
void pause_menu_open(struct app *app, struct live_race *live, enum race_request *request,
                     bool by_key);
/* Whether every rival is long home, so that the player may end the race. */
bool pause_menu_offers_end(const struct race *race);
/* The session is finished. `request` is null in a room, which decides what follows. */
void results_screen_open(struct app *app, const struct race_session *session,
                         enum race_request *request);

/* A cup's points are kept nowhere, so the player is asked before giving one up: from the start of
 * its first race to the end of its last. */
bool cup_dialog_is_needed(const struct race_session *session);
/* Calls `give_up` once the player agrees, or at once if there is no cup to lose. */
void cup_dialog_confirm(struct app *app, const struct race_session *session,
                        void (*give_up)(struct app *app, void *owner), void *owner);

/* Over what the grid holds. What has fallen off the bottom comes in at the top. */
void results_draw_confetti(const struct grid *grid, uint64_t seed, int fallen);

/* The screen that shows a replay, with pause, speed, seeking and a choice of car. */

/* The replay must outlive the screen. If it cannot be shown, a dialog says why instead. It follows
 * that car; with NO_CAR, the first, or both of two players. */
void replay_viewer_open(struct app *app, const struct replay *replay, int car);
/* Adds it to the player's replays, and says what came of that. */
bool replay_viewer_save(struct app *app, const struct replay *replay);

#endif
