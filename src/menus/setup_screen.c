/* Choosing a race, beside a preview of its track. */
#include "menus/screens.h"

#include <inttypes.h>

#include "driftty/menus/title_screen.h"
#include "driftty/room/client.h"
#include "driftty/screens/race_screen.h"

enum setup_row {
    START,
    MODE,
    PLAYERS,
    TRACK,
    CAR,
    ONE_CAR,
    LAPS,
    CARS,
    RIVALS,
    BOXES,
    HILLS,
    MORE, /* it shows and hides the rows after it */
    LAYOUT,
    SEED,
    REVERSE,
    MIXED,
    WIDE,
    HIGH,
    DETOUR,
    TILE,
    ROWS
};
enum { PAGE_WIDTH = 130, PAGE_HEIGHT = 36, HELP_ROWS = 2 };
enum { LIST_WIDTH = 36, LABEL_WIDTH = 11, SEED_WIDTH = 40 };

/* A row is either a setting, which is saved, or a choice for this race alone. */
static const struct {
    const char *label;
    enum row_kind kind;
    const char *help, *setting;
} rows[ROWS] = {
    [START] = {"Start", .kind = ROW_ACTION},
    [MODE] = {"Mode", .kind = ROW_CHOICE},
    [PLAYERS] = {"Players", ROW_CHOICE,
                 .help = "Two players split the screen, and use the keyboard or gamepads."},
    [TRACK] = {"Track", ROW_TEXT, .help = "Enter lists the designed tracks and arenas."},
    [CAR] = {"Car", .kind = ROW_CHOICE},
    [ONE_CAR] = {"Same car", ROW_TOGGLE,
                 .help = "Everyone drives that car, in place of their own."},
    [LAPS] = {"Laps", .setting = "game.laps"},
    [CARS] = {"Cars", .setting = "game.cars"},
    [RIVALS] = {"Difficulty", .setting = "game.difficulty"},
    [BOXES] = {"Items", .setting = "game.items"},
    [HILLS] = {"Hills", ROW_TOGGLE,
               .help = "Add hills to the road. The hilly road has its own records."},
    [MORE] = {"More", .help = "The layout, seed and size of the track, and its direction."},
    [LAYOUT] = {"Layout", .kind = ROW_CHOICE},
    [SEED] = {"Seed", ROW_TEXT,
              .help = "Left and Right pick a new seed. Press Enter to type your own."},
    [REVERSE] = {"Reverse", ROW_TOGGLE,
                 .help = "Drive the road the other way. That direction has its own records."},
    [MIXED] = {"Mixed cars", .setting = "game.mixed"},
    [WIDE] = {"Width", .setting = "game.width"},
    [HIGH] = {"Height", .setting = "game.height"},
    [DETOUR] = {"Detours", .setting = "game.detour"},
    [TILE] = {"Tile size", .setting = "game.tile_size"},
};

static const char *const layout_help[LAYOUT_MIXED + 1] = {
    [LAYOUT_RING] = "A short clockwise loop of tiles, with a detour or two.",
    [LAYOUT_BUBBLES] = "A loop of tiles with square corners, and detours on every side.",
    [LAYOUT_CIRCUIT] = "A curving road with a straight, long bends, S-bends and a hairpin.",
    [LAYOUT_EIGHT] = "A circuit on hills that crosses itself at a bridge.",
    [LAYOUT_MIXED] = "The seed picks bubbles or a circuit. With hills, it may pick an eight.",
};

struct setup_screen {
    struct race_setup setup;
    struct track_summary summary;
    struct settings settings; /* those in force, with the laps that the track would have */
    enum setup_row shown[ROWS];
    struct list list;
    struct room_client *room; /* to which the race is proposed, or null */
    bool one_car;
    enum mode offered_modes[MODES];
    const char *mode_labels[MODES];
    struct tabs modes;
    struct text_field seed;
    bool more;
    bool typing;
    bool seed_typed;
    bool needs_track; /* it was opened on the list of tracks, and none is chosen yet */
    bool raced;       /* since the screen was last seen */
};

static bool applies(const struct race_setup *setup, enum setup_row row)
{
    const enum mode mode = setup->plan.rules.mode;
    const bool chooses_road = race_setup_has_layout(setup) && !setup->day.text[0];
    if (row >= WIDE)
        return chooses_road && (setup->layout == LAYOUT_MIXED || layout_has_tiles(setup->layout));
    if (row == LAYOUT)
        return chooses_road;
    if (row == HILLS || row == REVERSE)
        return !modes[mode].in_arena;
    if (row == SEED)
        return !setup->track[0] && !setup->day.text[0];
    if (row == CARS || row == MIXED || row == BOXES)
        return modes[mode].has_rivals;
    if (row == LAPS)
        return modes[mode].has_laps;
    return row != RIVALS || modes[mode].has_difficulty;
}

static void refresh(const struct app *app, struct setup_screen *self)
{
    track_summary_load(&self->summary, &self->setup, &app->profile.storage);
    self->settings = app->config.settings;
    if (self->summary.built)
        self->settings.game.laps = self->summary.plan.rules.laps;
    self->list.count = 0;
    for (int i = 0; i < self->modes.count; i++)
        if (self->offered_modes[i] == self->setup.plan.rules.mode)
            self->modes.current = i;
    for (int row = 0; row < (self->more ? ROWS : MORE + 1); row++)
        if (applies(&self->setup, (enum setup_row)row) && row != (self->room ? PLAYERS : ONE_CAR))
            self->shown[self->list.count++] = (enum setup_row)row;
}

static void describe(const void *owner, int index, struct row *row)
{
    const struct setup_screen *self = owner;
    const struct race_setup *setup = &self->setup;
    const char *title = self->summary.built ? self->summary.track.source.title : "Broken";
    const struct formatted_text seed = text_format("%" PRIu64, setup->plan.rules.seed);
    const char *const values[ROWS] = {
        [START] = "Enter",
        [MODE] = modes[setup->plan.rules.mode].label,
        [PLAYERS] = setup->plan.rules.players > 1 ? "two" : "one",
        [TRACK] = setup->track[0]      ? title
                  : setup->day.text[0] ? "Daily"
                                       : "Generated",
        [CAR] = car_models[setup->plan.rules.models[0]].label,
        [LAYOUT] = layout_names[setup->layout],
        [SEED] = seed.text,
    };
    const bool on[ROWS] = {[ONE_CAR] = self->one_car,
                           [HILLS] = race_setup_has_hills(setup),
                           [REVERSE] = setup->reverse};
    const enum setup_row which = self->shown[index];
    row_set(row, rows[which].kind, "", values[which] ? values[which] : "");
    row->fraction = on[which];
    row->editing = which == SEED && self->typing ? &self->seed : NULL;
    if (rows[which].setting)
        setting_row_describe(setting_find(rows[which].setting), &self->settings, row);
    text_copy(row->label, sizeof row->label,
              which == START && self->room  ? "Put it on the ballot"
              : which == MORE && self->more ? "Less"
                                            : rows[which].label);
}

static void track_picked(struct app *app, void *owner, const struct race_setup *setup)
{
    struct setup_screen *self = owner;
    self->setup = *setup;
    self->needs_track = false;
    self->list.cursor = 0;
    refresh(app, self);
}

static void set_mode(struct race_setup *setup, enum mode mode)
{
    if (modes[mode].in_arena != modes[setup->plan.rules.mode].in_arena)
        setup->track[0] = '\0';
    setup->plan.rules.mode = mode;
}

static void change_setting(struct app *app, struct setup_screen *self, enum setup_row row,
                           enum list_result result)
{
    const struct settings before = self->settings;
    struct settings wanted = before;
    if (!setting_row_apply(setting_find(rows[row].setting), &wanted, &self->list, result))
        return;
    race_setup_apply_changes(&self->setup, &before, &wanted);
    if (row != LAPS)
        wanted.game.laps = app->config.settings.game.laps;
    app_change_settings(app, &wanted);
}

static void change_row(struct app *app, struct setup_screen *self, enum list_result result)
{
    struct rules *rules = &self->setup.plan.rules;
    const enum setup_row row = self->shown[self->list.cursor];
    const int direction = result == LIST_LESS ? -1 : 1;
    if (rows[row].setting) {
        change_setting(app, self, row, result);
    } else if (row == ONE_CAR) {
        self->one_car = !self->one_car;
    } else if (row == MODE) {
        set_mode(&self->setup,
                 self->offered_modes[int_wrap(self->modes.current + direction, self->modes.count)]);
    } else if (row == MORE) {
        self->more = !self->more;
    } else if (row == TRACK) {
        track_picker_open(app, &self->setup, track_picked, self);
    } else if (row == LAYOUT) {
        self->setup.layout =
            (enum layout)int_wrap((int)self->setup.layout + direction, COUNT_OF(layout_help));
    } else if (row == HILLS) {
        self->setup.hills = race_setup_has_hills(&self->setup) ? HILLS_OFF : HILLS_ON;
    } else if (row == REVERSE) {
        self->setup.reverse = !self->setup.reverse;
    } else if (row == CAR && result == LIST_CHOSEN) {
        garage_screen_open(app);
    } else if (row == CAR) {
        struct settings wanted = app->config.settings;
        wanted.game.car = (enum car_kind)int_wrap((int)rules->models[0] + direction, CAR_MODELS);
        rules_set_car(rules, wanted.game.car);
        app_change_settings(app, &wanted);
    } else if (row == PLAYERS) {
        rules->players = MAX_SEATS + 1 - rules->players;
    } else if (row == SEED && result == LIST_CHOSEN) {
        text_field_start(&self->seed, text_format("%" PRIu64, rules->seed).text, SEED_WIDTH);
        self->typing = true;
    } else if (applies(&self->setup, SEED)) {
        race_setup_reseed(&self->setup, &app->config.settings);
        self->seed_typed = false;
    }
    refresh(app, self);
}

static void type_seed(struct app *app, struct setup_screen *self, const struct key_event *event)
{
    const enum text_field_result result = text_field_key(&self->seed, event);
    self->typing = result == TEXT_FIELD_TYPING;
    if (result != TEXT_FIELD_DONE)
        return;
    self->seed_typed = self->seed.text[0];
    self->setup.plan.rules.seed =
        self->seed_typed ? number_parse_seed(self->seed.text) : race_setup_fresh_seed();
    self->list.cursor = 0;
    refresh(app, self);
}

static void start(struct app *app, struct setup_screen *self)
{
    if (!self->room) {
        self->raced = race_screen_open(app, &self->setup);
    } else if (self->summary.built) {
        room_client_propose(self->room, &self->setup, &self->summary.track, self->one_car);
        app_pop(app);
    }
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct setup_screen *self = state;
    if (self->typing) {
        type_seed(app, self, event);
    } else if (menu_key_shortcut(event) == 't') {
        track_picker_open(app, &self->setup, track_picked, self);
    } else if (tabs_key(&self->modes, event)) {
        set_mode(&self->setup, self->offered_modes[self->modes.current]);
        self->list.cursor = START;
        refresh(app, self);
    } else if (!app_back_or_global_key(app, event)) {
        const enum list_result result = list_key(&self->list, event);
        if (result == LIST_CHOSEN && self->list.cursor == START)
            start(app, self);
        else if (result != LIST_IGNORED && result != LIST_MOVED)
            change_row(app, self, result);
    }
}

static const char *hints_for(const struct setup_screen *self)
{
    if (self->typing)
        return "Enter done  Esc cancel";
    if (self->shown[self->list.cursor] == CAR)
        return "Up/Down move  Left/Right change  Enter garage  Esc back";
    if (self->list.cursor != START)
        return "Up/Down move  Left/Right change  T tracks  Esc back";
    if (self->room)
        return "Enter propose  Tab mode  T tracks  Down options  Esc back";
    if (applies(&self->setup, SEED))
        return "Enter start  Tab mode  Left/Right new seed  T tracks  Down options  Esc back";
    return "Enter start  Tab mode  T tracks  Down options  Esc back";
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct setup_screen *self = state;
    const enum mode mode = self->setup.plan.rules.mode;
    struct rect area = canvas_page(canvas, self->room ? "Propose a race" : modes[mode].label,
                                   hints_for(self), PAGE_WIDTH, PAGE_HEIGHT);
    const struct rect below = rect_cut_bottom(&area, HELP_ROWS);
    tabs_draw_centred(&self->modes, canvas, rect_cut_top(&area, 2));
    list_draw(&self->list, canvas, rect_cut_left(&area, int_min(LIST_WIDTH, area.width * 11 / 20)));
    rect_cut_left(&area, 2);
    track_card_draw(&self->summary, app, canvas, area);

    const enum setup_row row = self->shown[self->list.cursor];
    const char *help = rows[row].setting ? setting_find(rows[row].setting)->help : rows[row].help;
    if (row == LAYOUT)
        help = layout_help[self->setup.layout];
    if (row == CAR)
        help = car_models[self->setup.plan.rules.models[0]].about;
    canvas_paragraph(canvas, below, pens[ROLE_DIM], help ? help : modes[mode].goal);
}

/* A race may have set a record, and its pause menu may have changed the settings. */
static void uncover(struct app *app, void *state)
{
    struct setup_screen *self = state;
    if (self->needs_track) {
        app_pop(app);
        return;
    }
    struct settings before = self->settings;
    before.game.laps = self->setup.plan.rules.laps;
    race_setup_apply_changes(&self->setup, &before, &app->config.settings);
    /* A seed that the player chose stays, and so does a time trial's, where a ghost now waits. */
    if (self->raced && applies(&self->setup, SEED) && !self->seed_typed &&
        !app->config.settings.game.seed[0] && !modes[self->setup.plan.rules.mode].has_ghost)
        race_setup_reseed(&self->setup, &app->config.settings);
    self->raced = false;
    refresh(app, self);
}

static bool is_typing(const void *state)
{
    const struct setup_screen *self = state;
    return self->typing;
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct setup_screen *self = state;
    track_summary_free(&self->summary);
}

/* A room has no mode that is driven alone against a ghost. */
static struct setup_screen *open_form(struct app *app, struct room_client *room)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = uncover, .destroy = destroy, .is_typing = is_typing};
    if (!room)
        race_setup_default_to_easy(&app->config);
    struct setup_screen *self = app_open(app, &kind, sizeof *self);
    self->setup = race_setup_make_for_menu(&app->config.settings, 1);
    self->setup.plan.rules.mode = MODE_RACE;
    self->list = (struct list){.describe = describe, .owner = self, .label_width = LABEL_WIDTH};
    self->room = room;
    self->modes.names = self->mode_labels;
    for (enum mode mode = 0; mode < MODES; mode++) {
        self->offered_modes[self->modes.count] = mode;
        self->mode_labels[self->modes.count] = modes[mode].label;
        self->modes.count += !room || !modes[mode].has_ghost;
    }
    refresh(app, self);
    return self;
}

void proposal_screen_open(struct app *app, struct room_client *client)
{
    open_form(app, client);
}

void setup_screen_open(struct app *app)
{
    open_form(app, NULL);
}

void setup_screen_open_race(struct app *app)
{
    start(app, open_form(app, NULL));
}

void setup_screen_open_tracks(struct app *app)
{
    struct setup_screen *self = open_form(app, NULL);
    self->needs_track = true;
    track_picker_open(app, &self->setup, track_picked, self);
}
