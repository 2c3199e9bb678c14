/* The garage: shows and sounds each car, and saves the player's car, paint and number. */
#include "menus/screens.h"

#include "driftty/chase/chase.h"
#include "driftty/draw/colors.h"

#define FRAME_S (1.0 / 15)
#define FIRST_HEADING_RAD 1.9
#define TURN_RAD_PER_S 0.55
/* For each car that is shown, the engine runs and the turntable turns this long. */
#define ENGINE_S 3.5
#define TURNING_S 30.0
#define CORNER_MPS 40.0
/* A bar starts at this fraction of the weakest car's figure, so that small differences show. */
#define BAR_START_FRACTION 0.7

enum { PAGE_WIDTH = 110, PAGE_HEIGHT = 32, LABEL_WIDTH = 13, RIVAL_ROWS = 5, COLOR_BAR = 214 };

enum look_row { PAINT, NUMBER, LOOK_ROWS };
enum { LOOK_LABEL_WIDTH = 8 };

enum strength { SPEED, ACCELERATION, BRAKES, GRIP, OFF_ROAD, BOOST, CHARGING, WEIGHT, STRENGTHS };

static const char *const strength_labels[STRENGTHS] = {
    "Top speed", "Acceleration", "Brakes", "Grip", "Off road", "Boost", "Charge rate", "Weight"};

struct garage_screen {
    const char *names[CAR_MODELS];
    struct tabs tabs;
    struct list rows; /* unfocused while Left and Right pick the car */
    struct career *career;
    struct car_look look; /* its paint may not be earned yet */
    double shown_at;      /* when the car was put on the turntable */
    double heading;
};

/* 0 for what the car lacks. */
static double figure_of(const struct car_model *model, enum strength strength)
{
    const struct boost_model *boost = &model->boost;
    const double figures[STRENGTHS] = {
        [SPEED] = model->top,
        [ACCELERATION] = model->throttle,
        [BRAKES] = model->brake,
        [GRIP] = car_grip(model, SURFACE_ASPHALT, CORNER_MPS),
        [OFF_ROAD] = model->surfaces[SURFACE_GRASS].top + model->surfaces[SURFACE_SAND].top,
        [BOOST] = boost->push * boost->burn_time,
        [CHARGING] = model->traits.has_boost ? 1 / boost->charge_time : 0,
        [WEIGHT] = model->mass,
    };
    return figures[strength];
}

/* From 0 to 1 for the best of the cars. */
static double bar_fraction(const struct car_model *model, enum strength strength)
{
    const double own = figure_of(model, strength);
    if (own == 0)
        return 0;
    double least = own, most = own;
    for (int car = 0; car < CAR_MODELS; car++) {
        const double figure = figure_of(&car_models[car], strength);
        least = figure > 0 ? real_min(least, figure) : least;
        most = real_max(most, figure);
    }
    return (own - BAR_START_FRACTION * least) / (most - BAR_START_FRACTION * least);
}

static void draw_strengths(const struct car_model *model, const struct canvas *canvas,
                           struct rect area)
{
    const int pitch = area.height >= 2 * STRENGTHS ? 2 : 1;
    rect_cut_top(&area, (area.height - pitch * STRENGTHS + pitch - 1) / 2);
    const struct grid grid = grid_window(&canvas->grid, area);
    const int width = area.width - LABEL_WIDTH;
    for (enum strength strength = 0; strength < STRENGTHS; strength++) {
        const int y = pitch * (int)strength;
        const double fraction = bar_fraction(model, strength);
        grid_text(&grid, 0, y, pens[ROLE_TEXT], strength_labels[strength]);
        if (fraction == 0) {
            grid_text(&grid, LABEL_WIDTH, y, pens[ROLE_DIM], "none");
            continue;
        }
        grid_fill(&grid, (struct rect){LABEL_WIDTH, y, width, 1},
                  canvas->unicode ? GLYPH_LOWER_HALF : '-', pen_over(COLOR_RULE));
        grid_fill(&grid, (struct rect){LABEL_WIDTH, y, int_max(int_round(fraction * width), 1), 1},
                  canvas->unicode ? GLYPH_LOWER_HALF : '#', pen_over(COLOR_BAR));
    }
}

static void draw_drivers(const struct app *app, enum car_kind car, const struct canvas *canvas,
                         struct rect area)
{
    rect_cut_top(&area, 1);
    canvas_paragraph(canvas, rect_cut_top(&area, 1), pens[ROLE_DIM],
                     car_models[car].traits.has_named_rivals
                         ? "With mixed cars, these rivals drive it:"
                         : "Its rivals are named by colour, and have no habits.");
    for (int rival = 0; rival < ROSTER_RIVALS; rival++)
        if (roster_rivals[rival].favourite == car)
            help_screen_draw_rival(app, canvas, rect_cut_top(&area, 1), rival);
}

static int medals_missing(const struct garage_screen *self, int paint)
{
    return int_max(career_paint_medals[paint] - career_medal_total(self->career), 0);
}

static void describe_row(const void *owner, int index, struct row *row)
{
    const struct car_look look = ((const struct garage_screen *)owner)->look;
    if (index == PAINT)
        row_set(row, ROW_CHOICE, "Paint", car_paints[look.paint].name);
    else
        row_set(row, ROW_CHOICE, "Number",
                look.number ? text_format("%02d", look.number).text : "None");
}

/* What earns the paint that is shown, or else the next paint or number. */
static void draw_next_reward(const struct garage_screen *self, const struct canvas *canvas,
                             struct rect line)
{
    const int number = career_lowest_number(self->career) - 1;
    const bool locked = medals_missing(self, self->look.paint) > 0;
    int paint = self->look.paint;
    while (paint < CAR_PAINTS && !medals_missing(self, paint))
        paint++;
    struct formatted_text text = {"You have earned every paint."};
    if (!self->rows.unfocused && self->rows.cursor == NUMBER && number > 0 && !locked)
        text = text_format("Your next medal in the career earns number %02d.", number);
    else if (paint < CAR_PAINTS)
        text = text_format("%s paint: %d more career medal%s (silver = 2, gold = 3)",
                           car_paints[paint].name, medals_missing(self, paint),
                           medals_missing(self, paint) == 1 ? "" : "s");
    canvas_centred(canvas, line, pens[locked ? ROLE_ACCENT : ROLE_TEXT], text.text);
}

void garage_draw_car(const struct app *app, const struct grid *grid, enum car_kind car,
                     struct car_look look, double heading)
{
    const struct view_options options = app_view_options(app);
    const struct rules alone = {.players = 1, .looks = {look}};
    chase_draw_car(grid, &car_models[car], livery_of(&alone, 0, options.palette), heading,
                   view_glyphs(options));
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct garage_screen *self = state;
    const enum car_kind car = (enum car_kind)self->tabs.current;
    struct rect area =
        canvas_page(canvas, "Garage", "Up/Down row  Left/Right change  Enter choose  Esc back",
                    PAGE_WIDTH, PAGE_HEIGHT);
    tabs_draw_centred(&self->tabs, canvas, rect_cut_top(&area, 2));
    canvas_centred(canvas, rect_cut_top(&area, 1), pens[ROLE_STRONG], car_models[car].about);
    if (area.height >= STRENGTHS + RIVAL_ROWS + LOOK_ROWS + 1)
        draw_drivers(app, car, canvas, rect_cut_bottom(&area, RIVAL_ROWS));
    draw_next_reward(self, canvas, rect_cut_bottom(&area, 1));

    struct rect stand = rect_cut_left(&area, area.width * 11 / 20);
    const struct rect caption = rect_cut_bottom(&stand, 1);
    if (medals_missing(self, self->look.paint))
        canvas_centred(canvas, caption, pens[ROLE_ACCENT], "Not earned yet");
    else if (car == race_setup_car(&app->config.settings, true))
        canvas_centred(canvas, caption, pens[ROLE_GOOD], "Your car");
    const struct grid picture = grid_window(&canvas->grid, stand);
    garage_draw_car(app, &picture, car, self->look, self->heading);
    rect_cut_left(&area, 2);
    list_draw(&self->rows, canvas, rect_cut_bottom(&area, LOOK_ROWS));
    draw_strengths(&car_models[car], canvas, area);
}

static double update(struct app *app, void *state)
{
    struct garage_screen *self = state;
    const double seconds = app->now - self->shown_at;
    const bool turning = !app->terminal->slow && seconds < TURNING_S;
    if (turning) {
        self->heading = FIRST_HEADING_RAD + TURN_RAD_PER_S * seconds;
        app->stale = app->moving = true;
    }
    if (seconds < ENGINE_S)
        audio_preview_car(app->audio, (enum car_kind)self->tabs.current, seconds);
    return turning || seconds < ENGINE_S ? app->now + FRAME_S : TERM_FOREVER;
}

static void choose(struct app *app, const struct garage_screen *self)
{
    const int missing = medals_missing(self, self->look.paint);
    if (missing) {
        app_notice(app, "That paint needs %d more medal%s", missing, missing == 1 ? "" : "s");
        return;
    }
    const struct car_look old = career_look(career_progress_load(app));
    if (old.paint != self->look.paint || old.number != self->look.number) {
        self->career->look = self->look;
        self->career->look_changes++;
        career_progress_save(app);
    }
    struct settings wanted = app->config.settings;
    wanted.game.car = (enum car_kind)self->tabs.current;
    app_change_settings(app, &wanted);
    app_pop(app);
}

/* Any paint can be looked at. The numbers go round from none through those that are earned. */
static void step_look(struct garage_screen *self, int step)
{
    struct car_look *look = &self->look;
    const int none = career_lowest_number(self->career) - 1;
    const int place = int_wrap(int_max(look->number - none, 0) + step, CAR_MAX_NUMBER + 1 - none);
    if (self->rows.cursor == PAINT)
        look->paint = (uint8_t)int_wrap(look->paint + step, CAR_PAINTS);
    else
        look->number = (uint8_t)(place ? none + place : 0);
}

/* The cars' tabs are a row above the list's. */
static bool rows_key(struct garage_screen *self, const struct key_event *event)
{
    struct list *rows = &self->rows;
    const int down = menu_key_vertical(event);
    if (down) {
        const int row =
            int_wrap((rows->unfocused ? LOOK_ROWS : rows->cursor) + down, LOOK_ROWS + 1);
        rows->unfocused = row == LOOK_ROWS;
        rows->cursor = row % LOOK_ROWS;
        return true;
    }
    const enum list_result result =
        rows->unfocused && !menu_key_is_click(event) ? LIST_IGNORED : list_key(rows, event);
    rows->unfocused &= result == LIST_IGNORED;
    if (result != LIST_IGNORED && result != LIST_MOVED)
        step_look(self, result == LIST_LESS ? -1 : 1);
    return result != LIST_IGNORED;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct garage_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    const int before = self->tabs.current;
    if (menu_key != MENU_KEY_ACCEPT && rows_key(self, event))
        return;
    const bool picked = tabs_key_or_arrow(&self->tabs, event);
    if (menu_key == MENU_KEY_ACCEPT || (picked && self->tabs.current == before))
        choose(app, self);
    else if (picked)
        self->shown_at = app->now;
    else
        app_back_or_global_key(app, event);
}

void garage_screen_open(struct app *app)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .update = update};
    struct garage_screen *self = app_open(app, &kind, sizeof *self);
    for (int car = 0; car < CAR_MODELS; car++)
        self->names[car] = car_models[car].label;
    self->tabs = (struct tabs){.names = self->names,
                               .count = CAR_MODELS,
                               .current = (int)race_setup_car(&app->config.settings, true)};
    self->rows = (struct list){describe_row, self, LOOK_ROWS, LOOK_LABEL_WIDTH, .unfocused = true};
    self->career = career_progress_load(app);
    self->look = career_look(self->career);
    self->shown_at = app->now;
    self->heading = FIRST_HEADING_RAD;
}
