/* The career's ending: the champion's car between trophies, and a word from each top rival. */
#include "menus/screens.h"

#include "driftty/draw/colors.h"

#define FRAME_S (1.0 / 15)
#define FIRST_HEADING_RAD 2.4
#define TURN_RAD_PER_S 0.55
#define CONFETTI_ROWS_PER_S 3.0
#define LINE_S 1.2
/* From then on the picture is still, as it is at once on a slow link. */
#define MOVING_S 34.0

enum { PAGE_WIDTH = 90, PAGE_HEIGHT = 30, TROPHY_WIDTH = 13, TROPHY_ROWS = 7 };
enum { LINE_WIDTH = 58, QUOTE_COLUMN = 15 };

/* clang-format off */
static const char *const trophy_picture[TROPHY_ROWS] = {
    "  _________  ",
    " /|       |\\ ",
    "( |  No 1 | )",
    " \\|       |/ ",
    "   \\_   _/   ",
    "     | |     ",
    "   [=====]   ",
};
static const char *const trophy_blocks[TROPHY_ROWS] = {
    " ▄▄▄▄▄▄▄▄▄▄▄ ",
    "█▀█████████▀█",
    "█ █████████ █",
    " ▀▀███████▀▀ ",
    "    ▀███▀    ",
    "     ███     ",
    "   ███████   ",
};
/* clang-format on */

/* By cup, for a player who has won it. */
static const char *const quotes[CAREER_CUPS] = {
    "Ogre fast. You faster.", "I blocked, and still you got by.", "You left me no inside.",
    "I shoved. You did not budge.", "I was only just getting warm."};

struct ending_screen {
    double opened_at, seconds;
};

static void draw_picture(const struct app *app, const struct ending_screen *self,
                         const struct canvas *canvas, struct rect area)
{
    const struct grid whole = grid_window(&canvas->grid, area);
    results_draw_confetti(&whole, 0, int_floor(self->seconds * CONFETTI_ROWS_PER_S));
    const struct grid stand = grid_window(
        &whole, (struct rect){TROPHY_WIDTH, 0, area.width - 2 * TROPHY_WIDTH, area.height});
    garage_draw_car(app, &stand, race_setup_car(&app->config.settings, true),
                    career_look(app->career), FIRST_HEADING_RAD + TURN_RAD_PER_S * self->seconds);
    const struct pen gold = {track_card_medal_colors[MEDAL_GOLD], pens[ROLE_TEXT].bg, 0};
    for (int side = 0; side < 2; side++)
        for (int y = 0; y < TROPHY_ROWS; y++)
            grid_text(&whole, side * (area.width - TROPHY_WIDTH),
                      (area.height - TROPHY_ROWS) / 2 + y, gold,
                      (canvas->unicode ? trophy_blocks : trophy_picture)[y]);
}

static void draw_cup(const struct grid *grid, int cup, enum medal trophy)
{
    const char *rival = roster_rivals[career_cups[cup].field.rivals[0]].name;
    career_draw_mark(grid, cup, trophy);
    grid_text(grid, 2, cup, pens[ROLE_STRONG], career_cups[cup].label);
    if (trophy == MEDAL_GOLD)
        grid_printf(grid, QUOTE_COLUMN, cup, pens[ROLE_TEXT], "%s: \"%s\"", rival, quotes[cup]);
    else
        grid_printf(grid, QUOTE_COLUMN, cup, pens[ROLE_DIM], "%s is still the one to beat.", rival);
}

static void draw(struct app *app, void *state, const struct canvas *canvas)
{
    const struct ending_screen *self = state;
    const struct career *career = app->career;
    struct rect area = canvas_page(canvas, "Career", "Enter continue", PAGE_WIDTH, PAGE_HEIGHT);
    const bool spacious = area.height > 2 * TROPHY_ROWS + 1;
    canvas_centred(canvas, rect_cut_top(&area, 1 + spacious),
                   pen_black_on(track_card_medal_colors[MEDAL_GOLD]),
                   career_has_won_every_cup(career) ? "   G R A N D   C H A M P I O N   "
                                                    : "   C H A M P I O N   ");
    struct rect lines = rect_cut_bottom(&area, CAREER_CUPS + 1 + spacious);
    rect_cut_bottom(&area, 1);
    draw_picture(app, self, canvas, area);
    rect_cut_left(&lines, int_max(lines.width - LINE_WIDTH, 0) / 2);
    const struct grid grid = grid_window(&canvas->grid, lines);
    const int shown = int_floor(self->seconds / LINE_S);
    for (int cup = 0; cup < int_min(shown, CAREER_CUPS); cup++)
        draw_cup(&grid, cup, career->cups[cup].trophy);
    if (shown > CAREER_CUPS)
        grid_printf(&grid, 0, lines.height - 1, pens[ROLE_ACCENT],
                    "%d of %d medals are gold. Thank you for racing.",
                    career_count_medals(career, MEDAL_GOLD), CAREER_CUPS * CUP_MEDALS);
}

static double update(struct app *app, void *state)
{
    struct ending_screen *self = state;
    if (self->seconds >= MOVING_S)
        return TERM_FOREVER;
    self->seconds = app->terminal->slow ? MOVING_S : app->now - self->opened_at;
    app->stale = app->moving = true;
    return app->now + FRAME_S;
}

static void key(struct app *app, void *state, const struct key_event *event)
{
    (void)state;
    if (menu_key_of(event) == MENU_KEY_ACCEPT)
        app_pop(app);
    else
        app_back_or_global_key(app, event);
}

void ending_screen_open(struct app *app)
{
    static const struct screen_kind kind = {.key = key, .draw = draw, .update = update};
    struct ending_screen *self = app_open(app, &kind, sizeof *self);
    self->opened_at = app->now;
    audio_cue(app->audio, AUDIO_CUE_RECORD);
}
