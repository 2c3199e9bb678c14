/* The garage: shows and sounds each car, and saves the player's choice. */
#include "menus/screens.h"

#include "driftty/base/memory.h"
#include "driftty/chase/chase.h"
#include "driftty/draw/colors.h"
#include "driftty/screens/help_screen.h"
#include "driftty/session/race_setup.h"
#include "driftty/widgets/menu.h"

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

enum strength { SPEED, ACCELERATION, BRAKES, GRIP, OFF_ROAD, BOOST, CHARGING, WEIGHT, STRENGTHS };

static const char *const strength_labels[STRENGTHS] = {
    "Top speed", "Acceleration", "Brakes", "Grip", "Off road", "Boost", "Charge rate", "Weight"};

struct garage_screen {
    const char *names[CAR_MODELS];
    struct tabs tabs;
    int shown; /* the car on the turntable, since `shown_at` */
    double shown_at;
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
    const struct rect heading = rect_cut_top(&area, 1);
    canvas_label(canvas, heading.x, heading.y, heading.width, pens[ROLE_DIM],
                 car_models[car].traits.has_named_rivals
                     ? "In a field of mixed cars, it is driven by:"
                     : "Its rivals go by their colours, and have no habits.");
    for (int rival = 0; rival < ROSTER_RIVALS; rival++)
        if (roster_rivals[rival].favourite == car)
            help_screen_draw_rival(app, canvas, rect_cut_top(&area, 1), rival);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct garage_screen *self = state;
    const enum car_kind car = (enum car_kind)self->tabs.current;
    const struct car_model *model = &car_models[car];
    struct rect area = canvas_page(canvas, "Garage", "Left/Right car  Enter choose  Esc back",
                                   PAGE_WIDTH, PAGE_HEIGHT);
    tabs_draw(&self->tabs, canvas, area.x + (area.width - tabs_width(&self->tabs)) / 2, area.y);
    rect_cut_top(&area, 2);
    const struct grid about = grid_window(&canvas->grid, rect_cut_top(&area, 1));
    grid_text_centred(&about, 0, pens[ROLE_STRONG], model->about);
    if (area.height >= STRENGTHS + RIVAL_ROWS + 3)
        draw_drivers(app, car, canvas, rect_cut_bottom(&area, RIVAL_ROWS));

    struct rect stand = rect_cut_left(&area, area.width * 11 / 20);
    const struct grid caption = grid_window(&canvas->grid, rect_cut_bottom(&stand, 1));
    if (car == race_setup_car(&app->config.settings, true))
        grid_text_centred(&caption, 0, pens[ROLE_GOOD], "Your car");
    const struct view_options options = app_view_options(app);
    const struct grid picture = grid_window(&canvas->grid, stand);
    chase_draw_car(&picture, model, livery_of(&(struct rules){.players = 1}, 0, options.palette),
                   self->heading, view_glyphs(options));
    rect_cut_left(&area, 2);
    draw_strengths(model, canvas, area);
}

static double update(struct app *app, void *state)
{
    struct garage_screen *self = state;
    if (self->shown != self->tabs.current) {
        self->shown = self->tabs.current;
        self->shown_at = app->now;
    }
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

static void choose(struct app *app, enum car_kind car)
{
    struct settings wanted = app->config.settings;
    wanted.game.car = car;
    app_change_settings(app, &wanted);
    app_pop(app);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct garage_screen *self = state;
    const enum menu_key menu_key = menu_key_of(event);
    const int before = self->tabs.current;
    const bool picked = tabs_key_or_arrow(&self->tabs, event);
    if (menu_key == MENU_KEY_BACK)
        app_pop(app);
    else if (menu_key == MENU_KEY_ACCEPT || (picked && self->tabs.current == before))
        choose(app, (enum car_kind)before);
    else if (!picked)
        app_global_key(app, event);
}

void garage_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = app_free_state};
    struct garage_screen *self = MEMORY_NEW(struct garage_screen, 1);
    for (int car = 0; car < CAR_MODELS; car++)
        self->names[car] = car_models[car].label;
    self->tabs = (struct tabs){.names = self->names,
                               .count = CAR_MODELS,
                               .current = (int)race_setup_car(&app->config.settings, true)};
    self->shown = -1;
    self->heading = FIRST_HEADING_RAD;
    app_push(app, &kind, self);
}
