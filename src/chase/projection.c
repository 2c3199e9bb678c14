#include "chase/layers.h"

#include <stdlib.h>

#include "driftty/base/color.h"
#include "driftty/base/memory.h"

/* A small picture cannot show what is far, so the draw distance grows with the focal length. */
#define DRAW_DISTANCE_M_PER_SAMPLE 1.2
#define LEAST_DRAW_DISTANCE_M 150.0
#define MOST_DRAW_DISTANCE_M 260.0
/* More than the inverse depth of anything. */
#define IN_FRONT (2 / PROJECTION_NEAREST_M)

#define SIDE_SHADE 0.16
#define END_SHADE 0.28

enum { CORNERS = 4, FEW_CORNERS = 16, DISC_CORNERS = 12 };

struct projection projection_of(const struct chase_camera *camera, struct raster *raster,
                                enum raster_glyphs glyphs)
{
    const double focal = camera->focal * RASTER_CELL_WIDTH;
    return (struct projection){
        .raster = raster,
        .at = camera->at,
        .forward = trig_direction(camera->heading),
        .height = camera->height,
        .base = camera->base,
        .slope = camera->slope,
        .focal = focal,
        .vanishing = {raster->width / 2.0, camera->horizon * RASTER_CELL_HEIGHT},
        .draw_distance = real_clamp(focal * DRAW_DISTANCE_M_PER_SAMPLE, LEAST_DRAW_DISTANCE_M,
                                    MOST_DRAW_DISTANCE_M),
        .ascii = glyphs == RASTER_ASCII,
        .clear_depth = INFINITY,
    };
}

struct projection projection_on_road(const struct projection *projection, const struct track *track,
                                     int gate)
{
    struct projection on_road = *projection;
    on_road.track = track;
    on_road.gate = gate;
    return on_road;
}

static inline double surface_height(const struct projection *projection, vec2 at)
{
    const struct track *track = projection->track;
    if (track && track->has_node_heights)
        return track_height(track, track_gate_of(track, projection->gate, at), at);
    return real_max(ground_height(&projection->ground, at), projection->ground.lowest);
}

struct camera_point projection_point(const struct projection *projection, vec2 at, double height)
{
    const double depth = projection_depth(projection, at);
    height += surface_height(projection, at);
    return (struct camera_point){vec_cross(projection->forward, vec_sub(at, projection->at)), depth,
                                 height - projection->base - projection->slope * depth};
}

struct box projection_bounds(const struct projection *projection)
{
    const vec2 far = vec_step(projection->at, projection->forward, projection->draw_distance);
    const vec2 side =
        vec_scale(vec_right(projection->forward),
                  projection->draw_distance * projection->vanishing.x / projection->focal);
    return box_include(segment_bounds((struct segment){vec_sub(far, side), vec_add(far, side)}),
                       projection->at);
}

/* Adds to the outline the edge's part that is not too near, but for its start. */
static inline int add_edge(const struct projection *projection, struct camera_point from,
                           struct camera_point to, vec2 *outline, int count)
{
    if ((from.depth < PROJECTION_NEAREST_M) != (to.depth < PROJECTION_NEAREST_M)) {
        const double fraction = (PROJECTION_NEAREST_M - from.depth) / (to.depth - from.depth);
        outline[count++] = projection_sample(
            projection,
            (struct camera_point){real_lerp(from.right, to.right, fraction), PROJECTION_NEAREST_M,
                                  real_lerp(from.height, to.height, fraction)});
    }
    if (to.depth >= PROJECTION_NEAREST_M)
        outline[count++] = projection_sample(projection, to);
    return count;
}

/* Of the plane through a point. The normal's height counts upward. */
static inline struct inverse_depth inverse_depth_of(const struct projection *projection,
                                                    struct camera_point normal, double distance)
{
    const double scale = 1 / (distance * projection->focal);
    const double per_x = normal.right * scale, per_y = -normal.height * scale;
    const double at_vanishing =
        normal.depth * projection->focal * scale + projection->in_front * IN_FRONT;
    return (struct inverse_depth){at_vanishing - per_x * projection->vanishing.x -
                                      per_y * projection->vanishing.y,
                                  per_x, per_y};
}

/* On uneven ground the corners lie in no one plane, so it takes the plane that fits them best. */
void projection_top(const struct projection *projection, struct polygon polygon, double height,
                    struct paint paint)
{
    vec2 few[2 * FEW_CORNERS];
    vec2 *outline = polygon.count <= FEW_CORNERS ? few : MEMORY_NEW(vec2, 2 * polygon.count);
    int count = 0;
    double furthest = 0;
    struct camera_point normal = {0}, sum = {0};
    struct camera_point from =
        projection_point(projection, polygon.points[polygon.count - 1], height);
    for (int i = 0; i < polygon.count; i++) {
        const struct camera_point to = projection_point(projection, polygon.points[i], height);
        count = add_edge(projection, from, to, outline, count);
        normal.right += (from.depth - to.depth) * (from.height + to.height);
        normal.depth += (from.height - to.height) * (from.right + to.right);
        normal.height += (from.right - to.right) * (from.depth + to.depth);
        sum = (struct camera_point){sum.right + to.right, sum.depth + to.depth,
                                    sum.height + to.height - projection->height};
        furthest = real_max(furthest, to.depth);
        from = to;
    }
    const struct polygon shape = {outline, count};
    const double distance =
        (normal.right * sum.right + normal.depth * sum.depth + normal.height * sum.height) /
        polygon.count;
    const bool from_above = distance * normal.height < 0;
    if (height != 0 && distance != 0)
        raster_face(projection->raster, shape, inverse_depth_of(projection, normal, distance),
                    paint);
    else if (from_above && furthest < projection->clear_depth)
        raster_polygon(projection->raster, shape, paint);
    else if (from_above)
        raster_decal(projection->raster, shape, inverse_depth_of(projection, normal, distance),
                     paint);
    if (outline != few)
        free(outline);
}

void projection_ground_line(const struct projection *projection, struct segment line, double width,
                            struct paint paint)
{
    const vec2 across = vec_scale(vec_right(vec_unit(vec_sub(line.b, line.a))), width / 2);
    const vec2 corners[] = {vec_sub(line.a, across), vec_sub(line.b, across),
                            vec_add(line.b, across), vec_add(line.a, across)};
    projection_top(projection, (struct polygon){corners, COUNT_OF(corners)}, 0, paint);
}

void projection_ground_disc(const struct projection *projection, vec2 centre, double radius,
                            struct paint paint)
{
    vec2 corners[DISC_CORNERS];
    for (int i = 0; i < DISC_CORNERS; i++)
        corners[i] = vec_step(centre, trig_direction(i * TRIG_TURN / DISC_CORNERS), radius);
    projection_top(projection, (struct polygon){corners, DISC_CORNERS}, 0, paint);
}

static struct camera_point between(struct camera_point from, struct camera_point to)
{
    return (struct camera_point){to.right - from.right, to.depth - from.depth,
                                 to.height - from.height};
}

void projection_face(const struct projection *projection, const struct camera_point corners[4],
                     struct paint paint)
{
    const struct camera_point a = between(corners[0], corners[2]),
                              b = between(corners[1], corners[3]);
    const struct camera_point normal = {a.depth * b.height - a.height * b.depth,
                                        a.height * b.right - a.right * b.height,
                                        a.right * b.depth - a.depth * b.right};
    const double distance = normal.right * corners[0].right + normal.depth * corners[0].depth +
                            normal.height * (corners[0].height - projection->height);
    if (distance < 1e-9)
        return;
    vec2 outline[2 * CORNERS];
    int count = 0;
    for (int i = 0, before = CORNERS - 1; i < CORNERS; before = i++)
        count = add_edge(projection, corners[before], corners[i], outline, count);
    raster_face(projection->raster, (struct polygon){outline, count},
                inverse_depth_of(projection, normal, distance), paint);
}

void projection_wall(const struct projection *projection, struct segment wall, double bottom,
                     double top, struct paint paint)
{
    if (vec_cross(vec_sub(wall.a, projection->at), vec_sub(wall.b, projection->at)) < 0)
        wall = (struct segment){wall.b, wall.a};
    const struct camera_point corners[] = {
        projection_point(projection, wall.a, bottom), projection_point(projection, wall.a, top),
        projection_point(projection, wall.b, top), projection_point(projection, wall.b, bottom)};
    projection_face(projection, corners, paint);
}

void projection_sphere(const struct projection *projection, struct camera_point centre,
                       double radius, struct paint paint)
{
    if (centre.depth - radius / 2 > PROJECTION_NEAREST_M)
        raster_round_face(projection->raster, projection_sample(projection, centre),
                          radius * projection->focal / centre.depth,
                          1 / (centre.depth - radius / 2) + projection->in_front * IN_FRONT, paint);
}

/* A pose as the camera has it. */
struct transform {
    const struct projection *projection;
    const struct model_pose *pose;
    struct camera_point origin;
    vec2 ahead; /* one of the model's metres, to the camera's right and in its depth */
    vec2 rise;  /* m, in one of the model's metres ahead, and in one to its right */
};

struct material material_of(uint8_t color)
{
    return (struct material){color, color_mix(color, COLOR_INDEX_BLACK, SIDE_SHADE),
                             color_mix(color, COLOR_INDEX_BLACK, END_SHADE), '#', 1};
}

static inline struct camera_point point_of(const struct transform *transform, double ahead,
                                           double right, double height)
{
    return (struct camera_point){
        transform->origin.right + ahead * transform->ahead.x + right * transform->ahead.y,
        transform->origin.depth + ahead * transform->ahead.y - right * transform->ahead.x,
        transform->origin.height + height * transform->pose->size +
            vec_dot(transform->rise, vec(ahead, right))};
}

/* Clockwise from above, starting at the rear left. */
static inline void corners_of(const struct transform *transform, const struct solid_face *face,
                              int side, struct camera_point corners[CORNERS])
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
    const vec2 slope = vec_step(pose->slope, projection->forward, -projection->slope);
    const vec2 rise = {vec_dot(slope, pose->facing),
                       vec_dot(slope, vec_right(pose->facing)) + pose->roll};
    const struct transform transform = {projection, pose,
                                        projection_point(projection, pose->at, pose->lift),
                                        vec_scale(ahead, pose->size), vec_scale(rise, pose->size)};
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
