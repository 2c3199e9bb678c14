#include "chase/model.h"

#include "driftty/base/color.h"

#define SIDE_SHADE 0.16
#define END_SHADE 0.28

enum { CORNERS = 4 };

/* A pose as the camera has it. */
struct transform {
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

static struct camera_point point_of(const struct transform *transform, double ahead, double right,
                                    double height)
{
    return (struct camera_point){
        transform->origin.right + ahead * transform->ahead.x + right * transform->ahead.y,
        transform->origin.depth + ahead * transform->ahead.y - right * transform->ahead.x,
        transform->origin.height +
            (height + right * transform->pose->roll) * transform->pose->size};
}

/* Clockwise from above, starting at the rear left. */
static void corners_of(const struct transform *transform, const struct solid_face *face, int side,
                       struct camera_point corners[CORNERS])
{
    const double left = side * face->right - face->half_width;
    const double right = side * face->right + face->half_width;
    corners[0] = point_of(transform, face->rear, left, face->height);
    corners[1] = point_of(transform, face->front, left, face->height);
    corners[2] = point_of(transform, face->front, right, face->height);
    corners[3] = point_of(transform, face->rear, right, face->height);
}

static struct paint paint_of(const struct transform *transform, struct material material,
                             uint8_t color)
{
    return (struct paint){.color = transform->pose->plain ? material.side : color,
                          .glyph = material.glyph,
                          .emphasis = material.emphasis,
                          .transparency = transform->pose->transparency};
}

static void draw_box(const struct transform *transform, const struct solid *solid,
                     struct material material, int side)
{
    struct camera_point low[CORNERS], high[CORNERS];
    corners_of(transform, &solid->bottom, side, low);
    corners_of(transform, &solid->top, side, high);
    /* An end that slopes gently, as a bonnet does, is lit like the top. */
    const double gentle = 2 * (solid->top.height - solid->bottom.height);
    const uint8_t colors[CORNERS] = {
        material.side,
        solid->bottom.front - solid->top.front > gentle ? material.top : material.end,
        material.side, solid->top.rear - solid->bottom.rear > gentle ? material.top : material.end};
    for (int i = 0; i < CORNERS; i++) {
        const int next = (i + 1) % CORNERS;
        const struct camera_point face[] = {low[next], high[next], high[i], low[i]};
        projection_face(transform->projection, face, paint_of(transform, material, colors[i]));
    }
    projection_face(transform->projection, high, paint_of(transform, material, material.top));
}

static void draw_sphere(const struct transform *transform, const struct solid_face *face,
                        struct material material)
{
    const double radius = face->half_width * transform->pose->size;
    const struct camera_point centre =
        point_of(transform, (face->rear + face->front) / 2, face->right, face->height);
    const struct camera_point lit = {centre.right - radius / 5, centre.depth - radius / 4,
                                     centre.height + radius / 5};
    projection_sphere(transform->projection, centre, radius,
                      paint_of(transform, material, material.end));
    projection_sphere(transform->projection, lit, radius * 0.72,
                      paint_of(transform, material, material.top));
}

void model_draw(const struct projection *projection, const struct solid solids[MODEL_SOLIDS],
                const struct material *materials, const struct model_pose *pose)
{
    const vec2 ahead = {vec_cross(projection->forward, pose->facing),
                        vec_dot(projection->forward, pose->facing)};
    const struct transform transform = {projection, pose,
                                        projection_point(projection, pose->at, pose->lift),
                                        vec_scale(ahead, pose->size)};
    for (const struct solid *solid = solids; solid < solids + MODEL_SOLIDS && solid->form;
         solid++) {
        const struct material material = materials[solid->material];
        if (!material.top)
            continue;
        if (solid->form == SOLID_SPHERE)
            draw_sphere(&transform, &solid->bottom, material);
        else
            draw_box(&transform, solid, material, 1);
        if (solid->form == SOLID_MIRRORED)
            draw_box(&transform, solid, material, -1);
    }
}
