#include "driftty/screens/screens.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/minimap.h"

enum { FULL_STATS_WIDTH = 44 };

const uint8_t track_card_medal_colors[MEDALS] = {
    [MEDAL_BRONZE] = 173, [MEDAL_SILVER] = 253, [MEDAL_GOLD] = 220};

void track_card_draw_targets(const struct targets *targets, enum medal earned,
                             const struct canvas *canvas, struct rect line)
{
    const struct grid grid = grid_window(&canvas->grid, line);
    int width = 0, x = 0;
    for (enum medal medal = MEDAL_BRONZE; medal < MEDALS; medal++)
        width += text_width(medal_names[medal]) + text_width(targets_text(targets, medal).text) + 3;
    const bool wide = line.width >= width;
    for (enum medal medal = MEDAL_BRONZE;
         medal < MEDALS && (targets->values[medal] > 0 || targets->measure != MEASURE_TIME);
         medal++) {
        const struct pen offered = {track_card_medal_colors[medal], pens[ROLE_TEXT].bg, 0};
        const struct pen won = pen_black_on(track_card_medal_colors[medal]);
        x = grid_printf(&grid, x, 0, medal == earned ? won : offered, wide ? " %s %s " : "%.1s %s",
                        medal_names[medal], targets_text(targets, medal).text);
        x += wide ? 0 : 2;
    }
}

/* The length is left out where the best lap needs its space. */
static void draw_stats(const struct track_summary *summary, enum medal medal,
                       const struct canvas *canvas, struct rect line)
{
    const struct grid grid = grid_window(&canvas->grid, line);
    const struct track *track = &summary->track;
    if (track->source.kind == TRACK_ARENA) {
        const vec2 size = vec_sub(track->bounds.max, track->bounds.min);
        grid_printf(&grid, 0, 0, pens[ROLE_TEXT], "arena, %.0f by %.0f m", size.x, size.y);
        return;
    }
    const char *items = summary->best_had_items     ? " with items"
                        : summary->plan.rules.items ? " no items"
                                                    : "";
    int x = 0;
    if (summary->best.value == 0 || !items[0] || line.width >= FULL_STATS_WIDTH)
        x = grid_printf(&grid, 0, 0, pens[ROLE_STRONG], "%s m  ",
                        number_grouped(int_round(track->length)).text);
    if (summary->best.value == 0) {
        grid_text(&grid, x, 0, pens[ROLE_DIM], "no lap yet");
        return;
    }
    x = grid_text(&grid, x, 0, pens[ROLE_DIM], "best ");
    x = grid_text(&grid, x, 0, pens[ROLE_GOOD], number_time(summary->best.value).text);
    x = grid_text(&grid, x, 0, pens[ROLE_DIM], items);
    if (medal != MEDAL_NONE)
        x = grid_printf(&grid, x + 1, 0, pen_black_on(track_card_medal_colors[medal]), " %s ",
                        medal_names[medal]);
    x += items[0] && medal == MEDAL_NONE ? 2 : 1;
    if (x + text_width(summary->best.name) <= line.width)
        grid_text(&grid, x, 0, pens[ROLE_DIM], summary->best.name);
}

void track_card_draw_map(const struct app *app, const struct canvas *canvas, struct rect area,
                         const struct track *track, uint64_t seed)
{
    const struct grid map = grid_window(&canvas->grid, area);
    minimap_draw_preview(&map, track, view_glyphs(app_view_options(app)), seed);
}

void track_card_draw(const struct track_summary *summary, const struct app *app,
                     const struct canvas *canvas, struct rect area)
{
    area = canvas_box(canvas, area, summary->built ? summary->caption.text : "Broken");
    if (!summary->built) {
        canvas_paragraph(canvas, area, pens[ROLE_BAD],
                         app->profile.may_see_host ? summary->error.text
                                                   : "This track cannot be raced.");
        return;
    }
    const enum medal medal =
        summary->best_had_items ? MEDAL_NONE : medals_award(&summary->medals, summary->best.value);
    if (modes[summary->plan.rules.mode].has_medals)
        track_card_draw_targets(&summary->medals, medal, canvas, rect_cut_bottom(&area, 1));
    draw_stats(summary, medal, canvas, rect_cut_bottom(&area, 1));
    track_card_draw_map(app, canvas, area, &summary->track, summary->plan.rules.seed);
}
