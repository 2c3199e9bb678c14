#include "driftty/edit/snapshot.h"

#include <string.h>

#include "driftty/base/memory.h"

/* One walk over the fields serves both ways, so that they cannot disagree. */
struct pass {
    struct buffer *out; /* or null, to read from `in` */
    const char *in;
};

static void pass_bytes(struct pass *pass, void *bytes, size_t size)
{
    if (pass->out) {
        buffer_add(pass->out, bytes, size);
        return;
    }
    memcpy(bytes, pass->in, size);
    pass->in += size;
}

#define PASS(pass, field) pass_bytes(pass, &(field), sizeof(field))

static void pass_text(struct pass *pass, char *text)
{
    pass_bytes(pass, text, strlen(pass->out ? text : pass->in) + 1);
}

/* A mark before each item stands in for a count, which would change far from the item itself. */
static bool pass_more(struct pass *pass, int index, int count)
{
    bool more = index < count;
    PASS(pass, more);
    return more;
}

#define ITEM(list, count, index) ((index) < (count) ? &(list)[index] : LIST_PUSH(list, count))

static void pass_outline(struct pass *pass, vec2 **points, int *count)
{
    for (int i = 0; pass_more(pass, i, *count); i++)
        pass_bytes(pass, ITEM(*points, *count, i), sizeof(vec2));
}

static void pass_points(struct pass *pass, struct source_point **points, int *count)
{
    for (int i = 0; pass_more(pass, i, *count); i++) {
        struct source_point *point = ITEM(*points, *count, i);
        PASS(pass, point->at);
    }
}

static void pass_ground(struct pass *pass, struct track_source *source)
{
    PASS(pass, source->kind);
    PASS(pass, source->tile_size);
    PASS(pass, source->origin_x);
    PASS(pass, source->origin_y);
    PASS(pass, source->runoff);
    for (int i = 0; pass_more(pass, i, source->tile_count); i++) {
        struct source_tile *tile = ITEM(source->tiles, source->tile_count, i);
        PASS(pass, tile->x);
        PASS(pass, tile->y);
        PASS(pass, tile->glyph);
    }
    for (int i = 0; pass_more(pass, i, source->node_count); i++) {
        struct source_node *node = ITEM(source->nodes, source->node_count, i);
        PASS(pass, node->at);
        PASS(pass, node->width);
        PASS(pass, node->speed_kmh);
    }
    pass_outline(pass, &source->boundary, &source->boundary_count);
    PASS(pass, source->player.at);
    pass_points(pass, &source->hunters, &source->hunter_count);
}

static void pass_furniture(struct pass *pass, struct track_source *source)
{
    for (int i = 0; pass_more(pass, i, source->shape_count); i++) {
        struct source_shape *shape = ITEM(source->shapes, source->shape_count, i);
        PASS(pass, shape->kind);
        PASS(pass, shape->surface);
        pass_text(pass, shape->name);
        pass_outline(pass, &shape->points, &shape->point_count);
    }
    for (int i = 0; pass_more(pass, i, source->mover_count); i++) {
        struct source_mover *mover = ITEM(source->movers, source->mover_count, i);
        pass_text(pass, mover->name);
        PASS(pass, mover->from);
        PASS(pass, mover->to);
        PASS(pass, mover->radius);
        PASS(pass, mover->period);
    }
    pass_points(pass, &source->boxes, &source->box_count);
}

static void pass_source(struct pass *pass, struct track_source *source)
{
    pass_text(pass, source->title);
    pass_text(pass, source->about);
    PASS(pass, source->landscape);
    PASS(pass, source->laps);
    PASS(pass, source->has_gains);
    PASS(pass, source->gains);
    pass_ground(pass, source);
    pass_furniture(pass, source);
}

struct buffer snapshot_take(const struct track_source *source)
{
    struct buffer snapshot = {0};
    struct track_source borrowed = *source;
    pass_source(&(struct pass){.out = &snapshot}, &borrowed);
    return snapshot;
}

struct track_source snapshot_restore(const struct buffer *snapshot)
{
    struct track_source source = {0};
    pass_source(&(struct pass){.in = snapshot->data}, &source);
    return source;
}

bool snapshot_same(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}
