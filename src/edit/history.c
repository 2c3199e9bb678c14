#include "driftty/edit/history.h"

#include <stdlib.h>
#include <string.h>

#include "driftty/base/memory.h"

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

void history_seal(struct history *history)
{
    history->open = false;
}

static const char *travel(struct history *history, int index, struct track_source *source)
{
    history_seal(history);
    swap(&history->steps[index], &history->now);
    source_free(source);
    *source = snapshot_restore(&history->now);
    return history->steps[index].what;
}

const char *history_undo(struct history *history, struct track_source *source)
{
    return history->done > 0 ? travel(history, --history->done, source) : NULL;
}

const char *history_redo(struct history *history, struct track_source *source)
{
    return history->done < history->count ? travel(history, history->done++, source) : NULL;
}

void history_abandon(struct history *history, struct track_source *source)
{
    if (!history->open)
        return;
    history_undo(history, source);
    forget_undone(history);
}
