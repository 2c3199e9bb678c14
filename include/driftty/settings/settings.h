/* Everything that a player can set, as one plain value, and the one table that describes it. */
#ifndef DRIFTTY_SETTINGS_SETTINGS_H
#define DRIFTTY_SETTINGS_SETTINGS_H

#include "driftty/audio/options.h"
#include "driftty/base/text.h"
#include "driftty/draw/options.h"
#include "driftty/input/controls.h"
#include "driftty/race/race.h"
#include "driftty/term/status.h"
#include "driftty/track/layout.h"

enum { SETTING_TEXT_SIZE = 128, SETTINGS_MAX = 96 };

/* Whom the camera follows. Rival n, from 0, is FOLLOW_FIRST_RIVAL + n. */
enum follow {
    FOLLOW_PLAYER,
    FOLLOW_LEADER,
    FOLLOW_FIRST_RIVAL,
    FOLLOWS = FOLLOW_FIRST_RIVAL + RULES_MAX_CARS - 1,
};

/* Auto lays a generated road in the menus over hills, and leaves all others as they are. */
enum hills { HILLS_AUTO, HILLS_ON, HILLS_OFF, HILLS_CHOICES };

struct game_options {
    char names[MAX_SEATS][NAME_SIZE]; /* clean, and maybe empty */
    char seed[SETTING_TEXT_SIZE];     /* empty for a fresh one each time */
    enum layout layout;
    int width, height;
    double tile_size, detour;
    enum hills hills;
    enum mode mode;
    int laps, cars;
    enum difficulty difficulty;
    bool items;
    enum car_kind car; /* may be CAR_AUTO */
    bool mixed;
    enum follow camera;
    bool autopilot;
};

struct settings {
    struct game_options game;
    struct view_options view;
    enum term_colors colors;
    int fps;
    int fallback_rate; /* kB/s */
    struct input_options input;
    struct audio_options audio;
    char online_folder[SETTING_TEXT_SIZE];         /* empty for the account's own */
    char online_remote_program[SETTING_TEXT_SIZE]; /* empty to look for it */
    char arcade_welcome[SETTING_TEXT_SIZE];
    int arcade_max_visitors;
};

enum setting_type {
    SETTING_BOOL,
    SETTING_INT,
    SETTING_REAL,
    SETTING_CHOICE,
    SETTING_TEXT,
    SETTING_NAME, /* text that is cleaned and cut to fit, never refused */
    SETTING_BINDING,
};

enum setting_tab { TAB_GAME, TAB_DISPLAY, TAB_CONTROLS, TAB_AUDIO, TAB_ABOUT, SETTING_TABS };

enum setting_flag {
    SETTING_DEFINES_RACE = 1, /* a race that is under way needs a restart to apply it */
    SETTING_SHAPES_TRACK = 2, /* of a generated track */
    SETTING_HOST_ONLY = 4,    /* about the machine's own devices, so not for visitors */
};

/* Its default is what settings_default holds at its offset. */
struct setting {
    const char *name; /* section.key */
    const char *label;
    const char *help; /* one sentence */
    size_t offset, size;
    double min, max, step;
    const char *unit;           /* of a number, which may be written after it; or null */
    const char *const *choices; /* max + 1 of them, for a choice or a bool; else null */
    enum setting_type type;
    enum setting_tab tab;
    unsigned flags;
    struct player_action target; /* of a binding */
};

/* In the order of the settings screen. */
extern const struct setting setting_table[];
extern const int setting_count;

struct settings settings_default(void);
/* Whether any setting with one of these flags differs. */
bool settings_differ(const struct settings *a, const struct settings *b, unsigned flags);

/* By "section.key", in any letter case. Null when there is none. */
const struct setting *setting_find(const char *name);
struct formatted_text setting_section(const struct setting *setting);
const char *setting_key(const struct setting *setting);

/* A failure changes nothing, and says `"0" is not a whole number from 1 to 99`, for the caller to
 * put the name of the key or flag before. A binding takes its keys from wherever they clash. */
bool setting_parse(const struct setting *setting, struct settings *settings, const char *text,
                   struct error *error);
/* As setting_parse reads it, without quotes or a unit. */
struct formatted_text setting_format(const struct setting *setting,
                                     const struct settings *settings);
/* "a whole number from 1 to 99", "ascii or blocks" */
struct formatted_text setting_allowed(const struct setting *setting);
/* A bool, a number or the index of a choice. */
double setting_number(const struct setting *setting, const struct settings *settings);
/* The nearest value that is on a step and in range. */
void setting_set_number(const struct setting *setting, struct settings *settings, double value);
/* One step up (1) or down (-1). Numbers stop at their ends, choices wrap, and text stays. */
void setting_step(const struct setting *setting, struct settings *settings, int direction);
bool setting_same(const struct setting *setting, const struct settings *a,
                  const struct settings *b);

#endif
