#include "driftty/ai/racing_line.h"

#include <stdlib.h>

#include "ai/lanes.h"
#include "driftty/base/memory.h"

/* Twice round from a standstill, at full throttle wherever the line allows it. */
static void drive_round(struct racing_line *line, const struct lanes *lanes)
{
    const struct car_model *model = lanes->model;
    double speed = 0;
    for (int step = 0; step < 2 * line->count; step++) {
        const struct node *node = &lanes->lines[LINE_RACING][step % line->count];
        speed = real_min(real_min(speed, model->top), real_min(node->speed, node->limit));
        line->nodes[step % line->count] = (struct racing_node){node->at, speed};
        const double gain = 2 * (model->throttle - line_drag(model, node, speed)) * node->length;
        speed = sqrt(real_max(speed * speed + gain, 1));
    }
}

struct racing_line racing_line_find(const struct track *track, const struct car_model *model)
{
    if (track->gate_count == 0)
        return (struct racing_line){0};
    struct racing_line line = {MEMORY_NEW(struct racing_node, track->gate_count),
                               track->gate_count};
    struct lanes lanes;
    lanes_build(&lanes, track, model, DIFFICULTY_EXPERT, false);
    drive_round(&line, &lanes);
    lanes_free(&lanes);
    return line;
}

void racing_line_free(struct racing_line *line)
{
    free(line->nodes);
    *line = (struct racing_line){0};
}
