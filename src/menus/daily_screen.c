/* Today's race: its terms, the streak, and the result to share. */
#include "menus/screens.h"

#include "driftty/draw/font.h"
#include "driftty/screens/race_screen.h"

enum { PAGE_WIDTH = 100, PAGE_HEIGHT = 26, TERMS_WIDTH = 25, LOWEST_CARD = 6 };
enum { STREAK_ROW = 5, STREAK_SCALE = 2 };

static const uint8_t streak_colors[FONT_HEIGHT] = {227, 220, 214, 208, 202};

struct daily_screen {
    struct race_setup setup;
    struct track_summary summary;
};

/* The latest result is printed when the game ends. */
static void print_on_exit(struct app *app, struct clock_date day)
{
    const struct daily_span *result = daily_result(&app->career->daily, day);
    if (!result)
        return;
    buffer_clear(&app->exit_text);
    daily_write_result(result, app_view_options(app).style == VIEW_STYLE_BLOCKS, &app->exit_text);
}

/* The date may have changed during a race. */
static void refresh(struct app *app, void *state)
{
    struct daily_screen *self = state;
    struct daily *daily = &career_progress_load(app)->daily;
    self->setup = daily_setup(clock_today());
    if (!app->profile.shares_records)
        daily_recover(daily, self->setup.day, &app->profile.storage);
    track_summary_load(&self->summary, &self->setup, &app->profile.storage);
    print_on_exit(app, self->setup.day);
}

static void keep_result(struct app *app, void *owner, const struct race_session *session)
{
    (void)owner;
    const struct race *race = session->race;
    if (race->assisted || race->world.progress[0].car_state != CAR_FINISHED)
        return;
    daily_add_race(&career_progress_load(app)->daily, session->setup.day, &race->world);
    print_on_exit(app, session->setup.day);
    career_progress_save(app);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct daily_screen *self = state;
    struct track track;
    if (menu_key_of(event) == MENU_KEY_NEXT_TAB && app_has_visitor(app))
        leaderboard_screen_open(app);
    else if (menu_key_of(event) != MENU_KEY_ACCEPT)
        app_back_or_global_key(app, event);
    else if (race_setup_load_track(&self->setup, &track, NULL))
        race_screen_open_on(app, &self->setup, &track,
                            &(struct race_owner){.finished = keep_result});
}

static void draw_terms(const struct daily_screen *self, const struct app *app,
                       const struct canvas *canvas, struct rect area)
{
    const struct grid grid = grid_window(&canvas->grid, area);
    const struct race_plan *plan = &self->setup.plan;
    grid_text(&grid, 0, 0, pens[ROLE_STRONG], "The same for everyone");
    grid_printf(&grid, 0, 1, pens[ROLE_TEXT], "%d laps in the %s", plan->rules.laps,
                car_models[plan->rules.models[0]].label);
    grid_printf(&grid, 0, 2, pens[ROLE_TEXT], "%d %s rivals", plan->rules.cars - 1,
                difficulty_names[plan->difficulty]);
    const int streak = daily_streak(&app->career->daily, self->setup.day);
    if (streak == 0) {
        grid_text(&grid, 0, 4, pens[ROLE_DIM], "Finish to start a streak");
        return;
    }
    const bool big = area.height >= STREAK_ROW + FONT_HEIGHT;
    grid_printf(&grid, 0, 4, pens[ROLE_ACCENT], "Days in a row  %s",
                big ? "" : number_grouped(streak).text);
    if (big)
        font_draw(&grid, (struct cell_index){0, 2 * STREAK_ROW}, STREAK_SCALE, streak_colors,
                  number_grouped(streak).text);
}

/* With no box around it, so that it can be selected and copied as it is. */
static void draw_result(const struct daily_span *result, const struct canvas *canvas,
                        struct rect *page)
{
    struct buffer text = {0};
    daily_write_result(result, false, &text);
    canvas_footnote(canvas, page, pens[ROLE_GOOD], text.data);
    canvas_footnote(canvas, page, pens[ROLE_DIM],
                    "Paste this into a chat. It is printed when you quit.");
    buffer_free(&text);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct daily_screen *self = state;
    const struct daily_span *result = daily_result(&app->career->daily, self->setup.day);
    const struct formatted_text hints =
        text_format("Enter race%s%s  Esc back", result ? " it again" : "",
                    app_has_visitor(app) ? "  Tab everyone's best laps" : "");
    struct rect area = canvas_page(canvas, "Daily", hints.text, PAGE_WIDTH, PAGE_HEIGHT);
    if (result)
        draw_result(result, canvas, &area);
    else
        canvas_footnote(canvas, &area, pens[ROLE_DIM],
                        "Your best finish counts. A new race comes at 00:00 UTC.");
    rect_cut_bottom(&area, 1);
    draw_terms(self, app, canvas, rect_cut_left(&area, TERMS_WIDTH));
    if (area.height >= LOWEST_CARD)
        track_card_draw(&self->summary, app, canvas, area);
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct daily_screen *self = state;
    track_summary_free(&self->summary);
}

void daily_screen_open(struct app *app)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .uncover = refresh, .destroy = destroy};
    struct daily_screen *self = app_open(app, &kind, sizeof *self);
    refresh(app, self);
}
