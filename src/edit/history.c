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

/* Loops over a list, and when reading, makes each item before it is passed. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PASS_LIST(pass, i, list, count) \
    for (int i = 0; pass_more(pass, i, count) && (i < (count) || LIST_PUSH(list, count)); i++)
/* NOLINTEND(bugprone-macro-parentheses) */

static void pass_source(struct pass *pass, struct track_source *source)
{
    pass_text(pass, source->title);
    pass_text(pass, source->about);
    PASS(pass, source->landscape);
    PASS(pass, source->laps);
    PASS(pass, source->hills);
    PASS(pass, source->has_gains);
    PASS(pass, source->gains);
    PASS(pass, source->kind);
    PASS(pass, source->tile_size);
    PASS(pass, source->origin_x);
    PASS(pass, source->origin_y);
    PASS(pass, source->runoff);
    PASS_LIST (pass, i, source->tiles, source->tile_count) {
        PASS(pass, source->tiles[i].x);
        PASS(pass, source->tiles[i].y);
        PASS(pass, source->tiles[i].glyph);
    }
    PASS_LIST (pass, i, source->nodes, source->node_count) {
        PASS(pass, source->nodes[i].at);
        PASS(pass, source->nodes[i].width);
        PASS(pass, source->nodes[i].speed_kmh);
        PASS(pass, source->nodes[i].height);
        PASS(pass, source->nodes[i].bridge);
    }
    PASS_LIST (pass, i, source->boundary, source->boundary_count)
        PASS(pass, source->boundary[i]);
    PASS(pass, source->player.at);
    PASS_LIST (pass, i, source->hunters, source->hunter_count)
        PASS(pass, source->hunters[i].at);
    PASS_LIST (pass, i, source->shapes, source->shape_count) {
        struct source_shape *shape = &source->shapes[i];
        PASS(pass, shape->kind);
        PASS(pass, shape->surface);
        pass_text(pass, shape->name);
        PASS_LIST (pass, j, shape->points, shape->point_count)
            PASS(pass, shape->points[j]);
    }
    PASS_LIST (pass, i, source->movers, source->mover_count) {
        pass_text(pass, source->movers[i].name);
        PASS(pass, source->movers[i].from);
        PASS(pass, source->movers[i].to);
        PASS(pass, source->movers[i].radius);
        PASS(pass, source->movers[i].period);
    }
    PASS_LIST (pass, i, source->boxes, source->box_count)
        PASS(pass, source->boxes[i].at);
    PASS_LIST (pass, i, source->landmarks, source->landmark_count) {
        PASS(pass, source->landmarks[i].kind);
        PASS(pass, source->landmarks[i].at);
        PASS(pass, source->landmarks[i].heading);
        PASS(pass, source->landmarks[i].size);
    }
    PASS_LIST (pass, i, source->anchors, source->anchor_count)
        PASS(pass, source->anchors[i]);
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
