#include "chase/model.h"

#include "driftty/base/color.h"

#define SIDE_SHADE 0.16
#define END_SHADE 0.28

enum { CORNERS = 4 };

/* A pose as the camera has it. */
struct axes {
    const struct projection *projection;
    const struct model_pose *pose;
    struct camera_point origin;
    vec2 ahead; /* one of the model's metres, to the camera's right and in its depth */
};

struct material material_of(uint8_t color)
{
    return (struct material){color, color_mix(color, COLOR_INDEX_BLACK, SIDE_SHADE),
                             color_mix(color, COLOR_INDEX_BLACK, END_SHADE), '#', 1};
}

static struct camera_point point_of(const struct axes *axes, double ahead, double right,
                                    double height)
{
    return (struct camera_point){axes->origin.right + ahead * axes->ahead.x + right * axes->ahead.y,
                                 axes->origin.depth + ahead * axes->ahead.y - right * axes->ahead.x,
                                 axes->origin.height +
                                     (height + right * axes->pose->lean) * axes->pose->size};
}

/* Clockwise from above, starting at the rear left. */
static void corners_of(const struct axes *axes, const struct level *level, int side,
                       struct camera_point corners[CORNERS])
{
    const double left = side * level->right - level->half_width;
    const double right = side * level->right + level->half_width;
    corners[0] = point_of(axes, level->rear, left, level->height);
    corners[1] = point_of(axes, level->front, left, level->height);
    corners[2] = point_of(axes, level->front, right, level->height);
    corners[3] = point_of(axes, level->rear, right, level->height);
}

static struct paint paint_of(const struct axes *axes, struct material material, uint8_t color)
{
    return (struct paint){.color = axes->pose->plain ? material.side : color,
                          .glyph = material.glyph,
                          .emphasis = material.emphasis,
                          .transparency = axes->pose->transparency};
}

static void draw_solid(const struct axes *axes, const struct block *block, struct material material,
                       int side)
{
    struct camera_point low[CORNERS], high[CORNERS];
    corners_of(axes, &block->bottom, side, low);
    corners_of(axes, &block->top, side, high);
    /* An end that slopes gently, as a bonnet does, is lit like the top. */
    const double gentle = 2 * (block->top.height - block->bottom.height);
    const uint8_t colors[CORNERS] = {
        material.side,
        block->bottom.front - block->top.front > gentle ? material.top : material.end,
        material.side, block->top.rear - block->bottom.rear > gentle ? material.top : material.end};
    for (int i = 0; i < CORNERS; i++) {
        const int next = (i + 1) % CORNERS;
        const struct camera_point face[] = {low[next], high[next], high[i], low[i]};
        projection_face(axes->projection, face, paint_of(axes, material, colors[i]));
    }
    projection_face(axes->projection, high, paint_of(axes, material, material.top));
}

static void draw_ball(const struct axes *axes, const struct level *level, struct material material)
{
    const double radius = level->half_width * axes->pose->size;
    const struct camera_point centre =
        point_of(axes, (level->rear + level->front) / 2, level->right, level->height);
    const struct camera_point lit = {centre.right - radius / 5, centre.depth - radius / 4,
                                     centre.height + radius / 5};
    projection_ball(axes->projection, centre, radius, paint_of(axes, material, material.end));
    projection_ball(axes->projection, lit, radius * 0.72, paint_of(axes, material, material.top));
}

void model_draw(const struct projection *projection, const struct block blocks[MODEL_BLOCKS],
                const struct material *materials, const struct model_pose *pose)
{
    const vec2 ahead = {vec_cross(projection->forward, pose->facing),
                        vec_dot(projection->forward, pose->facing)};
    const struct axes axes = {projection, pose, projection_point(projection, pose->at, pose->lift),
                              vec_scale(ahead, pose->size)};
    for (const struct block *block = blocks; block < blocks + MODEL_BLOCKS && block->form;
         block++) {
        const struct material material = materials[block->material];
        if (!material.top)
            continue;
        if (block->form == BLOCK_BALL)
            draw_ball(&axes, &block->bottom, material);
        else
            draw_solid(&axes, block, material, 1);
        if (block->form == BLOCK_MIRRORED)
            draw_solid(&axes, block, material, -1);
    }
}
