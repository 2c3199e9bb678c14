#include "screens/results.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/font.h"
#include "driftty/screens/screens.h"

#define CONFETTI_DENSITY 0.11

enum { STEPS = 3, STEP_WIDTH = 9, BIG_TEXT_SCALE = 2 };

/* Colours from the top row down. */
static const uint8_t medal_gradients[MEDALS][FONT_HEIGHT] = {
    [MEDAL_NONE] = {153, 117, 111, 75, 69},
    [MEDAL_BRONZE] = {223, 216, 215, 173, 166},
    [MEDAL_SILVER] = {231, 255, 253, 250, 247},
    [MEDAL_GOLD] = {229, 227, 220, 214, 208},
};

void results_draw_confetti(const struct grid *grid, uint64_t seed, int fallen)
{
    static const char glyphs[] = "*+.'`,o~";
    static const uint8_t colors[] = {220, 203, 84, 75, 213, 231};
    struct rng rng = rng_make(seed, 0);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (!rng_chance(&rng, CONFETTI_DENSITY))
                continue;
            const struct pen pen = {colors[rng_below(&rng, COUNT_OF(colors))], 0, PEN_OVER};
            grid_put(grid, x, (y + fallen) % grid->height,
                     (uint32_t)glyphs[rng_below(&rng, COUNT_OF(glyphs) - 1)], pen);
        }
    }
}

/* From the side, with its wheels on row y. */
static void draw_car(const struct grid *grid, int y, struct livery livery)
{
    const struct pen paint = {livery.color, pens[ROLE_TEXT].bg, PEN_BOLD};
    grid_text(grid, 1, y - 1, paint, "_/   \\_");
    grid_printf(grid, 3, y - 1, livery_badge(livery), " %c ", livery.mark);
    grid_text(grid, 1, y, livery_badge(livery), " O===O ");
}

/* In a time trial or a contest the steps are the medals, and the player stands on the one that was
 * earned. */
static void draw_step(const struct results_table *table, const struct results_summary *summary,
                      const struct grid *grid, int place)
{
    const struct world *world = &table->session->race->world;
    const enum medal medal = medals_for_place(place);
    struct targets targets;
    const bool medals = results_targets(table->session, &targets);
    const int top = RESULTS_PODIUM_ROWS - (int)medal;
    for (int y = top; y < RESULTS_PODIUM_ROWS; y++)
        grid_fill(grid, (struct rect){0, y, STEP_WIDTH, 1}, ' ',
                  pen_black_on(medal_gradients[medal][2 + y - top]));
    grid_text_centred(grid, top, (struct pen){COLOR_INDEX_BLACK, 0, PEN_OVER},
                      medals ? targets_text(&targets, medal).text : number_grouped(place).text);
    const int medal_car =
        table->session->setup.targets ? 0 : laps_fastest_car(world, world->car_count);
    if (medals ? medal == summary->medal : place <= world->rules.cars)
        draw_car(grid, top - 1,
                 results_livery(table, medals ? medal_car : results_car_in_place(table, place)));
}

/* A mark for each hunter that was destroyed, as many as fit. */
static void draw_kills(const struct results_table *table, const struct grid *grid)
{
    enum { PITCH = 4, ROW_PITCH = 2 };
    const struct world *world = &table->session->race->world;
    const struct livery hunter = livery_of(&world->rules, world->rules.players, table->palette);
    const int across = int_max(grid->width / PITCH, 1);
    int kills = 0;
    for (int player = 0; player < world->rules.players; player++)
        kills += world->pursuit.players[player].kills;
    for (int i = 0; i < kills; i++)
        grid_printf(grid, i % across * PITCH + 1, i / across * ROW_PITCH, livery_badge(hunter),
                    "[%c>", hunter.mark);
}

void results_draw_podium(const struct results_table *table, const struct results_summary *summary,
                         const struct canvas *canvas, struct rect area)
{
    static const int places[STEPS + 1] = {2, 1, 3, 4};
    const struct rules *rules = &table->session->race->plan.rules;
    const struct grid whole = grid_window(&canvas->grid, area);
    const int end = font_draw(&whole, (struct cell_index){0, 0}, BIG_TEXT_SCALE,
                              medal_gradients[summary->medal], summary->big_text);
    const struct grid rest =
        grid_window(&whole, (struct rect){end, 0, whole.width - end, whole.height});
    if (modes[rules->mode].ranking == RANK_BY_KILLS) {
        draw_kills(table, &rest);
        return;
    }
    if (summary->medal == MEDAL_GOLD)
        results_draw_confetti(&rest, rules->seed, 0);
    /* A player without a medal parks on the floor beside the steps. */
    const bool medals = results_targets(table->session, &(struct targets){0});
    const int slots = STEPS + (medals && summary->medal == MEDAL_NONE);
    const int spare = rest.width - slots * STEP_WIDTH;
    if (spare < 0 || (rules->cars == 1 && !medals))
        return;
    for (int i = 0; i < slots; i++) {
        const struct rect slot = {spare / 2 + i * STEP_WIDTH, 0, STEP_WIDTH, RESULTS_PODIUM_ROWS};
        const struct grid step = grid_window(&rest, slot);
        draw_step(table, summary, &step, places[i]);
    }
}
