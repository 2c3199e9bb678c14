/* The writing half of track_file.h. */
#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"
#include "driftty/base/number.h"
#include "driftty/base/text.h"
#include "driftty/store/ini.h"
#include "driftty/store/track_file.h"

static void add_text(struct buffer *out, const char *key, const char *text)
{
    if (!text[0])
        return;
    buffer_printf(out, "%s = ", key);
    ini_add_value(out, text);
    buffer_add_char(out, '\n');
}

static void add_numbers(struct buffer *out, const char *key, const double *numbers, int count)
{
    buffer_printf(out, "%s =", key);
    for (int i = 0; i < count; i++)
        buffer_printf(out, " %s", number_real(numbers[i]).text);
    buffer_add_char(out, '\n');
}

static void add_real(struct buffer *out, const char *key, double value)
{
    add_numbers(out, key, &value, 1);
}

static void add_place(struct buffer *out, const char *key, vec2 at)
{
    add_numbers(out, key, (const double[]){at.x, at.y}, 2);
}

/* A heading has no quoting, so a name loses what would end it. */
static void add_heading(struct buffer *out, const char *kind, const char *name)
{
    char clean[SOURCE_NAME_SIZE];
    text_clean(clean, sizeof clean, name, SOURCE_NAME_SIZE);
    for (char *bracket = strchr(clean, ']'); bracket; bracket = strchr(bracket, ']'))
        *bracket = ')';
    buffer_printf(out, "\n[%s%s%s]\n", kind, clean[0] ? " " : "", clean);
}

static void add_picture(struct buffer *out, const struct track_source *source, struct box bounds)
{
    const int width = (int)(bounds.max.x - bounds.min.x) + 1;
    const int height = (int)(bounds.max.y - bounds.min.y) + 1;
    char *picture = memory_new((size_t)height, (size_t)width);
    memset(picture, ' ', (size_t)width * (size_t)height);
    for (int i = 0; i < source->tile_count; i++) {
        const struct source_tile *tile = &source->tiles[i];
        picture[(tile->y - (int)bounds.min.y) * width + tile->x - (int)bounds.min.x] = tile->glyph;
    }
    for (int row = 0; row < height; row++)
        buffer_printf(out, "row = \"%.*s\"\n", width, &picture[row * width]);
    free(picture);
}

static void add_tiles(struct buffer *out, const struct track_source *source)
{
    const struct box bounds = source_tile_bounds(source);
    add_heading(out, "tiles", "");
    add_real(out, "size", source->tile_size);
    if (bounds.min.x != 0 || bounds.min.y != 0)
        add_place(out, "origin", bounds.min);
    if (source->tile_count > 0)
        add_picture(out, source, bounds);
}

static void add_road(struct buffer *out, const struct track_source *source)
{
    add_heading(out, "road", "");
    add_real(out, "runoff", source->runoff);
    buffer_add_text(out, "; x, y, width, and optionally the rivals' speed in km/h\n");
    for (int i = 0; i < source->node_count; i++) {
        const struct source_node *node = &source->nodes[i];
        const double numbers[] = {node->at.x, node->at.y, node->width, node->speed_kmh};
        add_numbers(out, "node", numbers, COUNT_OF(numbers) - (node->speed_kmh == 0));
    }
}

static void add_arena(struct buffer *out, const struct track_source *source)
{
    add_heading(out, "arena", "");
    for (int i = 0; i < source->boundary_count; i++)
        add_place(out, "point", source->boundary[i]);
    add_place(out, "player", source->player.at);
    for (int i = 0; i < source->hunter_count; i++)
        add_place(out, "hunter", source->hunters[i].at);
}

static void add_shape(struct buffer *out, const struct source_shape *shape)
{
    add_heading(out, shape_kind_names[shape->kind], shape->name);
    if (shape->kind == SHAPE_SURFACE)
        add_text(out, "type", surface_names[shape->surface]);
    for (int i = 0; i < shape->point_count; i++)
        add_place(out, "point", shape->points[i]);
}

static void add_mover(struct buffer *out, const struct source_mover *mover)
{
    add_heading(out, "mover", mover->name);
    add_place(out, "from", mover->from);
    add_place(out, "to", mover->to);
    add_real(out, "radius", mover->radius);
    add_real(out, "period", mover->period);
}

void track_file_write(const struct track_source *source, struct buffer *out)
{
    static void (*const add_ground[TRACK_KINDS])(struct buffer *, const struct track_source *) = {
        [TRACK_TILES] = add_tiles, [TRACK_CIRCUIT] = add_road, [TRACK_ARENA] = add_arena};
    buffer_printf(out, "[track]\nformat = %d\n", TRACK_FILE_FORMAT);
    add_text(out, "name", source->title);
    add_text(out, "about", source->about);
    if (source->landscape != LANDSCAPE_ANY)
        add_text(out, "landscape", landscape_names[source->landscape]);
    if (source->laps)
        add_real(out, "laps", source->laps);
    add_ground[source->kind](out, source);
    for (int i = 0; i < source->shape_count; i++)
        add_shape(out, &source->shapes[i]);
    for (int i = 0; i < source->mover_count; i++)
        add_mover(out, &source->movers[i]);
    if (source->box_count > 0)
        add_heading(out, "items", "");
    for (int i = 0; i < source->box_count; i++)
        add_place(out, "box", source->boxes[i].at);
    if (source->has_gains) {
        add_heading(out, "ai", "");
        add_real(out, "kp", source->gains.kp);
        add_real(out, "ki", source->gains.ki);
        add_real(out, "kd", source->gains.kd);
    }
}
