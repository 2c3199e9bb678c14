#include "chase/layers.h"

#define FURTHEST_M 500.0
/* A landmark that is lower on the screen could not be recognised. */
#define LEAST_HEIGHT_SAMPLES 12.0
/* Landmarks grow out of the ground over this last fraction of their range. */
#define GROWING_FRACTION 0.2

/* From above, a landmark is a sprite like the trees: its model, seen from its side and a little
 * from above, by a camera so far away that nothing shrinks with distance. */
#define SPRITE_SIZE 0.7
#define SPRITE_MARGIN_M 3.0
#define SPRITE_CAMERA_M 2000.0
#define SPRITE_CAMERA_SLOPE 0.3
#define SPRITE_TURN_RAD (20 * TRIG_DEGREE)

/* In metres from a model's origin. */
struct extent {
    double half_length, half_width, height;
};

static struct extent extent_of(const struct source_landmark *landmark)
{
    const struct solid *solids = landmark_models[landmark->kind];
    const double size = landmark->size;
    struct extent most = {0};
    for (int i = 0; i < MODEL_SOLIDS && solids[i].form; i++) {
        const struct solid_face *base = &solids[i].bottom;
        most.half_length = real_max(most.half_length, size * real_max(-base->rear, base->front));
        most.half_width = real_max(most.half_width, size * (base->right + base->half_width));
        most.height = real_max(most.height, size * real_max(base->height, solids[i].top.height));
    }
    return most;
}

void landmarks_draw(const struct projection *projection, const struct track *track)
{
    for (int i = 0; i < track->source.landmark_count; i++) {
        const struct source_landmark *landmark = &track->source.landmarks[i];
        const struct extent extent = extent_of(landmark);
        struct projection far = *projection;
        far.draw_distance = real_min(FURTHEST_M, far.focal * extent.height / LEAST_HEIGHT_SAMPLES);
        const double left = 1 - vec_distance(far.at, landmark->at) / far.draw_distance;
        const struct model_pose pose = {
            landmark->at, trig_direction(landmark->heading * TRIG_DEGREE),
            .size = landmark->size * real_min(left / GROWING_FRACTION, 1)};
        if (left > 0 &&
            projection_shows(&far, landmark->at, extent.half_length + extent.half_width))
            model_draw(&far, landmark_models[landmark->kind], landmark_materials, &pose);
    }
}

/* Metres from the sprite's middle to its side and to its top. */
static vec2 sprite_half_size(const struct source_landmark *landmark)
{
    const struct extent extent = extent_of(landmark);
    const double depth = extent.half_width + SPRITE_TURN_RAD * extent.half_length;
    return vec_scale(vec(extent.half_length, extent.height / 2 + SPRITE_CAMERA_SLOPE * depth),
                     SPRITE_SIZE);
}

void landmark_draw_sprite(const struct viewport *viewport, const struct source_landmark *landmark)
{
    if (!viewport_shows(viewport, landmark->at, 2 * vec_length(sprite_half_size(landmark))))
        return;
    const double per_metre = RASTER_CELL_WIDTH / viewport->camera.scale;
    const double height = SPRITE_CAMERA_SLOPE * SPRITE_CAMERA_M;
    const double middle = SPRITE_SIZE * extent_of(landmark).height / 2;
    const struct projection projection = {
        .raster = viewport->raster,
        .at = {0, SPRITE_CAMERA_M},
        .forward = {0, -1},
        .height = height,
        .focal = per_metre * SPRITE_CAMERA_M,
        .vanishing = vec_add(viewport_to_raster(viewport, landmark->at),
                             vec(0, (middle - height) * per_metre)),
    };
    raster_begin(viewport->raster, viewport->grid.width, viewport->grid.height);
    model_draw(&projection, landmark_models[landmark->kind], landmark_materials,
               &(struct model_pose){.facing = trig_direction(SPRITE_TURN_RAD),
                                    .size = SPRITE_SIZE * landmark->size});
    raster_to_cells(viewport->raster, &viewport->grid, viewport->glyphs);
}

/* So little ground is in sight from above that each sprite moves up to the nearest wall. One that
 * has no room there shrinks, so that it never hides the road. */
void landmarks_draw_sprites(const struct viewport *viewport, const struct track *track)
{
    for (int i = 0; i < track->source.landmark_count; i++) {
        struct source_landmark sprite = track->source.landmarks[i];
        const vec2 half = sprite_half_size(&sprite);
        const double range = 4 * vec_length(half);
        if (!viewport_shows(viewport, sprite.at, range) || track_encloses(track, sprite.at))
            continue;
        const vec2 offset = roadside_offset_to_wall(track, sprite.at, range),
                   way = vec_unit(offset);
        const double gap = vec_length(offset);
        const double needed = fabs(way.x) * half.x + fabs(way.y) * half.y + SPRITE_MARGIN_M;
        if (gap < needed)
            sprite.size *= gap / needed;
        else if (gap < range)
            sprite.at = vec_step(sprite.at, way, gap - needed);
        landmark_draw_sprite(viewport, &sprite);
    }
}
