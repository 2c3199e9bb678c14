/* The choice of picture: one race in three dimensions and from above, side by side. */
#include "driftty/menus/title_screen.h"

#include "menus/screens.h"

enum picture { CHASE, OVERHEAD, PICTURES };
/* What the player can say about the terminal, under the pictures. */
enum remark { BOXES, COLORS, REMARKS };
enum { PAGE_WIDTH = 180, PAGE_HEIGHT = 40, GAP = 2, ALL_COLORS = 256 };
enum { QUESTION_WIDTH = 25, REMARKS_WIDTH = 28 };

static const struct {
    const char *label, *about;
    enum view_kind kind;
    enum view_style style;
} pictures[PICTURES] = {
    [CHASE] = {"3D, in blocks", "Ride behind your car. B and V change the picture later.",
               VIEW_CHASE, VIEW_STYLE_BLOCKS},
    [OVERHEAD] = {"From above, in ASCII", "It suits any font, and a slow link. B and V change it.",
                  VIEW_OVERHEAD, VIEW_STYLE_ASCII},
};

/* Before and after the remark has been made. */
static const struct {
    const char *label, *about;
} remark_texts[REMARKS][2] = {
    [BOXES] = {{"I see boxes", "Enter draws with half blocks only, which more fonts have."},
               {"I still see boxes", "Your font has no blocks. Enter moves you to ASCII."}},
    [COLORS] = {{"I have more colours", "Enter tries 256 colours. Most terminals have them."},
                {"These colours look wrong",
                 "Enter goes back to the colours that the terminal reports."}},
};

struct picture_screen {
    const struct settings *settings;
    struct demo demo;
    enum picture current;
    struct rect areas[PICTURES]; /* as last drawn */
    struct list remarks;
    bool touched; /* by a key */
    void (*closed)(struct app *app, const void *owner);
    const void *owner;
};

bool picture_screen_is_needed(const struct app *app)
{
    return !config_has_picture(&app->config) && app_may_have_blocks(app);
}

void picture_choose(struct app *app, const struct view_options *options)
{
    struct settings wanted = app->config.settings;
    wanted.view.kind = options->kind;
    wanted.view.style = options->style;
    config_keep(&app->config, "display.view");
    config_keep(&app->config, "display.style");
    app_change_settings(app, &wanted);
}

static struct view_options options_of(const struct app *app, enum picture picture)
{
    struct view_options options = app_view_options(app);
    options.kind = pictures[picture].kind;
    options.style = pictures[picture].style;
    return options;
}

static bool has_remarked(const struct picture_screen *self, enum remark remark)
{
    return remark == BOXES ? self->settings->view.blocks == VIEW_BLOCKS_HALVES
                           : self->settings->colors == TERM_COLORS_256;
}

static void describe(const void *owner, int index, struct row *row)
{
    row_set(row, ROW_ACTION, remark_texts[index][has_remarked(owner, (enum remark)index)].label,
            "");
}

/* The cursor goes back to the picture that should now suit. */
static void make_remark(struct app *app, struct picture_screen *self, enum remark remark)
{
    struct settings wanted = *self->settings;
    const bool again = has_remarked(self, remark);
    if (remark == BOXES)
        wanted.view.blocks = VIEW_BLOCKS_HALVES;
    else
        wanted.colors = again ? TERM_COLORS_AUTO : TERM_COLORS_256;
    app_change_settings(app, &wanted);
    self->current = again ? OVERHEAD : CHASE;
    self->remarks.unfocused = true;
}

static void close_screen(struct app *app, const struct picture_screen *self)
{
    app_pop(app);
    self->closed(app, self->owner);
}

static void take(struct app *app, struct picture_screen *self, enum picture picture)
{
    const struct view_options options = options_of(app, picture);
    picture_choose(app, &options);
    close_screen(app, self);
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    struct picture_screen *self = state;
    struct list *remarks = &self->remarks;
    const enum menu_key menu_key = menu_key_of(event);
    const bool click = menu_key_is_click(event);
    const enum picture pointed = event->x < self->areas[OVERHEAD].x ? CHASE : OVERHEAD;
    self->touched |= menu_key != MENU_KEY_NONE || click;
    if (menu_key == MENU_KEY_BACK) {
        close_screen(app, self);
    } else if (click && rect_contains(self->areas[pointed], event->x, event->y)) {
        take(app, self, pointed);
    } else if (menu_key == MENU_KEY_LEFT || menu_key == MENU_KEY_RIGHT) {
        self->current = menu_key == MENU_KEY_LEFT ? CHASE : OVERHEAD;
        remarks->unfocused = true;
    } else if (remarks->unfocused && menu_key == MENU_KEY_ACCEPT) {
        take(app, self, self->current);
    } else if (menu_key == (remarks->unfocused ? MENU_KEY_DOWN : MENU_KEY_UP) &&
               (remarks->unfocused || remarks->cursor == 0)) {
        remarks->unfocused = !remarks->unfocused;
        remarks->cursor = 0;
    } else if ((click || !remarks->unfocused) && list_key(remarks, event) == LIST_CHOSEN) {
        make_remark(app, self, (enum remark)remarks->cursor);
    }
}

static void draw_picture(const struct app *app, struct picture_screen *self,
                         const struct canvas *canvas, enum picture picture, struct rect area)
{
    self->areas[picture] = area;
    const bool selected = picture == self->current && self->remarks.unfocused;
    const struct pen pen = pens[selected ? ROLE_SELECTED : ROLE_BAR];
    const struct grid bar = grid_window(&canvas->grid, rect_cut_bottom(&area, 1));
    grid_clear(&bar, pen);
    grid_text_centred(&bar, 0, pen, pictures[picture].label);
    if (selected) {
        grid_put(&bar, 0, 0, '>', pen);
        grid_put(&bar, bar.width - 1, 0, '<', pen);
    }
    const struct grid window = grid_window(&canvas->grid, area);
    const struct view_options options = options_of(app, picture);
    demo_draw(app, &self->demo, &window, &options);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    struct picture_screen *self = state;
    struct rect area =
        canvas_page(canvas, "Choose your picture", "Left/Right choose  Enter take it  Esc not now",
                    PAGE_WIDTH, PAGE_HEIGHT);
    struct rect below = rect_cut_bottom(&area, self->remarks.count);
    rect_cut_left(&below, (below.width - QUESTION_WIDTH - REMARKS_WIDTH) / 2);
    canvas_paragraph(canvas, rect_cut_left(&below, QUESTION_WIDTH), pens[ROLE_DIM],
                     "Looks wrong? Press Down:");
    list_draw(&self->remarks, canvas, rect_cut_left(&below, REMARKS_WIDTH));
    const struct grid caption = grid_window(&canvas->grid, rect_cut_bottom(&area, 2));
    const enum remark remark = (enum remark)self->remarks.cursor;
    grid_text_centred(&caption, 1, pens[ROLE_STRONG],
                      self->remarks.unfocused
                          ? pictures[self->current].about
                          : remark_texts[remark][has_remarked(self, remark)].about);
    draw_picture(app, self, canvas, CHASE, rect_cut_left(&area, (area.width - GAP) / 2));
    rect_cut_left(&area, GAP);
    draw_picture(app, self, canvas, OVERHEAD, area);
}

static void suit_terminal(const struct app *app, struct picture_screen *self)
{
    const bool all_colors = app->terminal->colors == ALL_COLORS;
    self->current = all_colors && app->terminal->utf8 ? CHASE : OVERHEAD;
    self->remarks.count = REMARKS - (all_colors && !has_remarked(self, COLORS));
}

/* The terminal's answers may come late. They may even show that there is nothing to choose. */
static double update(struct app *app, void *state)
{
    struct picture_screen *self = state;
    if (!self->touched)
        suit_terminal(app, self);
    if (picture_screen_is_needed(app))
        return demo_update(app, &self->demo);
    close_screen(app, self);
    return app->now;
}

static void destroy(struct app *app, void *state)
{
    (void)app;
    struct picture_screen *self = state;
    live_race_free(&self->demo.live);
}

void picture_screen_open(struct app *app, void (*closed)(struct app *app, const void *owner),
                         const void *owner)
{
    static const struct screen_kind kind = {
        .key = key, .draw = draw, .update = update, .destroy = destroy};
    struct picture_screen *self = app_open(app, &kind, sizeof *self);
    self->settings = &app->config.settings;
    self->remarks = (struct list){.describe = describe, .owner = self, .unfocused = true};
    suit_terminal(app, self);
    self->closed = closed;
    self->owner = owner;
    app->wants_blocks = true;
}
