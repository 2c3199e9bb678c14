#include "view/car_layer.h"

#include "driftty/base/text.h"
#include "driftty/draw/colors.h"
#include "driftty/game/gun.h"
#include "view/sprite.h"

enum { BLINK_TICKS = TICKS_PER_SECOND / 6, COLOR_GHOST = 152, COLOR_GHOST_SHADE = 103 };

static bool is_shielded(const struct world *world, int car)
{
    return world->cars[car].no_collision_ticks > 0 ||
           (car < world->rules.players && world->pursuit.players[car].shield_ticks > 0);
}

static struct sprite sprite_of(const struct view_scene *scene, int car, int followed)
{
    const struct world *world = scene->world;
    const struct car *state = &world->cars[car];
    const bool retired = world->progress[car].car_state != CAR_RACING && car != followed;
    return (struct sprite){
        .at = world->bodies[car].position,
        .facing = state->facing,
        .livery = livery_of(&world->rules, car, scene->options->palette),
        .bright = car == followed || modes[world->rules.mode].has_hunters,
        .braking = state->command.brake > 0 && !state->reversing,
        .hollow = retired || (is_shielded(world, car) && world->tick / BLINK_TICKS % 2),
    };
}

/* Pixels have no room for a letter, so in blocks it floats above the car. */
static void draw_tag(const struct viewport *viewport, const struct sprite *sprite)
{
    const struct cell_index at = camera_cell(&viewport->camera, sprite->at);
    grid_put(&viewport->grid, at.x, at.y - sprite_clearance(viewport),
             (uint32_t)sprite->livery.mark, pen_bold_over(sprite->livery.color));
}

/* On the starting grid, a label says which car to watch. */
static void draw_name(const struct viewport *viewport, const struct sprite *sprite,
                      const char *name)
{
    const struct cell_index at = camera_cell(&viewport->camera, sprite->at);
    const int y = at.y + sprite_clearance(viewport);
    grid_put(&viewport->grid, at.x, y, '^', pen_bold_over(COLOR_GOLD));
    grid_printf(&viewport->grid, at.x - text_width(name) / 2 - 1, y + 1, pen_black_on(COLOR_GOLD),
                " %s ", name);
}

/* Brackets round the hunter that a shot would bend toward. */
static void draw_sights(const struct viewport *viewport, const struct world *world, int player)
{
    const int target = world->pursuit.players[player].shots ? gun_target(world, player) : NO_CAR;
    if (target == NO_CAR)
        return;
    const struct cell_index at = camera_cell(&viewport->camera, world->bodies[target].position);
    const int reach = sprite_clearance(viewport) + 1;
    grid_put(&viewport->grid, at.x - reach, at.y, '[', pen_bold_over(COLOR_GOLD));
    grid_put(&viewport->grid, at.x + reach, at.y, ']', pen_bold_over(COLOR_GOLD));
}

static void draw_others(const struct viewport *viewport, const struct view_scene *scene,
                        int followed,
                        void (*draw)(const struct viewport *viewport, const struct sprite *sprite))
{
    for (int car = scene->world->car_count - 1; car >= 0; car--) {
        if (car != followed && world_has(scene->world, car)) {
            const struct sprite sprite = sprite_of(scene, car, followed);
            draw(viewport, &sprite);
        }
    }
}

void car_layer_draw_beam(const struct viewport *viewport, const struct view_scene *scene,
                         int followed)
{
    const struct sprite own = sprite_of(scene, followed, followed);
    if (world_has(scene->world, followed))
        sprite_draw_beam(viewport, &own);
}

void car_layer_draw(const struct viewport *viewport, const struct view_scene *scene, int followed)
{
    const struct world *world = scene->world;
    const bool pursuit = modes[world->rules.mode].has_hunters;
    const struct pose *ghost = followed < RULES_MAX_PLAYERS ? scene->ghosts[followed] : NULL;
    if (ghost)
        sprite_draw(viewport, &(struct sprite){ghost->at,
                                               trig_direction(ghost->heading),
                                               {COLOR_GHOST, COLOR_GHOST_SHADE, 'g'},
                                               .hollow = true});
    const struct sprite own = sprite_of(scene, followed, followed);
    const bool show_aids = scene->hud && world_has(world, followed);
    /* Tags go under the cars: one on top of a neighbour would seem to be that car's. */
    if (viewport->blocks && scene->hud && !pursuit)
        draw_others(viewport, scene, followed, draw_tag);
    if (viewport->blocks && show_aids && world->car_count > 1)
        draw_tag(viewport, &own);
    if (show_aids && pursuit && followed < world->rules.players)
        draw_sights(viewport, world, followed);
    if (show_aids)
        sprite_draw_marker(viewport, &own);
    draw_others(viewport, scene, followed, sprite_draw);
    if (world_has(world, followed))
        sprite_draw(viewport, &own);
    if (show_aids && world->tick < COUNTDOWN_TICKS)
        draw_name(viewport, &own, scene->roster->names[followed]);
}
