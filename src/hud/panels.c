#include "driftty/hud/hud.h"

#include "driftty/draw/colors.h"
#include "driftty/draw/minimap.h"

enum {
    NARROWEST_PANE = 36,
    NARROWEST_SPLIT_PANE = 48,
    NARROWEST_SIDE = 18,
    WIDEST_SIDE = 44,
    SIDE_BASE_COLUMNS = 9,
    LOWEST_WITH_HINTS = 10,
    LOWEST_WITH_SIDE = 12,
    LOWEST_MAP = 4,
    LOWEST_LEADERBOARD = 4,
    INSET_COLUMNS = 15,
    INSET_ROWS = 6,
    SOLO_ROWS = 6,
};

/* Of the window's width, in per cent, on top of SIDE_BASE_COLUMNS. */
static const int side_fractions[VIEW_MAP_SIZES] = {10, 16, 24};

static int side_width(struct rect area, const struct view_scene *scene)
{
    const struct view_options *options = scene->options;
    if (!scene->hud || !(options->minimap || options->leaderboard) ||
        area.height < LOWEST_WITH_SIDE)
        return 0;
    const int fraction = side_fractions[options->minimap ? options->minimap_size : VIEW_MAP_SMALL];
    const int spare = area.width - (scene->split ? 2 * NARROWEST_SPLIT_PANE : NARROWEST_PANE);
    const int width =
        int_clamp(SIDE_BASE_COLUMNS + area.width * fraction / 100, NARROWEST_SIDE, WIDEST_SIDE);
    return spare < NARROWEST_SIDE ? 0 : int_min(width, spare);
}

static int leaderboard_rows(const struct view_scene *scene)
{
    const struct rules *rules = &scene->world->rules;
    if (!scene->options->leaderboard)
        return 0;
    return modes[rules->mode].has_rivals && rules->cars > 1 ? rules->cars + 1 : SOLO_ROWS;
}

static void arrange_side(struct panels *panels, const struct view_scene *scene)
{
    struct rect area = panels->side;
    area.x += 2; /* the rule, and a margin on each side */
    area.width -= 3;
    const struct view_options *options = scene->options;
    const int map = options->minimap ? minimap_height(scene->world->track, area.width) : 0;
    const int leaderboard = leaderboard_rows(scene);
    if (options->speedometer && !scene->split) {
        const int others = int_min(map, 8) + int_min(leaderboard, 6) + 3;
        const bool tall = area.height - others >= SPEEDOMETER_TALL_ROWS;
        panels->speedometer[0] =
            rect_cut_bottom(&area, tall ? SPEEDOMETER_TALL_ROWS : SPEEDOMETER_SHORT_ROWS);
        rect_cut_bottom(&area, 1);
    }
    if (map) {
        rect_cut_top(&area, area.height > map + leaderboard + 1);
        const int left_by_leaderboard =
            area.height - int_min(leaderboard, int_max(area.height / 2 - 1, LOWEST_LEADERBOARD)) -
            1;
        panels->map = rect_cut_top(&area, int_min(map, int_max(left_by_leaderboard, LOWEST_MAP)));
        rect_cut_top(&area, 1);
    }
    panels->leaderboard = rect_cut_top(&area, leaderboard ? area.height : 0);
}

/* Two panes with no space for a side bar share a small map, centred on the rule between them. */
static void arrange_inset(struct panels *panels, const struct view_scene *scene)
{
    struct rect area = panels->world[0];
    if (!scene->options->minimap || area.height < 3 * INSET_ROWS || area.width < NARROWEST_PANE)
        return;
    panels->map = rect_cut_bottom(&area, INSET_ROWS);
    panels->map.x = panels->side.x - INSET_COLUMNS / 2;
    panels->map.width = INSET_COLUMNS;
}

struct panels panels_arrange(int width, int height, const struct view_scene *scene)
{
    struct panels panels = {.panes = scene->split ? 2 : 1};
    struct rect area = {0, 0, width, height};
    panels.hints = rect_cut_bottom(&area, scene->hud && height >= LOWEST_WITH_HINTS);
    const int side = side_width(area, scene);
    /* Both panes are one size, so that they draw at one scale and share the track layer. */
    const int pane = int_max(width - (scene->split ? int_max(side, 1) : side), 0) / panels.panes;
    panels.side = (struct rect){pane, 0, width - pane * panels.panes, area.height};
    for (int i = 0; i < panels.panes; i++) {
        struct rect rest = {i ? width - pane : 0, 0, pane, area.height};
        panels.status[i] = rect_cut_top(&rest, scene->hud);
        if (scene->hud && scene->options->speedometer && (scene->split || !side))
            panels.speedometer[i] = rect_cut_bottom(&rest, 1);
        if (scene->hud && boost_is_fitted(scene->world, scene->follow[i]))
            panels.boost[i] = rect_cut_bottom(&rest, 1);
        panels.world[i] = rest;
    }
    if (side)
        arrange_side(&panels, scene);
    else if (scene->hud && scene->split)
        arrange_inset(&panels, scene);
    return panels;
}

static void mark(const struct minimap_pane *pane, vec2 point, char glyph, struct pen pen)
{
    /* A map of the centre line alone ends before the road's outer edge does. */
    const struct cell_index at = camera_cell(&pane->camera, point);
    grid_put(&pane->marked, int_clamp(at.x, 0, pane->marked.width - 1),
             int_clamp(at.y, 0, pane->marked.height - 1), (uint32_t)glyph, pen);
}

static void mark_car(const struct minimap_pane *pane, const struct view_scene *scene, int car)
{
    const struct livery livery = scene_livery(scene, car);
    if (world_has(scene->world, car))
        mark(pane, scene->world->bodies[car].position, livery.mark,
             scene_is_under_deck(scene->world, car) ? pen_on_panel(livery.color)
                                                    : livery_badge(livery));
}

static void mark_all(const struct minimap_pane *pane, const struct view_scene *scene)
{
    const struct world *world = scene->world;
    grid_blit(&pane->marked, 0, 0, &pane->track);
    for (int player = 0; player < RULES_MAX_PLAYERS; player++) {
        for (enum ghost_kind kind = 0; kind < GHOST_KINDS; kind++) {
            const struct ghost_car *ghost = scene_ghost(scene, player, kind);
            if (ghost)
                mark(pane, ghost->pose.at, ghost->livery.mark, pen_black_on(COLOR_DIM));
        }
    }
    for (int i = 0; i < SOURCE_HUNTERS; i++)
        if (world->pursuit.spawns[i].ticks > 0)
            mark(pane, world->pursuit.spawns[i].at, '!', pen_black_on(COLOR_GOLD));
    for (int car = world->car_count - 1; car >= 0; car--)
        mark_car(pane, scene, car);
    mark_car(pane, scene, scene->follow[0]);
}

void minimap_pane_draw(struct minimap_pane *pane, const struct grid *grid,
                       const struct view_scene *scene)
{
    const struct view_options *options = scene->options;
    const enum raster_glyphs glyphs = view_glyphs(*options);
    const bool stale = pane->track.width != grid->width || pane->track.height != grid->height ||
                       pane->glyphs != glyphs;
    if (stale) {
        grid_resize(&pane->track, grid->width, grid->height);
        grid_resize(&pane->marked, grid->width, grid->height);
        pane->camera = minimap_draw(&pane->track, scene->world->track, glyphs, COLOR_PANEL);
        pane->glyphs = glyphs;
    }
    const int refresh = int_floor(scene->world->tick * TICK_S * options->minimap_hz);
    if (stale || refresh != pane->refresh || pane->palette != options->palette ||
        pane->followed != scene->follow[0]) {
        mark_all(pane, scene);
        pane->refresh = refresh;
        pane->palette = options->palette;
        pane->followed = scene->follow[0];
    }
    grid_blit(grid, 0, 0, &pane->marked);
}

void minimap_pane_free(struct minimap_pane *pane)
{
    grid_free(&pane->track);
    grid_free(&pane->marked);
}
