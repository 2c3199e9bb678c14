#include "driftty/edit/history.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

/* One walk over the fields both writes and reads, so that they cannot disagree. */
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

/* A flag before each item replaces a count, which would change far from the item itself. */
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
        PASS(pass, node->height);
        PASS(pass, node->bridge);
    }
    pass_outline(pass, &source->boundary, &source->boundary_count);
    PASS(pass, source->player.at);
    pass_points(pass, &source->hunters, &source->hunter_count);
}

static void pass_objects(struct pass *pass, struct track_source *source)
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
    for (int i = 0; pass_more(pass, i, source->landmark_count); i++) {
        struct source_landmark *landmark = ITEM(source->landmarks, source->landmark_count, i);
        PASS(pass, landmark->kind);
        PASS(pass, landmark->at);
        PASS(pass, landmark->heading);
        PASS(pass, landmark->size);
    }
}

static void pass_source(struct pass *pass, struct track_source *source)
{
    pass_text(pass, source->title);
    pass_text(pass, source->about);
    PASS(pass, source->landscape);
    PASS(pass, source->laps);
    PASS(pass, source->hills);
    PASS(pass, source->has_gains);
    PASS(pass, source->gains);
    pass_ground(pass, source);
    pass_objects(pass, source);
    for (int i = 0; pass_more(pass, i, source->anchor_count); i++)
        pass_bytes(pass, ITEM(source->anchors, source->anchor_count, i), sizeof(struct part));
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

struct history history_new(const struct track_source *source)
{
    return (struct history){.now = snapshot_take(source)};
}

static void forget_undone(struct history *history)
{
    while (history->count > history->done)
        free(history->steps[--history->count].bytes);
}

void history_free(struct history *history)
{
    history->done = 0;
    forget_undone(history);
    free(history->steps);
    buffer_free(&history->now);
    *history = (struct history){0};
}

static void keep_middle(struct history_step *step, const struct buffer *snapshot)
{
    step->size = snapshot->size - step->head - step->tail;
    step->bytes = memory_resize(step->bytes, step->size + 1);
    memcpy(step->bytes, snapshot->data + step->head, step->size);
}

static void swap(struct history_step *step, struct buffer *now)
{
    struct buffer next = {0};
    buffer_add(&next, now->data, step->head);
    buffer_add(&next, step->bytes, step->size);
    buffer_add(&next, now->data + now->size - step->tail, step->tail);
    keep_middle(step, now);
    buffer_free(now);
    *now = next;
}

static struct history_step step_between(const struct buffer *old, const struct buffer *next)
{
    const size_t shorter = old->size < next->size ? old->size : next->size;
    struct history_step step = {0};
    while (step.head < shorter && old->data[step.head] == next->data[step.head])
        step.head++;
    while (step.head + step.tail < shorter &&
           old->data[old->size - 1 - step.tail] == next->data[next->size - 1 - step.tail])
        step.tail++;
    keep_middle(&step, old);
    return step;
}

void history_record(struct history *history, const struct track_source *source, const char *what)
{
    struct buffer next = snapshot_take(source);
    if (snapshot_same(&next, &history->now)) {
        buffer_free(&next);
        return;
    }
    if (history->open && strcmp(history->steps[history->done - 1].what, what) == 0)
        swap(&history->steps[--history->done], &history->now);
    forget_undone(history);
    /* A drag that comes back to where it began leaves no step. */
    history->open = !snapshot_same(&next, &history->now);
    if (history->open) {
        struct history_step *step = LIST_PUSH(history->steps, history->count);
        *step = step_between(&history->now, &next);
        step->what = what;
        history->done++;
    }
    buffer_free(&history->now);
    history->now = next;
}

void history_end_step(struct history *history)
{
    history->open = false;
}

static const char *apply_step(struct history *history, int index, struct track_source *source)
{
    history_end_step(history);
    swap(&history->steps[index], &history->now);
    source_free(source);
    *source = snapshot_restore(&history->now);
    return history->steps[index].what;
}

const char *history_undo(struct history *history, struct track_source *source)
{
    return history->done > 0 ? apply_step(history, --history->done, source) : NULL;
}

const char *history_redo(struct history *history, struct track_source *source)
{
    return history->done < history->count ? apply_step(history, history->done++, source) : NULL;
}

void history_abandon(struct history *history, struct track_source *source)
{
    if (!history->open)
        return;
    history_undo(history, source);
    forget_undone(history);
}
